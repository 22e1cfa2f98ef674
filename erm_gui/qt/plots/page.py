"""Sets a slide that is text alone, in the largest type that fits."""

import re
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from erm_gui.figure import Role
from erm_gui.figure.page import Page
from erm_gui.qt.plots.words import PlacedText
from erm_gui.qt.theme import Theme
from erm_gui.qt.typeset.text import block, fitted

_HEADLINES = {"title": 68, "section": 60, "statement": 48, "list": 48}
_BODY, _SMALLEST, _LABEL = 40, 8, 30
_DISPLAY = 1.15  # times the body's size
_TALL = re.compile(r"\\(?:frac|binom|sum|prod|int)")
_BAR, _PADDING, _EMPTY = 8, 36, 120


@dataclass(frozen=True)
class Slot(PlacedText):
    """The room of a text that a click rewrites. It paints nothing."""

    name: str = ""
    empty: bool = False

    @classmethod
    def of(cls, name: str, rect: QRectF, empty: bool = False) -> "Slot":
        return cls(block("", 1), QRectF(rect), "ink", name=name, empty=empty)


@dataclass(frozen=True)
class _Plate(PlacedText):
    opacity: float = 1.0

    def paint(self, painter: QPainter, theme: Theme) -> None:
        painter.fillRect(self.rect, theme.tint(self.role, self.opacity))


def _plate(
    x: float, y: float, width: float, height: float, role: Role, opacity: float = 1
) -> _Plate:
    return _Plate(block("", 1), QRectF(x, y, width, height), role, opacity=opacity)


def _in_display_style(line: str) -> str:
    """Only where that shows, since a formula in braces has no tooltip for each symbol."""
    formula, _, stop = line[1:].rpartition("$")
    return rf"${{\displaystyle {formula}}}${stop}" if _TALL.search(formula) else line


def _body_at(page: Page, size: int, left: float, width: float) -> tuple[list[PlacedText], float]:
    """Return the lines that are shown, set from y = 0, and the height of all of them."""
    texts, y, gap = [], 0.0, 0.0
    markers = [block(line.marker, size, True).width for line in page.lines if line.marker]
    indent = max(markers, default=0) + 0.5 * size
    for line in page.lines:
        inset, centred = indent if line.marker else 0, line.displayed
        source = _in_display_style(line.text) if centred else line.text
        text = fitted(source, size * (_DISPLAY if centred else 1), width - inset, 1e9)
        align = 0.5 if (centred or page.layout == "title") and not line.marker else 0.0
        own_gap = size * (0.75 if centred else 0.55)
        y += gap and max(gap, own_gap)
        if not line.withheld:
            texts.append(PlacedText.at(text, left + inset + align * width, y, "ink", align))
        if line.marker and not line.withheld:
            marker = block(line.marker, size, True)
            lower = text.lines[0].baseline - marker.lines[0].baseline
            texts.append(PlacedText.at(marker, left, y + lower, page.role))
        y, gap = y + text.height, own_gap
    return texts, y


def _body(page: Page, left: float, width: float, most: float) -> tuple[list[PlacedText], float]:
    for size in range(_BODY, _SMALLEST - 1, -2):
        texts, height = _body_at(page, size, left, width)
        if height <= most:
            break
    room = QRectF(left, 0, width, height or _EMPTY)
    return [*texts, Slot.of("caption", room, empty=not page.lines)], height


def _lowered(texts: list[PlacedText], by: float) -> list[PlacedText]:
    return [replace(text, rect=text.rect.translated(0, by)) for text in texts]


def _headline(
    page: Page, headline: str, left: float, width: float
) -> tuple[list[PlacedText], float]:
    if not headline:
        return [], 0
    size, align = _HEADLINES[page.layout], 0.5 if page.layout == "title" else 0.0
    text = fitted(headline, size, width, 2.7 * size, bold=True)
    placed = PlacedText.at(text, left + align * width, 0, "ink", align)
    return [placed, Slot.of("headline", QRectF(left, 0, width, text.height))], text.height


def _opening(page: Page, headline: str, room: QRectF) -> list[PlacedText]:
    """Set a title or a section as one group, a little above the middle."""
    is_title = page.layout == "title"
    left = room.left() + (0 if is_title else _PADDING)
    width = room.right() - left
    head, height = _headline(page, headline, left, width)
    below = height + (76 if is_title else 24)
    body, more = _body(page, left, width, room.height() - below)
    whole = below + more if more else height
    if is_title:
        rule = _plate(room.center().x() - 70, height + 32, 140, 6, page.role)
    else:
        rule = _plate(room.left(), 0, _BAR, whole, page.role)
    top = room.top() + 0.45 * (room.height() - whole)
    return _lowered([rule, *head, *_lowered(body, below)], top)


def _statement(page: Page, room: QRectF) -> list[PlacedText]:
    """Set the body on a tinted plate, under its label."""
    left, width = room.left() + _BAR + _PADDING, room.width() - _BAR - 2 * _PADDING
    above = _PADDING + (_LABEL + 14 if page.label else 0)
    body, height = _body(page, left, width, room.height() - above - _PADDING)
    whole = above + (height or _EMPTY) + _PADDING
    ends = [text.rect.bottom() for text in body if text.text.width]
    shown = above + max(ends, default=_EMPTY) + _PADDING  # it grows as lines are revealed
    texts = [
        _plate(room.left(), 0, room.width(), shown, page.role, 0.07),
        _plate(room.left(), 0, _BAR, shown, page.role),
        PlacedText.at(block(page.label, _LABEL, True), left, _PADDING - 10, page.role),
        *_lowered(body, above),
        Slot.of("caption", QRectF(room.left(), 0, room.width(), whole)),
    ]
    return _lowered(texts, room.top() + 0.3 * (room.height() - whole))


def page_texts(page: Page, headline: str, slide: QRectF) -> list[PlacedText]:
    margin = 0.06 * slide.width()
    room = slide.adjusted(margin, 48, -margin, -40)
    if page.layout in ("title", "section"):
        return _opening(page, headline, room)
    texts: list[PlacedText] = []
    if page.label and page.layout == "list":
        label = block(page.label, _LABEL, True)
        texts.append(PlacedText.at(label, room.left(), room.top(), page.role))
        room.setTop(room.top() + label.height + 6)
    head, height = _headline(page, headline, room.left(), room.width())
    texts += _lowered(head, room.top())
    room.setTop(room.top() + height + 24)
    if page.layout == "statement":
        return texts + _statement(page, room)
    body, _ = _body(page, room.left(), room.width(), room.height() - 40)
    rule = _plate(room.left(), room.top() - 6, 140, 6, page.role)
    return [*texts, rule, *_lowered(body, room.top() + 40)]
