"""Every class on the same inputs and the same signs, with and without an absolute value."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from erm_gui.figure import Axis, Figure, Label, Mark, Panel, Region, Role, bars
from erm_gui.figure.text import decimal, plural
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.repeats import Estimate
from erm_gui.tabs.rademacher import draws
from erm_gui.tabs.rademacher.draws import COMPLEXITY
from erm_gui.tabs.rademacher.inputs import RESAMPLE, inputs_panel, no_inputs
from erm_gui.tabs.rademacher.state import Rademacher
from erm_gui.tabs.tab import View
from erm_gui.theory import CLASSES, Box, HypothesisClass
from erm_gui.theory.complexity import MOST_ENUMERATED

_FIRST = ("singleton", "fixed-classifiers")  # the rest follow in the order of the table


class Score(NamedTuple):
    """One class's complexity: exact, estimated, or neither yet."""

    key: str
    name: str
    value: Fraction | Estimate | None = None
    done: float = 0.0
    refusal: str = ""

    @property
    def number(self) -> float:
        return self.value.mean if isinstance(self.value, Estimate) else float(self.value or 0)

    @property
    def error(self) -> float:
        return self.value.error or 0.0 if isinstance(self.value, Estimate) else 0.0

    @property
    def text(self) -> str:
        if isinstance(self.value, Fraction):
            short = draws.spelled(self.value)
            sign = "≈" if 1000 % self.value.denominator else "="
            return f"{short} {sign} {decimal(self.number)}" if "/" in short else short
        return str(self.value or self.refusal or "…")

    @property
    def brief(self) -> str:
        if isinstance(self.value, Estimate):
            return decimal(self.number, 2 if abs(self.number) >= 0.1 else 3)
        return "…" if self.value is None else draws.spelled(self.value)


Scores = tuple[Score, ...]


@lru_cache(maxsize=16)
def _classes(cells: int, members: int, box: Box) -> dict[str, HypothesisClass]:
    keys = dict.fromkeys([*_FIRST, *CLASSES])
    return {key: CLASSES[key].configured(cells=cells, members=members, box=box) for key in keys}


def _score(
    key: str, F: HypothesisClass, points: PointSet, seed: int, B: int, absolute: bool
) -> Iterator[Score]:
    n = len(points)
    if n <= MOST_ENUMERATED:
        yield Score(key, F.name, draws.enumerated(F, points, absolute), 1)
    elif F.refusal("fit", n):
        yield Score(key, F.name, None, 1, f"stops at {F.limits['fit']:,} points")
    elif F.size == 1 and not absolute:  # by linearity
        yield Score(key, F.name, Fraction(0), 1)
    elif key == "all-functions" and len(np.unique(points.X, axis=0)) == n:  # shattered
        yield Score(key, F.name, Fraction(1), 1)
    else:
        for maxima in draws.drawn_maxima(F, points, seed, B, absolute, pace=0.005):
            yield Score(key, F.name, Estimate.of(maxima), len(maxima) / B)


def _in_turn(runs: list[Iterator[Score]]) -> Iterator[Scores | None]:
    """Advance every run a little at a time, so that all the bars appear together."""
    latest: dict[int, Score] = {}
    while True:
        for row, run in enumerate(runs):
            if row not in latest or latest[row].done < 1:
                latest[row] = next(run)
                yield None
        yield tuple(latest.values())
        if all(score.done == 1 for score in latest.values()):
            return


def _runs(
    inputs: PointSet, cells: int, members: int, seed: int, B: int, ways: tuple[bool, ...]
) -> list[Iterator[Score]]:
    return [
        _score(key, F, inputs, seed, B, absolute)
        for key, F in _classes(cells, members, inputs.box).items()
        if len(inputs) and ("fit" in F.limits or len(inputs) <= MOST_ENUMERATED)
        for absolute in ways
    ]


def compare(
    inputs: PointSet, cells: int, members: int, seed: int, B: int
) -> Iterator[Scores | None]:
    yield from _in_turn(_runs(inputs, cells, members, seed, B, (False,)))


def both_ways(
    inputs: PointSet, cells: int, members: int, seed: int, B: int
) -> Iterator[Scores | None]:
    """Yield each class's signed score followed by its absolute one."""
    yield from _in_turn(_runs(inputs, cells, members, seed, B, (False, True)))


def _bar(low: float, high: float, row: int, role: Role, stage: int) -> Region:
    return Region(bars(low, high, -row - 0.32, -row + 0.32), role=role, opacity=0.55, stage=stage)


def _chart(marks: list[Mark], scores: Scores, title: str) -> Panel:
    names = {-float(row): score.name.capitalize() for row, score in enumerate(scores)}
    ticks = {at: f"{at:g}" for at in (0, 0.25, 0.5, 0.75, 1)}
    return Panel(
        marks,
        Axis(0, 1.4, "mean best correlation with random signs", ticks=ticks),
        Axis(0.4 - len(scores), 0.6, ticks=names),
        title=title,
        weight=2,
    )


def _figure(
    state: Rademacher,
    scores: Scores,
    chart: Panel,
    texts: tuple[str, str],
    formula: str,
    question: str,
) -> Figure:
    twice = len(state.inputs) > len(state.placed)
    title = plural(len(state.placed), "input") + ", each twice" * twice
    exact = "A value without ± is exact, though perhaps rounded: by enumerating all signs on up to "
    exact += "12 points, by linearity for one classifier, or because the points are shattered."
    return Figure(
        *texts,
        [inputs_panel(state, title), chart],
        formula=formula,
        question=question,
        method=f"{exact} The others are means of exact maxima, ± one standard error.",
        table={
            "class": [score.name for score in scores],
            **(
                {"absolute": [False, True] * (len(scores) // 2)} if state.view == "absolute" else {}
            ),
            "complexity": [None if score.value is None else score.number for score in scores],
            "standard_error": [None if score.value is None else score.error for score in scores],
        },
        progress=min(score.done for score in scores),
    )


def _basis(state: Rademacher) -> str:
    n = len(state.inputs)
    if n <= MOST_ENUMERATED:
        return f"Exact: all {plural(2**n, 'sign vector')}"
    return f"The same {plural(state.B, 'draw')} for every class"


def draw_compared(state: Rademacher, scores: Scores) -> Figure:
    if not scores:
        return no_inputs(state)
    marks: list[Mark] = []
    for row, score in enumerate(scores):
        role: Role = "muted" if score.value is None else "rademacher"
        marks += [
            _bar(0, score.number, row, role, row + 1),
            Label(max(score.number, 0), -row, score.text, "right", role=role, stage=row + 1),
        ]
    by_key = {score.key: score for score in scores}
    planes, everything = by_key["half-planes"], by_key["all-functions"]
    if everything.value == 1:
        explanation = "One classifier cannot follow the signs at all. "
        explanation += "A class that shatters the points follows them perfectly."
    else:
        explanation = "Repeated inputs can draw opposite signs, and no function follows both. "
        explanation += "So every class scores below 1."
    headline = f"One classifier scores 0, half-planes {planes.brief} and all functions "
    return _figure(
        state,
        scores,
        _chart(marks, scores, _basis(state)),
        (headline + everything.brief, explanation),
        formula=COMPLEXITY + r"(\mathcal{F}) = \mathbb{E}_\sigma\,\mathrm{sup}_{f\in\mathcal{F}}\,"
        r"\frac{1}{n}\sum \sigma_i f(X_i)",
        question="Which classes fit random signs best?",
    )


def draw_absolute(state: Rademacher, scores: Scores) -> Figure:
    if not scores:
        return no_inputs(state)
    marks: list[Mark] = []
    for row, (signed, absolute) in enumerate(zip(scores[::2], scores[1::2], strict=True)):
        text = f"{signed.brief} → {absolute.brief}" if signed.value is not None else signed.text
        role: Role = "alert" if absolute.number > signed.number else "muted"
        marks += [
            _bar(0, signed.number, row, "rademacher", 0),
            _bar(signed.number, absolute.number, row, "alert", 1),
            Label(absolute.number, -row, text, "right", role=role, stage=1),
        ]
    error = max(score.error for score in scores)
    title = "Signed → absolute" + (f", each to ± {decimal(error)}" if error else "")
    lifted = scores[1]
    sign = "=" if isinstance(lifted.value, Fraction) and "." not in lifted.brief else r"\approx"
    return _figure(
        state,
        scores,
        _chart(marks, scores[::2], title),
        (
            f"An absolute value lifts one classifier's complexity from 0 to {lifted.brief}",
            "It acts as if the class held each $-f$ too. "
            "Half-planes already do, so they hide the difference.",
        ),
        formula=r"\text{For one }f\text{: }\mathbb{E}_\sigma\frac{1}{n}\sum\sigma_i f(X_i) = 0"
        rf" \qquad \mathbb{{E}}_\sigma|\frac{{1}}{{n}}\sum\sigma_i f(X_i)| {sign} {lifted.brief}",
        question="Does an absolute value inside the supremum change the complexity?",
    )


COMPARED = View(
    compare,
    draw_compared,
    controls=("points", "n", "twice", RESAMPLE),
    more=("cells", "members", "distribution", "blobs"),
)
ABSOLUTE = View(
    both_ways,
    draw_absolute,
    controls=("points", "n", RESAMPLE),
    more=("cells", "members", "distribution", "blobs"),
)
