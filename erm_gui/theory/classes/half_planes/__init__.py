"""Half-planes, with the two constant classifiers."""

from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.classes.half_planes import correlations, deviation, fitting, shattering
from erm_gui.theory.classes.half_planes.budget import Budget
from erm_gui.theory.classes.half_planes.classifier import HalfPlane
from erm_gui.theory.classes.hypothesis_class import (
    Deviation,
    HypothesisClass,
    Obstruction,
    Side,
    up_to,
)
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.distributions.mixture import GaussianMixture

__all__ = ["HalfPlane", "HalfPlanes"]


class HalfPlanes(HypothesisClass):
    """All classifiers that say +1 on one side of a line.

    Ties in `fit`: a constant wins if one is optimal, −1 before +1. Otherwise the first optimal
    labeling that the search meets wins, which depends on the points alone, and it is drawn with
    the widest margin.
    """

    name = "half-planes"
    member = "half-plane"
    rule = "ax + by > c"
    vc_dimension = 3
    vc_reason = (
        "any four points split into two groups whose hulls meet, and no line parts those (Radon)"
    )
    growth_tex = r"\Size^2 - \Size + 2"
    limits = up_to(shatter=200, fit=200_000, deviation=100_000)
    growth_is_exact = True
    linear = True

    def growth(self, n: int) -> int:
        return n * n - n + 2 if n else 1

    def _labelings(self, X: Floats) -> Signs:
        return shattering.labelings(X)

    def _count(self, X: Floats) -> int:
        return shattering.count(X)

    def _realise(self, X: Floats, y: Signs) -> Classifier | Obstruction:
        return shattering.realise(X, y)

    def _maximise(self, X: Floats, weights: Ints) -> Classifier:
        return fitting.maximise(X, weights, Budget())

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        return correlations.correlations(X, signs)

    def _deviation(
        self, X: Floats, y: Signs, P: GaussianMixture, rtol: float, side: Side
    ) -> Deviation:
        return deviation.deviation(X, y, P, rtol, side)

    def _best(self, P: GaussianMixture) -> Classifier:
        return deviation.best(P)
