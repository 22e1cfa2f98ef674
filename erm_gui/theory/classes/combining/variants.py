"""`not` and `signed`: a member is one part's classifier, as it is, turned or mirrored.

So whatever a part does fast, the combination does too.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.classes.combining.classifiers import Mirrored, Opposite
from erm_gui.theory.classes.combining.combination import Combination
from erm_gui.theory.classes.hypothesis_class import Deviation, HypothesisClass, Side
from erm_gui.theory.classes.listed import codes_of
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.distributions.mixture import GaussianMixture
from erm_gui.theory.geometry import codes


class Variant(NamedTuple):
    sign: int  # −1 turns every label
    mirrored: bool = False  # the two coordinates are exchanged

    def points(self, X: Floats) -> Floats:
        return np.ascontiguousarray(X[:, ::-1]) if self.mirrored else X

    def mixture(self, P: GaussianMixture, sign: int = 1) -> GaussianMixture:
        if sign > 0 and not self.mirrored:
            return P
        return GaussianMixture(self.points(P.means), P.sigmas, P.weights, sign * P.labels)

    def of(self, f: Classifier) -> Classifier:
        f = Mirrored(f) if self.mirrored else f
        return f if self.sign > 0 else Opposite(f)


class Variants(Combination):
    """The members of one class, in each of some `variants`. Ties go to the first variant."""

    variants: Sequence[Variant]

    def __init__(self, F: HypothesisClass) -> None:
        super().__init__(F)
        self.memorises = F.memorises
        self.limits = {**F.limits, "shatter": self.limits["shatter"]}

    @property
    def part(self) -> HypothesisClass:
        return self.parts[0]

    def _from_parts(self, n: int) -> int:
        return len(self.variants) * self.part.growth(n)

    def _listed(self, X: Floats, variant: Variant) -> Ints:
        listed = codes_of(self.part, variant.points(X))
        return listed if variant.sign > 0 else codes.opposite(listed, len(X))

    def _codes(self, X: Floats) -> Ints:
        return reduce(np.union1d, (self._listed(X, variant) for variant in self.variants))

    def _member(self, X: Floats, y: Signs) -> Classifier:
        variant = next(v for v in self.variants if codes.encode(y) in self._listed(X, v))
        f = self.part._realise(variant.points(X), variant.sign * y)
        assert isinstance(f, Classifier), "its labeling is listed"
        return variant.of(f)

    def _maximise(self, X: Floats, weights: Ints) -> Classifier:
        fits = (v.of(self.part._maximise(v.points(X), v.sign * weights)) for v in self.variants)
        return max(fits, key=lambda f: int(weights @ f.predict(X)))

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        each = [self.part._correlations(v.points(X), v.sign * signs) for v in self.variants]
        return np.max(each, axis=0)

    def _deviation(
        self, X: Floats, y: Signs, P: GaussianMixture, rtol: float, side: Side
    ) -> Deviation:
        # Turning a classifier turns its gap R − Rₙ, so with side 0 each mirror needs one search.
        searches = {(v.mirrored, v.sign * side): v for v in reversed(self.variants)}
        found = [
            (v, self.part._deviation(v.points(X), y, v.mixture(P), rtol, turned))  # type: ignore[arg-type]
            for (_, turned), v in searches.items()
        ]
        variant, best = max(found, key=lambda pair: pair[1].lower)
        return Deviation(best.lower, max(d.upper for _, d in found), variant.of(best.witness))

    def _best(self, P: GaussianMixture) -> Classifier:
        return min((v.of(self.part._best(v.mixture(P, v.sign))) for v in self.variants), key=P.risk)


class Not(Variants):
    """The opposite of each member."""

    variants = (Variant(-1),)

    def __init__(self, F: HypothesisClass) -> None:
        super().__init__(F)
        for trait in ("size", "growth_is_exact", "growth_tex", "linear"):
            setattr(self, trait, getattr(F, trait))

    def _dimension(self) -> tuple[float, str, bool]:
        F = self.part
        return (
            F.vc_dimension,
            f"turning the labels changes no count, and before that {F.vc_reason}",
            F.vc_is_exact,
        )


class Signed(Variants):
    """Each member, and its opposite."""

    variants: Sequence[Variant] = Variant(1), Variant(-1)
