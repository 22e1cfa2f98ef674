"""A table of points treated as the whole population."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from erm_gui.refusal import Refusal
from erm_gui.theory.arrays import Floats, Ints, Signs, as_sample, distinct_rows
from erm_gui.theory.classifier import Classifier


class Population:
    """The uniform distribution on labelled rows, sampled with replacement.

    >>> Population([(0, 1), (2, 3)], [1, -1]).X.shape
    (2, 2)
    """

    def __init__(self, X: ArrayLike, y: ArrayLike) -> None:
        self.X, self.y = as_sample(X, y)
        if not len(self.X):
            raise Refusal("a population needs at least one point")

    def sample(self, n: int, rng: np.random.Generator) -> tuple[Floats, Signs]:
        """Draw n rows. From equal generators, a longer sample extends a shorter one.

        >>> Population([7], [-1]).sample(2, np.random.default_rng(0))[1].tolist()
        [-1, -1]
        """
        rows = (rng.random(n) * len(self.X)).astype(np.intp)
        return self.X[rows], self.y[rows].astype(np.int64)

    def risk(self, f: Classifier) -> float:
        """Return the share of rows that `f` labels wrongly.

        >>> from erm_gui.theory import parse_class
        >>> Population([1, 2, 3, 4], [-1, 1, 1, 1]).risk(parse_class("rays").fit([2, 3], [-1, 1]))
        0.25
        """
        return f.errors(self.X, self.y) / len(self.X)

    @cached_property
    def _merged(self) -> tuple[Floats, Ints]:
        return _totals(self.X, self.y)

    @property
    def bayes_risk(self) -> float:
        """The share of rows outvoted by other rows at the same place.

        >>> Population([1, 1, 2, 3], [1, -1, 1, 1]).bayes_risk
        0.25
        """
        return float(1 - np.abs(self._merged[1]).sum() / len(self.X)) / 2

    def surplus(self, X: Floats, y: Signs) -> tuple[Floats, Ints]:
        """Return points and whole weights that turn the gap on a sample into a weighted fit.

        For a sample of n from these N rows, nN (R(f) − Rₙ(f)) is a constant plus the weight of the
        points that f labels +1.
        """
        places, totals = self._merged
        weights = np.r_[-len(X) * totals, len(self.X) * y.astype(np.int64)]
        return _totals(np.vstack([places, X]), weights)


def _totals(X: Floats, weights: Ints | Signs) -> tuple[Floats, Ints]:
    """Return the distinct points, and the total weight at each."""
    first, index = distinct_rows(X)
    return X[first], np.bincount(index, weights).astype(np.int64)
