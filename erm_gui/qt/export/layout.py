"""Lays out a page of a file: as a slide, for paper, or beside a lesson's question."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF, QSizeF

from erm_gui.figure import Figure
from erm_gui.qt.export import paper
from erm_gui.qt.export.options import Options
from erm_gui.qt.export.sheets import Sheet
from erm_gui.qt.plots.page import page_texts
from erm_gui.qt.plots.slide import GAP, Layout, slide_layout
from erm_gui.qt.plots.slide_texts import slide_texts
from erm_gui.qt.plots.words import PlacedText

_PIXELS_AN_INCH = 72 * paper.TYPE / paper.POINTS  # slide pixels, at the smallest type
_LEAST_PANEL = QSizeF(330, 250)
_PANEL_HEIGHT, _QUESTION_HEIGHT = 350, 760  # on a page that grows
_COMFORT = 1.2  # texts give way until the panels have this many times their least height
_QUESTION_SHARE = 0.38  # of a wide page
_BESIDE_A_QUESTION = 0.72  # the figure's type, relative to a slide's


def _needed(figure: Figure, stacked: bool) -> QSizeF:
    """Return the least room for a figure's panels."""
    count, (width, height) = max(len(figure.panels), 1), _LEAST_PANEL.toTuple()
    gaps = GAP * (count - 1)
    return QSizeF(width, count * height + gaps) if stacked else QSizeF(count * width + gaps, height)


def _stacking(figure: Figure, page: QSizeF) -> tuple[float, bool]:
    """Return how many times the panels fit on the page at best, and whether that is stacked."""

    def fit(needed: QSizeF) -> float:
        across, up = page.width() - 2 * paper.MARGIN, page.height() - 4 * paper.MARGIN
        return min(across / needed.width(), up / needed.height())

    return max((fit(_needed(figure, stacked)), stacked) for stacked in (False, True))


def _parted(page: QRectF, grown: bool) -> tuple[QRectF, QRectF]:
    """Return the rooms of a question and of its figure."""
    width, height = page.size().toTuple()
    if not grown and width > 1.1 * height:
        edge = _QUESTION_SHARE * width
        tall = min(height - 40, 0.75 * (width - edge))
        return QRectF(0, 0, edge, height), QRectF(edge, (height - tall) / 2, width - edge, tall)
    edge = _QUESTION_HEIGHT if grown else 0.45 * height
    return QRectF(0, 0, width, edge), QRectF(0, edge, width, height - edge)


def laid_out(figure: Figure, options: Options, question: Figure | None = None) -> Layout:
    size, look = options.size, options.look
    pixels = QRectF(0, 0, size.width, size.height)
    usual = slide_layout(figure, size.width, size.height, look)
    scale = usual.scale * (_BESIDE_A_QUESTION if question else 1)
    readable = size.dpi / _PIXELS_AN_INCH
    on_paper = size.printed and (size.grows or scale < readable)
    if not (on_paper or question):
        return usual
    if on_paper:  # the type shrinks only if the panels would not fit even alone
        room = _parted(pixels, False)[1] if question and not size.grows else pixels
        fit, _ = _stacking(figure, room.size() / readable)
        scale = readable * min(fit, 1)
    page = room = QRectF(0, 0, size.width / scale, size.height / scale)
    texts: list[PlacedText] = []
    if question and question.page:
        beside, room = _parted(page, size.grows)
        texts = page_texts(question.page, question.headline, beside)
    panels = figure.panels
    if on_paper and not figure.page:
        stacked, panels = size.grows or _stacking(figure, room.size())[1], paper.compact(panels)
        wanted = _COMFORT * _needed(figure, stacked).height()
        look = paper.with_room(figure, look, room.size(), wanted)
        own, room = paper.paper_texts(figure, look, room)
    else:
        stacked = room.width() < 0.8 * room.height()
        own, room = slide_texts(figure, look, room, stacked)
    return Layout(panels, page.size(), scale, look, texts + own, room, stacked, wraps=True)


def sized_for(sheets: Sequence[Sheet], options: Options) -> Options:
    """Give a page that grows the height that the tallest sheet needs."""
    size = options.size
    if not size.grows:
        return options
    scale = size.dpi / _PIXELS_AN_INCH

    def height(sheet: Sheet) -> float:
        panels = max(len(sheet.figure.panels), 1) * (_PANEL_HEIGHT + GAP) - GAP
        texts = paper.texts_height(sheet.figure, options.look, size.width / scale)
        return panels + texts + (_QUESTION_HEIGHT if sheet.question else 0)

    tallest = math.ceil(scale * max(map(height, sheets)))
    return replace(options, size=size._replace(height=tallest))
