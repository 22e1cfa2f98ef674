"""pyqtgraph's axis, with the slide's type and its way of writing numbers."""

import math
from collections.abc import Iterator
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from erm_gui.figure import Axis
from erm_gui.figure.text import power_of_ten
from erm_gui.qt.plots.markers import EVERYWHERE
from erm_gui.qt.plots.placed import Units
from erm_gui.qt.plots.words import PlacedText, paint_texts
from erm_gui.qt.theme import Theme, pen
from erm_gui.qt.typeset.text import Block, fitted

_SIZE = 18
_DENSITY = {"left": 1.0, "bottom": 0.88}  # texts side by side need more room
_PIXELS_A_DECADE = {"left": 75, "bottom": 95}
_ROUNDING = 1e-9  # of the range, so that a tick at its very end is kept
GAPS = {"left": 9, "bottom": 7}  # between the axis and its texts


def _number(value: float, spacing: float, largest: float, percent: bool) -> str:
    unit, sign = (100, "%") if percent else (1, "")
    places = -math.floor(math.log10(spacing * unit) + 1e-9)
    if places > 6 or largest >= 1e9:
        form = f"z.{max(1, math.floor(math.log10(largest)) + places + 1)}g"
    else:
        form = f"z,.{max(places, 0)}f"
    return format(value * unit, form).replace("-", "−") + sign


class SlideAxis(pg.AxisItem):
    """Its range is in the axis's values, or on a log axis in their logarithms."""

    picture: Any

    def __init__(self, orientation: str) -> None:
        self.units = Units(Axis(0, 1))
        self.texts: dict[float, Block] = {}
        self._shown: object = None
        super().__init__(orientation)
        self.enableAutoSIPrefix(False)
        self.setTickDensity(_DENSITY[orientation])
        self.setStyle(maxTickLevel=0, showValues=False, tickLength=4 if self._is_bottom else 0)

    @property
    def _is_bottom(self) -> bool:
        return self.orientation == "bottom"

    def _own(self, view: float) -> float:
        return view if self.units.axis.log else self.units.to_value(view)

    def setRange(self, low: float, high: float) -> None:
        margin = _ROUNDING * (high - low)
        super().setRange(self._own(low - margin), self._own(high + margin))

    def tick(self, units: Units, shares: tuple[float, float], length: float, room: float) -> None:
        """Choose the ticks for this part of an axis, with texts that are at most `room` wide."""
        if self._shown == (shown := (units, shares, length, room)):
            return
        self.units, self._shown = units, shown
        self.setRange(*units.part(*shares))
        found = self._ticks(length, zoomed=shares != (0, 1))
        room = 1.2 * room / max(len(found), 1) if self._is_bottom else room
        self.texts = {at: fitted(text, _SIZE, room, 3 * _SIZE) for at, text in found.items()}
        self.setTicks([list(found.items())])

    def _ticks(self, length: float, zoomed: bool) -> dict[float, str]:
        axis, (low, high) = self.units.axis, self.range
        own = {math.log10(at) if axis.log else at: text for at, text in (axis.ticks or {}).items()}
        are_enough = axis.categories or not zoomed or sum(low <= at <= high for at in own) >= 3
        if axis.ticks is not None and are_enough:
            ticks = own
        elif axis.log and high - low > 0.9:
            ticks = self._powers(low, high, length)
        elif axis.log:
            ticks = {math.log10(at): t for at, t in self._even(10**low, 10**high, length).items()}
        else:
            ticks = self._even(low, high, length)
        return {at: text for at, text in ticks.items() if low <= at <= high}

    def _even(self, low: float, high: float, length: float) -> dict[float, str]:
        axis, largest = self.units.axis, max(abs(low), abs(high))
        return {
            at: axis.written(at) if axis.written else _number(at, spacing, largest, axis.percent)
            for spacing, values in self.tickValues(low, high, length)
            for at in values
        }

    def _powers(self, low: float, high: float, length: float) -> dict[float, str]:
        """Tick the powers of ten. pyqtgraph's own log ticks overlap."""
        first, last = math.ceil(low), math.floor(high)
        if high - low < 1.7:
            values = [m * 10.0**e for e in range(first - 1, last + 1) for m in (1, 2, 5)]
            return {math.log10(value): f"{value:,.7g}" for value in values}
        most = max(2, length // _PIXELS_A_DECADE[self.orientation])
        stride = next(s for s in (1, 2, 5, 10, 20, 50, 100, 500) if (last - first) / s <= most)
        is_short = first >= -4 and last <= 5
        exponents = (e for e in range(first, last + 1) if e % stride == 0)
        return {e: f"{10.0**e:,.7g}" if is_short else power_of_ten(e) for e in exponents}

    def colour(self, theme: Theme, has_line: bool, has_grid: bool) -> None:
        ticks = theme.colour("muted") if self._is_bottom else theme.colour("faint", 0.45)
        self.setPen(pen(theme.colour("muted", 0.6 if has_line else 0), 1.2))
        self.setTickPen(pen(ticks, 1))
        self.setStyle(tickAlpha=ticks.alpha() if has_grid or self._is_bottom else 0)
        self.setGrid(255 if has_grid else False)
        self._theme = theme

    def boundingRect(self) -> QRectF:
        return EVERYWHERE

    def _lines(self) -> tuple[Any, list[Any]]:
        """Return the axis's line and its ticks, each as a pen, a start and an end."""
        if self.picture is None:  # which is how pyqtgraph marks a change
            self.picture = self.generateDrawSpecs(None)
        return self.picture[:2]

    def placed_texts(self) -> Iterator[PlacedText]:
        """Yield the ticks' texts, but none that would touch the one before."""
        clear = -math.inf
        for text, (_, start, _) in zip(self.texts.values(), self._lines()[1], strict=True):
            if not self._is_bottom:
                right = self.size().width() - GAPS["left"]
                yield PlacedText.at(text, right, start.y() - text.height / 2, "muted", align=1)
            elif start.x() - text.width / 2 >= clear:
                middle = max(start.x(), text.width / 2 - self.scenePos().x())  # on the page
                yield PlacedText.at(text, middle, GAPS["bottom"], "muted", align=0.5)
                clear = start.x() + text.width / 2 + 6

    def paint(self, painter: QPainter, *_: object) -> None:
        """Paint directly, since pyqtgraph's recorded picture takes the screen's resolution."""
        line, ticks = self._lines()
        for stroke, start, end in (*ticks, line):
            if start != end:  # Qt writes a line of no length as broken PDF
                painter.setPen(stroke)
                painter.drawLine(start, end)
        paint_texts(painter, self.placed_texts(), self._theme)
