"""A table of points treated as the whole population."""

import numpy as np
from numpy.typing import ArrayLike

from erm_gui.theory.arrays import Floats, Signs, as_sample
from erm_gui.theory.classifier import Classifier


class Population:
    """The uniform distribution on labelled rows, sampled with replacement."""

    def __init__(self, X: ArrayLike, y: ArrayLike) -> None:
        self.X, self.y = as_sample(X, y)
        if not len(self.X):
            raise ValueError("a population needs at least one point")

    def sample(self, n: int, rng: np.random.Generator) -> tuple[Floats, Signs]:
        """Draw n rows. From equal generators, a longer sample extends a shorter one."""
        rows = (rng.random(n) * len(self.X)).astype(np.intp)
        return self.X[rows], self.y[rows]

    def risk(self, f: Classifier) -> float:
        """Return the share of rows that `f` labels wrongly."""
        return f.errors(self.X, self.y) / len(self.X)

    @property
    def bayes_risk(self) -> float:
        """The share of rows outvoted by other rows at the same place."""
        _, place = np.unique(self.X, axis=0, return_inverse=True)
        return float(1 - np.abs(np.bincount(place.ravel(), self.y)).sum() / len(self.X)) / 2
