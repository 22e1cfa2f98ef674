"""One half turn of a direction, shared by many weight vectors.

The points start in order of (u, v), and each pair swaps places once, at its slope. The first r
points of the order always form a half-plane, and every half-plane turns up as such a prefix or its
complement. A swap changes one prefix, by one point in and one out.

An *event* is a pair's slope as a float, with the pair in its last bits. A *swap* holds the pair in
the same bits, and above them a byte of ones if the prefix that it leaves is a half-plane. Each
weight vector has one *lane* of the processor's vector registers.
"""

from typing import Any

import numpy as np

from erm_gui.theory.arrays import Floats
from erm_gui.theory.compiled import arithmetic, kernel

_BITS = 12  # for each point of a pair
_MASK = np.uint64(2**_BITS - 1)
_FLAG_SHIFT = np.uint64(32)  # where a swap's byte of ones starts
_SLOPE_SHIFT = 3  # moves slopes into [2, 4], where floats are evenly spaced
_FURTHEST_MOVE = 64  # an insertion sort that moves events further is on its way to quadratic time
_BATCH = 8  # swaps that a prefix collects before its scores are brought up to date
_ZERO = 128  # the byte that stands for no change in a prefix's weight
_NOW, _HIGH, _LOW = range(3)  # the rows of `changes`: the last, greatest and least in a batch


@arithmetic
def _slope(du: float, dv: float) -> float:
    """Return a number from −1 to 1 that orders directions with du ≥ 0."""
    return dv / (du + abs(dv)) if du else 1.0


@arithmetic
def _unpack(u: Floats, v: Floats, event: Any) -> tuple[Any, Any, float]:
    """Return an event's two points, and their slope with all its digits."""
    i, j = event >> np.uint64(_BITS) & _MASK, event & _MASK
    return i, j, _slope(u[j] - u[i], v[j] - v[i])


@kernel("(f8[::1], f8[::1])")
def events(u: Floats, v: Floats) -> Floats:
    """Return every pair i < j, as floats that sort by leading bits of slope, then i, then j."""
    n, start = len(u), 0
    packed = np.empty(n * (n - 1) // 2, np.int64)
    for i in range(n):
        row, later_u, later_v = packed[start:], u[i + 1 :], v[i + 1 :]
        for j in range(n - i - 1):
            slope = np.float64(_SLOPE_SHIFT + _slope(later_u[j] - u[i], later_v[j] - v[i]))
            row[j] = slope.view(np.int64) >> 2 * _BITS << 2 * _BITS | i << _BITS | i + 1 + j
        start += n - i - 1
    return packed.view(np.float64)


@arithmetic
def _finish_sorting(u: Floats, v: Floats, events: Any) -> bool:
    """Put nearly sorted events in order of their full slopes, unless that is much work."""
    for e in range(1, len(events)):
        event, position = events[e], e
        if (event ^ events[e - 1]) >> np.uint64(2 * _BITS):
            continue
        while position and _unpack(u, v, events[position - 1])[2] > _unpack(u, v, event)[2]:
            events[position] = events[position - 1]
            position -= 1
        events[position] = event
        if e - position > _FURTHEST_MOVE:
            return False
    return True


@arithmetic
def _catch_up(weights: Any, swaps: Any, scores: Any, r: Any, best: Any, changes: Any) -> None:
    """Apply the batch of swaps of prefix r to its scores, and raise `best` by those that count.

    The change in the prefix's weight is followed in bytes, so that a register holds 32 lanes. The
    swaps are unpacked, and bit masks stand in for branches, so that the loops are vectorised.
    """
    s0, s1, s2, s3, s4, s5, s6, s7 = swaps[r]
    for lane in range(len(best)):
        now, high, low = np.uint8(_ZERO), np.uint8(0), np.uint8(255)
        for swap in (s0, s1, s2, s3, s4, s5, s6, s7):
            joins, leaves, mask = (
                swap & _MASK,
                swap >> np.uint64(_BITS) & _MASK,
                swap >> _FLAG_SHIFT,
            )
            now = np.uint8(now + weights[joins, lane] - weights[leaves, lane])
            high, low = max(high, np.uint8(now & mask)), min(low, np.uint8(now | ~mask))
        changes[_NOW, lane], changes[_HIGH, lane], changes[_LOW, lane] = now, high, low
    counted = np.int16(-1 if (s0 | s1 | s2 | s3 | s4 | s5 | s6 | s7) >> _FLAG_SHIFT else 0)
    for lane in range(len(best)):
        score = scores[r, lane]
        highest = np.int16(score + np.int16(2 * np.int8(changes[_HIGH, lane] - _ZERO)))
        lowest = np.int16(score + np.int16(2 * np.int8(changes[_LOW, lane] - _ZERO)))
        scores[r, lane] = np.int16(score + np.int16(2 * np.int8(changes[_NOW, lane] - _ZERO)))
        best[lane] = max(best[lane], np.int16(max(highest, np.int16(-lowest)) & counted))


@arithmetic
def _start(weights: Any, scores: Any, best: Any) -> None:
    """Fill in the score of each prefix of the first order, and each vector's greatest |score|."""
    score = scores[-1]  # from that of no points, which is the opposite of that of all
    for r in range(len(weights)):
        for lane in range(len(best)):
            score[lane] -= weights[r, lane]
    for r in range(len(weights)):
        for lane in range(len(best)):
            score[lane] = now = np.int16(score[lane] + 2 * weights[r, lane])
            scores[r, lane], best[lane] = now, max(best[lane], now, np.int16(-now))


@kernel("(f8[::1], f8[::1], u8[::1], f8, i1[:, ::1], i2[:, ::1], i2[::1])")
def sweep(
    u: Floats, v: Floats, events: Any, tolerance: float, weights: Any, scores: Any, best: Any
) -> bool:
    """Raise `best` to each weight vector's greatest |score|. Return False if rounding may matter.

    `scores` and `best` start at 0, and no 16 |weights| of a vector sum past 127.
    With a tolerance of 0, u and v are whole and equal slopes are true ties. Points in line then
    reverse by one bubbling past the rest at a time, and only its last swap leaves a half-plane.
    """
    n = len(u)
    if not _finish_sorting(u, v, events):
        return False
    _start(weights, scores, best)
    rank, waiting = np.arange(n).astype(np.uint64), np.zeros(n, np.uint64)
    swaps, latest = np.zeros((n, _BATCH), np.uint64), np.full(n, -1.0)
    changes = np.empty((3, len(best)), np.uint8)
    for e in range(len(events)):
        i, j, slope = _unpack(u, v, events[e])
        is_half_plane = True
        if u[i] == u[j]:
            continue  # they would swap only as the half turn ends
        if tolerance:  # each point's events must be further apart than their rounding errors
            error = tolerance / (u[j] - u[i] + abs(v[j] - v[i]))
            if not max(latest[i], latest[j]) + error < slope < 1 - error:
                return False
            latest[i] = latest[j] = slope + error
        elif e + 1 < len(events):
            mover, _, next_slope = _unpack(u, v, events[e + 1])
            is_half_plane = (mover != i) | (next_slope != slope)
        r = rank[i]
        rank[i], rank[j] = rank[j], r
        flag = np.uint64(0xFF if is_half_plane else 0)
        swaps[r, waiting[r]] = flag << _FLAG_SHIFT | i << np.uint64(_BITS) | j
        waiting[r] += np.uint64(1)
        if waiting[r] == _BATCH:
            _catch_up(weights, swaps, scores, r, best, changes)
            waiting[r] = 0
    for k in range(n):
        for slot in range(np.int64(waiting[k]), _BATCH):
            swaps[k, slot] = 0
        _catch_up(weights, swaps, scores, np.uint64(k), best, changes)
    return True
