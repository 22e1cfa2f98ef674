"""Opening and saving scenes and decks, without ever dropping work unasked."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from erm_gui.course import bundled
from erm_gui.course.deck import Deck, Slide
from erm_gui.course.document import File
from erm_gui.course.files import ENDINGS, PICTURES, read_deck
from erm_gui.course.workspace import Workspace
from erm_gui.figure.keys import native
from erm_gui.figure.symbols import ChosenBook
from erm_gui.qt.commands import points
from erm_gui.qt.commands.asking import ask_file, ask_where
from erm_gui.qt.live.task import at_once
from erm_gui.qt.preferences import recall, remember
from erm_gui.qt.saving import write_atomically
from erm_gui.qt.shell import Shell
from erm_gui.refusal import Refusal
from erm_gui.scene.state import State

_RECENT = 10


def recent_files() -> list[Path]:
    return [Path(name) for name in recall("recent", list[str]()) if isinstance(name, str)]


def _note_recent(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    remember("recent", [str(p) for p in paths][:_RECENT])


def ask_and_open(window: Shell) -> None:
    from erm_gui.scene import tables

    endings = (".json", ".png", ".svg", ".pdf", *tables.ENDINGS)
    if path := ask_file(window, "Open", "Scenes, figures and tables", endings):
        open_file(window, path)


def open_file(window: Shell, path: Path) -> None:
    """Open a scene, a deck, an exported figure or a table of points."""
    if path.suffix.lower() in ENDINGS:
        window.tasks.run("Opening", at_once(read_deck, path), lambda d: open_deck(window, d, path))
    else:
        points.open_table(window, path)


def open_bundled(window: Shell, name: str) -> None:
    open_deck(window, bundled.deck(name))


def is_lone(deck: Deck, source: Path | None) -> bool:
    """Say whether this is one scene with no file to save to, which is shown and not opened."""
    has_file = source is not None and source.suffix.lower() not in PICTURES
    return not has_file and len(deck.scenes) == 1 and not deck.is_lesson


def open_deck(window: Shell, deck: Deck, source: Path | None = None) -> None:
    is_picture = source is not None and source.suffix.lower() in PICTURES
    if is_picture and not deck.notation and window.session.book:
        deck = deck.replace(notation="notes")  # in which it was drawn
    if is_lone(deck, source):
        visit(window, deck.scenes[0].state, deck.notation)
    elif may_drop(window):
        path = source.absolute() if source and not is_picture else None
        window.banner.hide()
        window.session.jump(lambda workspace: workspace.opened(deck, path))
    if source:
        _note_recent(source)


def visit(window: Shell, state: State, book: ChosenBook = "") -> None:
    """Show a scene outside the deck, which it can then join. A single scene's file closes."""
    before = window.session.workspace
    closes = before.document.single
    if closes and not may_drop(window):
        return
    window.banner.hide()
    window.session.jump(lambda w: (w.closed() if closes else w).visiting(state, book))
    points.tell_of_earlier_work(window, before)


def close_deck(window: Shell) -> None:
    if may_drop(window):
        window.session.jump(Workspace.closed)


def _asked(window: Shell, question: str) -> QMessageBox.StandardButton:
    buttons = QMessageBox.StandardButton
    options = buttons.Save | buttons.Discard | buttons.Cancel
    box = QMessageBox(QMessageBox.Icon.Question, "Unsaved changes", "", options, window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    answer = box.exec()
    box.deleteLater()
    return buttons(answer)


def may_drop(window: Shell) -> bool:
    """Offer to save the deck's unsaved changes, and say whether to go on."""
    document, buttons = window.session.workspace.document, QMessageBox.StandardButton
    if not document.unsaved:
        return True
    name = document.file.path.name if document.file.path else "this deck"
    answer = _asked(window, f"Save the changes to {name}?")
    return _write_back(window) if answer == buttons.Save else answer == buttons.Discard


def may_close(window: Shell) -> bool:
    """All but a file's changes comes back with the next window, as long as it is autosaved."""
    history = window.session.history
    autosaved = window.autosave.keep_now(history.present)
    if history.present.document.file.path or not autosaved:
        if not may_drop(window):
            return False
        if history.present.document.unsaved:  # discarded
            history.present = history.present.closed()
    return autosaved or _may_drop_points(window)


def _may_drop_points(window: Shell) -> bool:
    if not (work := window.session.workspace.work):
        return True
    buttons = QMessageBox.StandardButton
    answer = _asked(window, "Your points could not be autosaved. Save them in a file?")
    if answer != buttons.Save:
        return answer == buttons.Discard
    deck = Deck(scenes=tuple(Slide(state=state) for state in work))
    return _write(window, deck, File(), ask_where(window, "Save your points", "points.json"))


def _is_new_scene(workspace: Workspace) -> bool:
    """There is no deck, and the scene on show belongs to no file."""
    return not workspace.document.slide or (workspace.document.single and not workspace.in_deck)


def save(window: Shell) -> None:
    window.session.end_autoplay()
    workspace = window.session.workspace
    if _is_new_scene(workspace):
        _save_new_scene(window)
    elif _write_back(window) and all(
        slide.state != workspace.state for slide in workspace.document.contents.scenes
    ):
        message = "Saved the deck. The scene on show is not in it: Ctrl+D adds it."
        window.banner.tell(native(message), passing=True)


def save_as(window: Shell) -> None:
    window.session.end_autoplay()
    if _is_new_scene(window.session.workspace):
        _save_new_scene(window)
    else:
        _write_back(window, ask="Save as")


def _save_new_scene(window: Shell) -> None:
    session, file = window.session, File()
    session.pause()
    scene, name = Deck.of(session.state, session.book), f"{session.workspace.tab}.json"
    if may_drop(window) and _write(window, scene, file, ask_where(window, "Save the scene", name)):
        old = session.workspace.document

        def saved(step: Workspace) -> Workspace:
            had_no_other = step.document.file is old.file and step.document.deck == old.deck
            return step.saved_as_scene(scene, file) if had_no_other else step

        session.history.rewrite(saved)  # so that Undo does not take the file away
        session.refresh()


def _write_back(window: Shell, ask: str = "") -> bool:
    """Save to the document's own file, unless that would overwrite someone else's changes."""
    session, file = window.session, window.session.workspace.document.file
    path = file.path
    if not path:
        ask = "Save the deck"
    elif file.changed_elsewhere:
        ask = f"{path.name} was changed elsewhere: save as"
    if ask:
        session.pause()
        path = ask_where(window, ask, str(path or "deck.json"))
    document = session.workspace.document
    document = document.in_notation(session.workspace.deck_book or session.preferred)
    if not _write(window, document.contents, file, path):
        return False
    session.history.present = session.workspace.in_document(lambda _: document.saved())
    session.refresh()
    return True


def _write(window: Shell, deck: Deck, file: File, path: Path | None) -> bool:
    if not path:
        return False
    try:
        write_atomically(path, deck.to_bytes())
    except (OSError, Refusal) as error:
        window.banner.report(error)
        return False
    file.holds(path, deck)
    _note_recent(path)
    window.banner.tell(f"Saved {path.name}", passing=True)
    return True
