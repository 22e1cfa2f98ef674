"""Choosing a grid without the true risk: by training error, a penalty, or a hold-out set."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

import numpy as np

from erm_gui.experiments import stream
from erm_gui.experiments.grid_choice import SAMPLES, Trials, many_samples
from erm_gui.figure import Axis, Bars, Curve, Figure, Label, Mark, Panel, Points, Role
from erm_gui.figure.marks import Dash, Shape
from erm_gui.figure.text import count, decimal, plural
from erm_gui.scene.controls import OneOf, Slider
from erm_gui.scene.distribution import is_sampling
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.delta import Delta
from erm_gui.tabs.common.estimate import Estimate
from erm_gui.tabs.common.marks import rings_of, shaded
from erm_gui.tabs.erm import fits
from erm_gui.tabs.erm.fits import Sample
from erm_gui.tabs.erm.split import places_to_see
from erm_gui.tabs.erm.state import PUT_AWAY, RESAMPLE, Erm
from erm_gui.tabs.tab import CAN_WAIT, NEW_SAMPLE, Job, Playback, View
from erm_gui.theory import GaussianMixture, bounds
from erm_gui.theory.arrays import Floats
from erm_gui.theory.classes.grid_histograms import GridHistograms
from erm_gui.theory.learners import grid_choice
from erm_gui.theory.learners.grid_choice import GRIDS, Fits, least

_PENALTIES = {"rademacher": "Rademacher", "vc": "VC"}
_SIZE = Slider(
    r"Points, $\Size$", "The size of the sample.", 10, 100_000, log=True, shown=is_sampling
)
_PENALTY = OneOf(
    "Penalty", "The bound that structural risk minimisation adds to the training error.", _PENALTIES
)
_HELD_OUT = Slider(
    "Share held out", "These points score the fits, and take no part in them.", 0.05, 0.5, False, 2
)
_SIZES = (10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000)
_NAMES = [f"{k}×{k}" for k in GRIDS]
_QUESTION = "A learner never sees the true risk. Which grid should it pick?"
_TRUTH, _COSTS = 4, 5  # stages, after one for each rule


class Choice(Erm):
    size: Annotated[int, _SIZE] = 1000
    penalty: Annotated[str, _PENALTY] = "rademacher"
    held_out: Annotated[float, _HELD_OUT] = 0.2
    delta: Delta = 0.05

    @property
    def uses_class(self) -> bool:
        return False

    @property
    def uses_seed(self) -> bool:
        return True

    @property
    def placed(self) -> PointSet:
        if self.points is not None:
            return self.points
        return PointSet.of(*self.P.sample(self.size, stream(self.seed, 0)))


@dataclass(frozen=True, eq=False)
class Choices:
    n: int
    held: int
    fits: Fits
    rings: list[Floats] | None = None  # of the hold-out's choice, on a user's points
    risk: Floats | None = None
    trials: Trials | None = None


class _Rule(NamedTuple):
    name: str
    curve: str
    role: Role
    dash: Dash
    shape: Shape


def compute(
    points: PointSet | None, P: GaussianMixture, size: int, share: float, seed: int
) -> Iterator[Any]:
    sample = Sample.of(points, P, size, seed)
    X, y, n, box = sample.X, sample.y, len(sample), sample.points.box
    if n < 2:
        yield sample
        return
    held = max(1, round(share * n))
    out = stream(seed, 2).permutation(n) < held  # at random, as tables are often sorted
    kept_counts, held_counts = (grid_choice.cell_counts(X[i], y[i], box) for i in (~out, out))
    found = Choices(n, held, grid_choice.fit_grids(kept_counts, held_counts))
    if points is not None:
        chosen = GridHistograms(GRIDS[least(found.fits.held_out)], box).fit(X[~out], y[~out])
        yield replace(found, rings=rings_of(chosen, box))
        return
    risk = grid_choice.errors(kept_counts + held_counts, grid_choice.cell_masses(P))
    yield (found := replace(found, risk=risk))
    yield CAN_WAIT
    yield from (replace(found, trials=trials) for trials in many_samples(P, n - held, held, seed))


def _rules(state: Choice) -> list[_Rule]:
    role: Role = "bound" if state.penalty == "vc" else "rademacher"
    return [
        _Rule("Training error", "training error", "training", "solid", "disc"),
        _Rule(f"{_PENALTIES[state.penalty]} penalty", "with penalty", role, "dash", "square"),
        _Rule("Hold-out", "held-out error", "user", "dashdot", "diamond"),
    ]


def _scores(state: Choice, n: int, seen: Fits) -> list[Floats]:
    """Return what each rule minimises."""
    penalties = grid_choice.penalties(state.penalty, seen.complexity, n, state.delta)
    return [seen.training, seen.training + penalties, seen.held_out]


def costs(state: Choice, trials: Trials) -> list[Estimate]:
    """Return how far each rule's true risk lies above that of the same sample's best grid."""
    rows, best = np.arange(len(trials.risk)), trials.risk.min(axis=1)
    risks = trials.risk, trials.risk, trials.kept_risk
    return [
        Estimate.of((risk[rows, least(scores)] - best).round(12))
        for risk, scores in zip(risks, _scores(state, state.size, trials.fits), strict=True)
    ]


def _chart(state: Choice, found: Choices, scores: list[Floats]) -> Panel:
    # One cell errs on at most half, and its penalty depends on n alone. So the axis holds still.
    top = 1.12 * max(0.5 + scores[1][0] - scores[0][0], scores[2].min())
    x = Axis(0.75, 85, "cells a side, $k$", log=True, ticks={k: str(k) for k in GRIDS})
    marks: list[Mark] = []
    if top > 1.1:
        marks += [
            Bars(x.low, x.high, 1, top, role="muted", opacity=0.1),
            Label(x.high, 1 + (top - 1) / 4, "says nothing", "left", role="muted"),
        ]
    curves = list(zip(_rules(state), scores, strict=True))
    if found.risk is not None:
        curves.append((_Rule("", "true risk", "ink", "solid", "ring"), found.risk))
    for stage, (rule, values) in enumerate(curves, 1):
        style: dict[str, Any] = {"role": rule.role, "stage": stage}
        k, score = GRIDS[least(values)], values.min()
        at, heights = _below(values, top)
        ends_inside = at[-1] == GRIDS[-1]
        marks += [
            Curve(at, heights, rule.curve if ends_inside else "", dash=rule.dash, **style),
            Points([(k, score)], size=30 if stage == _TRUTH else 19, shape=rule.shape, **style),
        ]
        if not ends_inside:
            x_near_top = _below(values, 0.92 * top)[0][-1]
            marks.append(Label(x_near_top, 0.92 * top, rule.curve, gap=16, **style))
    title = f"{'One sample of' if state.sampling else 'Your'} {plural(found.n, 'point')}"
    y = Axis(-0.04 * top, top, "error")
    return Panel(marks, x, y, title=f"{title}; each least value is marked", gutter=True, weight=1.9)


def _below(values: Floats, top: float) -> tuple[Floats, Floats]:
    """Return a curve over the grids, up to where it leaves the chart for good."""
    at, inside = np.array(GRIDS, dtype=float), np.flatnonzero(values <= top)
    if not len(inside) or (last := inside[-1]) == len(GRIDS) - 1:
        return at, values
    leaves = at[last] * 2 ** ((top - values[last]) / (values[last + 1] - values[last]))
    return np.r_[at[: last + 1], leaves], np.r_[values[: last + 1], top]


def _cost_bars(state: Choice, picks: list[str], found: list[Estimate]) -> Panel:
    scale = max([0.3, *(cost.mean for cost in found)])
    places = places_to_see(*(cost.mean for cost in found))
    marks: list[Mark] = []
    for i, (rule, pick) in enumerate(zip(_rules(state), picks, strict=True)):
        y, role = 2.3 - i, rule.role
        marks += [
            Label(0, y + 0.5, rule.name, "right", 0, 22, bold=True, role=role),
            Label(0, y + 0.27, f"picks {pick} here", "right", 0, role=role, stage=i + 1),
        ]
        if found:
            end, text = max(found[i].mean / scale, 0.01), decimal(found[i].mean, places)
            marks += [
                Bars(0, end, y - 0.12, y + 0.1, role=role, stage=_COSTS),
                Label(end, y, text, "right", size=22, role=role, stage=_COSTS),
            ]
    title = f"Mean cost in {SAMPLES} samples"
    return Panel(marks, Axis(0, 1.35), Axis(0, 3), kind="bare", title=title)


def _too_few(points: PointSet) -> Figure:
    return replace(
        fits.nothing_to_fit(points),
        headline="Too few points to choose a grid",
        explanation="It takes one point to fit, and one to hold out.",
        question=_QUESTION,
        table={"points": [len(points)]},
    )


def draw(state: Choice, found: Choices | Sample) -> Figure:
    if isinstance(found, Sample):
        return _too_few(state.placed)
    scores = _scores(state, found.n, found.fits)
    picks = [_NAMES[least(values)] for values in scores]
    penalty = _PENALTIES[state.penalty]
    slack = bounds.finite_class(found.held, len(GRIDS), state.delta)
    figure = Figure(
        f"Training error picks {picks[0]}, the {penalty} penalty {picks[1]}, "
        f"and hold-out {picks[2]}",
        "",
        [_chart(state, found, scores)],
        formula=rf"\text{{penalty: }}\Risk \le {_rounded_up(scores[1].min())} \qquad "
        rf"\text{{hold-out: }}\Risk \le {_rounded_up(scores[2].min())} + {_rounded_up(slack)} "
        rf"\qquad \text{{each with chance}} \ge {1 - state.delta:g}",
        question=_QUESTION,
        method=f"Errors and complexities are exact. Each of the {len(GRIDS)} grids gets an equal "
        f"share of δ. Hold-out scores fits to {count(found.n - found.held)} of the points on the "
        f"other {count(found.held)}, adds the finite-class bound with M = {len(GRIDS)}, and does "
        "not refit. The coarsest grid wins a tie.",
        table={
            "k": GRIDS,
            "training error": scores[0],
            "with penalty": scores[1],
            "held-out error": scores[2],
        },
    )
    if found.risk is None:
        fit = shaded(found.rings or [], width=2, stage=3)
        return replace(
            figure,
            explanation="Shaded is the hold-out's choice. The true risk is unknown, and the bounds "
            "assume independent points.",
            method=f"{figure.method} The grids divide the points' own range, which the bounds "
            "take as fixed beforehand.",
            panels=[fits.editable_plane(state.placed, [fit], weight=1.3), *figure.panels],
        )
    spent = costs(state, found.trials) if found.trials else []
    done = len(found.trials.risk) if found.trials else 0
    best = f"The true risk, which no rule sees, is least at {_NAMES[least(found.risk)]}."
    if np.ptp(found.risk) < 1e-9:
        best = "Here every grid has the same true risk."
    told = "; ".join(f"{r.name}: {cost}" for r, cost in zip(_rules(state), spent, strict=False))
    return replace(
        figure,
        explanation=f"{best} A rule's cost is its true risk above that of the best grid.",
        panels=[*figure.panels, _cost_bars(state, picks, spent)],
        method=f"{figure.method} True risks are computed. Costs are estimated from {SAMPLES} more "
        f"samples, with one standard error. {told}",
        table={**figure.table, "true risk": found.risk},
        progress=done / SAMPLES,
    )


def _rounded_up(bound: float) -> str:
    return decimal(np.ceil(1000 * bound - 1e-9) / 1000)


_NEW_SPLIT = replace(
    NEW_SAMPLE, label="New split", help="Hold out other points.", shown=lambda s: not s.sampling
)
VIEW = View(
    "Choosing a class",
    Choice,
    lambda s: Job.of(compute, s.points, s.P, s.size, s.held_out, s.seed),
    draw,
    controls=("distribution", "size", "penalty", "held_out", RESAMPLE, _NEW_SPLIT, PUT_AWAY),
    more=("delta", "noise"),
    playback=Playback("size", lambda s: _SIZES if s.sampling else [s.size], seconds=0.8),
)
