"""What all combinations share: their traits, and what can be proved of their VC dimension."""

import math
from copy import copy
from typing import Self

import numpy as np

from erm_gui.refusal import Refusal
from erm_gui.theory import bounds
from erm_gui.theory.arrays import Box
from erm_gui.theory.classes.hypothesis_class import HypothesisClass, up_to
from erm_gui.theory.classes.listed import Listed
from erm_gui.theory.geometry.codes import MOST_POINTS


class Combination(Listed):
    """A class made of `parts`, each with its own parameters."""

    name, member, rule = "combined classifiers", "member", ""
    vc_is_exact = False

    def __init__(self, *parts: HypothesisClass) -> None:
        self.parts = parts
        if reason := next(filter(None, (F.refusal("shatter", 1) for F in parts)), None):
            raise Refusal(f"{reason}, so they cannot be combined")
        most = min(MOST_POINTS, *(F.limits["shatter"] for F in parts))
        self.limits = up_to(shatter=most, fit=most)
        self.box = next((F.box for F in parts if F.box), None)
        self.has_origin = any(F.has_origin for F in parts)
        for trait in ("on_line", "by_order", "stretchable", "holds_constants"):
            setattr(self, trait, all(getattr(F, trait) for F in parts))
        if "vc_dimension" not in vars(type(self)):  # a named class states its own
            self.vc_dimension, self.vc_reason, self.vc_is_exact = self._dimension()

    def configured(self, *, box: Box | None = None, **parameters: int) -> Self:
        if not (self.box and box):
            return super().configured(box=None, **parameters) if self.parameter else self
        moved = copy(self)
        moved.parts, moved.box = tuple(F.configured(box=box) for F in self.parts), box
        return moved

    def growth(self, n: int) -> int:
        return min(self._from_parts(n), super().growth(n))

    def _from_parts(self, n: int) -> int:
        """Return the most labelings of n points that the parts' growth functions allow."""
        raise NotImplementedError

    def _dimension(self) -> tuple[float, str, bool]:
        """Return an upper bound on the VC dimension, its reason, and whether it is attained."""
        for n in range(1, self.limits["shatter"] + 1) if self.by_order else ():
            if (found := self._count(np.column_stack([np.arange(n), np.zeros(n)]))) < 2**n:
                tally = f"{n} in a row get only {found:,} of the {2**n:,} labelings"
                return n - 1, f"only the order of the points matters, and {tally}", True
        if any(F.vc_dimension == math.inf for F in self.parts):
            return math.inf, "", False
        most = 8 * int(sum(F.vc_dimension for F in self.parts)) + 8  # 2ⁿ has won by then
        n = bounds.least_n(lambda n: self._from_parts(n) >> n, 1, most) or most
        allowed = f"at most {self._from_parts(n):,} of the {2**n:,}" if n <= 40 else "too few"
        return n - 1, f"the parts' growth functions leave {n:,} points {allowed} labelings", False
