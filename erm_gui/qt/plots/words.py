"""Typeset texts as an item of the scene."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from erm_gui.figure import Role
from erm_gui.qt.plots.markers import EVERYWHERE
from erm_gui.qt.plots.shapes import exposed_part
from erm_gui.qt.theme import NO_PEN, THEMES, Theme
from erm_gui.qt.typeset.text import Block


@dataclass(frozen=True)
class PlacedText:
    text: Block
    rect: QRectF
    role: Role
    align: float = 0.0  # of its lines: 0 for left, 0.5 for centred
    backed: bool = False  # it covers ink, or is a passing note, so it needs paper behind it
    upright: bool = False  # it reads upwards

    @classmethod
    def at(cls, text: Block, x: float, y: float, role: Role, align: float = 0.0) -> "PlacedText":
        """Place a text with its top at `y`, and its left (0), middle (0.5) or right (1) at `x`."""
        return cls(text, QRectF(x - align * text.width, y, text.width, text.height), role, align)

    @property
    def reach(self) -> QRectF:
        """All that it may paint."""
        margin = 12 + self.text.size / 2
        return self.rect.adjusted(-margin, -margin / 2, margin, margin / 2)

    def paint(self, painter: QPainter, theme: Theme) -> None:
        if self.backed:
            painter.setPen(NO_PEN)
            painter.setBrush(theme.colour("paper", 0.86))
            painter.drawRoundedRect(self.rect.adjusted(-4, -1, 4, 1), 4, 4)
        if self.upright:
            painter.save()
            painter.translate(self.rect.bottomLeft())
            painter.rotate(-90)
            self.text.paint(painter, QPointF(), theme.type_colour(self.role), self.align)
            painter.restore()
        elif self.text.width:
            self.text.paint(painter, self.rect.topLeft(), theme.type_colour(self.role), self.align)


def paint_texts(painter: QPainter, texts: Iterable[PlacedText], theme: Theme) -> None:
    for placed in texts:
        if not exposed_part(painter, placed.reach).isEmpty():
            placed.paint(painter, theme)


class Words(pg.GraphicsObject):
    def __init__(self, height: int) -> None:
        super().__init__()
        self.texts: Sequence[PlacedText] = ()
        self._theme = THEMES["light"]
        self.setZValue(height)

    def show_texts(self, texts: Sequence[PlacedText], theme: Theme) -> list[QRectF]:
        """Return where the new texts differ from the old."""
        pairs = [(old, new) for old, new in zip_longest(self.texts, texts) if old != new]
        self.texts, self._theme = texts, theme
        return [placed.reach for pair in pairs for placed in pair if placed]

    def symbols(self) -> Iterator[tuple[QRectF, str]]:
        """Yield where each piece of TeX is."""
        for placed in (placed for placed in self.texts if not placed.upright):
            yield from placed.text.symbols(placed.rect.topLeft(), placed.align)

    def boundingRect(self) -> QRectF:
        return EVERYWHERE

    def paint(self, painter: QPainter, *_: object) -> None:
        paint_texts(painter, self.texts, self._theme)
