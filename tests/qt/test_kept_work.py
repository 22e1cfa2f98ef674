"""What the user made is kept, or they are asked."""

import shutil
import threading
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from erm_gui.course import bundled
from erm_gui.course.deck import Deck, Slide
from erm_gui.course.files import read_deck
from erm_gui.qt import app
from erm_gui.qt.commands import documents, points
from erm_gui.qt.dialogs.names import NamesDialog
from erm_gui.qt.dialogs.typing import TypingDialog
from erm_gui.qt.live.task import at_once
from erm_gui.scene.points import PointSet
from erm_gui.tabs import opening
from tests.qt.test_own_points import BIRDS

FIXTURES = Path(__file__).parents[1] / "fixtures/format-1"
Key = Qt.Key


def table(n):
    rng = np.random.default_rng(n)
    return PointSet.of(rng.normal(size=(n, 2)), rng.choice([-1, 1], n), axes=("a", "b"))


def place_a_point(user):
    user.click(user.pixel((0.3, -0.9)))
    assert len(user.state.points) == 5
    return user.state


def scenes(user):
    return [slide.state for slide in user.session.workspace.document.contents.scenes]


def test_a_launch_on_another_scene_leaves_the_points_for_the_next_launch(launch):
    placed = place_a_point(user := launch())
    user.window.close()
    for _ in range(3):
        opening = app._opening("three-in-line")
        opening.run((user := launch(in_the_way=opening.in_the_way)).window)
        assert len(user.state.points) == 3
        user.window.close()
    assert launch().state == placed


def test_points_in_a_slot_that_no_launch_reaches_become_earlier_work(launch, tmp_path):
    first, second = launch(), launch()
    first.click(first.handle(0))
    states = {first.state, place_a_point(second)}
    for user in (first, second):
        user.window.close()
    workspace = launch().session.workspace
    assert {workspace.state, *workspace.earlier} == states
    assert len([*tmp_path.glob("data/windows/*.json")]) == 1


@pytest.mark.parametrize("how", ["gallery", "table", "preset", "reset"])
def test_replaced_points_can_be_brought_back_after_a_restart(launch, how):
    placed = place_a_point(user := launch())
    {
        "gallery": lambda: documents.open_bundled(user.window, "triangle"),
        "table": lambda: points.paste_table(user.window, BIRDS),
        "preset": lambda: user.press("Random"),
        "reset": lambda: user.menu("Reset this tab"),
    }[how]()
    assert ("Earlier work" in user.message) == (how in ("gallery", "table"))
    user.window.close()
    user = launch()
    assert user.session.workspace.earlier == (placed,)
    documents.visit(user.window, placed)
    assert user.state == placed and not user.session.workspace.earlier


def test_a_second_table_puts_the_first_aside_once(user):
    points.load(user.window, table(9))
    points.load(user.window, table(8))
    assert [state.points for state in user.session.workspace.earlier] == [table(9)]
    assert user.session.workspace.states["bounds"].points == table(8)


def test_the_lecture_leaves_every_tab_as_it_was(user, prompts):
    points.paste_table(user.window, BIRDS)
    user.settle()
    before = dict(user.session.workspace.states)
    user.menu("Open the lecture")
    for _ in range(12):
        user.menu("Next scene")
    user.menu("Close the file or deck")
    assert before.items() <= user.session.workspace.states.items() and not prompts.count


def test_a_lesson_leaves_no_answer_hidden(user):
    documents.open_bundled(user.window, "lesson-7-practice")
    user.session.turn(5)
    assert user.state.revealed is not None
    user.press("Close")
    assert user.state.revealed is None


def test_typing_on_one_tab_leaves_the_table_on_another(user, monkeypatch):
    def type_a_coordinate(dialog):
        dialog.table.item(0, 0).setText("0,25")
        dialog.accept()
        return True

    monkeypatch.setattr(TypingDialog, "exec", type_a_coordinate)
    user.menu("ERM")
    points.load(user.window, table(9))
    user.menu("Overfitting")
    user.menu("Type points")
    assert user.state.sample().X[0, 0] == 0.25
    assert user.session.workspace.states["erm"].points == table(9)


def test_a_table_serves_every_tab_that_can_use_it_and_has_no_other_work(user):
    placed = place_a_point(user)
    user.menu("Selection")
    points.load(user.window, table(9))
    states = user.session.workspace.states
    assert user.session.workspace.tab == "erm" and states["shattering"] == placed
    assert {states[tab].points for tab in ("erm", "rademacher", "bounds")} == {table(9)}
    user.menu("Shattering")
    user.press("Use my table")
    assert user.state.points == table(9) and user.session.workspace.earlier == (placed,)


def test_a_table_opens_where_it_can_be_shown_and_a_change_of_class_is_told(user):
    points.load(user.window, table(250))
    assert user.session.workspace.tab == "erm" and "250 points" in user.figure.headline
    user.menu("Rademacher")
    user.session.set("hypothesis", "discs")
    points.load(user.window, table(2001))
    assert "Class is now “Half-planes”, because “Discs”" in user.message


def test_names_with_maths_reach_every_tab(user, monkeypatch):
    def rename(dialog):
        dialog.boxes[0].setText(r"$\def$")
        assert "not allowed" in dialog.note.text()
        dialog.boxes[0].setText(r"$\mu_1$")
        dialog.boxes[2].setText("sick")
        return True

    monkeypatch.setattr(NamesDialog, "exec", rename)
    points.load(user.window, table(9).replace(axes=("a", "$ per $")))
    user.menu("Rename axes and classes")
    user.menu("ERM")
    panel = user.figure.panels[0]
    assert (panel.x.label, panel.y.label, panel.legend) == (r"$\mu_1$", r"\$ per \$", ("sick", ""))


def open_a_deck(user):
    names = "memoriser", "triangle", "growth", "hinge"
    documents.open_deck(user.window, Deck(scenes=[bundled.deck(n).scenes[0] for n in names]))


def test_edits_to_a_deck_stay_until_reverted(user, tmp_path, monkeypatch):
    open_a_deck(user)
    rehearsed = user.state
    user.session.set("n", 7)
    user.window.deck.list.item(0).setText("Seven")
    user.window.deck.list.setCurrentRow(3)
    user.press("Move up")
    user.window.deck.list.setCurrentRow(0)
    assert user.state.n == scenes(user)[0].n == 7 and "*" in user.window.windowTitle()
    user.press("Revert")
    assert user.state == scenes(user)[0] == rehearsed
    user.menu("Undo")
    monkeypatch.setattr(documents, "ask_where", lambda *_: tmp_path / "a.json")
    user.menu("Save")
    user.session.set("n", 9)
    user.press("Revert")
    assert user.state.n == read_deck(tmp_path / "a.json").scenes[0].state.n == 7


def test_edits_while_presenting_pass(user):
    open_a_deck(user)
    user.session.set("n", 7)
    user.key(Key.Key_F5)
    user.session.set("n", 8)
    user.key(Key.Key_End)
    user.key(Key.Key_Home)
    assert user.state.n == 7
    user.session.set("n", 9)
    user.key(Key.Key_Escape)
    assert user.state.n == scenes(user)[0].n == 7
    user.menu("Undo")
    assert user.state.n == scenes(user)[0].n == 9


def test_setting_up_the_next_scene_leaves_the_last_one(user):
    for seed in (1, 2, 3):
        user.session.set("seed", seed)
        user.menu("Add this scene to the deck")
    assert [state.seed for state in scenes(user)] == [1, 2, 3]


def test_a_frame_of_the_opening_animation_is_never_stored(user):
    user.menu("Bounds")
    assert user.state.n < 10_000
    user.menu("Add this scene to the deck")
    assert scenes(user) == [opening("bounds")]


@pytest.mark.parametrize("fails", [False, True])
def test_closing_waits_for_a_file_that_is_being_written(user, fails):
    def write():
        gate.wait(60)
        if fails:
            raise OSError("no room left")

    gate = threading.Event()
    user.window.tasks.write("Saving", at_once(write), "Saved")
    assert not user.window.close()
    gate.set()
    user.settle()
    assert user.window.isVisible() == fails


def test_points_that_cannot_be_autosaved_are_not_dropped_unasked(launch, tmp_path, prompts):
    (tmp_path / "data").write_text("a file in place of the folder")
    place_a_point(user := launch())
    prompts.answer = QMessageBox.StandardButton.Cancel
    assert not user.window.close()


def test_autosave_writes_a_table_once_and_removes_it_when_it_is_gone(launch, tmp_path):
    user = launch()
    points.load(user.window, table(5000))
    user.window.autosave.keep_now(user.session.workspace)
    (stored,) = tmp_path.glob("data/windows/1.tables/*")
    written = stored.stat().st_mtime_ns
    user.session.edit(lambda state: state.replace(points=state.points.flipped(3)))
    user.window.close()
    assert stored.stat().st_mtime_ns == written
    assert (tmp_path / "data/windows/1.json").stat().st_size < 10_000
    again = launch()
    assert again.state == user.state
    again.window.autosave.keep_now(type(user.session.workspace).fresh())
    assert not stored.exists()


@pytest.mark.parametrize("edited", [False, True])
def test_a_restart_notices_that_the_file_has_changed(launch, tmp_path, edited):
    def deck(seed):
        return Deck(scenes=[Slide(state=opening("shattering").replace(seed=seed))] * 2)

    (path := tmp_path / "a.json").write_bytes(deck(5).to_bytes())
    documents.open_file((user := launch()).window, path)
    user.settle()
    if edited:
        user.session.set("seed", 6)
    user.window.autosave.keep_now(user.session.workspace)
    user.window.autosave.close()  # as in a crash
    user.window.hide()
    path.write_bytes(deck(7).to_bytes())
    user = launch()
    assert user.state.seed == (6 if edited else 7) and "a.json has changed" in user.message.lower()


def restored(launch, tmp_path, name):
    (tmp_path / "data/windows").mkdir(parents=True)
    shutil.copy(FIXTURES / name, tmp_path / "data/windows/1.json")
    return launch().session.workspace


def test_an_autosave_of_format_1_opens_whole(launch, tmp_path):
    workspace = restored(launch, tmp_path, "autosave.json")
    assert (workspace.state.n, workspace.document.contents.scenes[0].state.n) == (60, 50)
    assert workspace.states["shattering"].points.X[4].tolist() == [0.25, -0.75]
    assert workspace.table.axes == ("mass", "bill ($)") and workspace.document.unsaved
    assert len(workspace.work) == 2


def test_a_format_1_autosave_keeps_the_edits_to_a_scene_file(launch, tmp_path):
    document = restored(launch, tmp_path, "autosave-of-a-scene.json").document
    assert len(document.contents.scenes[0].state.points) == 5 and document.unsaved
