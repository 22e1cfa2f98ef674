"""Classifiers and samples, drawn the same way on every tab."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from erm_gui.figure import REACH, Label, Mark, Panel, Points, Region, plane
from erm_gui.figure.text import literal
from erm_gui.scene.points import PointSet
from erm_gui.theory import HOME, Box, Classifier
from erm_gui.theory.arrays import Floats, Signs

TINT = 0.14


def rings_of(f: Classifier, box: Box = HOME) -> list[Floats]:
    """Return where `f` says +1, wide enough for a panel that shows `box`. Call it in `compute`."""
    return f.region(box.grown(REACH))


def shaded(rings: Sequence[Floats], **options: Any) -> Region:
    """Return a classifier's two tints and its boundary."""
    style: dict[str, Any] = {"edge": "ink", "opacity": TINT, **options}
    return Region(rings, role="plus", outside="minus", **style)


def boundary(rings: Sequence[Floats], **options: Any) -> Region:
    """Return a classifier's boundary alone."""
    return Region(rings, opacity=0, **{"edge": "ink", **options})


def bayes_boundary(rings: Sequence[Floats], **options: Any) -> Region:
    return boundary(
        rings, **{"edge": "muted", "dash": "dash", "label": "Bayes boundary", **options}
    )


def marker_size(n: int) -> float:
    """Return a marker size that suits a sample of n points."""
    return float(np.clip(48 / max(n, 1) ** 0.33, 3.5, 22))


def sample_marks(X: Floats, y: Signs, **options: Any) -> Points:
    return Points(X, y, **{"size": marker_size(len(X)), **options})


def plane_of(points: PointSet, marks: Sequence[Mark], **options: Any) -> Panel:
    """Return the panel for a set of points, with its own axes and class names if it has them."""
    if points.classes:
        plus, minus = (literal(name) for name in points.classes)
        options.setdefault("title", f"● +1: {plus}     ◆ −1: {minus}")
    return plane(marks, points.box, points.axes, **options)


def remark(text: str, box: Box = HOME) -> Label:
    """Return a quiet sentence in the middle of an empty panel."""
    x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
    return Label(x, y, text, "centre", role="muted")
