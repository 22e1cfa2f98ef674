"""The big canvas, where the points are edited."""

from collections.abc import Sequence
from typing import Any

from erm_gui.figure import REACH, Curve, Figure, Label, Mark, Panel, Points
from erm_gui.refusal import capitalised
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common import number_line
from erm_gui.tabs.common.editing import PointTouches
from erm_gui.tabs.common.marks import (
    boundary,
    marker_size,
    plane_of,
    remark,
    repeat_marks,
    shaded,
)
from erm_gui.tabs.shattering.grid import grid_lines
from erm_gui.tabs.shattering.proofs import Proof, name, obstruction_marks
from erm_gui.tabs.shattering.state import TOUCHES, Shattering
from erm_gui.theory import CLASSES, HypothesisClass, Obstruction
from erm_gui.theory.arrays import Floats

_MOST_NAMED = 12
_BOTH = "would need\nboth labels"


def canvas(
    F: HypothesisClass,
    placed: PointSet,
    proof: Proof | None = None,
    *,
    touches: PointTouches = TOUCHES,
    snap: bool = False,
    labelled: bool = True,
    named: bool = False,
    over: Sequence[Mark] = (),
    stage: int = 0,  # of the points themselves
    **options: Any,
) -> Panel:
    """Return the points, over the proof for their labels if there is one."""
    points, n = number_line.seen_by(F, placed), len(placed)
    size = 1.25 * marker_size(n) if n <= 1000 else marker_size(n)
    labels = points.y if labelled else None
    marks = _ground(F, placed, points, snap)
    if isinstance(proof, Obstruction):
        marks += obstruction_marks(proof, 4, stage=1)
    elif proof is not None and n and F.on_line:
        marks = [*number_line.band_marks(proof, points.box, 3, stage=1), *marks]
    elif proof is not None and n:
        marks = [shaded(proof, edge=None, stage=1), *marks, boundary(proof, width=3, stage=1)]
    at = number_line.drawn_at(points) if F.on_line else points.X
    marks.append(Points(at, labels, size=size, touch=touches.point, stage=stage))
    marks += repeat_marks(at, labels, size)
    marks += _names(F, points, at, proof, size, named or proof is not None)
    if not n and touches.ground:
        marks.append(remark("Click to add a point", points.box, raised=F.on_line))
    return plane_of(points, [*marks, *over], touch=touches.ground, **options)


def _ground(F: HypothesisClass, placed: PointSet, points: PointSet, snap: bool) -> list[Mark]:
    marks: list[Mark] = [grid_lines(points.box)] if snap else []
    if F.on_line:
        return [*marks, *number_line.axis_marks(placed, points.box)]
    if F.has_origin:
        left, right, bottom, top = points.box.grown(REACH)
        marks += [
            Curve((left, right), (0, 0), width=1, role="muted"),
            Curve((0, 0), (bottom, top), width=1, role="muted"),
            Label(0, 0, "0", role="muted", size=18),
        ]
    return marks


def _names(
    F: HypothesisClass, points: PointSet, at: Floats, proof: Proof | None, size: float, of_all: bool
) -> list[Mark]:
    """Return the points' names, and the rings round an obstruction."""
    n, marks = len(points), list[Mark]()
    named = dict.fromkeys(range(n), 0) if n <= _MOST_NAMED and of_all else {}
    held = list(proof.indices) if isinstance(proof, Obstruction) else []
    spot = proof.spot if isinstance(proof, Obstruction) else None
    if held and n > _MOST_NAMED:  # so that they stand out from the crowd
        size = 20
        marks.append(Points(at[held], points.y[held], size=size, stage=1))
    if F.on_line and len(held) == 2 and spot:  # the two stand in one pile
        spot = None
    if 0 < len(held) < n and not spot:
        marks.append(Points(at[held], size=size + 14, shape="ring", stage=1))
    if spot:
        marks.append(Points([spot], size=size + 14, shape="ring", stage=1))
    stages = dict.fromkeys(held, 1) | named
    if F.on_line:
        marks += number_line.name_marks(points, {i: (name(i), k) for i, k in stages.items()})
        if spot:
            marks.append(number_line.remark_below(spot[0], _BOTH, points.box))
        return marks
    for i, stage in stages.items():
        x, y = at[i]
        gap = 17 if i in held else 11  # clears a ring
        marks.append(Label(x, y, name(i), gap=size / 2 + gap, size=26, stage=stage))
    if spot:
        marks.append(Label(*spot, _BOTH, gap=size / 2 + 16, size=19, stage=1))
    return marks


def refused(state: Shattering, reason: str) -> Figure:
    """Return the points alone, with the reason why the class cannot count on them."""
    F, n = state.F, len(state.points)
    too_many = n > F.limits.get("shatter", n)
    headline = f"Too many points for {F.name}" if too_many else f"No count for {F.name}"
    remedies = ["remove some points"] if "shatter" in F.limits else []
    if any(other is not F and not other.refusal("shatter", n) for other in CLASSES.values()):
        remedies.append("choose another class")
    remedy = ", or ".join(remedies) or "choose another class and fewer points"
    return Figure(
        headline,
        f"{capitalised(reason)}. {capitalised(remedy)}.",
        [canvas(F, state.points, snap=state.snap)],
        question=headline,
        method="Nothing is computed.",
        table={"x": state.points.first, "y": state.points.second, "label": state.points.labels},
    )
