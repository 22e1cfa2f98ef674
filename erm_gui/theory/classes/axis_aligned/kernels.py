"""The heaviest rectangle, by branch and bound over its left and right sides.

A node is a range of left cuts and a range of right cuts. Its bound counts what helps in the widest
strip that they allow, and what hurts in the narrowest; one pass up the rows then finds the best
bottom and top. The bound is exact once each range is a single cut. Cuts are as in `knots`.
"""

import numpy as np

from erm_gui.theory.arrays import Floats, Ints
from erm_gui.theory.compiled import inner, kernel

_DEPTH = 72  # two ranges, each halved at most 32 times


@inner
def _strip(gain: Floats, row: Ints, weights: Floats, a0: int, a1: int, b0: int, b1: int) -> None:
    """Total by row the weights of points a1…b0, and the positive ones among the rest of a0…b1."""
    gain[:] = 0.0
    for p in range(a0, b1):
        gain[row[p]] += weights[p] if a1 <= p < b0 else max(weights[p], 0.0)


@inner
def _best_run(gain: Floats) -> float:
    level = lowest = best = 0.0
    for j in range(len(gain)):
        level += gain[j]
        lowest = min(lowest, level)
        best = max(best, level - lowest)
    return best


@inner
def _best_run_with_mass(gain: Floats, mass: Floats, slack: Floats) -> float:
    level, lowest, best = 0.0, np.inf, 0.0
    for j in range(len(gain)):
        below = level + mass[j]
        above = below + gain[j]
        level += gain[j]
        # From an earlier knot to the better cut of this one, or from this one's own lower cut.
        lowest = min(lowest, below - slack[j])
        best = max(best, max(below, above) + slack[j] - lowest)
        lowest = min(lowest, above - slack[j])
    return best


@kernel("UniTuple(i8, 2)(i8[::1], i8[::1], f8[::1], i8, f8[:, ::1], f8[:, ::1], f8[::1], f8[::1])")
def best_strip(
    before: Ints,
    row: Ints,
    weights: Floats,
    rows: int,
    helps: Floats,
    hurts: Floats,
    column_slack: Floats,
    row_slack: Floats,
) -> tuple[int, int]:
    """Return the left and right cuts of the heaviest rectangle.

    Points are sorted by column, and `before[c]` of them lie left of cut c. `helps[i, j]` and
    `hurts[i, j]` are the two parts of the mass left of knot i and below knot j. With empty tables
    there is no mass and no slack, and any increasing `before` serves.
    """
    gain, mass = np.empty(rows), np.empty(rows)
    nodes, bounds = np.empty((_DEPTH, 4), np.int64), np.empty(_DEPTH)
    nodes[0, 0] = nodes[0, 2] = 0
    nodes[0, 1] = nodes[0, 3] = len(before) - 1
    bounds[0] = np.inf
    top, best, left, right = 1, 0.0, 0, 0
    while top:
        top -= 1
        a0, a1, b0, b1 = nodes[top, 0], nodes[top, 1], nodes[top, 2], nodes[top, 3]
        if bounds[top] <= best:
            continue
        if a0 == a1 and b0 == b1:
            best, left, right = bounds[top], a0, b0
            continue
        for half in range(2):
            c0, c1, d0, d1 = a0, a1, b0, b1
            if a1 - a0 >= b1 - b0:
                c0, c1 = ((a0 + a1) // 2 + 1, a1) if half else (a0, (a0 + a1) // 2)
            else:
                d0, d1 = ((b0 + b1) // 2 + 1, b1) if half else (b0, (b0 + b1) // 2)
            c1, d0 = min(c1, d1), max(c0, d0)  # the left cut is never right of the right one
            bound = 0.0
            if c0 <= d1:
                _strip(gain, row, weights, before[c0], before[c1], before[d0], before[d1])
                if len(helps):
                    wide_0, wide_1 = helps[c0 // 2], helps[d1 // 2]
                    slim_0, slim_1 = hurts[c1 // 2], hurts[max(c1, d0) // 2]
                    for j in range(rows):
                        mass[j] = (wide_1[j] - wide_0[j]) - (slim_1[j] - slim_0[j])
                    bound = _best_run_with_mass(gain, mass, row_slack)
                    bound += column_slack[c0 // 2 : c1 // 2 + 1].max()
                    bound += column_slack[d0 // 2 : d1 // 2 + 1].max()
                else:
                    bound = _best_run(gain)
            slot = top + half
            if half and bound < bounds[top]:  # the more promising half goes on top
                for k in range(4):
                    nodes[slot, k] = nodes[top, k]
                bounds[slot], slot = bounds[top], top
            nodes[slot, 0], nodes[slot, 1], nodes[slot, 2], nodes[slot, 3] = c0, c1, d0, d1
            bounds[slot] = bound
        top += 2
    return left, right


@kernel("i8[::1](i8[::1], f8[::1])")
def merged(rank: Ints, weights: Floats) -> Ints:
    """Renumber the columns (or rows) `rank` so that neighbours whose weights agree in sign are one.

    Some heaviest rectangle has no side inside such a run.
    """
    signs = np.zeros(len(rank), np.int64)  # bit 0: has a positive weight; bit 1: a negative one
    for p in range(len(rank)):
        signs[rank[p]] |= 1 if weights[p] > 0 else 2
    number = np.zeros(len(rank), np.int64)
    for k in range(1, len(rank)):
        number[k] = number[k - 1] + (signs[k] != signs[k - 1] or signs[k] == 3)
    for k in range(len(rank)):
        signs[k] = number[rank[k]]
    return signs


@kernel("f8[::1](i8[::1], i8[::1], f8[:, ::1])")
def greatest_totals(across: Ints, up: Ints, weights: Floats) -> Floats:
    """Return the weight in the heaviest rectangle for each row of `weights`.

    Points have the ranks `across` and `up`, and are sorted by the first.
    """
    totals, no_mass, no_slack = np.empty(len(weights)), np.empty((0, 0)), np.empty(0)
    for k in range(len(weights)):
        column, row = merged(across, weights[k]), merged(up, weights[k])
        before, gain = np.zeros(column[-1] + 2, np.int64), np.empty(row.max() + 1)
        for p in range(len(column)):
            before[column[p] + 1] = p + 1
        left, right = best_strip(
            before, row, weights[k], len(gain), no_mass, no_mass, no_slack, no_slack
        )
        _strip(gain, row, weights[k], before[left], before[left], before[right], before[right])
        totals[k] = _best_run(gain)
    return totals


@kernel("f8[:, ::1](f8[:, ::1])")
def split_mass(cells: Floats) -> Floats:
    """Turn `cells` into running totals of its positive part, and return those of its negative part.

    Netting within each cell first keeps the bounds tight where the two labels overlap.
    """
    hurts = np.zeros_like(cells)
    for i in range(1, len(cells)):  # nothing lies left of the first knot
        plus = minus = 0.0
        for j in range(cells.shape[1]):
            plus += max(cells[i, j], 0.0)
            minus -= min(cells[i, j], 0.0)
            cells[i, j], hurts[i, j] = cells[i - 1, j] + plus, hurts[i - 1, j] + minus
    return hurts
