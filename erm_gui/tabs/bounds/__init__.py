"""The Bounds tab: the real deviation Δₙ, against what the theory guarantees."""

from dataclasses import replace

from erm_gui.scene.points import PointSet
from erm_gui.scene.state import State
from erm_gui.tabs.bounds import curves, glivenko, realisable, sample, samples_needed
from erm_gui.tabs.bounds.state import LAST, OnSource
from erm_gui.tabs.common.blobs import DISTRIBUTION_VIEW
from erm_gui.tabs.tab import Tab


def _take_points(state: State, points: PointSet) -> State:
    """Return the scene with the points as its population, and its curves fully grown."""
    return state.seen_as(OnSource).replace(n=LAST, given="class").adjusted("points", points)


TAB = Tab(
    "bounds",
    {
        "curves": curves.VIEW,
        "sample": sample.VIEW,
        "glivenko": glivenko.VIEW,
        "realisable": realisable.VIEW,
        "demand": samples_needed.VIEW,
        "distribution": replace(DISTRIBUTION_VIEW, offered=lambda s: s.settings["points"] is None),
    },
    take_points=_take_points,
    give_points=lambda state: state.seen_as(sample.OneSample | realisable.Realisable).points_shown,
)
