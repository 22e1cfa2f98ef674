"""Convex polygons with any number of corners: they shatter every set in convex position."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np

from erm_gui.theory.arrays import Box, Floats, Ints, Signs
from erm_gui.theory.classes.half_planes import HalfPlane
from erm_gui.theory.classes.listed import Listed
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.geometry import exact, hulls
from erm_gui.theory.geometry.obstruction import Obstruction
from erm_gui.theory.geometry.rings import clipped

# The corners of an octagon, all within 13 of its centre.
_OCTAGON = ((12, 5), (5, 12), (-5, 12), (-12, 5), (-12, -5), (-5, -12), (5, -12), (12, -5))


class ConvexPolygon(Classifier):
    """Predicts +1 strictly inside the convex hull of `points` / `scale`."""

    def __init__(self, points: Sequence[hulls.Point], scale: int = 1) -> None:
        self._corners, self._scale = _hull(points), scale

    def _sides(self) -> list[HalfPlane]:
        corners, scale = self._corners, self._scale
        if len(corners) < 3:
            return [HalfPlane.constant(-1)]
        return [
            HalfPlane(((ay - by) * scale, (bx - ax) * scale), ay * bx - ax * by)
            for (ax, ay), (bx, by) in zip(corners, [*corners[1:], corners[0]], strict=True)
        ]

    def _predict(self, X: Floats) -> Signs:
        return np.min([side.predict(X) for side in self._sides()], axis=0)

    def region(self, box: Box) -> list[Floats]:
        ring = np.array([[x / self._scale, y / self._scale] for x, y in self._corners])
        return clipped([ring.reshape(-1, 2)], box.ring())


def _hull(points: Sequence[hulls.Point]) -> list[hulls.Point]:
    """Return the corners of the convex hull, anticlockwise (Andrew's monotone chain)."""
    corners, ordered = [], sorted(set(points))
    for run in (ordered, ordered[::-1]):
        chain: list[hulls.Point] = []
        for point in run:
            while len(chain) > 1 and hulls.area(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    return corners


class ConvexPolygons(Listed):
    """All classifiers that say +1 inside a convex polygon."""

    name = "convex polygons"
    member = "convex polygon"
    vc_dimension = math.inf
    vc_reason = "on any points of a circle, the polygon through the +1 points misses the others"
    rule = r"(x,y)\text{ is in a convex polygon}"
    growth_is_exact, growth_tex = True, r"2^\Size"

    def _codes(self, X: Floats) -> Ints:
        """A labeling is realisable if each triangle of +1 points, flat or not, covers only +1s."""
        n = len(X)
        triples = np.array(list(combinations_with_replacement(range(n), 3)))
        turns = exact.orientation(X[:, None, None], X[:, None], X)[triples, triples[:, [1, 2, 0]]]
        corners = X[triples][:, :, None]
        boxed = ((corners.min(axis=1) <= X) & (corners.max(axis=1) >= X)).all(axis=2)
        covers = boxed & ((turns >= 0).all(axis=1) | (turns <= 0).all(axis=1))
        bits = 1 << np.arange(n)
        needs, masks = np.zeros(1 << n, np.int64), np.arange(1 << n)
        needs[np.bitwise_or.reduce(bits[triples], axis=1)] = covers @ bits
        for bit in bits:  # a set needs all that its subsets need
            halves = needs.reshape(-1, 2, bit)
            halves[:, 1] |= halves[:, 0]
        return masks[needs == masks]

    def _why_not(self, X: Floats, y: Signs, held: tuple[int, ...]) -> Obstruction:
        plus, minus = [i for i in held if y[i] > 0], [i for i in held if y[i] < 0]
        proof = hulls.covered(X, hulls.whole_points(X)[0], plus, minus, 1)
        assert proof, "a hull covers a point in no other way"
        return proof

    def _member(self, X: Floats, y: Signs) -> Classifier:
        plus, minus = hulls.by_label(y)
        if not plus:
            return ConvexPolygon([])
        points, scale = hulls.whole_points(X)
        span = max(max(axis) - min(axis) for axis in zip(*points, strict=True)) or scale
        room = Fraction(span, 4)
        for j in minus:
            gap = hulls.widest_gap(points, plus, [j])
            assert gap[0] is not None, "its labeling is listed"
            (a, b), low, high = gap
            room = min(room, Fraction(high - low, math.isqrt(a * a + b * b) + 1))
        # Grow the hull of the +1 points by half the room around it.
        step, unit = (room / 26).as_integer_ratio()
        grown = [
            (points[i][0] * unit + dx * step, points[i][1] * unit + dy * step)
            for i in plus
            for dx, dy in _OCTAGON
        ]
        return ConvexPolygon(grown, scale * unit)
