"""One half turn of a direction, shared by many weight vectors.

The points start in order of (u, v), and each pair swaps places once, at its slope. The first r
points of the order always form a half-plane, and every half-plane turns up as such a prefix or its
complement. A swap changes one prefix, by one point in and one out.
"""

from typing import Any

import numpy as np

from erm_gui.theory.arrays import Floats
from erm_gui.theory.compiled import arithmetic, kernel

BITS = 12  # an event is a float whose last bits hold its two points
_MASK = np.uint64(2**BITS - 1)
_BATCH = 8  # swaps that a prefix collects before its scores are brought up to date


@arithmetic
def _slope(du: float, dv: float) -> float:
    """Return a number from −1 to 1 that orders directions with du ≥ 0."""
    return dv / (du + abs(dv)) if du else 1.0


@arithmetic
def _unpack(u: Floats, v: Floats, event: Any) -> tuple[Any, Any, float]:
    i, j = event >> np.uint64(BITS) & _MASK, event & _MASK
    return i, j, _slope(u[j] - u[i], v[j] - v[i])


@kernel("(f8[::1], f8[::1])")
def events(u: Floats, v: Floats) -> Floats:
    """Return every pair i < j, as floats that sort by leading bits of slope, then i, then j."""
    n, start = len(u), 0
    packed = np.empty(n * (n - 1) // 2, np.int64)
    for i in range(n):
        row, later_u, later_v = packed[start:], u[i + 1 :], v[i + 1 :]
        for j in range(n - i - 1):
            slope = np.float64(3 + _slope(later_u[j] - u[i], later_v[j] - v[i]))
            row[j] = slope.view(np.int64) >> 2 * BITS << 2 * BITS | i << BITS | i + 1 + j
        start += n - i - 1
    return packed.view(np.float64)


@arithmetic
def _finish_sorting(u: Floats, v: Floats, events: Any) -> bool:
    """Put nearly sorted events in order of their whole slopes, unless that is much work."""
    for e in range(1, len(events)):
        event, place = events[e], e
        if (event ^ events[e - 1]) >> np.uint64(2 * BITS):
            continue
        while place and _unpack(u, v, events[place - 1])[2] > _unpack(u, v, event)[2]:
            events[place] = events[place - 1]
            place -= 1
        events[place] = event
        if e - place > 64:
            return False
    return True


@arithmetic
def _catch_up(weights: Any, swaps: Any, scores: Any, best: Any, room: Any) -> None:
    """Apply a batch of swaps (mask, out, in) to one prefix. A zero mask hides the result.

    The prefix's weight is followed in bytes, from 128, so that a register holds 32 vectors.
    """
    s0, s1, s2, s3, s4, s5, s6, s7 = swaps
    for lane in range(len(best)):
        now, high, low = np.uint8(128), np.uint8(0), np.uint8(255)
        for swap in (s0, s1, s2, s3, s4, s5, s6, s7):
            joins, leaves, mask = (
                swap & _MASK,
                swap >> np.uint64(BITS) & _MASK,
                swap >> np.uint64(32),
            )
            now = np.uint8(now + weights[joins, lane] - weights[leaves, lane])
            high, low = max(high, np.uint8(now & mask)), min(low, np.uint8(now | ~mask))
        room[0, lane], room[1, lane], room[2, lane] = now, high, low
    shown = np.int16(-1 if (s0 | s1 | s2 | s3 | s4 | s5 | s6 | s7) >> np.uint64(32) else 0)
    for lane in range(len(best)):
        score = scores[lane]
        highest = np.int16(score + np.int16(2 * np.int8(room[1, lane] - 128)))
        lowest = np.int16(score + np.int16(2 * np.int8(room[2, lane] - 128)))
        scores[lane] = np.int16(score + np.int16(2 * np.int8(room[0, lane] - 128)))
        best[lane] = max(best[lane], np.int16(max(highest, np.int16(-lowest)) & shown))


@kernel("(f8[::1], f8[::1], u8[::1], f8, i1[:, ::1], i2[:, ::1], i2[::1])")
def sweep(
    u: Floats, v: Floats, events: Any, margin: float, weights: Any, scores: Any, best: Any
) -> bool:
    """Raise `best` to each weight vector's greatest |score|. Return False if rounding may matter.

    scores[r] starts as the score of points 0 to r, and no 16 |weights| of a vector sum past 127.
    With a margin of 0, u and v are whole and equal slopes are true ties. Points in line then
    reverse by one bubbling past the rest at a time, and only its last swap leaves a half-plane.
    """
    n = len(u)
    if not _finish_sorting(u, v, events):
        return False
    rank, waiting = np.arange(n).astype(np.uint64), np.zeros(n, np.uint64)
    swaps, latest = np.zeros((n, _BATCH), np.uint64), np.full(n, -1.0)
    room = np.empty((3, len(best)), np.uint8)
    for e in range(len(events)):
        i, j, slope = _unpack(u, v, events[e])
        real = True
        if u[i] == u[j]:
            continue  # the turn is over
        if margin:
            error = margin / (u[j] - u[i] + abs(v[j] - v[i]))
            if not max(latest[i], latest[j]) + error < slope < 1 - error:
                return False
            latest[i] = latest[j] = slope + error
        elif e + 1 < len(events):
            mover, _, next_slope = _unpack(u, v, events[e + 1])
            real = (mover != i) | (next_slope != slope)
        r = rank[i]
        rank[i], rank[j] = rank[j], r
        swaps[r, waiting[r]] = np.uint64(0xFF * real) << np.uint64(32) | i << np.uint64(BITS) | j
        waiting[r] += np.uint64(1)
        if waiting[r] == _BATCH:
            _catch_up(weights, swaps[r], scores[r], best, room)
            waiting[r] = 0
    for k in range(n):
        for slot in range(np.int64(waiting[k]), _BATCH):
            swaps[k, slot] = 0
        _catch_up(weights, swaps[k], scores[k], best, room)
    return True
