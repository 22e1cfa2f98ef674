"""The one entrance for every change to a window's workspace."""

from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from erm_gui.course.step_controls import PLAY, controls_of
from erm_gui.course.workspace import Workspace
from erm_gui.figure.notation import said, told
from erm_gui.figure.reveal import reveals
from erm_gui.figure.symbols import BOOKS, Book, ChosenBook, Notation, notation_of
from erm_gui.figure.text import plain
from erm_gui.qt.live.live_figure import LiveFigure
from erm_gui.qt.preferences import recall, remember
from erm_gui.refusal import Refusal
from erm_gui.scene.history import History
from erm_gui.scene.state import State
from erm_gui.tabs import TEXT, opening, tab_named, view_of
from erm_gui.tabs.tab import Action, Playback

_NOT_YET = "Not while this question is open. Close the lesson to explore freely."


class Session(QObject):
    changing = Signal()  # the figure's computation, which slows all else, has yet to start
    changed = Signal()
    remarked = Signal(str)  # why an edit was not made, or what else it changed

    def __init__(self, workspace: Workspace, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = History(workspace)
        self.live = LiveFigure(self)
        self.playing: Playback | None = None
        self.presenting = False
        self.asking = False  # the lesson's current step awaits its answer; the tutor says
        preferred = recall("notation", "")
        self.preferred: ChosenBook = preferred if preferred in BOOKS else ""
        self._play_series = object()
        self._autoplaying = False
        self._clock = QTimer(self)
        self._clock.timeout.connect(self._tick)

    @property
    def workspace(self) -> Workspace:
        return self.history.present

    @property
    def state(self) -> State:
        return self.workspace.state

    @property
    def locked(self) -> bool:
        """A question is on show, so only the figure and the step's own controls may change it."""
        return self.asking and self.workspace.step is not None

    @property
    def controls(self) -> tuple[str, ...] | None:
        """The only controls to show, or None outside a lesson."""
        step = self.workspace.step
        return None if step is None else controls_of(step, self.state)

    @property
    def playback(self) -> Playback | None:
        withheld = self.locked and PLAY not in (self.controls or ())
        return None if withheld else view_of(self.state).playback

    @property
    def book(self) -> ChosenBook:
        return self.workspace.book or self.preferred

    @property
    def notation(self) -> Notation:
        return notation_of(self.book)

    @property
    def deck_notation(self) -> Notation:
        """That of the deck's pages, even while a picture in another is on show."""
        return notation_of(self.workspace.deck_book or self.preferred)

    def said(self, text: str) -> str:
        """Return a text of ours as plain text in the notation."""
        return said(text, self.notation)

    def choose_notation(self, book: Book) -> None:
        self.preferred = book
        remember("notation", book)
        self.change(lambda workspace: workspace.in_notation(book))

    @property
    def title(self) -> str:
        """For the scene on show in a deck. It needs none if it has a headline of its own."""
        is_live = self.live.current and not self.state.headline and self.state.tab != TEXT
        return plain(self.live.figure.headline).strip() if is_live else ""

    def refresh(self) -> None:
        self.history.present = self.workspace.presented(self.presenting)
        document = self.workspace.document
        if self.playing and self.live.state and view_of(self.live.state) is not view_of(self.state):
            self._stop()
        pages = range(len(document.deck.scenes))
        around = [document.page + k for k in (1, 2, -1) if document.page + k in pages]
        self.changing.emit()
        self.live.set_notation(self.notation)
        self.live.show(self.state, [document.state_on(page) for page in around])
        self.changed.emit()

    def change(self, edit: Callable[[Workspace], Workspace], series: Hashable = None) -> None:
        """Make an undoable step, unless the edit refuses."""
        try:
            self.history.record(edit(self.workspace), series)
        except Refusal as refusal:
            self.remarked.emit(told(str(refusal), self.notation))
        self.refresh()

    def edit(self, edit: Callable[[Any], State], series: Hashable = None) -> None:
        """Change the scene on show."""

        def edited(workspace: Workspace) -> Workspace:
            old, new = workspace.state, edit(workspace.state)
            if self.locked and (new.view, new.revealed) != (old.view, old.revealed):
                raise Refusal(_NOT_YET)
            return workspace.showing(new)

        self.change(edited, series)

    def jump(self, edit: Callable[[Workspace], Workspace]) -> None:
        """Go to another scene, which starts at rest."""
        self.end_autoplay()
        self._stop()
        self.change(edit)

    def present(self, presenting: bool) -> None:
        """While presenting, edits to a deck's scene pass when the page turns, or at the end."""
        if self.presenting and self.workspace.document.shown:
            self.jump(lambda w: w.in_document(lambda d: d.on_page(d.page)))
        self.presenting = presenting
        self.refresh()

    def set(self, name: str, value: Any, series: Hashable = None) -> None:
        """Move a control."""
        if self.playing and self.playing.field == name:
            self._stop()
        before = self.state
        self.edit(lambda state: state.adjusted(name, value), series)
        if remark := self.state.replaced_choices(before, name):
            self.remarked.emit(self.said(remark))

    def act(self, action: Action) -> None:
        if action.plays:
            self._stop()
        self.change(lambda workspace: workspace.showing(action.apply(workspace.state)))
        if action.plays:
            self._start(action.plays)

    def switch(self, tab: str) -> None:
        first_visit = not self.workspace.has_visited(tab)
        self.end_autoplay()
        self._stop()
        self.history.present = self.workspace.on_tab(tab)
        if not (first_visit and self.autoplay()):
            self.refresh()

    def autoplay(self) -> bool:
        """Start a view that opens playing, and say whether this is one."""
        playback = view_of(self.state).playback
        if not (playback and playback.autoplay):
            return False
        self.history.present = self.workspace.showing(playback.rewound(self.state))
        self.refresh()
        self._start(playback)
        self._autoplaying = True
        return True

    def end_autoplay(self) -> None:
        """Skip to the end of a view that plays by itself, whose frames are no scene to keep."""
        if self._autoplaying and (playback := self.playing):
            self._stop()
            self.history.present = self.workspace.showing(playback.ended(self.state))
            self.refresh()

    def next_view(self) -> None:
        views = [
            name
            for name in tab_named(self.workspace.tab).views
            if self.state.offers("view", name) or name == self.state.view
        ]
        self.set("view", views[(views.index(self.state.view) + 1) % len(views)])

    def turn(self, pages: int) -> None:
        self.jump(lambda workspace: workspace.on_page(workspace.document.page + pages))

    def reset(self) -> None:
        self.jump(lambda workspace: workspace.showing(opening(workspace.tab)))

    def undo(self) -> None:
        self._stop()
        self.history.undo()
        self.refresh()

    def redo(self) -> None:
        self._stop()
        self.history.redo()
        self.refresh()

    def hide_or_reveal(self) -> None:
        self.edit(lambda state: state.replace(revealed=0 if state.revealed is None else None))

    def reveal_next(self) -> None:
        """Show one more part of the answer; after the last, the verdict."""
        if self.state.revealed is not None and (whole := self.live.whole):
            later = next(iter(reveals(whole, self.state.revealed)[1:]), None)
            self.edit(lambda state: state.replace(revealed=later))

    def play_or_pause(self) -> None:
        if self.playing:
            self.pause()
        elif playback := self.playback:
            if playback.next(self.state):
                self._start(playback)
            else:
                self.restart()

    def restart(self) -> None:
        if playback := self.playback:
            self._start(playback)
            self.edit(playback.rewound, self._play_series)

    def step(self) -> None:
        if playback := self.playback:
            self._stop()
            self.edit(lambda state: playback.next(state) or state)

    def pause(self) -> None:
        self._stop()
        self.changed.emit()

    def close(self) -> None:
        self.end_autoplay()
        self._stop()
        self.live.runner.want([])

    def _start(self, playback: Playback) -> None:
        self.playing, self._play_series, self._autoplaying = playback, object(), False
        self._clock.start(round(1000 * playback.seconds))
        self.changed.emit()

    def _stop(self) -> None:
        self.playing = None
        self._clock.stop()

    def _tick(self) -> None:
        if not (self.playing and self.live.complete):
            return
        try:
            later = self.playing.next(self.state)
        except Refusal:
            later = None
        if later is None:
            self.pause()
        else:
            self.edit(lambda _: later, self._play_series)
