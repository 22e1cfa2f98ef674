"""Branch and bound over triangles of centres, for all radii at once.

A *corner* is a centre. It gives each point a *height*, which is linear between corners, and its
discs hold the points of the first few ranks. *Level* j of a triangle is every disc between those of
its corners that hold j points. There a point is inside if all three corners rank it before j, and
outside if none does. So one running sum bounds all levels, whatever the scale of the data.

When few levels are open, a triangle *narrows* to a *frame* of the points that are in doubt there.
Two heavy stand-ins, at the heights of its first and last levels, keep the search between them.
"""

from typing import Any

import numpy as np

from erm_gui.theory.arrays import Floats, Ints
from erm_gui.theory.compiled import kernel, strict

ERROR = 2.0**-39  # of a height, over the sizes of its terms; most of it is a key's last bits
UNDERFLOW = 1e-300
_POINT = 2**11 - 1  # a key's last bits, which name its point
_FEW, _SEVERAL = 4, 16  # wanted points in doubt that are left to the sweep: in a tie, and if idle
_IDLE = 4  # splits in a row that hardly shrink a triangle
_HASTE = 0.5  # the share of its doubts that a hasty pass writes off
_HOPE = 0.35  # a new corner seldom beats the best disc unless the bound does by this share of them
_MARGIN = 4  # levels beside the open ones that have a say in how a triangle is split
_SAMPLED = 8  # points that choose where an edge is split
_NARROW, _SMALL = 0.22, 20  # narrow to this share of the points or less, and this many fewer still
_CROWDED = 24  # keys in one bucket that are too many for an insertion sort
_GAPS = np.array([701, 301, 132, 57, 23, 10, 4, 1])  # for Shell's sort
_STEP_COST, _POINT_COST, _CROWDED_COST = 200, 3, 20

ROOTS = 5  # the first corners, whose ranks are exact
# A corner's rows of `ranks`. Points that tie exactly share the ranks from the first to the last.
FIRST, LAST, RANK, ORDER = range(4)
HEIGHT, DOUBT, SORTED = range(3)  # its rows of `heights`
WEIGHT, NAME = range(2)  # a frame's rows of `frames`: a stand-in has the name −1
_FREE, _FRAME, _COUNT, _BASE, _SIZE, _IDLED = range(3, 9)  # a triangle's items, after its corners
TOP, BEST, WORK = range(3)  # the items of `progress`


@strict
def _sort(keys: Floats, middle: float, spread: float, tops: Floats, spare: Any) -> bool:
    """Sort `keys`, highest first, into `tops`. Tell whether their buckets were crowded."""
    n, bucket, starts, fullest, total = len(keys), spare[0], spare[1, : len(keys)], 0, 0
    for k in range(n):
        below = middle - keys[k]
        bucket[k] = np.int32((1 + below / (abs(below) + spread)) * (0.4999 * len(starts)))
    for b in range(len(starts)):
        starts[b] = 0
    for k in range(n):
        starts[np.uint32(bucket[k])] += 1
    for b in range(len(starts)):
        fullest = max(fullest, starts[b])
        starts[b], total = total, total + starts[b]
    for k in range(n):
        home = np.uint32(bucket[k])
        tops[np.uint32(starts[home])] = keys[k]
        starts[home] += 1
    for turn in range(4):  # swapping neighbours has no branches, and leaves little to insert
        pairs = tops[turn & 1 :]
        for j in range(len(pairs) // 2):
            x, y = pairs[2 * j], pairs[2 * j + 1]
            pairs[2 * j], pairs[2 * j + 1] = x if x > y else y, y if x > y else x
    for g in range(0 if fullest > _CROWDED else len(_GAPS) - 1, len(_GAPS)):
        gap = np.uint64(_GAPS[g])
        for start in range(gap, np.uint64(n)):
            at: Any = start
            key = tops[at]
            while at >= gap and tops[at - gap] < key:
                tops[at], tops[at - gap] = tops[at - gap], key
                at -= gap
    return fullest > _CROWDED


@strict
def _rank(
    weights: Ints,
    heights: Floats,
    ranks: Any,
    keys: Floats,
    middle: float,
    spread: float,
    spare: Any,
) -> int:
    """Rank a corner's points, erring in favour of each. Return the work."""
    n = len(weights)
    for k in range(n):
        height, error = heights[HEIGHT, k], heights[DOUBT, k]
        key = np.float64(height + error if weights[k] > 0 else height - error)
        keys[k] = np.int64(key.view(np.int64) & ~_POINT | k).view(np.float64)
    crowded = _sort(keys[:n], middle, abs(spread) + UNDERFLOW, heights[SORTED, :n], spare)
    for j in range(n):
        point = np.float64(heights[SORTED, j]).view(np.int64) & _POINT
        ranks[RANK, point], ranks[ORDER, j] = j, point
    for k in range(n):
        ranks[FIRST, k] = ranks[LAST, k] = ranks[RANK, k]
    return n * (_CROWDED_COST if crowded else _POINT_COST)


@strict
def _improve(
    weights: Ints, heights: Floats, order: Any, best: int, keys: Floats
) -> tuple[int, int]:
    """Return the weight and level of a corner's best sure disc, or `best` and 0 if none is over."""
    n, total, hope, level = len(weights), 0, 0, 0
    for j in range(n):
        total += weights[np.uint16(order[j])]
        hope = max(hope, total)
    if hope > best:
        highest, lowest, total = -np.inf, np.inf, 0
        for j in range(n - 1, -1, -1):
            keys[j] = highest
            highest = max(highest, heights[HEIGHT, order[j]] + heights[DOUBT, order[j]])
        for j in range(n):
            lowest = min(lowest, heights[HEIGHT, order[j]] - heights[DOUBT, order[j]])
            total += weights[order[j]]
            if total > best and lowest > keys[j]:
                best, level = total, j + 1
    return best, level


@strict
def _bound(
    weights: Ints, ranks: Any, triangle: Ints, least: int, bounds: Ints, joins: Any
) -> tuple[int, int, int]:
    """Bound each level's weight. Return the most, and the first and last level to reach `least`."""
    n, total, most = len(weights), triangle[_BASE], triangle[_BASE]
    a, b, c = ranks[triangle[0], RANK], ranks[triangle[1], RANK], ranks[triangle[2], RANK]
    for k in range(n):
        first, last = min(a[k], b[k], c[k]), max(a[k], b[k], c[k])
        joins[k] = first if weights[k] > 0 else last
    for j in range(n + 1):
        bounds[j] = 0
    for k in range(n):
        bounds[np.uint32(joins[k] + 1)] += weights[k]
    for j in range(n + 1):
        total += bounds[j]
        bounds[j] = total
    low, high = n, 0
    for j in range(n + 1):  # apart from the running sum, this takes many levels at a time
        most, is_open = max(most, bounds[j]), bounds[j] >= least
        low, high = min(low, j if is_open else n), max(high, j if is_open else 0)
    return most, low, high


@strict
def _moved(a: Any, b: Any, k: int, low: int, high: int) -> Any:
    """Return how far a point's rank must move between two corners, near levels `low` to `high`."""
    start = max(min(a[LAST, k], b[LAST, k]), np.int16(low - 1 - _MARGIN))
    stop = min(max(a[FIRST, k], b[FIRST, k]), np.int16(high + _MARGIN))
    return max(np.int16(stop - start), np.int16(0))


@strict
def _longest(ranks: Any, triangle: Ints, low: int, high: int) -> tuple[Any, int, int, int]:
    """Return the most that ranks move along an edge, that edge's ends, and the third corner."""
    size, first = np.int32(0), 0
    for edge in range(3):
        a, b, total = ranks[triangle[edge]], ranks[triangle[(edge + 1) % 3]], np.int32(0)
        for k in range(triangle[_COUNT]):
            total = np.int32(total + _moved(a, b, k, low, high))
        if total > size:
            size, first = total, edge
    return size, triangle[first], triangle[(first + 1) % 3], triangle[(first + 2) % 3]


@strict
def _ratio(
    ranks: Any, heights: Floats, n: int, a: int, b: int, low: int, high: int, idled: int
) -> float:
    """Return how much more widely the heights that change rank are spread at a than at b, or 0.

    Near a line of points, spreads come on two scales, and their mean suits neither. So once a
    triangle is idle, one point decides.
    """
    logs, count = np.int64(0), 0
    one, other = ranks[a], ranks[b]
    k = idled * 1237 % n  # so that each idle split asks another point
    for _ in range(n):
        k = k + 1 if k + 1 < n else 0
        if not _moved(one, other, k, low, high):
            continue
        i, j = np.uint16(one[RANK, k]), np.uint16(other[RANK, k])
        here = np.float64(abs(heights[a, SORTED, i] - heights[a, SORTED, j]))
        there = np.float64(abs(heights[b, SORTED, i] - heights[b, SORTED, j]))
        if here > 4 * heights[a, DOUBT, k] and there > 4 * heights[b, DOUBT, k]:
            logs += here.view(np.int64) - there.view(np.int64) >> 32  # a float's bits are its log
            count += 1
            if count == (_SAMPLED if idled < _IDLE else 1):
                break
    # It is a little off, to miss the centres at which points tie.
    return 1.07 * 2.0 ** min(max(float(logs / count) / 2**20, -300.0), 300.0) if count else 0.0


@strict
def _settle(
    frame: Ints, ranks: Any, heights: Floats, triangle: Ints, low: int, high: int, sides: Any
) -> tuple[int, int]:
    """Mark the points inside (+1) or outside (−1) at levels `low` to `high`, and clear of the rim.

    A point may tie at one corner, if exactly. Count those left in doubt, and the wanted ones.
    """
    n, count, wanted = triangle[_COUNT], 0, 0
    for k in range(n):
        sides[k] = 0
    for corner in range(3):
        height, rank = heights[triangle[corner]], ranks[triangle[corner]]
        top = height[SORTED, low - 1] if low else np.inf
        bottom = height[SORTED, high] if high < n else -np.inf
        for k in range(n):
            above = height[HEIGHT, k] - height[DOUBT, k] > top
            below = height[HEIGHT, k] + height[DOUBT, k] < bottom
            tied = rank[FIRST, k] < rank[LAST, k]
            inside = 2 if above else tied & (rank[FIRST, k] < low)
            outside = 2 if below else tied & (rank[LAST, k] >= high)
            sides[k] += 8 * inside + outside
    for k in range(n):
        sides[k] = 1 if sides[k] >> 3 >= 5 else -1 if sides[k] & 7 >= 5 else 0
        count += sides[k] == 0
        wanted += (sides[k] == 0) & (frame[WEIGHT, k] > 0)
    return count, wanted


@strict
def _by_name(names: Ints, sides: Any, settled: Any, result: Any) -> None:
    """Join the `sides` of a frame's points to those that were `settled` before it."""
    for k in range(len(result)):
        result[k] = settled[k]
    for k in range(len(names)):
        if names[k] >= 0:
            result[names[k]] = sides[k]


@strict
def _narrow(
    frames: Ints, heights: Floats, triangle: Ints, low: int, high: int, sides: Any, wall: int
) -> None:
    """Give a triangle a frame of the points in doubt, and three corners that are not yet ranked."""
    n, new, count = triangle[_COUNT], triangle[_FREE], np.uint64(0)
    old, frame, base = frames[triangle[_FRAME]], frames[new], triangle[_BASE]
    for k in range(n):
        frame[NAME, count] = k
        count += np.uint64(sides[k] == 0)
        base += old[WEIGHT, k] * (sides[k] > 0)
    kept = total = np.int64(count)
    for corner in range(3):
        source, target, total = heights[triangle[corner]], heights[new + corner], kept
        for k in range(kept):
            point = np.uint64(frame[NAME, k])
            target[HEIGHT, k], target[DOUBT, k] = source[HEIGHT, point], source[DOUBT, point]
        for level, weight in ((low - 1, wall), (high, -wall)):
            if 0 <= level < n:
                target[HEIGHT, total] = source[SORTED, level]
                target[DOUBT, total] = abs(source[SORTED, level]) * ERROR + UNDERFLOW
                frame[WEIGHT, total], frame[NAME, total] = weight, -1
                total += 1
        # Guesses at the median and the upper quartile, which are all that ranking reads.
        target[SORTED, total // 2] = source[SORTED, min((low + high) // 2, n - 1)]
        target[SORTED, total // 4] = source[SORTED, max((low + high) // 2 - total // 4, 0)]
        triangle[corner] = new + corner
    for k in range(kept):
        point = np.uint64(frame[NAME, k])
        frame[WEIGHT, k], frame[NAME, k] = old[WEIGHT, point], old[NAME, point]
    triangle[_FREE], triangle[_FRAME], triangle[_COUNT] = new + 3, new, total
    triangle[_BASE] = base - wall if low else base


@strict
def _split(
    heights: Floats, triangles: Ints, top: int, a: int, b: int, c: int, ratio: float
) -> None:
    """Replace a triangle by its halves, with a corner between a and b that is not yet ranked."""
    n, new = triangles[top, _COUNT], triangles[top, _FREE]
    near, far = 1 / (1 + ratio), ratio / (1 + ratio)
    for row in range(3):
        first, second, between = heights[a, row], heights[b, row], heights[new, row]
        for k in range(n):
            between[k] = near * first[k] + far * second[k]
    triangles[top, 1], triangles[top, 2], triangles[top, _FREE] = new, c, new + 1
    for item in range(triangles.shape[1]):
        triangles[top + 1, item] = triangles[top, item]
    triangles[top, 0], triangles[top + 1, 0] = a, b


@kernel(
    "(i8, i8, i8, i8[:, :, ::1], i1[:, ::1], i2[:, :, ::1], f8[:, :, ::1], i8[:, ::1], i8[::1],"
    " i1[::1], i1[:, ::1], i8[:, ::1], i1[::1], i4[:, ::1], f8[::1], i8[::1])",
    _nrt=False,
)
def advance(
    lead: int,
    patience: int,
    wall: int,
    frames: Ints,
    settled: Any,
    ranks: Any,
    heights: Floats,
    triangles: Ints,
    progress: Ints,
    held: Any,
    left: Any,
    notes: Ints,
    sides: Any,
    spare: Any,
    keys: Floats,
    bounds: Ints,
) -> int:
    """Search the stack of `triangles` until it is empty, work runs out, or `left` may overflow.

    A level is open if it may beat the best disc, `held`, by `lead`. A lead over 1 makes the pass
    hasty: it finds a good disc quickly, and proves nothing. A run of open levels that stalls, or
    may only tie, gets a row of sides in `left`, whose `notes` are its bound and three points near
    its rim. Return the number of rows. A triangle stalls after `patience` idle splits, and `wall`
    outweighs all the points.
    """
    top, best, work, rows = progress[TOP], progress[BEST], progress[WORK], 0
    while top and work >= 0 and rows + len(held) // 2 + 2 < len(left):
        top -= 1
        triangle = triangles[top]
        n, new, f = triangle[_COUNT], triangle[_FREE], triangle[_FRAME]
        frame, names = frames[f], frames[f, NAME, :n]
        work -= _STEP_COST + _POINT_COST * n
        least = best + lead
        most, low, high = _bound(frame[WEIGHT, :n], ranks, triangle, least, bounds, spare[0])
        if most < least:
            continue
        size, a, b, c = _longest(ranks, triangle, low, high)
        doubts = size / (high - low + 1 + 2 * _MARGIN)  # at one level
        if lead > 1 and most - best < _HASTE * doubts:
            continue

        count = n
        promising = high - low + 1.5 * doubts + _SMALL < _NARROW * n
        if promising and min(a, b, c) >= ROOTS and new + 3 < len(ranks):
            count = _settle(frame, ranks, heights, triangle, low, high, sides)[0]
        if count + _SMALL < 0.7 * n:
            _by_name(names, sides, settled[f], settled[new])
            _narrow(frames, heights, triangle, low, high, sides, wall)
            top += 1
        else:
            shrank = size < 0.8 * triangle[_SIZE]
            idled = 0 if shrank else triangle[_IDLED] + 1
            ratio = _ratio(ranks, heights, n, a, b, low, high, idled)
            stalled = not ratio or idled >= patience or new == len(ranks)
            if stalled or idled >= _IDLE or (most == best and doubts < _FEW):
                allowed = n if stalled else _SEVERAL if idled >= _IDLE else _FEW
                row, start, peak = rows, low, low
                for j in range(low, high + 1):
                    if bounds[j] < least:
                        start = peak = j + 1
                        continue
                    peak = j if bounds[j] > bounds[peak] else peak
                    if j == n or bounds[j + 1] < least:
                        work -= _POINT_COST * n
                        if _settle(frame, ranks, heights, triangle, start, j, sides)[1] > allowed:
                            break
                        _by_name(names, sides, settled[f], left[row])
                        notes[row, 0], step = bounds[peak], (j - start) // 8 + 1
                        for near in range(3):
                            rank = min(max(peak - step, start - 1), j - 2 * step) + near * step
                            notes[row, 1 + near] = names[ranks[max(a, b), ORDER, rank % n]]
                        row += 1
                else:
                    rows = row
                    continue
            triangle[_SIZE], triangle[_IDLED] = size if shrank else triangle[_SIZE], idled
            _split(heights, triangles, top, a, b, c, ratio)
            top += 2

        n, f, base = triangle[_COUNT], triangle[_FRAME], triangle[_BASE]
        weights = frames[f, WEIGHT, :n]
        for corner in range(new, triangle[_FREE]):
            middle = heights[corner, SORTED, n // 2]
            spread = 1.5 * (heights[corner, SORTED, n // 4] - middle)
            work -= _rank(weights, heights[corner], ranks[corner], keys, middle, spread, spare)
            if most - best < _HOPE * doubts:
                continue
            total, level = _improve(
                weights, heights[corner], ranks[corner, ORDER], best - base, keys
            )
            if level:
                best = base + total
                for k in range(n):
                    sides[k] = 1 if ranks[corner, RANK, k] < level else -1
                _by_name(frames[f, NAME, :n], sides, settled[f], held)
    progress[TOP], progress[BEST], progress[WORK] = top, best, work
    return rows
