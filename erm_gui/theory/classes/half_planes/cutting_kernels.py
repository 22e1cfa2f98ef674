"""Branch and bound over lines that knows the points only by which way each three of them turn.

So scales, outliers and ties mean nothing to it. A *cell* is the set of half-planes that give a few
points, its *walls*, fixed labels. It is a convex polygon, and its corners are the lines through two
neighbouring walls. A point *crosses* the cell if it is strictly above one corner and strictly below
another. Every other point has one label throughout, so a cell that none crosses is one labeling.

A point's *name* is ROWS · i + j, for the x of row i and the y of row j, so a wall need not be in
the data. A wall is ±(name + 1), signed by its label. Walls are kept in the order for which the
corner of each and the next, sign(p q) · turn(p, q, ·), agrees with the other walls' labels.
"""

from typing import Any

import numpy as np

from erm_gui.theory.arrays import Floats, Ints
from erm_gui.theory.compiled import arithmetic, inner, kernel

ROWS = 2**20  # more than there can be points

_MANY_WALLS = 12
_BASE = 10**8  # so that 17 digits, shifted, fit in three limbs, and 18 products add up in int64
_LIMBS = 120  # of a product of two coordinates, each from 10⁻³²⁴ to 10¹⁰⁰
_ROUNDING, _TINY = 2.0**-50, 1e-300
_ABOVE, _BELOW, _CROSSES = 1, 2, 3


@inner
def _limbs(digits: Ints, places: Ints) -> Ints:
    """Write each digits / 10**places as three signed limbs, lowest first, and the first's place."""
    limbs, most = np.empty((len(digits), 2, 4), np.int64), places.max()
    for i in range(len(digits)):
        for axis in range(2):
            shift, rest, carry = most - places[i, axis], abs(digits[i, axis]), 0
            for limb in range(3):
                carry += rest % _BASE * 10 ** (shift % 8)
                limbs[i, axis, limb] = carry % _BASE * np.sign(digits[i, axis])
                rest, carry = rest // _BASE, carry // _BASE
            limbs[i, axis, 3] = shift // 8
    return limbs


@arithmetic
def _turn(limbs: Ints, i: int, j: int, k: int, total: Ints) -> tuple[int, int]:
    """Return point k's exact side of the line from i to j (0 if on it), and the work.

    `total` is all zeros before and after.
    """
    first, last = len(total), 0
    for p, q, sign in ((i, j, 1), (j, k, 1), (k, i, 1), (j, i, -1), (k, j, -1), (i, k, -1)):
        x, y = limbs[p // ROWS, 0], limbs[q % ROWS, 1]
        place = x[3] + y[3]
        first, last = min(first, place), max(last, place + 5)
        for a in range(3):
            for b in range(3):
                total[np.uint64(place + a + b)] += sign * x[a] * y[b]
    carry = rest = 0
    for place in range(first, last):
        value, total[place] = carry + total[place], 0
        carry = value // _BASE
        rest |= value - carry * _BASE
    return _BELOW if carry < 0 else _ABOVE if carry or rest else 0, 60 + 5 * (last - first)


def _strict(function: Any) -> Any:
    """Compile a loop that allocates nothing, and rounds just as it is written."""
    return inner(function, _nrt=False)


@_strict
def _sides(data: Any, p: int, q: int, near: Any, sides: Ints) -> float:
    """Set the side of the corner of walls p and q for each point (x, y, name). Return the work."""
    (X, limbs, total), (x, y, names) = data, near
    i, j = (abs(p) - 1, abs(q) - 1) if (p > 0) == (q > 0) else (abs(q) - 1, abs(p) - 1)
    x0, y0, x1, y1 = X[i // ROWS, 0], X[i % ROWS, 1], X[j // ROWS, 0], X[j % ROWS, 1]
    dx, error_x = x1 - x0, _ROUNDING * (abs(x0) + abs(x1)) + _TINY
    dy, error_y = y1 - y0, _ROUNDING * (abs(y0) + abs(y1)) + _TINY
    if abs(x1) + abs(y1) < abs(x0) + abs(y0):  # measuring from the smaller end rounds less
        x0, y0 = x1, y1
    error = (abs(dx) + error_x) * (_ROUNDING * abs(y0) + _TINY) + _TINY
    error += (abs(dy) + error_y) * (_ROUNDING * abs(x0) + _TINY)
    unsure, work, ends = 0, 40.0 + len(x), (float(i), float(j))
    for k in range(len(x)):
        u, v = x[k] - x0, y[k] - y0
        height, doubt = dx * v - dy * u, error_x * abs(v) + error_y * abs(u) + error
        sides[k] = _ABOVE if height > doubt else _BELOW if height < -doubt else 0
        unsure += (abs(height) <= doubt) & (names[k] != ends[0]) & (names[k] != ends[1])
    for k in range(len(x) if unsure else 0):
        work += 1.5
        if not (sides[k] or (dx == 0 and x[k] == x0) or (dy == 0 and y[k] == y0)):
            sides[k], cost = _turn(limbs, i, j, int(names[k]), total)
            work += cost
    return work


@_strict
def _weigh(data: Any, walls: Ints, near: Any, w: Floats, marks: Ints, sides: Ints) -> Any:
    """Mark the points that cross a cell. Return their |weight|, the rest's score, and the work."""
    work = 250.0 + len(w)
    for k in range(len(w)):
        marks[k] = 0
    for m in range(len(walls)):
        work += _sides(data, walls[m - 1], walls[m], near, sides)
        for k in range(len(w)):
            marks[k] |= sides[k]
    return (*_totals(w, marks), work)


@arithmetic
def _totals(w: Floats, marks: Ints) -> tuple[float, float]:
    score = doubt = 0.0
    for k in range(len(w)):
        score += (w[k] if marks[k] == _ABOVE else 0.0) - (w[k] if marks[k] == _BELOW else 0.0)
        doubt += abs(w[k]) if marks[k] == _CROSSES else 0.0
    return doubt, score


@arithmetic
def _narrow(store: Floats, start: int, stop: int, marks: Ints, slots: Ints) -> int:
    """Copy the stored points that are marked as crossing to just after `stop`, and count them."""
    count = np.uint64(0)
    for k in range(stop - start):
        slots[count] = k
        count += np.uint64(marks[k] == _CROSSES)
    for column in range(4):
        source, target = store[column, start:], store[column, stop:]
        for k in range(np.int64(count)):
            target[k] = source[np.uint64(slots[k])]
    return int(np.int64(count))


@inner
def _part(walls: Ints, sides: Ints, wall: int) -> Ints:
    """Return the part of a cell that a new wall keeps. sides[m] is its side of corner m."""
    kept, part, size = _ABOVE if wall > 0 else _BELOW, np.empty(len(walls) + 1, np.int64), 0
    for m in range(len(walls)):
        before, after = sides[m] == kept, sides[(m + 1) % len(walls)] == kept
        if before or after:
            part[size], size = walls[m], size + 1
        if before and not after:
            part[size], size = wall, size + 1
    return part[:size]


@_strict
def _divide(data: Any, walls: Ints, name: int, spot: Floats, sides: Ints) -> tuple[int, float]:
    """Set a point's side of each corner. Return the number on its rarer side, and the work."""
    spot[0], spot[1], spot[2] = data[0][name // ROWS, 0], data[0][name % ROWS, 1], name
    above, below, work = 0, 0, 0.0
    for m in range(len(walls)):
        work += _sides(data, walls[m - 1], walls[m], (spot[:1], spot[1:2], spot[2:]), sides[m:])
        above, below = above + (sides[m] == _ABOVE), below + (sides[m] == _BELOW)
    return min(above, below), work


@kernel("(f8[:, ::1], i8[:, ::1], i8[:, ::1], f8[::1], i8[:, ::1], f8, f8)")
def search(
    X: Floats, digits: Ints, places: Ints, w: Floats, cells: Ints, best: float, left: float
) -> tuple[float, Ints, float]:
    """Search `cells` for a labeling whose |score| beats `best`, with `left` work to spend.

    X = digits / 10**places exactly, and w is whole. Return the best score and its cell (no walls
    for none), and the work left, which is negative if the search is unfinished.
    """
    n, data = len(X), (X, _limbs(digits, places), np.zeros(_LIMBS, np.int64))
    store = np.empty((4, 5 * n + 8))  # a stack of lists, each at most ¾ of the last
    for i in range(n):
        store[0, i], store[1, i], store[2, i], store[3, i] = X[i, 0], X[i, 1], ROWS * i + i, w[i]
    marks, sides = np.empty(n, np.int64), np.empty(n, np.int64)  # a cell has at most n walls
    stack = [(cells[i], 0, n, 0.0) for i in range(len(cells))]
    score, found, dice, spot = 0.0, cells[0, :0], 1, np.empty(3)
    while stack and left >= 0:
        walls, start, stop, before = stack.pop()
        near = store[0, start:stop], store[1, start:stop], store[2, start:stop]
        doubt, settled, work = _weigh(data, walls, near, store[3, start:stop], marks, sides)
        settled, left = settled + before, left - work
        if abs(settled) + doubt <= best:
            continue
        k, left = _narrow(store, start, stop, marks, sides), left - 2 * (stop - start)
        if not k:
            score, found, best = settled, walls, abs(settled)
            continue
        dice = dice * 48271 % (2**31 - 1)
        # Points on a convex curve each cut off one corner. A mix of two walls can cut off many.
        m, rarer, name, weight = len(walls), 0, 0, 0.0
        if m > _MANY_WALLS:
            p, q = abs(walls[dice % m]) - 1, abs(walls[dice // m % m]) - 1
            name = p // ROWS * ROWS + q % ROWS
            rarer, work = _divide(data, walls, name, spot, sides)
            left -= work
        if 4 * rarer < m:
            name, weight = int(store[2, stop + dice % k]), store[3, stop + dice % k]
            left -= _divide(data, walls, name, spot, sides)[1]
        if 4 * k <= 3 * (stop - start):
            start, stop, before = stop, stop + k, settled
        wall = (name + 1) * (1 if weight * settled > 0 else -1)  # the likelier half goes on top
        stack.append((_part(walls, sides, -wall), start, stop, before))
        stack.append((_part(walls, sides, wall), start, stop, before))
    return score, found, left
