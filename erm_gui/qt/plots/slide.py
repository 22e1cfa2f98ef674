"""Lays a figure out as a slide: its texts, and a plot or a gallery for each panel."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPolygonF, QResizeEvent, QTransform
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QStyleOptionGraphicsItem

from erm_gui.figure import Figure, Gallery, Mark, Panel, Points
from erm_gui.qt.plots.gallery import GalleryItem, LooseMarkers
from erm_gui.qt.plots.markers import EVERYWHERE, Style
from erm_gui.qt.plots.placed import PlacedPanel
from erm_gui.qt.plots.plot import Plot
from erm_gui.qt.plots.shapes import fill
from erm_gui.qt.plots.slide_texts import slide_texts
from erm_gui.qt.plots.words import PlacedText, Words
from erm_gui.qt.theme import THEMES, Look
from erm_gui.qt.typeset.text import block, fitted

GAP, _HEADING = 36, 35
_UNNAMED, _KEY_WIDTH = ("", ""), 110
_BLEED = 30  # of the paper past the edges, since a PDF's page is rounded to whole points
_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing


def _heading(item: Panel | Gallery, slot: QRectF, wraps: bool) -> float:
    """Return the height of a panel's title or legend."""
    if wraps and item.title:
        return max(_HEADING, block(item.title, 18, False, round(slot.width())).height + 12)
    return _HEADING if item.title or _legend_of(item) else 0


class Layout(NamedTuple):
    """The parts of a figure and where they go, in slide pixels."""

    panels: Sequence[Panel | Gallery]
    size: QSizeF
    scale: float  # device pixels for each slide pixel
    look: Look
    texts: list[PlacedText]
    room: QRectF  # for the panels
    stacked: bool  # they go one above the other
    wraps: bool = False  # a long title takes more room, which would make a live figure jump


def slide_layout(figure: Figure, width: float, height: float, look: Look) -> Layout:
    stacked = width < 0.8 * height
    # Type scales with the area, but the panels and texts must keep room enough.
    by_area = math.sqrt(width * height / (1280 * 720))
    scale = min(look.emphasis * by_area, width / (760 if stacked else 1000), height / 560)
    slide = QRectF(0, 0, width / scale, height / scale)
    texts, room = slide_texts(figure, look, slide, stacked)
    return Layout(figure.panels, slide.size(), scale, look, texts, room, stacked)


class SlideView(pg.GraphicsView):
    """The scene is in slide pixels, of which about 1280×720 fit whatever the size."""

    def __init__(self, on_screen: bool) -> None:
        super().__init__()
        self.setInteractive(False)
        self.setRenderHints(_SMOOTH)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)  # we say when
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.item_style = Style(THEMES["light"], 1.0, on_screen)
        self.plots: dict[int, Plot] = {}  # by the panel's number, shown or not
        self.panels: list[PlacedPanel] = []  # of the plots on show, and of the gallery's cells
        self.words, self._overlay_words = Words(height=2), Words(height=3)
        self._galleries: dict[int, GalleryItem] = {}
        self._paper = self.item_style.theme.colour("paper")
        self._legend = LooseMarkers()
        self._whole: tuple = ()
        for item in (self.words, self._overlay_words, self._legend):
            self.addItem(item)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        """Leave the scale to `show_figure`."""

    def show_figure(self, figure: Figure, width: float, height: float, look: Look) -> list[QRectF]:
        return self.show_layout(slide_layout(figure, width, height, look))

    def show_layout(self, layout: Layout) -> list[QRectF]:
        """Return the parts of the slide that now look different."""
        theme, scale = THEMES[layout.look.theme], layout.scale
        self.item_style = self.item_style._replace(theme=theme, scale=scale)
        self._paper = theme.colour("paper", 0 if layout.look.transparent else 1)
        self._texts, self._stacked = list(layout.texts), layout.stacked
        self._keys: list[tuple[float, float]] = []  # where the legends' markers are
        changed = self._show_panels(layout.panels, layout.room, layout.wraps)
        changed += self.words.show_texts(self._texts, theme)
        kinds = [type(item) for item in layout.panels]
        if self._whole != (whole := (layout.size, scale, layout.look, kinds, self._keys)):
            self._whole, changed = whole, [EVERYWHERE]
            self.setSceneRect(QRectF(QPointF(), layout.size))
            self.setTransform(QTransform.fromScale(scale, scale))
            labels = [1, -1] * (len(self._keys) // 2)
            extent = QPolygonF([QPointF(*key) for key in self._keys]).boundingRect()
            keys = Points(self._keys, labels, size=14)
            self._legend.show_mark(keys, extent.adjusted(-14, -14, 14, 14), self.item_style)
        return changed + self.show_overlay(None, ())

    def smallest_type(self) -> float:
        """Return the size of the smallest text on show, in slide pixels."""
        axes = (axis for plot in self.plots.values() for axis in (plot.axis_x, plot.axis_y))
        ticks = (text for axis in axes if axis.isVisible() for text in axis.texts.values())
        blocks = [*ticks, *(placed.text for placed in self.words.texts)]
        return min((text.size for text in blocks if text.width), default=math.inf)

    def show_overlay(self, index: int | None, marks: Sequence[Mark]) -> list[QRectF]:
        """Show passing marks over one plot, and none over the others. Return what has changed."""
        texts, changed = [], []
        for number, plot in self.plots.items():
            labels, parts = plot.show_overlay(marks if number == index else ())
            texts += labels
            changed += parts
        return changed + self._overlay_words.show_texts(texts, self.item_style.theme)

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        fill(painter, exposed.adjusted(-_BLEED, -_BLEED, _BLEED, _BLEED), self._paper, False)

    def paint_on(self, painter: QPainter) -> None:
        """Paint the scene at the size that `show_figure` was given.

        `QGraphicsScene.render` would clip, and Qt's SVG writer cannot return to an outer clip.
        """
        painter.setRenderHints(_SMOOTH)
        painter.setTransform(self.transform())
        if self._paper.alpha():
            self.drawBackground(painter, self.sceneRect())
        touching = Qt.ItemSelectionMode.IntersectsItemBoundingRect
        for item in self.scene().items(self.sceneRect(), touching, Qt.SortOrder.AscendingOrder):
            painter.save()
            painter.setTransform(item.sceneTransform(), combine=True)
            item.paint(painter, QStyleOptionGraphicsItem(), None)
            painter.restore()

    def _slots(self, items: Sequence[Panel | Gallery], room: QRectF) -> list[QRectF]:
        length = (room.height() if self._stacked else room.width()) - GAP * (len(items) - 1)
        total, offset, slots = sum(item.weight for item in items), 0.0, []
        for item in items:
            if self._stacked:
                share = length / len(items)
                slots.append(QRectF(room.left(), room.top() + offset, room.width(), share))
            else:
                share = length * item.weight / total
                slots.append(QRectF(room.left() + offset, room.top(), share, room.height()))
            offset += share + GAP
        return slots

    def _show_panels(
        self, items: Sequence[Panel | Gallery], room: QRectF, wraps: bool
    ) -> list[QRectF]:
        self.panels, used, changed, slots = [], [], [], self._slots(items, room)
        headings = [_heading(item, slot, wraps) for item, slot in zip(items, slots, strict=True)]
        for index, (item, slot) in enumerate(zip(items, slots, strict=True)):
            heading = headings[index] if self._stacked else max(headings)
            body = slot.adjusted(0, heading, 0, 0)
            if isinstance(item, Gallery):
                used.append(gallery := self._kept(self._galleries, index, GalleryItem))
                changed.append(gallery.extent)
                gallery.show_gallery(item, body, self.item_style)
                changed.append(gallery.extent)
                self.panels += gallery.cells
            else:
                used.append(plot := self._kept(self.plots, index, Plot))
                changed += plot.show_panel(item, index, body, self.item_style)
                self.panels.append(plot.placed)
                self._texts += plot.texts
                body = plot.placed.rect
            self._write_heading(item, body, slot, heading)
        every: list[pg.GraphicsObject] = [*self.plots.values(), *self._galleries.values()]
        for kept in every:
            kept.setVisible(kept in used)
        return changed

    def _kept(self, kept: dict, index: int, kind: type) -> pg.GraphicsObject:
        if index not in kept:
            kept[index] = kind()
            self.addItem(kept[index])
        kept[index].show()  # first, since a hidden axis takes no room
        return kept[index]

    def _write_heading(
        self, item: Panel | Gallery, body: QRectF, slot: QRectF, height: float
    ) -> None:
        x, top, names = body.left(), body.top() - height, _legend_of(item)
        if item.title:
            left = x if block(item.title, 20).width <= slot.right() - x else slot.left()
            text = fitted(item.title, 20, slot.right() - left, height - 2)
            self._texts.append(PlacedText.at(text, left, top, "ink"))
            x = body.right() - _KEY_WIDTH
            names = _UNNAMED if names and left + text.width + 16 < x else None
        # Each part is written by itself, so that a name in Arabic turns no other round.
        for sign, name in zip(("+1", "−1"), names or (), strict=False):
            self._keys.append((x + 8, top + 12))
            x += 22
            named = fitted(name, 20, body.width() / 2 - 76, _HEADING - 2)
            for text in block(sign + ":" * bool(name), 20), named:
                self._texts.append(PlacedText.at(text, x, top + 12.2 - text.height / 2, "ink"))
                x += text.width + 6
            x += 18 if name else 4


def _legend_of(item: Panel | Gallery) -> tuple[str, str] | None:
    """Return the names of +1 and −1, if a plane shows those labels."""
    if not isinstance(item, Panel):
        return None
    marks = (*item.marks, *item.withheld) if item.is_plane else ()
    is_labelled = any(isinstance(mark, Points) and mark.labels is not None for mark in marks)
    return item.legend or (_UNNAMED if is_labelled else None)
