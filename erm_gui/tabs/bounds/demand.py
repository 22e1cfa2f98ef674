"""How many samples each bound demands for a target deviation, and how many it really takes."""

import math
from typing import Literal, NamedTuple

import numpy as np

from erm_gui.figure import Axis, Figure, Label, Mark, Panel, Region, Role, bars
from erm_gui.figure.text import RAISED, count, tex_count
from erm_gui.tabs.bounds.guarantees import VC, applicable, caveat, tex_of
from erm_gui.tabs.bounds.state import FIRST, LEAST_TARGET, Bounds
from erm_gui.tabs.bounds.trials import Run, crossing, roughly
from erm_gui.tabs.bounds.wording import setting, times
from erm_gui.tabs.common.delta import LEAST_DELTA
from erm_gui.theory import bounds
from erm_gui.theory.arrays import Floats

_TICKS = {
    100.0**k: count(100**k) if k < 3 else "10" + str(2 * k).translate(RAISED) for k in range(7)
}

Basis = Literal["exact", "interpolated", "extrapolated", "at most", "never", "pending"]


class Demand(NamedTuple):
    name: str
    role: Role
    n: float
    basis: Basis

    @property
    def text(self) -> str:
        if self.basis in ("never", "pending"):
            return "no $n$ is enough" if self.basis == "never" else "measuring…"
        return {
            "exact": "{}",
            "interpolated": "about {}",
            "extrapolated": "about {}",
            "at most": "at most {}",
        }[self.basis].format(count(self.n))


def _measured(state: Bounds, values: Floats) -> tuple[float, Basis]:
    """Return the n from which a measured curve stays below the target."""
    if len(values) < len(state.sizes):
        return math.nan, "pending"
    if n := crossing(state.sizes, values, state.target):
        return (FIRST, "at most") if n == FIRST else (roughly(n), "interpolated")
    if state.F.vc_dimension == math.inf and state.points is None:
        return math.inf, "never"
    return roughly(state.reach * (values[-1] / state.target) ** 2), "extrapolated"


def demands(state: Bounds, run: Run) -> list[Demand]:
    """Return what each bound demands, and last what the worst and the median sample need."""
    rows = []
    for g in applicable(state):
        if g.complexity:
            rows.append(
                Demand(g.name, g.role, *_measured(state, g.values(state, run).mean(axis=1)))
            )
        elif n := g.least_n(state, state.target):
            rows.append(Demand(g.name, g.role, n, "exact"))
        else:
            rows.append(Demand(g.name, g.role, math.inf, "never"))
    worst, median = run["lower"].max(axis=1), np.median(run["lower"], axis=1)
    rows.append(Demand(f"worst of {state.trials} samples", "muted", *_measured(state, worst)))
    rows.append(Demand("median sample", "ink", *_measured(state, median)))
    return rows


def _headline(state: Bounds, vc: Demand, real: Demand) -> str:
    goal = rf"$\Delta_n$ < {state.target:g}"
    if real.basis == "never":
        return f"No number of points gives {goal}"
    asks = "finds no $n$" if vc.basis == "never" else f"demands {vc.text} points"
    enough = "" if real.basis == "pending" else f", a median sample {real.text}"
    return f"For {goal} the VC bound {asks}{enough}"


def _chart(state: Bounds, rows: list[Demand]) -> Panel:
    v = state.F.vc_dimension
    most = bounds.least_n(lambda n: bounds.vc_sauer(n, v, LEAST_DELTA), LEAST_TARGET) or 10**7
    x = Axis(1, most**1.35, "sample size $n$", log=True, ticks=_TICKS)
    marks: list[Mark] = []
    for k, row in enumerate(rows):
        end = 1 if row.basis == "pending" else min(row.n, x.high)
        faded = row.basis in ("extrapolated", "never")
        inside = end > most
        ring, opacity = bars(1, end, -k - 0.32, -k + 0.32), 0.15 if faded else 0.85
        marks.append(Region(ring, role=row.role, opacity=opacity, stage=k + 1))
        marks.append(
            Label(
                end, -k, row.text, "left" if inside else "right", 10, 22, role=row.role, stage=k + 1
            )
        )
    names = {float(-k): row.name for k, row in enumerate(rows)}
    title = "Points needed"
    if state.revealed is None and any(row.basis == "extrapolated" for row in rows):
        title += f" (faint: extrapolated past $n$ = {count(state.reach)})"
    return Panel(marks, x, Axis(0.4 - len(rows), 0.6, ticks=names), title=title)


def draw(state: Bounds, run: Run) -> Figure:
    rows = demands(state, run)
    vc, real = rows[0], rows[-1]
    remark = r"A bound must hold for all but a share $\delta$ of samples."
    if vc.basis == "exact" and real.basis in ("interpolated", "extrapolated"):
        remark = f"That is about {times(roughly(vc.n / real.n))} what the median sample needs."
    formula = rf"{tex_of(VC, state, 10**12)} > 1"
    if vc.basis == "exact":
        formula = rf"{tex_of(VC, state, int(vc.n))} < {state.target:g} \qquad \text{{from}} \qquad "
        formula += f"n = {tex_count(vc.n)}"
    return Figure(
        _headline(state, vc, real),
        rf"{setting(state)}, $\delta$ = {state.delta:g}. {remark}",
        [_chart(state, rows)],
        formula=formula,
        question=rf"How many points bring $\Delta_n$ below {state.target:g}?",
        method="Whole numbers are exact. Those with “about” are read between measured sizes, or "
        f"extrapolated as 1/√n beyond n = {state.reach:,}.{caveat(state)}",
        table={
            "source": [row.name for row in rows],
            "n": [row.n if math.isfinite(row.n) else "" for row in rows],
            "basis": [row.basis for row in rows],
        },
        progress=min(map(len, run.values())) / len(state.sizes),
    )
