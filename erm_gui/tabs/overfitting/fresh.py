"""New points rain onto the picture, and their share of mistakes settles on the true error."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from erm_gui.experiments import stream
from erm_gui.experiments.runner import FEWEST_FOR_ERROR
from erm_gui.figure import Axis, Curve, Figure, Mark, Panel, Points, Region, Rule, band
from erm_gui.figure.text import count, percent, plural
from erm_gui.refusal import capitalised
from erm_gui.scene.controls import Slider
from erm_gui.tabs.common.estimate import Estimate
from erm_gui.tabs.common.marks import marker_size
from erm_gui.tabs.overfitting.fits import METHOD, SUBJECTS, Fit, fit, picture
from erm_gui.tabs.overfitting.state import RESTORE, Overfitting, PointSequence
from erm_gui.tabs.tab import NEW_SAMPLE, Action, Job, Playback, View
from erm_gui.theory import Box
from erm_gui.theory.arrays import Floats, Signs

MOST_FRESH = 2000
# A drizzle that can be followed point by point, and then a downpour.
_DROPS = sorted({0, *(round(m) for m in np.geomspace(1, MOST_FRESH, 140).tolist())})
RAIN = Playback("fresh", lambda state: _DROPS, seconds=0.08)
TEST = Action(
    "Test on fresh points",
    "Rain new points onto the picture and mark the mistakes.",
    lambda state: state.replace(view="fresh", fresh=0),
    plays=RAIN,
)


class Fresh(Overfitting):
    fresh: Annotated[
        int, Slider("Fresh points", "How many new points test the rule.", 0, MOST_FRESH)
    ] = 100


@dataclass(frozen=True)
class Result:
    fit: Fit
    X: Floats
    y: Signs
    predicted: Signs


def compute(
    sequence: PointSequence, n: int, rule: str, epsilon: float, window: Box
) -> Iterator[Result]:
    found = fit(sequence, n, rule, epsilon, window)
    X, y = sequence.P.sample(MOST_FRESH, stream(sequence.seed, 1))
    yield Result(found, X, y, found.f.predict(X))


def _margin(risk: float, m: Floats | int) -> Floats:
    """Return two standard errors of the share of mistakes among m fresh points."""
    return 2 * np.sqrt(risk * (1 - risk) / m)


def _chart(found: Fit, shares: Floats) -> Panel:
    risk, along = found.errors.true, np.geomspace(1, MOST_FRESH, 80)
    margin, m = _margin(risk, along), np.arange(1, len(shares) + 1)
    expected = band(along, np.maximum(risk - margin, 0), np.minimum(risk + margin, 1))
    marks: list[Mark] = [
        Region(expected, role="muted", opacity=0.15, stage=2),
        Rule(
            y=found.errors.training,
            label="training error",
            width=2.2,
            dash="solid",
            role="training",
        ),
        Rule(y=risk, label="true error", width=2.5, dash="dash", stage=2),
        Curve(m, shares, "share wrong", role="alert", stage=1),
        Points(np.column_stack([m, shares])[-1:], size=15, role="alert", stage=1),
    ]
    axis = Axis(1, MOST_FRESH, "fresh points tested", log=True)
    return Panel(marks, axis, Axis(-0.12, 1.1, "error", percent=True))


def draw(state: Fresh, result: Result) -> Figure:
    found, m, subject = result.fit, state.fresh, SUBJECTS[state.rule]
    X, y, predicted = result.X[:m], result.y[:m], result.predicted[:m]
    wrong = predicted != y
    shares = np.cumsum(wrong) / np.arange(1, m + 1)
    size = min(9.0, marker_size(m))
    rain = Points(X, y, size), Points(X[wrong], None, 1.9 * size, "ring", role="alert", stage=1)
    question = f"How many fresh points will {subject} get wrong?"
    headline, formula = question, found.errors.formula(state.rule)
    if m:
        tally = f"{count(wrong.sum())} of {plural(m, 'fresh point')}"
        headline = f"{capitalised(subject)} gets {tally} wrong: {percent(shares[-1])}"
        margin = float(_margin(found.errors.true, m)) if m >= FEWEST_FOR_ERROR else None
        formula += rf" \qquad \text{{share wrong}} = {Estimate(shares[-1], margin).tex}"
    return Figure(
        headline,
        "Mistakes are ringed. Their share settles on the true error; the band is two standard "
        "errors.",
        [picture(state, found, *rain), _chart(found, shares)],
        formula=formula,
        question=question,
        method=f"{METHOD} The share wrong estimates the true error. "
        f"± is two standard errors, given from {FEWEST_FOR_ERROR} points on.",
        table={
            "x1": X[:, 0],
            "x2": X[:, 1],
            "label": y,
            "predicted": predicted,
            "share_wrong": shares,
        },
    )


VIEW = View(
    "Fresh points",
    Fresh,
    lambda s: Job.of(compute, s.sequence, s.n, s.rule, s.epsilon, s.window),
    draw,
    controls=("distribution", "rule", "fresh", NEW_SAMPLE, TEST, RESTORE),
    more=("n", "epsilon", "noise", "blobs"),
    playback=RAIN,
)
