"""Lines of text with maths in them. Nothing but `$TeX$` is markup."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetricsF,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPixmap,
    QPixmapCache,
    QStaticText,
    QTextOption,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from erm_gui.figure.text import spans
from erm_gui.qt.typeset import maths

_MATHS_SIZE = 1.15  # matches the x-heights of the two fonts
_SMALLEST = 7
_WORD = re.compile(r"(?: [=≈<±] |[^ ])+ *| +")  # a line never breaks beside a relation


@cache
def family() -> str:
    """Load the bundled font, with which a figure is the same on every machine."""
    # Qt draws letters of over 64 pixels from outlines every time, and sharp screens have them.
    os.environ.setdefault("QT_MAX_CACHED_GLYPH_SIZE", "256")
    for weight in ("Regular", "SemiBold"):
        data = files("erm_gui_resources").joinpath(f"fonts/Inter-{weight}.otf").read_bytes()
        QFontDatabase.addApplicationFontFromData(data)
    return "Inter"


@cache
def _font(size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont(family())
    font.setPixelSize(size)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font, QFontMetricsF(font)


class _Run(NamedTuple):
    content: str | list[maths.Piece]
    width: float
    rise: float
    drop: float


def _words(text: str, size: int, bold: bool) -> list[list[_Run]]:
    """Return the groups of runs between which a line may break."""
    words: list[list[_Run]] = [[]]
    for content, is_tex in spans(text):
        if is_tex and (run := _maths_run(content, size)):
            words[-1].append(run)
            continue
        for word in _WORD.findall(content):
            words[-1].append(_text_run(word, size, bold))
            if word.endswith(" "):
                words.append([])
    return words


@lru_cache(maxsize=4096)
def _text_run(text: str, size: int, bold: bool) -> _Run:
    return _Run(text, _font(size, bold)[1].horizontalAdvance(text), 0, 0)


@lru_cache(maxsize=1024)
def _maths_run(tex: str, size: int) -> _Run | None:
    scale = size * _MATHS_SIZE / maths.EM
    try:
        pieces, width = maths.typeset(tex)
    except Exception:  # the TeX parser raises many kinds; a lecturer's typo shows as typed
        return None
    boxes = [piece.path.boundingRect() for piece in pieces] or [QRectF()]
    rise, drop = max(-box.top() for box in boxes), max(box.bottom() for box in boxes)
    return _Run(pieces, width * scale, rise * scale, drop * scale)


class _Line(NamedTuple):
    runs: list[_Run]
    width: float
    baseline: float


@dataclass(frozen=True, eq=False)
class Block:
    """Text that has been broken into lines."""

    lines: list[_Line]
    size: int
    bold: bool
    width: float
    height: float

    def _placed(self, at: QPointF, align: float) -> Iterator[tuple[QPointF, str | maths.Piece]]:
        """Yield each run of words and each piece of TeX, with the start of its baseline."""
        scale = self.size * _MATHS_SIZE / maths.EM
        for line in self.lines:
            x, y = at.x() + align * (self.width - line.width), at.y() + line.baseline
            for run in line.runs:
                if isinstance(run.content, str):
                    yield QPointF(x, y), run.content
                else:
                    yield from ((QPointF(x + p.left * scale, y), p) for p in run.content)
                x += run.width

    def symbols(self, at: QPointF, align: float = 0.0) -> Iterator[tuple[QRectF, str]]:
        """Yield where `paint` puts each piece of TeX."""
        for start, part in self._placed(at, align):
            if not isinstance(part, str):
                width = part.width * self.size * _MATHS_SIZE / maths.EM
                yield QRectF(start.x(), start.y() - self.size, width, 1.4 * self.size), part.tex

    def paint(self, painter: QPainter, at: QPointF, colour: QColor, align: float = 0.0) -> None:
        """Paint with the top left corner `at`. `align` is 0 for ragged right, 0.5 for centred."""
        (font, metrics), scale = _font(self.size, self.bold), self.size * _MATHS_SIZE / maths.EM
        ascent = metrics.ascent()
        on_screen = isinstance(painter.device(), QWidget) and not painter.transform().isRotating()
        as_outlines = painter.paintEngine().type() == QPaintEngine.Type.SVG  # needs no font
        painter.setFont(font)
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.setPen(colour)
        for start, part in self._placed(at, align):
            if not isinstance(part, str):
                painter.save()
                painter.translate(start)
                painter.scale(scale, scale)
                if on_screen and not part.path.isEmpty():
                    _stamp(painter, part.path, part.glyph, colour)
                else:
                    painter.fillPath(part.path, colour)
                painter.restore()
            elif as_outlines:
                path = QPainterPath()
                path.setFillRule(Qt.FillRule.WindingFill)
                path.addText(start, font, part)
                painter.fillPath(path, colour)
            elif on_screen:
                painter.drawStaticText(
                    start - QPointF(0, ascent), _shaped(part, self.size, self.bold)
                )
            else:
                painter.drawText(start, part)


@lru_cache(maxsize=512)
def _shaped(text: str, size: int, bold: bool) -> QStaticText:
    """Return text that keeps its glyphs from frame to frame, so each font needs its own."""
    shaped, option = QStaticText(text), QTextOption(Qt.AlignmentFlag.AlignAbsolute)
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.setTextOption(option)
    return shaped


def _stamp(painter: QPainter, path: QPainterPath, name: str, colour: QColor) -> None:
    """Fill a path from a kept bitmap, placed to a quarter of a pixel as Qt places letters."""
    to_device = painter.deviceTransform()
    zoom, (x, quarters), y = to_device.m11(), divmod(round(4 * to_device.dx()), 4), to_device.dy()
    shape = QTransform(zoom, 0, 0, zoom, quarters / 4, 0)
    box = shape.mapRect(path.boundingRect()).toAlignedRect()
    if not QPixmapCache.find(
        key := f"{name} {colour.rgba()} {zoom} {quarters}", bitmap := QPixmap()
    ):
        (bitmap := QPixmap(box.size())).fill(Qt.GlobalColor.transparent)
        with QPainter(bitmap) as own:
            own.setRenderHint(QPainter.RenderHint.Antialiasing)
            own.translate(-box.topLeft())
            own.fillPath(shape.map(path), colour)
        QPixmapCache.insert(key, bitmap)
    painter.setTransform(to_device.inverted()[0], combine=True)
    painter.drawPixmap(x + box.x(), round(y) + box.y(), bitmap)


def _joined(runs: list[_Run], size: int, bold: bool) -> list[_Run]:
    """Merge neighbouring words, which are then shaped as one text."""
    merged: list[_Run] = []
    for run in runs:
        if merged and isinstance(run.content, str) and isinstance(last := merged[-1].content, str):
            merged[-1] = _Run(last + run.content, merged[-1].width + run.width, 0, 0)
        else:
            merged.append(run)
    if merged and isinstance(last := merged[-1].content, str):
        spaces = last[len(last.rstrip()) :]
        merged[-1] = _Run(
            last.rstrip(), merged[-1].width - _text_run(spaces, size, bold).width, 0, 0
        )
    return merged


@lru_cache(maxsize=4096)
def block(
    text: str, size: float, bold: bool = False, width: float = 1e9, leading: float = 1.22
) -> Block:
    """Break a text into lines at newlines, and at spaces to stay within `width`."""
    size = round(size)
    rows: list[list[_Run]] = []
    for paragraph in text.split("\n"):
        rows.append([])
        used = 0.0
        for word in _words(paragraph, size, bold):
            needed = sum(run.width for run in word)
            if used and needed and used + needed > width:
                rows.append([])
                used = 0.0
            rows[-1] += word
            used += needed
    lines, y = [], 0.0
    for row in rows:
        runs = _joined(row, size, bold)
        y += max([(leading / 2 + 0.35) * size, *(run.rise for run in runs)])
        lines.append(_Line(runs, sum(run.width for run in runs), y))
        y += max([(leading / 2 - 0.35) * size, *(run.drop for run in runs)])
    return Block(lines, size, bold, max(line.width for line in lines), y)


@lru_cache(maxsize=1024)
def fitted(text: str, size: float, width: float, height: float, bold: bool = False) -> Block:
    """Return the text in the largest type up to `size` that fits a box."""
    for smaller in range(round(size), _SMALLEST - 1, -1):
        lines = block(text, smaller, bold, round(width))
        if lines.width <= width + 1 and lines.height <= height:
            break
    return lines
