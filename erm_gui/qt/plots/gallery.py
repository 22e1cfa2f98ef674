"""A gallery of small planes. It can have 64, so they share their items."""

from collections import defaultdict
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from erm_gui.figure import Curve, Gallery, Panel, Points, Region
from erm_gui.qt.plots.markers import Markers, Style
from erm_gui.qt.plots.placed import PlacedPanel, Scale, Units, plane_rect
from erm_gui.qt.plots.shapes import paint_border, paint_shape, stroked_on_screen
from erm_gui.qt.plots.traced import Traced
from erm_gui.qt.theme import pen

_TALLEST = 1.8  # a cell's height, over its width


class LooseMarkers(Markers):
    """Markers outside any plot, at slide pixels."""

    can_overlap = False
    extent = QRectF()

    def boundingRect(self) -> QRectF:
        return self.extent

    def show_mark(self, mark: Points, extent: QRectF, style: Style) -> None:
        self.extent = extent
        pixels = np.reshape(mark.at, (-1, 2))
        self.show_points(
            mark, (pixels[:, 0], pixels[:, 1]), pixels, np.ones(len(pixels), bool), style
        )


def _placed(cell: Panel, room: QRectF, index: int, gallery: Gallery) -> PlacedPanel:
    rect, (x, y) = plane_rect(cell, room), Units.of(cell)
    across, up = (
        rect.width() / (cell.x.high - cell.x.low),
        rect.height() / (cell.y.high - cell.y.low),
    )
    if cell.kind == "plane":
        across = up = min(across, up)

    def scale(units: Units, slope: float, middle: float) -> Scale:
        centre = (units.axis.low + units.axis.high) / 2
        return Scale(units, slope * units.unit, middle - slope * (centre - units.origin))

    x_scale, y_scale = scale(x, across, rect.center().x()), scale(y, -up, rect.center().y())
    return PlacedPanel(cell, rect, x_scale, y_scale, index, gallery)


class GalleryItem(pg.GraphicsObject):
    def __init__(self) -> None:
        super().__init__()
        self.cells: list[PlacedPanel] = []
        self._markers: list[LooseMarkers] = []
        self.extent = QRectF()

    def show_gallery(self, gallery: Gallery, room: QRectF, style: Style) -> None:
        gap = 7 if gallery.columns <= 4 else 4
        width, height = (room.width() + gap) / gallery.columns, (room.height() + gap) / gallery.rows
        height = min(height, _TALLEST * width)
        self.cells, self._theme, self.extent = [], style.theme, room.adjusted(-9, -9, 9, 9)
        for index, cell in enumerate(gallery.cells):
            row, column = divmod(index, gallery.columns)
            left, top = room.left() + column * width, room.top() + row * height
            rect = QRectF(left, top, width - gap, height - gap)
            self.cells.append(_placed(cell, rect, index, gallery))
        merged = self._merged_points()
        while len(self._markers) < len(merged):
            self._markers.append(LooseMarkers())
            self._markers[-1].setParentItem(self)
        for item, mark in zip_longest(self._markers, merged):
            item.show_mark(mark or Points([]), self.extent, style)

    def _merged_points(self) -> list[Points]:
        """Return one mark, at slide pixels, for each look that the cells' points have."""
        alike: dict[tuple, list[tuple[Points, PlacedPanel]]] = defaultdict(list)
        for cell in self.cells:
            for m in (mark for mark in cell.panel.marks if isinstance(mark, Points)):
                alike[m.labels is None, m.size, m.shape, m.role, m.opacity].append((m, cell))
        merged = []
        for (unlabelled, *_), parts in alike.items():
            at = np.concatenate([cell.to_slide(mark.at) for mark, cell in parts])
            labels = (
                None if unlabelled else np.concatenate([np.asarray(m.labels) for m, _ in parts])
            )
            merged.append(replace(parts[0][0], at=at, labels=labels))
        return merged

    def boundingRect(self) -> QRectF:
        return self.extent

    def paint(self, painter: QPainter, *_: Any) -> None:
        for cell in self.cells:
            painter.setClipRect(cell.rect)
            for mark in cell.panel.marks:
                traced = Traced(mark, cell)
                if isinstance(mark, Region):
                    paint_shape(painter, traced, self._theme)
                elif isinstance(mark, Curve):
                    stroke = pen(self._theme.colour(mark.role), mark.width, mark.dash)
                    if not stroked_on_screen(painter, traced, stroke):
                        painter.strokePath(traced.path, stroke)
        painter.setClipping(False)
        for cell in self.cells:
            paint_border(painter, cell, self._theme)
