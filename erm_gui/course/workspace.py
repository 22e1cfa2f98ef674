"""All that a window holds: a scene on each tab, a deck, and the file that the deck belongs to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from erm_gui.course.deck import MOST_SCENES, Deck, Slide
from erm_gui.scene.state import State
from erm_gui.tabs import name_of, opening

FIRST_TAB = "shattering"


@dataclass(eq=False)
class File:
    """Where a deck is kept, and what is there. Undo brings a deck back together with its file."""

    path: Path | None = None
    saved: Deck | None = field(default_factory=Deck)  # None if unknown
    stamp: int | None = None  # when the file was last changed, as of reading or writing it

    def _stamp_now(self) -> int | None:
        try:
            return self.path.stat().st_mtime_ns if self.path else None
        except OSError:
            return None

    def holds(self, path: Path | None, deck: Deck) -> Self:
        """Note that the deck has just been read from the path, or written to it."""
        self.path, self.saved = path, deck
        self.stamp = self._stamp_now()
        return self

    @property
    def changed_elsewhere(self) -> bool:
        return self._stamp_now() not in (self.stamp, None)


@dataclass(frozen=True)
class Workspace:
    """Playing with a deck's scene leaves the deck as it was rehearsed.

    A file with a single scene is different: it `follows` the edits on that scene's tab.
    """

    tab: str
    states: Mapping[str, State]
    deck: Deck = field(default_factory=Deck)
    page: int = 0
    follows: bool = False
    file: File = field(default_factory=File)

    @classmethod
    def fresh(cls) -> Self:
        return cls(FIRST_TAB, {FIRST_TAB: opening(FIRST_TAB)})

    @property
    def state(self) -> State:
        return self.states[self.tab]

    @property
    def slide(self) -> Slide | None:
        return self.deck.scenes[self.page] if self.deck.scenes else None

    @property
    def on_files_tab(self) -> bool:
        """The scene on show is the one that a single scene's file follows."""
        return bool(self.follows and self.slide and name_of(self.slide.state) == self.tab)

    @property
    def document(self) -> Deck:
        """What Save would write."""
        if not (self.follows and self.slide):
            return self.deck
        return self.deck.but(scenes=[self.slide.but(state=self.states[name_of(self.slide.state)])])

    @property
    def unsaved(self) -> bool:
        return bool(self.deck.scenes) and self.document != self.file.saved

    def showing(self, state: State) -> Self:
        return replace(self, tab=name_of(state), states={**self.states, name_of(state): state})

    def on_tab(self, name: str) -> Self:
        return self.showing(self.states.get(name) or opening(name))

    def on_page(self, page: int) -> Self:
        if not 0 <= page < len(self.deck.scenes):
            return self
        return replace(self, page=page).showing(self.document.scenes[page].state)

    def opened(self, deck: Deck, path: Path | None = None) -> Self:
        follows = len(deck.scenes) == 1 and path is not None and not deck.is_lesson
        opened = replace(self, deck=deck, page=0, follows=follows, file=File().holds(path, deck))
        return opened.showing(deck.scenes[0].state) if deck.scenes else opened

    def closed(self) -> Self:
        return self.opened(Deck())

    def following(self, scene: Deck, file: File) -> Self:
        """Belong to a single scene's file, with every tab as it is."""
        (slide,) = scene.scenes
        states = self.on_tab(name_of(slide.state)).states
        return replace(self, states=states, deck=scene, page=0, follows=True, file=file)

    def with_scenes(self, scenes: Sequence[Slide], page: int) -> Self:
        if len(scenes) > MOST_SCENES:
            raise ValueError(f"a deck holds at most {MOST_SCENES} scenes")
        page = max(0, min(page, len(scenes) - 1))
        return replace(self, deck=self.deck.but(scenes=scenes), page=page, follows=False)

    def added(self, title: str) -> Self:
        """Put the scene on show after the current page, or after its own saved version."""
        deck = (self.file.saved or self.deck) if self.on_files_tab else self.document
        scenes, page = list(deck.scenes), self.page + bool(deck.scenes)
        scenes.insert(page, Slide(state=self.state, title=title[:200]))
        return self.with_scenes(scenes, page)

    def amended(self, page: int, **changes: object) -> Self:
        scenes = list(self.document.scenes)
        scenes[page] = scenes[page].but(**changes)
        return self.with_scenes(scenes, self.page)

    def moved(self, to: int) -> Self:
        scenes = list(self.deck.scenes)
        if not 0 <= to < len(scenes):
            return self
        scenes.insert(to, scenes.pop(self.page))
        return self.with_scenes(scenes, to)

    def removed(self) -> Self:
        """Show the next page in place of this one. An emptied deck lets go of its file."""
        scenes = self.deck.scenes[: self.page] + self.deck.scenes[self.page + 1 :]
        if not scenes:
            return self.closed()
        shorter = self.with_scenes(scenes, self.page)
        return shorter.on_page(shorter.page)
