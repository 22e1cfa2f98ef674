"""One rectangle, interval or threshold. Each is closed, and predicts +1 inside."""

import math

import numpy as np
import scipy

from erm_gui.refusal import Refusal
from erm_gui.theory.arrays import Box, Floats, Signs, plus_where
from erm_gui.theory.classifier import Classifier, Mixture


def cumulative(at: Floats, means: Floats, sigmas: Floats) -> Floats:
    """Return the (len(at), K) distribution functions of K normals on a line."""
    return scipy.special.ndtr((at[:, None] - means) / sigmas)


class Rectangle(Classifier):
    """Predicts +1 where left ≤ x₁ ≤ right and bottom ≤ x₂ ≤ top. Sides may be infinite."""

    def __init__(self, left: float, right: float, bottom: float, top: float) -> None:
        self.sides = Box(float(left), float(right), float(bottom), float(top))
        if any(map(math.isnan, self.sides)):
            raise Refusal("the sides of a classifier must be numbers, not NaN")

    def __repr__(self) -> str:
        return f"Rectangle{tuple(self.sides)}"

    def _predict(self, X: Floats) -> Signs:
        left, right, bottom, top = self.sides
        first, second = X.T
        return plus_where((left <= first) & (first <= right) & (bottom <= second) & (second <= top))

    def region(self, box: Box) -> list[Floats]:
        left, right, bottom, top = self.sides
        part = Box(
            max(left, box.left), min(right, box.right), max(bottom, box.bottom), min(top, box.top)
        )
        return [part.ring()] if part.left <= part.right and part.bottom <= part.top else []

    def positive_mass(self, P: Mixture) -> Floats:
        sides = np.reshape(self.sides, (2, 2))
        across, up = (
            np.diff(cumulative(sides[k], P.means[:, k], P.sigmas), axis=0) for k in (0, 1)
        )
        return (np.maximum(across, 0) * np.maximum(up, 0))[0]


class Interval(Rectangle):
    """Predicts +1 where low ≤ x₁ ≤ high."""

    on_line = True

    def __init__(self, low: float, high: float) -> None:
        super().__init__(low, high, -math.inf, math.inf)
        self.low, self.high = self.sides[:2]

    def __repr__(self) -> str:
        return f"Interval({self.low}, {self.high})"


class Threshold(Interval):
    """Predicts +1 where x₁ ≤ t."""

    def __init__(self, t: float) -> None:
        super().__init__(-math.inf, t)
        self.t = self.high

    def __repr__(self) -> str:
        return f"Threshold({self.t})"


NOTHING = (math.inf, -math.inf)  # the ends of an empty interval
