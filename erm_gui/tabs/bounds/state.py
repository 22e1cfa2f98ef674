"""The settings that the Bounds tab's views share."""

import math
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from erm_gui.experiments.deviations import MOST_GROWN, Source, measure
from erm_gui.experiments.store import remembered
from erm_gui.figure.text import plural
from erm_gui.refusal import Refusal
from erm_gui.scene.class_choice import WithClass
from erm_gui.scene.controls import Ceiling, OneOf, Slider
from erm_gui.scene.distribution import OnPointsOrDistribution
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.delta import Delta
from erm_gui.tabs.tab import Action, Job
from erm_gui.theory import Population
from erm_gui.theory.classes.complexity import distinct_count

FIRST, LAST = 10, 10**6  # sample sizes
MOST_TRIALS = 100


def ladder(first: int, last: int, per_decade: int) -> tuple[int, ...]:
    """Return whole numbers from `first` to `last`, evenly spaced on a log axis."""
    rungs = range(math.ceil(per_decade * math.log10(last / first)))
    return tuple(sorted({*(round(first * 10 ** (k / per_decade)) for k in rungs), last}))


@remembered()
def _places(points: PointSet) -> int:
    return distinct_count(points.X)


@lru_cache(maxsize=2)
def _population(points: PointSet) -> Population:
    return Population(points.X, points.y)


def _not_empty(points: PointSet | None) -> PointSet | None:
    if points is not None and not (len(points) or points.missing):
        raise Refusal("a population needs at least one point")
    return points


class OnSource(OnPointsOrDistribution):
    """A scene that samples from a distribution, or from the user's points as a population."""

    points: Annotated[PointSet | None, AfterValidator(_not_empty)] = None

    @property
    def source(self) -> Source:
        return self.P if self.points is None else _population(self.points)

    @property
    def source_name(self) -> str:
        if self.points is None:
            return self.distribution_name
        return f"your {plural(len(self.points), 'point')}, taken as the population"


class Bounds(OnSource, WithClass):
    """A scene about the deviation of one class."""

    task = "deviation"

    @property
    def points_to_fit(self) -> int:
        return 0 if self.points is None else _places(self.points)

    @property
    def most_points(self) -> int:
        return self.F.limits.get("deviation", LAST)


_HORIZON = OneOf(
    "Grow to",
    r"The largest $\Size$.",
    {10**k: rf"$\Size$ = {10**k:,}" for k in range(3, 7)},
    offered=lambda state, n: n <= max(state.most_points, 10_000),
)
_TRIALS = Slider(
    "Samples",
    "How many samples are grown.",
    2,
    MOST_TRIALS,
    ceiling=lambda state: Ceiling(
        MOST_GROWN // state.reach, f"The samples stop at {MOST_GROWN:,} points in all."
    ),
)


class Growing(Bounds):
    """A scene in which many samples grow, and are measured on a ladder of sizes."""

    horizon: Annotated[int, _HORIZON] = 10_000
    trials: Annotated[int, _TRIALS] = 20
    delta: Delta = 0.05

    @property
    def reach(self) -> int:
        """The largest n that is measured."""
        return min(self.horizon, self.most_points)

    @property
    def paths(self) -> bool:
        """Whether the bounds speak of whole sample paths."""
        return False

    @property
    def sizes(self) -> tuple[int, ...]:
        """The ladder of n, which Play steps through."""
        return ladder(FIRST, self.reach, 8 if self.paths else 4)

    @property
    def measured(self) -> tuple[int, ...]:
        """The n of each row of the measurements."""
        return self.sizes

    def delta_at(self, n: int) -> float:
        """Return the chance of failure that a bound spends at n."""
        return self.delta

    def job(self, measures: tuple[str, ...]) -> Job:
        return Job.of(measure, self.F, self.source, self.seed, self.trials, self.measured, measures)


SAMPLE_SIZE = Slider(r"Sample size, $\Size$", "Points in the sample.", 1, LAST, log=True)
PUT_AWAY = Action(
    "Back to a distribution",
    "Stop sampling from your points.",
    lambda state: state.adjusted("points", None),
    shown=lambda state: state.points is not None,
)
