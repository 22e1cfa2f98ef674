"""Random signs, the classifier that fits them best, and the mean of many such fits."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from erm_gui.experiments.rademacher import complexity_if_known, drawn_maxima, signs_of
from erm_gui.figure import Axis, Curve, Figure, Label, Mark, Panel, Points
from erm_gui.figure.text import count, plural
from erm_gui.scene.class_choice import WithClass
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common import near_ties
from erm_gui.tabs.common.estimate import Estimate
from erm_gui.tabs.common.histogram import round_top, stem
from erm_gui.tabs.common.marks import class_names, marker_size, rings_of, shaded
from erm_gui.tabs.common.number_line import band_marks
from erm_gui.tabs.common.sums import worked_sum
from erm_gui.tabs.rademacher import draws
from erm_gui.tabs.rademacher.inputs import RESAMPLE, inputs_panel, no_inputs
from erm_gui.tabs.rademacher.state import WithDraws
from erm_gui.tabs.tab import Action, Job, View
from erm_gui.theory import HypothesisClass
from erm_gui.theory.arrays import Floats, Signs

_MOST_RINGED = 150


class RandomSigns(WithDraws, WithClass):
    @property
    def points_to_fit(self) -> int:
        return 0 if self.points is None else len(self.points)

    @property
    def line_class(self) -> HypothesisClass | None:
        """A sample stays in the plane of its distribution."""
        return self.F if self.F.on_line and not self.sampling else None


@dataclass(frozen=True, eq=False)
class BestFits:
    signs: Signs  # of the last draw
    rings: list[Floats]
    wrong: np.ndarray
    maxima: Floats  # of every draw so far
    exact: Fraction | None
    equal: bool  # whether all inputs are at one place
    near_tie: bool = False


def compute(
    F: HypothesisClass, inputs: PointSet, seed: int, shown: int
) -> Iterator[BestFits | tuple[()] | None]:
    if not len(inputs):
        yield ()
        return
    signs = signs_of(seed, len(inputs), range(shown - 1, shown))[0]
    f = F.fit(inputs.X, signs)
    rings, wrong = rings_of(f, inputs.box), f.predict(inputs.X) != signs
    exact, equal = complexity_if_known(F, inputs), bool((inputs.X[0] == inputs.X).all())
    yield None
    drawn = drawn_maxima(F, inputs, seed, shown)
    fits = (BestFits(signs, rings, wrong, maxima, exact, equal) for maxima in drawn)
    yield from near_ties.checked(fits, F, inputs)


def _histogram(state: RandomSigns, found: BestFits, latest: float, mean: Estimate) -> Panel:
    n = len(found.signs)
    values = np.append(found.maxima, latest)
    bins, axis = draws.correlation_bins(state.F, n, draws.lowest(state.F, n), values)
    counts = bins.counts(found.maxima)
    top, error, column = round_top(1.1 * max(counts.max(), 6)), mean.error or 0, bins.index(latest)
    green: dict[str, Any] = {"role": "rademacher", "stage": 2}
    marks: list[Mark] = [
        bins.columns(counts, widest=draws.WIDEST_BAR, opacity=0.4, **green),
        stem(mean.mean, 0.9 * top, **green),
        Curve([mean.mean - error, mean.mean + error], [0.9 * top] * 2, width=3, **green),
        Label(mean.mean, 0.9 * top, f"mean {mean}", "above", 4, **green),
    ]
    if found.exact is not None:
        exact, text = float(found.exact), f"exact {draws.spelled(found.exact)}"
        marks += [
            stem(exact, 0.8 * top, dash="dot", stage=3),
            Label(exact, 0.8 * top, text, stage=3),
        ]
    if len(found.maxima) == state.draws_shown:
        marks.append(Points([(bins.centres[column], counts[column])], size=16, stage=2))
    title = f"Best correlation in {plural(len(found.maxima), 'draw')} (● this one)"
    return Panel(marks, axis, Axis(0, top, "draws"), title=title)


def _headline(state: RandomSigns, found: BestFits, mean: Estimate) -> str:
    n, noun = len(found.signs), "equal point" if found.equal else "point"
    where = "On this point" if n == 1 else f"On these {plural(n, noun)}"
    if found.exact is None and mean.error is None:
        done = plural(len(found.maxima), "draw")
        return f"{where}, the best correlation averages {mean.brief} over just {done}"
    value = f"about {mean.brief}" if found.exact is None else f"exactly {found.exact}"
    return f"{where}, the complexity of {state.F.name} is {value}"


def draw(state: RandomSigns, found: BestFits | tuple[()]) -> Figure:
    if not isinstance(found, BestFits):
        return no_inputs(state)
    F, n, errors = state.F, len(found.signs), int(found.wrong.sum())
    latest, mean = 1 - 2 * errors / n, Estimate.of(found.maxima)
    # A table of labels is +1 only on single points, which have no area to tint.
    under: list[Mark] = [] if F.memorises else [shaded(found.rings, stage=1)]
    if state.line_class:
        under = band_marks(found.rings, state.shown_inputs.box, 2.5, stage=1)
    if n <= _MOST_RINGED:
        wrong = state.drawn_at[found.wrong]
        under.append(Points(wrong, None, 1.8 * marker_size(n), "ring", role="alert", stage=1))
    under += near_ties.remark(state.shown_inputs, found.near_tie)
    title = f"Draw {count(state.draws_shown)}: random signs and their best fit"

    classes = class_names(state.inputs)
    named = f" ({', '.join(classes)})" if classes else ""
    return Figure(
        _headline(state, found, mean),
        f"Replace the labels{named} by coin flips and run ERM: here it gets {count(errors)} of "
        f"{count(n)} wrong. Complexity is the mean correlation.",
        [inputs_panel(state, title, under, found.signs), _histogram(state, found, latest, mean)],
        formula=r"\text{error} = \frac{1}{2} - \text{correlation}/2 = "
        rf"{worked_sum(0.5, -latest / 2)} \qquad {draws.complexity_tex(found.exact, mean)}",
        question=f"How well can {F.name} fit labels that are pure coin flips?",
        method="Each draw's maximum is exact, and their mean is an estimate. "
        f"{draws.WHEN_ERROR} {draws.WHEN_EXACT}",
        table={
            "draw": np.arange(1, len(found.maxima) + 1),
            "correlation": found.maxima,
            "error": (1 - found.maxima) / 2,
        },
        progress=len(found.maxima) / state.draws_shown,
    )


ONE_MORE = Action(
    "Draw new signs",
    "Flip every coin again, and add the result to the histogram.",
    lambda state: state.replace(draws=state.draws_shown % state.most_draws + 1),
)
VIEW = View(
    "Random signs",
    RandomSigns,
    lambda state: Job.of(compute, state.F, state.shown_inputs, state.seed, state.draws_shown),
    draw,
    controls=("hypothesis", "points", "n", "draws", ONE_MORE, RESAMPLE),
    more=("distribution", "blobs"),
    playback=draws.DRAWING,
)
