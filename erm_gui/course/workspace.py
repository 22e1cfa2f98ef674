"""All that a window holds: the user's scene on each tab, their table, and an open deck."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from erm_gui.course.deck import Deck, Slide
from erm_gui.course.document import Document, File
from erm_gui.figure.symbols import Book, ChosenBook
from erm_gui.figure.text import plural
from erm_gui.scene.controls import Presets
from erm_gui.scene.points import PointSet, point_sets
from erm_gui.scene.state import State
from erm_gui.scene.value import Value
from erm_gui.tabs import TEXT, opening

FIRST_TAB = "shattering"
MOST_EARLIER = 20


def own_work(state: State) -> dict[str, Any]:
    """Return the settings that hold what the user placed by hand or imported."""
    found = {}
    for name, value in state.settings.items():
        if not isinstance(value, Value | tuple):
            continue
        if isinstance(control := state.control(name), Presets) and control.is_preset(value):
            continue
        origins = {points.origin for points in point_sets(value) if not points.missing}
        if origins - {"app"} or (isinstance(control, Presets) and not [*point_sets(value)]):
            found[name] = value
    return found


def described_work(state: State) -> str:
    """Name what `own_work` finds, as in "250 points of mass and bill"."""
    parts = []
    for value in own_work(state).values():
        points = next(point_sets(value), None)
        part = plural(len(value), "blob") if points is None else plural(len(points), "point")
        parts.append(
            f"{part} of {' and '.join(points.axes)}"[:80] if points and points.axes else part
        )
    return ", ".join(parts)


@dataclass(frozen=True)
class Workspace:
    """A deck's current page stands in front of the user's own scene on its tab, and never
    replaces it. Where something else replaces the user's work, that moves to `earlier`.
    """

    tab: str
    states: Mapping[str, State]
    document: Document = field(default_factory=Document)
    table: PointSet | None = None  # the one that was loaded last
    earlier: tuple[State, ...] = ()  # the latest first
    drawn_in: Mapping[str, ChosenBook] = field(default_factory=dict)  # of a picture, by its tab

    @classmethod
    def fresh(cls) -> Self:
        return cls(FIRST_TAB, {FIRST_TAB: opening(FIRST_TAB)})

    def _page_on(self, tab: str) -> State | None:
        shown = self.document.shown
        return shown if shown and shown.tab == tab else None

    @property
    def in_deck(self) -> bool:
        """Whether the scene on show is the deck's current page."""
        return self._page_on(self.tab) is not None

    @property
    def step(self) -> Slide | None:
        """The step of a lesson that is on show."""
        return self.document.slide if self.in_deck and self.document.is_lesson else None

    def has_visited(self, tab: str) -> bool:
        return tab in self.states or self._page_on(tab) is not None

    def own_state(self, tab: str) -> State:
        return self.states.get(tab) or opening(tab)

    @property
    def state(self) -> State:
        return self._page_on(self.tab) or self.states[self.tab]

    @property
    def work(self) -> list[State]:
        """The scenes outside the deck that hold the user's work."""
        return [state for state in self.states.values() if own_work(state)]

    @property
    def deck_book(self) -> ChosenBook:
        return self.document.read_in or self.document.deck.notation

    @property
    def book(self) -> ChosenBook:
        """The notation that a picture on show or the deck asks for."""
        return ("" if self.in_deck else self.drawn_in.get(self.tab)) or self.deck_book

    def in_notation(self, book: Book) -> Self:
        """Take a choice. A deck with neither a file nor a notation just follows the preference."""
        document = self.document
        if document.file.path or document.deck.notation:
            document = document.in_notation(book)
        return replace(self, document=document, drawn_in={})

    def on_tab(self, tab: str) -> Self:
        if self.has_visited(tab):
            return replace(self, tab=tab)
        return replace(self, tab=tab, states={**self.states, tab: opening(tab)})

    def showing(self, state: State) -> Self:
        """Return the workspace after an edit to the scene on a tab."""
        tab = state.tab
        if self._page_on(tab):
            return replace(self, tab=tab, document=replace(self.document, shown=state))
        return replace(self.with_own(state, edited=True), tab=tab)

    def visiting(self, state: State, book: ChosenBook = "") -> Self:
        """Show a scene that is no edit of anything here, outside the deck."""
        tab = state.tab
        document = self.document.put_aside() if self._page_on(tab) else self.document
        drawn_in = {**self.drawn_in, tab: book}
        return replace(self.with_own(state), tab=tab, document=document, drawn_in=drawn_in)

    def with_own(self, state: State, *, edited: bool = False) -> Self:
        """Replace the user's scene on a tab. If it is `edited`, changed work is still there."""
        tab, kept = state.tab, own_work(state)
        before = own_work(self.states[tab]) if tab in self.states else {}
        lost = [
            name
            for name, value in before.items()
            if value != self.table and not (name in kept and (edited or kept[name] == value))
        ]
        workspace = self.keeping([self.states[tab]]) if lost else self
        earlier = tuple(old for old in workspace.earlier if old != state)
        return replace(workspace, states={**self.states, tab: state}, earlier=earlier)

    def keeping(self, states: Iterable[State]) -> Self:
        """Add scenes to the earlier work."""
        return replace(self, earlier=tuple(dict.fromkeys([*states, *self.earlier]))[:MOST_EARLIER])

    def without_earlier(self) -> Self:
        return replace(self, earlier=())

    def with_document(self, document: Document) -> Self:
        """Take a changed deck, and go to its current page if it shows one."""
        tab = document.shown.tab if document.shown else self.tab
        return replace(self, document=document).on_tab(tab)

    def in_document(self, change: Callable[[Document], Document]) -> Self:
        """Change the deck, and stay on this tab."""
        return replace(self, document=change(self.document)).on_tab(self.tab)

    def presented(self, presenting: bool) -> Self:
        document = self.document.presented(presenting)
        return self if document is self.document else replace(self, document=document)

    def on_page(self, page: int) -> Self:
        if not 0 <= page < len(self.document.deck.scenes):
            return self
        return self.with_document(self.document.on_page(page))

    def opened(self, deck: Deck, path: Path | None = None) -> Self:
        return self.with_document(Document.opened(deck, path))

    def closed(self) -> Self:
        on_a_text = self.step is not None and self.tab == TEXT  # behind it is only a blank page
        return (self.on_tab(FIRST_TAB) if on_a_text else self).with_document(Document())

    def saved_as_scene(self, scene: Deck, file: File) -> Self:
        """Belong to a single scene's file, with the same scene on show."""
        tab = scene.scenes[0].state.tab
        single = Document(scene, shown=self.own_state(tab), single=True, file=file)
        return replace(self, document=single).on_tab(self.tab)

    def added(self, title: str) -> Self:
        """Add the scene on show to the deck. If it is an edit of a page, that page stays too."""
        document = self.document if self.in_deck else self.document.settled()
        return self.with_document(document.added(Slide(state=self.state, title=title[:200])))
