"""Discs, which say +1 inside. Their complements are not in the class."""

import numpy as np

from erm_gui.theory.arrays import Floats, Ints, Signs, plus_where
from erm_gui.theory.classes.discs import shattering
from erm_gui.theory.classes.discs.classifier import Disc
from erm_gui.theory.classes.discs.search import FEW, Search
from erm_gui.theory.classes.discs.sweep import Sweep
from erm_gui.theory.classes.hypothesis_class import HypothesisClass, Obstruction, up_to
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.geometry.polynomials import IntegerPoints

__all__ = ["Disc", "Discs"]

_MOST_SWEPT = 300  # places; up to here the order of the sweep settles ties
_SHARED = 1000  # and n² / this many sign vectors are quicker in one sweep than searched in turn


class Discs(HypothesisClass):
    """All classifiers that say +1 inside a circle. They meet Sauer's bound exactly."""

    name = "discs"
    member = "disc"
    rule = "(x - a)^2 + (y - b)^2 < r^2"
    vc_dimension = 3
    vc_reason = (
        "among four points, one lies in the hull of the others, or else two diagonals cross, and a "
        "disc round each alone would make two circles meet four times"
    )
    growth_tex = r"\sum_{j\le 3}\binom{\Size}{j}"
    limits = up_to(shatter=30, fit=2000)
    growth_is_exact = True
    stretchable = False

    def _labelings(self, X: Floats) -> Signs:
        return shattering.labelings(X)

    def _realise(self, X: Floats, y: Signs) -> Classifier | Obstruction:
        return shattering.realise(X, y)

    def _maximise(self, X: Floats, weights: Ints) -> Classifier:
        """Of equally good labelings, take the first that the sweep meets, or else the search."""
        places, merged = _merged(X, weights)
        frame = IntegerPoints(places)
        inside = Search(frame).heaviest(merged, in_order=len(places) <= _MOST_SWEPT)
        disc = shattering.realise(places, plus_where(inside), frame)
        assert isinstance(disc, Disc), "the search meets only the labelings of discs"
        return disc

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        places, merged = _merged(X, signs.T)
        frame = IntegerPoints(places)
        if len(places) <= max(FEW, min((_SHARED * len(signs)) ** 0.5, _MOST_SWEPT)):
            inside = Sweep(frame).greatest(merged.astype(np.int16))
        else:
            search = Search(frame)
            inside = np.array([w @ search.heaviest(w) for w in merged.T])
        return (2 * inside - signs.sum(axis=1)) / len(X)


def _merged(X: Floats, weights: Ints | Signs) -> tuple[Floats, Ints]:
    """Return the distinct places, and the weight at each."""
    _, first, place = np.unique(X[:, 0] + 1j * X[:, 1], return_index=True, return_inverse=True)
    merged = np.zeros((len(first), *weights.shape[1:]), np.int64)
    np.add.at(merged, place, weights)
    return X[first], merged
