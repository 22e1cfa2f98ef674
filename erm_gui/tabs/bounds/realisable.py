"""The realisable case: the tightest rectangle, the four strips of its proof, and the rate 1/n."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from erm_gui.experiments import stream
from erm_gui.experiments.store import remembered
from erm_gui.figure import Axis, Bars, Curve, Figure, Label, Mark, Panel, Points, Region, Rule
from erm_gui.figure.text import plural, tex_count
from erm_gui.refusal import Refusal
from erm_gui.scene.controls import Ceiling, Slider
from erm_gui.scene.points import PointSet
from erm_gui.scene.state import State
from erm_gui.tabs.bounds.state import SAMPLE_SIZE, ladder
from erm_gui.tabs.bounds.wording import compared, value
from erm_gui.tabs.common.delta import Delta
from erm_gui.tabs.common.marks import marker_size, sample_marks
from erm_gui.tabs.tab import NEW_SAMPLE, Job, Playback, View
from erm_gui.theory import CLASSES, Box, bounds
from erm_gui.theory.arrays import Floats, Signs, plus_where
from erm_gui.theory.learners.tightest_rectangle import area, inside, mean_risk, strips, tightest

TARGET = Box(0.11, 0.89, 0.13, 0.87)  # its area exceeds every ε
_MOST = 10_000
_SIZES = ladder(1, _MOST, 8)
_CEILING = Ceiling(_MOST, f"This view stops at {_MOST:,} points.")
_EPSILON = Slider(
    "Target risk, ε", "The risk to get below. Each strip has mass ε/4.", 0.01, 0.5, True, 3
)
_FLOOR = 1e-5  # of the chart


class Realisable(State):
    size: Annotated[int, replace(SAMPLE_SIZE, ceiling=lambda state: _CEILING)] = 32
    epsilon: Annotated[float, _EPSILON] = 0.2
    delta: Delta = 0.05

    @property
    def points_shown(self) -> PointSet:
        return PointSet.of(*_sample(self.size, self.seed))


@dataclass(frozen=True, eq=False)
class Learnt:
    X: Floats
    y: Signs
    fit: Box | None
    risk: float
    mean_risks: Floats  # at each of _SIZES


@remembered()
def _mean_risks() -> Floats:
    return np.array([mean_risk(TARGET, n) for n in _SIZES])


def _sample(size: int, seed: int) -> tuple[Floats, Signs]:
    X = stream(seed).random((size, 2))
    return X, plus_where(inside(TARGET, X))


def compute(size: int, seed: int) -> Iterator[Learnt]:
    if size > _MOST:
        raise Refusal(f"this view stops at {_MOST:,} points, not {size:,}")
    X, y = _sample(size, seed)
    fit = tightest(TARGET, X)
    yield Learnt(X, y, fit, area(TARGET) - area(fit), _mean_risks())


def _picture(state: Realisable, found: Learnt, empty: list[str]) -> Panel:
    target = Bars(*TARGET, opacity=0, edge="ink", width=3)
    fits = [Bars(*found.fit, opacity=0, edge="training", width=3.5, stage=1)] if found.fit else []
    missed = [ring for bars in (target, *fits) for ring in bars.rings]
    dots = sample_marks(found.X, found.y, size=min(marker_size(state.size), 15))
    marks: list[Mark] = [
        Bars(0, 1, 0, 1, opacity=0, edge="faint", width=1.5),
        Region(missed, role="alert", opacity=0.3, stage=1),
        replace(dots, opacity=min(1, 0.3 + 500 / state.size)),
    ]
    for side, strip in strips(TARGET, state.epsilon).items():
        opacity = 0 if side in empty else 0.16
        rings = Bars(*strip).rings
        marks.append(Region(rings, "best", 2, "dash", role="best", opacity=opacity, stage=2))
    marks += [
        target,
        *fits,
        Label(0, 1.05, "target", "right", 0, bold=True),
        Label(0.22, 1.05, "tightest", "right", 0, bold=True, role="training", stage=1),
        Label(0.48, 1.05, "errors", "right", 0, bold=True, role="alert", stage=1),
        Label(1, 1.05, r"$\varepsilon/4$ strips", "left", 0, bold=True, role="best", stage=2),
    ]
    return Panel(marks, Axis(-0.02, 1.02), Axis(-0.02, 1.11), kind="bare")


def _chart(state: Realisable, found: Learnt, general: Floats, special: Floats) -> Panel:
    x = Axis(1, _MOST, r"sample size $\Size$", log=True)
    y = Axis(_FLOOR, 40, "risk", log=True)
    marks = [
        Bars(x.low, x.high, 1, y.high, role="muted", opacity=0.1),
        Label(x.high, 8, "says nothing", "left", role="muted"),
        Rule(y=state.epsilon, role="muted"),
        Label(1, state.epsilon, r"$\varepsilon$", gap=10, role="muted"),
        Curve(_SIZES, general, r"VC, $1/\sqrt{\Size}$", dash="dash", role="bound"),
        Curve(_SIZES, special, r"strips, $1/\Size$", dash="dashdot", role="best", stage=3),
        Curve(_SIZES, found.mean_risks, "mean risk", stage=4),
        Points([(state.size, max(found.risk, _FLOOR))], size=18, role="alert", stage=1),
        Label(state.size, max(found.risk, _FLOOR), "this sample", gap=14, role="alert", stage=1),
    ]
    return Panel(marks, x, y, gutter=True, weight=1.45)


def _verdict(found: Learnt, empty: list[str], epsilon: float) -> str:
    if not empty:
        return r"Each strip holds a point, so the errors lie in the strips: at most $\varepsilon$."
    which = f"The {empty[0]} strip is" if len(empty) == 1 else f"{len(empty)} strips are"
    outcome = "does" if found.risk > epsilon else "happens not to"
    return rf"{which} empty, so the risk may exceed $\varepsilon$, and it {outcome}."


def draw(state: Realisable, found: Learnt) -> Figure:
    epsilon, delta, sizes = state.epsilon, state.delta, np.array(_SIZES)
    empty = [s for s, strip in strips(TARGET, epsilon).items() if not inside(strip, found.X).any()]
    general = bounds.vc_sauer(sizes, CLASSES["rectangles"].vc_dimension, delta)
    special = bounds.realisable_rectangle(sizes, delta)
    enough = math.ceil(bounds.realisable_rectangle(1, delta) / epsilon)
    risk, relation, _ = compared(found.risk, epsilon)
    if relation != ">" and float(risk) > epsilon:  # ε has more decimals than the risk is given
        relation = r"\approx"
    return Figure(
        f"The tightest rectangle's risk is {value(found.risk)} on {plural(state.size, 'point')}, "
        r"and falls as $1/\Size$",
        rf"{_verdict(found, empty, epsilon)} The VC bound falls only about as $1/\sqrt{{\Size}}$.",
        [_picture(state, found, empty), _chart(state, found, general, special)],
        formula=rf"\Risk(\Erm) = {risk} {relation} \varepsilon = {epsilon:g} \qquad "
        r"\Pr(\Risk(\Erm)>\varepsilon) \le 4e^{-\Size\varepsilon/4} \le \delta "
        rf"= {delta:g} \qquad \text{{from }}\Size = {tex_count(enough)}",
        question="Some rectangle is always right. How fast does the tightest one's risk fall?",
        method="Inputs are uniform in the square, so a risk is an area. All values are exact; the "
        r"mean is over all samples. A strip is empty with chance $(1-\varepsilon/4)^\Size$, which "
        r"gives the bound $(4/\Size)\log(4/\delta)$. With no training error, the VC bound on "
        r"$\Deviation$ bounds the risk itself.",
        table={
            "n": sizes,
            "mean risk": found.mean_risks,
            "strips' bound": special,
            "VC bound": general,
        },
    )


VIEW = View(
    "The realisable case",
    Realisable,
    lambda state: Job.of(compute, state.size, state.seed),
    draw,
    controls=("size", "epsilon", "delta", NEW_SAMPLE),
    playback=Playback("size", lambda state: _SIZES, seconds=0.3),
)
