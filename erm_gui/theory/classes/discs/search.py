"""The heaviest disc: a search in floats, and the sweep for the few pairs that it leaves open.

A search takes its axes from three points: their circle, and two lines that join them. Each point's
value on those is found in whole numbers. What stalls one search is many points on or very near one
circle or line, so it starts afresh there, with that as an axis.
"""

import math
from types import ModuleType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from erm_gui.refusal import Refusal
from erm_gui.theory import compiled
from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.classes.discs.sweep import EVENT_COST, Flags, Sweep, all_pairs
from erm_gui.theory.classes.half_planes.budget import MOST_WORK, Budget
from erm_gui.theory.geometry.polynomials import IntegerPoints

FEW = 40  # points; up to here the sweep alone is as quick, and needs no compiled code to fit
_ROOTS = np.array([[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0], [0, 0, 1]])  # the first corners
_DEEPEST = 100  # corners
_PATIENCE = 8  # idle splits that stall the first search; later ones have axes that suit them
_TRIES = 6  # first searches that share the budget, since some axes suit the points badly
_MOST_LEFT = 24  # wanted points in doubt that go to the sweep; more get a search of their own
_AXES_COST, _OPEN_COST = 3000, 50  # for each point
_SMALL = 2**13  # within this radius, values fit in 64 bits


class _Axes(NamedTuple):
    """The points' heights and exact ranks at the `_ROOTS`."""

    heights: Floats
    ranks: NDArray[np.int16]


class _Task(NamedTuple):
    """Discs that a search left open. They hold the points with `sides` +1, and not the −1."""

    bound: float
    near: Ints  # three points
    sides: Signs


def _kernels() -> ModuleType:
    return compiled.load(f"{__package__}.search_kernels")


class Search:
    """The discs on distinct points, ready for any number of weightings."""

    def __init__(self, frame: IntegerPoints) -> None:
        self._sweep, self._roots = Sweep(frame), dict[int, _Axes]()
        self._order = np.random.default_rng(0).permutation(len(frame.x))  # so the first are typical
        kind = np.int64 if frame.radius < _SMALL else object
        self._x, self._y = (axis[self._order].astype(kind) for axis in (frame.x, frame.y))

    def heaviest(self, weights: Ints, in_order: bool = False) -> Flags:
        """Return which points a heaviest disc holds.

        If `in_order`, it is the first such disc in the sweep.
        """
        n, wanted = len(weights), weights > 0
        sweeping = EVENT_COST * n * math.comb(wanted.sum(), 2)
        trial = min(2 * sweeping, MOST_WORK)
        tries = math.ceil(_TRIES * trial / MOST_WORK) if n > FEW else 0
        for first in range(tries):
            found = self._searched(weights, in_order, self._root(first), Budget(trial / tries))
            if found is not None:
                return found
        budget = Budget(MOST_WORK - trial)
        inside = self._sweep.heaviest(weights, all_pairs(wanted), budget, weights[wanted].sum())
        if budget.left < 0:
            raise Refusal("too many discs nearly tie on these points; try fewer, or round them")
        return inside

    def _searched(self, weights: Ints, ties: bool, root: _Axes, budget: Budget) -> Flags | None:
        """Do as `heaviest`, or return None if the work runs out."""
        n, shuffled, back = len(weights), weights[self._order], self._order.argsort()
        held = (self._order == weights.argmax()) & (shuffled > 0)
        tasks = [_Task(math.inf, np.arange(3), np.zeros(n, np.int8))]
        bounds, doubts = np.empty(0, np.int64), np.empty((0, n), bool)  # what is left to the sweep
        while tasks and budget.left >= 0:
            bound, near, fixed = tasks.pop()
            if bound <= shuffled @ held - ties:
                continue
            axes, patience = root, _PATIENCE
            if bound < math.inf:
                budget.spend(_AXES_COST * n)
                axes, patience = self._axes(*near % n), _DEEPEST // 3
            notes, sides = _run(axes, shuffled, fixed, patience, ties, held, budget)
            few = ((sides == 0) & (shuffled > 0)).sum(axis=1) <= _MOST_LEFT
            wide = _merged(notes[~few], sides[~few])
            if bound < math.inf and any((task.sides == fixed).all() for task in wide):
                few[:], wide = True, []  # another search would do no better
            bounds, doubts = np.r_[bounds, notes[few, 0]], np.vstack([doubts, sides[few] == 0])
            tasks += sorted(wide, key=lambda task: task.bound)

        best = shuffled @ held
        doubts = doubts[bounds > best - ties][:, back]
        ends = np.flatnonzero(doubts.any(axis=0) & (weights > 0))
        together = doubts[:, ends].astype(np.float32)
        pairs = ends[np.array(np.nonzero(np.triu(together.T @ together, 1)))]
        first = self._sweep.heaviest(weights, pairs, budget, bounds.max(initial=0))
        if budget.left < 0:
            return None
        return first if weights @ first >= best else held[back]

    def _root(self, a: int) -> _Axes:
        """Return the axes of a first search. Points often share an x or a y, so those are lines."""
        if a not in self._roots:
            alike = (a + 1 + (axis[a + 1 :] == axis[a]).argmax() for axis in (self._x, self._y))
            self._roots[a] = self._axes(a, *alike, a + 2)
        return self._roots[a]

    def _axes(self, *points: int) -> _Axes:
        a, b, c, *_ = dict.fromkeys([*points, 0, 1, 2])
        x, y = self._x - self._x[a], self._y - self._y[a]
        bx, by = x[b], y[b]
        off_ab = bx * y - by * x
        c = c if off_ab[c] else int((off_ab != 0).argmax())
        cx, cy = (x[c], y[c]) if off_ab[c] else (-by, bx)  # all are in line
        off_ac, area = cy * x - cx * y, bx * cy - by * cx
        inside = (bx * bx + by * by) * off_ac + (cx * cx + cy * cy) * off_ab
        inside -= area * (x * x + y * y)
        wholes = off_ab, off_ac, inside if area > 0 else -inside
        values = np.array(wholes, dtype=float)
        values /= np.abs(values).max(axis=1, keepdims=True, initial=1)

        # The rows are those that the kernels name.
        height, ranks = _ROOTS @ values, np.empty((len(_ROOTS), 4, len(x)), np.int16)
        for corner, order in enumerate(np.argsort(-height)):
            keys = -height[corner, order]
            if keys[1:][keys[1:] == keys[:-1]].any():  # zeros are exact, but other ties may not be
                exact = -_ROOTS[corner].sum() * wholes[np.abs(_ROOTS[corner]).argmax()]
                order = order[exact[order].argsort(kind="stable")]
                keys = np.append(0, (exact[order[1:]] != exact[order[:-1]]).cumsum())
            first, last = keys.searchsorted(keys), keys.searchsorted(keys, "right") - 1
            ranks[corner, 0, order], ranks[corner, 1, order], ranks[corner, 3] = first, last, order
        errors = np.abs(height) * _kernels().ERROR + _kernels().UNDERFLOW
        heights = np.stack([height, errors, -np.sort(-height)], axis=1)
        return _Axes(heights, ranks)


def _merged(notes: Ints, rows: Signs) -> list[_Task]:
    """Return a task for each row of sides, but one for those with much the same points in doubt."""
    tasks: list[_Task] = []
    for (bound, *near), sides in zip(notes, rows, strict=True):
        for k, task in enumerate(tasks):
            if 2 * ((task.sides == 0) & (sides == 0)).sum() > (sides == 0).sum():
                tasks[k] = _Task(max(task.bound, bound), task.near, sides * (task.sides == sides))
                break
        else:
            tasks.append(_Task(bound, np.array(near), sides))
    return tasks


def _run(
    axes: _Axes, weights: Ints, fixed: Signs, patience: int, ties: bool, held: Flags, budget: Budget
) -> tuple[Ints, Signs]:
    """Improve `held` among the discs that agree with `fixed`. Return the open notes and sides."""
    kernels, n = _kernels(), len(weights)
    forced = np.where(fixed, 2 * np.abs(weights).sum() * fixed.astype(np.int64), weights)
    extra = (forced - weights)[fixed > 0].sum()  # which every disc that agrees gains
    frames, settled = np.empty((_DEEPEST, 2, n), np.int64), np.zeros((_DEEPEST, n), np.int8)
    ranks, heights = np.empty((_DEEPEST, 4, n), np.int16), np.empty((_DEEPEST, 3, n))
    frames[0], ranks[:5], heights[:5] = (forced, np.arange(n)), axes.ranks, axes.heights
    first, last = ranks[:5, kernels.FIRST], ranks[:5, kernels.LAST]
    ranks[:5, kernels.RANK] = np.where(forced > 0, last, first)  # an exact tie gains nothing
    triangles = np.empty((_DEEPEST + 4, 9), np.int64)
    progress = np.array([0, weights @ held + extra, int(budget.left)])
    found, wall = held.astype(np.int8), 2 * np.abs(forced).sum() + abs(progress[kernels.BEST])
    sides, notes = np.empty((n // 2 + 500, n), np.int8), np.empty((n // 2 + 500, 4), np.int64)
    state = frames, settled, ranks, heights, triangles, progress, found, sides, notes
    spare = np.empty(n, np.int8), np.empty((2, 2 * n), np.int32), np.empty(n), np.empty(n + 1, int)

    left = [(notes[:0], sides[:0])]
    for lead in (2, 1 - ties):  # a hasty pass shortens the full one
        del left[1:]
        if weights.all() and (held == (weights > 0)).all():  # no other labeling is as good
            break
        # Three corners, the next free one, the frame, its count and base, a size, and idle splits.
        triangles[:4] = [(k, (k + 1) % 4, 4, 5, 0, n, 0, 2 * n * n, 0) for k in range(4)]
        progress[kernels.TOP] = 4
        while progress[kernels.TOP] and progress[kernels.WORK] >= 0:
            count = kernels.advance(lead, patience, wall, *state, *spare)
            rows = np.flatnonzero(notes[:count, 0] >= progress[kernels.BEST] + lead)
            left.append((notes[rows], sides[rows]))
            progress[kernels.WORK] -= _OPEN_COST * n * len(rows)
        held[:] = found > 0
    budget.left = progress[kernels.WORK]
    notes, sides = (np.concatenate(parts) for parts in zip(*left, strict=True))
    notes[:, 0] -= extra
    still = notes[:, 0] > weights @ held - ties
    return notes[still], np.where(fixed, fixed, sides[still])
