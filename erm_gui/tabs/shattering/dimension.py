"""The VC dimension view: the points move until they are shattered, and then one more tries."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from erm_gui.figure import Axis, Figure, Label, Mark, Panel
from erm_gui.figure.text import count, plural
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.editing import PointTouches
from erm_gui.tabs.shattering import counts, searches
from erm_gui.tabs.shattering.canvas import canvas
from erm_gui.tabs.shattering.state import Shattering
from erm_gui.tabs.tab import Action, Job, Playback, View
from erm_gui.theory import HOME, HypothesisClass
from erm_gui.theory.classes.vc_search import Claim, Findings, Step, counted

_LAST_FRAME = 100
_HEIGHTS = 0.92, 0.7, 0.42  # of the claims


class Searching(Shattering):
    frame: Annotated[int, Field(ge=0, le=_LAST_FRAME)] = _LAST_FRAME  # of the search's playback

    def with_the_set(self) -> Shattering:
        """Return the Labelings view, on the largest shattered set that was found."""
        if not (steps := searches.known(searches.upwards, self.F, self.points, self.seed)):
            raise Refusal("The search is still running.")
        X = Findings.of(self.F, steps).shattered
        found = PointSet.of(X, (-1) ** np.arange(len(X)), frame=HOME)
        return self.replace(view="labelings").arranged(found)


@dataclass(frozen=True)
class Moment:
    shown: Step
    findings: Findings  # so far
    is_last: bool
    progress: float = 1.0  # below 1 while the search itself still runs


def compute(F: HypothesisClass, start: PointSet, seed: int, frame: int) -> Iterator[Moment | None]:
    steps = yield from searches.steps_of(
        searches.upwards,
        F,
        start,
        seed,
        meanwhile=lambda step: Moment(step, Findings.of(F, [step]), False, progress=0.5),
    )
    if frame == _LAST_FRAME:
        findings = Findings.of(F, steps)
        yield Moment(Step(findings.shattered, 2**findings.at_least), findings, True)
        return
    stops = [step for step in steps for _ in range(1 + step.is_shattered)] + steps[-1:]
    index, share = divmod(frame / _LAST_FRAME * (len(stops) - 1), 1)
    shown, following = stops[int(index) : int(index) + 2]
    if shown is not following and len(shown.X) == len(following.X):
        eased = share * share * (3 - 2 * share)
        shown = counted(F, (shown.X + eased * (following.X - shown.X)).round(3))
    yield Moment(shown, Findings.of(F, [*stops[: int(index) + 1], shown]), False)


def draw(state: Searching, now: Moment) -> Figure:
    F, findings, (X, found) = state.F, now.findings, now.shown
    tally = f"{count(found)} of {plural(2 ** len(X), 'labeling')} on {plural(len(X), 'point')}"
    claims = findings.claims if now.is_last else findings.claims[: findings.at_least > 0]
    if now.is_last:
        headline = findings.conclusion
        explanation = "One shattered set proves a lower bound. An upper bound needs an argument."
    else:
        headline = f"{'Shattered' if now.shown.is_shattered else 'Searching'}: {tally}"
        explanation = "Points move until every labeling is possible. Then one more joins them."
    points = PointSet.of(X, np.ones(len(X)), frame=HOME)
    panel = canvas(F, points, touches=PointTouches(), labelled=False, stage=1)
    return Figure(
        headline,
        explanation,
        [panel, _listed(claims)],
        formula=counts.definition(F),
        question=f"What is the VC dimension of {F.name}?",
        method=f"{counts.EXACT} The search is random, and may miss a set that exists.",
        table={"x": X[:, 0], "y": X[:, 1]},
        progress=now.progress,
    )


def _listed(claims: list[Claim]) -> Panel:
    marks: list[Mark] = []
    for stage, ((claim, reason, is_proof), y) in enumerate(zip(claims, _HEIGHTS, strict=False), 1):
        style: dict[str, Any] = {"role": "ink" if is_proof else "muted", "stage": stage}
        marks.append(Label(0, y, claim, "above", 2, size=27, bold=True, **style))
        marks.append(Label(0, y, reason, "below", 4, size=21, **style))
    return Panel(marks, Axis(-1, 1), Axis(0, 1), kind="bare", weight=0.9)


_PLAYBACK = Playback("frame", lambda state: range(_LAST_FRAME + 1), seconds=0.07)
FIND = Action(
    "Find a shattered set",
    "Move the points until they are shattered, and then try one more.",
    lambda state: state.replace(view="dimension", frame=0),
    plays=_PLAYBACK,
)
_AGAIN = Action(
    "Search again",
    "Try other random moves.",
    lambda state: state.replace(seed=state.next_seed, frame=0),
    plays=_PLAYBACK,
)
_INSPECT = Action(
    "Show its labelings", "Put the shattered set in place of your points.", Searching.with_the_set
)
VIEW = View(
    "VC dimension",
    Searching,
    lambda state: Job.of(compute, state.F, state.points, state.seed, state.frame),
    draw,
    controls=("hypothesis", _AGAIN, _INSPECT),
    playback=_PLAYBACK,
)
