"""ERM's excess risk over Bayes, split into estimation and approximation error."""

from typing import Annotated, Any

from erm_gui.figure import Figure
from erm_gui.scene.controls import Ceiling, OneOf
from erm_gui.scene.distribution import is_sampling
from erm_gui.tabs.erm import finer_grids, more_points
from erm_gui.tabs.erm.state import GROW, PUT_AWAY, RESAMPLE
from erm_gui.tabs.tab import Action, Buttons, Job, View

_AGAINST = OneOf(
    "Vary",
    r"Enrich the class at a fixed $\Size$, or grow $\Size$ in a fixed class.",
    {"richness": "Finer grids", "n": "More points"},
    shown=is_sampling,
)


class Tradeoff(finer_grids.WithGrid):
    """Two pictures under one name: ever more points in one class, or else ever finer grids."""

    against: Annotated[str, _AGAINST] = "richness"
    task = "deviation"

    @property
    def uses_class(self) -> bool:
        return self.sampling and self.against == "n"

    @property
    def most_n(self) -> Ceiling | None:
        ceiling, most = self.class_ceiling(), more_points.MOST_AVERAGED_N
        if ceiling and ceiling.most > most:
            return Ceiling(most, f"The curve stops at {most:,} points.")
        return ceiling


def _job(state: Tradeoff) -> Job:
    if state.uses_class:
        return Job.of(more_points.compute, state.P, state.F, state.n, state.seed)
    return Job.of(finer_grids.compute, state.points, state.P, state.n, state.seed, state.grid)


def _draw(state: Tradeoff, found: Any) -> Figure:
    return more_points.draw(state, found) if state.uses_class else finer_grids.draw(state, found)


_EXAMPLES = Buttons(
    [
        Action(
            "U-curve",
            "Nested grids on a curved Bayes boundary.",
            lambda state: state.replace(distribution="moons", against="richness"),
            shown=is_sampling,
        ),
        Action(
            "Lines on XOR",
            "An approximation error that no number of points removes.",
            lambda state: state.replace(distribution="xor", hypothesis="half-planes").adjusted(
                "against", "n"
            ),
            shown=is_sampling,
        ),
    ]
)
VIEW = View(
    "Estimation, approximation",
    Tradeoff,
    _job,
    _draw,
    controls=(_EXAMPLES, "distribution", "against", "grid", "hypothesis", "n", PUT_AWAY),
    more=(RESAMPLE, "noise", "blobs"),
    playback=GROW,
)
