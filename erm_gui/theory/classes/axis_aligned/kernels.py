"""The heaviest rectangle, by branch and bound over its left and right sides.

A node is a range of left cuts and a range of right cuts. Its bound counts what helps in the widest
strip that they allow, and what hurts in the narrowest; one pass up the rows then finds the best
bottom and top. The bound is exact once each range is a single cut. Cuts are as in `knots`.

As the ranges narrow, most rows hold no point between their ends. With no mass, each stretch of such
rows is *folded* into at most three. That changes no bound, and shortens the pass.
"""

from typing import Any

import numpy as np

from erm_gui.theory.arrays import Floats, Ints
from erm_gui.theory.compiled import kernel, strict

_DEPTH = 72  # two ranges, each halved at most 32 times
_FOLDS = 12  # each at least halves the rows
_SPARSE, _FEW_ROWS = 8, 64  # fold when there are this many rows for each open point, and in all


@strict
def _add(gain: Floats, row: Ints, weights: Floats, start: int, stop: int, floor: float) -> None:
    """Add the weights of some points to their rows, raising each to `floor`."""
    for p in range(np.uint64(start), np.uint64(stop)):
        gain[np.uint64(row[p])] += max(weights[p], floor)


@strict
def _strip(
    gain: Floats, base: Floats, held: Ints, row: Ints, weights: Floats, start: int, stop: int
) -> None:
    """Total by row the weights from `start` to `stop`, where `base` has the range `held`."""
    for j in range(len(gain)):
        gain[j] = base[j]
    _add(gain, row, weights, start, min(stop, held[0]), -np.inf)
    _add(gain, row, weights, max(start, held[1]), stop, -np.inf)


@strict
def _fold(
    gain: Floats, row: Ints, ends: Any, number: Ints, folded: Floats, new_row: Ints, fold: Ints
) -> float:
    """Fold the rows of `gain` that hold no open point, which are those in two ranges with `ends`.

    A stretch keeps its total, and the best runs from its ends. Return the best run within any.
    """
    first, start, stop, last = ends
    for j in range(len(gain)):
        number[j] = 0
    for p in range(first, last - (stop - start)):
        number[row[p if p < start else p + stop - start]] = 1
    rows, level, lowest, highest, best = 0, 0.0, 0.0, 0.0, 0.0
    for j in range(len(gain) + 1):
        if j < len(gain) and not number[j]:
            level += gain[j]
            lowest, highest = min(lowest, level), max(highest, level)
            best = max(best, level - lowest)
            continue
        for step in (highest, lowest - highest, level - lowest):
            folded[rows] = step
            rows += step != 0
        if j < len(gain):
            number[j], folded[rows] = rows, gain[j]
            rows += 1
        level = lowest = highest = 0.0
    for p in range(first, last - (stop - start)):
        point = p if p < start else p + stop - start
        new_row[point] = number[row[point]]
    fold[0], fold[1], fold[2] = start * (start < stop), stop * (start < stop), rows
    return best


@strict
def _best_run(gain: Floats) -> float:
    level = lowest = best = 0.0
    for j in range(len(gain)):
        level += gain[j]
        lowest = min(lowest, level)
        best = max(best, level - lowest)
    return best


@strict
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
    spare, mass, number = np.empty(rows), np.empty(rows), np.empty(rows, np.int64)
    nodes, bounds = np.empty((_DEPTH, 5), np.int64), np.empty(_DEPTH)  # two ranges, and a fold
    # For each fold: its rows' totals, each open point's row, and the best run that it hides.
    bases, rows_of = np.empty((_FOLDS, rows)), np.empty((_FOLDS, len(row)), np.int64)
    hidden = np.empty(_FOLDS)
    folds = np.empty((_FOLDS, 3), np.int64)  # the range of points that it holds, and its rows
    hidden[0], rises, falls = 0.0, False, False
    for j in range(rows):
        bases[0, j] = 0.0
    for p in range(len(row)):
        rows_of[0, p] = row[p]
        rises, falls = rises | (row[p] > row[max(p - 1, 0)]), falls | (row[p] < row[max(p - 1, 0)])
    # Of points on one slope, a rectangle holds a run. Knowing the best spares proving many ties.
    ceiling = np.inf if (rises and falls) or len(helps) else _best_run(weights)
    folds[0, 0], folds[0, 1], folds[0, 2] = 0, 0, rows
    nodes[0, 0] = nodes[0, 2] = nodes[0, 4] = 0
    nodes[0, 1] = nodes[0, 3] = len(before) - 1
    bounds[0] = np.inf
    top, best, left, right = 1, 0.0, 0, 0
    while top and best < ceiling:
        top -= 1
        a0, a1, b0, b1 = nodes[top, 0], nodes[top, 1], nodes[top, 2], nodes[top, 3]
        if bounds[top] <= best:
            continue
        if a0 == a1 and b0 == b1:
            best, left, right = bounds[top], a0, b0
            continue
        fold = nodes[top, 4]
        gain, row = spare[: folds[fold, 2]], rows_of[fold]
        first, start, stop, last = before[a0], before[a1], before[b0], before[b1]
        stop = max(start, stop)
        sparse = len(gain) > _FEW_ROWS + _SPARSE * (last - first - (stop - start))
        if sparse and not len(helps) and fold + 1 < _FOLDS:
            _strip(gain, bases[fold], folds[fold], row, weights, start, stop)
            fold += 1
            ends = first, start, stop, last
            inside = _fold(gain, row, ends, number, bases[fold], rows_of[fold], folds[fold])
            hidden[fold] = max(hidden[fold - 1], inside)
            gain, row = spare[: folds[fold, 2]], rows_of[fold]
        for half in range(2):
            c0, c1, d0, d1 = a0, a1, b0, b1
            if a1 - a0 >= b1 - b0:
                c0, c1 = ((a0 + a1) // 2 + 1, a1) if half else (a0, (a0 + a1) // 2)
            else:
                d0, d1 = ((b0 + b1) // 2 + 1, b1) if half else (b0, (b0 + b1) // 2)
            c1, d0 = min(c1, d1), max(c0, d0)  # the left cut is never right of the right one
            bound = 0.0
            if c0 <= d1:
                start, stop = before[c1], before[max(c1, d0)]
                _strip(gain, bases[fold], folds[fold], row, weights, start, stop)
                _add(gain, row, weights, before[c0], start, 0.0)
                _add(gain, row, weights, stop, before[d1], 0.0)
                if len(helps):
                    wide_0, wide_1 = helps[c0 // 2], helps[d1 // 2]
                    slim_0, slim_1 = hurts[c1 // 2], hurts[max(c1, d0) // 2]
                    for j in range(rows):
                        mass[j] = (wide_1[j] - wide_0[j]) - (slim_1[j] - slim_0[j])
                    bound = _best_run_with_mass(gain, mass, row_slack)
                    bound += column_slack[c0 // 2 : c1 // 2 + 1].max()
                    bound += column_slack[d0 // 2 : d1 // 2 + 1].max()
                else:
                    bound = max(hidden[fold], _best_run(gain))
            slot = top + half
            if half and bound < bounds[top]:  # the more promising half goes on top
                for k in range(5):
                    nodes[slot, k] = nodes[top, k]
                bounds[slot], slot = bounds[top], top
            nodes[slot, 0], nodes[slot, 1], nodes[slot, 2], nodes[slot, 3] = c0, c1, d0, d1
            nodes[slot, 4], bounds[slot] = fold, bound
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
        before, gain = np.zeros(column[-1] + 2, np.int64), np.zeros(row.max() + 1)
        for p in range(len(column)):
            before[column[p] + 1] = p + 1
        left, right = best_strip(
            before, row, weights[k], len(gain), no_mass, no_mass, no_slack, no_slack
        )
        _add(gain, row, weights[k], before[left], before[right], -np.inf)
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
