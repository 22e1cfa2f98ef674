"""Array types, and the checks that every public function applies to its input."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from erm_gui.refusal import Refusal

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
# Signs are int8 inside. Users get int64, whose dot products do not overflow.
Signs = NDArray[np.signedinteger]

LARGEST_COORDINATE = 1e100  # so that products of coordinates stay finite


class Box(NamedTuple):
    """An axis-aligned part of the plane."""

    left: float
    right: float
    bottom: float
    top: float

    def grown(self, factor: float) -> "Box":
        """Return the box with the same centre and sides `factor` times as long."""
        dx = (self.right - self.left) * (factor - 1) / 2
        dy = (self.top - self.bottom) * (factor - 1) / 2
        return Box(self.left - dx, self.right + dx, self.bottom - dy, self.top + dy)

    def ring(self) -> Floats:
        """Return the four corners, anticlockwise."""
        left, right, bottom, top = self
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]], dtype=float)


HOME = Box(-4.0, 4.0, -3.0, 3.0)  # where the bundled distributions and arrangements live


def as_numbers(values: ArrayLike, what: str) -> NDArray[np.number]:
    """Return an array of integers or floats. `what` names the values in a refusal."""
    try:
        array = np.asarray(values)
        return array if array.dtype.kind in "iuf" else np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise Refusal(f"{what} must be an array of numbers") from error


def as_points(X: ArrayLike, on_line: bool = False) -> Floats:
    """Return `X` as a contiguous (n, 2) array of finite floats. A flat list is points on a line.

    Two numbers could also be one point of the plane, so they need a caller that is `on_line`.
    """
    points = np.ascontiguousarray(as_numbers(X, "points"), dtype=np.float64)
    if points.shape == (2,) and not on_line:
        raise Refusal("write one point as [(x, y)], and two points on a line as [(a, 0), (b, 0)]")
    if points.shape[1:] in ((), (1,)):
        points = np.column_stack([points, np.zeros(len(points))])
    if points.ndim != 2 or points.shape[1] != 2:
        raise Refusal(f"points must have shape (n, 2), not {points.shape}")
    if not np.abs(points).max(initial=0.0) <= LARGEST_COORDINATE:
        raise Refusal(f"coordinates must be finite and at most {LARGEST_COORDINATE:g} in size")
    return points


def as_signs(values: ArrayLike, n: int, what: str = "labels", ndim: int = 1) -> Signs:
    """Return ±1 values of shape (n,), or (B, n) when `ndim` is 2."""
    signs = as_numbers(values, what)
    if signs.ndim != ndim or signs.shape[-1] != n:
        shape = f"({n},)" if ndim == 1 else f"(B, {n})"
        raise Refusal(f"{what} must have shape {shape}, not {signs.shape}")
    if np.count_nonzero(np.abs(signs) != 1):
        raise Refusal(f"{what} must be +1 or -1")
    return np.ascontiguousarray(signs, dtype=np.int8)


def may_repeat(X: Floats) -> np.ndarray:
    """Mark every row that equals another, and rarely some that do not. Pairs are slow to sort."""
    keys = X[:, 0] + np.pi * X[:, 1]
    ordered = np.sort(keys)
    return np.isin(keys, ordered[1:][ordered[1:] == ordered[:-1]])


def as_sample(X: ArrayLike, y: ArrayLike, on_line: bool = False) -> tuple[Floats, Signs]:
    """Return checked points and their ±1 labels."""
    points = as_points(X, on_line)
    return points, as_signs(y, len(points))


def distinct_rows(X: Floats) -> tuple[Ints, Ints]:
    """Return the first row of each distinct point, sorted by (x, y), and each row's index in those.

    Example:
        >>> distinct_rows(np.array([[1.0, 0], [0, 5], [1, 0]]))
        (array([1, 0]), array([1, 0, 1]))
    """
    keys = np.ascontiguousarray(X).view(np.complex128).ravel()  # these sort far faster than rows
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


def plus_where(inside: NDArray[np.bool_]) -> Signs:
    """Return +1 where `inside` holds and −1 elsewhere."""
    return 2 * inside.astype(np.int8) - np.int8(1)
