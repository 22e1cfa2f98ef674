"""The settings and buttons that the ERM tab's views share."""

from dataclasses import replace
from typing import Annotated, Self

from erm_gui.experiments import stream
from erm_gui.scene.class_choice import WithClass
from erm_gui.scene.controls import Ceiling, Slider
from erm_gui.scene.distribution import (
    DISTRIBUTIONS,
    Distribution,
    OnPointsOrDistribution,
    is_sampling,
)
from erm_gui.scene.points import PointSet
from erm_gui.tabs.tab import NEW_SAMPLE, Action, Playback

_SIZES = (5, 10, 20, 40, 70, 100, 200, 400, 700, 1_000, 2_000, 4_000, 7_000, 10_000)
_N = Slider(
    r"Points, $\Size$",
    "The size of the sample.",
    1,
    100_000,
    log=True,
    shown=is_sampling,
    ceiling=lambda state: state.most_n,
)


class Erm(OnPointsOrDistribution, WithClass):
    """A class fitted to a sample, or to the user's own points."""

    distribution: Distribution = DISTRIBUTIONS["moons"][1]
    n: Annotated[int, _N] = 40

    @property
    def uses_seed(self) -> bool:
        return self.sampling

    @property
    def most_n(self) -> Ceiling | None:
        return self.class_ceiling()

    @property
    def placed(self) -> PointSet:
        """The points on show."""
        if self.points is not None:
            return self.points
        return PointSet.of(*self.P.sample(self.n, stream(self.seed, 0)))

    def with_placed(self, points: PointSet) -> Self:
        return self.replace(points=points)


def _sizes(state: Erm) -> list[int]:
    if not state.sampling:
        return [state.n]
    ceiling = state.most_n
    return [n for n in _SIZES if not ceiling or n <= ceiling.most]


GROW = Playback("n", _sizes, seconds=0.5)
RESAMPLE = replace(NEW_SAMPLE, shown=is_sampling)
PUT_AWAY = Action(
    "Put my points away",
    "Go back to the built-in points. Undo brings yours back.",
    lambda state: state.adjusted("points", None),
    shown=lambda state: state.points is not None,
)
