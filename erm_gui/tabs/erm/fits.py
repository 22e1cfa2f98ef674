"""What the views share: a sample, the classifiers fitted to it, and their picture."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from erm_gui.experiments import stream
from erm_gui.figure import Figure, Mark, Panel, Region, plane
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.blobs import with_blobs
from erm_gui.tabs.common.editing import point_touches
from erm_gui.tabs.common.marks import (
    boundary,
    plane_of,
    remark,
    repeat_marks,
    rings_of,
    sample_marks,
)
from erm_gui.tabs.erm.state import Erm
from erm_gui.theory import HOME, Box, Classifier, GaussianMixture
from erm_gui.theory.arrays import Floats, Signs

NO_TRUE_RISK = "These points come from no known distribution, so they have no true risk."

_CROWD = 2_000  # this many points would bury the boundaries, so those go on top
_EDITING = point_touches(
    lambda state: state.placed, lambda state, points: state.with_placed(points)
)


class _Drawn(NamedTuple):
    X: Floats
    y: Signs
    box: Box = HOME


@dataclass(frozen=True, eq=False)
class Sample:
    """Points drawn from `P`, or a user's own, whose rows all results then share."""

    points: PointSet | _Drawn
    P: GaussianMixture | None = None

    @classmethod
    def of(cls, points: PointSet | None, P: GaussianMixture, n: int, seed: int) -> "Sample":
        return cls(_Drawn(*P.sample(n, stream(seed, 0))), P) if points is None else cls(points)

    @property
    def X(self) -> Floats:
        return self.points.X

    @property
    def y(self) -> Signs:
        return self.points.y

    def __len__(self) -> int:
        return len(self.y)

    def scored(self, f: Classifier) -> "Scored":
        errors = f.errors(self.X, self.y)
        risk = None
        with suppress(Refusal):  # some classifiers have no formula for it
            risk = self.P.risk(f) if self.P else None
        return Scored(rings_of(f, self.points.box), errors, errors / len(self), risk)


@dataclass(frozen=True, eq=False)
class Scored:
    """A classifier's picture and its risks."""

    rings: list[Floats]
    errors: int
    training: float  # Rₙ
    risk: float | None  # R, where it exists


def best_boundary(rings: Sequence[Floats], label: str, stage: int) -> Mark:
    return boundary(rings, edge="best", dash="dashdot", width=3, label=label, stage=stage)


def _layered(under: Sequence[Mark], points: Mark, over: Sequence[Mark], n: int) -> list[Mark]:
    if n < _CROWD:
        return [*under, points, *over]
    regions = [mark for mark in under if isinstance(mark, Region)]
    tints = [replace(mark, edge=None, label="") for mark in regions if mark.opacity]
    edges = [replace(mark, opacity=0, outside=None) for mark in regions]
    return [*tints, replace(points, opacity=0.8 if points.touch else 0.4), *edges, *over]


def sample_plane(
    state: Erm,
    sample: Sample,
    under: Sequence[Mark],
    over: Sequence[Mark] = (),
    weight: float = 1.0,
    title: str = "",
) -> Panel:
    """Return the plane with the sample between other marks. A user's own points can be edited."""
    if state.points is not None:
        return editable_plane(state.points, under, over, weight)
    marks = _layered(under, sample_marks(sample.X, sample.y), over, len(sample))
    return with_blobs(plane(marks, weight=weight, title=title), state)


def editable_plane(
    points: PointSet, under: Sequence[Mark], over: Sequence[Mark] = (), weight: float = 1.0
) -> Panel:
    dots = sample_marks(points.X, points.y, touch=_EDITING.point)
    over = [*repeat_marks(points.X, points.y, dots.size), *over]
    marks = _layered(under, dots, over, len(points))
    return plane_of(points, marks, weight=weight, touch=_EDITING.ground)


def nothing_to_fit(points: PointSet) -> Figure:
    return Figure(
        "No points yet",
        "ERM needs at least one labelled point.",
        [editable_plane(points, [remark("Click to add +1, Shift-click for −1", points.box)])],
        question="No points yet",
        method="Nothing is computed.",
        table={"points": [0]},
    )
