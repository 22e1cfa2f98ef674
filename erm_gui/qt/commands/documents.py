"""Opening and saving scenes and decks, without ever dropping work unasked."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from erm_gui.course import bundled
from erm_gui.course.deck import Deck
from erm_gui.course.files import ENDINGS, PICTURES, read_deck
from erm_gui.course.workspace import File
from erm_gui.qt.commands import points
from erm_gui.qt.commands.asking import ask_file, ask_where
from erm_gui.qt.preferences import recall, remember
from erm_gui.qt.saving import write_atomically
from erm_gui.tabs import name_of

if TYPE_CHECKING:
    from erm_gui.qt.window import Window

_RECENT = 10
_OPENS = "Scenes, figures and tables (*.json *.png *.svg *.pdf *.csv *.tsv *.txt *.xlsx)"


def recent_files() -> list[Path]:
    return [Path(name) for name in recall("recent", list[str]()) if isinstance(name, str)]


def _note_recent(path: Path) -> None:
    remember("recent", [str(p) for p in dict.fromkeys([path, *recent_files()])][:_RECENT])


def ask_and_open(window: "Window") -> None:
    if path := ask_file(window, "Open", _OPENS):
        open_file(window, path)


def open_file(window: "Window", path: Path) -> None:
    """Open a scene, a deck, an exported figure or a table of points."""
    path, decks = path.absolute(), []
    if path.suffix.lower() not in ENDINGS:
        points.open_table(window, path)
        return

    def read() -> Iterator[float]:
        decks.append(read_deck(path))
        yield 1.0

    def show() -> None:
        open_deck(window, decks[0], None if path.suffix.lower() in PICTURES else path)
        _note_recent(path)

    window.run_task("Opening", read, show)


def open_bundled(window: "Window", name: str) -> None:
    open_deck(window, bundled.deck(name))


def open_deck(window: "Window", deck: Deck, path: Path | None = None) -> None:
    """A lone scene that has no file to save to is only shown, so that it can join the deck."""
    workspace = window.session.workspace
    lone = path is None and len(deck.scenes) == 1 and not deck.is_lesson
    if lone and not workspace.follows:
        window.session.jump(lambda workspace: workspace.showing(deck.scenes[0].state))
    elif may_drop(window):
        if lone:
            window.session.jump(lambda w: w.opened(Deck()).showing(deck.scenes[0].state))
        else:
            window.session.jump(lambda workspace: workspace.opened(deck, path))
    else:
        return
    window.banner.hide()


def close_deck(window: "Window") -> None:
    if may_drop(window):
        window.session.jump(lambda workspace: workspace.opened(Deck()))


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
    """An unnamed deck comes back with the next window, so only a named file needs a prompt."""
    history = window.session.history
    if not history.present.file.path:
        return True
    if not may_drop(window):
        return False
    if history.present.unsaved:  # discarded
        history.present = history.present.opened(Deck())
    return True


def _is_lone_scene(window: "Window") -> bool:
    workspace = window.session.workspace
    return workspace.follows or not workspace.slide


def save(window: "Window") -> None:
    workspace = window.session.workspace
    slide, path = workspace.slide, workspace.file.path
    if not (path and slide) or (workspace.follows and name_of(slide.state) != workspace.tab):
        save_as(window)
    elif _write_back(window) and not workspace.follows and slide.state != workspace.state:
        window.banner.tell(
            "Saved the deck. The scene on show is not in it: use Update or Add scene.", True
        )


def save_as(window: "Window") -> None:
    session, workspace = window.session, window.session.workspace
    if not _is_lone_scene(window):
        if path := ask_where(window, "Save the deck", "deck.json"):
            _write(window, workspace.document, path)
        return
    same = workspace.slide and name_of(workspace.slide.state) == workspace.tab
    deck = workspace.document if same else Deck.of(workspace.state)
    if (same or may_drop(window)) and (
        path := ask_where(window, "Save the scene", f"{workspace.tab}.json")
    ):
        before = session.workspace
        session.history.present = replace(before, deck=deck, page=0, follows=True, file=File())
        if not _write(window, deck, path):
            session.history.present = before
        session.refresh()


def _write_back(window: "Window") -> bool:
    """Save to the document's own file, unless that would overwrite someone else's changes."""
    workspace = window.session.workspace
    path = workspace.file.path
    if not path:
        path = ask_where(window, "Save the deck", "deck.json")
    elif workspace.file.changed_elsewhere:
        path = ask_where(window, f"{path.name} was changed elsewhere: save as", str(path))
    return path is not None and _write(window, workspace.document, path)


def _write(window: "Window", deck: Deck, path: Path) -> bool:
    try:
        write_atomically(path, deck.to_bytes())
    except (OSError, ValueError) as error:
        window.banner.report(error)
        return False
    window.session.workspace.file.holds(path, deck)
    _note_recent(path)
    window.session.refresh()
    window.banner.tell(f"Saved {path.name}", passing=True)
    return True
