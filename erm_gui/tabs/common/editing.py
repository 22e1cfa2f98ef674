"""Adding, moving, flipping and removing points, the same way on every tab."""

from collections.abc import Callable
from typing import Any, NamedTuple

from erm_gui.figure import Gesture, Touch
from erm_gui.scene.points import PointSet


class PointTouches(NamedTuple):
    point: Touch  # for the mark that shows the points, in their order
    ground: Touch  # for the panel


def point_touches(
    get: Callable[[Any], PointSet],
    put: Callable[[Any, PointSet], Any],
    place: Callable[[Any, Gesture], tuple[float, float]] = lambda state, gesture: gesture.at,
) -> PointTouches:
    """Return the gestures for the points that `get` reads from a state and `put` writes back.

    `put` may raise ValueError to refuse, and `place` may snap.
    """

    def add(state: Any, gesture: Gesture) -> Any:
        return put(state, get(state).added(place(state, gesture), -1 if gesture.shift else 1))

    def move(state: Any, gesture: Gesture) -> Any:
        return put(state, get(state).moved(gesture.index, place(state, gesture)))

    return PointTouches(
        Touch(
            "Drag to move the point, click to flip its label, right-click or Delete to remove it.",
            click=lambda state, gesture: put(state, get(state).flipped(gesture.index)),
            drag=move,
            remove=lambda state, gesture: put(state, get(state).removed(gesture.index)),
        ),
        Touch("Click to add a +1 point, Shift-click for −1.", click=add),
    )
