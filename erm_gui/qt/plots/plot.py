"""A panel as a pyqtgraph plot."""

from collections.abc import Sequence
from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QGraphicsItem

from erm_gui.figure import Mark, Panel
from erm_gui.qt.plots.axes import GAPS, SlideAxis
from erm_gui.qt.plots.items import MarkItems
from erm_gui.qt.plots.labels import gutter_width, place_labels
from erm_gui.qt.plots.markers import EVERYWHERE, Style
from erm_gui.qt.plots.placed import PlacedPanel, Scale, Units, plane_rect
from erm_gui.qt.plots.words import PlacedText
from erm_gui.qt.theme import NO_PEN, pen
from erm_gui.qt.typeset.text import fitted
from erm_gui.theory.arrays import Box

_Y_LABEL_WIDTH = 32
_USUAL_Y_AXIS_WIDTH = 60  # for choosing the ticks along x, which must not depend on those along y
_ABOVE_THE_MARKS = 10_000


class Plot(pg.PlotItem):
    def __init__(self) -> None:
        self.axis_x, self.axis_y = SlideAxis("bottom"), SlideAxis("left")
        view = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        axes = {"bottom": self.axis_x, "left": self.axis_y}
        super().__init__(viewBox=view, axisItems=axes, enableMenu=False)
        self.hideButtons()
        self.layout.setContentsMargins(0, 0, 0, 0)
        view.disableAutoRange()
        view.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        for axis in axes.values():
            axis.setZValue(view.zValue() - 1)  # the grid lies under the marks
        self.placed: PlacedPanel
        self.texts: list[PlacedText] = []
        self._marks, self._overlay = MarkItems(view, 0), MarkItems(view, _ABOVE_THE_MARKS)
        self._frame: tuple = ()
        self._coloured: object = None

    def show_panel(self, panel: Panel, index: int, room: QRectF, style: Style) -> list[QRectF]:
        """Return the parts of the slide that now look different."""
        all_marks = [*panel.marks, *panel.withheld]
        gutter = min(gutter_width(all_marks), 0.42 * room.width()) if panel.gutter else 0.0
        frame = panel.x, panel.y, panel.kind, panel.border, panel.visible, room, gutter, style
        if has_moved := frame != self._frame:
            self._frame, self._style = frame, style
            self._marks.shown = self._overlay.shown = []
            self._show_frame(panel, index, room, gutter)
        else:
            self.placed = replace(self.placed, panel=panel)
        before = self._marks.shown
        changed = self._marks.show_marks(panel.marks, self.placed, style)
        if has_moved or before != self._marks.shown:
            labels = place_labels(self.placed, self._marks.shown, gutter=gutter)
            self.texts = [*self._axis_names, *labels]
        return [EVERYWHERE] if has_moved else changed

    def show_overlay(self, marks: Sequence[Mark]) -> tuple[list[PlacedText], list[QRectF]]:
        """Show passing marks over the panel's own. Return their texts, and what has changed."""
        changed = self._overlay.show_marks(marks, self.placed, self._style)
        labels = place_labels(self.placed, self._overlay.shown, self._marks.shown) if marks else []
        return [replace(text, backed=True) for text in labels], changed

    def _show_frame(self, panel: Panel, index: int, room: QRectF, gutter: float) -> None:
        self._units = Units.of(panel)
        self._axis_names: list[PlacedText] = []
        has_axes = panel.kind in ("chart", "data")
        if has_axes:
            rect = self._lay_out_axes(panel, room, gutter)
        else:
            rect = plane_rect(panel, room.adjusted(0, 0, -gutter, 0))
        self._colour(panel, has_axes)
        self._place(rect, rect.left() - room.left(), room.bottom() - rect.bottom(), has_axes)
        x, y = self._units
        self.vb.setAspectLocked(panel.kind == "plane", x.unit / y.unit)
        self._show_part(panel.visible)
        to_slide = self.vb.childGroup.sceneTransform()
        x_scale = Scale(x, to_slide.m11(), to_slide.dx())
        self.placed = PlacedPanel(
            panel, rect, x_scale, Scale(y, to_slide.m22(), to_slide.dy()), index
        )

    def _lay_out_axes(self, panel: Panel, room: QRectF, gutter: float) -> QRectF:
        """Tick and name the axes, and return the room that they leave."""
        (x, y), length = self._units, room.width() - gutter - _USUAL_Y_AXIS_WIDTH
        self.axis_x.tick(x, panel.visible[:2], length, length)
        self.axis_y.tick(y, panel.visible[2:], room.height(), 0.4 * room.width())
        beside, below = self.axis_y.texts.values(), list(self.axis_x.texts.values())
        left = max((text.width + GAPS["left"] for text in beside), default=0)
        ticks_height = max((text.height + GAPS["bottom"] for text in below), default=0)
        x_label = fitted(panel.x.label, 20, room.width(), 50)
        rect = room.adjusted(
            left + (_Y_LABEL_WIDTH if panel.y.label else 0),
            0,
            -max(gutter, below[-1].width / 2 if below else 0),
            -ticks_height - (x_label.height + 5 if panel.x.label else 0),
        )
        half = x_label.width / 2
        middle = min(max(rect.center().x(), room.left() + half), room.right() - half)
        y_label = fitted(panel.y.label, 20, rect.height(), 30)
        top = rect.center().y() - y_label.width / 2
        beside_axis = QRectF(room.left(), top, y_label.height, y_label.width)
        self._axis_names = [
            PlacedText.at(x_label, middle, rect.bottom() + ticks_height + 3, "ink", 0.5),
            PlacedText(y_label, beside_axis, "ink", 0.5, upright=True),
        ]
        return rect

    def _colour(self, panel: Panel, has_axes: bool) -> None:
        theme, is_chart = self._style.theme, panel.kind == "chart"
        has_grid = is_chart and panel.y.ticks is None
        if self._coloured != (coloured := (theme, panel.kind, has_grid, panel.border)):
            self._coloured = coloured
            self.axis_x.colour(theme, has_line=is_chart, has_grid=False)
            self.axis_y.colour(theme, has_line=is_chart, has_grid=has_grid)
            self.vb.setBorder(pen(theme.colour(panel.border), 1.2) if panel.is_plane else NO_PEN)
            self.axis_x.setVisible(has_axes)
            self.axis_y.setVisible(has_axes)

    def _place(self, rect: QRectF, left: float, below: float, has_axes: bool) -> None:
        """Put the view at `rect`, with its axes in the room beside and below it."""
        whole = rect.adjusted(-left, 0, 0, below) if has_axes else rect
        if (whole, rect.size()) != (self.geometry(), self.vb.size()):
            self.axis_y.setWidth(left)
            self.axis_x.setHeight(below)
            self.layout.invalidate()
            self.setGeometry(whole)
            self.layout.activate()

    def _show_part(self, visible: Box) -> None:
        x, y = self._units
        across, up = list(x.part(*visible[:2])), list(y.part(*visible[2:]))
        if [across, up] != self.vb.targetRange():
            self.vb.setRange(xRange=across, yRange=up, padding=0)
        self.vb.updateMatrix()

    def moved(self, visible: Box, grabbed: QPointF, to: QPointF, by: tuple[float, float]) -> Box:
        """Return what shows once `visible` is magnified `by` factors about the slide pixel
        `grabbed`, and that place is dragged `to` another. The plot itself stays as it was.
        """
        self._show_part(visible)
        self.vb.scaleBy((1 / by[0], 1 / by[1]), self.vb.mapSceneToView(grabbed))
        self.vb.translateBy(self.vb.mapSceneToView(grabbed) - self.vb.mapSceneToView(to))
        (x, y), (across, up) = self._units, self.vb.targetRange()
        self._show_part(self.placed.panel.visible)
        return Box(*map(x.share, across), *map(y.share, up))
