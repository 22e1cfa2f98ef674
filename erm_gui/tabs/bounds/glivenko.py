"""Glivenko–Cantelli: the empirical distribution function of x₁ closes in on the true one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from erm_gui.figure import Axis, Curve, Figure, Label, Mark, Panel, Points
from erm_gui.figure.text import literal, plural
from erm_gui.tabs.bounds.state import MOST_STEPS, Bounds, Source, ladder
from erm_gui.tabs.bounds.trials import sample_of
from erm_gui.tabs.bounds.wording import value
from erm_gui.theory import Box, Population, bounds
from erm_gui.theory.arrays import Floats
from erm_gui.theory.classes.axis_aligned.classifiers import cumulative

STEPS = ladder(1, MOST_STEPS, 14)
_MOST_RISERS = 600  # that are drawn; each of the others is lower than a pixel
_MOST_RUG = 200

Function = Callable[[Floats], Floats]


class Gap(NamedTuple):
    t: float
    empirical: float
    true: float

    @property
    def size(self) -> float:
        return abs(self.empirical - self.true)


def _empirical(ordered: Floats) -> Function:
    return lambda t: np.searchsorted(ordered, t, side="right") / len(ordered)


@lru_cache(maxsize=4)
def _true(source: Source) -> Function:
    if isinstance(source, Population):
        return _empirical(np.sort(source.X[:, 0]))
    return lambda t: cumulative(t, source.means[:, 0], source.sigmas) @ source.weights


def _sides(values: Floats) -> Floats:
    """Return the float just below each of the sorted `values`, and the value itself."""
    return np.column_stack([np.nextafter(values, -np.inf), values]).ravel()


def _largest_gap(ordered: Floats, true: Function) -> Gap:
    # Both functions rise and the empirical one is flat between points, so only its jumps matter.
    t = _sides(ordered)
    empirical, expected = _empirical(ordered)(t), true(t)
    k = np.abs(empirical - expected).argmax()
    return Gap(t[k], empirical[k], expected[k])


def _ordered(source: Source, seed: int, n: int) -> Floats:
    return np.sort(sample_of(source, seed, 0, n)[0][:, 0])


@lru_cache(maxsize=1024)
def _gap_at(source: Source, seed: int, n: int) -> Gap:
    return _largest_gap(_ordered(source, seed, n), _true(source))


@dataclass(frozen=True, eq=False)
class Functions:
    t: Floats
    empirical: Floats
    true: Floats
    rug: Floats
    gap: Gap
    sizes: list[int]
    gaps: list[float]


def compute(source: Source, box: Box, seed: int, size: int) -> Iterator[Functions]:
    if size > MOST_STEPS:
        raise ValueError(f"this view stops at {MOST_STEPS:,} points, not {size:,}")
    ordered, gap = _ordered(source, seed, size), _gap_at(source, seed, size)
    risers = np.r_[ordered[:: 1 + size // _MOST_RISERS], gap.t]
    if isinstance(source, Population):
        risers = np.r_[risers, source.X[:_MOST_RISERS, 0]]
    t = np.unique(np.r_[np.linspace(box.left, box.right, 200), _sides(risers)])
    sizes = [n for n in STEPS if n < size] + [size]
    gaps = [_gap_at(source, seed, n).size for n in sizes]
    rug = ordered[: size * (size <= _MOST_RUG)]
    yield Functions(t, _empirical(ordered)(t), _true(source)(t), rug, gap, sizes, gaps)


def _functions(state: Bounds, found: Functions) -> Panel:
    t, empirical, true = found.gap
    marks: list[Mark] = [
        Points(np.column_stack([found.rug, 0 * found.rug]), size=8, role="training", opacity=0.5),
        Curve(found.t, found.true, width=3),
        Curve(found.t, found.empirical, width=3, role="training"),
        Curve([t, t], [empirical, true], width=5, role="alert", stage=1),
        Points([(t, empirical), (t, true)], size=10, role="alert", stage=1),
        Label(t, (empirical + true) / 2, "largest gap", gap=14, role="alert", stage=1),
    ]
    # The two curves intertwine, so their names stand in the corner that neither visits.
    marks.append(Label(state.box.left, 0.93, "true $F$", "right", gap=14))
    marks.append(
        Label(state.box.left, 0.85, "empirical $F_n$, in steps", "right", gap=14, role="training")
    )
    axes = state.points and state.points.axes
    name = literal(axes[0]) if axes else "first coordinate $t$"
    return Panel(marks, Axis(state.box.left, state.box.right, name), Axis(0, 1, "share up to $t$"))


def _history(state: Bounds, found: Functions) -> Panel:
    ends, floor = (1, MOST_STEPS), 0.002
    limit = [bounds.finite_class(n, 1, state.delta) for n in ends]
    gaps = np.maximum(found.gaps, floor)
    marks: list[Mark] = [
        Curve(ends, limit, "DKW bound", dash="dash", role="bound", stage=2),
        Curve(found.sizes, gaps, width=3, role="alert", stage=1),
        Points([(state.size, gaps[-1])], role="alert", stage=1),
    ]
    x = Axis(*ends, "sample size $n$", log=True, ticks={n: f"{n:,}" for n in (1, 100, MOST_STEPS)})
    return Panel(marks, x, Axis(floor, 2, "largest gap", log=True), weight=0.6)


def draw(state: Bounds, found: Functions) -> Figure:
    gap, limit = found.gap.size, bounds.finite_class(state.size, 1, state.delta)
    relation, remark = r"\le", "The gap tends to 0 almost surely, for all $t$ at once."
    if gap > limit:
        relation, remark = ">", f"It is above the bound, which has chance up to {state.delta:g}."
    return Figure(
        f"With {plural(state.size, 'point')}, $F_n$ is within {value(gap)} of $F$ everywhere",
        rf"This is $\Delta_n$ for thresholds when every label is the same. {remark}",
        [_functions(state, found), _history(state, found)],
        formula=rf"\sup\limits_{{t}} \,|F_n(t)-F(t)| = {value(gap)} {relation} "
        rf"\sqrt{{\log(2/\delta)/2n}} = {value(limit)}",
        question="Where are the two functions furthest apart, and how fast does that shrink?",
        method="The gap is exact: both sides of every jump are checked. The Dvoretzky–Kiefer–"
        "Wolfowitz (DKW) bound holds at each n with chance at least 1 − δ.",
        table={"t": found.t, "empirical": found.empirical, "true": found.true},
    )
