"""Presenter mode: its keys, the blank screen, and the detour through the controls."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from erm_gui.course.workspace import Workspace
from erm_gui.figure.keys import native
from erm_gui.qt.canvas import Canvas
from erm_gui.qt.live.clicker import Clicker
from erm_gui.qt.live.session import Session
from erm_gui.qt.live.thumbnails import Thumbnails
from erm_gui.qt.screens import Screens
from erm_gui.qt.speaker import SpeakerView

Key, Held = Qt.Key, Qt.KeyboardModifier
_ON = (Key.Key_PageDown, Key.Key_Right, Key.Key_Down, Key.Key_Space, Key.Key_Return, Key.Key_Enter)
_BACK = (Key.Key_PageUp, Key.Key_Left, Key.Key_Up, Key.Key_Backspace)
_COMMANDING = Held.ControlModifier | Held.AltModifier | Held.MetaModifier
_NUMBER_MS = 4000  # after which a half-typed number is forgotten


class Presenter(QObject):
    changed = Signal()

    def __init__(
        self, window: QWidget, canvas: Canvas, session: Session, thumbnails: Thumbnails
    ) -> None:
        super().__init__(window)
        self.session, self._window, self._canvas = session, window, canvas
        self.clicker = Clicker(session)
        self.speaker = SpeakerView(session, canvas, thumbnails)
        self.screens = Screens(window, self.speaker)
        self.cover = QWidget(window, styleSheet="background: black")
        self.cover.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.cover.setCursor(Qt.CursorShape.BlankCursor)
        self.cover.hide()
        self._left: Workspace | None = None  # as it was when the controls were called up
        self._number = ""
        self._forget = QTimer(self, singleShot=True, interval=_NUMBER_MS)
        self._forget.timeout.connect(lambda: self._type(""))
        for watched in (window, canvas, self.speaker):
            watched.installEventFilter(self)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._watch)
        for signal in (self.changed, session.changed, session.live.changed):
            signal.connect(self._tell_cue)
        window.destroyed.connect(self.speaker.deleteLater)

    @property
    def slide_only(self) -> bool:
        """It is presenting, and the controls are not shown."""
        return self.session.presenting and not self._left

    def toggle(self) -> None:
        self.cover.hide()
        self._left, self._number, self._canvas.crosshair = None, "", None
        self.session.end_autoplay()
        self.session.present(not self.session.presenting)
        self.changed.emit()
        if self.session.presenting:
            self.clicker, self.speaker.began = Clicker(self.session), time.monotonic()
            self.speaker.addActions(self._window.actions())  # their keys work from there too
            self.screens.take()
            self._tell_cue()
        else:
            self.screens.give_back()
        self._canvas.setFocus()

    def toggle_controls(self) -> None:
        self.cover.hide()
        self.session.pause()
        left, self._left = self._left, None if self._left else self.session.workspace
        self._canvas.setFocus()
        if left:
            self._canvas.crosshair = None
            self.clicker.resume(left)
        self.changed.emit()

    def toggle_blank(self) -> None:
        self.session.pause()
        self.cover.setGeometry(self._window.rect())
        self.cover.setVisible(self.cover.isHidden())
        self.cover.raise_()
        self.changed.emit()

    def come_back(self) -> bool:
        """End a blank screen, the controls or a half-typed number. Say whether there was one."""
        if self.cover.isVisible():
            self.toggle_blank()
        elif self._left:
            self.toggle_controls()
        elif self._number:
            self._type("")
        else:
            return False
        return True

    def _go(self, move: Callable[[], None]) -> None:
        if not self.come_back():
            move()

    def _jump(self, page: int) -> None:
        self.cover.hide()
        self._type("")
        self.session.jump(lambda workspace: workspace.on_page(page))

    def _type(self, number: str) -> None:
        self._number = number[-3:]
        (self._forget.start if number else self._forget.stop)()
        self._tell_cue()

    def _command(self, event: QKeyEvent) -> Callable[[], None] | None:
        key, pages = event.key(), len(self.session.workspace.document.deck.scenes)
        if not self.session.presenting or event.modifiers() & _COMMANDING:
            return None
        if self._left and key not in (Key.Key_PageDown, Key.Key_PageUp):
            return None  # the controls and the figure have their usual keys
        if self._number and key in (Key.Key_Return, Key.Key_Enter):
            return partial(self._jump, int(self._number) - 1)
        if key in _ON or key in _BACK:
            return partial(self._go, self.clicker.forward if key in _ON else self.clicker.back)
        if key in (Key.Key_Home, Key.Key_End):
            return partial(self._jump, 0 if key == Key.Key_Home else pages - 1)
        if Key.Key_0 <= key <= Key.Key_9:
            return partial(self._type, self._number + chr(key))
        return self.toggle_blank if key == Key.Key_Period else None

    def _tell_cue(self) -> None:
        if not self.speaker.isVisible():
            return
        if self._number:
            cue = native(f"Enter goes to scene {self._number}, if there is one")
        elif self.cover.isVisible():
            cue = "The screen is blank. The next click shows it again"
        else:
            cue = f"The next click {'hides the controls' if self._left else self.clicker.cue.value}"
        self.speaker.cue.setText(cue)

    def _watch(self, _: QWidget | None, focused: QWidget | None) -> None:
        """Get the clicker's keys before a slider does."""
        if self._left and focused and focused.window() is self._window:
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Resize and watched is self._window:
            self.cover.setGeometry(self._window.rect())
        if not (isinstance(event, QKeyEvent) and (command := self._command(event))):
            return False
        event.accept()  # from any shortcut
        if kind == QEvent.Type.KeyPress:
            command()
        return True
