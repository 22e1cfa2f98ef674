"""Unions of up to k intervals."""

import numpy as np

from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.classes.axis_aligned.classifiers import Interval
from erm_gui.theory.classes.axis_aligned.family import AxisAligned
from erm_gui.theory.classes.axis_aligned.knots import Knots
from erm_gui.theory.classes.axis_aligned.line import (
    ends_around,
    largest_rises,
    levels,
    prefix_sums,
    rise_totals,
)
from erm_gui.theory.classes.combining.classifiers import DisjointUnion
from erm_gui.theory.classes.hypothesis_class import up_to
from erm_gui.theory.classes.listed import Listed
from erm_gui.theory.classes.parameters import Parameter
from erm_gui.theory.classes.pooling import pooled, pooled_correlations
from erm_gui.theory.geometry import codes

_PIECES = Parameter("pieces", "Intervals", "The most intervals in a union.", 1, 20, default=2)


class IntervalUnions(AxisAligned, Listed):
    """Ties go to the union whose last interval ends first, and then is shortest, and so on back."""

    parameter = _PIECES
    limits = up_to(shatter=codes.MOST_POINTS, fit=10**6, deviation=10**5)
    growth_is_exact = on_line = by_order = True

    def __init__(self, pieces: int = _PIECES.default) -> None:
        self.pieces = k = _PIECES.checked(pieces)
        several = f"{k} intervals" if k > 1 else "1 interval"
        self.name, self.member = f"unions of {several}", f"union of {several}"
        self.rule = rf"a_i\le x\le b_i\text{{ for some }}i\le {k}"
        self.vc_dimension = 2 * k
        self.vc_reason = f"{2 * k + 1} points in a row that read + − … + take {k + 1} intervals"
        self.growth_tex = rf"\sum_{{i\le {k}}}\binom{{\Size+1}}{{2i}}"  # which is Sauer's sum

    def _codes(self, X: Floats) -> Ints:
        values, rank = np.unique(X[:, 0], return_inverse=True)
        rows = np.arange(1 << len(values))
        rows = rows[np.bitwise_count(rows & ~(rows << 1)) <= self.pieces]
        return np.sort(codes.spread(rows, rank))

    def _maximise(self, X: Floats, weights: Ints) -> DisjointUnion:
        values, rank = np.unique(X[:, 0], return_inverse=True)
        sums = prefix_sums(pooled(rank, weights, len(values)))
        runs = _joined(largest_rises(sums, sums, self.pieces).tolist())
        return DisjointUnion([Interval(*ends_around(values, *run)) for run in runs])

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        def most(weights: Ints) -> Ints:
            sums = prefix_sums(weights)
            *_, totals = rise_totals(sums, sums, self.pieces)
            return totals[:, -1]

        return pooled_correlations(X[:, 0], signs, most)

    def _best_cuts(
        self, knots: list[Knots], knot_of: list[Ints], weights: Floats, sign: int
    ) -> tuple[float, Ints]:
        starts, stops = levels(knot_of[0], sign * weights, -sign * knots[0].mass, knots[0].slack)
        cuts = largest_rises(starts, stops, self.pieces)
        return (stops[cuts[:, 1]] - starts[cuts[:, 0]]).sum(), cuts.reshape(1, -1)

    def _between(self, *ends: float) -> DisjointUnion:
        pairs = zip(ends[::2], ends[1::2], strict=True)
        return DisjointUnion([Interval(low, high) for low, high in pairs if low <= high])


def _joined(runs: list[list[int]]) -> list[list[int]]:
    """Drop the empty runs, and join those that touch."""
    joined: list[list[int]] = []
    for start, stop in runs:
        if joined and joined[-1][1] == start:
            joined[-1][1] = stop
        elif start < stop:
            joined.append([start, stop])
    return joined
