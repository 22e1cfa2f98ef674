"""Classes that list their labelings of a few points. Proofs and fits follow from the list."""

from functools import lru_cache

import numpy as np

from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.classes.hypothesis_class import HypothesisClass, up_to
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.geometry import codes
from erm_gui.theory.geometry.obstruction import Obstruction, places


def codes_of(F: HypothesisClass, X: Floats) -> Ints:
    """Return the sorted codes of any class's labelings of a few points."""
    return _codes_of(F, X.tobytes())


@lru_cache(maxsize=32)  # the proofs for one arrangement share its list, and its parts' lists
def _codes_of(F: HypothesisClass, coordinates: bytes) -> Ints:
    if not len(X := np.frombuffer(coordinates).reshape(-1, 2)):
        return np.zeros(1, np.int64)
    return F._codes(X) if isinstance(F, Listed) else np.sort(codes.encode(F._labelings(X)))


class Listed(HypothesisClass):
    """A class that supplies `_codes`, and either `_member` or its own `_maximise`.

    Ties in `fit` go to a labeling with the fewest +1s.
    """

    limits = up_to(shatter=codes.MOST_POINTS, fit=codes.MOST_POINTS)

    def _codes(self, X: Floats) -> Ints:
        """Return the code of each labeling of one or more points, in increasing order."""
        raise NotImplementedError

    def _member(self, X: Floats, y: Signs) -> Classifier:
        """Return a classifier for one of those labelings. A class with its own fit can use that."""
        return self._maximise(X, y.astype(np.int64))

    def _why_not(self, X: Floats, y: Signs, held: tuple[int, ...]) -> Obstruction:
        """Explain a smallest set that fails, whose points the class can tell apart."""
        if len(held) == 1:
            return Obstruction(held, f"{{0}} is always {'−1' if y[held[0]] > 0 else '+1'}")
        if not self.on_line:
            return Obstruction(held, f"{places(len(held))} clash, though no fewer points do")
        held = tuple(sorted(held, key=lambda i: X[i, 0]))
        signs = " ".join("+" if y[i] > 0 else "−" for i in held)
        return Obstruction(held, f"from left to right, {places(len(held))} cannot read {signs}")

    def _labelings(self, X: Floats) -> Signs:
        return codes.decode(codes_of(self, X), len(X))

    def _count(self, X: Floats) -> int:
        return len(codes_of(self, X))

    def _realise(self, X: Floats, y: Signs) -> Classifier | Obstruction:
        if not len(X):
            return self._maximise(np.zeros((1, 2)), np.zeros(1, np.int64))
        possible, code = codes_of(self, X), int(codes.encode(y))
        if code in possible:
            return self._member(X, y)
        held = codes.fewest_that_fail(code, possible, len(X))
        first, last = X[held[0]], X[held[-1]]
        if len(held) == 2 and np.array_equal(first, last):
            return Obstruction(held, "{0} and {1} coincide", (first.item(0), first.item(1)))
        return self._why_not(X, y, held)

    def _maximise(self, X: Floats, weights: Ints) -> Classifier:
        labelings = self._labelings(X)
        return self._member(X, labelings[(labelings @ (weights * (len(X) + 1) - 1)).argmax()])

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        errors = codes.distances(codes_of(self, X), len(X))[codes.encode(signs)]
        return (len(X) - 2 * errors) / len(X)
