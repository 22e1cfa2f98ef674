"""What the cursor, the status line and passing marks say about the place under the pointer."""

from PySide6.QtCore import Qt

from erm_gui.figure import Gesture, Mark, Points
from erm_gui.figure.panels import WHOLE
from erm_gui.qt.targets import Target
from erm_gui.scene.state import State
from erm_gui.tabs import TEXT, setting_for

Cursor = Qt.CursorShape
SNAPPED = "Hold Alt or Ctrl to keep it from snapping."


def hint_for_text(name: str, state: State) -> str:
    if state.tab == TEXT:
        return "Click to write."
    key = setting_for(name, state)
    restores = " Right-click to bring back the live one." if state.settings[key] else ""
    return f"Click to rewrite the {key}.{restores}"


def cursor_over(target: Target | None) -> Cursor:
    if not (target and (touch := target.touch)):
        return Cursor.ArrowCursor
    if touch.drag:
        return Cursor.OpenHandCursor
    if not touch.click:
        return Cursor.ArrowCursor
    adds = not target.mark and not target.placed.gallery
    return Cursor.CrossCursor if adds else Cursor.PointingHandCursor


def hint_for(target: Target) -> str:
    hint, panel = target.touch.hint if target.touch else "", target.placed.panel
    if target.mark or not any(target.zooms):
        return hint
    zoom = f"Scroll to zoom{' this axis' if target.axis else ''}"
    if panel.visible == WHOLE:
        return f"{hint} {zoom}."
    pan = "drag an axis to pan" if target.touch and target.touch.drag else "drag to pan"
    return f"{hint} {zoom}, {pan}, Ctrl+0 to see all."


def marks_over(target: Target, gesture: Gesture) -> list[Mark]:
    """Return a ring round the point under the pointer, and the panel's own readout."""
    marks: list[Mark] = []
    if target.centre is not None and isinstance(target.mark, Points):
        place = [target.placed.from_slide(target.centre)]
        marks.append(Points(place, size=target.mark.size + 12, shape="ring", role="muted"))
    if (hover := target.placed.panel.hover) and not target.axis:
        marks += hover(gesture)
    return marks
