"""Checks on fitted classifiers and their risks."""

from collections import Counter
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from erm_gui.course.goals.check import DISTRIBUTION, Check, Verdict
from erm_gui.figure.text import decimal, percent, plural
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet
from erm_gui.tabs import final_result
from erm_gui.theory.geometry.exact import rational


class MemoriserGuarantee(Check):
    """An ε for which the memoriser's true error is `at_least` this on every distribution."""

    name: Literal["memoriser-guarantee"]
    at_least: Annotated[float, Field(gt=0, lt=0.5)]
    tab: ClassVar = "overfitting"
    view: ClassVar = "risk"
    given: ClassVar = ("rule",)

    def admit(self, start: Any) -> None:
        super().admit(start)
        if start.rule != "memoriser":
            raise Refusal(f"the check {self.name} needs the memoriser")

    def _judge(self, start: Any, scene: Any) -> Verdict:
        least, epsilon = (1 - rational(scene.epsilon)) / 2, f"{scene.epsilon:.12g}"
        reason = rf"$\varepsilon = {epsilon}$ guarantees $(1-\varepsilon)/2 = {float(least):.12g}$."
        if least >= rational(self.at_least):
            return Verdict(True, reason, scene)
        reason += " No more is certain: the balls could be right throughout a mass of"
        return Verdict(False, f"{reason} {epsilon}, with coin-flip labels elsewhere.", scene)


class MatchErm(Check):
    """The student's line makes no more training errors than ERM."""

    name: Literal["match-erm"]
    tab: ClassVar = "erm"
    view: ClassVar = "classifiers"
    given: ClassVar = ("points", "hypothesis", *DISTRIBUTION, "n", "seed")

    def admit(self, start: Any) -> None:
        super().admit(start)
        if start.points is not None and not len(start.points):
            raise Refusal(f"the check {self.name} needs some points")

    def _judge(self, start: Any, scene: Any) -> Verdict:
        found, shown = final_result(scene), scene.replace(challenge=True)
        yours, fewest = found.sample.scored(scene.your_line).errors, found.erm.errors
        reason = f"Your line makes {plural(yours, 'error')}"
        if yours <= fewest:
            return Verdict(True, f"{reason}, and no {scene.F.member} makes fewer.", shown)
        reason += f". The {scene.F.member} marked ERM makes {fewest or 'none'}."
        if len(found.sample) - yours < yours:
            reason += " Your line's sides are the wrong way round: click it to swap them."
        return Verdict(False, reason, shown)


class ApproximationError(Check):
    """A distribution on which the best in the class is more than `above` worse than Bayes."""

    name: Literal["approximation-error"]
    above: Annotated[float, Field(ge=0, lt=0.5)]
    tab: ClassVar = "erm"
    view: ClassVar = "classifiers"
    given: ClassVar = ("points", "hypothesis")

    def admit(self, start: Any) -> None:
        super().admit(start)
        if start.points is not None or start.F.refusal("deviation", 1):
            raise Refusal(f"the check {self.name} needs a distribution and a best in class")

    def _judge(self, start: Any, scene: Any) -> Verdict:
        found = final_result(scene)
        # Judge the rounded risks, so that the verdict follows from the numbers in its sentence.
        best, bayes = round(found.best.risk, 3), round(found.bayes.risk, 3)
        error = round(best - bayes, 3)
        passed = error > self.above
        reason = (
            f"The best {scene.F.member} errs on {percent(best, 1)} and Bayes on "
            f"{percent(bayes, 1)}: an approximation error of {decimal(error)}"
        )
        ending = "." if passed else f", which is not above {self.above:g}."
        return Verdict(passed, reason + ending, scene)


def _tally(points: PointSet) -> Counter:
    return Counter(zip(*points.X.T.tolist(), points.y.tolist(), strict=True))


class SurrogateLoses(Check):
    """With one point changed or added, a convex loss makes more errors than exact ERM."""

    name: Literal["surrogate-loses"]
    loss: Literal["hinge", "logistic", "squared"]
    tab: ClassVar = "erm"
    view: ClassVar = "surrogates"

    def _judge(self, start: Any, scene: Any) -> Verdict:
        before, after = _tally(start.placed), _tally(scene.placed)
        if max((before - after).total(), (after - before).total()) > 1 or not after:
            return Verdict(False, "Move or add just one point. Reset puts the others back.")
        found = final_result(scene)
        errors, fewest = found.fitted[self.loss].score.errors, found.exact.errors
        reason = f"The {self.loss} fit makes {plural(errors, 'error')}"
        reason += f", and exact ERM {fewest}." if errors > fewest else ", just as exact ERM does."
        return Verdict(errors > fewest, reason, scene)


class HardTarget(Check):
    """A target on which the learner's risk, averaged over all samples, is `at_least` this."""

    name: Literal["hard-target"]
    at_least: Annotated[float, Field(gt=0, lt=1)]
    tab: ClassVar = "selection"
    view: ClassVar = "no-free-lunch"
    given: ClassVar = ("learner", "target", "draws")

    def _judge(self, start: Any, scene: Any) -> Verdict:
        risk = round(float(final_result(scene).risk), 3)  # as the sentence gives it
        passed = risk >= self.at_least
        ending = "." if passed else f", which is below {self.at_least:g}."
        return Verdict(passed, f"On this target its mean risk is {decimal(risk)}{ending}", scene)
