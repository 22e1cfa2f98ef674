"""Squares with sides along the axes: +1 inside."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np

from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.classes.axis_aligned.classifiers import NOTHING, Rectangle
from erm_gui.theory.classes.listed import Listed
from erm_gui.theory.geometry import codes, exact
from erm_gui.theory.geometry.exact import Wholes


class Squares(Listed):
    """A square holds a run of values on each axis, and one length of side must suit both runs."""

    name, member = "squares", "square"
    rule = r"|x - a| < r\text{ and }|y - b| < r"
    vc_dimension = 3
    vc_reason = (
        "among four points, one lies in the box round the others, or else a square that holds the "
        "two furthest apart along an axis holds a third"
    )
    stretchable = False

    def _codes(self, X: Floats) -> Ints:
        return np.union1d(_pairs(X.tobytes()).codes, [0])

    def _member(self, X: Floats, y: Signs) -> Rectangle:
        if not (code := codes.encode(y)):
            return Rectangle(*NOTHING, *NOTHING)
        pairs = _pairs(X.tobytes())
        options = [
            np.array([pairs.across.ends[i], pairs.up.ends[j]])
            for i, j in pairs.fitting[pairs.codes == code]
        ]
        ends = max(options, key=lambda ends: _longest(ends).min() - _shortest(ends).max())
        least, most = _shortest(ends).max(), _longest(ends).min()
        side = least + Fraction(min(most - least, pairs.span // 2), 2)
        sides: list[float] = []
        for before, first, last, after in ends.tolist():
            low = Fraction(max(before, last - side) + min(first, after - side)) / 2
            sides.append(
                max(float(low / pairs.scale), math.nextafter(before / pairs.scale, math.inf))
            )
            high = float((low + side) / pairs.scale)
            sides.append(min(high, math.nextafter(after / pairs.scale, -math.inf)))
        return Rectangle(*sides)


def _shortest(ends: Wholes) -> Wholes:
    return ends[:, 2] - ends[:, 1]


def _longest(ends: Wholes) -> Wholes:
    return ends[:, 3] - ends[:, 0]


class _Runs:
    """Each run of values on an axis: its code, and the values before it, first, last and after."""

    def __init__(self, wholes: Wholes, far: int) -> None:
        values, rank = np.unique(wholes, return_inverse=True)
        first, last = np.triu_indices(len(values))
        self.codes = codes.encode(
            ((first[:, None] <= rank) & (rank <= last[:, None])).view(np.int8)
        )
        padded = np.concatenate([values[:1] - far, values, values[-1:] + far])
        self.ends = padded[np.column_stack([first, first + 1, last + 1, last + 2])]


class _Pairs:
    """The pairs of runs, one on each axis, that some square holds with no point on its edge."""

    def __init__(self, X: Floats) -> None:
        wholes, self.scale = exact.integers(X)
        wholes, self.scale = 4 * wholes, 4 * self.scale
        self.span = np.ptp(wholes, axis=0).max() or self.scale + np.abs(wholes).max()
        self.across, self.up = (_Runs(axis, 4 * self.span) for axis in wholes.T)
        ends = np.vstack([self.across.ends, self.up.ends])
        ranks = np.unique([_shortest(ends), _longest(ends)], return_inverse=True)[1].reshape(2, -1)
        (short_x, long_x), (short_y, long_y) = np.split(ranks, [len(self.across.ends)], axis=1)
        self.fitting = np.argwhere((short_x[:, None] < long_y) & (short_y < long_x[:, None]))
        self.codes = self.across.codes[self.fitting[:, 0]] & self.up.codes[self.fitting[:, 1]]


@lru_cache(maxsize=4)
def _pairs(coordinates: bytes) -> _Pairs:
    return _Pairs(np.frombuffer(coordinates).reshape(-1, 2))
