"""Mixtures of round Gaussians with one label per component."""

import numpy as np
from numpy.typing import ArrayLike

from erm_gui.theory.arrays import Floats, Signs, as_sample
from erm_gui.theory.classifier import Classifier


class GaussianMixture:
    """The distribution that picks component k with probability `weights[k]`, draws X from
    N(`means[k]`, `sigmas[k]`² I) and sets Y = `labels[k]`. Weights are scaled to sum to 1.
    """

    def __init__(
        self, means: ArrayLike, sigmas: ArrayLike, weights: ArrayLike, labels: ArrayLike
    ) -> None:
        self.means, self.labels = as_sample(means, labels)
        self.sigmas = np.asarray(sigmas, dtype=float)
        self.weights = np.asarray(weights, dtype=float) / np.sum(weights)

    def sample(self, n: int, rng: np.random.Generator) -> tuple[Floats, Signs]:
        """Draw n labelled points. From equal generators, a longer sample extends a shorter one."""
        u = rng.random((n, 3))
        k = np.searchsorted(np.cumsum(self.weights)[:-1], u[:, 0], side="right")
        radius, angle = self.sigmas[k] * np.sqrt(-2 * np.log1p(-u[:, 1])), 2 * np.pi * u[:, 2]
        offsets = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
        return self.means[k] + offsets, self.labels[k]

    def risk(self, f: Classifier) -> float:
        """Return R(f) = Pr(f(X) ≠ Y), in closed form or by quadrature."""
        return f.risk_under(self)
