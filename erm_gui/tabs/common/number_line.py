"""Points as a class on a line sees them: by their first coordinate alone."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal

import numpy as np

from erm_gui.figure import REACH, Curve, Label, Mark, Region
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.marks import TINT, Unseen, axis_names
from erm_gui.theory import Box, HypothesisClass
from erm_gui.theory.arrays import Floats

_TALL, _BAND = 3 / 8, 0.2  # half the box's height as a share of its width, and the band's of that


def seen_by(F: HypothesisClass, points: PointSet) -> PointSet:
    """Return the points, laid on a line if the class looks no further."""
    if not F.on_line:
        return points
    left, right, _, _ = points.box
    frame = left, right, -_TALL * (right - left), _TALL * (right - left)
    return points.holding(points.X * (1, 0) + 0.0, points.y).replace(axes=None, frame=frame)


def stacked(X: Floats, step: float, pile: float = 3) -> Floats:
    """Return where to draw points of a line: those at one place stand `step` above one another.

    Piles of more than `pile` steps are squeezed.
    """
    order = np.argsort(X[:, 0], kind="stable")
    level = np.empty(len(X))
    level[order] = np.arange(len(X)) - np.searchsorted(X[order, 0], X[order, 0])
    return np.column_stack([X[:, 0], step * level * min(1, pile / level.max(initial=1))])


def drawn_at(points: PointSet) -> Floats:
    """Return where a large panel draws the points from `seen_by`."""
    return stacked(points.X, 0.13 * points.box.top)


def name_marks(points: PointSet, names: Mapping[int, tuple[str, int]]) -> list[Mark]:
    """Return each named point's text and stage in a column above it, clear of its neighbours'."""
    left, right, _, top = points.box
    lowest = max(_BAND * top, drawn_at(points)[:, 1].max(initial=0) + 0.12 * top)
    rows: list[float] = []  # the place of the last name in each
    marks: list[Mark] = []
    for x, i in sorted((points.X.item(i, 0), i) for i in names):
        free = (k for k, last in enumerate(rows) if x - last > 0.075 * (right - left))
        row = next(free, len(rows))
        rows[row : row + 1] = [x]
        text, stage = names[i]
        marks.append(Label(x, lowest + 0.16 * top * row, text, "above", 3, size=26, stage=stage))
    return marks


def remark_below(x: float, text: str, box: Box) -> Label:
    return Label(x, -_BAND * box.top, text, "below", 62, size=19, stage=1)


def round_step(span: float, most: int) -> Decimal:
    """Return the least of 1, 2 or 5 times a power of ten that cuts `span` in at most so many."""
    rough = Decimal(span) / most
    decade = Decimal(1).scaleb(rough.adjusted())
    return next(decade * m for m in (1, 2, 5, 10) if decade * m >= rough)


def axis_marks(points: PointSet, box: Box) -> list[Mark]:
    """Return the line with its ticks. `points` gives its name, and `box` is from `seen_by`."""
    left, right, _, top = box
    step = round_step(right - left, 9 if max(abs(left), abs(right)) < 1000 else 4)
    reach = box.grown(REACH)[:2]
    low, high = (Decimal(end) / step for end in reach)
    ticks = [float(k * step) for k in range(math.ceil(low), math.floor(high) + 1)]
    strokes = [np.array([(at, -0.04 * top), (at, 0.04 * top)]) for at in ticks]
    marks: list[Mark] = [
        Curve(reach, (0, 0), width=2, role="muted"),
        Region(strokes, "muted", 2, opacity=0),
    ]
    for at in (at for at in ticks if min(abs(at - left), abs(at - right)) > 0.03 * (right - left)):
        text = f"{at:,.15g}".replace("-", "−")
        marks.append(Label(at, -_BAND * top, text, "below", 6, size=18, role="muted"))
    if names := axis_names(points):
        marks.append(Label((left + right) / 2, -_BAND * top, names[0], "below", 36))
    return marks


def band_marks(rings: Sequence[Floats], box: Box, width: float, stage: int) -> list[Mark]:
    """Return a classifier's two tints, and where they change, in a band along the line."""
    if isinstance(rings, Unseen):
        return []
    half = _BAND * box.top
    band = Box(*box.grown(REACH)[:2], -half, half).ring()
    plus = [np.column_stack([ring[:, 0], half * np.sign(ring[:, 1])]) for ring in rings]
    ends, times = np.unique(
        np.concatenate([[], *(np.unique(r[:, 0]) for r in rings)]), return_counts=True
    )
    cuts = [np.array([(x, -half), (x, half)]) for x in ends[times % 2 == 1]]
    return [
        Region(plus, role="plus", opacity=1.5 * TINT, stage=stage),
        Region([band, *plus], role="minus", opacity=1.5 * TINT, stage=stage),
        Region(cuts, "ink", width if len(cuts) < 40 else 0.5, opacity=0, stage=stage),
    ]
