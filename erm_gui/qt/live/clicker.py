"""Runs a deck with two keys: a scene's reveals, then its animation, then the next scene."""

from enum import Enum

from erm_gui.course.workspace import Workspace
from erm_gui.figure.reveal import reveals
from erm_gui.qt.live.session import Session
from erm_gui.scene.state import State
from erm_gui.tabs import view_of
from erm_gui.tabs.tab import Playback


class Cue(Enum):
    """What going on does next."""

    RETURN = "returns to the slide"
    REVEAL = "reveals more"
    PLAY = "plays the animation"
    FINISH = "skips to the animation's end"
    TURN = "goes to the next scene"
    NOTHING = "does nothing: this is the end"


def _animation(workspace: Workspace) -> Playback | None:
    slide = workspace.document.slide
    return (
        None
        if workspace.in_deck and slide and not slide.plays
        else view_of(workspace.state).playback
    )


def _finished(workspace: Workspace) -> Workspace:
    """Show the page as the clicker leaves it."""
    if (step := workspace.step) and step.asks:
        return workspace
    state, playback = workspace.state.replace(revealed=None), _animation(workspace)
    return workspace.presented(True).showing(playback.ended(state) if playback else state)


def _as_far_as(rehearsed: State, reached: State) -> State:
    """Return the rehearsed scene, revealed and played as far as another one."""
    if view_of(rehearsed) is not view_of(reached):
        return rehearsed
    playback = view_of(rehearsed).playback
    played = {playback.field: reached.settings[playback.field]} if playback else {}
    return rehearsed.replace(revealed=reached.revealed, **played)


class Clicker:
    """Going back undoes one step of going on, so it enters a scene at that scene's end."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._first = session.state  # stands for the rehearsed scene if there is no deck

    @property
    def cue(self) -> Cue:
        session, workspace = self.session, self.session.workspace
        document, state, playback = workspace.document, workspace.state, _animation(workspace)
        if document.slide and not workspace.in_deck:
            return Cue.RETURN
        if session.playing:
            return Cue.FINISH
        if state.revealed is not None and not (session.live.refused or session.locked):
            whole = session.live.whole
            if not whole or len(reveals(whole, state.revealed)) > 1:
                return Cue.REVEAL
        if playback and session.playback and not session.live.refused and playback.has_more(state):
            return Cue.PLAY
        return Cue.TURN if document.page + 1 < len(document.deck.scenes) else Cue.NOTHING

    def forward(self) -> None:
        session, playing = self.session, self.session.playing
        match self.cue:
            case Cue.RETURN:
                session.turn(0)
            case Cue.FINISH if playing:
                session.pause()
                session.edit(playing.ended)
            case Cue.REVEAL:
                session.reveal_next()
            case Cue.PLAY:
                session.play_or_pause()
            case Cue.TURN:
                session.turn(1)

    def back(self) -> None:
        session, page = self.session, self.session.workspace.document.page
        if self.cue is Cue.RETURN:
            session.turn(0)
        elif earlier := self._earlier():
            session.jump(lambda workspace: workspace.showing(earlier))
        elif page:
            session.jump(lambda workspace: _finished(workspace.on_page(page - 1)))

    def _earlier(self) -> State | None:
        """Return the scene one step nearer to how it began, or None if it is there."""
        workspace, state = self.session.workspace, self.session.state
        document, playback = workspace.document, _animation(workspace)
        start = document.start_of(document.page) if document.slide else self._first
        if view_of(start) is not view_of(state):
            return start
        if playback:
            began = start.settings[playback.field]
            if self.session.playing or state.settings[playback.field] > began:
                return state.replace(**{playback.field: began})
        if start.revealed is None or self.session.live.refused:
            return None
        whole = self.session.live.whole
        before = (reveals(whole, start.revealed) if whole else [start.revealed, None])[:-1]
        fewer = [
            r for r in before if r is not None and (state.revealed is None or r < state.revealed)
        ]
        return state.replace(revealed=fewer[-1]) if fewer else None

    def resume(self, left: Workspace) -> None:
        """Drop the changes since `left`, and stand in the rehearsed scene where that stood."""

        def resumed(workspace: Workspace) -> Workspace:
            document = workspace.document
            if (document.file, document.page) != (left.document.file, left.document.page):
                return workspace.on_page(document.page)
            if not left.in_deck:
                return workspace.showing(left.state)
            rehearsed = workspace.on_page(document.page)
            return rehearsed.showing(_as_far_as(rehearsed.state, left.state))

        self.session.jump(resumed)
