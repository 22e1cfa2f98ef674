"""What the pointer can do to a mark or a panel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Gesture:
    """Where the pointer is, in the panel's own units, rounded to about a tenth of a pixel."""

    x: float
    y: float
    index: int = 0  # the point, disc or gallery cell under it
    start: tuple[float, float] = (0.0, 0.0)  # where a drag began
    shift: bool = False
    free: bool = False  # a key is held that turns snapping off
    pixel: tuple[float, float] = (0.01, 0.01)  # the width and height of a slide pixel

    @property
    def at(self) -> tuple[float, float]:
        return self.x, self.y


Edit = Callable[[Any, Gesture], Any]  # (state, gesture) -> state


@dataclass(frozen=True)
class Touch:
    """The edits that gestures make. An edit may raise Refusal to say why it refuses.

    `drag` always receives the state as it was when the drag began.
    """

    hint: str  # for the status line, which shows its TeX as plain text
    click: Edit | None = None
    drag: Edit | None = None
    remove: Edit | None = None  # right-click or Delete
    scroll: Callable[[Any, int], Any] | None = None  # (state, +1 for down or −1 for up)
    guides: Callable[[Any, Gesture], Sequence[Any]] | None = None  # marks for where it would snap
