"""An item of the scene for each kind of mark, kept from frame to frame.

Lines are stroked in slide pixels, since pyqtgraph's cosmetic pens would not scale in a file.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath

from erm_gui.figure import Bars, Curve, Discs, Mark, Points, Region, Rule
from erm_gui.qt.plots.markers import Markers, Style, Unfollowed
from erm_gui.qt.plots.placed import PlacedPanel
from erm_gui.qt.plots.shapes import paint_shape, stroked_on_screen
from erm_gui.qt.plots.traced import Traced, differences, retraced
from erm_gui.qt.theme import NO_PEN, pen
from erm_gui.theory.arrays import Floats


def _in_view(placed: PlacedPanel, at: Any) -> tuple[Floats, Floats]:
    x, y = np.asarray(at, dtype=float).reshape(-1, 2).T
    return placed.x.units.to_view(x), placed.y.units.to_view(y)


class _Clipped(Unfollowed):
    """What the items share. They clip themselves, so that some may overhang a chart's edge."""

    traced: Traced | None = None
    clip, extent = QRectF(), QRectF()
    sceneTransform: Any

    def boundingRect(self) -> QRectF:
        return self.extent

    def use_slide_pixels(self, painter: QPainter) -> None:
        painter.setWorldTransform(pg.invertQTransform(self.sceneTransform()), combine=True)
        painter.setClipRect(self.clip)

    def clip_only(self, painter: QPainter) -> None:
        own = painter.worldTransform()
        self.use_slide_pixels(painter)
        painter.setWorldTransform(own)


class CurveItem(_Clipped, pg.PlotCurveItem):
    def show_mark(self, mark: Curve | Rule, traced: Traced, style: Style) -> None:
        x, y = _in_view(traced.placed, traced.placed.values(mark))
        stroke = pen(style.theme.colour(mark.role, mark.opacity), mark.width, mark.dash)
        self.setData(x, y, pen=stroke, antialias=True, skipFiniteCheck=True)

    def getPath(self) -> QPainterPath:
        return self.sceneTransform().map(super().getPath())

    def paint(self, painter: QPainter, *rest: Any) -> None:
        self.use_slide_pixels(painter)
        if not (self.traced and stroked_on_screen(painter, self.traced, self.opts["pen"])):
            super().paint(painter, *rest)


class PointsItem(_Clipped, Markers):
    def show_mark(self, mark: Points, traced: Traced, style: Style) -> None:
        pixels, placed = traced.centres, traced.placed
        near = placed.holds(pixels, mark.size if placed.panel.is_plane else 1)
        self.show_points(mark, _in_view(placed, mark.at), pixels, near, style)

    def paint(self, painter: QPainter, *rest: Any) -> None:
        self.clip_only(painter)
        super().paint(painter, *rest)


class BarsItem(_Clipped, pg.BarGraphItem):
    def __init__(self) -> None:
        super().__init__(x0=[], x1=[], y0=[], y1=[], pen=NO_PEN)

    def show_mark(self, mark: Bars, traced: Traced, style: Style) -> None:
        sides, placed, fill = mark.sides, traced.placed, style.theme.wash(mark.role, mark.opacity)
        x, y = placed.x.units.to_view(sides[:2]), placed.y.units.to_view(sides[2:])
        self.setOpts(x0=x[0], x1=x[1], y0=y[0], y1=y[1], brush=fill)

    def paint(self, painter: QPainter, *rest: Any) -> None:
        self.clip_only(painter)
        super().paint(painter, *rest)


class ShapeItem(_Clipped, pg.GraphicsObject):
    """Regions and discs, which pyqtgraph has no item for."""

    def show_mark(self, mark: Region | Discs, traced: Traced, style: Style) -> None:
        self._shape = traced, style.theme

    def paint(self, painter: QPainter, *_: Any) -> None:
        self.use_slide_pixels(painter)
        paint_shape(painter, *self._shape)


_ITEMS: dict[type[Mark], type] = {
    Curve: CurveItem,
    Rule: CurveItem,
    Points: PointsItem,
    Bars: BarsItem,
    Region: ShapeItem,
    Discs: ShapeItem,
}


def _with_edges(marks: Sequence[Mark]) -> list[Mark]:
    """Return the marks, with the edge of any bars as a mark of its own."""
    found: list[Mark] = []
    for mark in marks:
        found.append(mark)
        if isinstance(mark, Bars) and mark.edge:
            found.append(Region(mark.rings, mark.edge, mark.width, opacity=0))
    return found


class MarkItems:
    """The items in a view that show a list of marks, from a height `lowest` upwards."""

    def __init__(self, view: pg.ViewBox, lowest: int) -> None:
        self._view, self._lowest = view, lowest
        self._kept: dict[type, list[Any]] = {kind: [] for kind in _ITEMS.values()}
        self.shown: list[Traced] = []

    def show_marks(self, marks: Sequence[Mark], placed: PlacedPanel, style: Style) -> list[QRectF]:
        """Return the parts of the slide that now look different."""
        before, self.shown = self.shown, retraced(_with_edges(marks), placed, self.shown)
        unused = {kind: iter(list(items)) for kind, items in self._kept.items()}
        for height, traced in enumerate(self.shown, self._lowest):
            if kind := _ITEMS.get(type(traced.mark)):
                item = next(unused[kind], None) or self._new(kind)
                if item.traced is not traced:
                    item.traced, item.clip = traced, traced.clip
                    item.extent = item.mapRectFromScene(traced.box)
                    item.setZValue(height)
                    item.show()
                    item.show_mark(traced.mark, traced, style)
        for items in unused.values():
            for item in items:
                item.traced = None
                item.hide()
        return list(differences(before, self.shown))

    def _new(self, kind: type) -> Any:
        self._kept[kind].append(item := kind())
        self._view.addItem(item, ignoreBounds=True)
        return item
