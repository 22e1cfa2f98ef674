"""Axis-aligned rectangles: +1 inside."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from erm_gui.theory.arrays import Box, Floats, Ints, Signs
from erm_gui.theory.classes.axis_aligned import search
from erm_gui.theory.classes.axis_aligned.classifiers import NOTHING, Rectangle
from erm_gui.theory.classes.axis_aligned.family import AxisAligned
from erm_gui.theory.classes.axis_aligned.line import runs
from erm_gui.theory.classes.axis_aligned.obstructions import obstruction
from erm_gui.theory.classes.hypothesis_class import up_to
from erm_gui.theory.geometry import codes
from erm_gui.theory.geometry.obstruction import Obstruction, places

_FEW = 12  # up to here all sign vectors get tried, and listing the labelings is quicker
_WIDEST_MARGIN = 0.1  # of the spread of the points


class Rectangles(AxisAligned):
    """Ties go to a rectangle that holds the fewest points, whatever their order.

    It is their bounding box, widened on all sides halfway to the nearest point outside.
    """

    name = "rectangles"
    member = "rectangle"
    rule = r"a_1\le x\le b_1\text{ and }a_2\le y\le b_2"
    vc_dimension = 4
    vc_reason = "among five points, one lies in the box round the others, and cannot be −1 alone"
    limits = up_to(shatter=30, fit=20_000, deviation=1000)
    axes = 2

    def _labelings(self, X: Floats) -> Signs:
        return codes.decode(_subsets(X), len(X))

    def _count(self, X: Floats) -> int:
        return len(_subsets(X))

    def _realise(self, X: Floats, y: Signs) -> Rectangle | Obstruction:
        f = _around(X, y > 0)
        caught = np.flatnonzero(f.predict(X) != y)
        if not len(caught):
            return f
        plus = np.flatnonzero(y > 0)
        # A box holds a point when, between them, its corners reach it on all four sides.
        reach = np.hstack([X[plus], -X[plus]]) >= np.hstack([X[caught], -X[caught]])[:, None]
        corners, minus = min(
            zip(map(_fewest_that_reach, reach), caught.tolist(), strict=True),
            key=lambda pair: len(pair[0]),
        )
        ring = _bounding_box(X[plus[corners]]).ring()
        reason = f"every rectangle around {places(len(corners))} holds {{{len(corners)}}}"
        return obstruction(X, (*plus[corners], minus), reason, np.vstack([ring, ring[:1]]))

    def _maximise(self, X: Floats, weights: Ints) -> Rectangle:
        # Each point held costs 1 on a scale where no such cost outweighs a unit of weight.
        return _around(X, search.Ranked(X).heaviest(weights * (len(X) + 1) - 1))

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        if len(X) <= _FEW:
            return (signs.astype(float) @ self._labelings(X).T).max(axis=1) / len(X)
        return (2 * search.Ranked(X).greatest(signs) - signs.sum(axis=1)) / len(X)

    _best_cuts = staticmethod(search.best_cuts)

    def _between(self, *ends: float) -> Rectangle:
        return Rectangle(*ends)


def _subsets(X: Floats) -> Ints:
    """Return each subset that a rectangle holds, once, with one bit a point."""
    across, up = (runs(axis) @ (1 << np.arange(len(X))) for axis in X.T)
    return np.unique(across[:, None] & up)


def _bounding_box(X: Floats) -> Box:
    (left, bottom), (right, top) = X.min(axis=0), X.max(axis=0)
    return Box(left, right, bottom, top)


def _around(X: Floats, inside: NDArray[np.bool_]) -> Rectangle:
    """Return the bounding box of X[inside], widened as far as takes in no further point."""
    if not inside.any():
        return Rectangle(*NOTHING, *NOTHING)
    low, high = X[inside].min(axis=0), X[inside].max(axis=0)
    spread = np.ptp(X, axis=0)
    scale = np.where(spread > 0, spread, spread.max() or 1.0)
    distance = (np.maximum(low - X, X - high) / scale).max(axis=1)
    margin = scale * min(_WIDEST_MARGIN, distance[distance > 0].min(initial=np.inf) / 2)
    tight = Rectangle(*_bounding_box(X[inside]))
    roomy = Rectangle(*_bounding_box(np.array([low - margin, high + margin])))
    return roomy if np.array_equal(roomy.predict(X), tight.predict(X)) else tight


def _fewest_that_reach(reach: NDArray[np.bool_]) -> list[int]:
    """Return the fewest rows of an (m, 4) array that have a True in each column between them."""
    kinds = np.unique(reach @ [1, 2, 4, 8], return_index=True)[1].tolist()
    choices = (list(rows) for size in range(1, 5) for rows in combinations(kinds, size))
    return next(rows for rows in choices if reach[rows].any(axis=0).all())
