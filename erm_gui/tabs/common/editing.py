"""Adding, moving, flipping and removing points, the same way on every tab."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from erm_gui.figure import Gesture, Points, Touch
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.snapping import MOST_REPEATED, Snap, snapped


class PointTouches(NamedTuple):
    point: Touch | None = None  # for the mark that shows the points, in their order
    ground: Touch | None = None  # for the panel

    def unlabelled(self) -> "PointTouches":
        """Return the gestures for points whose labels are not in use."""
        hint = "Drag to move the point, or onto another to repeat it. Right-click removes it."
        return PointTouches(
            self.point and replace(self.point, hint=hint, click=None),
            self.ground and replace(self.ground, hint="Click to add a point."),
        )


def point_touches(
    get: Callable[[Any], PointSet],
    put: Callable[[Any, PointSet], Any],
    on_grid: Callable[[Any, Gesture], tuple[float, float] | None] = lambda state, gesture: None,
    on_line: Callable[[Any], bool] = lambda state: False,
) -> PointTouches:
    """Return the gestures for the points that `get` reads from a state and `put` writes back.

    `put` may raise Refusal to refuse. Points snap to one another, unless `on_grid` places them.
    `on_line` they are drawn on a number line, and a move keeps their second coordinate.
    """

    def place(state: Any, gesture: Gesture, *moving: int) -> Snap:
        if not gesture.free and (crossing := on_grid(state, gesture)):
            return Snap(crossing, [])
        if len(points := get(state)) > MOST_REPEATED:
            return Snap(gesture.at, [])
        others = np.delete(points.X, moving, axis=0)
        if on_line(state):
            at, guides = snapped(others * (1, 0), replace(gesture, y=0.0))
            return Snap(at, [guide for guide in guides if isinstance(guide, Points)])
        return snapped(others, gesture)

    def add(state: Any, gesture: Gesture) -> Any:
        points, (x, y) = get(state), place(state, gesture).at
        middle = (points.box.bottom + points.box.top) / 2
        return put(
            state, points.added((x, middle if on_line(state) else y), -1 if gesture.shift else 1)
        )

    def move(state: Any, gesture: Gesture) -> Any:
        points, (x, y) = get(state), place(state, gesture, gesture.index).at
        kept = points.X.item(gesture.index, 1)
        return put(state, points.moved(gesture.index, (x, kept if on_line(state) else y)))

    return PointTouches(
        Touch(
            "Drag to move the point, click to flip its label, right-click or Delete to remove it.",
            click=lambda state, gesture: put(state, get(state).flipped(gesture.index)),
            drag=move,
            remove=lambda state, gesture: put(state, get(state).without(gesture.index)),
            guides=lambda state, gesture: place(state, gesture, gesture.index).guides,
        ),
        Touch(
            "Click to add a +1 point, Shift-click for −1.",
            click=add,
            guides=lambda state, gesture: place(state, gesture).guides,
        ),
    )
