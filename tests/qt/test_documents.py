"""Files, prompts and autosave: work is never lost."""

import multiprocessing
import os
import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMessageBox

from erm_gui.course import bundled
from erm_gui.course.deck import Deck
from erm_gui.course.files import read_deck
from erm_gui.qt.commands import documents, output
from erm_gui.qt.dialogs.export import ExportDialog
from erm_gui.qt.dialogs.gallery import GalleryDialog
from erm_gui.qt.export import Options
from erm_gui.qt.live.autosave import Autosave
from erm_gui.qt.live.task import at_once
from erm_gui.qt.preferences import remember
from erm_gui.qt.window import Window
from erm_gui.tabs import opening

Button = QMessageBox.StandardButton


@pytest.fixture
def save_as(monkeypatch, tmp_path):
    def save(user, name, command="Save"):
        monkeypatch.setattr(documents, "ask_where", lambda *_: tmp_path / name)
        user.menu(command)
        return tmp_path / name

    return save


def open_file(user, path):
    documents.open_file(user.window, path)
    user.settle()


def test_a_saved_scene_follows_its_edits(user, save_as):
    path = save_as(user, "a.json")
    user.click(user.handle(0))
    assert user.window.windowTitle().startswith("a.json*")
    user.menu("Save")
    assert read_deck(path).scenes[0].state == user.state
    assert documents.recent_files() == [path]


def test_saving_on_another_tab_does_not_overwrite_the_scene(user, save_as):
    state, first = user.state, save_as(user, "a.json")
    user.menu("Overfitting")
    second = save_as(user, "b.json")
    assert read_deck(first).scenes[0].state == state
    assert read_deck(second).scenes[0].state == user.state


def test_undoing_an_open_returns_to_the_earlier_file(user, save_as, tmp_path):
    first = save_as(user, "a.json")
    (other := tmp_path / "b.json").write_bytes(
        data := Deck.of(user.state.replace(seed=9)).to_bytes()
    )
    open_file(user, other)
    user.menu("Undo")
    user.menu("Save")
    assert other.read_bytes() == data
    assert user.session.workspace.document.file.path == first


@pytest.mark.parametrize("answer", [Button.Save, Button.Discard, Button.Cancel])
def test_unsaved_changes_get_a_prompt(user, save_as, prompts, answer):
    path = save_as(user, "a.json")
    user.click(user.handle(0))
    edited, prompts.answer = user.state, answer
    assert user.window.close() == (answer != Button.Cancel)
    assert prompts.count == 1
    assert (read_deck(path).scenes[0].state == edited) == (answer == Button.Save)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.json", b'{"format": "erm-gui", "ver', "not a readable scene file"),
        ("a.json", b'{"format": "erm-gui", "version": 3}', "newer"),
        ("a.png", b"\x89PNG", "holds no scene"),
    ],
)
def test_a_bad_file_gets_a_message_and_changes_nothing(user, tmp_path, name, data, cause):
    before = user.session.workspace
    (tmp_path / name).write_bytes(data)
    open_file(user, tmp_path / name)
    assert cause in user.message
    assert user.session.workspace is before


def test_save_does_not_overwrite_another_windows_changes(launch, save_as):
    first, second = launch(), launch()
    path = save_as(first, "a.json")
    os.utime(path, (1, 1))
    open_file(second, path)
    save_as(first, "a.json", "Save as")
    second.click(second.handle(0))
    copy = save_as(second, "b.json")
    assert read_deck(path).scenes[0].state == first.state
    assert read_deck(copy).scenes[0].state == second.state


def test_a_failed_save_says_so_and_stays_unsaved(user, save_as):
    user.menu("Add this scene to the deck")
    save_as(user, "missing/a.json")
    assert "annot write" in user.message
    assert user.session.workspace.document.unsaved


def test_a_dropped_figure_comes_back_to_life(user, tmp_path):
    user.click(user.handle(0))
    state, path = user.state, tmp_path / "figure.pdf"
    output.start_export(user.window, Deck.of(state), path, Options())
    user.settle()
    user.menu("Reset this tab")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    user.window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            data,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    user.settle()
    assert user.state == state


def test_a_cancelled_export_leaves_the_file_as_it_was(user, tmp_path):
    (path := tmp_path / "figure.gif").write_bytes(b"old")
    user.menu("Overfitting")
    output.start_export(user.window, Deck.of(user.state), path, Options())
    user.window.tasks.cancel()
    user.settle()
    assert path.read_bytes() == b"old"


def test_the_export_dialog_checks_and_remembers_its_choices(user):
    dialog = ExportDialog(user.window, user.session, "dark")
    dialog.pixels.clear()
    user.qtbot.keyClicks(dialog.pixels, "9x9")
    assert "each side" in dialog.fault.text()
    user.qtbot.keyClicks(dialog.pixels, "00\b\b\b\b\b800x600")
    dialog.switches["formula"].setChecked(False)
    assert not dialog.grab().isNull()
    dialog.accept()
    options = ExportDialog(user.window, user.session, "dark").options()
    assert (options.size[:2], options.look.formula, options.look.theme) == (
        (800, 600),
        False,
        "dark",
    )


def test_the_gallery_has_a_thumbnail_for_each_scene(user):
    scenes = GalleryDialog(user.window, user.session.notation).list
    assert scenes.count() >= 20
    assert not any(scenes.item(row).icon().isNull() for row in range(scenes.count()))


def test_the_window_reopens_as_it_was_left(launch):
    user = launch()
    user.click(user.handle(0))
    user.menu("Add this scene to the deck")
    user.menu("Overfitting")
    left = user.session.workspace
    user.window.close()
    found = launch().session.workspace
    assert (found.tab, found.states, found.document.unsaved) == (left.tab, left.states, True)
    assert found.document.contents == left.document.contents


def test_two_windows_do_not_overwrite_each_other(launch):
    users = [launch(), launch()]
    for seed, user in enumerate(users, 10):
        user.session.set("seed", seed)
    for user in users:
        user.window.close()
    assert {launch().state.seed, launch().state.seed} == {10, 11}


def test_opening_a_file_leaves_unsaved_work_for_the_next_launch(launch):
    user = launch()
    user.menu("Add this scene to the deck")
    user.window.close()
    other = launch(in_the_way=lambda workspace: workspace.document.unsaved)
    assert not other.session.workspace.document.slide and "unsaved work" in other.message
    other.window.close()
    assert launch().session.workspace.document.slide


@pytest.mark.parametrize("damage", [b"", b'{"version": 1, "tab": "x"', b"[]", b"\xff\x00"])
def test_a_damaged_autosave_is_set_aside(launch, tmp_path, damage):
    launch().window.close()
    (slot := tmp_path / "data/windows/1.json").write_bytes(damage)
    assert "could not be restored" in launch().message
    assert slot.with_suffix(".damaged").read_bytes() == damage


def test_the_app_starts_where_it_cannot_autosave(launch, tmp_path, qtbot):
    (tmp_path / "data").write_text("a file in place of the folder")
    user = launch()
    qtbot.waitUntil(lambda: "not being autosaved" in user.message)
    assert "14 of 16" in user.figure.headline


@pytest.mark.parametrize("earlier", [None, "a.json"])
def test_undo_does_not_take_back_a_save(user, save_as, earlier):
    start = user.state
    kept = earlier and save_as(user, earlier).read_bytes()
    user.click(user.handle(0))
    path = save_as(user, "b.json", "Save as")
    user.menu("Undo")
    assert user.window.windowTitle().startswith("b.json*")
    save_as(user, "unasked.json")
    assert read_deck(path).scenes[0].state == start
    assert not earlier or path.with_name(earlier).read_bytes() == kept


@pytest.mark.parametrize("tab", ["Shattering", "Overfitting"])
def test_a_scene_that_grows_into_a_deck_keeps_its_edits(user, save_as, tab):
    save_as(user, "a.json")
    user.click(user.handle(0))
    edited = user.state
    if tab == "Shattering":
        user.menu("Save")
    user.menu(tab)
    user.session.set("seed", 7)
    user.menu("Add this scene to the deck")
    assert [s.state for s in user.session.workspace.document.contents.scenes] == [
        edited,
        user.state,
    ]


def test_an_emptied_deck_lets_go_of_its_file(user, save_as):
    user.menu("Add this scene to the deck")
    data = (path := save_as(user, "a.json")).read_bytes()
    user.press("Remove")
    user.menu("Overfitting")
    user.menu("Add this scene to the deck")
    assert read_deck(save_as(user, "b.json")).scenes[0].state == user.state
    assert path.read_bytes() == data


def test_a_deck_that_cannot_be_autosaved_is_not_dropped_unasked(launch, tmp_path, prompts):
    (tmp_path / "data").write_text("a file in place of the folder")
    user, prompts.answer = launch(), Button.Cancel
    user.menu("Add this scene to the deck")
    assert not user.window.close()


def test_a_title_keeps_what_qt_takes_for_a_placeholder(user):
    documents.open_deck(user.window, bundled.deck(bundled.LECTURE).replace(title="a[*]b"))
    assert user.window.windowHandle().title().startswith("a[*]b")


def test_the_figure_holds_still_while_a_task_runs(user):
    size, done = user.canvas.size(), threading.Event()
    user.window.tasks.run("Waiting", at_once(done.wait, 60), bool)
    user.qtbot.wait(20)
    during = user.canvas.size()
    done.set()
    assert during == size


def test_the_window_fits_a_small_screen(launch):
    launch().window.close()  # for the fixture's folders
    remember("geometry", "damaged")
    window = Window(Autosave())
    assert window.screen().availableSize().width() < 1280 and window.isMaximized()
    assert (
        GalleryDialog(window, window.session.notation).width()
        < window.screen().availableSize().width()
    )
    window.close()


@pytest.mark.parametrize("tab", ["shattering", "selection"])
def test_a_scene_file_opens_as_it_was_saved(user, tmp_path, tab):
    scene = opening(tab).replace(seed=9)
    (path := tmp_path / "a.json").write_bytes(Deck.of(scene).to_bytes())
    open_file(user, path)
    assert user.state == scene and not user.session.workspace.document.unsaved


def test_a_long_export_runs_in_another_process_and_reports_its_refusals(user, tmp_path):
    deck = Deck(scenes=Deck.of(user.state).scenes * 2)
    output.start_export(user.window, deck, tmp_path / "a.pdf", Options())
    user.qtbot.waitUntil(lambda: bool(multiprocessing.active_children()))
    assert "Exported a.pdf" in user.message and read_deck(tmp_path / "a.pdf") == deck
    output.start_export(user.window, deck, tmp_path / "a.png", Options())
    assert "holds one scene" in user.message and not multiprocessing.active_children()
