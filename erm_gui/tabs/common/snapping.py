"""Puts a hand-placed point exactly where the user is plainly aiming.

Verdicts are exact, so a point that only looks level or in line would get the wrong one.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

import numpy as np

from erm_gui.figure import Curve, Gesture, Mark, Points
from erm_gui.theory.arrays import Floats
from erm_gui.theory.geometry.exact import rational

# With more points, their lines would cover the plane, and a near miss would be chance.
MOST_ALIGNED, _MOST_JOINED, MOST_REPEATED = 12, 9, 60
REACH = 5  # slide pixels
_GUIDE_LENGTH = 3000  # slide pixels, so that it crosses any panel

Exact = tuple[Fraction, Fraction]


class Line(NamedTuple):
    start: Exact
    step: Exact

    def at(self, t: Fraction) -> Exact:
        return self.start[0] + t * self.step[0], self.start[1] + t * self.step[1]

    def side(self, place: Exact) -> Fraction:
        """Return a number that is 0 on the line, and grows with the distance from it."""
        (x, y), (dx, dy) = self
        return dx * (place[1] - y) - dy * (place[0] - x)

    def crossing(self, other: "Line") -> Exact | None:
        approach = other.side(self.start) - other.side(self.at(Fraction(1)))
        return self.at(other.side(self.start) / approach) if approach else None


class Snap(NamedTuple):
    at: tuple[float, float]
    guides: list[Mark]


def _exact(place: Floats | Sequence[float]) -> Exact:
    return rational(float(place[0])), rational(float(place[1]))


def _in_pixels(vector: Exact, gesture: Gesture) -> Floats:
    return np.array(vector, dtype=float) / gesture.pixel


def _near_lines(others: Floats, gesture: Gesture) -> Iterator[Line]:
    """Yield the lines within reach: level or upright through a point, or through a pair."""
    one, zero = Fraction(1), Fraction(0)
    away = ((others - gesture.at) / gesture.pixel).tolist()
    few = list(zip(others.tolist(), away, strict=True)) if len(others) <= MOST_ALIGNED else []
    for place in {place[1]: place for place, (_, y) in few if abs(y) <= REACH}.values():
        yield Line(_exact(place), (one, zero))
    for place in {place[0]: place for place, (x, _) in few if abs(x) <= REACH}.values():
        yield Line(_exact(place), (zero, one))
    for i, j in combinations(range(len(others)), 2) if len(others) <= _MOST_JOINED else []:
        (ax, ay), (bx, by) = away[i], away[j]
        is_slanted = ax != bx and ay != by
        if is_slanted and abs(ax * by - ay * bx) < REACH * math.dist(away[i], away[j]):
            a, b = _exact(others[i]), _exact(others[j])
            yield Line(a, (b[0] - a[0], b[1] - a[1]))


def _foot(line: Line, gesture: Gesture) -> Exact:
    """Return a short decimal place on the line, within a pixel of the nearest to the pointer."""
    step = _in_pixels(line.step, gesture)
    away = np.subtract(gesture.at, np.array(line.start, dtype=float)) / gesture.pixel
    length = math.hypot(*step)
    t = float(away @ (step / length)) / length
    return line.at(round(Fraction(t), math.ceil(math.log10(length))))


def _distance(place: Exact, gesture: Gesture) -> float:
    return math.hypot(*(np.subtract(gesture.at, np.array(place, dtype=float)) / gesture.pixel))


def _guide(line: Line, through: Exact, gesture: Gesture) -> Curve:
    step = _in_pixels(line.step, gesture)
    reach = step / math.hypot(*step) * _GUIDE_LENGTH * gesture.pixel
    x, y = np.add(np.array(through, dtype=float), [-reach, reach]).T
    return Curve(x, y, width=1.5, dash="dash", role="user")


def snapped(others: Floats, gesture: Gesture) -> Snap:
    """Return where a point goes: onto another, a crossing of two lines, a line, or the pointer."""
    if gesture.free or not len(others):
        return Snap(gesture.at, [])
    distances = np.hypot(*((others - gesture.at) / gesture.pixel).T)
    if distances.min() <= REACH:
        x, y = others[distances.argmin()].tolist()
        return Snap((x, y), [Points([(x, y)], size=40, shape="ring", role="user")])
    near: list[Line] = []
    for line in _near_lines(others, gesture):  # points in line give the same one many times
        if all(other.side(line.start) or other.side(line.at(Fraction(1))) for other in near):
            near.append(line)
    crossings = filter(None, (a.crossing(b) for a, b in combinations(near, 2)))
    for places in (set(crossings), {_foot(line, gesture) for line in near}):
        # A float stands for its shortest decimal, so a place such as ⅓ cannot be hit.
        usable = [p for p in places if _distance(p, gesture) <= 1.5 * REACH and _is_decimal(p)]
        if usable:
            best = min(usable, key=lambda place: (_distance(place, gesture), place))
            guides = [_guide(line, best, gesture) for line in near if not line.side(best)]
            return Snap((float(best[0]), float(best[1])), list(guides))
    return Snap(gesture.at, [])


def _is_decimal(place: Exact) -> bool:
    return _exact((float(place[0]), float(place[1]))) == place
