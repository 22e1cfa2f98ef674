"""Discs, which say +1 inside. Their complements are not in the class."""

import numpy as np

from erm_gui.theory.arrays import Floats, Ints, Signs, plus_where
from erm_gui.theory.classes.discs import shattering
from erm_gui.theory.classes.discs.classifier import Disc
from erm_gui.theory.classes.discs.sweep import Sweep
from erm_gui.theory.classes.hypothesis_class import HypothesisClass, Obstruction, up_to
from erm_gui.theory.classifier import Classifier

__all__ = ["Disc", "Discs"]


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
    limits = up_to(shatter=30, fit=300)
    growth_is_exact = True
    stretchable = False

    def _labelings(self, X: Floats) -> Signs:
        return shattering.labelings(X)

    def _realise(self, X: Floats, y: Signs) -> Classifier | Obstruction:
        return shattering.realise(X, y)

    def _maximise(self, X: Floats, weights: Ints) -> Classifier:
        """Of equally good labelings, take the first that the sweep meets."""
        places, merged = _merged(X, weights)
        disc = shattering.realise(places, plus_where(Sweep(places).heaviest(merged)))
        assert isinstance(disc, Disc), "the sweep meets only the labelings of discs"
        return disc

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        places, merged = _merged(X, signs.T)
        inside = Sweep(places).greatest(merged.astype(np.int16))
        return (2 * inside - signs.sum(axis=1)) / len(X)


def _merged(X: Floats, weights: Ints | Signs) -> tuple[Floats, Ints]:
    """Return the distinct places, and the weight at each."""
    places, place = np.unique(X, axis=0, return_inverse=True)
    merged = np.zeros((len(places), *weights.shape[1:]), np.int64)
    np.add.at(merged, place.ravel(), weights)
    return places, merged
