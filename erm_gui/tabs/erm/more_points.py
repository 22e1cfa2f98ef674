"""The floor that no sample size removes: one class, ever more points."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from erm_gui.experiments.risks import best_in_class, erm_risks
from erm_gui.figure import Axis, Figure, Gesture, Mark, Panel, Region, Rule, Touch, band
from erm_gui.figure.text import decimal
from erm_gui.tabs.common.estimate import Estimate
from erm_gui.tabs.common.marks import bayes_boundary, rings_of, shaded
from erm_gui.tabs.erm import fits, split
from erm_gui.tabs.erm.fits import Sample, Scored
from erm_gui.tabs.erm.state import Erm
from erm_gui.theory import GaussianMixture, HypothesisClass
from erm_gui.theory.arrays import Floats

SAMPLES, MOST_AVERAGED_N = 60, 10_000
_SIZES = (1, 3, 10, 30, 100, 300, 1_000, 3_000, MOST_AVERAGED_N)


@dataclass(frozen=True)
class RiskCurve:
    sample: Sample
    fit: Scored
    bayes: list[Floats]
    approximation: float
    sizes: list[int]  # they include the sample's own size
    excess: list[Estimate]  # at each size
    done: int


def compute(
    P: GaussianMixture, F: HypothesisClass, n: int, seed: int
) -> Iterator[RiskCurve | None]:
    sample = Sample.of(None, P, n, seed)
    fit, bayes = sample.scored(F.fit(sample.X, sample.y)), rings_of(P.bayes)
    approximation = max(P.risk(best_in_class(F, P)) - P.bayes_risk, 0.0)
    sizes = sorted({n, *(size for size in _SIZES if size <= F.limits["fit"])})
    for risks in erm_risks(F, P, seed, sizes, SAMPLES):
        if risks is None:
            yield None
        else:
            excess = [Estimate.of(column - P.bayes_risk) for column in risks.T]
            yield RiskCurve(sample, fit, bayes, approximation, sizes, excess, len(risks))


def _pick(state: Erm, gesture: Gesture) -> Erm:
    return state.adjusted("n", max(1, round(gesture.x)))


_PICK = Touch(r"Click or drag to choose $\Size$.", click=_pick, drag=_pick)


def _texts(F: HypothesisClass, floor: float, excess: Floats) -> tuple[str, str]:
    """Return the headline and the explanation."""
    if excess.max() < split.UNSEEN:
        return (
            r"Here ERM averages within 0.0001 of Bayes at every $\Size$ tried",
            "Both errors are too small to see.",
        )
    explanation = (
        r"In a class of finite VC dimension, the estimation error tends to 0 as $\Size$ grows."
        if np.isfinite(F.vc_dimension)
        else "This class is too rich to learn from any sample: its estimation error never falls."
    )
    if floor < split.UNSEEN:
        return f"The best {F.member} is within 0.0001 of Bayes; the rest is estimation", explanation
    above = decimal(floor, split.places_to_see(floor))
    return (
        f"No sample is large enough: the best {F.member} is {above} above Bayes",
        f"{explanation} The approximation error stays.",
    )


def draw(state: Erm, found: RiskCurve) -> Figure:
    floor, sizes, F = found.approximation, found.sizes, state.F
    mean, error = np.array([(mean, error or 0.0) for mean, error in found.excess]).T
    floors = np.full(len(sizes), floor)
    here = found.excess[sizes.index(state.n)]
    under = [shaded(found.fit.rings, width=3), bayes_boundary(found.bayes, label="Bayes")]
    top = max(1.2 * (0.5 - state.P.bayes_risk), 1.15 * floor, 0.06)
    top = max(top, (mean + error).max())
    marks: list[Mark] = [
        Rule(x=state.n, role="muted"),
        *split.split_marks(sizes, floors, mean),
        Region(band(sizes, mean - error, mean + error), opacity=0.2, stage=2),
        *split.area_name("approximation", sizes, 0 * floors, floors, top, state.n),
        *split.area_name("estimation", sizes, floors, mean, top, state.n),
    ]
    x = Axis(1, sizes[-1], r"points, $\Size$", log=True)
    return Figure(
        *_texts(F, floor, mean),
        [
            fits.sample_plane(state, found.sample, under, title="ERM on one sample"),
            Panel(marks, x, Axis(0, top, split.EXCESS_AXIS), touch=_PICK, weight=1.1),
        ],
        formula=split.split_formula(floor, here.mean, here.error or 0.0),
        question="Do enough points bring ERM down to the Bayes risk?",
        method=rf"The excess risk is estimated from {found.done} samples at each $\Size$; "
        "the band and ± "
        "are one standard error. The approximation error is within 0.00002.",
        table={
            "n": sizes,
            "approximation": floors,
            "estimation": mean - floor,
            "excess risk": mean,
            "standard error": error,
        },
        progress=found.done / SAMPLES,
    )
