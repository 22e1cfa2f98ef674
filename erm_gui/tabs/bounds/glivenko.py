"""Glivenko–Cantelli: the empirical distribution function of x₁ closes in on the true one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from erm_gui.experiments.deviations import Source
from erm_gui.experiments.glivenko import (
    Gap,
    both_sides,
    empirical_function,
    largest_gap,
    largest_gaps,
    sorted_sample,
    true_function,
)
from erm_gui.figure import Axis, Curve, Figure, Label, Mark, Panel, Points
from erm_gui.figure.text import decimal, plural
from erm_gui.refusal import Refusal
from erm_gui.scene.controls import Ceiling
from erm_gui.tabs.bounds.state import PUT_AWAY, SAMPLE_SIZE, OnSource, ladder
from erm_gui.tabs.bounds.wording import compared, value
from erm_gui.tabs.common.delta import Delta
from erm_gui.tabs.common.marks import axis_names
from erm_gui.tabs.tab import NEW_SAMPLE, Job, Playback, View
from erm_gui.theory import Box, Population, bounds
from erm_gui.theory.arrays import Floats

MOST_STEPS = 10_000  # the largest n, and so the most steps in the empirical function
STEPS = ladder(1, MOST_STEPS, 14)
_MOST_RISERS = 600  # only this many jumps are drawn; the others are lower than a pixel
_MOST_RUG = 200
_CEILING = Ceiling(MOST_STEPS, "By then the two functions are a pixel or two apart.")


class Glivenko(OnSource):
    size: Annotated[int, replace(SAMPLE_SIZE, ceiling=lambda state: _CEILING)] = 32
    delta: Delta = 0.05


def _span(source: Source, box: Box, gap: Gap) -> tuple[float, float]:
    """Return the range of t to show. It holds every blob, and the largest gap."""
    ends = [box.left, box.right, gap.t]
    if not isinstance(source, Population):
        ends += (source.means[:, 0] + np.outer([-2.5, 2.5], source.sigmas)).ravel().tolist()
    return min(ends), max(ends)


@dataclass(frozen=True, eq=False)
class Functions:
    span: tuple[float, float]
    t: Floats
    empirical: Floats
    true: Floats
    rug: Floats
    gap: Gap
    sizes: list[int]
    gaps: list[float]


def compute(source: Source, box: Box, seed: int, size: int) -> Iterator[Functions]:
    if size > MOST_STEPS:
        raise Refusal(f"this view stops at {MOST_STEPS:,} points, not {size:,}")
    ordered, true = sorted_sample(source, seed, size), true_function(source)
    gap = largest_gap(ordered, true)
    risers = np.r_[ordered[:: 1 + size // _MOST_RISERS], gap.t]
    if isinstance(source, Population):
        risers = np.r_[risers, source.X[:_MOST_RISERS, 0]]
    span = _span(source, box, gap)
    t = np.unique(np.r_[np.linspace(*span, 200), both_sides(risers)])
    earlier = [n for n in STEPS if n < size]
    gaps = [*largest_gaps(source, seed, earlier), gap.size]
    rug = ordered if size <= _MOST_RUG else np.empty(0)
    yield Functions(
        span, t, empirical_function(ordered)(t), true(t), rug, gap, [*earlier, size], gaps
    )


def _functions(state: Glivenko, found: Functions) -> Panel:
    t, empirical, true = found.gap
    marks: list[Mark] = [
        Points(np.column_stack([found.rug, 0 * found.rug]), size=8, role="training", opacity=0.5),
        Curve(found.t, found.true, width=2.5, dash="dash"),
        Curve(found.t, found.empirical, width=3, role="training"),
        Curve([t, t], [empirical, true], width=5, role="alert", stage=1),
        Points([(t, empirical), (t, true)], size=10, role="alert", stage=1),
        Label(t, (empirical + true) / 2, "largest gap", gap=14, role="alert", stage=1),
    ]
    # The two curves intertwine, so their names stand in the corner that neither visits.
    marks.append(Label(found.span[0], 0.93, "true $F$, dashed"))
    marks.append(Label(found.span[0], 0.83, r"empirical $\EmpiricalCdf$", role="training"))
    axes = None if state.points is None else axis_names(state.points)
    name = axes[0] if axes else "first coordinate $t$"
    return Panel(marks, Axis(*found.span, name), Axis(0, 1, "share up to $t$"))


def _history(state: Glivenko, found: Functions) -> Panel:
    ends, floor = (1, MOST_STEPS), 0.002
    limit = [bounds.finite_class(n, 1, state.delta) for n in ends]
    gaps = np.maximum(found.gaps, floor)
    marks: list[Mark] = [
        Curve(ends, limit, "DKW bound", dash="dash", role="bound", stage=2),
        Curve(found.sizes, gaps, width=3, role="alert", stage=1),
        Points([(state.size, gaps[-1])], role="alert", stage=1),
    ]
    x = Axis(
        *ends, r"sample size $\Size$", log=True, ticks={n: f"{n:,}" for n in (1, 100, MOST_STEPS)}
    )
    return Panel(marks, x, Axis(floor, 2, "largest gap", log=True), weight=0.6)


def draw(state: Glivenko, found: Functions) -> Figure:
    gap, limit = found.gap.size, bounds.finite_class(state.size, 1, state.delta)
    written, relation, decimals = compared(gap, limit)
    return Figure(
        rf"On {plural(state.size, 'point')} the largest gap "
        rf"between $\EmpiricalCdf$ and $F$ is {value(gap)}",
        r"This is $\Deviation$ for thresholds when every label is the same, "
        "and it tends to 0 almost "
        r"surely. At any one $\Size$ the DKW bound holds with chance at least $1-\delta$, where "
        rf"$\delta$ = {state.delta:g}.{' On this sample it fails.' if gap > limit else ''}",
        [_functions(state, found), _history(state, found)],
        formula=rf"\sup\limits_{{t}} \,|\EmpiricalCdf(t)-F(t)| = {written} {relation} "
        rf"\sqrt{{\log(2/\delta)/(2\Size)}} = {decimal(limit, decimals)}",
        question="Where are the two functions furthest apart, and how fast does that shrink?",
        method="The gap is exact: both sides of every jump are checked. The Dvoretzky–Kiefer–"
        r"Wolfowitz (DKW) bound holds at each $\Size$ with chance at least 1 − δ.",
        table={"t": found.t, "empirical": found.empirical, "true": found.true},
    )


VIEW = View(
    "Glivenko–Cantelli",
    Glivenko,
    lambda state: Job.of(compute, state.source, state.box, state.seed, state.size),
    draw,
    controls=("distribution", PUT_AWAY, "size", "delta", NEW_SAMPLE),
    playback=Playback("size", lambda state: STEPS, seconds=0.15),
)
