"""The plane on which the inputs are shown and edited."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from erm_gui.figure import Figure, Gesture, Label, Mark, Panel, Points
from erm_gui.tabs.common.blobs import with_blobs
from erm_gui.tabs.common.editing import point_touches
from erm_gui.tabs.common.marks import marker_size, plane_of, remark
from erm_gui.tabs.rademacher.state import Rademacher
from erm_gui.tabs.tab import NEW_SAMPLE
from erm_gui.theory.arrays import Signs

_SNAP = 0.012  # of the box: nearer than this, a point lands on another
_MOST_TAGGED = 60


def _snapped(state: Rademacher, gesture: Gesture) -> tuple[float, float]:
    X, box = state.placed.X, state.box
    if 1 < len(X) <= _MOST_TAGGED:
        away = np.hypot(*((X - gesture.at) / (box.right - box.left, box.top - box.bottom)).T)
        away[gesture.index] = np.inf
        if away.min() < _SNAP:
            x, y = X[away.argmin()].tolist()
            return x, y
    return gesture.at


_GET, _PUT = (lambda state: state.placed), Rademacher.holding
_POINT = replace(
    point_touches(_GET, _PUT, _snapped).point,
    hint="Drag to move the point, or onto another to repeat it. Right-click or Delete removes it.",
    click=None,
)
_GROUND = replace(point_touches(_GET, _PUT).ground, hint="Click to add a point.")
RESAMPLE = replace(NEW_SAMPLE, shown=lambda state: state.sampling)


def inputs_panel(
    state: Rademacher,
    title: str,
    under: Sequence[Mark] = (),
    signs: Signs | None = None,
    weight: float = 1.0,
) -> Panel:
    """Return the inputs over some marks, in the colours of their `signs` if they have any."""
    points, size = state.placed, marker_size(len(state.placed))
    marks = [*under, Points(points.X, signs, size, role="muted", touch=_POINT)]
    if len(points) <= _MOST_TAGGED:
        copies = Counter(zip(state.inputs.first, state.inputs.second, strict=True))
        usual = len(state.inputs) // max(len(points), 1)
        marks += [Label(*at, f"×{k}", gap=size) for at, k in copies.items() if k > usual]
    panel = plane_of(points, marks, title=title, touch=_GROUND, weight=weight)
    return with_blobs(panel, state) if state.sampling else panel


def no_inputs(state: Rademacher) -> Figure:
    return Figure(
        "There are no points to draw signs on",
        "Add some, or choose other inputs.",
        [inputs_panel(state, "", [remark("Click to add a point", state.box)])],
        question="There are no points to draw signs on",
        method="Nothing is computed.",
    )
