"""How many samples each bound demands for a target deviation, and how many it really takes."""

import math
from dataclasses import replace
from typing import Annotated, Any

import numpy as np

from erm_gui.experiments.deviations import Measurements, crossing
from erm_gui.figure import Figure
from erm_gui.figure.text import tex_count
from erm_gui.scene.controls import OneOf, Slider
from erm_gui.tabs.bounds import typed_needs
from erm_gui.tabs.bounds.guarantees import applicable, distinct, stand_ins, tex_of
from erm_gui.tabs.bounds.needs import Basis, Need, chart
from erm_gui.tabs.bounds.state import FIRST, PUT_AWAY, Growing
from erm_gui.tabs.bounds.wording import roughly, sentences, setting, times
from erm_gui.tabs.tab import NEW_SAMPLE, Job, View
from erm_gui.theory.arrays import Floats

LEAST_TARGET = 0.01
_SETTLING = 100  # points for each unit of VC dimension; with far fewer, Δₙ falls more slowly
_MEASURING = ("distribution", "noise", "horizon", "trials", "seed")  # of no use for a typed number
_GIVEN = OneOf(
    "Start from",
    "Measure a class on samples, or type one number for the agnostic and realisable answers.",
    {"class": "A class", "vc": "A VC dimension", "size": "A class's size"},
)
_VC_DIMENSION = Slider(
    r"VC dimension, $\VcDimension$",
    "The size of the largest set that the class shatters.",
    1,
    10**6,
    log=True,
    shown=lambda state: state.given == "vc",
)
_CLASS_SIZE = Slider(
    "Classifiers, M",
    "How many the class holds. Type a large number as 1e20.",
    1,
    10**30,
    log=True,
    shown=lambda state: state.given == "size",
)
_TARGET = Slider(
    "Target, ε", "The value to get below. The figure says of what.", LEAST_TARGET, 0.5, True, 3
)


class SamplesNeeded(Growing):
    given: Annotated[str, _GIVEN] = "class"
    vc_dimension: Annotated[int, _VC_DIMENSION] = 10
    class_size: Annotated[int, _CLASS_SIZE] = 1000
    target: Annotated[float, _TARGET] = 0.1

    @property
    def uses_class(self) -> bool:
        return self.given == "class"

    def shows(self, name: str) -> bool:
        return super().shows(name) and (self.uses_class or name not in _MEASURING)

    @property
    def settled(self) -> bool:
        """Whether the largest samples are large enough for the deviation to fall as 1/√n."""
        return self.reach >= _SETTLING * min(self.F.vc_dimension, self.points_to_fit or math.inf)


def _crossing(state: SamplesNeeded, values: Floats) -> tuple[float, Basis]:
    """Return the n from which a measured curve stays below the target."""
    if len(values) < len(state.sizes):
        return math.nan, "pending"
    if state.F.vc_dimension == math.inf and state.points is None:
        return math.inf, "never"
    if n := crossing(state.sizes, values, state.target):
        return (FIRST, "at most") if n == FIRST else (roughly(n), "interpolated")
    if not state.settled:
        return state.reach, "more than"
    return roughly(state.reach * (values[-1] / state.target) ** 2), "extrapolated"


def needs(state: SamplesNeeded, measured: Measurements) -> list[Need]:
    """Return what each bound demands, and last what the worst and the median sample need."""
    rows = []
    for g in distinct(applicable(state)):
        if g.complexity:
            rows.append(
                Need(g.name, g.role, *_crossing(state, g.values(state, measured).mean(axis=1)))
            )
        elif n := g.least_n(state, state.target):
            rows.append(Need(g.name, g.role, n, "exact"))
        else:
            rows.append(Need(g.name, g.role, math.inf, "never"))
    worst, median = measured["lower"].max(axis=1), np.median(measured["lower"], axis=1)
    rows.append(Need(f"worst of {state.trials} samples", "muted", *_crossing(state, worst)))
    rows.append(Need("median sample", "ink", *_crossing(state, median)))
    return rows


def _headline(state: SamplesNeeded, vc: Need, real: Need) -> str:
    goal = rf"$\Deviation$ < {state.target:g}"
    if real.basis == "never":
        return f"No number of points gives {goal}"
    asks, takes = f"demands {vc.text} points", f", a median sample {real.text}"
    if vc.basis == "never":
        asks, takes = "is no help", f"; a median sample needs {real.text} points"
    return f"For {goal} the {vc.name} {asks}{'' if real.basis == 'pending' else takes}"


def draw(state: SamplesNeeded, measured: Measurements) -> Figure:
    rows = needs(state, measured)
    vc, real = rows[0], rows[-1]
    remark = ""
    if vc.basis == "exact" and real.basis in ("interpolated", "extrapolated"):
        remark = f"The VC bound asks about {times(roughly(vc.n / real.n))} what the median needs."
    first = applicable(state)[0]
    formula = rf"{tex_of(first, state, 10**12)} > 1"
    if vc.basis == "exact":
        formula = f"{tex_of(first, state, int(vc.n))} < {state.target:g} "
        formula += rf"\qquad \text{{from}} \qquad \Size = {tex_count(vc.n)}"
    rate = r"$1/\sqrt{\Size}$"
    beyond = f"extrapolated as {rate}" if state.settled else f"left open: {rate} may not yet hold"
    return Figure(
        _headline(state, vc, real),
        sentences(
            rf"{setting(state)}, $\delta$ = {state.delta:g}.",
            rf"If every gap is below $\varepsilon$ = {state.target:g}, ERM is within "
            r"$2\varepsilon$ of the best in its class.",
            r"At any one $\Size$ a bound holds with chance at least $1-\delta$.",
            remark,
        ),
        [chart(state, rows)],
        formula=formula,
        question=rf"How many points bring $\Deviation$ below {state.target:g}?",
        method=sentences(
            f"Bare numbers are exact. The others are estimated from {state.trials} samples: read "
            rf"between measured sizes, and beyond $\Size$ = {state.reach:,} {beyond}.",
            stand_ins(state),
        ),
        table={
            "source": [row.name for row in rows],
            "n": [row.n if math.isfinite(row.n) else "" for row in rows],
            "basis": [row.basis for row in rows],
        },
        progress=min(map(len, measured.values())) / len(state.sizes),
    )


def _job(state: SamplesNeeded) -> Job:
    if state.uses_class:
        return state.job(("deviation", "complexity"))
    number = state.vc_dimension if state.given == "vc" else state.class_size
    return Job.of(typed_needs.compute, state.given, number, state.target, state.delta)


def _draw(state: SamplesNeeded, found: Any) -> Figure:
    return draw(state, found) if state.uses_class else typed_needs.draw(state, found)


VIEW = View(
    "How many samples?",
    SamplesNeeded,
    _job,
    _draw,
    controls=(
        *("given", "vc_dimension", "class_size", "hypothesis", "distribution", PUT_AWAY),
        *("target", "delta"),
    ),
    more=("horizon", "trials", "noise", replace(NEW_SAMPLE, shown=lambda s: s.uses_class)),
)
