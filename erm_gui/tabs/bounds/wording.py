"""What the curves say, in words and as a formula."""

import math

import numpy as np

from erm_gui.figure.text import count, decimal, plural
from erm_gui.tabs.bounds.curve_settings import Curves
from erm_gui.tabs.bounds.guarantees import EMPIRICAL, EXPECTED, FINITE, GROWTH, stand_ins, tex_of
from erm_gui.tabs.bounds.series import BoundCurve, Plotted
from erm_gui.tabs.bounds.state import Bounds
from erm_gui.tabs.common.estimate import Estimate
from erm_gui.tabs.common.sums import worked_sum

NEGLIGIBLE = 1e-6  # a deviation up to this is written as 0.000, and nothing is divided by it

_DEFINITION = (
    r"\Deviation = \sup\limits_{\Classifier} \,|\TrainingError(\Classifier)-\Risk(\Classifier)|"
)
_EXCESS = r"\Risk(\Erm) - \Risk(\BestInClass)"


def places(number: float) -> int:
    """Return the decimals that give a deviation or a bound at least two digits that count."""
    return 1 - math.floor(math.log10(number)) if NEGLIGIBLE < number < 0.01 else 3


def value(number: float) -> str:
    return decimal(number, places(number))


def compared(found: float, bound: float) -> tuple[str, str, int]:
    """Return `found` written out, its relation to `bound`, and the decimals for `bound`.

    Rounding keeps ≤ true, but > may need more decimals.
    """
    if found <= bound:
        return value(found), r"\le", places(bound)
    least = places(bound)
    enough = next((k for k in range(least, 17) if decimal(found, k) != decimal(bound, k)), 17)
    return decimal(found, enough), ">", enough


def sentences(*parts: str) -> str:
    """Join the parts that are not empty."""
    return " ".join(filter(None, parts))


def roughly(n: float) -> int:
    """Round an estimated sample size to two digits."""
    return round(float(f"{n:.2g}"))


def times(ratio: float) -> str:
    return f"{ratio:.1f}×" if ratio < 9.95 else f"{count(ratio)}×"


def setting(state: Bounds) -> str:
    """Name the class and the distribution, to open a sentence."""
    return f"{state.F.title} on {state.source_name}"


def _ready(plotted: Plotted) -> list[BoundCurve]:
    return [bound for bound in plotted.bounds if len(bound.values) == len(plotted.sizes) > 0]


def _featured(ready: list[BoundCurve]) -> list[BoundCurve]:
    """Return what the headline is about: a bound that was switched on, or else the loosest."""
    for wanted in ((FINITE,), (EMPIRICAL, EXPECTED)):
        chosen = [bound for bound in ready if bound.guarantee in wanted]
        if chosen and chosen[-1].guarantee is not EMPIRICAL:
            return chosen
    return ready[:1]


def _failed(ready: list[BoundCurve]) -> np.ndarray:
    """Return, by size and sample, where the deviation is above some bound."""
    return np.any([bound.failed for bound in ready], axis=0)


def _about_paths(state: Curves, plotted: Plotted, ready: list[BoundCurve]) -> str:
    kept = state.trials - int(_failed(ready).any(axis=0).sum())
    under = f"the {ready[0].guarantee.name}" if len(ready) == 1 else "every bound"
    sizes = plural(len(plotted.sizes), "size")
    checked = rf"Checked at {sizes} up to $\Size$ = {count(plotted.sizes[-1])}"
    return f"{checked}, {kept} of {state.trials} paths stayed under {under}"


def _about(bound: BoundCurve) -> str:
    """Return the word that stands before an estimated bound's number."""
    return "about " if bound.guarantee.complexity else ""


def headline(state: Curves, plotted: Plotted) -> str:
    if not plotted.sizes:
        return f"Drawing {state.trials} samples…"
    at, real, ready = (
        rf"At $\Size$ = {count(plotted.sizes[-1])}",
        plotted.median[-1],
        _ready(plotted),
    )
    if (risk := plotted.latest("excess")) is not None:
        found = f"{at} ERM's median excess risk is {value(risk)}"
        if (twice := plotted.latest("twice")) is None:
            return found
        return f"{found}; the theory allows {_about(ready[-1])}{value(twice)}"
    if (gap := plotted.latest("fitted")) is not None:
        # The worst gap is bracketed from below, and ERM's own may lie inside the bracket.
        worst = value(max(real, gap))
        return f"{at} ERM's own gap is about {value(gap)}, the class's worst about {worst}"
    if state.F.vc_dimension == math.inf and state.points is None:
        return f"{at} the deviation is still {value(real)}: it never falls"
    if state.paths and any(bound.values[-1] < 1 for bound in ready):
        return _about_paths(state, plotted, ready)
    if not ready or real <= NEGLIGIBLE:
        return f"{at} the median deviation is {value(real)}"
    featured = _featured(ready)
    name, least, about = featured[-1].guarantee.name, featured[-1].values[-1], _about(featured[-1])
    if least >= 1:
        return f"{at} the {name} is {about}{value(least)}, which says nothing"
    subject = f"{name} is" if len(featured) == 1 else "Rademacher bounds are"
    ratios = " and ".join(times(bound.values[-1] / real) for bound in featured)
    return f"{at} the {subject} {about}{ratios} the median deviation"


def question(state: Curves, plotted: Plotted) -> str:
    if state.excess:
        return "How far is ERM's risk above the best in the class?"
    if state.fitted:
        return "How does ERM's own gap compare with the worst in the class?"
    if not plotted.bounds or state.F.vc_dimension == math.inf:
        return "What does the deviation do as the sample grows?"
    if state.paths:
        return "Does a growing sample stay under the bound?"
    return "How far above the real deviation do the bounds lie?"


def _comparison(state: Curves, plotted: Plotted, ready: list[BoundCurve]) -> str:
    """Set one more bound against the deviation, if the headline is about such a ratio."""
    others = [bound for bound in ready if bound not in _featured(ready) and bound.values[-1] < 1]
    if not others or state.excess or state.fitted or plotted.median[-1] <= NEGLIGIBLE:
        return ""
    other = others[-1] if ready[0] in _featured(ready) else others[0]
    ratio = times(other.values[-1] / plotted.median[-1])
    return f"The {other.guarantee.name} is {_about(other)}{ratio} the median."


def _about_growth(state: Curves, ready: list[BoundCurve]) -> str:
    """Say what the growth bound takes for S, unless that is an ordinary growth function."""
    if not any(bound.guarantee.name == GROWTH.name for bound in ready):
        return ""
    if state.F.vc_dimension == math.inf:
        return r"Here $\Growth(\Size) = 2^\Size$, so the growth bound stays above 1."
    return stand_ins(state)


def _record(ready: list[BoundCurve]) -> str:
    """Return a clause on how often the bounds failed."""
    failed = _failed(ready)
    names = [bound.guarantee.name for bound in ready if bound.failed.any()]
    if not names:
        return f"none failed on these {count(failed.size)} dots"
    which = f"the {names[0]}" if len(names) == 1 else "one or more"
    return f"{which} failed on {count(failed.sum())} of {count(failed.size)} dots"


def explanation(state: Curves, plotted: Plotted) -> str:
    if not (ready := _ready(plotted)):
        return f"{setting(state)}."
    spent = rf"$\delta$ = {state.delta:g}"
    promise = (
        rf"At any one $\Size$ a bound holds with chance at least $1-\delta$; {_record(ready)}."
    )
    if state.confidence == "all":
        spent = rf"$\delta_\Size = \delta/(\Size(\Size+1))$ with {spent}"
        promise = r"Each bound covers a whole path, with chance at least $1-\delta$."
    elif state.confidence == "summable":
        spent = r"failure chance at most $\delta_\Size = 1/\Size^2$"
        promise = "The sum is finite, so almost every path ends up under each bound."
    return sentences(
        f"{setting(state)}, {spent}.",
        _about_growth(state, ready),
        "" if state.paths else _comparison(state, plotted, ready),
        promise,
        "Between the sizes checked, a path may cross unseen." if state.paths else "",
    )


def formula(state: Curves, plotted: Plotted) -> str:
    """Write out the bound that the headline is about, at the last size reached."""
    if not plotted.sizes:
        return _DEFINITION
    n, real = plotted.sizes[-1], plotted.median[-1]
    if not (ready := _ready(plotted)):
        return rf"{_DEFINITION} \approx {value(real)}"
    risk, twice = plotted.latest("excess"), plotted.latest("twice")
    if risk is not None and twice is not None:
        found, relation, decimals = compared(risk, twice)
        numbers = f"{found} {relation} {decimal(twice, decimals)}"
        return rf"{_EXCESS} \le 2\Deviation \qquad \text{{median excess}} = {numbers}"
    bound = _featured(ready)[-1]
    g, total = bound.guarantee, bound.values[-1]
    found, relation, decimals = compared(real, total)
    right = f"= {decimal(total, decimals)}"
    if g.complexity:
        complexity, term = Estimate.of(plotted.measured["complexity"][-1]), g.at(state, n)
        right = rf"\approx {worked_sum(complexity.mean, term, max(decimals, places(term)))}"
        if (error := complexity.error or 0) > NEGLIGIBLE:
            right += rf" \pm {decimal(error) if error >= 0.0005 else value(error)}"
    return rf"\text{{median }}\Deviation = {found} {relation} {tex_of(g, state, n)} {right}"


def method(state: Curves, plotted: Plotted) -> str:
    certified = "exact" if state.points is not None else "certified to 1%"
    each = "Paths join" if state.paths else "Dots are"
    complexities = (
        "Complexities are means of exact maxima over random signs. The Rademacher curves are "
        "means over the samples; ± is one standard error, and a band two."
    )
    return sentences(
        f"{each} suprema, {certified}; the line is their median.",
        complexities if "complexity" in plotted.measured else "",
        "ERM's curves are medians too." if state.fitted or state.excess else "",
        "Each excess risk is within 10⁻⁵." if state.excess else "",
        stand_ins(state) if state.vc or state.growth else "",
    )
