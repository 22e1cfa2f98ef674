"""The settings that the Rademacher tab's views share."""

from typing import Annotated

from erm_gui.experiments import stream
from erm_gui.experiments.store import remembered
from erm_gui.scene.class_choice import WithClass
from erm_gui.scene.controls import Ceiling, Presets, Slider
from erm_gui.scene.distribution import OnDistribution, OnPointsOrDistribution, is_sampling
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.number_line import drawn_at, seen_by
from erm_gui.theory import HOME, GaussianMixture, HypothesisClass
from erm_gui.theory.arrays import Floats

MOST_DRAWS, _USUAL_DRAWS = 2000, 300
_MOST_SIGNS = 2_000_000  # over all draws, so that a large table stays quick


def _placed(*places: tuple[float, float]) -> PointSet:
    return PointSet.of(places, [1] * len(places))


_ARRANGEMENTS: dict[str, tuple[str, PointSet | None]] = {
    "sampled": ("A sample", None),
    "two": ("Two points", _placed((-1.5, -0.5), (1.5, 0.5))),
    "triangle": ("Triangle", _placed((-2.0, -1.5), (2.0, -1.0), (0.0, 1.8))),
    "line": ("Three in line", _placed((-2.0, -1.0), (0.0, 0.0), (2.0, 1.0))),
    "square": ("Square", _placed((-1.6, -1.6), (1.6, -1.6), (1.6, 1.6), (-1.6, 1.6))),
    "equal": ("Two equal points", _placed((0.5, 0.5), (0.5, 0.5))),
}


@remembered(kilobytes=200)
def _sampled(P: GaussianMixture, n: int, seed: int) -> PointSet:
    return PointSet.of(*P.sample(n, stream(seed, 0)), frame=HOME)


def _most_n(state: "Sampled") -> Ceiling | None:
    return state.class_ceiling() if isinstance(state, WithClass) and state.sampling else None


def _most_draws(state: "OnInputs") -> Ceiling:
    return Ceiling(state.most_draws, "On so many points the draws vary little.")


_N = Slider(
    r"Sample size, $\Size$",
    "Points in a sample.",
    1,
    10_000,
    log=True,
    shown=is_sampling,
    ceiling=_most_n,
)
_DRAWS = Slider(
    "Draws, B", "How many sign vectors are drawn.", 1, MOST_DRAWS, log=True, ceiling=_most_draws
)


class Sampled(OnDistribution):
    n: Annotated[int, _N] = 30


class OnInputs(Sampled, OnPointsOrDistribution):
    """A scene that draws signs on a sample, or on the user's own points."""

    points: Annotated[
        PointSet | None,
        Presets("Inputs", "A sample, or points that you place. Labels are unused.", _ARRANGEMENTS),
    ] = None

    @property
    def inputs(self) -> PointSet:
        return _sampled(self.P, self.n, self.seed) if self.points is None else self.points

    @property
    def line_class(self) -> HypothesisClass | None:
        """The class that puts the inputs on a number line, if any."""
        return None

    @property
    def shown_inputs(self) -> PointSet:
        return seen_by(self.line_class, self.inputs) if self.line_class else self.inputs

    @property
    def drawn_at(self) -> Floats:
        return drawn_at(self.shown_inputs) if self.line_class else self.inputs.X

    @property
    def most_draws(self) -> int:
        n = self.n if self.points is None else len(self.points)
        return min(max(20, _MOST_SIGNS // max(n, 1)), MOST_DRAWS)

    @property
    def draws_shown(self) -> int:
        return min(_USUAL_DRAWS, self.most_draws)


class WithDraws(OnInputs):
    """A scene in which the user sets the number of draws, or plays through them."""

    draws: Annotated[int, _DRAWS] = _USUAL_DRAWS

    @property
    def draws_shown(self) -> int:
        return min(self.draws, self.most_draws)
