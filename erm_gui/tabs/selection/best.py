"""One fixed classifier obeys Hoeffding's bound. The best of M needs the union bound."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

import numpy as np

from erm_gui.experiments import stream
from erm_gui.figure import Axis, Bars, Curve, Figure, Label, Mark, Panel, Rule, categories
from erm_gui.figure.text import count, decimal, percent
from erm_gui.scene.controls import Slider
from erm_gui.scene.state import State
from erm_gui.tabs.common.delta import Delta
from erm_gui.tabs.common.histogram import Bins, round_top, share_axis
from erm_gui.tabs.tab import NEW_SAMPLE, Job, Playback, View
from erm_gui.theory import bounds
from erm_gui.theory.selection import Contests

RUNS, MOST_CANDIDATES = 2000, 100_000
SAMPLE_SIZE = Slider(r"Sample size, $\Size$", "Points in each sample.", 10, 1000, log=True)
_STEPS = sorted({int(float(f"{10 ** (k / 10):.2g}")) for k in range(51)})


class BestOfM(State):
    n: Annotated[int, SAMPLE_SIZE] = 100
    candidates: Annotated[
        int,
        Slider(
            "Classifiers, M",
            "How many coin-flip classifiers compete. With one, nothing is chosen.",
            1,
            MOST_CANDIDATES,
            log=True,
        ),
    ] = 1000
    delta: Delta = 0.05


class _Failures(NamedTuple):
    bound: float
    observed: float  # the share of runs that break it
    exact: float


def compute(n: int, seed: int) -> Iterator[Contests]:
    yield Contests(n, RUNS, stream(seed))


def _rates(one: _Failures, union: _Failures, delta: float) -> Panel:
    marks: list[Mark] = []
    for at, failures in enumerate((one, union)):
        marks.append(
            Bars(at - 0.38, at + 0.38, 0, failures.observed, role="alert", opacity=0.75, stage=2)
        )
        text, height = percent(failures.observed, 1), max(failures.observed, delta)
        if height > 0.75:
            marks.append(Label(at, height, text, "below", 2, bold=True, role="paper", stage=2))
        else:
            marks.append(Label(at, height, text, "above", 4, bold=True, stage=2))
    marks.append(Rule(y=delta, label=rf"$\delta$ = {100 * delta:g}%"))
    return Panel(
        marks,
        categories(-0.5, 1.5, {0: "Hoeffding", 1: "Union"}, " "),
        Axis(0, 1, "share of samples", percent=True),
        title="How often each bound failed",
        weight=0.68,
        gutter=True,
    )


def _bracket(name: str, bound: float, height: float, **style: Any) -> list[Mark]:
    """Return a frame around the gaps that a bound allows, with its name on top."""
    frame = Curve(np.repeat([-bound, bound], 2), [0, height, height, 0], **style)
    text = f"{name} ±{bound:.3f}"
    return [frame, Label(0, height, text, "above", 1, role=frame.role, stage=frame.stage)]


def _exactly(chance: float, places: int = 2) -> str:
    """Write an exact chance of failure. None is 1, although a float may round it to that."""
    return percent(min(chance, 1 - 1e-9), places)


def _against_delta(chance: float, delta: float) -> str:
    """Set an exact chance against δ, with decimals enough to tell which is larger."""
    above = chance > delta
    places = next((k for k in range(2, 9) if (round(chance, k + 2) > delta) == above), 9)
    relation = "above" if above else "within"
    return (
        f"The exact chance of failure is {_exactly(chance, places)}, "
        rf"{relation} $\delta$ = {100 * delta:g}%."
    )


def draw(state: BestOfM, contests: Contests) -> Figure:
    n, M, delta = state.n, state.candidates, state.delta
    gaps, chances = np.arange(n + 1) / n - 0.5, contests.chances(M)
    seen = np.bincount(contests.fewest_errors(M), minlength=n + 1) / RUNS
    one, union = (
        _Failures(t, seen[np.abs(gaps) >= t].sum(), chances[np.abs(gaps) >= t].sum())
        for t in (bounds.finite_class(n, size, delta) for size in (1, M))
    )
    reach = 1.08 * bounds.finite_class(n, MOST_CANDIDATES, delta)
    bins = Bins.on_lattice(-reach, reach, 1 / n, through=-0.5, most=80)
    top = round_top(0.9 * bins.counts(gaps, contests.chances(MOST_CANDIDATES)).max())
    top = min(top, 1.15)
    heights, broken = bins.counts(gaps, seen), bins.counts(gaps, seen * (np.abs(gaps) >= one.bound))

    marks: list[Mark] = [
        Bars(-one.bound, one.bound, 0, 0.74 * top, role="muted", opacity=0.1),
        bins.columns(heights - broken, stage=1),
        bins.columns(broken, heights - broken, role="alert", opacity=0.75, stage=1),
        *_bracket("Hoeffding", one.bound, 0.74 * top, role="muted", width=2),
    ]
    if M > 1:
        fixed = bins.counts(gaps, contests.chances(1))
        marks += [
            bins.outline(np.where(fixed > top / 500, fixed, 0), role="training", width=2),
            # Right of 0 the winner's bars stay under the outline, so this place is always clear.
            Label(0, fixed.max() + 0.05 * top, "$M$ = 1", "right", 2, role="training"),
            *_bracket("union", union.bound, 0.88 * top, role="bound", dash="dash", stage=2),
        ]
    outline = "; the outline is one fixed classifier" if M > 1 else ""
    histogram = Panel(
        marks,
        bins.axis(r"training error minus true risk, $\TrainingError - \Risk$"),
        share_axis(top, "share of samples"),
        title=f"Samples of {count(n)} points{outline}",
    )

    rate = f"{percent(one.observed, 0 if one.observed > 0.1 else 1)} of {count(RUNS)} samples"
    verdict = _against_delta(one.exact, delta)
    if (one.observed > delta) != (one.exact > delta):
        verdict += " The share seen differs by sampling error."
    if one.bound > 0.5:
        verdict = rf"No gap can pass ½, so with $\delta$ = {100 * delta:g}% the bound says nothing."
    if M == 1:
        headline = f"One fixed classifier breaks Hoeffding's bound on {rate}"
        explanation = "It flips a coin for each point, so its true risk is ½. Nothing was chosen "
        explanation += f"from the data, so the bound applies. {verdict}"
    else:
        headline = f"The best of {count(M)} breaks Hoeffding's bound on {rate}"
        explanation = "Each one flips coins, so its true risk is ½ and the winner is just lucky. "
        explanation += verdict
        if one.exact > delta:
            explanation += " The union bound pays for all the classifiers."
    return Figure(
        headline,
        explanation,
        [histogram, _rates(one, union, delta)],
        formula=rf"\text{{Hoeffding: }}\sqrt{{\log(2/\delta)/(2\Size)}} = {decimal(one.bound)} "
        r"\qquad "
        rf"\text{{union: }}\sqrt{{\log(2M/\delta)/(2\Size)}} = {decimal(union.bound)}",
        question=f"Pick the best of {count(M)} coin-flip classifiers. Does Hoeffding's bound hold?"
        if M > 1
        else "How far does one fixed classifier's training error stray from its risk?",
        method=f"The bars are {count(RUNS)} simulated samples, so each rate has a standard error "
        f"of at most {percent(0.5 / RUNS**0.5, 2)}. The outline and the bounds are exact. The "
        f"exact failure rates are {_exactly(one.exact)} for Hoeffding's bound and "
        f"{_exactly(union.exact)} for the union bound.",
        table={"gap": gaps, "observed_share": seen, "exact_probability": chances},
    )


VIEW = View(
    "Best of M",
    BestOfM,
    lambda state: Job.of(compute, state.n, state.seed),
    draw,
    controls=("candidates", "n", "delta", NEW_SAMPLE),
    playback=Playback("candidates", lambda state: _STEPS, seconds=0.2),
)
