"""The Shattering scene, and the edits that change it."""

from contextlib import suppress
from functools import cached_property, partial
from typing import Annotated, Self

from pydantic import Field

from erm_gui.experiments import stream
from erm_gui.figure import Gesture
from erm_gui.refusal import Refusal, capitalised
from erm_gui.scene.class_choice import WithClass
from erm_gui.scene.controls import OneOf, Presets, Toggle
from erm_gui.scene.points import PointSet
from erm_gui.scene.state import Zoom
from erm_gui.tabs.common.editing import point_touches
from erm_gui.tabs.shattering import paging
from erm_gui.tabs.shattering.arrangements import ARRANGEMENTS, scattered
from erm_gui.tabs.shattering.grid import snapped
from erm_gui.tabs.tab import Action, Buttons
from erm_gui.theory import HOME, Box

_FILTERS = {
    "all": "All labelings",
    "possible": "Possible ones",
    "impossible": "Impossible ones",
    "none": "No gallery",
}
_MOST_PAGES = paging.pages(2**paging.MOST_IN_GALLERY)
VERDICTS = 2  # the stage at which the gallery says which labelings are possible


class Shattering(WithClass):
    """Points under one labeling."""

    points: Annotated[
        PointSet, Presets("Arrangement", "The points and their labels.", ARRANGEMENTS)
    ] = ARRANGEMENTS["four"][1]
    snap: Annotated[
        bool, Toggle("Snap to a grid", "Makes it easy to put points exactly in line.")
    ] = False
    task = "shatter"

    @property
    def box(self) -> Box:
        return self.points.box

    def edited(self, points: PointSet) -> Self:
        """Return the scene with edited points, unless they have grown past the class's limit."""
        if len(points) > len(self.points):
            self._admit(len(points))
        state = self.replace(points=points)
        return state if points.labels == self.points.labels else state._at_its_labeling()

    def arranged(self, points: PointSet) -> Self:
        """Return the scene with other points altogether."""
        return self.replace(points=points, page=1, zoom=Zoom())._at_its_labeling()

    def taking(self, points: PointSet) -> Self:
        """Return the scene with the user's points, unless they are too many for the class."""
        self._admit(len(points))
        return self.arranged(points)

    def scattered(self) -> Self:
        """Return the scene with as many random points, or five, from the next seed."""
        self._admit(1)
        n = min(max(len(self.points), 5), self.F.limits["shatter"])
        seed = self.next_seed
        X, y = scattered(n, HOME, stream(seed), PointSet().X, self.F.on_line)
        return self.arranged(PointSet.of(X, y)).replace(seed=seed)

    def enlarged(self, by: int) -> Self:
        """Return the scene with up to `by` more points, placed at random."""
        points, n = self.points, len(self.points)
        self._admit(n + 1)
        more = min(by, self.F.limits["shatter"] - n)
        for at, label in zip(
            *scattered(more, self.box, stream(self.seed, n), points.X, self.F.on_line), strict=True
        ):
            points = points.added(at, label)
        return self.edited(points)

    def _at_its_labeling(self) -> Self:
        """Return the scene with the gallery turned to the big canvas's labeling, if it has it."""
        return self.replace(page=self.seen_as(WithGallery).page_of_its_labeling)

    def _admit(self, n: int) -> None:
        if reason := self.F.refusal("shatter", n):
            raise Refusal(f"{capitalised(reason)}.")


def _fits_a_gallery(state: Shattering) -> bool:
    return len(state.points) <= min(paging.MOST_IN_GALLERY, state.F.limits.get("shatter", 0))


class WithGallery(Shattering):
    """The points, and the part of the gallery of their labelings that is on show."""

    gallery: Annotated[
        str,
        OneOf(
            "Gallery",
            "Which labelings to show, each with its proof.",
            _FILTERS,
            shown=_fits_a_gallery,
        ),
    ] = "all"
    page: Annotated[int, Field(ge=1, le=_MOST_PAGES)] = 1  # past the end means the last

    @property
    def listing(self) -> str:
        """The gallery on show. While its verdicts are hidden, a filter would give them away."""
        if self.gallery == "none" or not self.shows("gallery"):
            return "none"
        return "all" if self.revealed is not None and self.revealed < VERDICTS else self.gallery

    @cached_property
    def listed(self) -> tuple[int, ...]:
        """The codes of the labelings on all pages of the gallery."""
        if self.listing != "none":
            with suppress(Refusal):  # the figure says why the class refuses these points
                return paging.listed(self.F, self.points.places, self.listing)
        return ()

    @property
    def pages(self) -> int:
        return paging.pages(len(self.listed))

    @property
    def page_of_its_labeling(self) -> int:
        """The page with the big canvas's labeling, or if there is none, the current page."""
        if (codes := self.listed) and (code := paging.code_of(self.points.y)) in codes:
            return codes.index(code) // paging.PAGE + 1
        return min(self.page, self.pages)

    def relabelled(self, code: int) -> Self:
        labels = paging.labels_of(code, len(self.points))
        return self.replace(points=self.points.holding(self.points.X, labels))

    def turned(self, by: int) -> Self:
        """Return the scene with the gallery `by` pages on."""
        last = self.pages
        return self.replace(page=min(max(min(self.page, last) + by, 1), last))

    def stepped(self) -> Self:
        """Return the scene with the gallery's next labeling on the big canvas."""
        codes, now = self.listed, paging.code_of(self.points.y)
        if not codes:
            raise Refusal("The gallery is empty.")
        following = next((code for code in codes if code > now), codes[0])
        return self.relabelled(following)._at_its_labeling()


def _on_grid(state: Shattering, gesture: Gesture) -> tuple[float, float] | None:
    return snapped(gesture.at, state.box) if state.snap else None


TOUCHES = point_touches(
    lambda state: state.points, Shattering.edited, _on_grid, lambda state: state.F.on_line
)


def _arrangements(on_line: bool, *names: str) -> Buttons:
    def shown(state: Shattering) -> bool:
        return state.F.on_line == on_line

    *fixed, clear = (
        Action(
            caption, "Replace the points.", partial(Shattering.arranged, points=points), shown=shown
        )
        for caption, points in map(ARRANGEMENTS.__getitem__, (*names, "none"))
    )
    random = Action("Random", "Scatter the points afresh.", Shattering.scattered, shown=shown)
    return Buttons([*fixed, random, clear], "Arrangements")


ARRANGE = (
    _arrangements(
        False, *(name for name in ARRANGEMENTS if name not in ("row", "halving", "none"))
    ),
    _arrangements(True, "one", "two", "line", "four", "row", "halving"),
)
ADD = Buttons(
    [
        Action(f"Add {by}", "Add points at random places.", partial(Shattering.enlarged, by=by))
        for by in (1, 10)
    ],
    "Random points",
)
