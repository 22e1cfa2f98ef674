"""Why the complexity bounds the deviation: E G± ≤ ℜₙ, and G± stay near their means."""

from collections.abc import Iterator

import numpy as np

from erm_gui.experiments.rademacher import gap_trials
from erm_gui.experiments.runner import repeated
from erm_gui.figure import Axis, Bars, Figure, Label, Mark, Panel, Role, Rule
from erm_gui.figure.text import decimal, plural
from erm_gui.scene.class_choice import WithClass
from erm_gui.tabs.common.delta import Delta
from erm_gui.tabs.common.estimate import Estimate
from erm_gui.tabs.common.histogram import Bins, round_top, stem
from erm_gui.tabs.common.sums import worked_sum
from erm_gui.tabs.rademacher import draws
from erm_gui.tabs.rademacher.state import Sampled
from erm_gui.tabs.tab import NEW_SAMPLE, Job, Playback, View
from erm_gui.theory import GaussianMixture, HypothesisClass, bounds
from erm_gui.theory.arrays import Floats

_SIZES = (30, 40, 55, 75, 100, 140, 200)  # one setting of the axis holds them all


class Symmetrisation(Sampled, WithClass):
    delta: Delta = 0.05
    task = "deviation"


def samples(n: int) -> int:
    return 400 if n <= 1000 else 100


def compute(F: HypothesisClass, P: GaussianMixture, n: int, seed: int) -> Iterator[Floats]:
    """Yield a row for each fresh sample: G₊, G₋ and an unbiased estimate of ℜₙ."""
    yield from repeated(gap_trials, F, P, n, seed, count=samples(n), pace=0.1)


def _bins(state: Symmetrisation, values: Floats, bound: float) -> Bins:
    """Return bins that hold still for a decade of n, so that the histograms are seen to narrow."""
    start = max(size for size in (1, 5, 30, 250, 2000) if size <= state.n)
    low = min(draws.lowest(state.F, start) / 2, values.min())
    high = draws.highest(state.F, start) + bounds.finite_class(start, 1, state.delta)
    high = max(high, values.max(), 1.15 * bound)
    # Some classes move G± only in steps of 1/n, which finer bins would show as a comb.
    step = 1 / state.n if state.F.size else (high - low) / 90
    return Bins.on_lattice(low, high, step, through=0.5, most=100)


def draw(state: Symmetrisation, rows: Floats) -> Figure:
    n, gaps = state.n, rows[:, :2]
    plus, minus, complexity = (Estimate.of(column) for column in rows.T)
    slack = bounds.finite_class(n, 1, state.delta)
    bound = bounds.rademacher(n, complexity.mean, state.delta)
    bins = _bins(state, gaps, bound)
    shares = [bins.shares(column) for column in gaps.T]
    top = round_top(np.max(shares))
    marks: list[Mark] = [
        Bars(complexity.mean, bound, -top, top, role="rademacher", opacity=0.08, stage=3),
        Rule(y=0, role="muted", dash="solid", width=1),
    ]
    halves: list[tuple[int, str, Estimate, Role]] = [
        (1, "+", plus, "training"),
        (-1, "-", minus, "best"),
    ]
    for heights, (side, sign, mean, role) in zip(shares, halves, strict=True):
        text, end = f"mean {mean}", 0.88 * side * top
        marks += [
            bins.columns(side * heights, role=role),
            stem(mean.mean, end, role=role, stage=1),
            Label(mean.mean, end, text, "auto", role=role, stage=1),
            Label(bins.edges[-1], side * top / 2, f"$G_{sign}$", "left", size=30, role=role),
        ]
    marks += [
        Rule(
            x=complexity.mean,
            label=rf"$\Complexity$ ≈ {decimal(complexity.mean)}",
            role="rademacher",
            dash="solid",
            width=3,
            stage=2,
        ),
        Rule(
            x=bound, label=f"bound ≈ {decimal(bound)}", role="rademacher", dash="dashdot", stage=3
        ),
    ]
    ticks = {k * top / 2: f"{abs(k) * top * 50:.3g}%" for k in range(-2, 3)}
    if top > 1:
        ticks = {k / 2: f"{abs(k) * 50}%" for k in range(-2, 3)}
    panel = Panel(
        marks,
        bins.axis(
            r"one-sided gaps: $G_+ = \sup\,(\Risk - \TrainingError)$ above, "
            r"$G_- = \sup\,(\TrainingError - \Risk)$ below"
        ),
        Axis(
            -top, top, "share of samples", ticks=ticks, written=lambda at: f"{100 * abs(at):.6g}%"
        ),
        title=f"{state.F.title} on {state.distribution_name}: "
        f"{plural(len(rows), 'fresh sample')} of {plural(n, 'point')}",
    )

    deviations = gaps.max(axis=1)
    deviation, broken = Estimate.of(deviations), int(np.count_nonzero(deviations > bound))
    headline = (
        f"$G_+$ and $G_-$ average about {plus.brief} and {minus.brief}; "
        f"the complexity is about {complexity.brief}"
    )
    if state.F.size == 1:
        headline = "For one classifier, $G_+$ and $G_-$ have mean 0, and the complexity is 0"
    explanation = (
        rf"One point moves a gap by at most $1/\Size$. The larger gap, "
        rf"$\Deviation$, averages about "
        f"{deviation.brief}; {broken or 'none'} of {len(rows)} exceeded the bound."
    )
    if state.F.linear:
        explanation += r" Half-planes hold each $-\Classifier$, so $G_+ = G_-$."
    return Figure(
        headline,
        explanation,
        [panel],
        formula=rf"\mathbb{{E}}G_\pm \le \Complexity \qquad \delta = {state.delta:g} \qquad "
        r"\text{With chance} \ge 1-\delta\text{, }\Deviation \le "
        r"\Complexity + \sqrt{\log(2/\delta)/(2\Size)} \approx "
        + worked_sum(complexity.mean, slack),
        question="How do the one-sided gaps compare with the Rademacher complexity?",
        method="Each gap is the low end of a certified 1% bracket. The means are estimates, "
        rf"± one standard error: G₊ {plus}, G₋ {minus}, $\Deviation$ {deviation}, "
        "and the complexity "
        f"{complexity}, from one sign vector and its opposite on each sample.",
        table={"G_plus": rows[:, 0], "G_minus": rows[:, 1], "complexity": rows[:, 2]},
        progress=len(rows) / samples(n),
    )


VIEW = View(
    "The proof",
    Symmetrisation,
    lambda state: Job.of(compute, state.F, state.P, state.n, state.seed),
    draw,
    controls=("hypothesis", "n", "delta", "distribution", NEW_SAMPLE),
    more=("noise",),
    playback=Playback("n", lambda state: _SIZES, seconds=0.8),
)
