"""One half-plane."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
import scipy

from erm_gui.refusal import Refusal
from erm_gui.theory.arrays import Box, Floats, Signs, plus_where
from erm_gui.theory.classifier import Classifier, Mixture
from erm_gui.theory.geometry import exact

_FAR = 10**200  # a line this far from the origin misses every allowed point
_LEAST_NORMAL, _MOST_NORMAL = 1e-100, 1e100  # a normal outside this range could overflow a height


class HalfPlane(Classifier):
    """Predicts +1 where normal · x > offset, exactly. A zero normal gives a constant.

    Coefficients are floats, which mean their shortest decimals, or integers and fractions of any
    size. `normal` and `offset` hold them as floats, scaled to a unit normal; predictions use the
    exact `coefficients`.

    Example:
        >>> HalfPlane((3, -1), 0).predict([(1, 0), (0.1, 0.3), (0, 1)]).tolist()
        [1, -1, -1]
    """

    def __init__(self, normal: Sequence[exact.Number] | Floats, offset: exact.Number) -> None:
        if len(normal) != 2:
            raise Refusal(f"a normal has two coordinates, not {len(normal)}")
        a, b, c = (v.item() if isinstance(v, np.generic) else v for v in (*normal, offset))
        if not all(isinstance(v, int | Fraction) or math.isfinite(v) for v in (a, b, c)):
            raise Refusal("the normal and offset of a half-plane must be finite")
        if not (a or b):
            c = (-1.0 if c < 0 else 1.0) if c else 0.0
        elif not (_LEAST_NORMAL < max(abs(a), abs(b)) < _MOST_NORMAL and abs(c) < float(_FAR)):
            a, b, c = map(exact.rational, (a, b, c))
            size = max(abs(a), abs(b))
            a, b, c = a / size, b / size, max(-_FAR, min(c / size, _FAR))
        self.coefficients = a, b, c
        length = math.hypot(a, b) or 1.0
        self.normal: Floats = np.array([float(a) / length, float(b) / length])
        self.offset = float(c) / length

    @classmethod
    def constant(cls, label: int) -> "HalfPlane":
        """Return the classifier that says `label` everywhere."""
        return cls((0.0, 0.0), -float(label))

    def complement(self) -> "HalfPlane":
        """Return the other side of the line. Points on the line stay −1."""
        a, b, c = self.coefficients
        return HalfPlane((-a, -b), -c)

    def __repr__(self) -> str:
        return f"HalfPlane({tuple(self.normal.tolist())}, {self.offset})"

    def _predict(self, X: Floats) -> Signs:
        return plus_where(exact.side(X, *self.coefficients) > 0)

    def region(self, box: Box) -> list[Floats]:
        # For four corners, this loop is twice as fast as the arrays of `rings.clipped`.
        corners, heights = box.ring().tolist(), (box.ring() @ self.normal - self.offset).tolist()
        ring = []
        for i, (x, y) in enumerate(corners):
            if (heights[i - 1] > 0) != (heights[i] > 0):
                (x0, y0), share = corners[i - 1], heights[i - 1] / (heights[i - 1] - heights[i])
                ring.append((x0 + share * (x - x0), y0 + share * (y - y0)))
            if heights[i] > 0:
                ring.append((x, y))
        return [np.array(ring)] if ring else []

    def positive_mass(self, P: Mixture) -> Floats:
        if not self.normal.any():
            return np.full(len(P.sigmas), float(self.offset < 0))
        return scipy.special.ndtr((P.means @ self.normal - self.offset) / P.sigmas)
