"""The U-curve: nested grid histograms at one sample size."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Annotated

import numpy as np

from erm_gui.experiments.store import remembered
from erm_gui.figure import Axis, Curve, Figure, Gesture, Mark, Panel, Points, Rule, Touch
from erm_gui.figure.text import count, decimal, percent, plural
from erm_gui.scene.controls import OneOf
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.marks import bayes_boundary, rings_of, shaded
from erm_gui.tabs.erm import fits, split
from erm_gui.tabs.erm.fits import Sample, Scored
from erm_gui.tabs.erm.state import Erm
from erm_gui.theory import GaussianMixture
from erm_gui.theory.arrays import Floats
from erm_gui.theory.classes.grid_histograms import GridHistograms
from erm_gui.theory.learners.grid_choice import GRIDS
from erm_gui.theory.learners.histogram_risk import expected_risk

_GRID = OneOf(
    "Grid shown",
    "Automatic follows the best grid.",
    {0: "Automatic"} | {k: f"{k}×{k}" for k in GRIDS},
    shown=lambda state: not state.uses_class,
)
_CELLS_AXIS = Axis(
    0.85, 75, "cells a side, $k$: powers of two", log=True, ticks={k: str(k) for k in GRIDS}
)
_WITHOUT_A_BEST = 4  # the grid first shown on a user's own points
_MORE = 10  # the second curve has this many times the points


class WithGrid(Erm):
    grid: Annotated[int, _GRID] = 0


@dataclass(frozen=True)
class Grids:
    sample: Sample
    grid: int  # the one shown
    fit: Scored
    training: Floats  # each curve has one value for each of GRIDS
    bayes: list[Floats] | None = None
    approximation: Floats | None = None
    excess: Floats | None = None
    excess_with_more: Floats | None = None


@remembered()
def _approximation(P: GaussianMixture) -> Floats:
    return np.array([P.risk(GridHistograms(k).best(P)) for k in GRIDS]) - P.bayes_risk


@remembered()
def _excess(P: GaussianMixture, n: int, k: int) -> float:
    return expected_risk(GridHistograms(k), P, n) - P.bayes_risk


def _bottom(curve: Floats) -> int:
    return int(curve.round(6).argmin())


def compute(
    points: PointSet | None, P: GaussianMixture, n: int, seed: int, grid: int
) -> Iterator[Grids | Sample | None]:
    sample = Sample.of(points, P, n, seed)
    X, y, n = sample.X, sample.y, len(sample)
    if not n:
        yield sample
        return
    fitted = {k: GridHistograms(k, sample.points.box).fit(X, y) for k in GRIDS}
    training = np.array([f.errors(X, y) / n for f in fitted.values()])
    if points is not None:
        grid = grid or _WITHOUT_A_BEST
        yield Grids(sample, grid, sample.scored(fitted[grid]), training)
        return
    values = []
    for size, k in product((n, _MORE * n), GRIDS):
        values.append(_excess(P, size, k))
        yield None
    excess, more = np.reshape(values, (2, -1))
    grid = grid or GRIDS[_bottom(excess)]
    fit = sample.scored(fitted[grid])
    yield Grids(sample, grid, fit, training, rings_of(P.bayes), _approximation(P), excess, more)


def _pick(state: WithGrid, gesture: Gesture) -> WithGrid:
    return state.replace(grid=min(GRIDS, key=lambda k: abs(math.log(k / gesture.x))))


_PICK = Touch("Click or drag to show that grid's fit on the left.", click=_pick, drag=_pick)


def draw(state: WithGrid, found: Grids | Sample) -> Figure:
    if isinstance(found, Sample):
        return fits.nothing_to_fit(state.placed)
    k, n, shown = found.grid, len(found.sample), GRIDS.index(found.grid)
    stage = 2 if found.excess is not None and not state.grid else 0  # the best grid is an answer
    under: list[Mark] = [shaded(found.fit.rings, width=2 if k < 32 else 1, stage=stage)]
    if found.bayes is not None:
        under.append(bayes_boundary(found.bayes, label="Bayes"))
    hidden = state.revealed is not None and state.revealed < stage
    title = "One sample" if hidden else f"ERM on {k}×{k} cells"
    left = fits.sample_plane(state, found.sample, under, title=title)
    if found.excess is None or found.approximation is None or found.excess_with_more is None:
        return _training_only(found, left)

    excess, approximation, more = found.excess, found.approximation, found.excess_with_more
    bottom, next_bottom = _bottom(excess), _bottom(more)
    top = 1.2 * max(excess.max(), 0.05)
    marks = [
        Rule(x=k, role="muted", stage=stage),
        *split.split_marks(GRIDS, approximation, excess, ("approximation", plural(n, "point"))),
        Curve(GRIDS, more, plural(_MORE * n, "point"), width=2, dash="dash", role="muted", stage=3),
        Points([(GRIDS[next_bottom], more[next_bottom])], size=11, role="muted", stage=3),
        Points([(GRIDS[bottom], excess[bottom])], size=16, stage=2),
        *split.area_name("estimation", GRIDS, approximation, excess, top, k),
    ]
    y = Axis(0, top, split.EXCESS_AXIS)
    chart = Panel(marks, _CELLS_AXIS, y, gutter=True, touch=_PICK, weight=1.5)
    return Figure(
        *_texts(n, excess, more),
        [left, chart],
        formula=rf"k = {k} \qquad " + split.split_formula(approximation[shown], excess[shown]),
        question="Does a richer class always do better?",
        method="The curves are means over all samples, summed from binomial probabilities and not "
        "simulated. They are within 0.00001. "
        "Only powers of two are tried, as each such grid refines the last. "
        "Tied and empty cells say −1.",
        table={
            "k": GRIDS,
            "approximation": approximation,
            "estimation": excess - approximation,
            "excess risk": excess,
            f"excess risk with {_MORE} times the points": more,
        },
    )


def _texts(n: int, excess: Floats, more: Floats) -> tuple[str, str]:
    """Return the headline and the explanation."""
    if excess.max() <= 1e-5:
        return (
            "On this distribution each of these grids is as good as Bayes",
            "So is one label everywhere: there is nothing to learn.",
        )
    least = float(excess.min())
    best, later = (f"{k}×{k}" for k in (GRIDS[_bottom(curve)] for curve in (excess, more)))
    return (
        f"With {plural(n, 'point')}, none of these grids beats {best}: "
        f"{decimal(least, split.places_to_see(least))} above Bayes",
        "Finer cells can follow more detail, but each has fewer points to vote. "
        f"At {count(_MORE * n)} points, none of them beats {later}.",
    )


def _training_only(found: Grids, left: Panel) -> Figure:
    k, training = found.grid, found.training
    marks = [
        Rule(x=k, role="muted"),
        Curve(GRIDS, training, role="training", stage=1),
        Points(np.column_stack([GRIDS, training]), role="training", stage=1),
    ]
    return Figure(
        f"The training error is {percent(training[0], 1)} on one cell, "
        f"and {percent(training[-1], 1)} on {GRIDS[-1]}×{GRIDS[-1]} cells",
        f"{fits.NO_TRUE_RISK} Nothing here shows which grid is best.",
        [left, Panel(marks, _CELLS_AXIS, Axis(-0.02, 0.55, "training error"), touch=_PICK)],
        formula=rf"k = {k} \qquad \TrainingError(\Erm) = {decimal(found.fit.training)}",
        question="What do finer grids do to the training error?",
        method=f"The training errors are exact. {fits.NO_TRUE_RISK}",
        table={"k": GRIDS, "training error": training},
    )
