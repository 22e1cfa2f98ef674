"""A panel in its place on the page: the map between its units and the page's."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from erm_gui.figure import Axis, Gallery, Panel
from erm_gui.figure.panels import WIDENING
from erm_gui.theory.arrays import Floats

_FAR = 1e8  # further out, Qt's rasteriser overflows


@dataclass(frozen=True)
class Scale:
    """Takes `axis.low` to `start` and `axis.high` to `end`."""

    axis: Axis
    start: float
    end: float

    def _straight(self, values: ArrayLike) -> Floats:
        array = np.asarray(values, dtype=float)
        return np.log10(np.maximum(array, self.axis.low / 1e6)) if self.axis.log else array

    @property
    def _ends(self) -> tuple[float, float]:
        low, high = self.axis.low, self.axis.high
        return (math.log10(low), math.log10(high)) if self.axis.log else (low, high)

    @property
    def slope(self) -> float:
        low, high = self._ends
        return (self.end - self.start) / (high - low)

    def to_page(self, values: ArrayLike) -> Floats:
        page = self.start + (self._straight(values) - self._ends[0]) * self.slope
        return np.minimum(np.maximum(page, -_FAR), _FAR)

    def from_page(self, position: float) -> float:
        value = self._ends[0] + (position - self.start) / self.slope
        if self.axis.log:
            return float(f"{10**value:.4g}")
        return round(value, math.ceil(math.log10(abs(self.slope)) + 0.5))


@dataclass(frozen=True, eq=False)
class Frame:
    panel: Panel
    rect: QRectF
    x: Scale
    y: Scale
    cell_of: tuple[Gallery, int] | None = None

    def to_page(self, at: ArrayLike) -> Floats:
        places = np.asarray(at, dtype=float).reshape(-1, 2)
        page = np.empty_like(places)
        page[:, 0], page[:, 1] = self.x.to_page(places[:, 0]), self.y.to_page(places[:, 1])
        return page

    def from_page(self, point: QPointF) -> tuple[float, float]:
        """Return the nearest place inside the panel."""
        rect = self.rect
        x = min(max(point.x(), rect.left()), rect.right())
        y = min(max(point.y(), rect.top()), rect.bottom())
        return self.x.from_page(x), self.y.from_page(y)

    def holds(self, page: Floats, margin: float = 0.0) -> np.ndarray:
        x, y, rect = page[:, 0], page[:, 1], self.rect.adjusted(-margin, -margin, margin, margin)
        return (x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom())


def _centred(width: float, height: float, within: QRectF) -> QRectF:
    centre = within.center()
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def framed(panel: Panel, rect: QRectF, cell_of: tuple[Gallery, int] | None = None) -> Frame:
    """Place a panel in `rect`. A plane keeps equal scales and shows more than it was asked to."""
    inner = rect
    if panel.kind == "plane":
        wide, high = panel.x.high - panel.x.low, panel.y.high - panel.y.low
        scale = min(rect.width() / wide, rect.height() / high)
        inner = _centred(wide * scale, high * scale, rect)
        width = min(rect.width(), inner.width() * WIDENING)
        rect = _centred(width, min(rect.height(), inner.height() * WIDENING), rect)
    x, y = Scale(panel.x, inner.left(), inner.right()), Scale(panel.y, inner.bottom(), inner.top())
    return Frame(panel, rect, x, y, cell_of)
