"""Branch and bound over lines, in floats. It proves what floats can, and reports the rest.

Line (t, c) is the set of points whose height (1 − t)·u + (1 − |1 − t|)·v is c; t from 0 to 2 is a
half turn. Its score is Σ w·sign(height − c) over the points, less the same sum over some round
Gaussian blobs. The search maximises |score|. Heights are linear in t on either side of t = 1, so in
the (t, c) plane a point is a straight line, and a trapezoid's corners tell which points cross it.

This is one file because Numba's cache notices a change only in the file of the entry point.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from erm_gui.theory.arrays import Floats
from erm_gui.theory.compiled import arithmetic, inner, kernel

Columns = tuple[Floats, Floats, Floats]  # u, v and w
Cuts = tuple[float, float, Floats, Floats]  # t0, t1, and the offset of each cut at both

FIRST_SLABS = 8  # even, so that no slab straddles t = 1
MOST_CELLS = 2048

_SHARPEST = 0.484  # the most curvature of g = 2Φ − 1
_STEP, _TAIL = 1 / 256, 8.0
_Z = np.arange(-_TAIL, _TAIL + _STEP, _STEP)
_KNEE = np.maximum(np.abs(_Z) - _STEP, 1)
# At each z: g, g′, and a bound on |g″| = |z g′| that holds from there outwards.
_NORMAL = np.column_stack(
    [
        [math.erf(z / math.sqrt(2)) for z in _Z],
        np.exp(-(_Z**2) / 2) * math.sqrt(2 / math.pi),
        np.exp(-(_KNEE**2) / 2) * math.sqrt(2 / math.pi) * _KNEE,
    ]
)


class Region(NamedTuple):
    """A trapezoid of lines, and what is known about it."""

    corners: tuple[float, ...]  # t0, t1, then the low and high offset at t0, and at t1
    bound: float  # no |score| in it is greater
    promise: float  # a guess at the greatest
    blur: float  # how far the blobs' sum can vary in it
    slabs: int  # how many parts to cut [t0, t1] into
    rows: tuple[int, int, float]  # the stored points that may cross it, and the score of the rest


@arithmetic
def _direction(t: float) -> tuple[float, float]:
    return 1 - t, 1 - abs(1 - t)


@arithmetic
def _narrow(store: Floats, r: Region, margin: float, slots: Any) -> tuple[int, int, float]:
    """Copy the points that may cross `r` to just after its rows. The rest clear it by `margin`."""
    (t0, t1, low0, high0, low1, high1), (start, stop, settled) = r.corners, r.rows
    (a0, b0), (a1, b1) = _direction(t0), _direction(t1)
    u, v, w = store[0, start:stop], store[1, start:stop], store[2, start:stop]
    for i in range(len(u)):
        p, q = a0 * u[i] + b0 * v[i], a1 * u[i] + b1 * v[i]
        above = (p > high0 + margin) & (q > high1 + margin)
        below = (p < low0 - margin) & (q < low1 - margin)
        settled += (w[i] if above else 0.0) - (w[i] if below else 0.0)
        slots[0, i] = not (above | below)
    k = np.uint64(0)
    for i in range(len(u)):
        slots[1, k] = i
        k += slots[0, i]
    for column in range(4):
        source, target = store[column, start:], store[column, stop:]
        for i in range(np.int64(k)):
            target[i] = source[slots[1, i]]
    return stop, stop + int(np.int64(k)), settled


@arithmetic
def _within(near: Columns, t: float, low: float, high: float, span: float) -> bool:
    """Tell whether [low, high] and the points' heights at t fit in an interval of length `span`."""
    (u, v, _), (a, b) = near, _direction(t)
    for i in range(len(u) if high - low <= span else 0):
        low, high = min(low, a * u[i] + b * v[i]), max(high, a * u[i] + b * v[i])
    return high - low <= span


@arithmetic
def _cut(near: Columns, t: float, low: float, high: float, margin: float, cuts: Floats) -> None:
    """Cut [low, high] at t into even cells that follow the points, and one more at either end."""
    (u, v, _), (a, b) = near, _direction(t)
    first, last, k = low, high, len(u)
    if k:
        origin, total, squares = a * u[0] + b * v[0], 0.0, 0.0
        for i in range(k):
            height = a * u[i] + b * v[i] - origin
            total, squares = total + height, squares + height * height
        mean = origin + total / k
        reach = math.sqrt(max(squares / k - (total / k) ** 2, 0.0) * min(k, 12)) + 2 * margin
        first, last = min(max(mean - reach, low), high), min(max(mean + reach, low), high)
    step = (last - first) / (len(cuts) - 3)
    for j in range(len(cuts)):
        cuts[j] = first + (j - 1) * step
    cuts[0], cuts[-2], cuts[-1] = low, last, high


@arithmetic
def _tally(near: Columns, slab: Cuts, margin: float, slots: Any, tally: Floats) -> float:
    """Add up weights by the lowest and the highest cell that each point may touch.

    tally[4·cell:][:4] is (positive, negative) by lowest, then by highest. Return how many cuts the
    points cross in all.
    """
    (u, v, w), (t0, t1, cuts0, cuts1) = near, slab
    (a0, b0), (a1, b1) = _direction(t0), _direction(t1)
    top, first0, first1, crossings = len(cuts0) - 2, cuts0[1], cuts1[1], 0.0
    scale0 = (top - 1) / max(cuts0[top] - first0, margin / 1024)
    scale1 = (top - 1) / max(cuts1[top] - first1, margin / 1024)
    for i in range(len(u)):
        p = (a0 * u[i] + b0 * v[i] - first0) * scale0 + 1
        q = (a1 * u[i] + b1 * v[i] - first1) * scale1 + 1
        lowest = min(max(min(p - margin * scale0, q - margin * scale1), 0.0), top)
        highest = min(max(max(p + margin * scale0, q + margin * scale1), 0.0), top)
        crossings += abs(min(max(p, 0.0), top) - min(max(q, 0.0), top))
        negative = 1.0 if w[i] < 0 else 0.0
        slots[0, i] = np.int32(4 * np.floor(lowest) + negative)
        slots[1, i] = np.int32(4 * np.floor(highest) + negative + 2)
    for j in range(4 * top + 4):
        tally[j] = 0
    for i in range(len(u)):
        weight = w[i]
        tally[slots[0, i]] += weight
        tally[slots[1, i]] += weight
    return crossings


@arithmetic
def _normal(z: float) -> tuple[float, float]:
    """Return g(z) to 10⁻¹², and a bound on its curvature from z outwards."""
    z = min(max(z, -_TAIL), _TAIL)
    row = np.uint32(np.int32((z + _TAIL) / _STEP + 0.5))
    knot = row * _STEP - _TAIL
    d = z - knot
    series = d * (1 - d * (knot / 2 - d * (knot * knot - 1) * (1 / 6)))
    return _NORMAL[row, 0] + _NORMAL[row, 1] * series, _NORMAL[row, 2]


@arithmetic
def _blob_bounds(blobs: Floats, slab: Cuts, stride: int, memo: Floats, cell: Floats) -> Any:
    """Set cell[:2] to the least and the most that the blobs add up to in each cell.

    A line between two cuts is a mean of their four ends, scaled to unit normals. So its z is that
    mean of theirs, times at most 1 + `bend`. So a sharp blob is bounded by its own corners, and the
    smooth ones by their sum's corners and curvature. Only every `stride`-th cut is evaluated.
    Return how many cuts the blobs' weight crosses, and how much of it is in the slab.
    """
    if not len(blobs):
        return 0.0, 0.0
    t0, t1, cuts0, cuts1 = slab
    (a0, b0), (a1, b1) = _direction(t0), _direction(t1)
    unit0, unit1 = 1 / math.sqrt(a0 * a0 + b0 * b0), 1 / math.sqrt(a1 * a1 + b1 * b1)
    bend = 2 / math.sqrt((a0 * unit0 + a1 * unit1) ** 2 + (b0 * unit0 + b1 * unit1) ** 2) - 1
    crossings = weight = 0.0
    j = last = 0
    while last < len(cuts0) - 1:
        sum0 = sum1 = step0 = step1 = least = most = 0.0
        for i in range(len(blobs)):
            u, v, sharpness, w = blobs[i, 0], blobs[i, 1], 1 / blobs[i, 2], blobs[i, 3]
            z0 = (a0 * u + b0 * v - cuts0[j]) * unit0 * sharpness
            z1 = (a1 * u + b1 * v - cuts1[j]) * unit1 * sharpness
            (g0, curve0), (g1, curve1) = _normal(z0), _normal(z1)
            if j:
                z_top, was0, was1 = memo[i, 0], memo[i, 1], memo[i, 2]
                z_low, g_low, g_top = min(z0, z1), min(g0, g1), max(was0, was1)
                curve = max(memo[i, 3], curve0, curve1)
                error = (curve if z_top * z_low > 0 else _SHARPEST) * (
                    (z_top - z_low) ** 2 / 8 + bend
                )
                if 2 * error > g_top - g_low:
                    least += min(w * g_low, w * g_top) - abs(w) * curve * bend
                    most += max(w * g_low, w * g_top) + abs(w) * curve * bend
                else:
                    sum0, step0 = sum0 + w * was0, step0 + w * (g0 - was0)
                    sum1, step1 = sum1 + w * was1, step1 + w * (g1 - was1)
                    least, most = least - abs(w) * error, most + abs(w) * error
                crossings += abs(w * (g0 - g1)) * (j - last) / 2
                weight += abs(w) * (g_top - max(g0, g1)) / 2
            memo[i, 0], memo[i, 1], memo[i, 2], memo[i, 3] = (
                max(z0, z1),
                g0,
                g1,
                max(curve0, curve1),
            )
        for s in range(last, j):
            corners = sum0, sum1, sum0 + step0 / (j - last), sum1 + step1 / (j - last)
            cell[0, s], cell[1, s] = least + min(corners), most + max(corners)
            sum0, sum1 = corners[2:]
        last, j = j, min(j + stride, len(cuts0) - 1) if j else 1
    return crossings, weight


@arithmetic
def _bound(tally: Floats, slab: Cuts, settled: float, cell: Floats) -> int:
    """Set cell[2:] to each cell's bound and promise, and return the most promising cell.

    A cell's score is what its sure points give, give or take the weight that may touch it.
    """
    _, _, cuts0, cuts1 = slab
    sure, doubt, chosen, greatest = settled, 0.0, 0, -1.0
    for s in range(len(cuts0) - 1):
        sure += tally[4 * s] + tally[4 * s + 1]
    for s in range(len(cuts0) - 1):
        sure -= tally[4 * s] + tally[4 * s + 1]
        doubt += tally[4 * s] - tally[4 * s + 1]
        least, most = cell[0, s], cell[1, s]
        promise = abs(sure - (least + most) / 2)
        cell[2, s], cell[3, s] = promise + doubt + (most - least) / 2, promise
        if cuts0[s] >= cuts0[s + 1] and cuts1[s] >= cuts1[s + 1]:
            cell[2, s] = -1.0  # it has no area, so its neighbours cover it
        elif promise > greatest:
            chosen, greatest = s, promise
        sure -= tally[4 * s + 2] + tally[4 * s + 3]
        doubt -= tally[4 * s + 2] - tally[4 * s + 3]
    return chosen


@arithmetic
def _probe(near: Columns, blobs: Floats, t: float, c: float, margin: float) -> tuple[float, bool]:
    """Return the score of line (t, c), and whether it is clear of the points beyond rounding."""
    (u, v, w), (a, b) = near, _direction(t)
    score, grazed = 0.0, 0
    for i in range(len(u)):
        height = a * u[i] + b * v[i] - c
        score += w[i] if height > 0 else -w[i]
        grazed += abs(height) < margin / 2
    for i in range(len(blobs)):
        z = (a * blobs[i, 0] + b * blobs[i, 1] - c) / (math.sqrt(a * a + b * b) * blobs[i, 2])
        score -= blobs[i, 3] * _normal(z)[0]
    return score, not grazed


@arithmetic
def _live_run(cell: Floats, slab: Cuts, first: int, longest: int, enough: float) -> Any:
    """Find the next run of cells whose bounds beat `enough`, bridging short gaps.

    An end cell stands alone, unless it is a triangle: then the points leave the region through it.
    Return the run's first cell, stop, bound, promise and blur.
    """
    _, _, cuts0, cuts1 = slab
    cells = len(cuts0) - 3
    while first < cells + 2 and cell[2, first] <= enough:
        first += 1
    stop, bound, promise = first + 1, cell[2, first], cell[3, first]
    least, most = cell[0, first], cell[1, first]
    alone = first == 0 and cuts0[0] < cuts0[1] and cuts1[0] < cuts1[1]
    limit = cells + 2 - (cuts0[-2] < cuts0[-1] and cuts1[-2] < cuts1[-1])
    for s in range(first + 1, 0 if alone else min(first + longest, limit)):
        if s > stop + cells // 8:
            break
        if cell[2, s] > enough:
            stop, bound, promise = s + 1, max(bound, cell[2, s]), max(promise, cell[3, s])
        least, most = min(least, cell[0, s]), max(most, cell[1, s])
    return first, stop, bound, promise, most - least


@inner
def _push(stack: list[Region], r: Region, siblings: int) -> None:
    """Insert `r` so that stack[siblings:] stays in order of promise."""
    stack.append(r)
    i = len(stack) - 1
    while i > siblings and stack[i - 1].promise > r.promise:
        stack[i] = stack[i - 1]
        i -= 1
    stack[i] = r


@kernel("(f8[:, ::1], f8[:, ::1], UniTuple(f8, 6), f8, f8, UniTuple(f8, 7))")
def search(
    points: Floats, blobs: Floats, corners: Any, settled: float, best: float, tolerances: Any
) -> Any:
    """Search the trapezoid `corners`, depth first, for a line whose |score| beats `best`.

    Points are rows (u, v, w) with whole w, blobs are rows (u, v, sigma, w), and `settled` is added
    to each score. Heights must be right to `margin` / 8. Unequal u differ by
    `gap_u` or more, and unequal v by `gap_v`.

    Return the best line as (score, t, c), with t = −1 for none; then the stalls, which are regions
    whose points are all within `resolution` of one line, and the ids that their rows refer to.
    Outside the stalls, no |score| exceeds the best by more than `floor` + `rtol` · best.
    Last comes what is left of the work `left`. If that is negative, the search is unfinished.
    """
    (rtol, floor, margin, resolution, gap_u, gap_v, left), n = tolerances, len(points)
    store = np.empty((4, 5 * n + 8))  # u, v, w and id: a stack of lists, each at most ¾ of the last
    for i in range(n):
        for column in range(4):
            store[column, i] = points[i, column] if column < 3 else i
    room = min(n, MOST_CELLS) + 24
    slots, memo = np.empty((2, n + 1), np.uint32), np.empty((len(blobs), 4))
    cuts, tally, cell = np.empty((FIRST_SLABS + 1, room)), np.empty(4 * room), np.zeros((4, room))
    slabs = FIRST_SLABS if corners[1] > 1 else 1
    stack = [Region(corners, 1e300, 0.0, 1e300, slabs, (0, n, settled))]
    stalls, ids = [stack[0] for _ in range(0)], [0 for _ in range(0)]
    line, enough = (0.0, -1.0, 0.0), best + floor + rtol * best
    grain = 0.0  # the blur of a region that is `resolution` high, with room to spare
    for i in range(len(blobs)):
        grain += 2 * resolution * abs(blobs[i, 3]) / blobs[i, 2]
    while stack and left >= 0:
        r = stack.pop()
        t0, t1, low0, high0, low1, high1 = r.corners
        # No points swap within gap / 4 of an axis, so the lines next to it need no search.
        by_axis = 8 * min(t1, 2 - t0) <= gap_u or 8 * max(1 - t0, t1 - 1) <= gap_v
        if r.bound <= enough or by_axis:
            continue
        rows = start, stop, settled = _narrow(store, r, margin, slots)
        near, k = (store[0, start:stop], store[1, start:stop], store[2, start:stop]), stop - start
        left -= 100 + 2 * (r.rows[1] - r.rows[0])
        small = _within(near, t0, low0, high0, resolution)
        small &= _within(near, t1, low1, high1, resolution)
        if small and r.blur <= max((enough - best) / 16, grain):
            left -= 20_000 + 800 * k  # dear, because stalls stay in memory
            rows = len(ids), len(ids) + k, settled
            stalls.append(Region(r.corners, r.bound, r.promise, r.blur, r.slabs, rows))
            for i in range(start, stop):
                ids.append(int(store[3, i]))
            continue
        rows = rows if 4 * k <= 3 * (r.rows[1] - r.rows[0]) else r.rows
        cells = min(9 + k // 8, MOST_CELLS)
        stride = int(math.sqrt(cells) / 2)
        cells, siblings, width = cells - cells % stride, len(stack), (t1 - t0) / r.slabs
        left -= r.slabs * (150 + 4 * k + 10 * cells + 20 * len(blobs) * (cells // stride + 4))
        for j in range(r.slabs + 1):
            low, high = low0 + (low1 - low0) * j / r.slabs, high0 + (high1 - high0) * j / r.slabs
            _cut(near, t0 + j * width, low, high, margin, cuts[j, : cells + 3])
        for j in range(r.slabs):
            cuts0, cuts1 = cuts[j, : cells + 3], cuts[j + 1, : cells + 3]
            slab = t0 + j * width, t0 + (j + 1) * width, cuts0, cuts1
            crossings, weight = _blob_bounds(blobs, slab, stride, memo, cell)
            drift = (crossings + _tally(near, slab, margin, slots, tally)) / (weight + k + 1e-30)
            s = _bound(tally, slab, settled, cell)
            if cell[2, s] > enough:
                t, c = slab[0] + width / 2, (cuts0[s] + cuts0[s + 1] + cuts1[s] + cuts1[s + 1]) / 4
                score, clear = _probe(near, blobs, t, c, margin)
                if clear and abs(settled + score) > best:
                    line, best = (settled + score, t, c), abs(settled + score)
                    enough = best + floor + rtol * best
            # Split what causes the doubt: the angle if points drift across cells, else the offset.
            if 2 * min(cuts0[-2] - cuts0[1], cuts1[-2] - cuts1[1]) <= resolution:
                drift = cells  # the cells narrow to within rounding, so only the angle is left
            slabs = 1 if drift < 0.5 and (k > 64 or not len(blobs)) else 4 if drift > 8 else 2
            longest, end = cells // 2 if drift < max(0.5, cells / 32) else cells + 2, 0
            while end < cells + 2:
                s, end, bound, promise, blur = _live_run(cell, slab, end, longest, enough)
                if s < cells + 2:
                    corners = slab[0], slab[1], cuts0[s], cuts0[end], cuts1[s], cuts1[end]
                    _push(stack, Region(corners, bound, promise, blur, slabs, rows), siblings)
    return line, stalls, ids, left
