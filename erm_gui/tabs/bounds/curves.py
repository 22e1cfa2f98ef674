"""The measured deviation and the bounds on it, as n grows."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from erm_gui.experiments.deviations import Measurements, crossing
from erm_gui.figure import (
    Axis,
    Bars,
    Curve,
    Figure,
    Gesture,
    Label,
    Mark,
    Panel,
    Points,
    Region,
    Rule,
    Touch,
    band,
)
from erm_gui.figure.text import count
from erm_gui.tabs.bounds import wording
from erm_gui.tabs.bounds.curve_settings import Curves
from erm_gui.tabs.bounds.series import BoundCurve, Plotted
from erm_gui.tabs.bounds.state import FIRST, PUT_AWAY
from erm_gui.tabs.tab import NEW_SAMPLE, Playback, View
from erm_gui.theory.arrays import Floats


def _open_sample(state: Curves, gesture: Gesture) -> Curves:
    row, trial = divmod(gesture.index, state.trials)
    return state.replace(view="sample", size=state.measured[row], trial=trial + 1)


_DOT = Touch(
    r"Click to see this sample, and the classifier that attains $\Deviation$.", click=_open_sample
)


def _axes(state: Curves) -> tuple[Axis, Axis]:
    """Return axes that depend on neither the samples nor δ."""
    name = "deviation or excess risk" if state.excess else "deviation"
    if not state.log:
        return Axis(0, state.reach, r"sample size $\Size$"), Axis(0, 1.25, name)
    # The axis ends at a value that dots seldom fall below, which is lower for simpler classes.
    v = state.F.vc_dimension
    least = 0.01 if state.excess else 0.05 if state.fitted or v < 1 else 0.12 if v < 3 else 0.5
    return (
        Axis(FIRST, state.reach, r"sample size $\Size$", log=True),
        Axis(least / math.sqrt(state.reach), 10 if state.excess else 5, name, log=True),
    )


def _joined(state: Curves, sizes: tuple[int, ...], *curves: Floats) -> tuple[ArrayLike, ...]:
    """Return x and each y, joined by power laws: straight on log axes, and smooth on others."""
    if state.log or not sizes:
        return sizes, *curves
    x = np.geomspace(sizes[0], sizes[-1], 4 * len(sizes) - 3)
    logs = (np.interp(np.log(x), np.log(sizes), np.log(np.maximum(y, 1e-9))) for y in curves)
    return x, *map(np.exp, logs)


def _samples(state: Curves, plotted: Plotted, floor: float) -> Iterator[Mark]:
    """Yield the dots, or the paths. A value below the axis sits on it, hollow."""
    dots = np.maximum(plotted.dots, floor)
    places = np.column_stack([np.repeat(plotted.sizes, state.trials), dots.ravel()])
    if state.paths:
        yield from (Curve(plotted.sizes, path, width=1.2, opacity=0.35, stage=1) for path in dots.T)
    else:
        spread = np.quantile(dots, [0.05, 0.95], axis=1)
        yield Region(band(*_joined(state, plotted.sizes, *spread)), opacity=0.12, stage=1)
    yield Points(places, size=3 if state.paths else 6, opacity=0.4, stage=1, touch=_DOT)
    yield Points(places[plotted.dots.ravel() < floor], size=10, shape="ring", role="muted", stage=1)
    for stage, bound in enumerate(plotted.bounds, 2):
        failed = places[np.flatnonzero(bound.failed)]
        yield Points(failed, size=15, shape="ring", role="alert", stage=stage)


def _below_one(state: Curves, plotted: Plotted, bound: BoundCurve, stage: int) -> Iterator[Mark]:
    """Mark the n from which a bound says something."""
    g = bound.guarantee
    if not len(bound.values) or not bound.values[0] >= 1 > bound.values[-1]:
        return
    if g.complexity:
        n = crossing(plotted.sizes, bound.values, 1) or FIRST
        text = rf"$\Size$ ≈ {count(wording.roughly(n))}"
    else:
        n = g.least_n(state, 1) or FIRST
        text = rf"$\Size$ = {count(n)}"
    yield Points([(n, 1)], size=13, role=g.role, stage=stage)
    crowded = len(plotted.bounds) > 3 and bound is not plotted.bounds[0]
    if not crowded and (state.log or not g.complexity):
        yield Label(n, 1, text, role=g.role, stage=stage)


def _readout(state: Curves, plotted: Plotted, floor: float, gesture: Gesture) -> list[Mark]:
    """Read every curve at the measured size nearest to the pointer."""
    if not plotted.sizes:
        return []
    scale = np.log if state.log else np.asarray
    row = int(np.abs(scale(plotted.sizes) - scale(max(gesture.x, 1))).argmin())
    n, top = plotted.sizes[row], _axes(state)[1].high
    marks: list[Mark] = [Rule(x=n, role="muted", width=1.5)]
    labelled = n == plotted.sizes[-1] < state.reach  # the curves' labels already stand here
    for series in plotted.series:
        if row < len(series.values) and not labelled:
            at = n, min(max(series.values[row], floor), top)
            marks.append(Points([at], size=11, role=series.role))
            marks.append(Label(*at, wording.value(series.values[row]), role=series.role, bold=True))
    return [*marks, Label(n, floor, rf"$\Size$ = {count(n)}", role="muted")]


def draw(state: Curves, measured: Measurements) -> Figure:
    plotted, (x, y) = Plotted(state, measured), _axes(state)
    middle = math.sqrt(y.high) if state.log else (1 + y.high) / 2
    marks: list[Mark] = [Bars(x.low, x.high, 1, y.high, role="muted", opacity=0.1)]
    if plotted.sizes:
        marks += _samples(state, plotted, y.low)
    for stage, bound in enumerate(plotted.bounds, 2):
        g, sizes = bound.guarantee, plotted.sizes[: len(bound.values)]
        if g.complexity and sizes:
            errors = 2 * plotted.complexity_errors
            ring = band(*_joined(state, sizes, bound.values - errors, bound.values + errors))
            marks.append(Region(ring, role=g.role, opacity=0.2, stage=stage))
        marks += _below_one(state, plotted, bound, stage)
    for stage, series in enumerate(plotted.series, 1):
        # A curve with nothing to show yet still claims its room in the gutter.
        last = wording.value(series.values[-1] if len(series.values) else 0)
        at, heights = _joined(state, plotted.sizes[: len(series.values)], series.values.clip(y.low))
        style = series.width, series.dash
        marks.append(Curve(at, heights, series.name, *style, last, role=series.role, stage=stage))
    marks.append(Label(x.high, middle, "says nothing", gap=10, role="muted"))
    return Figure(
        wording.headline(state, plotted),
        wording.explanation(state, plotted),
        [Panel(marks, x, y, gutter=True, hover=partial(_readout, state, plotted, y.low))],
        formula=wording.formula(state, plotted),
        question=wording.question(state, plotted),
        method=wording.method(state, plotted),
        table=plotted.table(),
        progress=plotted.progress,
    )


_CURVES = ("vc", "growth", "finite", "rademacher", "expected", "fitted", "excess")
VIEW = View(
    r"Bounds against $\Size$",
    Curves,
    lambda state: state.job(state.measures),
    draw,
    controls=("hypothesis", "distribution", PUT_AWAY, "n", "delta", NEW_SAMPLE),
    more=(*_CURVES, "log", "confidence", "horizon", "trials", "noise"),
    playback=Playback("n", lambda state: state.sizes, seconds=0.35, autoplay=True),
)
