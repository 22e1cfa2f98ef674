"""`or` and `and`: a member takes one classifier from each part, and joins their labels."""

import math
from functools import reduce

from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.classes.combining.classifiers import Opposite, Union
from erm_gui.theory.classes.combining.combination import Combination
from erm_gui.theory.classes.listed import codes_of
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.geometry import codes


class Or(Combination):
    """+1 where any part says so."""

    def _from_parts(self, n: int) -> int:
        return math.prod(F.growth(n) for F in self.parts)

    def _listed(self, X: Floats) -> list[Ints]:
        return [codes_of(F, X) for F in self.parts]

    def _codes(self, X: Floats) -> Ints:
        return reduce(lambda a, b: codes.unions(a, b, len(X)), self._listed(X))

    def _shares(self, X: Floats, code: int) -> list[Signs]:
        """Split a union into one labeling for each part."""
        n, (*earlier, last) = len(X), self._listed(X)
        rests = [last]  # the unions of the last part, the last two, …
        for listed in earlier[:0:-1]:
            rests.append(codes.unions(listed, rests[-1], n))
        shares = []
        for listed, rest in zip(earlier, reversed(rests), strict=False):
            share, code = codes.split_union(code, listed, rest, n)
            shares.append(share)
        return [codes.decode(share, n) for share in (*shares, code)]

    def _member(self, X: Floats, y: Signs) -> Classifier:
        return Union(self._members(X, self._shares(X, int(codes.encode(y)))))

    def _members(self, X: Floats, labelings: list[Signs]) -> list[Classifier]:
        found = [F._realise(X, y) for F, y in zip(self.parts, labelings, strict=True)]
        return [f for f in found if isinstance(f, Classifier)]


class And(Or):
    """+1 where every part says so. That is the opposite of the union of their opposites."""

    def _listed(self, X: Floats) -> list[Ints]:
        return [codes.opposite(listed, len(X)) for listed in super()._listed(X)]

    def _codes(self, X: Floats) -> Ints:
        return codes.opposite(super()._codes(X), len(X))

    def _member(self, X: Floats, y: Signs) -> Classifier:
        shares = [-share for share in self._shares(X, int(codes.encode(-y)))]
        return Opposite(Union([Opposite(f) for f in self._members(X, shares)]))
