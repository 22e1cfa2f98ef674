"""pyqtgraph's scatter plot, with the slide's markers."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QPainterPath, QPen

from erm_gui.figure import Points, Role
from erm_gui.figure.crowds import painting_order
from erm_gui.figure.marks import Shape
from erm_gui.qt.plots.traced import FEW
from erm_gui.qt.theme import NO_PEN, Theme, pen
from erm_gui.theory.arrays import Floats

_BY_LABEL: list[tuple[Shape, Role]] = [("disc", "plus"), ("diamond", "minus")]
_ROOM = 1.4  # pyqtgraph's square for a marker, in sizes: a diamond or a ring needs more than 1
EVERYWHERE = QRectF(-1e9, -1e9, 2e9, 2e9)  # as an item's bounds


class Style(NamedTuple):
    """What the items need to know of their slide."""

    theme: Theme
    scale: float  # device pixels for each slide pixel
    on_screen: bool  # so bitmaps will do


@cache
def _symbol(shape: Shape) -> QPainterPath:
    path, r = QPainterPath(), 0.5 / _ROOM
    if shape == "diamond":
        r *= 1.22  # to weigh as much as a disc
        path.addPolygon([QPointF(r, 0), QPointF(0, r), QPointF(-r, 0), QPointF(0, -r)])
        path.closeSubpath()
    elif shape == "square":
        path.addRect(-0.9 * r, -0.9 * r, 1.8 * r, 1.8 * r)
    elif shape == "cross":
        for slope in (1, -1):
            path.moveTo(-0.8 * r, -0.8 * r * slope)
            path.lineTo(0.8 * r, 0.8 * r * slope)
    else:
        path.addEllipse(QPointF(), r, r)
    return path


@lru_cache(maxsize=256)
def _marker(
    shape: Shape, role: Role, size: float, opacity: float, theme: Theme
) -> tuple[QPainterPath, QPen, QBrush]:
    """Return the same objects for the same look, since pyqtgraph's stamps go by their identity."""
    colour, pixel = theme.colour(role, opacity), 1 / (_ROOM * size)
    if shape in ("ring", "cross"):
        return _symbol(shape), pen(colour, min(max(size / 7, 1.3), 2.8) * pixel), QBrush()
    has_halo = size >= 7 and opacity == 1
    halo = pen(theme.colour("paper"), size / 12 * pixel) if has_halo else NO_PEN
    return _symbol(shape), halo, QBrush(colour)


class Unfollowed:
    def informViewBoundsChanged(self) -> None:
        """No view follows its items' bounds."""


class Markers(Unfollowed, pg.ScatterPlotItem):
    can_overlap = True
    data: np.ndarray
    _looks: tuple = ()

    def pixelVectors(self) -> tuple[None, None]:
        """Spare pyqtgraph measuring markers to cull them: all that it is given are near."""
        return None, None

    def viewRect(self) -> QRectF:
        return EVERYWHERE

    def show_points(
        self,
        mark: Points,
        at: tuple[Floats, Floats],
        pixels: Floats,
        near: np.ndarray,
        style: Style,
    ) -> None:
        """Show those points of a mark that are `near`: `at` in the item's own coordinates."""
        minus = np.zeros(len(pixels), bool) if mark.labels is None else np.asarray(mark.labels) < 0
        shown = np.flatnonzero(near)
        if self.can_overlap and len(shown) >= FEW:
            shown = shown[painting_order(pixels[shown], minus[shown], mark.size)]
        x, y, kind_of = at[0][shown], at[1][shown], minus[shown].astype(int)
        kinds = [(mark.shape, mark.role)] if mark.labels is None else _BY_LABEL
        self.setVisible(len(shown) > 0)
        was, self._looks = self._looks, (kind_of.tobytes(), kinds, mark.size, mark.opacity, style)
        if was != self._looks:
            looks = [_marker(*kind, mark.size, mark.opacity, style.theme) for kind in kinds]
            symbols, pens, brushes = map(list, zip(*looks, strict=True))
            self.setData(
                pos=np.zeros((len(kinds), 2)),
                size=_ROOM * mark.size * style.scale,
                symbol=symbols,
                pen=pens,
                brush=brushes,
                antialias=True,
                useCache=style.on_screen,
            )
            self.data = self.data[kind_of]  # pyqtgraph would work out each marker's look by itself
        self.data["x"], self.data["y"] = x, y
