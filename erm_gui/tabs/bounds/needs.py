"""Numbers of points that are needed, and their bars."""

import math
from typing import Any, Literal, NamedTuple

from erm_gui.figure import Axis, Bars, Curve, Label, Mark, Panel, Role, categories
from erm_gui.figure.text import count
from erm_gui.tabs.bounds.state import Growing
from erm_gui.tabs.common.histogram import round_top

Basis = Literal["exact", "interpolated", "extrapolated", "at most", "more than", "never", "pending"]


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
        }[self.basis].format(f"{self.n:,.0f}" if self.basis == "exact" else count(self.n))


def _short(n: float) -> str:
    for unit, name in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if n >= unit:
            return f"{n / unit:,.7g} {name}"
    return f"{n:,.7g}"


def chart(state: Growing, rows: list[Need], title: str = "Points needed") -> Panel:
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
    faint = {"extrapolated": "extrapolated past", "more than": "not yet on target at"}
    beyond = next((faint[row.basis] for row in rows if row.basis in faint), "")
    if beyond and state.revealed is None:
        title += rf" (faint: {beyond} $\Size$ = {count(state.reach)})"
    # With a gutter, the chart keeps its width whichever ticks it has.
    return Panel(marks, x, categories(0.4 - len(rows), 0.6, names), title=title, gutter=True)
