"""The plane on which the inputs are shown and edited."""

from collections.abc import Sequence
from dataclasses import replace

from erm_gui.figure import Figure, Mark, Panel, Points
from erm_gui.tabs.common.blobs import with_blobs
from erm_gui.tabs.common.editing import point_touches
from erm_gui.tabs.common.marks import marker_size, plane_of, remark, repeat_marks
from erm_gui.tabs.common.number_line import axis_marks
from erm_gui.tabs.rademacher.state import OnInputs
from erm_gui.tabs.tab import NEW_SAMPLE
from erm_gui.theory.arrays import Signs

_TOUCHES = point_touches(
    lambda state: state.inputs,
    lambda state, points: state.adjusted("points", points),
    on_line=lambda state: state.line_class is not None,
).unlabelled()
RESAMPLE = replace(NEW_SAMPLE, shown=lambda state: state.sampling)


def inputs_panel(
    state: OnInputs,
    title: str,
    under: Sequence[Mark] = (),
    signs: Signs | None = None,
    weight: float = 1.0,
) -> Panel:
    """Return the inputs over some marks, in the colours of their `signs` if they have any."""
    points, size = state.shown_inputs, marker_size(len(state.inputs))
    line = axis_marks(state.inputs, points.box) if state.line_class else []
    marks = [*line, *under, Points(state.drawn_at, signs, size, role="muted", touch=_TOUCHES.point)]
    marks += repeat_marks(state.drawn_at, signs, size)
    panel = plane_of(points, marks, title=title, touch=_TOUCHES.ground, weight=weight)
    return with_blobs(panel, state) if state.sampling else panel


def no_inputs(state: OnInputs) -> Figure:
    return Figure(
        "There are no points to draw signs on",
        "Add some, or choose other inputs.",
        [
            inputs_panel(
                state,
                "",
                [remark("Click to add a point", state.shown_inputs.box, bool(state.line_class))],
            )
        ],
        question="There are no points to draw signs on",
        method="Nothing is computed.",
    )
