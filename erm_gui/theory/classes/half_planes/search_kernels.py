"""Branch and bound over lines, in floats. It proves what floats can, and reports the rest.

Line (t, c) is the set of points whose height (1 − t)·u + (1 − |1 − t|)·v is c; t from 0 to 2 is a
half turn. Its score is Σ w·sign(height − c) over the points, less the same sum over some round
Gaussian blobs. The search maximises |score|. Heights are linear in t on either side of t = 1, so in
the (t, c) plane a point is a straight line, and a trapezoid's corners tell which points cross it.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from erm_gui.theory.arrays import Floats
from erm_gui.theory.compiled import arithmetic, kernel

Array = Any

FIRST_SLABS = 8  # even, so that no slab straddles t = 1
MOST_CELLS = 2047
_SHARPEST = 0.484  # the most curvature of 2Φ − 1
_STEP, _TAIL = 1 / 256, 8.0
_Z = np.arange(-_TAIL, _TAIL + _STEP, _STEP)
_DENSITY = np.exp(-(_Z**2) / 2) * math.sqrt(2 / math.pi)
_KNEE = np.maximum(np.abs(_Z) - _STEP, 1)
# At each z: g = 2Φ − 1, g′, and a bound on |g″| = |z g′| that holds from there outwards.
_NORMAL = np.column_stack(
    [
        [math.erf(z / math.sqrt(2)) for z in _Z],
        _DENSITY,
        _KNEE * np.exp(-(_KNEE**2) / 2) * math.sqrt(2 / math.pi),
    ]
)


class Region(NamedTuple):
    """The lines in a trapezoid: from [low0, high0] at t0 to [low1, high1] at t1."""

    t0: float
    t1: float
    low0: float
    high0: float
    low1: float
    high1: float
    bound: float  # no |score| in it is greater
    promise: float  # a guess at the greatest
    blur: float  # how far the blobs' sum can vary in it
    slabs: int  # how many parts to cut [t0, t1] into
    start: int  # ids[start:stop] holds every point that may cross it ...
    stop: int
    settled: float  # ... and this is the score of all the others


@arithmetic
def _direction(t: float) -> tuple[float, float]:
    return 1 - t, 1 - abs(1 - t)


@arithmetic
def _crossing(points: Floats, ids: Array, r: Region, margin: float, out: Floats) -> Any:
    """Copy the points that may cross `r` to `out`, and their ids to ids[r.stop:].

    Return their count, and the score of the others, which are all `margin` clear of it.
    """
    (a0, b0), (a1, b1) = _direction(r.t0), _direction(r.t1)
    low0, high0, low1, high1 = r.low0 - margin, r.high0 + margin, r.low1 - margin, r.high1 + margin
    count, settled, kept = np.uint64(0), 0, ids[r.stop :]
    for i in ids[r.start : r.stop]:
        u, v, w = points[i, 0], points[i, 1], points[i, 2]
        p, q = a0 * u + b0 * v, a1 * u + b1 * v
        side = np.int64((p > high0) & (q > high1)) - np.int64((p < low0) & (q < low1))
        settled += side * np.int64(w)
        out[0, count], out[1, count], out[2, count], kept[count] = u, v, w, i
        count += np.uint64(side == 0)
    return np.int64(count), r.settled + settled


@arithmetic
def _cut(
    near: Floats, k: int, t: float, low: float, high: float, margin: float, cuts: Floats
) -> float:
    """Cut [low, high] at t: even cells centred on the points, and one more cell at either end.

    Return the span of the points and the interval together.
    """
    a, b = _direction(t)
    first, last, span = low, high, high - low
    if k:
        total, least, most = 0.0, 1e300, -1e300
        for i in range(k):
            height = a * near[0, i] + b * near[1, i]
            total, least, most = total + height, min(least, height), max(most, height)
        mean = total / k
        reach = max(most - mean, mean - least) + 2 * margin
        first, last = min(max(mean - reach, low), high), min(max(mean + reach, low), high)
        span = max(high, most) - min(low, least)
    step = (last - first) / (len(cuts) - 3)
    for j in range(len(cuts) - 2):
        cuts[j + 1] = first + j * step
    cuts[0], cuts[-2], cuts[-1] = low, last, high
    return span


@arithmetic
def _tally(
    near: Floats, k: int, t0: float, t1: float, cuts0: Floats, cuts1: Floats, margin: float,
    slots: Array, tally: Floats,
) -> float:  # fmt: skip
    """Add up weights by the lowest and the highest cell that each point may touch.

    tally[4·cell:][:4] is (positive, negative) by lowest, then by highest. Return how many
    cuts the points cross in all.
    """
    (a0, b0), (a1, b1) = _direction(t0), _direction(t1)
    top = len(cuts0) - 2
    scale0 = (top - 1) / max(cuts0[top] - cuts0[1], 1e-30)
    scale1 = (top - 1) / max(cuts1[top] - cuts1[1], 1e-30)
    first0, first1, pad0, pad1 = cuts0[1], cuts1[1], margin * scale0, margin * scale1
    drift = 0.0
    for i in range(k):
        p = (a0 * near[0, i] + b0 * near[1, i] - first0) * scale0 + 1
        q = (a1 * near[0, i] + b1 * near[1, i] - first1) * scale1 + 1
        lowest = min(max(min(p - pad0, q - pad1), 0.0), top)
        highest = min(max(max(p + pad0, q + pad1), 0.0), top)
        drift += highest - lowest
        slots[0, i] = 4 * np.int32(lowest) + (near[2, i] < 0)
        slots[1, i] = 4 * np.int32(highest) + (near[2, i] < 0) + 2
    for j in range(4 * top + 4):
        tally[j] = 0
    for i in range(k):
        tally[slots[0, i]] += near[2, i]
        tally[slots[1, i]] += near[2, i]
    return drift


@arithmetic
def _normal(z: float) -> tuple[float, float]:
    """Return 2Φ(z) − 1 to 10⁻¹², and a bound on its curvature from z outwards."""
    z = min(max(z, -_TAIL), _TAIL)
    row = np.uint32((z + _TAIL) / _STEP + 0.5)
    knot = row * _STEP - _TAIL
    d = z - knot
    series = d * (1 - d * (knot / 2 - d * (knot * knot - 1) / 6))
    return _NORMAL[row, 0] + _NORMAL[row, 1] * series, _NORMAL[row, 2]


@arithmetic
def _blob_range(
    blobs: Floats, t0: float, t1: float, cuts0: Floats, cuts1: Floats, sums: Floats
) -> tuple[float, float]:
    """Set sums[0] and sums[1] to the least and the most that the blobs add up to in each cell.

    A line in a cell is a mean of its corners, scaled to unit normals. So its z is the same mean
    of theirs, times at most 1 + `bend`, and two bounds follow: for each blob from its own corners,
    and for their sum from its corners and curvature. Return the weight that crosses cuts, and all
    the weight in the cells.
    """
    (a0, b0), (a1, b1) = _direction(t0), _direction(t1)
    unit0, unit1 = 1 / math.sqrt(a0 * a0 + b0 * b0), 1 / math.sqrt(a1 * a1 + b1 * b1)
    bend = 2 / math.sqrt((a0 * unit0 + a1 * unit1) ** 2 + (b0 * unit0 + b1 * unit1) ** 2) - 1
    for j in range(len(cuts0)):
        sums[0, j] = sums[1, j] = sums[2, j] = sums[3, j] = sums[4, j] = 0
    crossing = inside = 0.0
    for i in range(len(blobs)):
        u, v, sharpness, w = blobs[i, 0], blobs[i, 1], 1 / blobs[i, 2], blobs[i, 3]
        top = bent = most = 0.0
        for j in range(len(cuts0)):
            z0 = (a0 * u + b0 * v - cuts0[j]) * unit0 * sharpness
            z1 = (a1 * u + b1 * v - cuts1[j]) * unit1 * sharpness
            (g0, curve0), (g1, curve1) = _normal(z0), _normal(z1)
            sums[3, j] += w * g0
            sums[4, j] += w * g1
            crossing += abs(w * (g0 - g1)) / 2
            if j:
                bottom, least = min(z0, z1), min(g0, g1)
                curve = abs(w) * (max(curve0, curve1, bent) if top * bottom > 0 else _SHARPEST)
                slack = bend * abs(w) * max(curve0, curve1, bent)
                sums[0, j - 1] += min(w * least, w * most) - slack
                sums[1, j - 1] += max(w * least, w * most) + slack
                sums[2, j - 1] += curve * ((top - bottom) ** 2 / 8 + bend)
                inside += abs(w) * (most - max(g0, g1)) / 2
            top, most, bent = max(z0, z1), max(g0, g1), max(curve0, curve1)
    for j in range(len(cuts0) - 1):
        corners = sums[3, j], sums[4, j], sums[3, j + 1], sums[4, j + 1]
        sums[0, j] = max(sums[0, j], min(corners) - sums[2, j])
        sums[1, j] = min(sums[1, j], max(corners) + sums[2, j])
    return crossing, inside


@arithmetic
def _bound(
    tally: Floats, sums: Floats, settled: float, cuts0: Floats, cuts1: Floats, enough: float,
    cell: Floats,
) -> int:  # fmt: skip
    """Set each cell's bound, promise and blur. Return the most promising that beats `enough`."""
    sure, doubt, chosen, greatest = settled, 0.0, -1, -1.0
    for s in range(len(cuts0) - 1):
        sure += tally[4 * s] + tally[4 * s + 1]
    for s in range(len(cuts0) - 1):
        sure -= tally[4 * s] + tally[4 * s + 1]
        doubt += tally[4 * s] - tally[4 * s + 1]
        least, most = sums[0, s], sums[1, s]
        promise = abs(sure - (least + most) / 2)
        empty = cuts0[s] >= cuts0[s + 1] and cuts1[s] >= cuts1[s + 1]
        cell[0, s] = -1.0 if empty else promise + doubt + (most - least) / 2
        cell[1, s], cell[2, s] = promise, most - least
        if cell[0, s] > enough and promise > greatest:
            chosen, greatest = s, promise
        sure -= tally[4 * s + 2] + tally[4 * s + 3]
        doubt -= tally[4 * s + 2] - tally[4 * s + 3]
    return chosen


@arithmetic
def _run(cell: Floats, first: int, cells: int, longest: int, enough: float) -> Any:
    """Join live cells from `first` on, across short gaps. The two end cells stand alone."""
    stop, bound, promise, blur = first + 1, cell[0, first], cell[1, first], cell[2, first]
    for s in range(first + 1, min(first + longest, cells + 1) if first else 0):
        if s > stop + cells // 8:
            break
        if cell[0, s] > enough:
            stop, bound, promise = s + 1, max(bound, cell[0, s]), max(promise, cell[1, s])
        blur += cell[2, s]
    return stop, bound, promise, blur


@arithmetic
def _probe(near: Floats, k: int, blobs: Floats, t: float, c: float) -> tuple[float, float]:
    """Return the score of line (t, c), and its distance in height from the nearest point."""
    a, b = _direction(t)
    score, clearance = 0.0, 1e300
    for i in range(k):
        height = a * near[0, i] + b * near[1, i] - c
        score += near[2, i] if height > 0 else -near[2, i]
        clearance = min(clearance, abs(height))
    for i in range(len(blobs)):
        z = (a * blobs[i, 0] + b * blobs[i, 1] - c) / (math.sqrt(a * a + b * b) * blobs[i, 2])
        score -= blobs[i, 3] * _normal(z)[0]
    return score, clearance


@kernel("(f8[:, ::1], f8[:, ::1], f8[::1], f8, f8, f8, f8, f8, f8)")
def search(
    points: Floats, blobs: Floats, corners: Floats, settled: float,
    best: float, rtol: float, floor: float, margin: float, resolution: float,
) -> Any:  # fmt: skip
    """Search the trapezoid `corners` for a line whose |score| beats `best`.

    Points are rows (u, v, w) with whole w, blobs are rows (u, v, sigma, w), and `settled` is added
    to each score. Heights must be right to `margin` / 8.

    Return the best line as (score, t, c), with t = −1 for none; then the stalls, which are regions
    whose points are all within `resolution` of one line, and the ids of those points. Outside the
    stalls, no |score| exceeds the best by more than `floor` + `rtol` · best.
    """
    n = len(points)
    ids = np.empty(6 * n + 1, np.uint32)  # a stack of lists, each at most ¾ of the last
    for i in range(n):
        ids[i] = i
    near, slots = np.empty((3, n + 1)), np.empty((2, n), np.uint32)
    cuts, sums = np.empty((FIRST_SLABS + 1, MOST_CELLS + 3)), np.zeros((5, MOST_CELLS + 3))
    tally, cell = np.empty(4 * MOST_CELLS + 8), np.empty((3, MOST_CELLS + 2))
    t0, t1, low0, high0, low1, high1 = corners
    stack = [
        Region(t0, t1, low0, high0, low1, high1, 1e300, 0.0, 1e300, FIRST_SLABS, 0, n, settled)
    ]
    stalls, stalled = [(0.0,) * 11][:0], [0][:0]
    line, enough = (0.0, -1.0, 0.0), best + floor + rtol * best
    while stack:
        r = stack.pop()
        if r.bound <= enough:
            continue
        k, settled = _crossing(points, ids, r, margin, near)
        cells = min(8 + k // (16 if len(blobs) else 4) | 1, MOST_CELLS)
        span, width = 0.0, (r.t1 - r.t0) / r.slabs
        for j in range(r.slabs + 1):
            low = r.low0 + (r.low1 - r.low0) * j / r.slabs
            high = r.high0 + (r.high1 - r.high0) * j / r.slabs
            span = max(
                span, _cut(near, k, r.t0 + j * width, low, high, margin, cuts[j, : cells + 3])
            )
        if span <= resolution and (r.blur <= (enough - best) / 16 or width <= margin):
            stalls.append(
                (
                    r.t0,
                    r.t1,
                    r.low0,
                    r.high0,
                    r.low1,
                    r.high1,
                    r.bound,
                    r.blur,
                    settled,
                    float(len(stalled)),
                    float(k),
                )
            )
            for i in ids[r.stop : r.stop + k]:
                stalled.append(np.int64(i))
            continue
        start, stop, rest = r.start, r.stop, r.settled
        if 4 * k <= 3 * (r.stop - r.start):
            start, stop, rest = r.stop, r.stop + k, settled
        siblings = len(stack)
        for j in range(r.slabs):
            t0, t1 = r.t0 + j * width, r.t0 + (j + 1) * width
            cuts0, cuts1 = cuts[j, : cells + 3], cuts[j + 1, : cells + 3]
            crossing, inside = (
                _tally(near, k, t0, t1, cuts0, cuts1, margin, slots, tally),
                1e-30 + k,
            )
            if len(blobs):
                more = _blob_range(blobs, t0, t1, cuts0, cuts1, sums)
                crossing, inside = crossing + more[0], inside + more[1]
            drift = crossing / inside
            s = _bound(tally, sums, settled, cuts0, cuts1, enough, cell)
            if s < 0:
                continue
            t, c = (t0 + t1) / 2, (cuts0[s] + cuts0[s + 1] + cuts1[s] + cuts1[s + 1]) / 4
            score, clearance = _probe(near, k, blobs, t, c)
            if abs(settled + score) > best and clearance > margin / 2:
                line, best = (settled + score, t, c), abs(settled + score)
                enough = best + floor + rtol * best
            slabs = 1 if drift < 0.5 and (k > 64 or not len(blobs)) else 2
            longest = cells // 2 if 16 * drift < cells else cells
            s = 0
            while s < cells + 2:
                if cell[0, s] <= enough:
                    s += 1
                    continue
                e, bound, promise, blur = _run(cell, s, cells, longest, enough)
                child = Region(
                    t0,
                    t1,
                    cuts0[s],
                    cuts0[e],
                    cuts1[s],
                    cuts1[e],
                    bound,
                    promise,
                    blur,
                    slabs,
                    start,
                    stop,
                    rest,
                )
                stack.append(child)
                i = len(stack) - 1
                while i > siblings and stack[i - 1].promise > promise:
                    stack[i] = stack[i - 1]
                    i -= 1
                stack[i] = child
                s = e
    return line, stalls, stalled
