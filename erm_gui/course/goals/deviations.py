"""Checks on deviations and their bounds."""

import math
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from erm_gui.course.goals.check import DISTRIBUTION, Check, Verdict
from erm_gui.figure.text import count, decimal, percent, plural
from erm_gui.scene.state import Share
from erm_gui.tabs import figure_of, results
from erm_gui.theory import bounds
from erm_gui.theory.geometry.exact import rational


class HoeffdingFails(Check):
    """An M whose winner breaks Hoeffding's bound on a share of samples `between` two limits."""

    name: Literal["hoeffding-fails"]
    between: tuple[Share, Share]
    tab: ClassVar = "selection"
    view: ClassVar = "best"
    given: ClassVar = ("n", "delta")

    def _judge(self, start: Any, scene: Any) -> Verdict:
        table, (low, high) = figure_of(scene).table, self.between
        broken = abs(table["gap"]) >= bounds.finite_class(scene.n, 1, scene.delta)
        share = float(table["observed_share"][broken].sum())
        reason = (
            f"The best of {count(scene.candidates)} breaks it on {percent(share, 2)} of samples"
        )
        advice = ": too few" if share < low - 1e-9 else ": too many" if share > high + 1e-9 else ""
        return Verdict(not advice, f"{reason}{advice}.", scene)


class GhostGap(Check):
    """Swaps by hand that widen the gap between a sample and its ghost to `at_least` this."""

    name: Literal["ghost-gap"]
    at_least: Share
    tab: ClassVar = "selection"
    view: ClassVar = "ghost"
    given: ClassVar = ("hypothesis", *DISTRIBUTION, "pairs", "seed", "swaps", "turn")

    def _judge(self, start: Any, scene: Any) -> Verdict:
        sample, ghost = next(results(scene)).errors
        gap = abs(sample - ghost) / scene.pairs
        reason = (
            f"The classifier with the widest gap errs on {plural(sample, 'point')} of "
            f"{scene.pairs} in the sample and on {ghost} in the ghost, a gap of {decimal(gap)}."
        )
        return Verdict(gap >= self.at_least, reason, scene)


class _LeastN(Check):
    """The first n at which a bound is `below` a target, or one larger by a share of `spare`."""

    below: Annotated[float, Field(ge=0.01, le=0.5)]
    spare: Share = 0  # a slider cannot reach every n
    setting: ClassVar = "n"

    def _bound(self, scene: Any, n: int) -> float:
        raise NotImplementedError

    def _written(self, bound: float) -> str:
        """Write a bound with decimals enough to tell it from the target."""
        places = next((k for k in range(5, 16) if round(bound, k) != self.below), 5)
        return decimal(bound, places)

    def _judge(self, start: Any, scene: Any) -> Verdict:
        n = scene.settings[self.setting]
        here = self._bound(scene, n)
        reason = rf"At $\Size$ = {count(n)} the bound is {self._written(here)}"
        if here >= self.below:
            return Verdict(False, f"{reason}, which is not below {self.below:g}.", scene)
        fewer = math.ceil(n / (1 + rational(self.spare))) - 1
        if not fewer:
            return Verdict(True, f"{reason}.", scene)
        if self._bound(scene, n - 1) >= self.below:
            fewer = n - 1
        before = self._bound(scene, fewer)
        least = before >= self.below
        reason += f"{', and' if least else ', but'} at {count(fewer)} it is "
        reason += f"{'still' if least else 'already'} {self._written(before)}."
        return Verdict(least, reason, scene)


class UnionBoundN(_LeastN):
    name: Literal["union-bound-n"]
    tab: ClassVar = "selection"
    view: ClassVar = "best"
    given: ClassVar = ("candidates", "delta")

    def _bound(self, scene: Any, n: int) -> float:
        return bounds.finite_class(n, scene.candidates, scene.delta)


class VcBoundN(_LeastN):
    name: Literal["vc-bound-n"]
    tab: ClassVar = "bounds"
    view: ClassVar = "curves"
    given: ClassVar = ("hypothesis", "delta", "confidence")

    def _bound(self, scene: Any, n: int) -> float:
        from erm_gui.tabs.bounds.guarantees import VC  # tabs load on first use

        return VC.at(scene, n)


class StripsN(_LeastN):
    """The bound is the four strips', on the risk of the tightest rectangle."""

    name: Literal["strips-n"]
    tab: ClassVar = "bounds"
    view: ClassVar = "realisable"
    given: ClassVar = ("delta",)
    setting: ClassVar = "size"

    def _bound(self, scene: Any, n: int) -> float:
        return bounds.realisable_rectangle(n, scene.delta)
