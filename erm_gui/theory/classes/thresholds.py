"""Thresholds: +1 where the first coordinate is at most t."""

import numpy as np

from erm_gui.theory.arrays import Floats, Ints, Signs, plus_where
from erm_gui.theory.classes.axis_aligned.classifiers import Threshold
from erm_gui.theory.classes.axis_aligned.family import AxisAligned
from erm_gui.theory.classes.axis_aligned.knots import Knots
from erm_gui.theory.classes.axis_aligned.line import end_after, levels, prefix_sums
from erm_gui.theory.classes.axis_aligned.obstructions import LEVEL, obstruction, staircase
from erm_gui.theory.classes.hypothesis_class import Obstruction, up_to
from erm_gui.theory.classes.pooling import pooled, pooled_correlations


class Thresholds(AxisAligned):
    """Ties go to the leftmost threshold, set midway between the points on either side."""

    name = "thresholds"
    member = "threshold"
    rule = r"x\le a"
    vc_dimension = 1
    vc_reason = "among two points, the right one cannot be +1 alone"
    growth_tex = r"\Size + 1"  # which is Sauer's sum
    growth_is_exact = on_line = by_order = True
    limits = up_to(shatter=200, fit=10**6, deviation=10**6)

    def _labelings(self, X: Floats) -> Signs:
        return plus_where(X[:, 0] <= np.r_[-np.inf, np.unique(X[:, 0])][:, None])

    def _realise(self, X: Floats, y: Signs) -> Threshold | Obstruction:
        f = self._maximise(X, y.astype(np.int64))
        if not f.errors(X, y):
            return f
        plus = int(np.argmax(np.where(y > 0, X[:, 0], -np.inf)))
        minus = int(np.argmax(np.where((y < 0) & (X[:, 0] <= X[plus, 0]), X[:, 0], -np.inf)))
        reason = "{1} lies left of {0}, so a threshold that takes in {0} takes in {1} too"
        if X[plus, 0] == X[minus, 0]:
            reason = LEVEL
        return obstruction(X, (plus, minus), reason, staircase(X, (plus, minus), minus))

    def _maximise(self, X: Floats, weights: Ints) -> Threshold:
        values, rank = np.unique(X[:, 0], return_inverse=True)
        sums = prefix_sums(pooled(rank, weights, len(values)))
        return Threshold(end_after(values, int(sums.argmax())))

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        return pooled_correlations(X[:, 0], signs, lambda sums: prefix_sums(sums).max(axis=1))

    def _best_cuts(
        self, knots: list[Knots], knot_of: list[Ints], weights: Floats, sign: int
    ) -> tuple[float, Ints]:
        starts, stops = levels(knot_of[0], sign * weights, -sign * knots[0].mass, knots[0].slack)
        high = stops.argmax()
        return stops[high] - starts[0], np.array([[0, high]])

    def _between(self, *ends: float) -> Threshold:
        return Threshold(ends[1])
