"""A page of the gallery: small pictures of labelings, each with its proof."""

import math
from dataclasses import dataclass

import numpy as np

from erm_gui.figure import Curve, Gallery, Mark, Panel, Points, Touch, plane
from erm_gui.figure.text import plural
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.marks import axis_names, shaded
from erm_gui.tabs.common.number_line import stacked
from erm_gui.tabs.shattering import paging
from erm_gui.tabs.shattering.proofs import Proof, obstruction_marks
from erm_gui.tabs.shattering.state import VERDICTS, WithGallery
from erm_gui.theory import Box, HypothesisClass, Obstruction
from erm_gui.theory.arrays import Signs

_SHAPE, _LINE_SHAPE = 1.15, 6  # of a cell: width over height


@dataclass(frozen=True)
class Page:
    proofs: dict[int, Proof | None]  # by the labeling's code; None while it is being found
    impossible: frozenset[int]
    number: int
    listed: int  # labelings on all pages
    box: Box

    def labels(self, n: int) -> Signs:
        """Return a row for each labeling."""
        return paging.labels_of(np.array(list(self.proofs), dtype=int), n)


def close_up(F: HypothesisClass, points: PointSet) -> Box:
    """Return the part of the plane that a cell shows."""
    whole = points.box
    if not F.on_line and (points.axes or len(points) < 2):
        return whole.grown(1.3)
    X = points.X if len(points) > 1 else whole.grown(0.8).ring() * (1, 0)
    if F.has_origin and whole.left < 0 < whole.right and whole.bottom < 0 < whole.top:
        X = np.vstack([X, (0, 0)])
    low, high = X.min(axis=0), X.max(axis=0)
    (x, y), (wide, tall) = (low + high) / 2, high - low
    shape = _LINE_SHAPE if F.on_line else _SHAPE
    half = (0.66 if F.on_line else 0.75) * max(wide / shape, tall, (whole.top - whole.bottom) / 100)
    return Box(x - shape * half, x + shape * half, y - half, y + half)


def gallery(state: WithGallery, points: PointSet, page: Page) -> Gallery:
    codes, on_line = list(page.proofs), state.F.on_line
    if not len(points):
        return Gallery([], 1, 1, "Their labelings will appear here")
    slots = min(page.listed, paging.PAGE)
    columns = (1 if slots <= 4 else 2) if on_line else min(max(2, math.ceil(slots / 2)), 4)
    rows = max(math.ceil(slots / columns), 4 if on_line else 1)
    size = (18 if slots <= 4 else 14) * (1 if len(points) <= 7 else 0.8)
    current = paging.code_of(points.y)
    at = stacked(points.X, 0.5 * page.box.top, pile=1.3) if on_line else points.X
    axes = axis_names(points)
    cells = [
        _cell(Points(at, labels, size), page, code, code == current, on_line, axes)
        for code, labels in zip(codes, page.labels(len(points)), strict=True)
    ]
    kind = "labeling" if state.listing == "all" else f"{state.listing} labeling"
    title = f"All {plural(page.listed, kind)}" if page.listed > 1 else plural(page.listed, kind)
    if not page.listed:
        title = f"No {kind}s"
    if (last := paging.pages(page.listed)) > 1:
        title += f", page {page.number} of {last}"
    touch = Touch(
        "Click to put this labeling on the big canvas." + (" Scroll for more." if last > 1 else ""),
        click=lambda state, gesture: state.relabelled(codes[gesture.index]),
        scroll=WithGallery.turned if last > 1 else None,
    )
    return Gallery(cells, columns, rows, title, touch=touch)


def _cell(
    points: Points,
    page: Page,
    code: int,
    selected: bool,
    on_line: bool,
    axes: tuple[str, str] | None,
) -> Panel:
    proof, box, size, at = page.proofs[code], page.box, points.size, np.asarray(points.at)
    marks: list[Mark] = []
    if proof is not None and not isinstance(proof, Obstruction):
        edge = "ink" if len(proof) < 16 else None  # so many would blacken the cell
        marks.append(shaded(proof, width=size / 7, edge=edge, stage=VERDICTS))
    if on_line:
        marks.append(Curve(box.grown(3)[:2], (0, 0), width=1, role="muted"))
    if isinstance(proof, Obstruction):
        marks += obstruction_marks(proof, size / 5.5, stage=VERDICTS)
    marks.append(points)
    if code in page.impossible:
        corner = (box.grown(0.93).right, 0.55 * box.top) if on_line else box.grown(0.84).ring()[2]
        marks.append(Points([corner], size=0.9 * size, shape="cross", role="alert", stage=VERDICTS))
    if isinstance(proof, Obstruction) and not proof.shapes and len(proof.indices) < len(at):
        held = at[list(proof.indices)]
        marks.append(Points(held, size=1.6 * size, shape="ring", stage=VERDICTS))
    border = "alert" if code in page.impossible else "faint"
    return plane(marks, box, axes, border=border, selected=selected)
