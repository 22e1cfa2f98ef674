"""Turns the mouse and the keyboard on the canvas into edits of the scene.

A press that moves is a drag: of a mark if it began on one, and otherwise of the zoomed view.
A press that stays is a click. So adding, dragging and panning never conflict.
"""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent

from erm_gui.figure import Gesture, Mark
from erm_gui.figure.own_words import Note
from erm_gui.figure.touch import Edit
from erm_gui.figure.zoom import visible_part, with_visible
from erm_gui.qt import feedback
from erm_gui.qt.canvas import Canvas
from erm_gui.qt.live.session import Session
from erm_gui.qt.targets import NO_KEYS, Keys, Target, stops, target_at
from erm_gui.scene.state import MOST_ZOOM, State
from erm_gui.tabs import view_of
from erm_gui.theory.arrays import Box

_DRAG_FROM = 4  # slide pixels
_KEY_STEP = 10
_NOTCH = 120  # of a mouse wheel
_ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


@dataclass(eq=False)
class _Press:
    target: Target
    start: QPointF
    at: QPointF  # as far as a pan has followed it
    state: State
    latest: State  # the scene as this press last left it
    grip: QPointF  # from the pointer to the centre of what it holds
    dragging: bool = False


class Pointer(QObject):
    hinted = Signal(str)
    text_clicked = Signal(str)  # "headline" or "caption"
    text_removed = Signal(str)
    note_clicked = Signal(int)

    def __init__(self, canvas: Canvas, session: Session) -> None:
        super().__init__(canvas)
        self.canvas, self.session = canvas, session
        self._at: QPointF | None = None  # in slide pixels
        self._press: _Press | None = None
        self._pressed_text = ""
        self._keys = NO_KEYS
        self._wheel = 0
        self._stop = -1
        canvas.installEventFilter(self)  # for the keys
        canvas.viewport().installEventFilter(self)
        canvas.finished.connect(self._hover)

    @property
    def at(self) -> QPointF | None:
        return self._at

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            self._mouse(event)
            return True
        if isinstance(event, QWheelEvent):
            self._at = self.canvas.to_slide(event.position())
            if event.phase() != Qt.ScrollPhase.ScrollMomentum:  # all stops as the fingers lift
                self._scroll(event.angleDelta().y())
            return True
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                # Its own position is in the window, and not in the widget that gets it.
                at = self.canvas.viewport().mapFromGlobal(event.globalPosition())
                self._at = self.canvas.to_slide(at)
                self.zoom(1 + event.value())
            event.accept()  # or the canvas gets it too
            return True
        if isinstance(event, QKeyEvent) and kind == QEvent.Type.KeyPress:
            return self._key(event)
        if kind == QEvent.Type.Resize:
            self._press = None  # its panel has moved
        elif kind == QEvent.Type.Leave and not self._press:
            self._at = None
            self._hover()
        return False

    def _target(self) -> Target | None:
        drawn = self.session.live.drawn
        if self._at is None or not drawn or view_of(drawn) is not view_of(self.session.state):
            return None
        target = target_at(self.canvas.placed_panels(), self._at)
        # An outdated figure may show a point that is gone, or that has another number by now.
        outdated = (
            target and (target.mark or target.placed.gallery) and not self.session.live.current
        )
        return None if outdated else target

    def _text(self) -> str:
        """Return the name of the slide's text under the pointer, if a click rewrites it."""
        if self._at is None or self._press:
            return ""
        self.canvas.placed_panels()
        return next((slot.name for slot in self.canvas.slots() if slot.rect.contains(self._at)), "")

    def _hover(self) -> None:
        """Show what a gesture would do here, or what the dragged point snaps to."""
        if (press := self._press) and press.dragging and self._at is not None:
            target = press.target
            guides = self._guides(target, press.state, self._at + press.grip) if target.mark else []
            marks, cursor, hint = guides, feedback.Cursor.ClosedHandCursor, ""
        elif (hovered := self._target()) and self._at is not None:
            target = hovered
            guides = [] if target.mark else self._guides(target, self.session.state, self._at)
            marks = [*feedback.marks_over(target, target.gesture(self._at)), *guides]
            cursor, hint = feedback.cursor_over(target), feedback.hint_for(target)
        elif name := self._text():
            hint = feedback.hint_for_text(name, self.session.state)
            self._show(None, [], feedback.Cursor.IBeamCursor, hint)
            return
        else:
            self._show(None, [], feedback.Cursor.ArrowCursor, "")
            return
        self._show(target, marks, cursor, f"{hint} {feedback.SNAPPED}" if guides else hint)

    def _guides(self, target: Target, state: State, at: QPointF) -> list[Mark]:
        guides = target.touch and target.touch.guides
        return list(guides(state, target.gesture(at, keys=self._keys))) if guides else []

    def _show(
        self, target: Target | None, marks: list[Mark], cursor: Qt.CursorShape, hint: str
    ) -> None:
        self.canvas.set_overlay(target.placed if target else None, marks)
        if self.canvas.viewport().cursor().shape() != cursor:
            self.canvas.viewport().setCursor(cursor)
        self.hinted.emit(hint.strip())

    def _apply(self, edit: Edit | None, gesture: Gesture, press: _Press | None = None) -> None:
        def start(state: State) -> State:
            was = press.state if press else state
            return was if was.revealed == state.revealed else was.replace(revealed=state.revealed)

        if edit:
            self.session.edit(lambda state: edit(start(state), gesture), press)

    def _mouse(self, event: QMouseEvent) -> None:
        kind = event.type()
        self._keys = event.modifiers()
        if self.canvas.crosshair is not None:  # the mouse takes over from the keyboard
            self._press = None
            self.canvas.viewport().update()
        self._at, self.canvas.crosshair = self.canvas.to_slide(event.position()), None
        if kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            if event.button() == Qt.MouseButton.RightButton and not self._press:
                self._remove()
            elif event.button() == Qt.MouseButton.LeftButton:
                self._grab()
        elif kind == QEvent.Type.MouseMove and self._press:
            self._drag(self._at)
        elif kind == QEvent.Type.MouseButtonRelease and event.button() == Qt.MouseButton.LeftButton:
            self._release()
        if not self.canvas.outdated:
            self._hover()

    def _grab(self) -> None:
        if (target := self._target()) and self._at is not None:
            grip = QPointF() if target.centre is None else target.centre - self._at
            state = self.session.state
            self._press = _Press(target, self._at, self._at, state, state, grip)
        else:
            self._pressed_text = self._text()

    def _held(self) -> _Press | None:
        """Return the press, unless a key has changed the scene under it, as by turning the page."""
        press, state = self._press, self.session.state
        if press and state != press.latest:
            played = self.session.playing and view_of(state) is view_of(press.state)
            self._press = press if played else None
        return self._press

    def _drag(self, at: QPointF) -> None:
        if not (press := self._held()):
            return
        if not press.dragging and (at - press.start).manhattanLength() < _DRAG_FROM:
            return
        target, press.dragging = press.target, True
        if target.touch and target.touch.drag:
            if self.session.playing:
                self.session.pause()
            gesture = target.gesture(at + press.grip, press.start + press.grip, self._keys)
            self._apply(target.touch.drag, gesture, press)
        elif any(target.zooms):
            self.session.edit(partial(self._moved, target, press.at, at, 1.0), press)
            press.at = at
        press.latest = self.session.state

    def _release(self) -> None:
        press, self._press = self._held(), None
        text, self._pressed_text = self._pressed_text, ""
        if text and text == self._text():
            self.text_clicked.emit(text)
        elif press and not press.dragging and (touch := press.target.touch):
            self._apply(touch.click, press.target.gesture(press.start, keys=self._keys))
            if isinstance(mark := press.target.mark, Note) and self.canvas.writable:
                self.note_clicked.emit(mark.number)

    def _remove(self) -> None:
        if (target := self._target()) and target.touch and self._at is not None:
            self._apply(target.touch.remove, target.gesture(self._at))
        elif name := self._text():
            self.text_removed.emit(name)

    def _scroll(self, turned: int) -> None:
        if not (turned and (target := self._target())):
            return
        if target.touch and (scroll := target.touch.scroll):
            self._wheel += turned  # a trackpad turns by parts of a notch
            if notches := int(self._wheel / _NOTCH):
                self._wheel = 0
                self.session.edit(lambda state: scroll(state, -1 if notches > 0 else 1), "scroll")
        else:
            self.zoom(1.25 ** (turned / _NOTCH))

    def zoom(self, by: float) -> None:
        """Magnify about the pointer, or else about the middle of the first panel that zooms."""
        middles = [(Target(p, None), p.rect.center()) for p in self.canvas.placed_panels()]
        for target, at in [(self._target(), self._at), *middles]:
            if target and at is not None and any(target.zooms) and not self._press:
                self.session.edit(partial(self._moved, target, at, at, by), "zoom")
                return

    def _moved(
        self, target: Target, grabbed: QPointF, to: QPointF, by: float, state: State
    ) -> State:
        """Return the scene with a panel magnified about one place, which is dragged to another."""
        index, panel, (along_x, along_y) = target.placed.index, target.placed.panel, target.zooms
        old = visible_part(state, index, panel)
        wide, high = old.right - old.left, old.top - old.bottom
        x_by, y_by = (min(max(by, share), share * MOST_ZOOM) for share in (wide, high))
        new = self.canvas.plots[index].moved(old, grabbed, to, (x_by, y_by))
        visible = Box(*(new if along_x else old)[:2], *(new if along_y else old)[2:])
        return with_visible(state, index, panel, visible)

    def _key(self, event: QKeyEvent) -> bool:
        key, panels = event.key(), self.canvas.placed_panels()
        self._keys = event.modifiers()
        if key in _ARROWS and panels:
            start = panels[0].rect.center() if self._at is None else self._at
            self._at = start
            end = start + _ARROWS[key] * _KEY_STEP
            if self._keys & Keys.ShiftModifier:
                if not self._held():
                    self._grab()
                self._drag(end)
            else:
                self._press = None
            self._at = self.canvas.crosshair = (
                end if self.canvas.sceneRect().contains(end) else start
            )
        elif key in (Qt.Key.Key_N, Qt.Key.Key_B) and len(places := stops(panels)):
            self._stop = (self._stop + (1 if key == Qt.Key.Key_N else -1)) % len(places)
            self._at = self.canvas.crosshair = QPointF(*places[self._stop])
            self._press = None
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._press = None
            self._grab()
            self._release()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._press = None
            self._remove()
        elif key == Qt.Key.Key_Space:
            self.session.play_or_pause()
        else:
            return False
        self._hover()
        self.canvas.viewport().update()  # for the crosshair
        return True
