"""What lies under the pointer."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, Qt

from erm_gui.figure import Curve, Discs, Gesture, Mark, Points, Region, Rule, Touch
from erm_gui.figure.own_words import Note
from erm_gui.qt.plots.notes import place_note
from erm_gui.qt.plots.placed import PlacedPanel
from erm_gui.theory.arrays import Floats

_REACH = 8  # slide pixels
_AXIS_DEPTH = 70  # slide pixels, with its texts

Keys = Qt.KeyboardModifier
NO_KEYS = Keys.NoModifier


@dataclass(frozen=True)
class Target:
    placed: PlacedPanel
    touch: Touch | None
    index: int = 0
    mark: Mark | None = None
    centre: QPointF | None = None  # of the point that was hit
    axis: str = ""  # "x" or "y", on a chart's axis

    @property
    def zooms(self) -> tuple[bool, bool]:
        """Whether zooming or panning here moves x, and y."""
        panel = self.placed.panel
        if self.placed.gallery or panel.kind == "bare":
            return False, False
        return (
            self.axis != "y" and not panel.x.categories,
            self.axis != "x" and not panel.y.categories,
        )

    def gesture(self, at: QPointF, start: QPointF | None = None, keys: Keys = NO_KEYS) -> Gesture:
        placed = self.placed
        return Gesture(
            *placed.from_slide(at),
            self.index,
            placed.from_slide(at if start is None else start),
            shift=bool(keys & Keys.ShiftModifier),
            free=bool(keys & (Keys.AltModifier | Keys.ControlModifier)),
            pixel=(1 / abs(placed.x.slope), 1 / abs(placed.y.slope)),
        )


def _to_lines(lines: list[Floats], at: Floats) -> Floats:
    start = np.concatenate([np.empty((0, 2)), *(line[:-1] for line in lines)])
    step = np.concatenate([np.empty((0, 2)), *(line[1:] for line in lines)]) - start
    along = ((at - start) * step).sum(axis=1) / np.maximum((step**2).sum(axis=1), 1e-12)
    return np.hypot(*(start + along.clip(0, 1)[:, None] * step - at).T)


def _distances(mark: Mark, placed: PlacedPanel, at: Floats) -> Floats:
    """Return how far each part of a mark is from a slide pixel."""
    if isinstance(mark, Points):
        return np.linalg.norm(placed.to_slide(mark.at) - at, axis=1) - mark.size / 2
    if isinstance(mark, Discs):
        from_centres = np.hypot(*(placed.to_slide(mark.centres) - at).T)
        return np.abs(from_centres - np.asarray(mark.radii) * abs(placed.x.slope))
    if isinstance(mark, Curve | Rule | Region):
        return _to_lines(placed.polylines(mark), at)
    return np.empty(0)


def _note_at(note: Note, placed: PlacedPanel, at: QPointF) -> Target | None:
    """Return a note's text or tail as part 0, and the half of its arrow at the tip as part 1."""
    shown, ends = place_note(note, placed), placed.to_slide(note.ends)
    pixel, shaft = np.array(at.toTuple()), np.reshape(shown.arrow.toTuple(), (2, 2))
    if shown.box.contains(at):
        index = 0
    elif note.to and _to_lines([shaft], pixel)[0] <= _REACH:
        index = int(np.hypot(*(shaft - pixel).T).argmin())
    else:
        return None
    return Target(placed, note.touch, index, note, QPointF(*ends[index]))


def _axis_at(panels: list[PlacedPanel], at: QPointF) -> Target | None:
    for placed in (placed for placed in panels if placed.panel.kind == "chart"):
        if placed.rect.adjusted(0, 0, 0, _AXIS_DEPTH).contains(at):
            return Target(placed, None, axis="x")
        if placed.rect.adjusted(-_AXIS_DEPTH, 0, 0, 0).contains(at):
            return Target(placed, None, axis="y")
    return None


def target_at(panels: list[PlacedPanel], at: QPointF) -> Target | None:
    """Return the topmost mark within reach that takes gestures, or else the panel or its axis."""
    margins = (-_REACH, -_REACH, _REACH, _REACH)
    inside = (placed for placed in panels if placed.rect.contains(at))
    near = (p for p in panels if not p.gallery and p.rect.adjusted(*margins).contains(at))
    if not (placed := next(inside, None) or next(near, None)):
        return _axis_at(panels, at)
    if placed.gallery:
        return Target(placed, placed.gallery.touch, placed.index)
    for mark in reversed([mark for mark in placed.panel.marks if mark.touch]):
        if isinstance(mark, Note) and (target := _note_at(mark, placed, at)):
            return target
        distances = _distances(mark, placed, np.array([at.x(), at.y()]))[::-1]  # later is on top
        if len(distances) and distances.min() <= _REACH:
            index, centre = len(distances) - 1 - int(distances.argmin()), None
            if isinstance(mark, Points):
                centre = QPointF(*placed.to_slide(mark.at)[index])
            return Target(placed, mark.touch, index, mark, centre)
    return Target(placed, placed.panel.touch)


def stops(panels: list[PlacedPanel]) -> Floats:
    """Return the places that the keyboard can jump to: handles and gallery cells."""
    places = [np.empty((0, 2))]
    for placed in panels:
        for mark in placed.panel.marks:
            if mark.touch and isinstance(mark, Points | Note):
                pixels = placed.to_slide(mark.ends if isinstance(mark, Note) else mark.at)
                places.append(pixels[placed.holds(pixels, 1)])
        if placed.gallery and placed.gallery.touch:
            places.append(np.array([placed.rect.center().toTuple()]))
    return np.concatenate(places)
