"""The gap between two convex hulls, and the four ways in which hulls meet, in whole numbers."""

from collections.abc import Sequence
from itertools import combinations, product

from erm_gui.theory.arrays import Floats, Signs
from erm_gui.theory.geometry import exact
from erm_gui.theory.geometry.obstruction import Obstruction

Point = tuple[int, int]
Group = Sequence[int]  # indices of points


def whole_points(X: Floats) -> tuple[list[Point], int]:
    """Return the points in whole numbers, and the scale that they were multiplied by."""
    wholes, scale = exact.integers(X)
    return [(x, y) for x, y in wholes.tolist()], scale


def by_label(y: Signs) -> tuple[list[int], list[int]]:
    """Return the indices labelled +1, and those labelled −1."""
    labels = list(enumerate(y.tolist()))
    return [i for i, label in labels if label > 0], [i for i, label in labels if label < 0]


def area(a: Point, b: Point, c: Point) -> int:
    """Return twice the signed area of a triangle: positive if it runs anticlockwise."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def widest_gap(
    points: Sequence[Point], plus: Group, minus: Group
) -> tuple[Point, int, int] | tuple[None, Group, Group]:
    """Find the widest empty strip between two groups (Gilbert, Johnson and Keerthi's method).

    Return (v, low, high), with v · x ≤ low on `minus` and v · x ≥ high > low on `plus`.
    If the hulls meet, return None and at most three points of each group whose hulls meet.
    """

    def difference(i: int, j: int) -> tuple[int, int, int, int]:
        return points[i][0] - points[j][0], points[i][1] - points[j][1], i, j

    # Invariant: of the differences seen, the hull of `face` comes nearest to 0, in direction v.
    # A difference is (dx, dy, i, j), for point i of `plus` less point j of `minus`.
    face = [difference(plus[0], minus[0])]
    vx, vy = face[0][:2]
    while vx or vy:
        heights = [vx * x + vy * y for x, y in points]
        i, j = min(plus, key=heights.__getitem__), max(minus, key=heights.__getitem__)
        if heights[i] - heights[j] >= vx * face[0][0] + vy * face[0][1]:
            return (vx, vy), heights[j], heights[i]
        new = wx, wy, _, _ = difference(i, j)
        if len(face) == 2:
            (ax, ay, _, _), (bx, by, _, _) = face
            turns = ax * by - ay * bx, bx * wy - by * wx, wx * ay - wy * ax
            if min(turns) >= 0 or max(turns) <= 0:
                face.append(new)
                break
        olds, face, vx, vy = face, [new], wx, wy
        squared, divisor = wx * wx + wy * wy, 1
        for old in olds:
            dx, dy = old[0] - wx, old[1] - wy
            length, turn = dx * dx + dy * dy, wy * dx - wx * dy
            if 0 < -(wx * dx + wy * dy) < length and turn * turn * divisor < squared * length:
                face, vx, vy = [new, old], -dy * turn, dx * turn
                squared, divisor = turn * turn, length
    return None, sorted({i for _, _, i, _ in face}), sorted({j for _, _, _, j in face})


def coinciding(X: Floats, points: Sequence[Point], plus: Group, minus: Group) -> Obstruction | None:
    """Find two points at one place with opposite labels."""
    taken = {points[i]: i for i in plus}
    for j in minus:
        if (i := taken.get(points[j])) is not None:
            return Obstruction((min(i, j), max(i, j)), "{0} and {1} coincide", _place(X, i))
    return None


def between(X: Floats, middle: int, ends: Group, label: int) -> Obstruction:
    """Describe a point on the segment between two `ends` that have the other `label`."""
    a, b = sorted(ends)
    segment = label, X.take((a, b), axis=0)
    return Obstruction(
        (middle, a, b), "{0} lies between {1} and {2}", _place(X, middle), (segment,)
    )


def on_segment(
    X: Floats, points: Sequence[Point], outer: Group, inner: Group, label: int
) -> Obstruction | None:
    """Find a point of `inner` strictly between two of `outer`."""
    for (i, j), k in product(combinations(outer, 2), inner):
        a, b, p = points[i], points[j], points[k]
        if (a < p < b or b < p < a) and not area(a, b, p):
            return between(X, k, (i, j), label)
    return None


def covered(
    X: Floats, points: Sequence[Point], outer: Group, inner: Group, label: int
) -> Obstruction | None:
    """Find a point of `inner` strictly inside a segment or a triangle of `outer`."""
    if proof := on_segment(X, points, outer, inner, label):
        return proof
    for corners, k in product(combinations(outer, 3), inner):
        a, b, c, p = points[corners[0]], points[corners[1]], points[corners[2]], points[k]
        turn = area(a, b, p)
        if turn * area(b, c, p) > 0 and turn * area(c, a, p) > 0:
            triangle = label, X.take((*corners, corners[0]), axis=0)
            reason = "{0} lies inside the triangle {1}{2}{3}"
            return Obstruction((k, *corners), reason, _place(X, k), (triangle,))
    return None


def crossing(X: Floats, points: Sequence[Point], plus: Group, minus: Group) -> Obstruction | None:
    """Find the segments of `plus` and of `minus` that cross nearest to their middles."""
    crossings = []
    for (i, j), (k, m) in product(combinations(plus, 2), combinations(minus, 2)):
        a, b, c, d = points[i], points[j], points[k], points[m]
        start, end = area(c, d, a), area(c, d, b)
        if start * end < 0 and (first := area(a, b, c)) * (last := area(a, b, d)) < 0:
            share, other = start / (start - end), first / (first - last)
            crossings.append((share * (1 - share) * other * (1 - other), share, (i, j, k, m)))
    if not crossings:
        return None
    _, share, indices = max(crossings)
    ends = X.take(indices, axis=0)
    (ax, ay), (bx, by) = ends[:2].tolist()
    spot = ax + share * (bx - ax), ay + share * (by - ay)
    reason = "the segments {0}{1} and {2}{3} cross"
    return Obstruction(indices, reason, spot, ((1, ends[:2]), (-1, ends[2:])))


def _place(X: Floats, index: int) -> tuple[float, float]:
    return X.item(index, 0), X.item(index, 1)
