"""Paints regions and discs, in slide pixels."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from erm_gui.figure import Discs, Region
from erm_gui.qt.plots.placed import PlacedPanel
from erm_gui.qt.plots.traced import Traced, outline
from erm_gui.qt.theme import NO_PEN, Theme, pen

_FEW_CORNERS = 24


def exposed_part(painter: QPainter, box: QRectF) -> QRectF:
    """Return as much of a box as is being painted. On screen, that is only what has changed."""
    if (region := painter.paintEngine().systemClip()).isEmpty():
        return box
    to_device = painter.deviceTransform()
    part = region.intersected(to_device.mapRect(box).toAlignedRect()).boundingRect()
    return to_device.inverted()[0].mapRect(QRectF(part))


def fill(painter: QPainter, shape: QRectF | QPainterPath, colour: QColor, smooth: bool) -> None:
    """Smoothing takes most of a fill's time, and an edge that is hidden needs none."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
    if isinstance(shape, QRectF):
        painter.fillRect(shape, colour)
    else:
        painter.fillPath(shape, colour)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _sides(corners: list[QPointF]) -> list[QLineF]:
    return list(map(QLineF, corners, corners[1:]))


def stroked_on_screen(painter: QPainter, traced: Traced, stroke: QPen) -> bool:
    """Paint a line if the screen needs a way of its own for it, and say whether it did."""
    if not isinstance(painter.device(), QWidget):
        return False
    if stroke.style() != Qt.PenStyle.SolidLine:  # Qt's dashes shift with the part that it repaints
        painter.fillPath(outline(traced, stroke), stroke.brush())
        return True
    if stroke.color().alpha() < 255 or sum(map(len, traced.lines)) > _FEW_CORNERS:
        return False
    # Separate straight lines are 30 times as quick as a path. A dot rounds each corner.
    for line in traced.lines:
        corners, sides = [QPointF(x, y) for x, y in line.tolist()], QPen(stroke)
        if stroke.capStyle() == Qt.PenCapStyle.RoundCap:
            sides.setCapStyle(Qt.PenCapStyle.FlatCap)
            painter.setPen(stroke)
            painter.drawPoints(list(filter(traced.clip.contains, corners)))
        painter.setPen(sides)
        painter.drawLines(_sides(corners))
    return True


def paint_shape(painter: QPainter, traced: Traced, theme: Theme) -> None:
    if isinstance(mark := traced.mark, Discs):
        _discs(painter, mark, traced, theme)
    elif isinstance(mark, Region):
        _region(painter, mark, traced, theme)


def _discs(painter: QPainter, mark: Discs, traced: Traced, theme: Theme) -> None:
    (x, y), (wide, high) = traced.centres.T, traced.radii.T
    rect = exposed_part(painter, traced.placed.rect)
    middle, edge_width = rect.center(), mark.width + 1
    shown = (np.abs(x - middle.x()) <= rect.width() / 2 + wide + edge_width) & (wide > 0.3)
    shown &= np.abs(y - middle.y()) <= rect.height() / 2 + high + edge_width
    painter.setBrush((theme.tint if mark.solid else theme.wash)(mark.role, mark.opacity))
    edge = pen(theme.colour(mark.role), mark.width, mark.dash) if mark.width else NO_PEN
    for left, top, a, b in np.column_stack([x, y, wide, high])[shown].tolist():
        painter.setPen(edge if a > 2 * mark.width else NO_PEN)  # a tiny one would be all edge
        painter.drawEllipse(QPointF(left, top), a, b)


def _region(painter: QPainter, mark: Region, traced: Traced, theme: Theme) -> None:
    placed = traced.placed
    if mark.outside:
        is_edged = mark.edge and mark.dash == "solid" and mark.width >= 1.5
        fill(painter, placed.rect, theme.tint(mark.outside, mark.opacity), smooth=False)
        fill(painter, traced.path, theme.tint(mark.role, mark.opacity), smooth=not is_edged)
    elif mark.opacity:
        painter.fillPath(traced.path, theme.wash(mark.role, mark.opacity))
    if mark.edge:
        stroke = pen(theme.colour(mark.edge), mark.width, mark.dash)
        if placed.gallery:  # where round corners are too small to see, and slow
            stroke.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
            stroke.setCapStyle(Qt.PenCapStyle.SquareCap)
        if not stroked_on_screen(painter, traced, stroke):
            painter.strokePath(traced.path, stroke)


def paint_border(painter: QPainter, placed: PlacedPanel, theme: Theme) -> None:
    panel = placed.panel
    role = "ink" if panel.selected and panel.border == "faint" else panel.border
    stroke = pen(theme.colour(role), 4 if panel.selected else 1.2)
    stroke.setCapStyle(Qt.PenCapStyle.SquareCap)
    painter.setPen(stroke)
    painter.drawLines(_sides(QPolygonF(placed.rect).toList()))
