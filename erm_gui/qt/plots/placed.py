"""Where a panel is on the slide, and how its values map to there.

There are three kinds of coordinate. Marks have *values*. pyqtgraph's items hold *view*
coordinates, which are the values or their logarithms. The slide is laid out in *slide* pixels.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF

from erm_gui.figure import Axis, Bars, Curve, Gallery, Panel, Region, Rule
from erm_gui.figure.panels import WIDENING
from erm_gui.theory.arrays import Floats

_FAR = 1e8  # further out, Qt's rasteriser overflows


@dataclass(frozen=True)
class Units:
    """Takes an axis's values to view coordinates."""

    axis: Axis
    origin: float = 0.0
    unit: float = 1.0

    @classmethod
    def of(cls, panel: Panel) -> tuple["Units", "Units"]:
        """Qt's transforms fail on huge or tiny ranges, so those are brought to about 0 to 1."""

        def units(axis: Axis, span: float) -> Units:
            is_usual = axis.log or (1e-3 < span < 1e6 and abs(axis.low) < 1e3 * span)
            return cls(axis) if is_usual else cls(axis, axis.low, span)

        wide, high = panel.x.high - panel.x.low, panel.y.high - panel.y.low
        return units(panel.x, wide), units(panel.y, high)

    def to_view(self, values: ArrayLike) -> Floats:
        array = np.asarray(values, dtype=float)
        if self.axis.log:
            return np.log10(np.maximum(array, self.axis.low / 1e6))
        return (array - self.origin) / self.unit

    def to_value(self, view: float) -> float:
        return 10**view if self.axis.log else self.origin + view * self.unit

    @cached_property
    def ends(self) -> tuple[float, float]:
        """The unzoomed axis, in view coordinates."""
        low, high = self.to_view((self.axis.low, self.axis.high)).tolist()
        return low, high

    def part(self, first: float, last: float) -> tuple[float, float]:
        """Return the view coordinates of two shares of the axis."""
        low, high = self.ends
        return low + first * (high - low), low + last * (high - low)

    def share(self, view: float) -> float:
        low, high = self.ends
        return (view - low) / (high - low)


@dataclass(frozen=True)
class Scale:
    """Takes an axis's values to slide pixels: `offset` + `stretch` × the view coordinate."""

    units: Units
    stretch: float
    offset: float

    @property
    def slope(self) -> float:
        """Slide pixels for each unit of a linear axis."""
        return self.stretch / self.units.unit

    def to_slide(self, values: ArrayLike) -> Floats:
        pixels = self.offset + self.stretch * self.units.to_view(values)
        return np.minimum(np.maximum(pixels, -_FAR), _FAR)

    def from_slide(self, pixel: float) -> float:
        """Return the value at a pixel, with no more digits than a third of a pixel needs."""
        value = self.units.to_value((pixel - self.offset) / self.stretch)
        if self.units.axis.log:
            digits = max(4, math.ceil(math.log10(abs(self.stretch)) + 1))
            return float(f"{value:.{digits}g}")
        return round(value, math.ceil(math.log10(abs(self.slope)) + 0.5))


@dataclass(frozen=True, eq=False)
class PlacedPanel:
    panel: Panel
    rect: QRectF
    x: Scale
    y: Scale
    index: int  # among the figure's panels, or among its gallery's cells
    gallery: Gallery | None = None

    def to_slide(self, at: ArrayLike) -> Floats:
        places = np.asarray(at, dtype=float).reshape(-1, 2)
        x, y = self.x, self.y
        if x.units.axis.log or y.units.axis.log:
            return np.column_stack([x.to_slide(places[:, 0]), y.to_slide(places[:, 1])])
        origin, slope, offset = self._linear_map
        rows = np.subtract(places.T, origin, order="C")  # NumPy is slow along an axis of two
        return (rows * slope + offset).clip(-_FAR, _FAR).T

    @cached_property
    def _linear_map(self) -> Floats:
        return np.array([(s.units.origin, s.slope, s.offset) for s in (self.x, self.y)]).T[
            ..., None
        ]

    def from_slide(self, point: QPointF) -> tuple[float, float]:
        """Return the nearest place inside the panel."""
        rect = self.rect
        x = min(max(point.x(), rect.left()), rect.right())
        y = min(max(point.y(), rect.top()), rect.bottom())
        return self.x.from_slide(x), self.y.from_slide(y)

    def holds(self, pixels: Floats, margin: float = 0.0) -> np.ndarray:
        (x, y), rect = pixels.T, self.rect.adjusted(-margin, -margin, margin, margin)
        return (x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom())

    def values(self, mark: Curve | Rule) -> Floats:
        """Return the corners of a line. A rule runs from edge to edge."""
        if isinstance(mark, Curve):
            return np.column_stack([mark.x, mark.y]).astype(float)
        x, y = self.panel.x, self.panel.y
        if mark.y is not None:
            return np.array([(x.low, mark.y), (x.high, mark.y)], dtype=float)
        return np.array([(mark.x, y.low), (mark.x, y.high)], dtype=float)

    def polylines(self, mark: Curve | Rule | Region | Bars) -> list[Floats]:
        """Return the lines that a mark strokes, in slide pixels."""
        if isinstance(mark, Curve | Rule):
            line = self.to_slide(self.values(mark))
            return [line] if len(line) else []
        if not (rings := [np.concatenate([ring, ring[:1]]) for ring in mark.rings if len(ring)]):
            return []
        if len(rings) == 1:
            return [self.to_slide(rings[0])]
        ends = list(accumulate(map(len, rings)))
        pixels = self.to_slide(np.concatenate(rings))
        return [pixels[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def plane_rect(panel: Panel, room: QRectF) -> QRectF:
    """Return the part of `room` that a panel fills. A plane widens only so far."""
    if panel.kind != "plane":
        return room
    wide, high = panel.x.high - panel.x.low, panel.y.high - panel.y.low
    most = WIDENING * min(room.width() / wide, room.height() / high)
    rect = QRectF(0, 0, min(room.width(), most * wide), min(room.height(), most * high))
    rect.moveCenter(room.center())
    return rect
