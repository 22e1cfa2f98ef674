"""Intervals: +1 where the first coordinate lies between two ends."""

import numpy as np

from erm_gui.theory.arrays import Floats, Ints, Signs, plus_where
from erm_gui.theory.classes.axis_aligned.classifiers import Interval
from erm_gui.theory.classes.axis_aligned.family import AxisAligned
from erm_gui.theory.classes.axis_aligned.knots import Knots
from erm_gui.theory.classes.axis_aligned.line import (
    ends_around,
    largest_rise,
    levels,
    prefix_sums,
    runs,
)
from erm_gui.theory.classes.axis_aligned.obstructions import LEVEL, obstruction, staircase
from erm_gui.theory.classes.hypothesis_class import Obstruction, up_to
from erm_gui.theory.classes.pooling import pooled, pooled_correlations


class Intervals(AxisAligned):
    """Ties go to the interval that ends first, and then to the shortest.

    Each end is set midway between the points on either side of it.
    """

    name = "intervals"
    member = "interval"
    rule = r"a\le x\le b"
    vc_dimension = 2
    vc_reason = "three points in a row cannot read + − +"
    growth_tex = r"\Size(\Size+1)/2 + 1"  # which is Sauer's sum
    growth_is_exact = on_line = by_order = True
    limits = up_to(shatter=200, fit=10**6, deviation=10**6)

    def _labelings(self, X: Floats) -> Signs:
        return plus_where(runs(X[:, 0]))

    def _count(self, X: Floats) -> int:
        return self.growth(len(np.unique(X[:, 0])))

    def _realise(self, X: Floats, y: Signs) -> Interval | Obstruction:
        f = self._maximise(X, y.astype(np.int64))
        if not f.errors(X, y):
            return f
        first, plus, minus = X[:, 0], np.flatnonzero(y > 0), np.flatnonzero(y < 0)
        if len(level := np.argwhere(first[plus, None] == first[minus])):
            pair = plus[level[0, 0]], minus[level[0, 1]]
            return obstruction(X, pair, LEVEL, X[list(pair)])
        inner = minus[(first[plus].min() < first[minus]) & (first[minus] < first[plus].max())][0]
        plus = plus[np.argsort(first[plus])]
        after = np.searchsorted(first[plus], first[inner])
        ends = plus[after - 1], plus[after]
        reason = "from left to right, {2} comes between {0} and {1}"
        return obstruction(X, (*ends, inner), reason, staircase(X, ends, inner))

    def _maximise(self, X: Floats, weights: Ints) -> Interval:
        values, rank = np.unique(X[:, 0], return_inverse=True)
        sums = prefix_sums(pooled(rank, weights, len(values)))
        return Interval(*ends_around(values, *largest_rise(sums, sums)))

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        def most(weights: Ints) -> Ints:
            sums = prefix_sums(weights)
            return (sums - np.minimum.accumulate(sums, axis=1)).max(axis=1)

        return pooled_correlations(X[:, 0], signs, most)

    def _best_cuts(
        self, knots: list[Knots], knot_of: list[Ints], weights: Floats, sign: int
    ) -> tuple[float, Ints]:
        starts, stops = levels(knot_of[0], sign * weights, -sign * knots[0].mass, knots[0].slack)
        low, high = largest_rise(starts, stops)
        return stops[high] - starts[low], np.array([[low, high]])

    def _between(self, *ends: float) -> Interval:
        return Interval(*ends)
