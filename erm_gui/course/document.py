"""The deck that a window has open, with its unsaved edits and its file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from erm_gui.course.deck import Deck, Slide, require_few
from erm_gui.figure.symbols import ChosenBook
from erm_gui.scene.state import State


@dataclass(eq=False)
class File:
    """Where a deck is kept, and what is there. Undo brings a deck back together with its file."""

    path: Path | None = None
    saved: Deck | None = field(default_factory=Deck)  # None if unknown
    stamp: int | None = None  # when the file was last changed, as of reading or writing it

    def stamp_now(self) -> int | None:
        try:
            return self.path.stat().st_mtime_ns if self.path else None
        except OSError:
            return None

    def holds(self, path: Path | None, deck: Deck) -> Self:
        """Note that the deck has just been read from the path, or written to it."""
        self.path, self.saved = path, deck
        self.stamp = self.stamp_now()
        return self

    @property
    def changed_elsewhere(self) -> bool:
        return self.stamp_now() not in (self.stamp, None)


@dataclass(frozen=True)
class Document:
    """A page has up to three versions, from the oldest to the newest.

    - `deck` holds it as it was opened, added or saved. Revert returns to this.
    - `drafts` holds it as it was last left.
    - `shown` is the current page as it is now. Leaving makes it the draft, unless `presenting`.

    A lesson's drafts are the student's attempts, and never part of its file, unless its
    author is `editing` it.
    """

    deck: Deck = field(default_factory=Deck)
    drafts: Mapping[int, State] = field(default_factory=dict)  # by page
    page: int = 0
    shown: State | None = None
    presenting: bool = False
    single: bool = False  # a file of one scene, which is not shown as a deck
    file: File = field(default_factory=File)
    read_in: ChosenBook = ""  # the student's notation, in place of a lesson's own
    editing: bool = False

    @classmethod
    def opened(cls, deck: Deck, path: Path | None = None) -> Self:
        single = len(deck.scenes) == 1 and path is not None and not deck.is_lesson
        return cls(deck, single=single, file=File().holds(path, deck)).on_page(0)

    @property
    def is_lesson(self) -> bool:
        """The deck is a lesson, and is being taken."""
        return self.deck.is_lesson and not self.editing

    @property
    def slide(self) -> Slide | None:
        return self.deck.scenes[self.page] if self.deck.scenes else None

    def state_on(self, page: int) -> State:
        """Return a page's scene as it was last left."""
        return self.drafts.get(page) or self.deck.scenes[page].state

    def start_of(self, page: int) -> State:
        """Return a page's scene as it opens: while presenting, ready to be built up."""
        state = self.state_on(page)
        return self.deck.scenes[page].start(state) if self.presenting else state

    def _with_drafts(self, drafts: Mapping[int, State]) -> Self:
        scenes = self.deck.scenes
        return replace(self, drafts={k: s for k, s in drafts.items() if s != scenes[k].state})

    def settled(self) -> Self:
        """Keep the edits to the current page as its draft, unless they are passing."""
        if self.shown is None or self.presenting:
            return self
        return self._with_drafts({**self.drafts, self.page: self.shown})

    @cached_property
    def contents(self) -> Deck:
        """What Save would write."""
        if self.is_lesson or not (drafts := self.settled().drafts):
            return self.deck
        scenes = list(self.deck.scenes)
        for page, state in drafts.items():
            scenes[page] = scenes[page].model_copy(update={"state": state})
        return self.deck.model_copy(update={"scenes": tuple(scenes)})

    @property
    def unsaved(self) -> bool:
        return bool(self.deck.scenes) and self.contents != self.file.saved

    def saved(self) -> Self:
        """Return the document once its contents are in its file."""
        return self if self.is_lesson else replace(self, deck=self.contents, drafts={})

    def in_notation(self, book: ChosenBook) -> Self:
        if self.is_lesson:
            return replace(self, read_in=book)
        return replace(self, deck=self.deck.model_copy(update={"notation": book}))

    def on_page(self, page: int) -> Self:
        if not 0 <= page < len(self.deck.scenes):
            return self
        settled = self.settled()
        return replace(settled, page=page, shown=settled.start_of(page))

    def put_aside(self) -> Self:
        """Show no page, so that another scene can take its tab."""
        return replace(self.settled(), shown=None)

    def presented(self, presenting: bool) -> Self:
        if presenting == self.presenting or self.shown is None:
            return self
        document = replace(self.settled(), presenting=presenting)
        is_built_up = self.slide and self.slide.clicker in ("reveal", "replay")
        return replace(document, shown=document.start_of(self.page)) if is_built_up else document

    def reverted(self) -> Self:
        """Drop every edit to the current page."""
        drafts = {page: state for page, state in self.drafts.items() if page != self.page}
        return replace(self, drafts=drafts, shown=None).on_page(self.page)

    def with_states(self, change: Callable[[State], State]) -> Self:
        """Apply a change to every version of every page."""
        scenes = [slide.replace(state=change(slide.state)) for slide in self.deck.scenes]
        drafts = {page: change(state) for page, state in self.drafts.items()}
        shown = self.shown and change(self.shown)
        return replace(self, deck=self.deck.replace(scenes=scenes), drafts=drafts, shown=shown)

    def _rearranged(self, order: Sequence[int | Slide], page: int) -> Self:
        """Return the deck made of these old pages and new slides."""
        require_few(len(order))
        scenes = [self.deck.scenes[k] if isinstance(k, int) else k for k in order]
        drafts = {
            new: self.drafts[old]
            for new, old in enumerate(order)
            if isinstance(old, int) and old in self.drafts
        }
        deck = self.deck.replace(scenes=scenes)
        return replace(self, deck=deck, drafts=drafts, page=page, single=False)

    def added(self, slide: Slide) -> Self:
        """Put a slide after the current page, which keeps none of its unsettled edits."""
        order: list[int | Slide] = [*range(len(self.deck.scenes))]
        page = self.page + 1 if order else 0
        order.insert(page, slide)
        return replace(self._rearranged(order, page), shown=slide.state)

    def with_step(self, step: Slide, page: int | None = None) -> Self:
        """Put a question in a page's place, or else after the current page, and go on editing."""
        if page is None:
            return replace(self.added(step), editing=True)
        order: list[int | Slide] = [*range(len(self.deck.scenes))]
        order[page] = step
        return replace(self._rearranged(order, page), shown=step.state, editing=True)

    def toggled(self) -> Self:
        """Go from taking a lesson to editing it, or back. Edits stay, and attempts do not."""
        deck = self.contents
        deck.require_fitting_checks()
        document = replace(self, deck=deck, drafts={}, shown=None, editing=not self.editing)
        return document.on_page(self.page)

    def amended(self, page: int, **changes: object) -> Self:
        """Change what a page has besides its scene, such as its title or its notes."""
        scenes = list(self.deck.scenes)
        scenes[page] = scenes[page].replace(**changes)
        return replace(self, deck=self.deck.replace(scenes=scenes))

    def moved(self, to: int) -> Self:
        order = [*range(len(self.deck.scenes))]
        if to not in order:
            return self
        order.insert(to, order.pop(self.page))
        return self._rearranged(order, to)

    def removed(self) -> "Document":
        """Show the next page in place of this one. An emptied deck lets go of its file."""
        order = [page for page in range(len(self.deck.scenes)) if page != self.page]
        if not order:
            return Document()
        page = min(self.page, len(order) - 1)
        return replace(self._rearranged(order, page), shown=None).on_page(page)
