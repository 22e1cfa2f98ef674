"""All functions from the plane to ±1: the class that fits everything and never converges."""

import math

import numpy as np
from numpy.typing import NDArray

from erm_gui.theory.arrays import Box, Floats, Ints, Signs, plus_where
from erm_gui.theory.classes.axis_aligned.classifiers import Rectangle
from erm_gui.theory.classes.combining.classifiers import DisjointUnion, Opposite
from erm_gui.theory.classes.half_planes.classifier import HalfPlane
from erm_gui.theory.classes.hypothesis_class import Deviation, Side, up_to
from erm_gui.theory.classes.listed import Listed
from erm_gui.theory.classes.pooling import pooled, pooled_correlations, positive_total
from erm_gui.theory.classifier import Classifier, Mixture
from erm_gui.theory.distributions.mixture import GaussianMixture
from erm_gui.theory.geometry import codes

Places = NDArray[np.complex128]


class AllFunctions(Listed):
    """A fit takes the majority at each sampled place. Ties, and all other places, go to −1."""

    name = "all functions"
    member = "function"
    vc_dimension = math.inf
    vc_reason = "any labels of any distinct points make a function"
    rule = r"(x,y)\text{ is in any chosen set}"
    growth_is_exact, growth_tex = True, r"2^\Size"
    memorises = True
    limits = up_to(shatter=codes.MOST_POINTS, fit=10**6, deviation=10**6)

    def _codes(self, X: Floats) -> Ints:
        return codes.any_by_group(_places(X))

    def _member(self, X: Floats, y: Signs) -> Classifier:
        """A table of labels has no area to draw, so each +1 point gets a small square."""
        apart = np.abs(X[:, None] - X).max(axis=2)
        half = apart[apart > 0].min(initial=np.ptp(X, axis=0).max() / 3 or 1) / 2.5
        centres = np.unique(X[y > 0], axis=0).tolist()
        return DisjointUnion(
            [Rectangle(a - half, a + half, b - half, b + half) for a, b in centres]
        )

    def _maximise(self, X: Floats, weights: Ints) -> "Patched":
        return Patched(HalfPlane.constant(-1), X, weights)

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        return pooled_correlations(_places(X), signs, positive_total)

    def _deviation(
        self, X: Floats, y: Signs, P: GaussianMixture, rtol: float, side: Side
    ) -> Deviation:
        # The sample has probability 0: be right on it and wrong elsewhere, or the reverse.
        sign = side or 1
        f = Patched(Opposite(P.bayes) if sign > 0 else P.bayes, X, sign * y)
        gap = 1 - P.bayes_risk - f.outvoted / len(X)
        return Deviation(gap, gap, f)

    def _best(self, P: GaussianMixture) -> Classifier:
        return P.bayes


class Patched(Classifier):
    """Predicts the sign of the total weight at each point of `X`, and as `elsewhere` does off them.

    Points have no area and no probability, so the picture and the risk are those of `elsewhere`.
    """

    def __init__(self, elsewhere: Classifier, X: Floats, weights: Ints | Signs) -> None:
        self.elsewhere = elsewhere
        self._places, place = np.unique(_places(X), return_inverse=True)
        totals = pooled(place, weights, len(self._places))
        self._labels = plus_where(totals > 0)
        self.outvoted = int(np.abs(weights).sum() - np.abs(totals).sum()) // 2

    def _predict(self, X: Floats) -> Signs:
        places = _places(X)
        nearest = np.searchsorted(self._places[:-1], places)
        labels, off = self._labels[nearest], self._places[nearest] != places
        labels[off] = self.elsewhere.predict(X[off])
        return labels

    def region(self, box: Box) -> list[Floats]:
        return self.elsewhere.region(box)

    def positive_mass(self, P: Mixture) -> Floats:
        return self.elsewhere.positive_mass(P)

    def risk_under(self, P: Mixture) -> float:
        return self.elsewhere.risk_under(P)


def _places(X: Floats) -> Places:
    """Return each point as one complex number, which NumPy sorts far faster than a row."""
    return np.ascontiguousarray(X).view(np.complex128)[:, 0]
