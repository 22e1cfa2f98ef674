"""The classifier with no training error and the worst true error that ε allows."""

from collections.abc import Sequence
from numbers import Real

import numpy as np
import scipy
from numpy.typing import ArrayLike

from erm_gui.refusal import Refusal
from erm_gui.theory.arrays import Box, Floats, Ints, Signs, as_sample, distinct_rows
from erm_gui.theory.classifier import Classifier, Mixture
from erm_gui.theory.distributions.balls import agreement, largest_radii
from erm_gui.theory.distributions.mixture import GaussianMixture
from erm_gui.theory.geometry.rings import circle, clipped

SMALLEST_EPSILON = 1e-30
_CLOSEST = 1e-150  # smaller distances have no square in floating point
_LARGEST_RADIUS = 1e9  # in sigmas of the widest component


class Memoriser(Classifier):
    """Predicts Yᵢ in a closed ball around each Xᵢ, and the opposite of Bayes everywhere else.

    Each distinct input has an equal share of the probability `epsilon`. Its ball grows until it
    holds that share under `P`, or stops just short of halfway to the nearest other input, so the
    balls are disjoint. Repeats of an input get radius 0: the first one's ball serves them all.

    It uses the unknown Bayes rule: a counterexample, not an algorithm.

    Attributes:
        radii: (n,) radii of the balls.
        mass: the probability of their union, at most `epsilon`.

    Raises:
        Refusal: if equal inputs have opposite labels, or `P` has no density.

    Example:
        >>> P = GaussianMixture([(-1, 0), (1, 0)], sigmas=[1, 1], weights=[1, 1], labels=[1, -1])
        >>> X, y = P.sample(50, np.random.default_rng(0))
        >>> f = Memoriser(X, y, P, epsilon=0.001)
        >>> f.errors(X, y), round(P.risk(f), 2)
        (0, 0.84)
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, P: GaussianMixture, epsilon: float) -> None:
        points, labels = as_sample(X, y)
        self.X, self.y = points.copy(), labels.copy()
        if not isinstance(P, GaussianMixture):
            raise Refusal("the memoriser needs a distribution with a density: a GaussianMixture")
        self.P: GaussianMixture = P
        self.epsilon = _checked(epsilon)
        self._ball_rows: Ints = _first_rows(self.X, self.y)
        centres = self.X[self._ball_rows]
        self._tree: scipy.spatial.KDTree = scipy.spatial.KDTree(centres)
        gaps = self._tree.query(centres, k=2)[0][:, 1]
        if gaps.min(initial=np.inf) < _CLOSEST:
            raise Refusal(f"different inputs must be at least {_CLOSEST:g} apart")
        self._limits = np.minimum(gaps * (0.5 - 1e-12), _LARGEST_RADIUS * P.sigmas.max())
        self.radii: Floats = np.zeros(len(self.X))
        self.radii[self._ball_rows], masses = self._balls([self.epsilon])
        self.mass = float(masses.sum())

    def _balls(self, epsilons: Sequence[float]) -> tuple[Floats, Floats]:
        """Return the radius and mass of each distinct input's ball, for one ε after another."""
        count, times = len(self._ball_rows), len(epsilons)
        centres = self.X[np.tile(self._ball_rows, times)]
        shares = np.repeat(epsilons, count) / count
        return largest_radii(self.P.density, centres, shares, np.tile(self._limits, times))

    def _risks(self, radii: Floats, times: int) -> Floats:
        rows, P = np.tile(self._ball_rows, times), self.P
        gains = agreement(P.bayes.signed_density, self.X[rows], self.y[rows], radii)
        gain = gains.reshape(times, len(self._ball_rows)).sum(axis=1)
        return np.maximum(1 - P.bayes_risk - gain, P.bayes_risk)

    def risks_at(self, epsilons: Sequence[float]) -> Floats:
        """Return the risk of the same sample's memoriser at each of several ε, in one pass."""
        radii, _ = self._balls([_checked(epsilon) for epsilon in epsilons])
        return self._risks(radii, len(epsilons))

    def _predict(self, X: Floats) -> Signs:
        labels = np.zeros(len(X), np.int8)
        if len(self.X):
            # A ball lies within its centre's Voronoi cell, so only the nearest can hold a point.
            distances, nearest = self._tree.query(X)
            ball = self._ball_rows[nearest]
            labels = np.where(distances <= self.radii[ball], self.y[ball], 0)
        if (outside := labels == 0).any():
            labels[outside] = -self.P.bayes.predict(X[outside])
        return labels

    def risk_under(self, P: Mixture) -> float:
        """Return 1 − R* − Σᵢ ∫ |2η − 1| dρ, over the part of ball i where Bayes predicts Yᵢ.

        It is computed by quadrature, to within 10⁻⁴, under the memoriser's own distribution.
        """
        fields = "means", "sigmas", "weights", "labels"
        if not all(np.array_equal(getattr(P, name), getattr(self.P, name)) for name in fields):
            raise Refusal("a memoriser's risk is available only under its own distribution")
        return float(self._risks(self.radii[self._ball_rows], 1)[0])

    def region(self, box: Box) -> list[Floats]:
        # Take the box less the Bayes region, and flip it wherever a ball agrees with Bayes.
        outline, bayes = box.ring(), self.P.bayes.region(box)
        rings = [outline, *bayes]
        for i in self._ball_rows:
            ball = circle(self.X[i], self.radii[i])
            rings += clipped(bayes, ball)
            if self.y[i] < 0:
                rings += clipped([ball], outline)
        return rings


def _checked(epsilon: float) -> float:
    if not (isinstance(epsilon, Real) and SMALLEST_EPSILON <= epsilon <= 1):
        raise Refusal(
            f"epsilon must be a probability from {SMALLEST_EPSILON:g} to 1, not {epsilon!r}"
        )
    return float(epsilon)


def _first_rows(X: Floats, y: Signs) -> Ints:
    """Return the first row of each distinct input. Refuse an input that has both labels."""
    first, index = distinct_rows(X)
    clashes = np.flatnonzero(y != y[first][index])
    if len(clashes):
        x1, x2 = X[clashes[0]]
        raise Refusal(
            f"equal inputs with opposite labels cannot be memorised: two are at ({x1:g}, {x2:g})"
        )
    return first
