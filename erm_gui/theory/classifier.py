"""What every classifier offers: predictions, a picture and its probability of saying +1."""

from abc import ABC, abstractmethod
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from erm_gui.refusal import Refusal
from erm_gui.theory.arrays import Box, Floats, Signs, as_points, as_sample


class Mixture(Protocol):
    """What a classifier needs to know of a `GaussianMixture`, which is built on this module."""

    means: Floats
    sigmas: Floats
    weights: Floats
    labels: Signs


class TooFine(Refusal):
    """A classifier cannot be drawn. The message gives its parameters instead."""


class Classifier(ABC):
    """A function from the plane to ±1."""

    on_line = False  # it is known to see only the first coordinate

    def predict(self, X: ArrayLike) -> Signs:
        """Return the ±1 prediction at each row of `X`.

        >>> from erm_gui.theory import parse_class
        >>> parse_class("rays").fit([1, 3], [-1, 1]).predict([0, 5]).tolist()
        [-1, 1]
        """
        return self._predict(as_points(X, self.on_line)).astype(np.int64)

    def errors(self, X: ArrayLike, y: ArrayLike) -> int:
        """Return how many points it labels wrongly: n Rₙ.

        >>> from erm_gui.theory import parse_class
        >>> parse_class("rays").fit([1, 3], [-1, 1]).errors([0, 5], [1, 1])
        1
        """
        points, labels = as_sample(X, y, self.on_line)
        return int(np.count_nonzero(self._predict(points) != labels))

    @abstractmethod
    def _predict(self, X: Floats) -> Signs: ...

    @abstractmethod
    def region(self, box: Box) -> list[Floats]:
        """Return the part of `box` labelled +1, for drawing: (m, 2) rings, filled even-odd."""

    def positive_mass(self, P: Mixture) -> Floats:
        """Return Pr(f(X) = +1) under each component of P."""
        raise Refusal("the true risk of this classifier is not available")

    def risk_under(self, P: Mixture) -> float:
        """Return R(f) under the `Mixture` P. A classifier with a more direct route overrides it."""
        plus = self.positive_mass(P)
        return float(P.weights @ np.where(P.labels > 0, 1 - plus, plus))
