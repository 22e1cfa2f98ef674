"""A mark in slide pixels, kept for as long as it and its panel stay the same."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Any, TypeVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QPen

from erm_gui.figure import Bars, Curve, Discs, Mark, Points, Region, Rule
from erm_gui.figure.own_words import Note
from erm_gui.qt.plots.placed import PlacedPanel
from erm_gui.theory.arrays import Floats

T = TypeVar("T")

STEP = 6  # between the points along a line
FEW = 64  # markers, which are painted in the order of their rows
_PLACES = {"at", "centres", "radii", "left", "right", "bottom", "top"}  # of a mark's separate parts


def path_of(lines: Sequence[Floats]) -> QPainterPath:
    path = QPainterPath()
    for line in lines:
        polygon = pg.functions.create_qpolygonf(len(line))
        pg.functions.ndarray_from_qpolygonf(polygon)[:] = line
        path.addPolygon(polygon)
    return path


def _within(lines: Sequence[Floats], box: QRectF) -> list[Floats]:
    """Return the pieces of lines that lie in a box."""
    start = np.concatenate([np.empty((0, 2)), *(line[:-1] for line in lines)])
    end = np.concatenate([np.empty((0, 2)), *(line[1:] for line in lines)])
    step = np.where(end == start, 1e-9, end - start)
    shares = (np.array(box.getCoords()).reshape(2, 1, 2) - start) / step
    enters = np.maximum(shares.min(axis=0).max(axis=1, keepdims=True), 0)
    leaves = np.minimum(shares.max(axis=0).min(axis=1, keepdims=True), 1)
    inside = (enters < leaves)[:, 0]
    start, end = (
        (start + enters * step)[inside],
        np.where(leaves < 1, start + leaves * step, end)[inside],
    )
    gaps = np.flatnonzero((start[1:] != end[:-1]).any(axis=1)) + 1
    pieces = zip(np.split(start, gaps), np.split(end, gaps), strict=True)
    return [np.concatenate([starts[:1], ends]) for starts, ends in pieces if len(ends)]


def _comparable(name: str, value: object) -> Hashable:
    if value is None or isinstance(value, str | int | float):
        return value
    if name == "rings" and isinstance(value, Sequence | np.ndarray):
        return tuple(np.asarray(ring, dtype=float).tobytes() for ring in value)
    return np.asarray(value, dtype=float).tobytes()


class Traced:
    def __init__(self, mark: Mark, placed: PlacedPanel) -> None:
        self.mark, self.placed = mark, placed
        self.derived: dict[object, Any] = {}

    @cached_property
    def look(self) -> dict[str, Hashable]:
        """All that decides how the mark is painted."""
        fields = vars(self.mark).items()
        return {name: _comparable(name, value) for name, value in fields if name != "touch"}

    @cached_property
    def lines(self) -> list[Floats]:
        mark = self.mark
        if isinstance(mark, Curve | Rule | Region | Bars):
            return self.placed.polylines(mark)
        return [self.placed.to_slide(mark.ends)] if isinstance(mark, Note) and mark.to else []

    @cached_property
    def path(self) -> QPainterPath:
        return path_of(self.lines)

    @cached_property
    def along(self) -> Floats:
        """Points a few pixels apart on the visible parts of what the mark strokes."""
        has_no_edge = isinstance(self.mark, Region | Bars) and not self.mark.edge
        if has_no_edge or not (lines := self.lines):
            return np.empty((0, 2))
        start = np.concatenate([line[:-1] for line in lines])
        step = np.concatenate([line[1:] for line in lines]) - start
        counts = np.minimum(np.hypot(*step.T) / STEP + 1, 400).astype(int)
        segment = np.repeat(np.arange(len(start)), counts)
        first = counts.cumsum() - counts
        share = (np.arange(len(segment)) - first[segment]) / counts[segment]
        points = np.concatenate([start[segment] + share[:, None] * step[segment], lines[-1][-1:]])
        return points[self.placed.holds(points, 1)]

    @cached_property
    def centres(self) -> Floats:
        """Those of markers or discs."""
        return self.placed.to_slide(getattr(self.mark, "at", getattr(self.mark, "centres", ())))

    @cached_property
    def radii(self) -> Floats:
        """Those of discs, across and up."""
        slopes = abs(self.placed.x.slope), abs(self.placed.y.slope)
        radii = np.reshape(getattr(self.mark, "radii", ()), (-1, 1)) * slopes
        return np.broadcast_to(radii, self.centres.shape)

    @cached_property
    def _corners(self) -> Floats:
        """The points whose box holds the mark, but for its pen. Parts take a row each."""
        mark = self.mark
        if isinstance(mark, Discs):
            return np.hstack([self.centres - self.radii, self.centres + self.radii])
        if isinstance(mark, Bars):
            return self.placed.to_slide(mark.sides[[0, 2, 1, 3]].T).reshape(-1, 4)
        if isinstance(mark, Points):
            return self.centres
        return np.concatenate([np.empty((0, 2)), *self.lines])

    @cached_property
    def clip(self) -> QRectF:
        """Markers and curves may overhang a chart's edge."""
        mark, spill = self.mark, 0.0
        if not self.placed.panel.is_plane and isinstance(mark, Points | Curve):
            spill = mark.size if isinstance(mark, Points) else mark.width / 2
        return self.placed.rect.adjusted(-spill, -spill, spill, spill)

    @cached_property
    def box(self) -> QRectF:
        is_everywhere = isinstance(self.mark, Region) and self.mark.outside
        return self.clip if is_everywhere else self._box_of(self._corners)

    def _box_of(self, corners: Floats) -> QRectF:
        if not len(points := corners.reshape(-1, 2)):
            return QRectF()
        (x, y), mark = points.T, self.mark
        reach = 2 + (0.7 * mark.size if isinstance(mark, Points) else getattr(mark, "width", 0))
        low, high = QPointF(x.min() - reach, y.min() - reach), QPointF(x.max(), y.max())
        box = QRectF(low, high + QPointF(reach, reach))
        return box & self.clip if math.isfinite(box.width() + box.height()) else self.clip

    def unlike(self, old: "Traced") -> list[QRectF]:
        """Return where this differs from a mark in the same panel: only some parts, if it can."""
        changed = {name for name, value in self.look.items() if old.look.get(name) != value}
        is_crowd = isinstance(self.mark, Points) and len(self.centres) >= FEW
        if changed <= _PLACES and not is_crowd and self._corners.shape == old._corners.shape:
            moved = (self._corners != old._corners).any(axis=1)
            return [self._box_of(traced._corners[moved]) for traced in (old, self)]
        return [old.box, self.box]


def kept(derive: Callable[..., T]) -> Callable[..., T]:
    """Keep what a function derives from a traced mark, which must settle its other arguments."""

    def from_store(traced: Traced, *rest: object) -> T:
        if derive not in traced.derived:
            traced.derived[derive] = derive(traced, *rest)
        return traced.derived[derive]

    return from_store


@kept
def outline(traced: Traced, stroke: QPen) -> QPainterPath:
    """Return the area that the mark's pen covers, near the panel."""
    near = _within(traced.lines, traced.placed.rect.adjusted(-9, -9, 9, 9))
    return QPainterPathStroker(stroke).createStroke(path_of(near))


def retraced(marks: Sequence[Mark], placed: PlacedPanel, old: Sequence[Traced]) -> list[Traced]:
    """Trace marks, and keep each of the `old` that looks the same in the same turn."""
    new = [Traced(mark, placed) for mark in marks]
    return [
        was if was and type(was.mark) is type(now.mark) and was.look == now.look else now
        for now, was in zip_longest(new, old[: len(new)])
    ]


def differences(old: Sequence[Traced], new: Sequence[Traced]) -> Iterator[QRectF]:
    for was, now in zip_longest(old, new):
        if was is now:
            continue
        if was and now and type(was.mark) is type(now.mark):
            yield from now.unlike(was)
        else:
            yield from (traced.box for traced in (was, now) if traced)
