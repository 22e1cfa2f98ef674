"""Places and paints a user's notes and arrows, which keep their size at any zoom."""

from dataclasses import dataclass, field

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from erm_gui.figure.own_words import Note
from erm_gui.qt.plots.placed import PlacedPanel
from erm_gui.qt.plots.words import PlacedText
from erm_gui.qt.theme import Theme, pen
from erm_gui.qt.typeset.text import block, fitted

_SIZE, _WIDEST, _PADDING = 24, 380, 8
_SHAFT, _HEAD = 4, 20


@dataclass(frozen=True)
class PlacedNote(PlacedText):
    arrow: QLineF = field(default_factory=QLineF)
    clip: QRectF = field(default_factory=QRectF)

    @property
    def box(self) -> QRectF:
        """The frame round the text, which is empty if there is none."""
        pad = _PADDING if self.text.width else 0
        return self.rect.adjusted(-pad, -pad / 2, pad, pad / 2)

    @property
    def reach(self) -> QRectF:
        shaft = QRectF(self.arrow.p1(), self.arrow.p2()).normalized()
        return super().reach | shaft.adjusted(-_HEAD, -_HEAD, _HEAD, _HEAD) & self.clip

    def paint(self, painter: QPainter, theme: Theme) -> None:
        if self.arrow.length() > 1:
            painter.save()
            painter.setClipRect(self.clip)
            self._paint_arrow(painter, theme)
            painter.restore()
        if self.text.width:
            painter.setPen(pen(theme.colour(self.role), 2))
            painter.setBrush(theme.colour("paper"))
            painter.drawRoundedRect(self.box, 6, 6)
            super().paint(painter, theme)

    def _paint_arrow(self, painter: QPainter, theme: Theme) -> None:
        tip, back = self.arrow.p2(), (self.arrow.p1() - self.arrow.p2()) / self.arrow.length()
        neck, across = tip + back * _HEAD, QPointF(back.y(), -back.x()) * 0.4 * _HEAD
        # A rim of paper first, so that it stands out from what it crosses.
        for colour, rim in (theme.colour("paper"), 4), (theme.colour(self.role), 0):
            painter.setBrush(colour)
            painter.setPen(pen(colour, _SHAFT + rim))
            painter.drawLine(self.arrow.p1(), neck)
            painter.setPen(pen(colour, 1 + rim))
            painter.drawPolygon(QPolygonF([tip, neck + across, neck - across]))


def place_note(note: Note, placed: PlacedPanel) -> PlacedNote:
    """Centre the text on its place, but within the panel. Out of view, only its arrow shows."""
    ends, rect = placed.to_slide(note.ends), placed.rect
    tail, tip = QPointF(*ends[0]), QPointF(*ends[-1])
    text, spot = block("", _SIZE), QRectF(tail, tail)
    if note.text and placed.holds(ends[:1], 1)[0]:
        room = rect.adjusted(_PADDING + 2, _PADDING, -_PADDING - 2, -_PADDING)
        text = fitted(note.text, _SIZE, min(_WIDEST, room.width()), room.height())
        left = max(min(tail.x() - text.width / 2, room.right() - text.width), room.left())
        top = max(min(tail.y() - text.height / 2, room.bottom() - text.height), room.top())
        spot = QRectF(left, top, text.width, text.height)
    arrow = QLineF(spot.center(), tip) if note.to else QLineF()
    return PlacedNote(text, spot, note.role, 0.5, arrow=arrow, clip=rect.adjusted(-3, -3, 3, 3))
