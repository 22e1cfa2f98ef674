"""The Overfitting scene: a seeded sample that the user may edit, and a rule fitted to it."""

from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import Field, field_validator

from erm_gui.experiments import stream
from erm_gui.experiments.store import remembered
from erm_gui.figure import REACH
from erm_gui.refusal import Refusal
from erm_gui.scene.controls import OneOf, Slider
from erm_gui.scene.distribution import OnDistribution
from erm_gui.scene.points import PointSet
from erm_gui.scene.value import Value
from erm_gui.tabs.tab import Action, Playback
from erm_gui.theory import HOME, Box, GaussianMixture
from erm_gui.theory.arrays import Floats, Signs

MOST_N = 2000
LEAST_EPSILON = 0.001
RULES = {"memoriser": "Memoriser", "nearest": "Nearest neighbour", "half-plane": "Half-plane ERM"}


class Edits(Value):
    """The user's points, which stand in for the first `replaced` points drawn."""

    points: PointSet
    replaced: Annotated[int, Field(ge=0, le=1_000_000)] = 0

    @field_validator("points")
    @classmethod
    def _few_enough(cls, points: PointSet) -> PointSet:
        if len(points) > MOST_N:
            raise Refusal(f"a sample has at most {MOST_N:,} points")
        return points


class PointSequence(NamedTuple):
    """A sequence of labelled points. The sample is its first n."""

    P: GaussianMixture
    seed: int
    own: PointSet | None = None  # the user's points, which come first
    replaced: int = 0  # how many drawn points they stand in for

    def first(self, n: int) -> tuple[Floats, Signs]:
        X, y = _drawn(self.P, self.seed, self.replaced)
        if self.own:
            X, y = np.concatenate([self.own.X, X[:n]]), np.concatenate([self.own.y, y[:n]])
        return X[:n], y[:n]


@remembered(kilobytes=40)
def _drawn(P: GaussianMixture, seed: int, skipped: int) -> tuple[Floats, Signs]:
    X, y = P.sample(skipped + MOST_N, stream(seed))
    return X[skipped:].copy(), y[skipped:].copy()


class Edited(OnDistribution):
    """Edits belong to one sample, so another seed or distribution drops them."""

    edits: Edits | None = None

    def replace(self, **changes: Any) -> Self:
        state = super().replace(**changes)
        redrawn = any(
            state.settings[k] != self.settings[k] for k in ("seed", "distribution", "noise")
        )
        if redrawn and state.edits and "edits" not in changes:
            return state.replace(edits=None)
        return state


class Overfitting(Edited):
    rule: Annotated[str, OneOf("Rule", "The classifier fitted to the sample.", RULES)] = "memoriser"
    n: Annotated[
        int, Slider(r"Points, $\Size$", "The size of the sample.", 1, MOST_N, log=True)
    ] = 32
    epsilon: Annotated[
        float,
        Slider(
            "Mass for the balls, ε",
            "The most probability that the balls may cover together. It is not a radius.",
            LEAST_EPSILON,
            1,
            log=True,
            decimals=3,
            shown=lambda state: state.uses_epsilon,
        ),
    ] = 0.2

    @property
    def uses_epsilon(self) -> bool:
        return self.rule == "memoriser"

    @property
    def sequence(self) -> PointSequence:
        if self.edits is None:
            return PointSequence(self.P, self.seed)
        return PointSequence(self.P, self.seed, self.edits.points, self.edits.replaced)

    @property
    def window(self) -> Box:
        """A box around what the zoom shows. It moves in steps, so that panning seldom retraces."""
        if self.zoom.factor == 1:
            return HOME.grown(REACH)
        level = 2 ** int(np.log2(self.zoom.factor))
        sides = []
        for low, high, share in (*HOME[:2], self.zoom.x), (*HOME[2:], self.zoom.y):
            step = (high - low) / level
            centre, half = low + round(share * level) * step, (REACH + 1) * step / 2
            sides += [centre - half, centre + half]
        return Box(*sides)

    def sample(self) -> PointSet:
        return PointSet.of(*self.sequence.first(self.n))

    def with_sample(self, points: PointSet) -> Self:
        """Return the scene with `points` as its sample; those that were still to come follow."""
        if not 1 <= len(points) <= MOST_N:
            raise Refusal(f"The sample must have 1 to {MOST_N:,} points.")
        places = points.X @ (1, 1j)
        if np.isin(places[points.y > 0], places[points.y < 0]).any():
            raise Refusal("Equal inputs with opposite labels cannot be memorised.")
        old = self.edits or Edits(points=PointSet())
        X = np.concatenate([points.X, old.points.X[self.n :]])[:MOST_N]
        y = np.concatenate([points.y, old.points.y[self.n :]])[:MOST_N]
        replaced = old.replaced + max(0, self.n - len(old.points))
        return self.replace(
            n=len(points),
            edits=old.replace(points=PointSet.of(X, y, origin="hand"), replaced=replaced),
        )


GROW = Playback("n", lambda state: range(1, MOST_N + 1))
RESTORE = Action(
    "Discard my edits",
    "Go back to the points as they were drawn.",
    lambda state: state.replace(edits=None),
    shown=lambda state: state.edits is not None,
)
