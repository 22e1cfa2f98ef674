"""The Growth view: this arrangement's count under S(n), Sauer's sum, (en/v)ᵛ and 2ⁿ."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field

from erm_gui.experiments.store import remembered
from erm_gui.figure import Axis, Curve, Figure, Gesture, Label, Mark, Panel, Points, Rule
from erm_gui.figure.text import count, plural, tex_count
from erm_gui.refusal import Refusal
from erm_gui.scene.class_choice import class_over
from erm_gui.scene.controls import checked_class
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common import near_ties
from erm_gui.tabs.common.number_line import seen_by
from erm_gui.tabs.shattering import counts
from erm_gui.tabs.shattering.canvas import canvas, refused
from erm_gui.tabs.shattering.comparison import STYLES, draw_compared
from erm_gui.tabs.shattering.state import ADD, ARRANGE, Shattering
from erm_gui.tabs.tab import Action, Job, View
from erm_gui.theory import HypothesisClass, bounds

_SAUER = r"\sum_{j\le \VcDimension}\binom{\Size}{j}"
_POWER = r"(e\Size/\VcDimension)^\VcDimension"
_ENDS = (12, 20, 30, 50, 100, 200)  # the n axis ends at one of these, so it seldom moves


class Growth(Shattering):
    compared: Annotated[
        tuple[Annotated[str, AfterValidator(checked_class)], ...], Field(max_length=len(STYLES) - 1)
    ] = ()  # other classes, whose growth functions share the chart

    @property
    def classes(self) -> list[HypothesisClass]:
        texts = dict.fromkeys((self.hypothesis, *self.compared))
        return [class_over(text, self.box) for text in texts]

    def comparing(self) -> Self:
        if len(self.compared) == len(STYLES) - 1:
            raise Refusal(f"The chart holds at most {len(STYLES)} classes.")
        return self.replace(compared=(*self.compared, self.hypothesis))


@dataclass(frozen=True)
class Counted:
    count: int | str  # or why there is none
    near_tie: bool = False


def compute(F: HypothesisClass, points: PointSet) -> Iterator[Counted]:
    yield from near_ties.checked([Counted(counts.counted(F, points))], F, seen_by(F, points))


def _power_bound(n: int, v: float) -> float | None:
    """Return (en/v)ᵛ where it bounds Sauer's sum, which is for 1 ≤ v ≤ n."""
    return (math.e * n / v) ** v if 1 <= v <= n else None


@remembered(kilobytes=50)
def _columns(F: HypothesisClass, end: int) -> dict[str, list]:
    """Return each curve's values for n = 0, …, `end`, with None where it does not apply."""
    v, sizes = F.vc_dimension, range(end + 1)
    return {
        "n": list(sizes),
        "S(n)": [F.growth(n) if F.growth_is_exact else None for n in sizes],
        "Sauer's sum": [bounds.sauer_sum(n, v) for n in sizes],
        "(en/v)^v": [_power_bound(n, v) for n in sizes],
        "2^n": [2**n for n in sizes],
    }


def _curves(F: HypothesisClass, columns: dict[str, list], top: float) -> list[Mark]:
    def curve(name: str, label: str, **style: Any) -> Curve:
        pairs = [(n, float(value)) for n, value in enumerate(columns[name]) if value]
        return Curve([n for n, _ in pairs], [value for _, value in pairs], label, **style)

    v = F.vc_dimension
    if v == math.inf:
        relation = "=" if F.growth_is_exact else r"\le"
        return [curve("2^n", rf"$\Growth(\Size) {relation} 2^\Size$", stage=2)]
    doublings = min(columns["n"][-1], math.log2(top))
    marks: list[Mark] = [
        Curve([0, doublings], [1, 2**doublings], r"$2^\Size$", role="muted", dash="dot")
    ]
    if v <= columns["n"][-1]:
        known = f"$\\VcDimension = {v}$" if F.vc_is_exact else f"at most {v}"
        marks.append(Rule(x=v, label=f"VC dimension {known}", role="muted", stage=2))
    if any(columns["(en/v)^v"]):
        marks.append(
            curve("(en/v)^v", f"${_with_v(F, _POWER)}$", role="best", dash="dashdot", stage=4)
        )
    if columns["S(n)"] == columns["Sauer's sum"]:
        return [*marks, curve("S(n)", r"$\Growth(\Size)$ = Sauer's sum", stage=2)]
    marks.append(curve("Sauer's sum", "Sauer's sum", role="bound", dash="dash", stage=3))
    return [*marks, curve("S(n)", r"$\Growth(\Size)$", stage=2)] if F.growth_is_exact else marks


def _with_v(F: HypothesisClass, tex: str) -> str:
    """Write the bound on the VC dimension in place of v, if only a bound is known."""
    return tex if F.vc_is_exact else tex.replace(r"\VcDimension", f"{{{F.vc_dimension}}}")


def _formula(F: HypothesisClass, n: int, found: int) -> str:
    """Return the count ≤ S(n), in closed form if it has one, ≤ Sauer's sum."""
    growth = r"\Growth(\Size)" + f" = {F.growth_tex}" * bool(F.growth_tex)
    terms = [rf"|\Class_{{x_1,\ldots,x_\Size}}| = {tex_count(found)}"]
    terms.append(f"{growth} {_equals(F.growth(n))}" if F.growth_is_exact else growth)
    if (most := bounds.sauer_sum(n, F.vc_dimension)) > F.growth(n) or not F.growth_is_exact:
        bound = _with_v(F, _SAUER) if F.vc_dimension < math.inf else r"2^\Size"
        terms.append(f"{bound} {_equals(most)}")
    return rf"\Size = {n} \qquad " + r" \le ".join(terms)


def _equals(value: int) -> str:
    return ("= " if value < 1e12 else r"\approx ") + tex_count(value)


def _told(value: float) -> str:
    """Write a curve's value, and say so where it is rounded."""
    return count(value) if isinstance(value, int) and value < 1e12 else f"about {count(value)}"


def _read_off(
    F: HypothesisClass, columns: dict[str, list], top: float, gesture: Gesture
) -> list[Mark]:
    n = min(max(round(gesture.x), 0), columns["n"][-1])
    names = {
        "2^n": r"$2^\Size$",
        "(en/v)^v": f"${_with_v(F, _POWER)}$",
        "Sauer's sum": "Sauer's sum",
    }
    lines = [rf"$\Size$ = {n}"] + [
        f"{shown}: {_told(columns[name][n])}"
        for name, shown in (names | {"S(n)": r"$\Growth(\Size)$"}).items()
        if columns[name][n]
    ]
    return [Rule(x=n, role="muted", dash="solid", width=1), Label(n, top**0.75, "\n".join(lines))]


def draw(state: Growth, result: Counted) -> Figure:
    F, n = state.F, len(state.points)
    end = next((end for end in _ENDS if end >= n), _ENDS[-1])
    if len(state.classes) > 1:
        return draw_compared(state.classes, max(end, 20))
    if isinstance(found := result.count, str):
        return refused(state, found)
    columns = _columns(F, end)
    top = 2.5 * (_power_bound(end, F.vc_dimension) or 2**end)
    if end == _ENDS[0]:
        top = max(top, 1.5 * 2**end)
    marks = _curves(F, columns, top)
    if n:
        marks.append(Points([(n, found)], size=18, shape="square", role="training", stage=1))
        note = f"{counts.these(n)}: {count(found)}"
        marks.append(Label(n, found, note, gap=16, role="training", bold=True, stage=1))
    remark = near_ties.remark(seen_by(F, state.points), result.near_tie)
    chart = Panel(
        marks,
        Axis(0, end, r"number of points $\Size$"),
        Axis(1, top, "labelings", log=True),
        gutter=True,
        weight=2.2,
        hover=partial(_read_off, F, columns, top),
    )
    return Figure(
        _headline(F, n, found),
        _explanation(F),
        [canvas(F, state.points, snap=state.snap, over=remark), chart],
        formula=_formula(F, n, found),
        question=rf"How many labelings can {F.name} give $\Size$ points?",
        method=counts.EXACT
        + (
            r" So is $\Growth(\Size)$."
            if F.growth_is_exact
            else r" $\Growth(\Size)$ is only bounded."
        ),
        table=columns | {"these points": [found if k == n else None for k in columns["n"]]},
    )


def _headline(F: HypothesisClass, n: int, found: int) -> str:
    if not n:
        return "No points yet"
    most = F.growth(n)
    if found == most:
        rest = "no arrangement allows more"
    elif F.growth_is_exact:
        rest = f"other arrangements allow up to {count(most)}"
    else:
        rest = f"Sauer's bound is {count(bounds.sauer_sum(n, F.vc_dimension))}"
    return f"{F.title} {F.verb('label')} {counts.these(n)} in {plural(found, 'way')}; {rest}"


def _explanation(F: HypothesisClass) -> str:
    meaning = r"$\Growth(\Size)$ is the most labelings of any $\Size$ points."
    if not F.growth_is_exact:
        return f"{meaning} We have no formula for this class, so the chart shows upper bounds."
    if F.vc_dimension == math.inf:
        return f"{meaning} At every size some set is shattered, so it doubles for ever."
    if F.size:
        return f"{meaning} It doubles up to the VC dimension, and then the class is used up."
    return f"{meaning} It doubles up to the VC dimension, then grows polynomially."


_COMPARE = Action(
    "Keep for comparison",
    "Keep this class's curve on the chart, and then choose another class.",
    Growth.comparing,
    shown=lambda state: state.hypothesis not in state.compared,
)
_ALONE = Action(
    "Stop comparing",
    "Show this class alone.",
    lambda state: state.replace(compared=()),
    shown=lambda state: bool(state.compared),
)
VIEW = View(
    "Growth",
    Growth,
    lambda state: Job.of(compute, state.F, state.points),
    draw,
    controls=("hypothesis", _COMPARE, _ALONE, *ARRANGE),
    more=(ADD, "snap"),
)
