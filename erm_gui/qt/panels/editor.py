"""The box in which a user writes any text of their own, while the slide follows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QEvent, QObject, QRect, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPalette
from PySide6.QtWidgets import QApplication, QFrame, QHBoxLayout, QPlainTextEdit, QWidget

from erm_gui.course.workspace import Workspace
from erm_gui.figure.keys import native
from erm_gui.figure.text import spans, spelled_out
from erm_gui.qt.live.session import Session
from erm_gui.qt.panels.prose import theme_colour
from erm_gui.qt.typeset import maths
from erm_gui.qt.widgets import button, column, plain_label, with_properties
from erm_gui.refusal import Refusal

_FOLLOW_MS, _WIDEST, _MARGIN = 250, 760, 10


@dataclass(frozen=True)
class Writing:
    name: str  # as in "the headline"
    text: str
    written: Callable[[str], Workspace]  # with another text in its place; it may raise Refusal
    shown_at: QRect | None = None  # on the canvas, where the box should not cover it
    paragraphs: bool = False
    buttons: Mapping[str, Callable[[], Workspace]] = field(default_factory=dict)


def _require_readable(text: str) -> None:
    parts = (part for line in text.split("\n") for part in spans(spelled_out(line)))
    for formula in (content for content, is_tex in parts if is_tex):
        try:
            maths.typeset(formula)
        except Exception:  # the TeX parser raises many kinds
            raise Refusal(f"${formula[:40]}$ is not a whole formula") from None


class Editor(QWidget):
    """Covers its parent unseen, so that the click that ends the writing does nothing else.

    All of one writing is one undo step. A text that is refused is kept for the next try.
    """

    refused = Signal(str)  # why the text was not written, once the box has closed

    def __init__(self, canvas: QWidget, session: Session) -> None:
        super().__init__(canvas)
        self.canvas, self.session = canvas, session
        self.writing: Writing | None = None
        self._taken = ""  # the last text that was not refused
        self._refused: dict[tuple[str, ...], str] = {}  # by the name and the text that stayed
        self._ours: Workspace | None = None  # the workspace as this writing last left it
        self._series = object()
        self._follow = QTimer(self, singleShot=True, interval=_FOLLOW_MS)
        self._follow.timeout.connect(self._write)
        self.box = with_properties(QFrame(self), objectName="banner")
        self.text = with_properties(QPlainTextEdit(), tabChangesFocus=True, objectName="writing")
        self.message, self._buttons = plain_label(), QHBoxLayout()
        row, self._layout = QHBoxLayout(), column(self.box, spacing=6)
        row.addWidget(self.message, 1)
        row.addLayout(self._buttons)
        row.addWidget(button("Done", "", self.accept, "primary"))
        self._layout.setContentsMargins(*[_MARGIN] * 4)
        self._layout.addWidget(self.text)
        self._layout.addLayout(row)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self.text)
        self.hide()
        self.text.textChanged.connect(self._follow.start)
        for watched in (self.text, canvas):
            watched.installEventFilter(self)
        session.changed.connect(self._on_change)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._on_focus)

    def open(self, writing: Writing) -> None:
        self.writing, self._taken = writing, writing.text
        self._ours, self._series = self.session.workspace, object()
        while item := self._buttons.takeAt(0):
            if old := item.widget():
                old.hide()
                old.deleteLater()
        for caption, change in writing.buttons.items():
            self._buttons.addWidget(button(caption, "", partial(self._end_with, change)))
        with QSignalBlocker(self.text):
            self.text.setPlainText(self._refused.pop(self._key(), writing.text))
        self.text.setAccessibleName(writing.name.capitalize())
        self.text.setPlaceholderText(writing.name.capitalize())
        self.text.setFixedHeight(
            self.text.fontMetrics().lineSpacing() * (3 + 4 * writing.paragraphs)
        )
        if writing.paragraphs:
            self.text.moveCursor(self.text.textCursor().MoveOperation.End)
        else:
            self.text.selectAll()
        self.show()
        self.raise_()
        self._write()
        self.text.setFocus()

    def accept(self) -> None:
        """End the writing, unless its text is refused."""
        if not self._write():
            self._close()

    def leave(self) -> None:
        """End the writing in any case."""
        if (writing := self.writing) and (fault := self._write()):
            self.refused.emit(f"{fault} Your text is kept: open {writing.name} again.")
        self._close()

    def _key(self) -> tuple[str, ...]:
        return (self.writing.name if self.writing else "", *self._taken.split())

    def _write(self) -> str:
        """Put the text on the slide, or return why not."""
        self._follow.stop()
        if not (writing := self.writing):
            return ""
        text, fault = self.text.toPlainText(), ""
        try:
            if text != self._taken:
                workspace = writing.written(text)
                _require_readable(text)
                self._taken = text
                self._record(workspace)
        except Refusal as refusal:
            fault = f"Not written: {refusal}."
        keys = native("Ctrl+Enter" if writing.paragraphs else "Enter")
        self.message.setText(fault or f"$…$ is maths. Press {keys} when you are done.")
        palette = self.message.palette()
        palette.setColor(QPalette.ColorRole.WindowText, theme_colour("alert" if fault else "muted"))
        self.message.setPalette(palette)
        self._place()
        return fault

    def _record(self, workspace: Workspace) -> None:
        self._ours = None
        self.session.change(lambda _: workspace, self._series)
        self._ours = self.session.workspace

    def _end_with(self, change: Callable[[], Workspace]) -> None:
        self._taken = self.text.toPlainText()
        self._record(change())
        self._close()

    def _close(self) -> None:
        if self.writing and self.text.toPlainText() != self._taken:
            self._refused[self._key()] = self.text.toPlainText()
        self.writing = None
        self._follow.stop()
        if self.isAncestorOf(self.window().focusWidget()):
            self.canvas.setFocus()
        self.hide()

    def _on_change(self) -> None:
        if self.writing and self._ours and self.session.workspace is not self._ours:
            self._close()

    def _on_focus(self, _: QWidget | None, now: QWidget | None) -> None:
        if self.writing and now and now.window() is self.window() and not self.isAncestorOf(now):
            self.leave()

    def _place(self) -> None:
        self.setGeometry(self.canvas.rect())
        width = min(self.width() - 2 * _MARGIN, _WIDEST)
        self._layout.activate()  # so that it measures the new message
        height, spared = self.box.heightForWidth(width), self.writing and self.writing.shown_at
        top = self.height() - height - _MARGIN
        if spared and spared.bottom() + _MARGIN < top:
            top = spared.bottom() + _MARGIN
        elif spared and spared.top() > height + 2 * _MARGIN:
            top = spared.top() - height - _MARGIN
        self.box.setGeometry((self.width() - width) // 2, max(top, 0), width, height)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.box.geometry().contains(event.position().toPoint()):
            self.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keep the keys from the figure."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.writing and event.type() == QEvent.Type.Resize and watched is self.canvas:
            self._place()
        if not (self.writing and watched is self.text and isinstance(event, QKeyEvent)):
            return False
        held = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and (held or not self.writing.paragraphs)):
            return False
        event.accept()  # from any shortcut
        if event.type() == QEvent.Type.KeyPress:
            self.accept()
        return True
