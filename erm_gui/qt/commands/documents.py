"""Opening and saving scenes and decks, without ever dropping work unasked."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from erm_gui.course import bundled
from erm_gui.course.deck import Deck
from erm_gui.course.files import ENDINGS, PICTURES, read_deck
from erm_gui.course.workspace import File, Workspace
from erm_gui.qt.commands import points
from erm_gui.qt.commands.asking import ask_file, ask_where
from erm_gui.qt.live.task import at_once
from erm_gui.qt.preferences import recall, remember
from erm_gui.qt.saving import write_atomically

if TYPE_CHECKING:
    from erm_gui.qt.window import Window

_RECENT = 10
_OPENS = "Scenes, figures and tables (*.json *.png *.svg *.pdf *.csv *.tsv *.txt *.xlsx)"


def recent_files() -> list[Path]:
    return [Path(name) for name in recall("recent", list[str]()) if isinstance(name, str)]


def _note_recent(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    remember("recent", [str(p) for p in paths][:_RECENT])


def ask_and_open(window: "Window") -> None:
    if path := ask_file(window, "Open", _OPENS):
        open_file(window, path)


def open_file(window: "Window", path: Path) -> None:
    """Open a scene, a deck, an exported figure or a table of points."""
    if path.suffix.lower() in ENDINGS:
        window.run_task("Opening", at_once(read_deck, path), lambda d: open_deck(window, d, path))
    else:
        points.open_table(window, path)


def open_bundled(window: "Window", name: str) -> None:
    open_deck(window, bundled.deck(name))


def open_deck(window: "Window", deck: Deck, source: Path | None = None) -> None:
    """A lone scene that has no file to save to is only shown, so that it can join the deck."""
    path = source.absolute() if source and source.suffix.lower() not in PICTURES else None
    lone = path is None and len(deck.scenes) == 1 and not deck.is_lesson
    joins = lone and not window.session.workspace.follows

    def opened(workspace: Workspace) -> Workspace:
        if not lone:
            return workspace.opened(deck, path)
        return (workspace if joins else workspace.closed()).showing(deck.scenes[0].state)

    if joins or may_drop(window):
        window.banner.hide()
        window.session.jump(opened)
        if source:
            _note_recent(source)


def close_deck(window: "Window") -> None:
    if may_drop(window):
        window.session.jump(Workspace.closed)


def may_drop(window: "Window") -> bool:
    """Offer to save unsaved changes, and say whether to go on."""
    workspace, buttons = window.session.workspace, QMessageBox.StandardButton
    if not workspace.unsaved:
        return True
    name = workspace.file.path.name if workspace.file.path else "this deck"
    options = buttons.Save | buttons.Discard | buttons.Cancel
    box = QMessageBox(QMessageBox.Icon.Question, "Unsaved changes", "", options, window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"Save the changes to {name}?")
    answer = box.exec()
    box.deleteLater()
    if answer != buttons.Save:
        return answer == buttons.Discard
    return _write_back(window)


def may_close(window: "Window") -> bool:
    """An unnamed deck comes back with the next window, and needs no prompt if it is autosaved."""
    history = window.session.history
    if not history.present.file.path and window.autosave.keep_now(history.present):
        return True
    if not may_drop(window):
        return False
    if history.present.unsaved:  # discarded
        history.present = history.present.closed()
    return True


def _is_new_scene(workspace: Workspace) -> bool:
    """There is no deck, and no file follows the scene on show."""
    return not workspace.slide or (workspace.follows and not workspace.on_files_tab)


def save(window: "Window") -> None:
    workspace = window.session.workspace
    if _is_new_scene(workspace):
        _save_new_scene(window)
    elif _write_back(window) and all(s.state != workspace.state for s in workspace.document.scenes):
        window.banner.tell(
            "Saved the deck. The scene on show is not in it: use Update or Add scene.", True
        )


def save_as(window: "Window") -> None:
    if _is_new_scene(window.session.workspace):
        _save_new_scene(window)
    else:
        _write_back(window, ask="Save as")


def _save_new_scene(window: "Window") -> None:
    session, file = window.session, File()
    session.pause()
    before, scene = session.workspace, Deck.of(session.state)
    if may_drop(window) and _write(
        window, scene, file, ask_where(window, "Save the scene", f"{before.tab}.json")
    ):
        session.history.rewrite(
            lambda w: (
                w.following(scene, file) if w.file is before.file and w.deck == before.deck else w
            )
        )
        session.refresh()


def _write_back(window: "Window", ask: str = "") -> bool:
    """Save to the document's own file, unless that would overwrite someone else's changes."""
    workspace = window.session.workspace
    path = workspace.file.path
    if not path:
        ask = "Save the deck"
    elif workspace.file.changed_elsewhere:
        ask = f"{path.name} was changed elsewhere: save as"
    if ask:
        window.session.pause()
        path = ask_where(window, ask, str(path or "deck.json"))
    return _write(window, workspace.document, workspace.file, path)


def _write(window: "Window", deck: Deck, file: File, path: Path | None) -> bool:
    if not path:
        return False
    try:
        write_atomically(path, deck.to_bytes())
    except (OSError, ValueError) as error:
        window.banner.report(error)
        return False
    file.holds(path, deck)
    _note_recent(path)
    window.session.refresh()
    window.banner.tell(f"Saved {path.name}", passing=True)
    return True
