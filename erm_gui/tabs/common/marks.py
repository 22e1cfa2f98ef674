"""Classifiers and samples, drawn the same way on every tab."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from erm_gui.figure import REACH, Label, Mark, Panel, Points, Region, plane
from erm_gui.figure.notation import verbatim
from erm_gui.figure.text import affordable, literal
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet
from erm_gui.theory import HOME, Box, Classifier
from erm_gui.theory.arrays import Floats, Signs, may_repeat
from erm_gui.theory.classifier import TooFine

TINT = 0.14
NAME_BUDGET = 300  # the most symbols of maths in one name
_MOST_TAGGED, _UNCROWDED = 15, 300  # up to 15 places get a count, among at most 300
_MOST_EDGED = 60  # stripes; the edges of more would black out the panel, and be slow to draw


class Unseen(list[Floats]):
    """The rings of a classifier that is too fine to draw: none, and no tint either."""

    def __init__(self, parameters: str = "") -> None:
        self.parameters = parameters


def rings_of(f: Classifier, box: Box = HOME) -> list[Floats]:
    """Return where `f` says +1, wide enough for a panel that shows `box`. Call it in `compute`."""
    try:
        return f.region(box.grown(REACH))
    except TooFine as error:
        return Unseen(str(error))


def shaded(rings: Sequence[Floats], **options: Any) -> Region:
    """Return a classifier's two tints and its boundary."""
    style: dict[str, Any] = {"edge": "ink", "opacity": TINT, **options}
    if isinstance(rings, Unseen):
        style["opacity"] = 0
    elif len(rings) > _MOST_EDGED and len({np.ptp(ring[:, 1]) for ring in rings}) == 1:
        style["edge"] = None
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


def repeat_marks(X: Floats, y: Signs | None, size: float) -> list[Mark]:
    """Return what shows that points share a place: both labels if they differ, and the counts."""
    if not (rows := may_repeat(X)).any():
        return []
    places, place_of, counts = np.unique(X[rows] @ (1, 1j), return_inverse=True, return_counts=True)
    plus = counts if y is None else np.bincount(place_of[y[rows] > 0], minlength=len(places))
    at, mixed = np.column_stack([places.real, places.imag]), (plus > 0) & (plus < counts)
    marks: list[Mark] = []
    if both := mixed.sum():
        marks.append(Points(at[mixed], np.ones(both), max(1.35 * size, 8)))
        marks.append(Points(at[mixed], -np.ones(both), max(0.8 * size, 4.5)))
    tagged = next((t for t in (counts > 1, mixed) if t.sum() <= _MOST_TAGGED), np.zeros_like(mixed))
    for k in np.flatnonzero(tagged) if len(places) + np.sum(~rows) <= _UNCROWDED else []:
        text = f"{plus[k]:,} ● and {counts[k] - plus[k]:,} ◆" if mixed[k] else f"×{counts[k]:,}"
        marks.append(Label(at[k, 0], at[k, 1], text, gap=size))
    return marks


def _shown(names: tuple[str, str] | None, typeset: bool) -> tuple[str, str] | None:
    def shown(name: str) -> str:
        with suppress(Refusal):
            return affordable(name, NAME_BUDGET) if typeset else literal(name)
        return literal(name)

    return names and (verbatim(shown(names[0])), verbatim(shown(names[1])))


def axis_names(points: PointSet) -> tuple[str, str] | None:
    """Return the names as a figure's texts. Only those that the user wrote can hold maths."""
    return _shown(points.axes, points.typeset)


def class_names(points: PointSet) -> tuple[str, str] | None:
    return _shown(points.classes, points.typeset)


def plane_of(points: PointSet, marks: Sequence[Mark], **options: Any) -> Panel:
    """Return the panel for a set of points, with its own axes and class names if it has them."""
    if not options.get("title"):
        options["legend"] = class_names(points)
    return plane(marks, points.box, axis_names(points), **options)


def remark(text: str, box: Box = HOME, raised: bool = False) -> Label:
    """Return a quiet sentence in the middle of an empty panel, or `raised` above it."""
    x, y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
    return Label(x, y, text, "above" if raised else "centre", 40, role="muted")
