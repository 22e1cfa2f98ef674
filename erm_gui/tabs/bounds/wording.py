"""What the curves say, in words and as a formula."""

import math

import numpy as np

from erm_gui.figure.text import count, decimal
from erm_gui.tabs.bounds.guarantees import EMPIRICAL, EXPECTED, FINITE, caveat, tex_of
from erm_gui.tabs.bounds.series import Checked, Shown
from erm_gui.tabs.bounds.state import Bounds
from erm_gui.tabs.common.repeats import Estimate
from erm_gui.tabs.common.sums import worked_sum

_DEFINITION = r"\Delta_n = \sup\limits_{f} \,|R_n(f)-R(f)|"
_EXCESS = r"R(\hat{f}_n) - R(f^*_{\mathcal{F}})"


def _places(number: float) -> int:
    return 1 - math.floor(math.log10(number)) if 1e-6 < number < 0.01 else 3


def value(number: float) -> str:
    """Write a deviation or a bound with at least two digits that count."""
    return decimal(number, _places(number))


def times(ratio: float) -> str:
    return f"{ratio:.1f}×" if ratio < 9.95 else f"{count(ratio)}×"


def setting(state: Bounds) -> str:
    """Name the class and the distribution, to open a sentence."""
    return f"{state.F.name[0].upper()}{state.F.name[1:]} on {state.source_name}"


def _ready(shown: Shown) -> list[Checked]:
    return [bound for bound in shown.checked if len(bound.values) == len(shown.sizes) > 0]


def _featured(ready: list[Checked]) -> list[Checked]:
    """Return what the headline is about: a bound that was switched on, or else the loosest."""
    for wanted in ((FINITE,), (EMPIRICAL, EXPECTED)):
        chosen = [bound for bound in ready if bound.guarantee in wanted]
        if chosen and chosen[-1].guarantee is not EMPIRICAL:
            return chosen
    return ready[:1]


def _failed(ready: list[Checked]) -> np.ndarray:
    """Return, by size and sample, where the deviation is above some bound."""
    return np.any([bound.failed for bound in ready], axis=0)


def _about_paths(state: Bounds, shown: Shown, ready: list[Checked]) -> str:
    crossed = int(_failed(ready).any(axis=0).sum())
    paths = f"{state.trials - crossed} of" if crossed else "all"
    under = f"the {ready[0].guarantee.name}" if len(ready) == 1 else "every bound"
    return f"Up to $n$ = {count(shown.sizes[-1])}, {paths} {state.trials} paths stay under {under}"


def headline(state: Bounds, shown: Shown) -> str:
    if not shown.sizes:
        return f"Drawing {state.trials} samples…"
    at, real, ready = f"At $n$ = {count(shown.sizes[-1])}", shown.median[-1], _ready(shown)
    if state.F.vc_dimension == math.inf and state.points is None:
        return f"{at} the deviation is still {value(real)}: it never falls"
    if (risk := shown.latest("excess")) is not None:
        twice = shown.latest("twice")
        allowed = "" if twice is None else f"; the theory allows {value(twice)}"
        return f"{at} ERM's median excess risk is {value(risk)}{allowed}"
    if (gap := shown.latest("fitted")) is not None:
        return f"{at} ERM's own gap is about {value(gap)}, the class's worst {value(real)}"
    if state.paths and any(bound.values[-1] < 1 for bound in ready):
        return _about_paths(state, shown, ready)
    if not ready or real < 1e-9:
        return f"{at} the median deviation is {value(real)}"
    featured = _featured(ready)
    name, least = featured[-1].guarantee.name, featured[-1].values[-1]
    if least >= 1:
        about = "about " * bool(featured[-1].guarantee.complexity)
        return f"{at} the {name} is {about}{value(least)}, which says nothing"
    subject = f"{name} is" if len(featured) == 1 else "Rademacher bounds are"
    ratios = " and ".join(times(bound.values[-1] / real) for bound in featured)
    return f"{at} the {subject} {ratios} the measured deviation"


def question(state: Bounds, shown: Shown) -> str:
    if state.excess:
        return "How far is ERM's risk above the best in the class?"
    if state.fitted:
        return "How does ERM's own gap compare with the worst in the class?"
    if not shown.checked or state.F.vc_dimension == math.inf:
        return "What does the deviation do as the sample grows?"
    if state.paths:
        return "Does a growing sample stay under the bound at every $n$?"
    return "How far above the real deviation do the bounds lie?"


def _comparison(state: Bounds, shown: Shown, ready: list[Checked]) -> str:
    """Set one more bound against the deviation, if the headline is about such a ratio."""
    others = [bound for bound in ready if bound not in _featured(ready) and bound.values[-1] < 1]
    if not others or state.excess or state.fitted or shown.median[-1] < 1e-9:
        return ""
    other = others[-1] if ready[0] in _featured(ready) else others[0]
    ratio = times(other.values[-1] / shown.median[-1])
    return f" The {other.guarantee.name} is {ratio} the deviation."


def explanation(state: Bounds, shown: Shown) -> str:
    delta, ready = f"{state.delta:g}", _ready(shown)
    spent = {
        "each": rf"$\delta$ = {delta}",
        "all": rf"$\delta_n = \delta/(n(n+1))$ with $\delta$ = {delta}",
        "summable": r"$\delta_n = 1/n^2$",
    }
    opening = f"{setting(state)}, {spent[state.confidence]}."
    if not ready:
        return opening
    if state.paths:
        promise = {
            "all": r"Each bound covers a whole path, with chance at least $1-\delta$.",
            "summable": "The sum is finite, so almost every path ends up under the bound.",
        }
        return f"{opening} {promise[state.confidence]}"
    failed = _failed(ready)
    if failures := int(failed.sum()):
        first, *others = (bound.guarantee.name for bound in ready if bound.failed.any())
        which = "Bounds" if others else f"The {first}"
        worst = max(bound.failed.mean() for bound in ready)
        verdict = r"as $\delta$ allows" if worst <= state.delta else "which is rare bad luck"
        return f"{opening} {which} failed on {failures:,} of {failed.size:,} dots, {verdict}."
    none = {1: "It never failed", 2: "Neither failed"}.get(len(ready), "No bound failed")
    return f"{opening}{_comparison(state, shown, ready)} {none} in {state.trials} samples."


def formula(state: Bounds, shown: Shown) -> str:
    """Write out the last bound shown, at the last size reached."""
    if not shown.sizes:
        return _DEFINITION
    n, real = shown.sizes[-1], shown.median[-1]
    if not (ready := _ready(shown)):
        return rf"{_DEFINITION} \approx {value(real)}"
    risk, twice = shown.latest("excess"), shown.latest("twice")
    if risk is not None and twice is not None:
        numbers = f"{value(risk)} {_at_most(risk, twice)} {value(twice)}"
        return rf"{_EXCESS} \le 2\Delta_n \qquad \text{{median excess}} = {numbers}"
    g, total = ready[-1].guarantee, ready[-1].values[-1]
    right = f"{tex_of(g, state, n)} = {value(total)}"
    if g.complexity:
        complexity, term = Estimate.of(shown.run["complexity"][-1]), g.at(state, n)
        right = f"{tex_of(g, state, n)} = {worked_sum(complexity.mean, term, _places(term))}"
        if (error := complexity.error or 0) > 1e-9:
            right += rf" \pm {decimal(error) if error >= 0.0005 else value(error)}"
    return rf"\text{{median }}\Delta_n = {value(real)} {_at_most(real, total)} {right}"


def _at_most(found: float, bound: float) -> str:
    return r"\le" if found <= bound else ">"


def method(state: Bounds, shown: Shown) -> str:
    certified = "exact" if state.points is not None else "certified to 1%"
    each = "Paths join" if state.paths else "Dots are"
    text = f"{each} suprema, {certified}; the line is their median."
    if "complexity" in shown.run:
        text += " Complexities are means of exact maxima over random signs, ± one standard error."
    return text + caveat(state) * state.growth
