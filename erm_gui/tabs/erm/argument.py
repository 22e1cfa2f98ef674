"""Why ERM is within 2Δₙ of the best in its class: three terms, each with its own ceiling."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from erm_gui.figure import Axis, Curve, Figure, Label, Mark, Panel, Region, Role, bars
from erm_gui.figure.text import decimal
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.marks import shaded
from erm_gui.tabs.erm import fits
from erm_gui.tabs.erm.fits import BEST, ERM, Sample, Scored
from erm_gui.tabs.erm.state import Erm
from erm_gui.theory import Deviation, GaussianMixture, HypothesisClass

_TERMS = (f"R({ERM})-R_n({ERM})", f"R_n({ERM})-R_n({BEST})", f"R_n({BEST})-R({BEST})")
_EXCESS = f"R({ERM})-R({BEST})"
_QUESTION = "How much worse than the best in its class can ERM be?"


@dataclass(frozen=True)
class Argument:
    sample: Sample
    erm: Scored
    best: Scored
    terms: tuple[float, float, float]
    deviation: Deviation


class _Bar(NamedTuple):
    meaning: str
    tex: str
    value: float
    deltas: int  # its ceiling, in multiples of Δₙ
    role: Role


def compute(
    points: PointSet | None, P: GaussianMixture, F: HypothesisClass, n: int, seed: int
) -> Iterator[Argument | Sample | None]:
    sample = Sample.of(points, P, n, seed)
    if points is not None:
        yield sample
        return
    deviation = F.deviation(sample.X, sample.y, P)
    yield None
    classifiers = F.fit(sample.X, sample.y), fits.best_in_class(F, P)
    erm, best = map(sample.scored, classifiers)
    erm_risk, best_risk = map(P.risk, classifiers)
    terms = erm_risk - erm.training, erm.training - best.training, best.training - best_risk
    yield Argument(sample, erm, best, terms, deviation)


def draw(state: Erm, found: Argument | Sample) -> Figure:
    if isinstance(found, Sample):
        return Figure(
            r"Without a true risk there is no $\Delta_n$",
            f"{fits.NO_TRUE_RISK}",
            [fits.sample_plane(state, found, [])],
            question=_QUESTION,
            method="Nothing is computed.",
            table={"points": [len(found)]},
        )
    (first, middle, last), delta = found.terms, found.deviation.upper
    excess = sum(found.terms)
    rows = [
        _Bar("Optimism", _TERMS[0], first, 1, "training"),
        _Bar("ERM's lead", _TERMS[1], middle, 0, "training"),
        _Bar("Luck", _TERMS[2], last, 1, "training"),
        _Bar("Their sum", _EXCESS, excess, 2, "ink"),
    ]
    under = [
        shaded(found.erm.rings, width=3, label="ERM"),
        fits.best_boundary(found.best.rings, "best", stage=0),
    ]
    exact = found.deviation.lower == delta
    return Figure(
        rf"ERM trails the best in its class by {decimal(excess)}, within $2\Delta_n$ = "
        + decimal(2 * delta),
        r"No gap between training and true risk in the class exceeds $\Delta_n$, "
        "and the middle term is never positive.",
        [fits.sample_plane(state, found.sample, under), _bars(state, rows, delta)],
        formula=f"{_EXCESS} = {decimal(first)} - {decimal(-middle)} {'-' if last < 0 else '+'} "
        rf"{decimal(abs(last))} \le \Delta_n + 0 + \Delta_n = {decimal(2 * delta)}",
        question=_QUESTION,
        method="Training errors are exact, and true risks within 0.00001. Δₙ is the supremum over "
        f"the class: {'exact' if exact else 'the upper end of a bracket 1% wide'}.",
        table={
            "term": ["R(ERM) − Rn(ERM)", "Rn(ERM) − Rn(best)", "Rn(best) − R(best)", "sum"],
            "value": [row.value for row in rows],
            "at most": [row.deltas * delta for row in rows],
        },
    )


def _bars(state: Erm, rows: list[_Bar], delta: float) -> Panel:
    # Set by n and the class, so that a new sample seldom changes the scale.
    usual = min(2.0, 1.8 * math.sqrt(max(state.F.vc_dimension, 1) / state.n))
    right = max(usual, 2 * delta)
    left = min(-0.35 * right, *(row.value for row in rows))
    low, high = left - 0.22 * (right - left), right + 0.45 * (right - left)  # room for the values

    marks: list[Mark] = []
    for i, (meaning, tex, value, deltas, role) in enumerate(rows):
        y, stage, ceiling = 3.38 - i, i + 1, deltas * delta
        limit = ("0", r"\Delta_n", r"2\Delta_n")[deltas]
        told = rf"$\le {limit}$" + (f" = {decimal(ceiling)}" if deltas else "")
        marks += [
            Label(low, y + 0.42, meaning, "right", 0, bold=True, role=role),
            Label(high, y + 0.42, f"${tex}$", "left", 0, role=role),
            Region(bars(0, ceiling, y - 0.17, y + 0.17), role="bound", opacity=0.16, stage=stage),
            Region(bars(0, value, y - 0.17, y + 0.17), role=role, stage=stage),
            Curve([0, 0], [y - 0.22, y + 0.22], role="muted", width=1.5),
            Curve([ceiling, ceiling], [y - 0.22, y + 0.22], role="bound", stage=stage),
            Label(min(value, 0), y, decimal(value), "left", role=role, stage=stage),
            Label(ceiling, y, told, "right", role="bound", stage=stage),
        ]
    return Panel(marks, Axis(low, high), Axis(0, 4), kind="bare", weight=1.3)
