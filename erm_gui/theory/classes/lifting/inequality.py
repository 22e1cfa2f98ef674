"""The class that an inequality describes."""

from functools import lru_cache

import numpy as np

from erm_gui.theory import bounds
from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.classes.lifting.classifier import Polynomial
from erm_gui.theory.classes.listed import Listed
from erm_gui.theory.geometry import lifted, polynomials
from erm_gui.theory.geometry.exact import Wholes


class Inequality(Listed):
    """+1 where `fixed` + Σ aₖ `terms`[k] > 0, for any real aₖ. These are `polynomials`.

    A labeling counts when no point is on the boundary, except that a point at which all terms
    vanish is always −1.
    """

    growth_is_exact = True
    stretchable = False

    def __init__(self, fixed: Wholes, terms: Wholes) -> None:
        self.fixed, self.terms = polynomials.simplest(fixed, terms)
        self.vc_dimension = free = len(self.terms)
        self.size = None if free else 1
        self.is_homogeneous = not self.fixed.any()
        degrees = [polynomials.degree(term) for term in self.terms]
        self.holds_constants = 0 in degrees
        self.on_line = not (self.fixed[:, 1:].any() or self.terms[:, :, 1:].any())
        self.by_order = (
            self.on_line
            and degrees == list(range(free))
            and (self.is_homogeneous or polynomials.degree(self.fixed) == free)
        )
        self.has_origin = not self.by_order
        self.vc_reason = {
            0: "the class has no parameter, so it is one classifier",
            1: "one parameter multiplies one term, so the values at any two points obey a linear "
            "relation, which rules out one labeling (Dudley)",
        }.get(
            free,
            f"the parameters multiply {free} independent terms, so the values at any {free + 1} "
            "points obey a linear relation, which rules out one labeling (Dudley)",
        )
        if self.is_homogeneous and free:
            short = {1: "2", 2: r"2\Size", 3: r"\Size^2 - \Size + 2"}
            self.growth_tex = short.get(free, rf"2\sum_{{j<{free}}}\binom{{\Size-1}}{{j}}")
        else:
            short = {0: "1", 1: r"\Size + 1", 2: r"\Size(\Size+1)/2 + 1"}
            self.growth_tex = short.get(free, rf"\sum_{{j\le {free}}}\binom{{\Size}}{{j}}")

    def growth(self, n: int) -> int:
        """The cells that n planes in general position make: through 0 (Cover), or not."""
        if self.is_homogeneous and self.vc_dimension and n:
            return 2 * bounds.sauer_sum(n - 1, self.vc_dimension - 1)
        return super().growth(n)

    def _codes(self, X: Floats) -> Ints:
        lift = _lift(self, X.tobytes())
        if not len(lift.vectors):
            return np.zeros(1, np.int64)
        found = lifted.sign_codes(lift.vectors)
        if not self.is_homogeneous:
            last = 1 << len(lift.vectors) - 1
            found = found[found >= last] - last
        for point in np.flatnonzero(~lift.free):  # it is always −1, so it puts in a 0 bit
            found = found + (found >> point << point)
        return found

    def _member(self, X: Floats, y: Signs) -> Polynomial:
        lift = _lift(self, X.tobytes())
        if not len(lift.vectors):
            return Polynomial(self.fixed)
        if self.is_homogeneous and self.holds_constants and (y == y[0]).all():
            return Polynomial(y[:1, None].astype(object))
        signs = y[lift.free] if self.is_homogeneous else np.append(y[lift.free], 1)
        w = _widest(lift.vectors * signs.astype(object)[:, None], lift.sizes)
        local = np.tensordot(w, lift.terms, 1)
        return Polynomial(lift.frame.in_plane(local, lift.frame.radius), X)


class _Lift:
    """The `terms` in the points' local coordinates, and their values at the `free` points.

    A fixed part is one more term, whose coefficient one more vector keeps positive.
    """

    def __init__(self, F: Inequality, X: Floats) -> None:
        top = max(polynomials.degree(F.fixed), polynomials.degree(F.terms))
        self.frame = frame = polynomials.IntegerPoints(X, top)
        fixed, self.terms = polynomials.simplest(frame.local(F.fixed), frame.local(F.terms))
        if not F.is_homogeneous:
            self.terms = np.concatenate([self.terms, fixed[None]])
        self.sizes = [np.abs(term).max() for term in self.terms]
        values = polynomials.values(self.terms, frame.x, frame.y, frame.radius)
        self.free = (values != 0).any(axis=1)
        self.vectors = values[self.free]
        if not F.is_homogeneous:
            last = np.zeros(len(self.terms), dtype=object)
            last[-1] = self.sizes[-1] * frame.radius ** polynomials.degree(self.terms)
            self.vectors = np.vstack([self.vectors, last])


@lru_cache(maxsize=16)
def _lift(F: Inequality, coordinates: bytes) -> _Lift:
    return _Lift(F, np.frombuffer(coordinates).reshape(-1, 2))


def _widest(vectors: Wholes, sizes: list[int]) -> Wholes:
    """Return a w with every w · vᵢ > 0 and a wide margin, each axis measured in its own size.

    Floats nearly always find one, and whole numbers check it.
    """
    shrink = np.array([(max(sizes) << 20) // size for size in sizes], dtype=object)
    rows = polynomials.as_floats(vectors * shrink)
    near = lifted.nearest_weights(rows) @ rows
    w = np.rint(near / (np.abs(near).max() or 1) * 2**50).astype(np.int64).astype(object) * shrink
    if (vectors @ w > 0).all():
        return w
    return np.array(lifted.separate(vectors.tolist())[0], dtype=object)
