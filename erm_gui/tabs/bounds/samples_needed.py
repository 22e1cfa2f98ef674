"""How many samples each bound demands for a target deviation, and how many it really takes."""

import math
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np

from erm_gui.experiments.deviations import Measurements, crossing
from erm_gui.figure import Axis, Bars, Curve, Figure, Label, Mark, Panel, Role, categories
from erm_gui.figure.text import count, plain, tex_count
from erm_gui.scene.controls import Slider
from erm_gui.tabs.bounds.guarantees import applicable, distinct, stand_ins, tex_of
from erm_gui.tabs.bounds.state import FIRST, PUT_AWAY, Growing
from erm_gui.tabs.bounds.wording import roughly, sentences, setting, times
from erm_gui.tabs.common.histogram import round_top
from erm_gui.tabs.tab import NEW_SAMPLE, View
from erm_gui.theory.arrays import Floats

LEAST_TARGET = 0.01
_SETTLING = 100  # points for each unit of VC dimension; with far fewer, Δₙ falls more slowly

Basis = Literal["exact", "interpolated", "extrapolated", "at most", "more than", "never", "pending"]


class SamplesNeeded(Growing):
    target: Annotated[
        float, Slider("Target deviation", "The Δₙ to get below.", LEAST_TARGET, 0.5, True, 3)
    ] = 0.1

    @property
    def settled(self) -> bool:
        """Whether the largest samples are large enough for the deviation to fall as 1/√n."""
        return self.reach >= _SETTLING * min(self.F.vc_dimension, self.points_to_fit or math.inf)


class Need(NamedTuple):
    name: str
    role: Role
    n: float
    basis: Basis

    @property
    def text(self) -> str:
        if self.basis in ("never", "pending"):
            return r"no $\Size$ is enough" if self.basis == "never" else "measuring…"
        return {
            "exact": "{}",
            "interpolated": "about {}",
            "extrapolated": "about {}",
            "at most": "at most {}",
            "more than": "more than {}",
        }[self.basis].format(count(self.n))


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


def _short(n: float) -> str:
    for unit, name in ((1e9, "billion"), (1e6, "million")):
        if n >= unit:
            return f"{n / unit:,.7g} {name}"
    return f"{n:,.7g}"


def _chart(state: SamplesNeeded, rows: list[Need]) -> Panel:
    longest = max((row.n for row in rows if math.isfinite(row.n)), default=state.reach)
    # The length of the axis would give a hidden answer away.
    ticks = None if state.revealed is None else {0.0: "0"}
    x = Axis(0, round_top(longest), r"sample size $\Size$", ticks=ticks, written=_short)
    marks: list[Mark] = []
    for k, row in enumerate(rows):
        end = 0 if row.basis == "pending" else min(row.n, x.high)
        faded = row.basis in ("extrapolated", "more than", "never")
        opacity, low, high = 0.15 if faded else 0.85, -k - 0.32, -k + 0.32
        shared: dict[str, Any] = {"role": row.role, "stage": k + 1}
        marks.append(Bars(0, end, low, high, opacity=opacity, **shared))
        if row.basis == "more than":  # an open end, so that the bar does not look short
            marks += [Curve([end, x.high], [y, y], "", 1.5, "dot", **shared) for y in (low, high)]
        elif 0 < end < x.high:  # a cap, so that the shortest bar still shows
            marks.append(Curve([end, end], [low, high], width=2, **shared))
        inside = end > 0.6 * x.high
        if inside and not faded:
            shared["role"] = "paper"
        marks.append(Label(end, -k, row.text, "left" if inside else "right", 10, 22, **shared))
    names = {float(-k): row.name for k, row in enumerate(rows)}
    title = "Points needed"
    faint = {"extrapolated": "extrapolated past", "more than": "not yet on target at"}
    beyond = next((faint[row.basis] for row in rows if row.basis in faint), "")
    if beyond and state.revealed is None:
        title += rf" (faint: {beyond} $\Size$ = {count(state.reach)})"
    # With a gutter, the chart keeps its width whichever ticks it has.
    return Panel(marks, x, categories(0.4 - len(rows), 0.6, names), title=title, gutter=True)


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
    beyond = "extrapolated as 1/√n" if state.settled else "left open, as 1/√n may not yet hold"
    return Figure(
        _headline(state, vc, real),
        sentences(
            rf"{setting(state)}, $\delta$ = {state.delta:g}.",
            r"At any one $\Size$ a bound holds with chance at least $1-\delta$.",
            remark,
        ),
        [_chart(state, rows)],
        formula=formula,
        question=rf"How many points bring $\Deviation$ below {state.target:g}?",
        method=sentences(
            f"Bare numbers are exact. The others are estimated from {state.trials} samples: read "
            f"between measured sizes, and beyond n = {state.reach:,} {beyond}.",
            plain(stand_ins(state)),
        ),
        table={
            "source": [row.name for row in rows],
            "n": [row.n if math.isfinite(row.n) else "" for row in rows],
            "basis": [row.basis for row in rows],
        },
        progress=min(map(len, measured.values())) / len(state.sizes),
    )


VIEW = View(
    "How many samples?",
    SamplesNeeded,
    lambda state: state.job(("deviation", "complexity")),
    draw,
    controls=("hypothesis", "distribution", PUT_AWAY, "target", "delta"),
    more=("horizon", "trials", "noise", NEW_SAMPLE),
)
