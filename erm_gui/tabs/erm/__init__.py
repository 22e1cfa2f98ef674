"""Empirical risk minimisation in a fixed class: what it finds, and how far that is from Bayes."""

from erm_gui.scene.class_choice import DEFAULT_CLASS
from erm_gui.scene.points import PointSet
from erm_gui.scene.state import State
from erm_gui.tabs.common.blobs import DISTRIBUTION_VIEW
from erm_gui.tabs.erm import argument, choice, classifiers, surrogates, tradeoff
from erm_gui.tabs.erm.state import Erm
from erm_gui.tabs.erm.your_line import WithLine
from erm_gui.tabs.tab import Tab
from erm_gui.theory import CLASSES


def _take_points(state: State, points: PointSet) -> State:
    """Return the scene in a view that fits the points, with a class that can take so many."""
    state = state.seen_as(WithLine | tradeoff.Tradeoff | choice.Choice | surrogates.Surrogates)
    if state.seen_as(Erm).F.refusal("fit", len(points)):
        capable = [key for key, F in CLASSES.items() if not F.refusal("fit", len(points))]
        state = state.replace(hypothesis=DEFAULT_CLASS if DEFAULT_CLASS in capable else capable[0])
    return state.replace(points=points)


TAB = Tab(
    "erm",
    {
        "classifiers": classifiers.VIEW,
        "argument": argument.VIEW,
        "tradeoff": tradeoff.VIEW,
        "choice": choice.VIEW,
        "surrogates": surrogates.VIEW,
        "distribution": DISTRIBUTION_VIEW,
    },
    take_points=_take_points,
    give_points=lambda state: state.seen_as(Erm | surrogates.Surrogates).placed,
)
