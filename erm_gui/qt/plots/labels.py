"""Finds each label a place where it covers as little as possible."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from erm_gui.figure import Curve, Discs, Label, Mark, Points, Region, Role, Rule
from erm_gui.figure.own_words import Note
from erm_gui.figure.panels import WHOLE
from erm_gui.qt.plots.notes import place_note
from erm_gui.qt.plots.placed import PlacedPanel
from erm_gui.qt.plots.traced import STEP, Traced
from erm_gui.qt.plots.words import PlacedText
from erm_gui.qt.typeset.text import Block, block, fitted
from erm_gui.theory.arrays import Floats

SIZE = 20
GUTTER_GAP = 12
_SIDES = {"centre": (0, 0), "left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}
_AROUND = np.array([(1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1)])
_RIM = _AROUND / np.hypot(*_AROUND.T)[:, None]
_CELL = STEP  # of the grid that records where the ink is


def in_gutter(mark: Mark) -> bool:
    return isinstance(mark, Curve) or (isinstance(mark, Rule) and mark.y is not None)


def _with_end_value(mark: Curve | Rule) -> str:
    if isinstance(mark, Curve) and mark.end_value:
        return f"{mark.label}  {mark.end_value}"
    return mark.label


class _Placer:
    def __init__(self, placed: PlacedPanel, marks: Sequence[Traced], gutter: float) -> None:
        self.placed, self.marks, self.gutter = placed, marks, gutter
        self.texts: list[PlacedText] = []
        self.origin = np.array([placed.rect.left(), placed.rect.top()])

    @cached_property
    def ink(self) -> np.ndarray:
        """A summed-area table of the ink on the panel."""
        placed, spots = self.placed, []
        for traced in self.marks:
            if isinstance(mark := traced.mark, Discs):
                rims = traced.centres[:, None] + _RIM * traced.radii[:, None, :1]
                spots.append(rims.reshape(-1, 2))
            elif isinstance(mark, Points) and mark.role != "faint":
                at = traced.centres[:5000, None]
                spots.append((at + _AROUND * mark.size * 0.4).reshape(-1, 2))
            elif mark.role != "faint":
                spots.append(traced.along)
        points = np.concatenate([np.empty((0, 2)), *spots])
        column, row = ((points[placed.holds(points)] - self.origin) / _CELL).astype(int).T + 1
        grid = np.zeros(
            (int(placed.rect.width() // _CELL) + 3, int(placed.rect.height() // _CELL) + 3), int
        )
        grid[column, row] = 1
        return grid.cumsum(axis=0).cumsum(axis=1)

    def choose(self, text: Block, role: Role, centres: Floats, penalty: Floats) -> None:
        """Place the text at whichever of the centres costs least."""
        rect, half = self.placed.rect, np.array([text.width, text.height]) / 2
        near, far = self.origin + half + 3, (rect.right(), rect.bottom()) - half - 3
        inside = np.minimum(np.maximum(centres, near), far)
        low, high = inside - half, inside + half
        cells = np.array([low, high + _CELL]) - self.origin
        last = np.array(self.ink.shape) - 1
        (x0, x1), (y0, y1) = (
            np.minimum(np.maximum(cells / _CELL, 0), last).astype(int).transpose(2, 0, 1)
        )
        covered = self.ink[x1, y1] - self.ink[x0, y1] - self.ink[x1, y0] + self.ink[x0, y0]
        cost = covered + penalty + np.abs(inside - centres).sum(axis=1) / 20
        if self.texts:
            corners = [t.rect.adjusted(-6, -1, 6, 1).getCoords() for t in self.texts]
            taken = np.array(corners)[:, None]
            sides = np.maximum(
                np.minimum(high, taken[..., 2:]) - np.maximum(low, taken[..., :2]), 0
            )
            shared = sides[..., 0] * sides[..., 1]
            cost += np.where(shared > 0, 30 + shared / 10, 0).sum(axis=0)
        best = int(cost.argmin())
        spot = QRectF(low[best, 0], low[best, 1], text.width, text.height)
        self.texts.append(PlacedText(text, spot, role, backed=covered[best] > 1))

    def label(self, mark: Label) -> None:
        at = self.placed.to_slide((mark.x, mark.y))
        if not self.placed.holds(at, 2)[0]:
            return
        text = fitted(mark.text, mark.size, self.placed.rect.width() - 8, 1e9, mark.bold)
        half = np.array([text.width, text.height]) / 2
        if mark.side == "auto":
            gaps = mark.gap / np.hypot(*_AROUND.T)[:, None]
            centres = np.concatenate([at + _AROUND * (half + gaps + more) for more in (0, 14)])
            self.choose(text, mark.role, centres, np.arange(16) * 0.05 + np.repeat([0, 1.5], 8))
            return
        left, top = (at[0] + np.array(_SIDES[mark.side]) * (half + mark.gap) - half).tolist()
        rect = self.placed.rect
        if self.placed.panel.kind != "bare":
            left = min(max(left, rect.left() + 3), rect.right() + self.gutter - text.width - 3)
        self.texts.append(PlacedText(text, QRectF(left, top, text.width, text.height), mark.role))

    def beside(self, mark: Curve | Rule | Region, points: Floats) -> None:
        """Label a line somewhere along it, and far from other lines if it can be."""
        if not len(points):
            return
        text = fitted(mark.label, SIZE, self.placed.rect.width() - 8, 1e9)
        anchors = points[:: max(1, len(points) // 40)]
        offsets = _AROUND * (np.array([text.width, text.height]) / 2 + 8)
        centres = (anchors[:, None] + offsets).reshape(-1, 2)
        # Prefer the top of an upright line, and the start of any other.
        upright = isinstance(mark, Region) or not in_gutter(mark)
        order = np.repeat(anchors[:, int(upright)] - self.origin[int(upright)], 8) / 600
        penalty = order + np.tile([0.3, 0.3, 0.4, 0.4, 0.2, 0.2, 0.0, 0.1], len(anchors))
        role = (mark.edge or mark.role) if isinstance(mark, Region) else mark.role
        self.choose(text, role, centres, penalty)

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
        if line not in ending:
            placer.beside(line, marks[line].along)
    return placer.texts[len(notes) :] + notes  # which lie on top
