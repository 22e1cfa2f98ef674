"""Mixtures of round Gaussians with one label per component."""

from functools import cached_property
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from erm_gui.refusal import Refusal
from erm_gui.theory.arrays import Floats, Signs, as_numbers, as_points, as_signs
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.distributions.bayes import BayesRule
from erm_gui.theory.distributions.density import Density

MOST_COMPONENTS = 2048
_LEAST_SIGMA, _MOST_SIGMA = 1e-20, 1e20  # so that densities and squared distances stay finite
_FINEST = 1e-9  # the least sigma, as a share of its mean's size, that floats resolve well


def _per_component(values: ArrayLike, count: int, what: str) -> Floats:
    array = as_numbers(values, what).astype(np.float64)
    if array.shape != (count,):
        raise Refusal(f"{what} must have shape ({count},), one a mean, not {array.shape}")
    if not np.isfinite(array).all():
        raise Refusal(f"{what} must be finite")
    return array


class GaussianMixture:
    """The distribution that picks component k with probability `weights[k]`, draws X from
    N(`means[k]`, `sigmas[k]`² I) and sets Y = `labels[k]`. Weights are scaled to sum to 1.

    It has 1 to 2,048 components and never changes: its arrays are read-only copies.

    Example:
        >>> P = GaussianMixture([(-1, 0), (1, 0)], sigmas=[1, 1], weights=[1, 1], labels=[1, -1])
        >>> round(P.bayes_risk, 3)
        0.159
    """

    def __init__(
        self, means: ArrayLike, sigmas: ArrayLike, weights: ArrayLike, labels: ArrayLike
    ) -> None:
        try:
            self.means = as_points(means).copy()
        except Refusal as error:
            raise Refusal(f"means: {error}") from error
        count = len(self.means)
        if not 1 <= count <= MOST_COMPONENTS:
            raise Refusal(f"a mixture has 1 to {MOST_COMPONENTS:,} components, not {count:,}")
        self.labels = as_signs(labels, count).copy()
        self.sigmas = _per_component(sigmas, count, "sigmas")
        if self.sigmas.min() < _LEAST_SIGMA or self.sigmas.max() > _MOST_SIGMA:
            raise Refusal(f"sigmas must be positive, from {_LEAST_SIGMA:g} to {_MOST_SIGMA:g}")
        if (self.sigmas[:, None] < _FINEST * np.abs(self.means)).any():
            raise Refusal(f"sigmas must be at least {_FINEST:g} times the size of their means")
        shares = _per_component(weights, count, "weights")
        if shares.min() < 0 or shares.max() == 0:
            raise Refusal("weights must not be negative, nor all zero")
        shares = np.ldexp(shares, -np.frexp(shares.max())[1])  # so that the sum is finite
        self.weights = shares / shares.sum()
        for array in (self.means, self.sigmas, self.weights, self.labels):
            array.flags.writeable = False

    def sample(self, n: int, rng: np.random.Generator) -> tuple[Floats, Signs]:
        """Draw n labelled points. From equal generators, a longer sample extends a shorter one.

        >>> P = GaussianMixture([(-1, 0), (1, 0)], [1, 1], [1, 1], [1, -1])
        >>> X, y = P.sample(5, np.random.default_rng(0))
        >>> X.shape, y.shape
        ((5, 2), (5,))
        """
        if not isinstance(n, Integral) or n < 0:
            raise Refusal(f"n must be a whole number, at least 0, not {n!r}")
        if not isinstance(rng, np.random.Generator | np.random.RandomState):
            raise Refusal("rng must be a NumPy generator, such as numpy.random.default_rng(0)")
        u = rng.random((n, 3))
        k = np.searchsorted(np.cumsum(self.weights)[:-1], u[:, 0], side="right")
        radius, angle = self.sigmas[k] * np.sqrt(-2 * np.log1p(-u[:, 1])), 2 * np.pi * u[:, 2]
        offsets = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
        return self.means[k] + offsets, self.labels[k].astype(np.int64)

    def risk(self, f: Classifier) -> float:
        """Return R(f) = Pr(f(X) ≠ Y), in closed form or by quadrature.

        >>> from erm_gui.theory import parse_class
        >>> P = GaussianMixture([(-1, 0), (1, 0)], [1, 1], [1, 1], [1, -1])
        >>> round(P.risk(parse_class("thresholds").fit([0, 2], [1, -1])), 3)
        0.261
        """
        if not isinstance(f, Classifier):
            raise Refusal(f"only a Classifier has a risk, not a {type(f).__name__}")
        return f.risk_under(self)

    @cached_property
    def density(self) -> Density:
        """ρ, the density of X."""
        return Density(self.means, self.sigmas, self.weights).merged()

    def eta(self, X: ArrayLike) -> Floats:
        """Return η(x) = Pr(Y = +1 | X = x) at each row of `X`, however far out.

        >>> P = GaussianMixture([(-1, 0), (1, 0)], [1, 1], [1, 1], [1, -1])
        >>> P.eta([(0, 0), (1, 0)]).round(3).tolist()
        [0.5, 0.119]
        """
        points = as_points(X)
        used = self.weights > 0
        first, index = Density(self.means, self.sigmas, self.weights).only(used).distinct_terms()
        plus = np.bincount(index, np.where(self.labels > 0, self.weights, 0)[used], len(first))
        eta = np.empty(len(points))
        for rows in self.density.blocks(len(points)):
            shares = np.exp(self.density.relative_logs(points[rows]))
            eta[rows] = (plus / self.density.weights) @ shares / shares.sum(axis=0)
        return np.minimum(eta, 1)

    @cached_property
    def bayes(self) -> BayesRule:
        """The rule of least risk: +1 where η ≥ ½, so +1 on ties such as pure noise.

        >>> P = GaussianMixture([(-1, 0), (1, 0)], [1, 1], [1, 1], [1, -1])
        >>> P.bayes.predict([(-2, 0), (2, 0)]).tolist()
        [1, -1]
        """
        return BayesRule(self)

    @cached_property
    def bayes_risk(self) -> float:
        """R* = E min(η, 1 − η), by quadrature, to within 10⁻⁵.

        >>> round(GaussianMixture([(0, 0), (0, 0)], [1, 1], [3, 1], [1, -1]).bayes_risk, 4)
        0.25
        """
        return min(self.risk(self.bayes), 0.5)

    def with_noise(self, p: float) -> "GaussianMixture":
        """Return the mixture whose labels are flipped with probability p, from 0 to ½.

        From equal generators it draws the same inputs, and a larger p only flips more labels:
        each component's slot of [0, 1) is split between it and a copy with the other label.

        >>> round(GaussianMixture([(0, 0)], [1], [1], [1]).with_noise(0.1).bayes_risk, 4)
        0.1
        """
        if not (isinstance(p, Real) and 0 <= p <= 0.5):
            raise Refusal(f"label noise must be a probability from 0 to 0.5, not {p!r}")
        if p == 0:
            return self
        return GaussianMixture(
            self.means.repeat(2, axis=0),
            self.sigmas.repeat(2),
            np.outer(self.weights, [1 - p, p]).ravel(),
            np.outer(self.labels, [1, -1]).ravel(),
        )
