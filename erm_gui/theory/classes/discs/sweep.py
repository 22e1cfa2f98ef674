"""The heaviest disc, by sweeping the circles through each pair of points.

Any disc can shrink, losing no point that it wants and gaining none, until it has two of those
points on its rim and no other, or holds just one place. As a circle through a and b swells to the
right, each point k enters or leaves it once, in the order of the angle akb modulo π.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from erm_gui.theory import compiled
from erm_gui.theory.arrays import Ints
from erm_gui.theory.classes.half_planes.budget import Budget
from erm_gui.theory.geometry.polynomials import IntegerPoints

Flags = NDArray[np.bool_]
Events = NDArray[np.uint64]  # from the top: the angle, a bit for entering, 11 bits for the point

_POINT, _ENTERS, _ANGLE = 2**11 - 1, 2**11, 2**64 - 2**12
_SLACK = 2**17  # more than the error of an angle, where π is 2⁶⁴
_SHORT = 500  # within this radius, unequal angles of whole points differ by over 8 slacks
_LONG = 2**24  # and within this one, close angles can be compared modulo 2⁶⁴
_DIGIT, _VAST = 52, 1e100  # bits; and an offset that is in no danger of overflow
_BATCH = 64  # pairs
EVENT_COST, _EXACT_COST = 20, 1000


def all_pairs(wanted: Flags) -> Ints:
    """Return each pair of the `wanted` places as a column, in the order of the sweep."""
    return np.flatnonzero(wanted)[np.array(np.triu_indices(wanted.sum(), 1))]


class Sweep:
    """The circles through pairs of distinct places, of which there are at most 2,048."""

    def __init__(self, frame: IntegerPoints) -> None:
        self._points, self._radius = frame.points, frame.radius
        self._bearings = np.empty((len(frame.x),) * 2, np.uint64)
        self._known = np.zeros(len(frame.x), bool)  # the rows of those that are filled in
        # Digits in a base that floats subtract exactly, the leading ones first.
        wholes = np.array([frame.x, frame.y]) + self._radius
        shifts = range(0, (2 * self._radius).bit_length(), _DIGIT)[::-1]
        self._digits = [(wholes >> shift & 2**_DIGIT - 1).astype(float) for shift in shifts]

    @cached_property
    def _wholes(self) -> Ints:
        return np.array(self._points)

    def heaviest(self, weights: Ints, pairs: Ints, budget: Budget, most: float) -> Flags:
        """Return which places the first heaviest disc holds: one alone, or through a pair.

        None weighs more than `most`.
        """
        best = max(weights.max(), 0)
        inside = (np.arange(len(weights)) == weights.argmax()) & (weights > 0)
        for points, enters, stops in self._batches(pairs, budget):
            moved = weights.take(points)
            leaving = moved * ~enters
            totals = np.cumsum(moved - 2 * leaving, axis=1) + leaving.sum(axis=1, keepdims=True)
            row, stop = np.unravel_index((totals * stops).argmax(), totals.shape)
            if stops[row, stop] and totals[row, stop] > best:
                best = totals[row, stop]
                inside[points[row]] = enters[row] == (np.arange(len(weights)) <= stop)
            if best >= most:
                break
        return inside

    def greatest(self, weights: NDArray[np.int16]) -> NDArray[np.int16]:
        """Return the greatest total weight in a disc, for each column of `weights`."""
        kernels = compiled.load(f"{__package__}.sweep_kernels")
        best = weights.max(axis=0, initial=0)
        for batch in self._batches(all_pairs(weights.max(axis=1, initial=0) > 0), Budget(np.inf)):
            kernels.raise_best(*batch, weights, best)
        return best

    def _batches(
        self, pairs: Ints, budget: Budget
    ) -> Iterator[tuple[NDArray[np.int16], Flags, Flags]]:
        """Yield a row for each pair: the points in order, which of them enter, and the stops."""
        for start in range(0, pairs.shape[1], _BATCH):
            a, b = pairs[:, start : start + _BATCH]
            self._take_bearings(np.r_[a, b])
            events, stops = self._events(a, b)
            unsure = self._unsure(a, b, events, stops)
            if not budget.spend(EVENT_COST * events.size + _EXACT_COST * events[unsure].size):
                return
            for row in unsure:
                events[row], stops[row] = self._exact_events(a[row], b[row])
            low = events.astype(np.int16)
            yield low & _POINT, low & _ENTERS != 0, stops

    def _take_bearings(self, ends: Ints) -> None:
        if not len(new := np.unique(ends[~self._known[ends]])):
            return
        offsets = np.zeros((2, len(new), len(self._points)))
        for digit in self._digits:
            offsets = offsets * 2.0**_DIGIT + (digit[:, new, None] - digit[:, None])
            if self._radius > _VAST:  # later digits mean nothing to an offset that is vast already
                offsets[:, np.abs(offsets).max(axis=0) > _VAST] /= 2.0**_DIGIT
        angles = np.arctan2(offsets[1], offsets[0])
        self._bearings[new] = (angles * (2**62 / np.pi)).astype(np.int64).view(np.uint64) << 1
        self._known[new] = True

    def _events(self, a: Ints, b: Ints) -> tuple[Events, Flags]:
        """Return each pair's events in order, and after which of them no point is on the rim."""
        turn = self._bearings[b] - self._bearings[a] + np.uint64(_SLACK // 2)
        turn[np.arange(len(a)), [a, b]] = 2**63 + _SLACK // 2  # both ends enter at once
        point = np.arange(len(self._points), dtype=np.uint64)
        events: Any = turn << 1 & _ANGLE | turn >> 63 << 11 | point
        events.sort(axis=1)
        stops = np.ones(events.shape, bool)
        stops[:, :-1] = np.diff(events, axis=1) > 2 * _SLACK
        return events, stops

    def _unsure(self, a: Ints, b: Ints, events: Events, stops: Flags) -> list[int]:
        """Return the rows in which two angles are too close to order, and may not be equal."""
        if self._radius <= _SHORT:
            return []
        if self._radius > _LONG:
            return np.flatnonzero(~stops[:, 1:].all(axis=1)).tolist()
        row, step = np.divmod(np.flatnonzero(~stops), stops.shape[1])
        places = self._wholes
        k = places[events[row, [step, step + 1]] & _POINT]
        (ux, uy), (vx, vy) = (places[a[row]] - k).T, (places[b[row]] - k).T
        sine = ux * vy - uy * vx
        cosine = np.where(sine, ux * vx + uy * vy, 1)
        return np.unique(row[cosine[:, 0] * sine[:, 1] != cosine[:, 1] * sine[:, 0]]).tolist()

    def _exact_events(self, a: int, b: int) -> tuple[list[int], list[bool]]:
        (ax, ay), (bx, by) = self._points[a], self._points[b]
        bits = 2 * (16 * self._radius**2).bit_length()
        keyed = []
        for k, (x, y) in enumerate(self._points):
            ux, uy, vx, vy = ax - x, ay - y, bx - x, by - y
            cosine, sine = ux * vx + uy * vy, ux * vy - uy * vx
            key = (-cosine << bits) // sine if sine else -1 << 2 * bits
            keyed.append((key, k | _ENTERS if (sine or cosine or -1) < 0 else k))
        keyed.sort()
        stops = [one[0] != other[0] for one, other in pairwise(keyed)]
        return [event for _, event in keyed], [*stops, True]
