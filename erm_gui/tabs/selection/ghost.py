"""A sample and its ghost. Random swaps change nothing in distribution; chosen ones do."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from erm_gui.figure import (
    Axis,
    Figure,
    Gesture,
    Label,
    Mark,
    Panel,
    Points,
    Region,
    Role,
    Touch,
    plane,
)
from erm_gui.figure.text import count, decimal, percent, plural
from erm_gui.scene.state import stream
from erm_gui.tabs.common.blobs import with_blobs
from erm_gui.tabs.common.histogram import Bins, round_top, stem
from erm_gui.tabs.common.marks import boundary, marker_size, rings_of
from erm_gui.tabs.common.repeats import Estimate, repeated
from erm_gui.tabs.selection.state import Selection
from erm_gui.tabs.tab import NEW_SAMPLE, Action, Playback, View
from erm_gui.theory import Classifier, GaussianMixture, HypothesisClass
from erm_gui.theory.arrays import Floats, Signs
from erm_gui.theory.complexity import maxima
from erm_gui.theory.selection import ghost_signs

SAMPLES = 500


@dataclass(frozen=True, eq=False)
class Doubled:
    """A sample followed by its ghost, and a coin flip for each pair."""

    X: Floats
    y: Signs
    coins: np.ndarray

    @classmethod
    def drawn(cls, P: GaussianMixture, n: int, seed: int, trial: int) -> "Doubled":
        rng = stream(seed, 1, trial)
        return cls(*P.sample(2 * n, rng), rng.random(n) < 0.5)

    def gaps(self, F: HypothesisClass, swapped: np.ndarray) -> Floats:
        """Return sup |Rₙ − R′ₙ| before and after the swaps."""
        signs = ghost_signs(self.y, np.array([np.zeros_like(swapped), swapped]))
        return maxima(F, self.X, signs, absolute=True)

    def widest(self, F: HypothesisClass, swapped: np.ndarray) -> Classifier:
        """Return a classifier that attains the gap after the swaps."""
        signs = ghost_signs(self.y, swapped)
        fits = (F.fit(self.X, signs), F.fit(self.X, -signs))
        return max(fits, key=lambda f: abs(np.sum(signs * f.predict(self.X))))

    def swaps(self, rule: str, decided: int) -> np.ndarray:
        """Return which pairs swap, of the first `decided`. The chosen rule takes a ghost's +1."""
        sample, ghost = np.split(self.y, 2)
        wanted = self.coins if rule == "random" else ghost > sample
        return wanted & (np.arange(len(wanted)) < decided)


@dataclass(frozen=True, eq=False)
class Ghosts:
    shown: Doubled
    swapped: np.ndarray
    rings: list[Floats]
    errors: tuple[int, int]  # of the classifier shown, on the sample and on the ghost
    gaps: Floats  # a row for each fresh sample: before and after. The first is `shown`.


def _gaps(
    F: HypothesisClass,
    P: GaussianMixture,
    n: int,
    seed: int,
    rule: str,
    decided: int,
    trials: range,
) -> Floats:
    drawn = (Doubled.drawn(P, n, seed, trial) for trial in trials)
    return np.array([both.gaps(F, both.swaps(rule, decided)) for both in drawn])


def compute(
    F: HypothesisClass,
    P: GaussianMixture,
    pairs: int,
    seed: int,
    swaps: str,
    decided: int,
    clicked: tuple[int, ...],
) -> Iterator[Ghosts | None]:
    shown = Doubled.drawn(P, pairs, seed, 0)
    swapped = shown.swaps(swaps, decided) ^ np.isin(np.arange(pairs), clicked)
    f = shown.widest(F, swapped)
    wrong, real = f.predict(shown.X) != shown.y, np.r_[~swapped, swapped]
    errors, rings = (int(wrong[real].sum()), int(wrong[~real].sum())), rings_of(f)
    parts = repeated(_gaps, F, P, pairs, seed, swaps, decided, count=SAMPLES, pace=0.1)
    for part, gaps in enumerate(parts):
        # A half-filled histogram would jitter at each step of play, so show one only after a wait.
        ready = len(gaps) == SAMPLES or part >= 3
        yield Ghosts(shown, swapped, rings, errors, gaps) if ready else None


def _swap(state: Selection, gesture: Gesture) -> Selection:
    return state.but(clicked=sorted(set(state.clicked) ^ {gesture.index % state.pairs}))


_SWAP = Touch("Click to swap this point with its partner.", click=_swap)


def _pairs(state: Selection, found: Ghosts, role: Role) -> Panel:
    X, y, swapped = found.shown.X, found.shown.y, found.swapped
    links, real = np.stack(np.split(X, 2), axis=1), np.r_[~swapped, swapped]
    size = marker_size(state.pairs)
    marks: list[Mark] = [
        Region(list(links[~swapped]), opacity=0, edge="faint", width=1.5),
        Region(list(links[swapped]), opacity=0, edge=role, width=1.5),
        boundary(found.rings, stage=1),
        Points(X, size=size, role="paper", touch=_SWAP),
        Points(X[~real], y[~real], size=size, opacity=0.35),
        Points(X[real], y[real], size=size),
    ]
    title = f"Sample solid, ghost pale: {swapped.sum()} of {state.pairs} swapped"
    return with_blobs(plane(marks, title=title), state)


def draw(state: Selection, found: Ghosts) -> Figure:
    n, (before, after), (real, ghost) = state.pairs, found.gaps.T, found.errors
    gap, role = abs(real - ghost) / n, "best" if state.swaps == "random" else "user"
    style: dict[str, Any] = {"role": role, "stage": 2}
    bins = Bins.on_lattice(0, 1, 1 / n, most=51)
    unswapped, swapped = bins.shares(before), bins.shares(after)
    top = round_top(1.1 * max(unswapped.max(), swapped.max()))
    marks: list[Mark] = [
        bins.columns(unswapped, opacity=0.4),
        bins.outline(swapped, **style),
        stem(gap, 0.76 * top, dash="dot", width=2, stage=1),
        Label(gap, 0.76 * top, "this sample", "above", 0, stage=1),
        Label(bins.edges[-1], top, "■ no swaps", "below", role="training"),
        Label(bins.edges[-1], top, f"□ {state.swaps} swaps", "below", gap=36, **style),
    ]
    histogram = Panel(
        marks,
        bins.axis(r"widest gap, $\sup\,|R_n - R'_n|$"),
        Axis(0, top, percent=True),
        title=f"{plural(len(before), 'fresh sample')}, each with its own ghost",
    )

    means = f"{before.mean():.2f} to {after.mean():.2f}"
    if any(pair < n for pair in state.clicked):
        headline = f"Your swaps take this sample's gap from {after[0]:.2f} to {gap:.2f}"
        explanation = f"Unswapped, {percent(np.mean(before > gap - 1e-9))} of fresh samples have "
        explanation += "so wide a gap. Choosing swaps can make a rare gap at will."
    elif not state.decided:
        headline = f"The widest gap between a sample and its ghost averages {before.mean():.2f}"
        explanation = "The ghost is a second sample, a stand-in for the true risk. "
        explanation += "Click a point to swap it with its partner."
    elif state.swaps == "random":
        headline = "Random swaps leave the histogram alone: its mean is "
        headline += f"{before.mean():.2f}, then {after.mean():.2f}"
        explanation = "A point and its ghost are equally likely either way round, "
        explanation += "so any difference here is sampling error."
    else:
        headline = f"Swaps chosen from the data move the mean gap from {means}"
        explanation = "Of each mixed pair, the sample takes the +1. "
        explanation += "Such swaps look at the data, so the symmetry is lost."
    return Figure(
        headline,
        explanation,
        [_pairs(state, found, style["role"]), histogram],
        formula=rf"\text{{On this sample, }}\mathrm{{sup}}_f\,|R_n(f)-R'_n(f)| = "
        f"{decimal(max(real, ghost) / n)} - {decimal(min(real, ghost) / n)} = {decimal(gap)}",
        question=f"Do {state.swaps} swaps change the distribution of the gap?",
        method=f"Each gap is an exact supremum over {state.F.name}. Over {count(len(before))} "
        f"samples the mean gap is {Estimate.of(before)} without swaps and {Estimate.of(after)} "
        "with them (± one standard error). Clicks change only the sample on show.",
        table={"gap_unswapped": before, "gap_swapped": after},
        progress=len(before) / SAMPLES,
    )


_UNDO = Action(
    "Clear my swaps",
    "Put back the pairs that you clicked.",
    lambda state: state.but(clicked=()),
    shown=lambda state: bool(state.clicked),
)
VIEW = View(
    compute,
    draw,
    controls=("swaps", "turn", "pairs", "hypothesis", "cells", "members", _UNDO, NEW_SAMPLE),
    more=("distribution", "noise", "blobs"),
    playback=Playback("turn", lambda state: range(state.pairs + 1), seconds=0.5),
)
