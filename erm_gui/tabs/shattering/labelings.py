"""The Labelings view: one labeling with its proof, beside a gallery of them all."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from erm_gui.experiments.store import remembered
from erm_gui.figure import Figure, Gallery, Panel
from erm_gui.figure.text import count, plural
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common import near_ties
from erm_gui.tabs.common.number_line import seen_by
from erm_gui.tabs.shattering import counts, paging
from erm_gui.tabs.shattering.canvas import canvas, refused
from erm_gui.tabs.shattering.dimension import FIND
from erm_gui.tabs.shattering.gallery import Page, close_up, gallery
from erm_gui.tabs.shattering.proofs import Proof, in_words, prove
from erm_gui.tabs.shattering.state import ADD, ARRANGE, WithGallery
from erm_gui.tabs.tab import CAN_WAIT, Action, Buttons, Job, View
from erm_gui.theory import Box, HypothesisClass, Obstruction
from erm_gui.theory.classes.complexity import distinct_count

_PATIENCE = 0.01  # seconds that the verdict waits for the gallery's proofs


@dataclass(frozen=True)
class Counted:
    count: int
    proof: Proof
    page: Page | None
    progress: float = 1.0
    near_tie: bool = False


def compute(F: HypothesisClass, placed: PointSet, listing: str, page: int) -> Iterator[Any]:
    due, points = time.monotonic() + _PATIENCE, seen_by(F, placed)
    if isinstance(found := counts.counted(F, points), str):
        yield found
        return
    verdict = Counted(found, prove(F, points, points.y, points.box), None)
    results = [verdict] if listing == "none" else _with_page(F, points, verdict, listing, page, due)
    yield from near_ties.checked(results, F, points)


def _with_page(
    F: HypothesisClass, points: PointSet, verdict: Counted, listing: str, number: int, due: float
) -> Iterator[Any]:
    places = points.places
    codes, box = paging.listed(F, places, listing), close_up(F, places)
    number = min(number, paging.pages(len(codes)))
    proofs: dict[int, Proof | None] = dict.fromkeys(
        codes[(number - 1) * paging.PAGE :][: paging.PAGE]
    )
    impossible = frozenset(proofs).intersection(paging.listed(F, places, "impossible"))
    page = Page(proofs, impossible, number, len(codes), box)
    for done, code in enumerate(list(proofs)):
        if time.monotonic() > due:
            so_far = replace(page, proofs=dict(proofs))
            yield replace(verdict, page=so_far, progress=done / len(proofs))
            yield CAN_WAIT
            due = time.monotonic() + 0.1
        proofs[code] = _proof_of(F, places, code, box)
    yield replace(verdict, page=page)


@remembered(kilobytes=20)
def _proof_of(F: HypothesisClass, places: PointSet, code: int, box: Box) -> Proof:
    return prove(F, places, paging.labels_of(code, len(places)), box)


def draw(state: WithGallery, found: Counted | str) -> Figure:
    if isinstance(found, str):
        return refused(state, found)
    F, points, n = state.F, seen_by(state.F, state.points), len(state.points)
    remark = near_ties.remark(points, found.near_tie)
    panels: list[Panel | Gallery] = [
        canvas(F, state.points, found.proof, snap=state.snap, over=remark)
    ]
    if found.page:
        panels.append(gallery(state, points, found.page))
    total = count(2**n) if n <= 20 else f"$2^{{{n}}}$"
    verb = F.verb("shatter") if found.count == 2**n else f"{F.verb('do')} not shatter"
    headline = f"{F.title} {verb} {counts.these(n)}: {count(found.count)} of {total} labelings"
    explanation = f"{in_words(F, points, found.proof)} {_what_it_proves(F, points, found.count)}"
    beyond = f" The gallery stops at {paging.MOST_IN_GALLERY} points."
    return Figure(
        headline if n else "No points yet",
        explanation
        if n
        else f"A set is shattered when, for every labeling, some {F.member} gives it.",
        panels,
        formula=counts.definition(F),
        question=f"{F.verb('Do')} {F.name} shatter {counts.these(n)}?" if n else "No points yet",
        method=counts.EXACT + beyond * (n > paging.MOST_IN_GALLERY),
        table=_table(points, found),
        progress=found.progress,
    )


def _what_it_proves(F: HypothesisClass, points: PointSet, realised: int) -> str:
    """Say what this one arrangement does and does not tell about the VC dimension."""
    if realised == 2 ** (n := len(points)):
        return f"Every labeling has one, so the VC dimension is at least {n}."
    if F.on_line and (places := distinct_count(points.X)) < n:
        return f"On the line, the {n} points take only {plural(places, 'place')}."
    if F.by_order:
        return f"Only the order matters, so every set of {n} fails."
    return "Other sets need their own argument."


def _table(points: PointSet, found: Counted) -> dict[str, list]:
    """Return a row for each labeling on show: the big canvas first, then the gallery's page."""
    n, page = len(points), found.page
    cells = [code not in page.impossible for code in page.proofs] if page else []
    labels = np.array([points.y, *(page.labels(n) if page else ())])
    return {
        "shown in": ["canvas", *["gallery"] * len(cells)],
        "possible": [int(not isinstance(found.proof, Obstruction)), *map(int, cells)],
        **{f"label of x{i + 1}": column for i, column in enumerate(labels.T.tolist())},
    }


_TURN = Buttons(
    [
        Action(
            caption,
            "Scrolling over the gallery turns its pages too.",
            partial(WithGallery.turned, by=by),
            shown=lambda state: state.pages > 1,
        )
        for caption, by in (("Page back", -1), ("Next page", 1))
    ]
)
_NEXT = Action(
    "Next labeling",
    "Put the gallery's next labeling on the big canvas.",
    WithGallery.stepped,
    shown=lambda state: state.listing != "none",
)
VIEW = View(
    "Labelings",
    WithGallery,
    lambda state: Job.of(compute, state.F, state.points, state.listing, state.page),
    draw,
    controls=("hypothesis", FIND, *ARRANGE, _TURN),
    more=("snap", "gallery", _NEXT, ADD),
)
