"""Paragraphs with typeset maths, as widgets of a fixed width."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLabel, QToolTip

from erm_gui.course import glossary
from erm_gui.figure import Role
from erm_gui.figure.notation import theirs
from erm_gui.figure.symbols import notes
from erm_gui.figure.text import plain, spans
from erm_gui.qt.theme import THEMES
from erm_gui.qt.typeset.text import Block, block

_SIZE, _DISPLAY_SIZE, _LEADING, _GAP, _INDENT = 14, 17, 1.38, 8, 11


def theme_name() -> str:
    app = QApplication.instance()
    return (app and app.property("theme")) or "light"


def theme_colour(role: Role) -> QColor:
    return THEMES[theme_name()].colour(role)


class Paragraphs(QLabel):
    """Each line of the text is a paragraph. With `displays`, a lone formula is large and centred.

    With an `accent` it is a remark, with a bar at its side and its heading in that colour.
    """

    def __init__(self, width: int, displays: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setFixedSize(width, 0)
        self.displays = displays
        self.lit = False  # on a tinted ground
        self.notation = notes()  # for what is written from now on
        self._written: tuple[str, str, Role | None] = ("", "", None)
        self._placed: list[tuple[Block, QPointF, float]] = []  # each with its corner and scale
        self._symbols: list[tuple[QRectF, str]] = []

    def write(self, text: str, heading: str = "", accent: Role | None = None) -> None:
        self.setVisible(bool(text or heading))
        text = theirs(text, self.notation)
        if self._written == (text, heading, accent):
            return
        self._written, self._placed = (text, heading, accent), []
        left = _INDENT if accent else 0
        room, y = self.width() - left, 0.0
        for index, line in enumerate([heading, *text.split("\n")]):
            if not line.strip():
                continue
            kinds = [is_tex for _, is_tex in spans(line.rstrip(".,"))]
            centred = self.displays and kinds == [True]
            lines = block(line, _DISPLAY_SIZE if centred else _SIZE, index == 0, room, _LEADING)
            scale = min(1.0, room / max(lines.width, 1))  # a formula cannot be broken
            x = left + ((room - scale * lines.width) / 2 if centred else 0)
            self._placed.append((lines, QPointF(x, y), scale))
            y += scale * lines.height + (_GAP if index else 1)
        self.setFixedHeight(max(round(y) + 2 - (_GAP if text else 0), 0))
        spoken = "\n".join(plain(line) for line in (heading, *text.split("\n")) if line)
        self.setText(spoken)  # for screen readers; it is never painted
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        accent, self._symbols = self._written[2], []
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.lit:
                painter.fillRect(self.rect(), THEMES[theme_name()].tint("plus", 0.17))
            if accent:
                painter.fillRect(QRectF(0, 1, 3, self.height() - 2), theme_colour(accent))
            for lines, corner, scale in self._placed:
                painter.resetTransform()
                painter.translate(corner)
                painter.scale(scale, scale)
                colour = theme_colour(accent if accent and lines.bold else "ink")
                lines.paint(painter, QPointF(), colour)
                for box, tex in lines.symbols(QPointF()):
                    self._symbols.append((painter.transform().mapRect(box), tex))

    def tip_at(self, at: QPointF) -> str:
        return glossary.tip(
            next((t for box, t in self._symbols if box.contains(at)), ""), self.notation
        )

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self.tip_at(QPointF(event.pos())), self)
            return True
        return super().event(event)
