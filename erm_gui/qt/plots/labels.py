"""Finds each label a place where it covers as little as possible."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from erm_gui.figure import Curve, Discs, Label, Mark, Points, Region, Role, Rule
from erm_gui.figure.own_words import Note
from erm_gui.figure.panels import WHOLE
from erm_gui.qt.plots.notes import place_note
from erm_gui.qt.plots.placed import PlacedPanel
from erm_gui.qt.plots.traced import STEP, Traced, kept
from erm_gui.qt.plots.words import PlacedText
from erm_gui.qt.typeset.text import Block, block, fitted
from erm_gui.theory.arrays import Floats, Ints

SIZE = 20
GUTTER_GAP = 12
_SIDES = {"centre": (0, 0), "left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}
_AROUND = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)])
_RIM = _AROUND / np.hypot(*_AROUND.T)[:, None]
_PENALTIES = np.array([0.3, 0.3, 0.4, 0.4, 0.2, 0.2, 0.0, 0.1])  # for those sides of a line
_NEAR_FIRST = np.arange(16) * 0.05 + np.repeat([0, 1.5], 8)  # for two rings of places round a point
_SUM_OF_CORNERS = np.array([1, -1, -1, 1])
_CELL = STEP  # of the grid that records where the ink is


def in_gutter(mark: Mark) -> bool:
    return isinstance(mark, Curve) or (isinstance(mark, Rule) and mark.y is not None)


def _with_end_value(mark: Curve | Rule) -> str:
    if isinstance(mark, Curve) and mark.end_value:
        return f"{mark.label}  {mark.end_value}"
    return mark.label


class _Places(NamedTuple):
    """Where a label could go."""

    text: Block
    role: Role
    low: Floats  # the corners, as a row of x and a row of y
    high: Floats
    cells: Ints  # the four corners' places in the table of ink
    penalty: Floats


def _grid_shape(rect: QRectF) -> tuple[int, int]:
    return int(rect.width() // _CELL) + 3, int(rect.height() // _CELL) + 3


def _places(rect: QRectF, text: Block, role: Role, centres: Floats, penalty: Floats) -> _Places:
    origin, half = np.array([rect.left(), rect.top()]), np.array([text.width, text.height]) / 2
    near, far = origin + half + 3, (rect.right(), rect.bottom()) - half - 3
    inside = np.minimum(np.maximum(centres, near), far)
    low, high, shape = inside - half, inside + half, _grid_shape(rect)
    cells = (np.array([low, high + _CELL]) - origin) / _CELL
    x, y = np.minimum(np.maximum(cells, 0), np.array(shape) - 1).astype(int).transpose(2, 0, 1)
    corners = (x[:, None] * shape[1] + y).reshape(4, -1)
    moved = np.abs(inside - centres).sum(axis=1)
    return _Places(text, role, low.T.copy(), high.T.copy(), corners, penalty + moved / 20)


@kept
def _beside(traced: Traced) -> _Places | None:
    """Return places along a line. The top of an upright line is best, and the start of another."""
    mark, points, rect = traced.mark, traced.along, traced.placed.rect
    if not (len(points) and isinstance(mark, Curve | Rule | Region)):
        return None
    text = fitted(mark.label, SIZE, rect.width() - 8, 1e9)
    anchors = points[:: max(1, len(points) // 40)]
    offsets = _AROUND * (np.array([text.width, text.height]) / 2 + 8)
    order = anchors[:, :1] - rect.left() if in_gutter(mark) else anchors[:, 1:] - rect.top()
    penalty = (order / 600 + _PENALTIES).ravel()
    role = (mark.edge or mark.role) if isinstance(mark, Region) else mark.role
    return _places(rect, text, role, (anchors[:, None] + offsets).reshape(-1, 2), penalty)


@kept
def _inked(traced: Traced) -> Ints:
    """Return the cells of the grid that a mark has ink in."""
    mark, placed = traced.mark, traced.placed
    if isinstance(mark, Discs):
        spots = traced.centres[:, None] + _RIM * traced.radii[:, None, :1]
    elif mark.role == "faint" or isinstance(mark, Label):
        return np.empty(0, int)
    elif isinstance(mark, Points):
        spots = traced.centres[:5000, None] + _AROUND * mark.size * 0.4
    else:
        spots = traced.along
    points, rect = spots.reshape(-1, 2), placed.rect
    cells = ((points[placed.holds(points)] - (rect.left(), rect.top())) / _CELL).astype(int) + 1
    return cells[:, 0] * _grid_shape(rect)[1] + cells[:, 1]


class _Placer:
    def __init__(self, placed: PlacedPanel, marks: Sequence[Traced], gutter: float) -> None:
        self.placed, self.marks, self.gutter = placed, marks, gutter
        self.texts: list[PlacedText] = []

    @cached_property
    def ink(self) -> np.ndarray:
        """A summed-area table of the ink on the panel, flattened."""
        grid = np.zeros(_grid_shape(self.placed.rect), np.int32)
        grid.ravel()[np.concatenate([_inked(traced) for traced in self.marks])] = 1
        return grid.cumsum(axis=0, out=grid).cumsum(axis=1, out=grid).ravel()

    def choose(self, places: _Places) -> None:
        """Put a label in the place that costs least."""
        text, role, low, high, cells, penalty = places
        covered = _SUM_OF_CORNERS @ self.ink[cells]
        cost = covered + penalty
        if self.texts:
            corners = [t.rect.adjusted(-6, -1, 6, 1).getCoords() for t in self.texts]
            taken = np.array(corners)[..., None]
            sides = np.maximum(np.minimum(high, taken[:, 2:]) - np.maximum(low, taken[:, :2]), 0)
            shared = sides[:, 0] * sides[:, 1]
            cost += (30 * np.sign(shared) + shared / 10).sum(axis=0)
        best = int(cost.argmin())
        spot = QRectF(low[0, best], low[1, best], text.width, text.height)
        self.texts.append(PlacedText(text, spot, role, backed=covered[best] > 1))

    def label(self, mark: Label) -> None:
        rect, ((x, y),) = self.placed.rect, self.placed.to_slide((mark.x, mark.y)).tolist()
        if not rect.adjusted(-2, -2, 2, 2).contains(x, y):
            return
        text = fitted(mark.text, mark.size, rect.width() - 8, 1e9, mark.bold)
        wide, high = text.width / 2, text.height / 2
        if mark.side == "auto":
            offsets = _AROUND * (wide, high) + _RIM * mark.gap
            centres = np.concatenate([offsets, offsets + 14 * _AROUND]) + np.array([x, y])
            self.choose(_places(rect, text, mark.role, centres, _NEAR_FIRST))
            return
        across, down = _SIDES[mark.side]
        left, top = x + across * (wide + mark.gap) - wide, y + down * (high + mark.gap) - high
        if self.placed.panel.kind != "bare":
            left = min(max(left, rect.left() + 3), rect.right() + self.gutter - text.width - 3)
        self.texts.append(PlacedText(text, QRectF(left, top, text.width, text.height), mark.role))

    def _end_of(self, mark: Curve | Rule, traced: Traced) -> tuple[Floats, str] | None:
        """Return the last place at which a line is seen, and the label that is true there."""
        if not (lines := traced.lines):
            return None
        end = lines[-1][-1:]
        if self.placed.holds(end, 1)[0]:
            return end[0], _with_end_value(mark)
        if len(seen := traced.along):
            return seen[-1], mark.label
        return (end[0], _with_end_value(mark)) if self.placed.panel.visible == WHOLE else None

    def at_ends(self, marks: dict[Curve | Rule, Traced]) -> None:
        """Label lines where they end, pushed apart just enough."""
        rect, ends = self.placed.rect, []
        for mark, traced in marks.items():
            if end := self._end_of(mark, traced):
                (x, y), label = end[0].tolist(), end[1]
                x, y = min(x, rect.right()) + GUTTER_GAP, min(max(y, rect.top()), rect.bottom())
                text = fitted(label, SIZE, rect.right() + self.gutter - x, 60)
                ends.append((y, x, text, mark.role))
        ends.sort(key=lambda end: end[0])
        tops = [y - text.height / 2 for y, _, text, _ in ends]
        heights = [text.height + 1 for _, _, text, _ in ends]
        for i in range(1, len(ends)):
            tops[i] = max(tops[i], tops[i - 1] + heights[i - 1])
        floor = rect.bottom() + 8
        for i in reversed(range(len(ends))):
            floor = tops[i] = min(tops[i], floor - heights[i])
        for top, (_, x, text, role) in zip(tops, ends, strict=True):
            spot = QRectF(x, top, text.width, text.height)
            self.texts.append(PlacedText(text, spot, role, backed=x < rect.right()))


def gutter_width(marks: Sequence[Mark]) -> float:
    """Return the room for labels at the ends of lines; it does not change with their digits."""
    zeros = str.maketrans("123456789", "0" * 9)
    labels = [_with_end_value(m) for m in marks if isinstance(m, Curve | Rule) and in_gutter(m)]
    widths = [block(text if "$" in text else text.translate(zeros), SIZE).width for text in labels]
    return 40 * (max(widths, default=0) // 40 + 1) + GUTTER_GAP


def place_labels(
    placed: PlacedPanel, shown: Sequence[Traced], under: Sequence[Traced] = (), gutter: float = 0.0
) -> list[PlacedText]:
    """Place the texts of the marks, clear of their ink, that `under` them, and the user's notes."""
    marks = {traced.mark: traced for traced in shown}
    notes: list[PlacedText] = [place_note(m, placed) for m in marks if isinstance(m, Note)]
    labels = [mark for mark in marks if isinstance(mark, Label)]
    lines = [mark for mark in marks if isinstance(mark, Curve | Rule | Region) and mark.label]
    if not labels and not lines:
        return notes
    placer = _Placer(placed, [*under, *shown], gutter)
    placer.texts += notes
    ending = {m: marks[m] for m in lines if gutter and isinstance(m, Curve | Rule) and in_gutter(m)}
    placer.at_ends(ending)
    for label in sorted(labels, key=lambda mark: mark.side == "auto"):
        placer.label(label)
    for line in lines:
        if line not in ending and (places := _beside(marks[line])):
            placer.choose(places)
    return placer.texts[len(notes) :] + notes  # which lie on top
