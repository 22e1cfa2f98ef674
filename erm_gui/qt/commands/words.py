"""Writing on a scene: its texts, notes and arrows, a text scene, and the speaker's notes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from erm_gui.course.deck import Slide
from erm_gui.course.workspace import Workspace
from erm_gui.figure.own_words import with_annotation
from erm_gui.qt.panels.editor import Writing
from erm_gui.qt.plots.placed import PlacedPanel
from erm_gui.qt.shell import Shell
from erm_gui.scene.state import State
from erm_gui.scene.words import MOST_ANNOTATIONS, Annotation
from erm_gui.tabs import TEXT, opening, setting_for

_ARROW = 80  # slide pixels along each axis, as it is first drawn
_AROUND_A_NOTE = QPointF(0, 50)


def _at_rest(window: Shell) -> Workspace:
    window.session.end_autoplay()
    window.session.pause()
    return window.session.workspace


def _toggled(name: str, state: State) -> State:
    return state.replace(hidden={*state.hidden} ^ {name})


def hide_or_show(window: Shell, name: str) -> None:
    window.session.edit(partial(_toggled, name))


def restore(window: Shell, name: str) -> None:
    """Bring back the live headline or caption."""
    if window.session.state.tab != TEXT:
        window.session.edit(lambda state: state.replace(**{setting_for(name, state): ""}))


def rewrite(window: Shell, name: str) -> None:
    """Write the headline or the caption."""
    if name in window.session.state.hidden:
        hide_or_show(window, name)
    workspace = _at_rest(window)
    state, is_text = workspace.state, workspace.tab == TEXT
    key, figure = setting_for(name, state), window.session.live.figure
    if key == "caption" and state.revealed is not None and not is_text:
        window.banner.tell("The caption is hidden with the answer. H shows both.", passing=True)
        return
    live = figure.headline if name == "headline" else figure.explanation
    own = state.settings[key]
    first = own or (live.strip() if window.session.live.whole and not is_text else "")

    def written(text: str) -> Workspace:
        return workspace if text == first else workspace.showing(state.replace(**{key: text}))

    buttons: dict[str, Callable[[], Workspace]] = {}
    if own and not is_text:
        buttons["Use the live text"] = partial(written, "")
    if not is_text:
        buttons["Hide it"] = lambda: workspace.showing(_toggled(name, state))
    is_body = is_text and name == "caption"
    window.canvas.placed_panels()
    slot = next((slot.rect for slot in window.canvas.slots() if slot.name == name), None)
    place = window.canvas.mapFromScene(slot).boundingRect() if slot and not is_text else None
    window.editor.open(
        Writing("the text" if is_body else f"the {key}", first, written, place, is_body, buttons)
    )


def _write_note(window: Shell, number: int, note: Annotation) -> None:
    workspace = _at_rest(window)

    def with_note(new: Annotation | None) -> Workspace:
        return workspace.showing(with_annotation(workspace.state, number, new))

    def written(text: str) -> Workspace:
        return with_note(note.replace(text=text) if text.strip() or note.to else None)

    placed = next(
        p for p in window.canvas.placed_panels() if not p.gallery and p.index == note.panel
    )
    at = QPointF(*placed.to_slide(note.at)[0])
    near = window.canvas.mapFromScene(QRectF(at - _AROUND_A_NOTE, at + _AROUND_A_NOTE))
    buttons = {"Remove it": partial(with_note, None)}
    window.editor.open(
        Writing("the note", note.text, written, near.boundingRect(), buttons=buttons)
    )


def edit_note(window: Shell, number: int) -> None:
    _write_note(window, number, window.session.state.annotations[number])


def _new_note(window: Shell) -> tuple[Annotation, PlacedPanel, QPointF] | None:
    """Return an empty note under the pointer, or else in the middle of the first plot."""
    state, at = _at_rest(window).state, window.pointer.at
    plots = [placed for placed in window.canvas.placed_panels() if not placed.gallery]
    if not (plots and window.session.live.current):
        window.banner.tell("A note or an arrow needs a plot to stand on.", passing=True)
        return None
    if len(state.annotations) == MOST_ANNOTATIONS:
        window.banner.tell(f"A scene holds at most {MOST_ANNOTATIONS} notes and arrows.", True)
        return None
    pointed = ((placed, at) for placed in plots if at is not None and placed.rect.contains(at))
    placed, pixel = next(pointed, (plots[0], plots[0].rect.center()))
    note = Annotation.model_construct(
        view=state.view, panel=placed.index, at=placed.from_slide(pixel), stage=state.revealed
    )
    return note, placed, pixel


def add_note(window: Shell) -> None:
    if new := _new_note(window):
        _write_note(window, len(window.session.state.annotations), new[0])


def add_arrow(window: Shell) -> None:
    """Point at the pointer, from the side of the panel's middle."""
    if new := _new_note(window):
        note, placed, tip = new
        inwards = (_ARROW if d > 0 else -_ARROW for d in (placed.rect.center() - tip).toTuple())
        arrow = note.replace(at=placed.from_slide(tip + QPointF(*inwards)), to=note.at)
        window.session.edit(lambda state: with_annotation(state, len(state.annotations), arrow))


def add_text_scene(window: Shell) -> None:
    """Add a title to an empty deck, and to any other a definition."""

    def added(workspace: Workspace) -> Workspace:
        state = opening(TEXT).replace(kind="definition" if workspace.document.slide else "title")
        return workspace.with_document(workspace.document.settled().added(Slide(state=state)))

    before = window.session.workspace.document.deck
    window.session.jump(added)
    if window.session.workspace.document.deck is not before:
        rewrite(window, "headline")


def write_speaker_notes(window: Shell) -> None:
    """Notes belong to a page of the deck, so a scene outside it joins it with its notes."""
    workspace = _at_rest(window)
    slide = workspace.document.slide if workspace.in_deck else None

    def written(notes: str) -> Workspace:
        paged = workspace if slide else workspace.added(window.session.title)
        return paged.in_document(lambda document: document.amended(document.page, notes=notes))

    notes = slide.notes if slide else ""
    window.editor.open(Writing("the speaker notes", notes, written, paragraphs=True))
