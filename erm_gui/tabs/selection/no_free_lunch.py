"""No free lunch: on a shattered set twice the sample's size, every learner fails on some target."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from erm_gui.experiments import stream
from erm_gui.experiments.store import remembered
from erm_gui.figure import Axis, Bars, Figure, Gesture, Label, Mark, Panel, Points, Touch
from erm_gui.figure.text import count, decimal, plural
from erm_gui.scene.controls import OneOf, Slider
from erm_gui.scene.state import State
from erm_gui.tabs.common.histogram import Bins, share_axis, stem
from erm_gui.tabs.tab import NEW_SAMPLE, Action, Job, View
from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.learners.no_free_lunch import (
    all_targets,
    mean_risks,
    predictions,
    unseen_chance,
)

MOST_DRAWS = 8
_LEARNERS = {
    "nearest": "Nearest neighbour",
    "contrary": "Opposite of the nearest",
    "majority": "Majority label",
    "constant": "Always −1",
}
_TARGETS = {"worst": "Its worst", "best": "Its best", "random": "Random"}
_DRAWS = Slider(
    r"Sample size, $\Size$", r"The sample is drawn from $2\Size$ inputs.", 1, MOST_DRAWS
)
_LEARNER = OneOf("Learner", "How it labels the inputs that it has not seen.", _LEARNERS)
_TARGET = OneOf("Target", "The true labels: the learner's worst, its best, or any.", _TARGETS)
_Input = Annotated[int, Field(ge=0, lt=2 * MOST_DRAWS)]
_BINS = Bins(np.linspace(-0.0125, 0.6375, 27))


class NoFreeLunch(State):
    draws: Annotated[int, _DRAWS] = 5
    learner: Annotated[str, _LEARNER] = "nearest"
    target: Annotated[str, _TARGET] = "worst"
    flipped: Annotated[tuple[_Input, ...], Field(max_length=2 * MOST_DRAWS)] = ()

    @property
    def flips(self) -> tuple[int, ...]:
        """The inputs on show whose true label the user has flipped."""
        return tuple(i for i in range(2 * self.draws) if i in self.flipped)


@dataclass(frozen=True, eq=False)
class Contest:
    target: Signs
    drawn: Ints
    said: Signs
    risk: float  # on this target, averaged over all samples
    worst: float
    shares: Floats  # of all targets, in each bin of that risk


@remembered()
def _risks(learner: str, n: int) -> Floats:
    return mean_risks(learner, all_targets(n)).round(12)


def compute(
    learner: str, n: int, kind: str, flips: tuple[int, ...], seed: int
) -> Iterator[Contest]:
    risks, rng = _risks(learner, n), stream(seed)
    drawn = rng.integers(2 * n, size=n)
    rows = {"worst": risks.argmax(), "best": risks.argmin(), "random": rng.integers(len(risks))}
    target = all_targets(n)[rows[kind]] * np.where(np.isin(np.arange(2 * n), flips), -1, 1)
    risk = mean_risks(learner, target[None])[0]
    said = predictions(learner, target, drawn)
    yield Contest(target, drawn, said, risk, risks.max(), _BINS.shares(risks))


def _flip(state: NoFreeLunch, gesture: Gesture) -> NoFreeLunch:
    return state.replace(flipped=sorted({*state.flips} ^ {gesture.index}))


_FLIP = Touch("Click to flip this input's true label.", click=_flip)


def _rows(found: Contest) -> Panel:
    """Return a column for each input: what was drawn, what the learner says, and the truth."""
    inputs, wrong = len(found.target), np.flatnonzero(found.said != found.target)
    times = np.bincount(found.drawn, minlength=inputs)
    seen, unseen, size = np.flatnonzero(times), np.flatnonzero(times == 0), min(34, 380 / inputs)

    def row(columns: Ints, y: float) -> Floats:
        return np.column_stack([columns, np.full(len(columns), y)])

    def heading(y: float, text: str) -> Label:
        return Label(-0.45, y + 0.42, text, "right", 0, 22, bold=True)

    repeated = np.flatnonzero(times > 1).tolist()
    every, left = np.arange(inputs), wrong - 0.45
    marks: list[Mark] = [
        Bars(left, left + 0.9, y - 0.23, y + 0.23, role="alert", opacity=0.18, stage=2)
        for y in (1.8, 0.6)
    ]
    marks += [
        heading(3, f"The sample: {plural(len(found.drawn), 'draw')} from {inputs} inputs"),
        Points(row(seen, 3), found.target[seen], size),
        *(Label(i, 3, "?", "centre", size=28, role="muted") for i in unseen.tolist()),
        *(Label(i, 3, f"×{times[i]}", "below", size / 2 + 2, 18) for i in repeated),
        heading(1.8, "The learner says"),
        Points(row(every, 1.8), found.said, size, stage=1),
        heading(0.6, "The target"),
        Points(row(every, 0.6), found.target, size, stage=2, touch=_FLIP),
        Points(row(wrong, 0.15), size=0.7 * size, shape="cross", role="alert", stage=2),
    ]
    return Panel(marks, Axis(-0.5, inputs - 0.5), Axis(-0.15, 3.65), kind="bare")


def _histogram(found: Contest, mean: float) -> Panel:
    top = 1.6 * found.shares.max()
    marks = [
        _BINS.columns(found.shares, stage=3),
        stem(found.risk, 0.72 * top, role="alert", stage=3),
        Label(found.risk, 0.72 * top, "this target", gap=4, role="alert", stage=3),
        stem(mean, 0.88 * top, dash="dash", stage=4),
        Label(mean, 0.88 * top, f"mean, for any ERM: {decimal(mean)}", "above", 2, stage=4),
    ]
    return Panel(
        marks,
        _BINS.axis("risk, averaged over all samples"),
        share_axis(top, "share of targets"),
        title=f"All {count(2 ** len(found.target))} targets",
    )


def draw(state: NoFreeLunch, found: Contest) -> Figure:
    mean = unseen_chance(state.draws) / 2
    return Figure(
        "Every learner fails on some target: "
        f"this learner's mean risk reaches {decimal(found.worst)}",
        "The sample misses at least half of these shattered inputs, where any guess is wrong for "
        r"half the targets. A class of infinite VC dimension has such inputs at every $\Size$, so "
        "no sample size suffices for all distributions.",
        [_rows(found), _histogram(found, mean)],
        formula=r"\text{worst target: }\mathbb{E}\Risk \ge \frac{1}{2}(1-1/(2\Size))^\Size "
        rf"= {decimal(mean)} \ge \frac{{1}}{{4}} \qquad "
        rf"\text{{this target: }}\mathbb{{E}}\Risk = {decimal(found.risk)}",
        question="Any labeling may be the target. Can some learner do well on all of them?",
        method="Exact: every target is tried, and risks are averaged over all samples by formula. "
        "The inputs are equally likely, and are drawn with replacement. An ERM repeats the labels "
        "that it has seen; no other learner has a lower mean.",
        table={"mean risk (middle of the bin)": _BINS.centres, "share of targets": found.shares},
    )


_UNFLIP = Action(
    "Undo my flips",
    "Give the target its own labels back.",
    lambda state: state.replace(flipped=()),
    shown=lambda state: bool(state.flips),
)
VIEW = View(
    "No free lunch",
    NoFreeLunch,
    lambda s: Job.of(compute, s.learner, s.draws, s.target, s.flips, s.seed),
    draw,
    controls=("learner", "target", "draws", NEW_SAMPLE, _UNFLIP),
)
