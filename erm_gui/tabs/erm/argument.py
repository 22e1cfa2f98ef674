"""Why ERM is within 2Δₙ of the best in its class: three terms, each with its own ceiling.

An approximate minimiser adds its optimisation error to the middle one.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from erm_gui.experiments.risks import best_in_class
from erm_gui.figure import Axis, Bars, Curve, Figure, Label, Mark, Panel, Role
from erm_gui.figure.text import decimal
from erm_gui.refusal import Refusal, capitalised
from erm_gui.scene.controls import OneOf
from erm_gui.scene.distribution import is_sampling
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.marks import shaded
from erm_gui.tabs.erm import fits
from erm_gui.tabs.erm.fits import Sample, Scored
from erm_gui.tabs.erm.state import GROW, PUT_AWAY, RESAMPLE, Erm
from erm_gui.tabs.tab import Job, View
from erm_gui.theory import Classifier, Deviation, GaussianMixture, HypothesisClass
from erm_gui.theory.learners.surrogates import surrogate_fit

_TERMS = (
    r"\Risk(\Erm)-\TrainingError(\Erm)",
    r"\TrainingError(\Erm)-\TrainingError(\BestInClass)",
    r"\TrainingError(\BestInClass)-\Risk(\BestInClass)",
    r"\Risk(\Erm)-\Risk(\BestInClass)",  # their sum
)
_QUESTION = "How much worse than the best in its class can ERM be?"
_SLOW = 5_000  # from this many points on, the terms show before Δₙ is known
_SLACK = r"\varepsilon_{\text{opt}}"
_MINIMISER = OneOf(
    "Minimiser",
    "Exact ERM, or a cheaper fit that may make more training errors.",
    {"exact": "Exact", "quarter": "Fit a quarter of the points", "hinge": "Hinge loss"},
    shown=is_sampling,
    offered=lambda state, option: option != "hinge" or state.F.linear,
)


class Argument(Erm):
    minimiser: Annotated[str, _MINIMISER] = "exact"
    task = "deviation"

    @property
    def uses_class(self) -> bool:
        return self.sampling


@dataclass(frozen=True)
class Terms:
    sample: Sample
    fit: Scored  # ERM, or the approximate minimiser
    best: Scored
    stops: tuple[float, ...]  # R(fit), Rₙ(fit), Rₙ(best), R(best): the terms are their steps
    least: float  # the least training error in the class
    deviation: Deviation | None = None


class _Bar(NamedTuple):
    meaning: str
    tex: str
    value: float
    deltas: int  # its ceiling, in multiples of Δₙ
    slack: bool  # the optimisation error adds to that
    role: Role

    @property
    def limit(self) -> str:
        """The ceiling in TeX."""
        parts = ("", r"\Deviation", r"2\Deviation")[self.deltas], _SLACK if self.slack else ""
        return "+".join(filter(None, parts)) or "0"

    def ceiling(self, delta: float, slack: float) -> float:
        return self.deltas * delta + (slack if self.slack else 0)


def _approximate(F: HypothesisClass, sample: Sample, minimiser: str) -> Classifier:
    if minimiser == "quarter":
        part = math.ceil(len(sample) / 4)
        return F.fit(sample.X[:part], sample.y[:part])
    if not F.linear:
        raise Refusal(f"the hinge fit is a half-plane, so it is not available for {F.name}")
    return surrogate_fit(sample.X, sample.y, "hinge")


def compute(
    points: PointSet | None, P: GaussianMixture, F: HypothesisClass, n: int, seed: int, how: str
) -> Iterator[Terms | Sample | None]:
    sample = Sample.of(points, P, n, seed)
    if points is not None:
        yield sample
        return
    erm = F.fit(sample.X, sample.y)
    yield None
    classifiers = erm if how == "exact" else _approximate(F, sample, how), best_in_class(F, P)
    fit, best = map(sample.scored, classifiers)
    risk, best_risk = map(P.risk, classifiers)
    # The best is found only to within 10⁻⁵, so the fit itself may be a hair better.
    stops = risk, fit.training, best.training, min(best_risk, risk)
    terms = Terms(sample, fit, best, stops, erm.errors(sample.X, sample.y) / n)
    yield terms if n >= _SLOW else None
    yield replace(terms, deviation=F.deviation(sample.X, sample.y, P))


def _terms(stops: Sequence[float]) -> list[float]:
    """Return the three terms and their sum."""
    return [*(a - b for a, b in pairwise(stops)), stops[0] - stops[-1]]


def draw(state: Argument, found: Terms | Sample) -> Figure:
    if isinstance(found, Sample):
        return Figure(
            r"Without a true risk there is no $\Deviation$",
            fits.NO_TRUE_RISK,
            [fits.sample_plane(state, found, [])],
            question=_QUESTION,
            method="Nothing is computed.",
            table={"points": [len(found)]},
        )
    # Round the risks and then subtract, so that the numbers on show add up.
    places = 4 if state.n >= _SLOW else 3
    show = partial(decimal, places=places)
    first, middle, last, excess = _terms([round(stop, places) for stop in found.stops])
    deviation = found.deviation
    delta = round(max(deviation.upper, abs(first), abs(last)), places) if deviation else None
    approximate = state.minimiser != "exact"
    slack = round(found.stops[1], places) - round(found.least, places)
    name, symbol = ("the fit", r"\tilde{\Classifier}") if approximate else ("ERM", r"\Erm")
    subject, tex = capitalised(name), [term.replace(r"\Erm", symbol) for term in _TERMS]
    rows = [
        _Bar(f"{subject}'s gap", tex[0], first, 1, False, "training"),
        _Bar("Training errors", tex[1], middle, 0, approximate, "training"),
        _Bar("The best's gap", tex[2], last, 1, False, "training"),
        _Bar("Their sum", tex[3], excess, 2, approximate, "ink"),
    ]
    under = [
        shaded(found.fit.rings, width=3, label=name),
        fits.best_boundary(found.best.rings, "best", stage=0),
    ]
    exact = deviation and deviation.lower == deviation.upper
    total = "" if delta is None else f" = {show(2 * delta + slack)}"
    standing = f"{subject} is level with the best in its class"
    if found.stops[0] - found.stops[-1] > 1e-12:
        lag = show(excess) if excess else f"less than {show(10**-places)}"
        standing = f"{subject} trails the best in its class by {lag}"
    explanation = (
        r"No gap between training and true risk in the class exceeds $\Deviation$, "
        "and the middle term is never positive."
    )
    if approximate:
        explanation = (
            f"The fit's training error is {show(found.stops[1])}, and ERM's {show(found.least)}. "
            f"The difference is the optimisation error ${_SLACK}$, which caps the middle term."
        )
    fit = "fit" if approximate else "ERM"
    table: dict[str, Any] = {
        "term": [f"R({fit}) − Rn({fit})", f"Rn({fit}) − Rn(best)", "Rn(best) − R(best)", "sum"],
        "value": _terms(found.stops),
    }
    if deviation:
        unrounded = found.stops[1] - found.least
        table["at most"] = [row.ceiling(deviation.upper, unrounded) for row in rows]
    middle_sign, last_sign = "+" if middle > 0 else "-", "-" if last < 0 else "+"
    return Figure(
        f"{standing}, within ${rows[3].limit}${total}",
        explanation,
        [fits.sample_plane(state, found.sample, under), _bars(state, rows, delta, slack, show)],
        formula=f"{tex[3]} = {show(first)} {middle_sign} {show(abs(middle))} {last_sign} "
        rf"{show(abs(last))} \le \Deviation + {rows[1].limit} + \Deviation{total}",
        question=_QUESTION.replace("ERM", "an approximate ERM") if approximate else _QUESTION,
        method=r"Training errors are exact, and true risks within 0.00001. $\Deviation$ is the "
        f"supremum over the class: {'exact' if exact else 'the upper end of a bracket 1% wide'}.",
        table=table,
        progress=1.0 if deviation else 0.5,
    )


def _bars(
    state: Erm, rows: list[_Bar], delta: float | None, slack: float, show: Callable[[float], str]
) -> Panel:
    # Set by n and the class, so that a new sample seldom changes the scale.
    usual = min(2.0, 1.8 * math.sqrt(max(state.F.vc_dimension, 1) / state.n))
    right = max(usual, 2 * (delta or 0) + slack, *(row.value for row in rows))
    left = min(-0.35 * right, *(row.value for row in rows))
    room = 1.1 if rows[3].slack else 0.62  # for the ceilings' values
    low, high = left - 0.3 * (right - left), right + room * (right - left)

    marks: list[Mark] = []
    for i, row in enumerate(rows):
        y, stage, value, role = 3.38 - i, i + 1, row.value, row.role
        marks += [
            Label(low, y + 0.42, row.meaning, "right", 0, bold=True, role=role),
            Label(high, y + 0.42, f"${row.tex}$", "left", 0, role=role),
        ]
        if delta is not None:
            ceiling = row.ceiling(delta, slack)
            told = rf"$\le {row.limit}$" + ("" if row.limit == "0" else f" = {show(ceiling)}")
            marks += [
                Bars(0, ceiling, y - 0.17, y + 0.17, role="bound", opacity=0.16, stage=stage),
                Curve([ceiling, ceiling], [y - 0.22, y + 0.22], role="bound", stage=stage),
                Label(ceiling, y, told, "right", role="bound", stage=stage),
            ]
        marks += [
            Bars(0, value, y - 0.17, y + 0.17, role=role, stage=stage),
            Curve([0, 0], [y - 0.22, y + 0.22], role="muted", width=1.5),
            Label(min(value, 0), y, show(value), "left", role=role, stage=stage),
        ]
    return Panel(marks, Axis(low, high), Axis(0, 4), kind="bare", weight=1.3)


VIEW = View(
    r"The $2\Deviation$ argument",
    Argument,
    lambda s: Job.of(compute, s.points, s.P, s.F, s.n, s.seed, s.minimiser),
    draw,
    controls=("distribution", "hypothesis", "n", "minimiser", RESAMPLE, PUT_AWAY),
    more=("noise", "blobs"),
    playback=GROW,
)
