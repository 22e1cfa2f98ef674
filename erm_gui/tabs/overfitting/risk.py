"""The opening view: a rule on its sample, beside its training and true error over ε or n."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from erm_gui.experiments.store import remembered
from erm_gui.figure import Axis, Curve, Figure, Gesture, Label, Mark, Panel, Points, Rule, Touch
from erm_gui.figure.text import decimal, percent
from erm_gui.scene.controls import OneOf
from erm_gui.tabs.overfitting.fits import METHOD, Errors, Fit, errors, fit, picture
from erm_gui.tabs.overfitting.fresh import TEST
from erm_gui.tabs.overfitting.state import (
    GROW,
    LEAST_EPSILON,
    MOST_N,
    RESTORE,
    RULES,
    Overfitting,
    PointSequence,
)
from erm_gui.tabs.tab import NEW_SAMPLE, Job, View
from erm_gui.theory import Box, Memoriser

EPSILONS = tuple(float(f"{e:.2g}") for e in LEAST_EPSILON ** np.linspace(1, 0, 17) ** 1.5)
SIZES = tuple(sorted({round(n) for n in np.geomspace(1, MOST_N, 40).tolist()}))
_PATIENCE = 0.006  # seconds that the picture waits for its chart
_BATCH = 4000  # one pass over ε takes up to this many pairs of a ball and a blob


class Risk(Overfitting):
    over: Annotated[
        str,
        OneOf(
            "Plot over",
            "What varies along the chart.",
            {"epsilon": "Mass, ε", "n": r"Points, $\Size$"},
            shown=lambda state: state.uses_epsilon,
        ),
    ] = "epsilon"

    @property
    def over_epsilon(self) -> bool:
        """Whether the chart runs over ε, which only the memoriser has."""
        return self.over == "epsilon" and self.uses_epsilon


@dataclass(frozen=True)
class Result:
    fit: Fit
    curve: dict[float, Errors]  # by ε or by n
    progress: float


@remembered(kilobytes=2)
def _known_risks(sequence: PointSequence, n: int) -> dict[float, float]:
    """Return a dictionary to fill with one sample's true errors, so that moving ε reuses them."""
    return {}


def _over_epsilon(
    sequence: PointSequence, f: Memoriser, training: float
) -> Iterator[dict[float, Errors]]:
    """Yield the chart piece by piece. A ball holds its centre at every ε, so `training` stays."""
    n = len(f.X)
    known, step = _known_risks(sequence, n), max(1, _BATCH // (n * len(f.P.density.sigmas)))
    for start in range(0, len(EPSILONS), step):
        batch = EPSILONS[start : start + step]
        if batch[-1] not in known:
            known.update(zip(batch, f.risks_at(batch).tolist(), strict=True))
        yield {epsilon: Errors(training, known[epsilon]) for epsilon in batch}


def compute(
    sequence: PointSequence, n: int, rule: str, epsilon: float, over_epsilon: bool, window: Box
) -> Iterator[Result]:
    due = time.perf_counter() + _PATIENCE
    found = fit(sequence, n, rule, epsilon, window)
    pieces: Iterator[dict[float, Errors]]
    if over_epsilon and isinstance(found.f, Memoriser):
        pieces, total = _over_epsilon(sequence, found.f, found.errors.training), len(EPSILONS)
    else:
        pieces, total = ({m: errors(sequence, m, rule, epsilon)} for m in SIZES), len(SIZES)
    curve: dict[float, Errors] = {}
    if time.perf_counter() > due + 4 * _PATIENCE:  # a slow picture does not wait for its chart
        yield Result(found, curve, 0.0)
    for piece in pieces:
        curve = curve | piece
        if len(curve) < total and time.perf_counter() > due:
            yield Result(found, curve, len(curve) / total)
            due = time.perf_counter() + 8 * _PATIENCE
    yield Result(found, curve, 1.0)


def _slide(state: Risk, gesture: Gesture) -> Risk:
    if state.over_epsilon:
        return state.replace(epsilon=round(min(max(gesture.x, LEAST_EPSILON), 1), 3))
    return state.replace(n=round(min(max(gesture.x, 1), MOST_N)))


def _chart(state: Risk, found: Fit, x: np.ndarray, curve: np.ndarray) -> Panel:
    if state.over_epsilon:
        axis = Axis(LEAST_EPSILON, 1, r"mass allowed for the balls, $\varepsilon$", log=True)
        now, name = state.epsilon, "ε"
    else:
        axis = Axis(1, MOST_N, r"points in the sample, $\Size$", log=True)
        now, name = state.n, r"$\Size$"
    touch = Touch(f"Click or drag to set {name}.", click=_slide, drag=_slide)
    best, marks = found.bayes_risk, list[Mark]()
    # Lines that crowd together are named in order, at their ends.
    crowded = state.rule == "memoriser" and best > 0.35
    if state.rule == "memoriser":
        along = np.geomspace(axis.low, axis.high, 80)
        least = (1 - (along if state.over_epsilon else np.full(80, state.epsilon))) / 2
        text = r"$(1-\varepsilon)/2$" if crowded else r"at least $(1-\varepsilon)/2$"
        marks.append(Curve(along, least, text, dash="dash", role="bound", stage=2))
        if best < 0.495:
            marks.append(Rule(y=1 - best, label=r"$1-\BayesRisk$", role="muted", stage=2))
    marks += [
        Rule(y=best, label=r"Bayes, $\BayesRisk$", role="muted"),
        Curve(x, curve[:, 0], "training error" if crowded else "", width=2.2, role="training"),
        Curve(x, curve[:, 1], "true error", width=4, stage=1),
        Points(
            [(now, found.errors.training)], size=15, shape="square", role="training", touch=touch
        ),
        Points([(now, found.errors.true)], size=15, stage=1, touch=touch),
    ]
    if not crowded:  # the curve starts at 0
        marks.append(Label(axis.low, 0, "training error", "below", gap=4, role="training"))
    return Panel(marks, axis, Axis(-0.09, 1.03, "error", percent=True), gutter=crowded, touch=touch)


def _texts(state: Risk, found: Fit) -> tuple[str, str]:
    """Return the explanation and the formula."""
    formula, best = found.errors.formula(state.rule), decimal(found.bayes_risk)
    if isinstance(found.f, Memoriser):
        mass = decimal(found.f.mass, 3 if found.f.mass > 0.01 else 4)
        if not float(mass):
            mass = "under 0.0001"
        balls = f"a ball of mass {mass}" if state.n == 1 else f"balls of total mass {mass}"
        floor = (1 - state.epsilon) / 2
        places = 3 if round(floor, 3) == round(floor, 9) else 4  # half of ε can need one more
        formula, least = found.errors.formula(state.rule, places), decimal(floor, places)
        return (
            f"Memorise in {balls}, contradict Bayes elsewhere: a counterexample, not an algorithm."
            if found.bayes_risk < 0.5 - 1e-9
            else f"Memorise coin flips in {balls}: here every rule errs half the time.",
            rf"{formula} \ge (1-\varepsilon)/2 = {least} \qquad \BayesRisk = {best}",
        )
    explanation = (
        "Each place copies the nearest point's label, noise and all."
        if state.rule == "nearest"
        else "No half-plane makes fewer mistakes on this sample."
    )
    bayes = f" The Bayes rule errs on {percent(found.bayes_risk)}."
    return explanation + bayes, rf"{formula} \qquad \BayesRisk = {best}"


def draw(state: Risk, result: Result) -> Figure:
    found, now = result.fit, state.epsilon if state.over_epsilon else state.n
    reached = now <= max(result.curve, default=0)
    rows = sorted((result.curve | ({now: found.errors} if reached else {})).items())
    x, curve = np.array([at for at, _ in rows]), np.array([e for _, e in rows]).reshape(-1, 2)
    explanation, formula = _texts(state, found)
    training = percent(found.errors.training)
    return Figure(
        f"{RULES[state.rule]}: training error {training}, true error {percent(found.errors.true)}",
        explanation,
        [picture(state, found), _chart(state, found, x, curve)],
        formula=formula,
        question=f"The training error is {training}. What is the true error?",
        method=METHOD,
        table={
            "epsilon" if state.over_epsilon else "n": x,
            "training_error": curve[:, 0],
            "true_error": curve[:, 1],
            "bayes_risk": np.full(len(x), found.bayes_risk),
        },
        progress=result.progress,
    )


VIEW = View(
    "Training and true error",
    Risk,
    lambda s: Job.of(compute, s.sequence, s.n, s.rule, s.epsilon, s.over_epsilon, s.window),
    draw,
    controls=("distribution", "rule", "n", "epsilon", "over", NEW_SAMPLE, TEST),
    more=("noise", "blobs", RESTORE),
    playback=GROW,
)
