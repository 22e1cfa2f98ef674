"""Sauer's lemma: the table of labelings, split on the last point."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from erm_gui.figure import Axis, Bars, Figure, Label, Mark, Panel, Points, Role
from erm_gui.figure.text import count, plural, tex_count
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.number_line import drawn_at, seen_by
from erm_gui.tabs.shattering import counts, paging
from erm_gui.tabs.shattering.canvas import canvas, refused
from erm_gui.tabs.shattering.proofs import name
from erm_gui.tabs.shattering.state import ADD, ARRANGE, TOUCHES, Shattering
from erm_gui.tabs.tab import Job, View
from erm_gui.theory import HypothesisClass, bounds
from erm_gui.theory.arrays import Signs

_MOST_COLUMNS, _FEWEST_COLUMNS = 32, 12
_MOST_NAMED = 6  # rows; beyond it, only the first and the last


@dataclass(frozen=True)
class Split:
    first: Signs  # one labeling for each way to label all but the last point; those with twins lead
    twins: Signs  # the others, each of which differs from one of those only at the last point


def split(labelings: Signs) -> Split:
    labelings = labelings[np.lexsort(-labelings.T[::-1])]
    repeats = np.r_[False, (labelings[1:, :-1] == labelings[:-1, :-1]).all(axis=1)]
    has_twin = np.roll(repeats, -1)
    return Split(
        np.vstack([labelings[has_twin], labelings[~has_twin & ~repeats]]), labelings[repeats]
    )


def compute(F: HypothesisClass, points: PointSet) -> Iterator[Split | str | tuple[()]]:
    try:
        if len(points) > paging.MOST_IN_GALLERY:
            raise Refusal(
                f"the table stops at {paging.MOST_IN_GALLERY} points, not {len(points):,}"
            )
        yield split(F.labelings(points.X)) if len(points) > 1 else ()
    except Refusal as refusal:
        yield str(refusal)


def draw(state: Shattering, found: Split | str | tuple[()]) -> Figure:
    if isinstance(found, str):
        return refused(state, found)
    F, n = state.F, len(state.points)
    at = drawn_at(seen_by(F, state.points)) if F.on_line else state.points.X
    last = [Points(at[-1:], size=44, shape="ring", role="user")]
    plane = canvas(
        F,
        state.points,
        touches=TOUCHES.unlabelled(),
        snap=state.snap,
        labelled=False,
        named=True,
        over=last,
    )
    if not isinstance(found, Split):
        wanted = "Sauer's lemma needs at least two points"
        return Figure(wanted, "Click to add one.", [plane], question=wanted, method=counts.EXACT)
    v, first, twins = int(min(F.vc_dimension, n)), len(found.first), len(found.twins)
    most_first, most_twins = bounds.sauer_sum(n - 1, v), bounds.sauer_sum(n - 1, v - 1) if v else 0
    if v:
        explanation = (
            f"Whatever the lower table shatters, the class shatters together with {name(n - 1)}. "
            f"So its limit falls from {plural(v, 'point')} to {v - 1}."
        )
    else:
        explanation = "The class shatters no point, so no labeling can occur twice."
    rows = np.vstack([found.first, found.twins])
    return Figure(
        f"{plural(first + twins, 'labeling')}: {count(first)} of the earlier points, "
        f"and {count(twins)} again with the last one turned",
        explanation,
        [plane, _table(found)],
        formula=rf"{tex_count(first)} + {tex_count(twins)} \le "
        rf"\SauerSum({n - 1},{v}) + \SauerSum({n - 1},{v - 1}) = "
        rf"{tex_count(most_first)} + {tex_count(most_twins)} = \SauerSum({n},{v}) \qquad "
        r"\SauerSum(\Size,\VcDimension) = \sum_{j\le \VcDimension}\binom{\Size}{j}",
        question="How many labelings occur with both labels of the last point?",
        method=counts.EXACT,
        table={"table": ["upper"] * first + ["lower"] * twins}
        | {f"label of x{i + 1}": column for i, column in enumerate(rows.T.tolist())},
    )


def _table(found: Split) -> Panel:
    """Return the two tables, a labeling in each column, with each twin under its partner."""
    n, shown = found.first.shape[1], min(len(found.first), _MOST_COLUMNS)
    columns, heading = max(shown, _FEWEST_COLUMNS), 0.3 * n + 0.9
    half = n + 0.6 + heading
    size = min(22, 0.72 * 680 / columns, 0.8 * 225 / half)
    heights = -heading - np.arange(n) - 0.35 * (np.arange(n) == n - 1)
    earlier = name(0) if n == 2 else f"{name(0)} to {name(n - 2)}"
    titles = f"Each labeling of {earlier}, once", f"Those that also occur with {name(n - 1)} turned"
    paired = min(len(found.twins), shown)
    marks: list[Mark] = []
    for stage, (labelings, title) in enumerate(
        zip((found.first, found.twins), titles, strict=True)
    ):
        y, drawn = heights - stage * half, labelings[:shown]
        if paired:
            sides = -0.5, paired - 0.5, y[-1] - 0.6, y[0] + 0.6
            marks.append(Bars(*sides, role="user", opacity=0.12, stage=1))
        cut = f" (the first {shown} are drawn)" if len(labelings) > shown else ""
        text = f"{title}: {count(len(labelings))}{cut}"
        marks.append(Label(-0.5, y[0] + 0.6 * heading + 0.1, text, "right", 0, stage=stage))
        for i in range(n) if n <= _MOST_NAMED else (0, n - 1):
            role: Role = "user" if i == n - 1 else "ink"
            marks.append(Label(-0.5, y[i], name(i), "left", 6, size=21, role=role, stage=stage))
        at = np.column_stack([np.repeat(np.arange(len(drawn)), n), np.tile(y, len(drawn))])
        marks.append(Points(at, drawn.ravel(), size, stage=stage))
    x = Axis(-0.5 - 0.07 * columns, columns - 0.4)
    return Panel(marks, x, Axis(-2 * half + 0.5, 0), kind="bare", weight=1.9)


VIEW = View(
    "Sauer's lemma",
    Shattering,
    lambda state: Job.of(compute, state.F, state.points.places),
    draw,
    controls=("hypothesis", *ARRANGE, ADD),
    more=("snap",),
)
