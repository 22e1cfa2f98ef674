"""A sample and its ghost. Random swaps keep the gap's distribution; chosen ones need not."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field

from erm_gui.experiments.ghosts import SampleWithGhost, swap_trials
from erm_gui.experiments.runner import repeated
from erm_gui.figure import Curve, Figure, Gesture, Label, Mark, Panel, Points, Role, Touch, plane
from erm_gui.figure.text import plural
from erm_gui.scene.class_choice import WithClass
from erm_gui.scene.controls import Ceiling, OneOf, Slider
from erm_gui.scene.distribution import OnDistribution
from erm_gui.tabs.common.blobs import with_blobs
from erm_gui.tabs.common.estimate import Estimate
from erm_gui.tabs.common.histogram import Bins, round_top, share_axis, stem
from erm_gui.tabs.common.marks import marker_size, rings_of, shaded
from erm_gui.tabs.common.sums import worked_sum
from erm_gui.tabs.tab import NEW_SAMPLE, Action, Job, Playback, View
from erm_gui.theory import GaussianMixture, HypothesisClass
from erm_gui.theory.arrays import Floats

SAMPLES, MOST_PAIRS = 500, 50
_SWAPS = {"random": "At random", "chosen": "Chosen: take the +1"}
_Pair = Annotated[int, Field(ge=0, lt=MOST_PAIRS)]


def _most_pairs(state: "Ghost") -> Ceiling:
    most = state.F.limits.get("fit", 2) // 2
    return Ceiling(most, f"For {state.F.name}, exact answers stop at {most:,} pairs.")


class Ghost(WithClass, OnDistribution):
    pairs: Annotated[
        int,
        Slider(
            r"Pairs, $\Size$",
            "Points in the sample, each with a ghost.",
            1,
            MOST_PAIRS,
            ceiling=_most_pairs,
        ),
    ] = 20
    swaps: Annotated[
        str, OneOf("Swap", "By a coin flip, or after looking at the data.", _SWAPS)
    ] = "random"
    turn: Annotated[
        int,
        Slider(
            "Pairs decided",
            "How many pairs have had their turn to swap.",
            0,
            MOST_PAIRS,
            ceiling=lambda state: Ceiling(state.pairs, "Every pair has had its turn."),
        ),
    ] = 20
    clicked: Annotated[tuple[_Pair, ...], Field(max_length=MOST_PAIRS)] = ()  # swapped by hand

    @property
    def decided(self) -> int:
        return min(self.turn, self.pairs)

    def adjusted(self, name: str, value: Any) -> Self:
        state = super().adjusted(name, value)
        return state.replace(turn=state.pairs, clicked=()) if name == "pairs" else state


@dataclass(frozen=True, eq=False)
class Gaps:
    shown: SampleWithGhost
    swapped: np.ndarray
    rings: list[Floats]
    errors: tuple[int, int]  # of the classifier shown, on the sample and on the ghost
    gaps: Floats  # a row for each fresh sample: before and after. The first is `shown`.


def compute(
    F: HypothesisClass,
    P: GaussianMixture,
    pairs: int,
    seed: int,
    swaps: str,
    decided: int,
    clicked: tuple[int, ...],
) -> Iterator[Gaps | None]:
    shown = SampleWithGhost.drawn(P, pairs, seed, 0)
    swapped = shown.swaps(swaps, decided) ^ np.isin(np.arange(pairs), clicked)
    f = shown.widest(F, swapped)
    wrong, real = f.predict(shown.X) != shown.y, np.r_[~swapped, swapped]
    errors, rings = (int(wrong[real].sum()), int(wrong[~real].sum())), rings_of(f)
    parts = repeated(swap_trials, F, P, pairs, seed, swaps, decided, count=SAMPLES, pace=0.1)
    for part, gaps in enumerate(parts):
        # A half-filled histogram would jitter at each step of play, so show one only after a wait.
        ready = len(gaps) == SAMPLES or part >= 3
        yield Gaps(shown, swapped, rings, errors, gaps) if ready else None


def _swap(state: Ghost, gesture: Gesture) -> Ghost:
    return state.replace(clicked=sorted(set(state.clicked) ^ {gesture.index % state.pairs}))


_SWAP = Touch("Click to swap this point with its partner.", click=_swap)


def _pairs(state: Ghost, found: Gaps, role: Role) -> Panel:
    X, y, swapped = found.shown.X, found.shown.y, found.swapped
    real, size = np.r_[~swapped, swapped], marker_size(state.pairs)

    def link(pair: int) -> Curve:
        x, y = X[pair :: state.pairs].T
        return Curve(x, y, width=2.5, role=role if swapped[pair] else "muted")

    def hover(gesture: Gesture) -> list[Mark]:
        away = np.hypot(*((X - gesture.at) / gesture.pixel).T)
        return [link(int(away.argmin()) % state.pairs)] if away.min() < size + 4 else []

    marks: list[Mark] = [shaded(found.rings, label="widest gap", stage=1)]
    if 0 < state.decided < state.pairs:
        marks.append(link(state.decided - 1))
    marks += [
        Points(X, size=size, opacity=0, touch=_SWAP),
        Points(X[~real], y[~real], size=size, opacity=0.4),
        Points(X[real], y[real], size=size),
        Points(X[state.pairs :][swapped], size=size + 9, shape="ring", role=role),
    ]
    title = "Sample solid, ghost pale"
    if swapped.any():
        title += f"; ringed: {swapped.sum()} swapped in"
    return with_blobs(plane(marks, title=title, hover=hover), state)


def _histogram(state: Ghost, found: Gaps, gap: float, role: Role) -> Panel:
    bins = Bins.on_lattice(0, 1, 1 / state.pairs, most=51)
    unswapped, swapped = (bins.shares(gaps) for gaps in found.gaps.T)
    top, corner = round_top(1.1 * max(unswapped.max(), swapped.max())), bins.edges[-1]
    marks: list[Mark] = [
        bins.columns(unswapped, opacity=0.4),
        stem(gap, 0.74 * top, dash="dot", width=2, stage=1),
        Label(corner, top, "■ no swaps", "below", 2, role="training"),
        Label(gap, 0.74 * top, "this sample", gap=2, stage=1),
    ]
    if state.decided:
        marks += [
            bins.outline(swapped, role=role, stage=2),
            Label(corner, top, f"□ {state.swaps} swaps", "below", 28, role=role, stage=2),
        ]
    return Panel(
        marks,
        bins.axis(r"widest gap, $\sup\,|\TrainingError - \GhostError|$"),
        share_axis(top, "share of samples"),
        title=f"{plural(len(found.gaps), 'fresh sample')}, each with its own ghost",
    )


def _clicked(state: Ghost) -> bool:
    return any(pair < state.pairs for pair in state.clicked)


def _finding(state: Ghost, gaps: Floats, gap: float) -> tuple[str, str]:
    """Return the headline and the explanation."""
    (before, after), shift = gaps.T, Estimate.of(gaps[:, 1] - gaps[:, 0])
    old, new = f"{before.mean():.2f}", f"{after.mean():.2f}"
    if _clicked(state):
        change = f"take this sample's gap from {after[0]:.2f} to"
        if abs(gap - after[0]) < 1e-9:
            change = "leave this sample's gap at"
        return (
            f"Your swaps {change} {gap:.2f}",
            f"Unswapped, {np.sum(before > gap - 1e-9)} of {plural(len(before), 'sample')} reached "
            "that. Swaps that look at the data need not keep this histogram.",
        )
    if not state.decided:
        return (
            f"The widest gap between a sample and its ghost averages about {old}",
            "The ghost is a second sample, a stand-in for the true risk. "
            "Click a point to swap it with its partner.",
        )
    if state.swaps == "random":
        return (
            f"Random swaps keep the distribution: the mean gap is about {old}, then {new}",
            "A point and its ghost are equally likely either way round, "
            "so any difference here is sampling error.",
        )
    rule = "When a mixed pair has its turn, the sample takes the +1. "
    if old != new and abs(shift.mean) > 3 * (shift.error or 1):
        return (
            f"Swaps chosen from the data move the mean gap from about {old} to {new}",
            rule + "Such swaps look at the data, so the symmetry is lost.",
        )
    return (
        f"Here the chosen swaps make no clear difference to the mean gap of about {old}",
        rule + "Such swaps may keep the distribution, but need not.",
    )


def draw(state: Ghost, found: Gaps) -> Figure:
    (before, after), (fewer, more) = found.gaps.T, sorted(found.errors)
    n, gap = state.pairs, (more - fewer) / state.pairs
    role: Role = "best" if state.swaps == "random" else "user"
    # The larger error comes first, so the difference says whose it is.
    difference = (
        r"\GhostError(\Classifier)-\TrainingError(\Classifier)"
        if found.errors[1] > found.errors[0]
        else r"\TrainingError(\Classifier)-\GhostError(\Classifier)"
    )
    question = f"Do {state.swaps} swaps change the distribution of the gap?"
    if _clicked(state) or not state.decided:
        question = "How wide is the widest gap between this sample and its ghost?"
    return Figure(
        *_finding(state, found.gaps, gap),
        [_pairs(state, found, role), _histogram(state, found, gap, role)],
        formula=rf"\text{{On this sample, }}\sup_\Classifier\,"
        rf"|\TrainingError(\Classifier)-\GhostError(\Classifier)| = {difference} = "
        + worked_sum(more / n, -(fewer / n)),
        question=question,
        method=f"Each gap is an exact supremum over {state.F.name}. Over "
        f"{plural(len(before), 'sample')} the mean gap is {Estimate.of(before)} without swaps and "
        f"{Estimate.of(after)} with them (± one standard error). Clicks change only the sample on "
        "show.",
        table={"gap_unswapped": before, "gap_swapped": after},
        progress=len(before) / SAMPLES,
    )


_UNDO = Action(
    "Clear my swaps",
    "Put back the pairs that you clicked.",
    lambda state: state.replace(clicked=()),
    shown=lambda state: bool(state.clicked),
)
VIEW = View(
    "Ghost sample",
    Ghost,
    lambda s: Job.of(compute, s.F, s.P, s.pairs, s.seed, s.swaps, s.decided, s.clicked),
    draw,
    controls=("swaps", "turn", "pairs", "hypothesis", _UNDO, NEW_SAMPLE),
    more=("distribution", "noise", "blobs"),
    playback=Playback("turn", lambda state: range(state.pairs + 1), seconds=0.5),
)
