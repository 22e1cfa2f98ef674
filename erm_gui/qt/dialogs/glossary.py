"""The glossary, which stays open beside the window."""

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from erm_gui.course import glossary
from erm_gui.figure.notation import said
from erm_gui.figure.symbols import Entry, Notation, entries
from erm_gui.qt.live.session import Session
from erm_gui.qt.panels.prose import theme_colour
from erm_gui.qt.typeset.text import fitted
from erm_gui.qt.widgets import column, fit_screen, plain_label, with_properties


class _Symbol(QWidget):
    """Typeset only when it scrolls into view, so that the dialog opens at once."""

    def __init__(self, tex: str) -> None:
        super().__init__()
        self.tex = tex
        self.setFixedSize(QSize(120, 36))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            text = fitted(f"${self.tex}$" if self.tex else "", 17, self.width(), self.height())
            corner = QPointF(self.width() - text.width, self.height() - text.height) / 2
            text.paint(painter, corner, theme_colour("ink"))


def _row(entry: Entry, notation: Notation) -> QWidget:
    row, words = QWidget(), column(spacing=1)
    words.addWidget(plain_label(said(entry.name, notation), "heading"))
    words.addWidget(plain_label(said(entry.meaning, notation)))
    layout = QHBoxLayout(row)
    layout.setContentsMargins(0, 0, 10, 0)
    layout.addWidget(_Symbol(glossary.shown(entry, notation)), 0, Qt.AlignmentFlag.AlignTop)
    layout.addLayout(words, 1)
    return row


class GlossaryDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        with_properties(self, windowTitle="Glossary")
        self.search = with_properties(
            QLineEdit(), placeholderText="Search", accessibleName="Search", clearButtonEnabled=True
        )
        self.search.textChanged.connect(self._filter)
        self._area = with_properties(QScrollArea(), widgetResizable=True, accessibleName="Entries")
        layout = QVBoxLayout(self)
        layout.addWidget(self.search)
        layout.addWidget(self._area)
        self._session = session
        self._fill()
        session.changed.connect(self._follow_notation)
        fit_screen(self, 600, 560)

    def _follow_notation(self) -> None:
        if self._session.notation is not self._notation:
            self._fill()

    def _fill(self) -> None:
        notation = self._notation = self._session.notation
        ordered = sorted(entries(), key=lambda entry: said(entry.name, notation).casefold())
        self.rows = {entry: _row(entry, notation) for entry in ordered}
        self.nothing = with_properties(
            plain_label("No entry has those words.", "note"), visible=False
        )
        body = QWidget()
        rows = column(body, spacing=12)
        rows.setContentsMargins(6, 10, 0, 10)
        for row in (*self.rows.values(), self.nothing):
            rows.addWidget(row)
        rows.addStretch()
        self._area.setWidget(body)
        self._filter(self.search.text())

    def _filter(self, query: str) -> None:
        found = glossary.search(query, self._notation)
        for entry, row in self.rows.items():
            row.setVisible(entry in found)
        self.nothing.setVisible(not found)
