"""The proof for one labeling: found, drawn, and said in words."""

from collections.abc import Sequence

import numpy as np

from erm_gui.figure import REACH, Curve, Mark, Region, Role
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.marks import TINT, Unseen, rings_of
from erm_gui.theory import Box, HypothesisClass, Obstruction
from erm_gui.theory.arrays import Floats, Signs
from erm_gui.theory.geometry.rings import filled

Proof = Sequence[Floats] | Obstruction  # where a classifier says +1, or why there is none
_UNDER_A_MARKER = 0.04  # an outline below this share of the box hides under the points


def prove(F: HypothesisClass, points: PointSet, y: Signs, box: Box) -> Proof:
    """Return the proof for the labels `y`, ready for a panel that shows `box`."""
    found = F.realise(points.X, y)
    if isinstance(found, Obstruction):
        return found
    if points.axes and F.stretchable:
        # Stretching an axis leaves these classes alone, so seek the margin as the eye sees it.
        low = np.array([box.left, box.bottom])
        size = np.array([box.right, box.top]) - low
        seen = F.realise((points.X - low) / size, y)
        if not isinstance(seen, Obstruction):
            rings = [low + ring * size for ring in rings_of(seen, Box(0, 1, 0, 1))]
            return _if_true(rings, points.X, y, box)
    return _if_true(rings_of(found, box), points.X, y, box)


def _if_true(rings: list[Floats], X: Floats, y: Signs, box: Box) -> list[Floats]:
    """Return the rings, if they put every point within their reach on the side of its label."""
    if isinstance(rings, Unseen) or not len(wrong := X[filled(rings, X) != (y > 0)]):
        return rings
    left, right, bottom, top = box.grown(REACH)
    is_near = (((left, bottom) < wrong) & ((right, top) > wrong)).all(axis=1)
    return Unseen() if is_near.any() else rings


def obstruction_marks(proof: Obstruction, width: float, stage: int) -> list[Mark]:
    """Return the shapes that each label would have to cover."""
    marks: list[Mark] = []
    for label, line in proof.shapes:
        role: Role = "plus" if label > 0 else "minus"
        if len(line) > 3 and (line[0] == line[-1]).all():
            marks.append(Region([line], role, width, role=role, opacity=TINT, stage=stage))
        else:
            marks.append(Curve(line[:, 0], line[:, 1], role=role, width=width, stage=stage))
    return marks


def name(index: int) -> str:
    return f"$x_{{{index + 1}}}$"


def in_words(F: HypothesisClass, points: PointSet, proof: Proof) -> str:
    if isinstance(proof, Obstruction):
        reason = proof.reason.format(*map(name, proof.indices))
        return f"No {F.member} gives this labeling: {reason}."
    if isinstance(proof, Unseen):
        given = f" ({proof.parameters})" if proof.parameters else ""
        return f"Some {F.member}{given} gives this labeling, but it is too fine to draw."
    if not len(proof) and (points.y < 0).all():
        return f"Some {F.member} takes in none of the points, and so gives this labeling."
    stretched = ", stretched by the axes," if points.axes and not F.stretchable else ""
    size = np.ptp(points.box.ring(), axis=0)
    tiny = any((np.ptp(ring, axis=0) < _UNDER_A_MARKER * size).all() for ring in proof)
    ending = "; it takes a zoom to see." if tiny else "."
    return f"The {F.member} drawn{stretched} gives this labeling{ending}"
