"""Checks on the labelings of a few points, and on how well they follow random signs."""

from fractions import Fraction
from itertools import combinations, product
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from erm_gui.course.goals.check import Check, Verdict
from erm_gui.figure.text import count, plural
from erm_gui.refusal import Refusal
from erm_gui.tabs import final_result
from erm_gui.tabs.shattering.counts import these
from erm_gui.tabs.shattering.paging import MOST_IN_GALLERY
from erm_gui.tabs.shattering.proofs import in_words, name, prove
from erm_gui.theory import HypothesisClass, Obstruction
from erm_gui.theory.arrays import Floats
from erm_gui.theory.classes.complexity import MOST_ENUMERATED, exact_complexity


def _why_not(F: HypothesisClass, proof: Obstruction) -> str:
    reason = proof.reason.format(*map(name, proof.indices))
    return f"No {F.member} gives the labeling on show: {reason}."


def _missing(F: HypothesisClass, X: Floats) -> tuple[int, ...]:
    """Return a labeling that the class cannot give to points that it does not shatter."""
    possible = set(map(tuple, F.labelings(X).tolist()))
    return next(labels for labels in product((1, -1), repeat=len(X)) if labels not in possible)


class Labelings(Check):
    """This many different points get all labelings, fewer than all, or the most that any can."""

    name: Literal["labelings"]
    points: Annotated[int, Field(ge=1, le=8)]
    want: Literal["all", "fewer", "most"]
    tab: ClassVar = "shattering"
    view: ClassVar = "labelings"
    given: ClassVar = ("hypothesis",)

    def admit(self, start: Any) -> None:
        super().admit(start)
        if reason := start.F.refusal("shatter", self.points):
            raise Refusal(reason)
        if self.want == "most" and not start.F.growth_is_exact:
            raise Refusal(f"the most labelings that {start.F.name} give is not known")

    def _judge(self, start: Any, scene: Any) -> Verdict:
        F, X, n = scene.F, scene.points.X, self.points
        if len(X) != n:
            return Verdict(False, f"Use exactly {plural(n, 'point')}, not {count(len(X))}.")
        if len(np.unique(X, axis=0)) < n:
            return Verdict(False, "Two points are in the same place. Give each its own.")
        found = F.count(X)
        tally = f"{F.title} give {these(n)} {found} of the {2**n} labelings."
        if found == 2**n:
            return Verdict(self.want != "fewer", f"{tally} The set is shattered.", scene)
        if self.want == "most" and found == F.growth(n):
            return Verdict(True, f"{tally} No {n} points get more.", scene)
        held = tuple(range(n))
        if self.want == "most":
            tally += f" Other points get {F.growth(n)}."
            # The smallest part that falls short is the one to move.
            parts = (part for k in range(1, n + 1) for part in combinations(held, k))
            held = next(p for p in parts if F.count(X[list(p)]) < F.growth(len(p)))
        y = scene.points.y.copy()
        y[list(held)] = _missing(F, X[list(held)])
        proof = F.realise(X[list(held)], y[list(held)])
        proof = Obstruction(tuple(held[i] for i in proof.indices), proof.reason)
        shown = scene.edited(scene.points.holding(X, y))
        return Verdict(self.want == "fewer", f"{tally} {_why_not(F, proof)}", shown)


class ImpossibleLabeling(Check):
    """The given points, under labels that no classifier of the class gives them."""

    name: Literal["impossible-labeling"]
    tab: ClassVar = "shattering"
    view: ClassVar = "labelings"
    given: ClassVar = ("hypothesis",)

    def _judge(self, start: Any, scene: Any) -> Verdict:
        F, points = scene.F, scene.points
        if sorted(points.X.tolist()) != sorted(start.points.X.tolist()):
            return Verdict(False, "Change only the labels. Reset puts the points back.")
        proof = prove(F, points, points.y, points.box)
        if isinstance(proof, Obstruction):
            return Verdict(True, _why_not(F, proof), scene)
        return Verdict(False, in_words(F, points, proof), scene)


class GameWon(Check):
    """Both halves of the game: a largest shattered set, and an impossible labeling of one more."""

    name: Literal["game-won"]
    tab: ClassVar = "shattering"
    view: ClassVar = "game"
    given: ClassVar = ("hypothesis",)

    def admit(self, start: Any) -> None:
        super().admit(start)
        if not (start.F.vc_is_exact and 1 <= start.F.vc_dimension < MOST_IN_GALLERY):
            raise Refusal(
                f"the check {self.name} needs a known VC dimension from 1 to {MOST_IN_GALLERY - 1}"
            )

    def _judge(self, start: Any, scene: Any) -> Verdict:
        F, n = scene.F, len(scene.placed)
        if not n:
            return Verdict(False, "Place some points first.")
        if not F.shatters(scene.placed.X):
            return Verdict(False, f"{F.title} do not shatter your {plural(n, 'point')}.")
        if n < F.vc_dimension:
            return Verdict(False, f"{F.title} can shatter more than {plural(n, 'point')}.")
        if scene.turn not in ("label", "checked"):
            return Verdict(False, f"Now label the app's {n + 1} points yourself.")
        shown = scene.replace(turn="checked")
        position = final_result(shown)
        if not isinstance(position.proof, Obstruction):
            return Verdict(False, f"Some {F.member} gives this labeling.", shown)
        reason = f"Your set of {n} is shattered. {_why_not(F, position.proof)}"
        return Verdict(True, reason, shown)


class Complexity(Check):
    """Inputs whose empirical Rademacher complexity `equals` a fraction."""

    name: Literal["complexity"]
    equals: Annotated[str, Field(pattern=r"^[0-9]{1,6}(/[1-9][0-9]{0,5})?$")]
    points: Annotated[int, Field(ge=1, le=MOST_ENUMERATED)] | None = None  # None: any number
    tab: ClassVar = "rademacher"
    view: ClassVar = "signs"
    given: ClassVar = ("hypothesis",)

    def _judge(self, start: Any, scene: Any) -> Verdict:
        X, wanted = scene.inputs.X, Fraction(self.equals)
        if self.points and len(X) != self.points:
            return Verdict(False, f"Use exactly {plural(self.points, 'point')}, not {len(X):,}.")
        if not 1 <= len(X) <= MOST_ENUMERATED:
            return Verdict(False, f"Use 1 to {MOST_ENUMERATED} points, where the value is exact.")
        found = exact_complexity(scene.F, X)
        reason = (
            f"Over all {count(2 ** len(X))} sign vectors, the best correlation averages {found}"
        )
        if found != wanted:
            reason += f", which is {'more' if found > wanted else 'less'} than {wanted}"
        return Verdict(found == wanted, reason + ".", scene)
