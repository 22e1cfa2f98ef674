"""The Shattering tab: which labelings a class gives to a set of points, and how many."""

from erm_gui.scene.points import PointSet
from erm_gui.scene.state import State
from erm_gui.tabs.shattering import dimension, game, growth, labelings, sauer
from erm_gui.tabs.shattering.state import Shattering
from erm_gui.tabs.tab import Tab


def _take_points(state: State, points: PointSet) -> State:
    """Return the scene with the user's points, in a view that shows them."""
    shown = state.replace(view="labelings") if state.view in ("dimension", "game") else state
    return shown.seen_as(Shattering).taking(points)


TAB = Tab(
    "shattering",
    {
        "labelings": labelings.VIEW,
        "dimension": dimension.VIEW,
        "game": game.VIEW,
        "growth": growth.VIEW,
        "sauer": sauer.VIEW,
    },
    take_points=_take_points,
    give_points=lambda state: state.placed if state.view == "game" else state.points,
)
