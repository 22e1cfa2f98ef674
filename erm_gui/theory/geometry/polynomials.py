"""Polynomials in x and y, as square arrays of Python integers: entry [i, j] goes with xⁱyʲ."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import comb, gcd

import numpy as np

from erm_gui.refusal import Refusal
from erm_gui.theory.arrays import Floats
from erm_gui.theory.geometry import exact, hulls
from erm_gui.theory.geometry.exact import Wholes

# Exact arithmetic on longer numbers takes seconds, beyond a few points.
MOST_DIGITS, _MOST_DIGITS_IN_A_POWER, _FEW = 60, 250, 5


def quadratic(w: Sequence[exact.Number]) -> Wholes:
    """Return the polynomial w · (1, x, y, x², xy, y²)."""
    k, kx, ky, kxx, kxy, kyy = w
    return np.array([[k, ky, kyy], [kx, kxy, 0], [kxx, 0, 0]], dtype=object)


def degree(p: Wholes) -> int:
    """Return the highest total degree in a polynomial, or in a stack of them."""
    *_, i, j = np.nonzero(p)
    return int((i + j).max(initial=0))


def reduced(p: Wholes) -> Wholes:
    return p // (gcd(*p.ravel()) or 1)


def as_floats(p: Wholes) -> Floats:
    """Return whole numbers of any size as floats, divided by the largest."""
    return (p / (np.abs(p).max() or 1)).astype(float)


def substituted(p: Wholes, x: tuple[int, int], y: tuple[int, int], one: int) -> Wholes:
    """Return a positive multiple of p((a + bx)/one, (c + dy)/one), for `x` (a, b) and `y` (c, d).

    `p` may be a stack of polynomials.
    """
    top = p.shape[-1] - 1
    across, up = np.zeros((2, top + 1, top + 1), dtype=object)
    for powers, (a, b) in ((across, x), (up, y)):
        for k, i in combinations_with_replacement(range(top + 1), 2):
            powers[i, k] = comb(i, k) * a ** (i - k) * b**k * one ** (top - i)
    return across.T @ p @ up


def values(p: Wholes, x: Wholes, y: Wholes, one: int) -> Wholes:
    """Return a positive multiple of p(x/one, y/one). A stack of polynomials gives a column each."""
    top, stack = degree(p), p.reshape(-1, *p.shape[-2:])
    total = np.zeros((len(x), len(stack)), dtype=object)
    for k, i, j in np.argwhere(stack).tolist():
        total[:, k] += x**i * y**j * (stack[k, i, j] * one ** (top - i - j))
    return total.reshape(len(x), *p.shape[:-2])


def simplest(fixed: Wholes, terms: Wholes) -> tuple[Wholes, Wholes]:
    """Describe the family `fixed` + span(`terms`) with independent terms of the lowest degrees.

    The fixed part is scaled by a positive number, and is 0 if the span holds it.
    """
    rows = [*map(reduced, terms), fixed]
    spare, basis = list(range(len(terms))), []
    for place in sorted(map(tuple, np.argwhere(terms.any(axis=0))), key=sum, reverse=True):
        if (k := next((k for k in spare if rows[k][place]), None)) is not None:
            spare.remove(k)
            basis.append(k)
            pivot = rows[k] if rows[k][place] > 0 else -rows[k]
            rows = [
                reduced(row * pivot[place] - row[place] * pivot) if row[place] and i != k else row
                for i, row in enumerate(rows)
            ]
    independent = np.array([rows[k] for k in reversed(basis)], dtype=object)
    return reduced(rows[-1]), independent.reshape(-1, *fixed.shape)


class IntegerPoints:
    """Points as whole numbers about the centre of their box, within `radius` of it each way.

    Divided by the radius, these are the *local* coordinates.
    """

    def __init__(self, X: Floats, degree: int = 2) -> None:
        wholes, scale = exact.integers(X)
        self._centre, self._scale = wholes.min(axis=0) + wholes.max(axis=0), 2 * scale
        centred = 2 * wholes - self._centre
        self._step = gcd(*centred.ravel()) or self._scale
        self.x, self.y = (centred // self._step).T
        self.radius: int = max(1, *self.x, *self.y)
        most = min(MOST_DIGITS, _MOST_DIGITS_IN_A_POWER // max(degree, 1))
        if len(X) > _FEW and self.radius > 10**most:
            raise Refusal(
                f"for this class, the points' coordinates must fit in {most} digits, "
                "from the first of the largest to the last of the smallest"
            )
        self.points: list[hulls.Point] = list(zip(self.x, self.y, strict=True))

    def local(self, p: Wholes) -> Wholes:
        """Rewrite a polynomial, or a stack of them, in the local coordinates."""
        (x, y), unit = self._centre, self._step * self.radius
        return substituted(p, (x, unit), (y, unit), self._scale)

    def in_plane(self, p: Wholes, unit: int) -> Wholes:
        """Rewrite a polynomial in the whole numbers over `unit` as one in the plane's own."""
        x, y = self._centre
        return reduced(substituted(p, (-x, self._scale), (-y, self._scale), self._step * unit))
