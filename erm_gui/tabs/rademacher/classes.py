"""The classes side by side, and what an absolute value adds to each."""

from typing import Annotated

from erm_gui.figure import Axis, Bars, Figure, Label, Mark, Panel, Role, categories
from erm_gui.figure.text import plural
from erm_gui.scene.class_choice import WithClass, class_over
from erm_gui.scene.controls import Toggle
from erm_gui.scene.rows import MOST_POINTS
from erm_gui.tabs.rademacher.draws import COMPLEXITY, WHEN_ERROR, WHEN_EXACT
from erm_gui.tabs.rademacher.inputs import RESAMPLE, inputs_panel, no_inputs
from erm_gui.tabs.rademacher.scores import Scores, compare
from erm_gui.tabs.rademacher.state import OnInputs
from erm_gui.tabs.tab import Job, View
from erm_gui.theory import HypothesisClass
from erm_gui.theory.classes.complexity import MOST_ENUMERATED


class Comparison(OnInputs, WithClass):
    @property
    def classes(self) -> tuple[HypothesisClass, ...]:
        """Four landmarks from one classifier to all, and the scene's own class before the last."""
        texts = dict.fromkeys(("singleton", "thresholds", "half-planes", self.hypothesis))
        texts.pop("all-functions", None)
        return tuple(class_over(text, self.box) for text in (*texts, "all-functions"))

    @property
    def copies(self) -> int:
        """How many times each input draws a sign."""
        return 1

    def job(self, ways: tuple[bool, ...]) -> Job:
        return Job.of(
            compare, self.classes, self.inputs, self.copies, self.seed, self.draws_shown, ways
        )


class WithRepeats(Comparison):
    twice: Annotated[
        bool,
        Toggle(
            "Every point twice",
            "Repeat each input. The copies draw their own signs.",
            shown=lambda state: state.points is None or 2 * len(state.points) <= MOST_POINTS,
        ),
    ] = False

    @property
    def copies(self) -> int:
        return 2 if self.twice and self.shows("twice") else 1


def _bar(low: float, high: float, row: int, role: Role, stage: int) -> Bars:
    return Bars(low, high, -row - 0.32, -row + 0.32, role=role, opacity=0.55, stage=stage)


def _chart(marks: list[Mark], scores: Scores, title: str) -> Panel:
    names = {-float(row): score.F.title for row, score in enumerate(scores)}
    ticks = {at: f"{at:g}" for at in (0, 0.25, 0.5, 0.75, 1)}
    return Panel(
        marks,
        Axis(0, 1.4, "mean best correlation with random signs", ticks=ticks),
        categories(0.4 - len(scores), 0.6, names),
        title=title,
        weight=2,
    )


def _figure(
    state: Comparison,
    scores: Scores,
    chart: Panel,
    texts: tuple[str, str],
    formula: str,
    question: str,
    **columns: list[bool],
) -> Figure:
    title = plural(len(state.inputs), "input") + (", each twice" if state.copies > 1 else "")
    return Figure(
        *texts,
        [inputs_panel(state, title), chart],
        formula=formula,
        question=question,
        method=f"{WHEN_EXACT} Other values are means of exact maxima. {WHEN_ERROR}",
        table={
            "class": [score.F.name for score in scores],
            **columns,
            "complexity": [None if score.value is None else score.number for score in scores],
            "standard_error": [None if score.value is None else score.error for score in scores],
        },
        progress=min(score.done for score in scores),
    )


def _basis(state: Comparison) -> str:
    n = state.copies * len(state.inputs)
    if n <= MOST_ENUMERATED:
        return f"Exact: all {plural(2**n, 'sign vector')}"
    return f"The same {plural(state.draws_shown, 'draw')} for every class"


def draw_compared(state: Comparison, scores: Scores) -> Figure:
    if not scores:
        return no_inputs(state)
    marks: list[Mark] = []
    for row, score in enumerate(scores):
        role: Role = "muted" if score.value is None else "rademacher"
        marks += [
            _bar(0, score.number, row, role, row + 1),
            Label(max(score.number, 0), -row, score.text, "right", role=role, stage=row + 1),
        ]
    planes = next(score for score in scores if score.F.linear)
    everything = next(score for score in scores if score.F.memorises)
    if everything.value == 1:
        explanation = "One classifier cannot adapt to the signs. "
        explanation += "A class that shatters the points follows them perfectly."
    else:
        explanation = "Repeated inputs can draw opposite signs, and no function follows both. "
        explanation += "So every class scores below 1."
    middle = "" if planes.value is None else f", half-planes {planes.said}"
    headline = f"One classifier scores 0{middle} and all functions {everything.said}"
    return _figure(
        state,
        scores,
        _chart(marks, scores, _basis(state)),
        (headline, explanation),
        formula=COMPLEXITY + r"(\Class) = \mathbb{E}_\sigma\,\mathrm{sup}_{\Classifier\in\Class}\,"
        r"\frac{1}{\Size}\sum \sigma_i \Classifier(X_i)",
        question="Which classes fit random signs best?",
    )


def draw_absolute(state: Comparison, scores: Scores) -> Figure:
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
    title = "Signed → absolute" + (f" (standard errors up to {error:.2g})" if error else "")
    lifted = scores[1]
    sign = r"\approx" if lifted.rounded else "="
    return _figure(
        state,
        scores,
        _chart(marks, scores[::2], title),
        (
            f"An absolute value lifts one classifier's complexity from 0 to {lifted.said}",
            r"It acts as if the class held each $-\Classifier$ too. "
            "Half-planes already do, so they hide the difference.",
        ),
        formula=r"\text{For one }\Classifier\text{: }"
        r"\mathbb{E}_\sigma\frac{1}{\Size}\sum\sigma_i \Classifier(X_i) = 0"
        rf" \qquad \mathbb{{E}}_\sigma|\frac{{1}}{{\Size}}\sum\sigma_i \Classifier(X_i)| "
        f"{sign} {lifted.brief}",
        question="Does an absolute value inside the supremum change the complexity?",
        absolute=[False, True] * (len(scores) // 2),
    )


COMPARED = View(
    "Compare classes",
    WithRepeats,
    lambda state: state.job(ways=(False,)),
    draw_compared,
    controls=("hypothesis", "points", "n", "twice", RESAMPLE),
    more=("distribution", "blobs"),
)
ABSOLUTE = View(
    "Absolute value",
    Comparison,
    lambda state: state.job(ways=(False, True)),
    draw_absolute,
    controls=("hypothesis", "points", "n", RESAMPLE),
    more=("distribution", "blobs"),
)
