"""The class control: type a class, or pick one from a short menu, and see it typeset."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu

from erm_gui.figure.text import literal
from erm_gui.qt.panels.fields import Field
from erm_gui.qt.panels.prose import Paragraphs
from erm_gui.qt.widgets import plain_label
from erm_gui.refusal import Refusal, capitalised
from erm_gui.scene.controls import key_caption
from erm_gui.theory.classes import CLASSES, GROUPS, parse_class
from erm_gui.theory.classes.writing.tokens import Slip

_WIDTH = 184  # what a scroll bar leaves
_EXAMPLES = (
    "y > a*x + b",
    "a*x^2 + b*y^2 + c > 0",
    "intervals or intervals",
    "half-planes and discs",
    "not discs",
    "signed rectangles",
)


class _Box(QComboBox):
    """A box to type in, whose arrow opens a menu."""

    def __init__(self, menu: Callable[[], QMenu]) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self._menu = menu
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def showPopup(self) -> None:
        menu = self._menu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))


class ClassField(Field):
    def build(self) -> None:
        self.box, self.line = _Box(self.menu), QLineEdit()
        self.box.setLineEdit(self.line)
        self.box.setCompleter(None)  # type: ignore[arg-type]
        self.line.setPlaceholderText("A name, or a*x + b > y")
        self.line.returnPressed.connect(self._read)
        self.typeset, self._shown = Paragraphs(_WIDTH), ""
        self.grid.addWidget(plain_label(self.control.label), 0, 0)
        self.add(self.box, 1, 0)
        self.grid.addWidget(self.typeset, 2, 0, Qt.AlignmentFlag.AlignLeft)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Letters are typed here, and Escape gives up what was typed."""
        if not isinstance(event, QKeyEvent):
            return super().eventFilter(watched, event)
        if event.key() == Qt.Key.Key_Down and event.type() == QEvent.Type.KeyPress:
            self.box.showPopup()
            return True
        if event.key() == Qt.Key.Key_Escape:
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self._finish()
            return True
        return False

    def menu(self) -> QMenu:
        menu, state = QMenu(self), self.session.state
        grouped = {key for group in GROUPS.values() for key in group}
        groups = {**GROUPS, "Others": CLASSES.keys() - grouped, "Write your own": _EXAMPLES}
        for title, texts in groups.items():
            if offered := [text for text in texts if state.offers(self.name, text)]:
                part = menu.addMenu(title)
                for text in offered:
                    caption = key_caption(text) if text in CLASSES else text
                    entry = part.addAction(caption, partial(self._pick, text))
                    if text == self.control.chosen(state.settings[self.name]):
                        part.setDefaultAction(entry)  # which shows it in bold
        return menu

    def _pick(self, text: str) -> None:
        self.session.set(self.name, text)
        self._finish()

    def _read(self) -> None:
        """Take the typed class, or else keep the text and say what is wrong with it."""
        state: Any = self.session.state
        try:
            parse_class(text := self.line.text())
            if reason := state.why_not(state.replace(hypothesis=text).F):
                raise Refusal(reason)
        except Refusal as refusal:
            cause = refusal.cause if isinstance(refusal, Slip) else str(refusal)
            if isinstance(refusal, Slip):
                self.line.setSelection(refusal.start, refusal.end - refusal.start)
            stop = "" if cause.endswith("?") else "."
            self.typeset.write(literal(capitalised(cause)) + stop, accent="alert")
        else:
            self._pick(text)

    def _finish(self) -> None:
        self._shown = ""
        self.sync(self.session.state)
        self.typed.emit()

    def sync(self, state: Any) -> None:
        if (text := state.hypothesis) != self._shown:  # so that a text in the making stays
            self._shown, definition = text, state.F.definition
            self.line.setText(text)
            self.line.setCursorPosition(0)
            self.typeset.write(f"${definition}$" if definition else "")
