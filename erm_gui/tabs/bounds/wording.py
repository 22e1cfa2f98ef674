"""What the curves say, in words and as a formula."""

import math

import numpy as np

from erm_gui.figure.text import count, decimal
from erm_gui.tabs.bounds.guarantees import caveat, tex_of
from erm_gui.tabs.bounds.series import Checked, Shown
from erm_gui.tabs.bounds.state import Bounds
from erm_gui.tabs.common.repeats import Estimate


def value(number: float) -> str:
    """Write a deviation or a bound with at least two digits that count."""
    places = 1 - math.floor(math.log10(number)) if 1e-6 < number < 0.01 else 3
    return decimal(number, places)


def times(ratio: float) -> str:
    return f"{ratio:.1f}×" if ratio < 9.95 else f"{count(ratio)}×"


def setting(state: Bounds) -> str:
    """Name the class and the distribution, to open a sentence."""
    return f"{state.F.name[0].upper()}{state.F.name[1:]} on {state.source_name}"


def _ready(shown: Shown) -> list[Checked]:
    return [bound for bound in shown.checked if len(bound.values) == len(shown.sizes) > 0]


def headline(state: Bounds, shown: Shown) -> str:
    if not shown.sizes:
        return f"Drawing {state.trials} samples…"
    at, real, ready = f"At $n$ = {count(shown.sizes[-1])}", shown.median[-1], _ready(shown)
    if state.F.vc_dimension == math.inf and state.points is None:
        return f"{at} the deviation is still {value(real)}: it never falls"
    if state.excess and len(shown.run["excess"]) == len(shown.sizes):
        risk = next(s.values[-1] for s in shown.series if s.key == "excess")
        allowed = f", of {value(2 * ready[-1].values[-1])} allowed" if ready else ""
        return f"{at} ERM's excess risk is {value(risk)}{allowed}"
    if not ready or real < 1e-9:
        return f"{at} the deviation is {value(real)}"
    name, bound = ready[0].guarantee.name, ready[0].values[-1]
    if bound >= 1:
        return f"{at} the {name} is {value(bound)}, which says nothing"
    return f"{at} the {name} is {times(bound / real)} the real deviation"


def explanation(state: Bounds, shown: Shown) -> str:
    delta, ready = f"{state.delta:g}", _ready(shown)
    spent = {
        "each": rf"$\delta$ = {delta}",
        "all": rf"$\delta_n = \delta/n(n+1)$ with $\delta$ = {delta}",
        "summable": r"$\delta_n = 1/n^2$",
    }
    opening = f"{setting(state)}, {spent[state.confidence]}."
    if not ready:
        return opening
    failed = np.any([bound.failed for bound in ready], axis=0)
    if state.paths:
        left = int(failed.any(axis=0).sum())
        promise = {
            "all": "Each bound covers a whole path.",
            "summable": "Almost every path ends up under each bound.",
        }
        crossed = f"{left or 'None'} of {state.trials} crossed."
        return f"{opening} {promise[state.confidence]} {crossed}"
    if failures := int(failed.sum()):
        first, *others = (bound.guarantee.name for bound in ready if bound.failed.any())
        which = "Bounds" if others else f"The {first}"
        return (
            f"{opening} {which} failed on {failures:,} of {failed.size:,} "
            r"dots, as $\delta$ allows."
        )
    last, real = ready[-1], shown.median[-1]
    second = len(ready) > 1 and real > 1e-9 and ready[0].values[-1] < 1 and not state.excess
    ratio = f" The {last.guarantee.name} is {times(last.values[-1] / real)}." if second else ""
    none = {1: "It never failed", 2: "Neither failed"}.get(len(ready), "None failed")
    return f"{opening}{ratio} {none} in {state.trials} samples."


def formula(state: Bounds, shown: Shown) -> str:
    """Write out the last bound shown, at the last size reached."""
    definition = r"\Delta_n = \sup\limits_{f} \,|R_n(f)-R(f)|"
    if not shown.sizes:
        return definition
    n, real = shown.sizes[-1], shown.median[-1]
    if not (ready := _ready(shown)):
        return f"{definition} = {value(real)}"
    g, total = ready[-1].guarantee, ready[-1].values[-1]
    right = f"{tex_of(g, state, n)} = "
    if g.complexity:
        complexity = Estimate.of(shown.run["complexity"][-1])
        right += rf"{value(complexity.mean)} + {value(g.at(state, n))} = {value(total)}"
        if (error := complexity.error or 0) > 1e-9:
            right += rf" \pm {decimal(error) if error >= 0.0005 else value(error)}"
    else:
        right += value(total)
    relation = r"\le" if real <= total else ">"
    return rf"\Delta_n = {value(real)} {relation} {right}"


def method(state: Bounds, shown: Shown) -> str:
    certified = "exact" if state.points is not None else "certified to 1%"
    each = "Paths join" if state.paths else "Dots are"
    text = f"{each} suprema, {certified}; the line is their median."
    if "complexity" in shown.run:
        text += " Complexities are means of exact maxima over random signs, ± one standard error."
    return text + caveat(state) * state.growth
