"""Classifiers made of others."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import cast

import numpy as np

from erm_gui.theory.arrays import Box, Floats, Signs
from erm_gui.theory.classifier import Classifier, Mixture
from erm_gui.theory.geometry import rings


class Opposite(Classifier):
    """Disagrees with `f` everywhere."""

    def __init__(self, f: Classifier) -> None:
        self.f, self.on_line = f, f.on_line

    def __repr__(self) -> str:
        return f"Opposite({self.f!r})"

    def _predict(self, X: Floats) -> Signs:
        return -self.f.predict(X)

    def region(self, box: Box) -> list[Floats]:
        return [box.ring(), *self.f.region(box)]

    def positive_mass(self, P: Mixture) -> Floats:
        return 1 - self.f.positive_mass(P)

    def risk_under(self, P: Mixture) -> float:
        return 1 - self.f.risk_under(P)


class Mirrored(Classifier):
    """`f` with the two coordinates exchanged."""

    def __init__(self, f: Classifier) -> None:
        self.f = f

    def __repr__(self) -> str:
        return f"Mirrored({self.f!r})"

    def _predict(self, X: Floats) -> Signs:
        return self.f.predict(X[:, ::-1])

    def region(self, box: Box) -> list[Floats]:
        return [ring[:, ::-1] for ring in self.f.region(Box(*box[2:], *box[:2]))]

    def positive_mass(self, P: Mixture) -> Floats:
        mirrored = SimpleNamespace(**vars(P) | {"means": P.means[:, ::-1]})
        return self.f.positive_mass(cast(Mixture, mirrored))


class Union(Classifier):
    """Predicts +1 where any of its `parts` does."""

    def __init__(self, parts: Sequence[Classifier]) -> None:
        self.parts, self.on_line = parts, all(f.on_line for f in parts)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.parts!r})"

    def _predict(self, X: Floats) -> Signs:
        return np.max([np.full(len(X), -1), *(f.predict(X) for f in self.parts)], axis=0)

    def region(self, box: Box) -> list[Floats]:
        return rings.united([f.region(box) for f in self.parts], box)


class DisjointUnion(Union):
    """A union whose parts do not meet, so that their pictures and masses add up."""

    def region(self, box: Box) -> list[Floats]:
        return [ring for f in self.parts for ring in f.region(box)]

    def positive_mass(self, P: Mixture) -> Floats:
        return sum((f.positive_mass(P) for f in self.parts), np.zeros(len(P.sigmas)))
