"""Writing on a scene in the window."""

import pytest
from PySide6.QtCore import QPoint, Qt

from erm_gui.qt.commands import points
from erm_gui.qt.live.thumbnails import Order
from erm_gui.qt.plots.notes import PlacedNote
from tests.qt.test_gestures import scroll

Key, RIGHT = Qt.Key, Qt.MouseButton.RightButton


def text_at(user, name):
    user.settle()
    user.canvas.placed_panels()
    slot = next(slot for slot in user.canvas.slots() if slot.name == name)
    return user.canvas.mapFromScene(slot.rect.center())


def placed_note(user):
    user.settle()
    user.canvas.placed_panels()
    return next(text for text in user.canvas.words.texts if isinstance(text, PlacedNote))


@pytest.mark.parametrize(("name", "field"), [("headline", "headline"), ("caption", "explanation")])
def test_a_click_rewrites_a_text_and_one_brings_the_live_one_back(user, name, field):
    start, live = user.state, getattr(user.figure, field)
    user.click(text_at(user, name))
    editor = user.window.editor
    assert editor.text.toPlainText() == live and editor.box.height() > editor.text.height()
    user.qtbot.keyClicks(editor.text, "Hi")
    user.qtbot.waitUntil(lambda: getattr(user.figure, field) == "Hi")
    user.qtbot.keyClicks(editor.text, " there")
    user.qtbot.keyClick(editor.text, Key.Key_Return)
    assert getattr(user.figure, field) == "Hi there" and not editor.isVisible()
    user.menu("Undo")
    assert user.state == start
    user.menu("Redo")
    user.click(text_at(user, name), RIGHT)
    assert user.state == start


def test_a_text_that_is_left_as_it_was_stays_live(user):
    start = user.state
    user.menu("Rewrite the headline")
    user.qtbot.mouseClick(user.window.editor, Qt.MouseButton.LeftButton, pos=QPoint(150, 500))
    assert user.state == start and not user.window.editor.isVisible()


def test_while_the_answer_is_hidden_the_question_is_rewritten(user):
    user.key(Key.Key_H)
    user.click(text_at(user, "headline"))
    user.write("How many?")
    assert (user.figure.headline, user.state.headline) == ("How many?", "")


@pytest.mark.parametrize("bad", [r"$\nope$", "$x^$", "x" * 300])
def test_a_refused_text_is_explained_and_kept(user, bad):
    user.menu("Rewrite the headline")
    user.write(bad)
    editor = user.window.editor
    assert editor.isVisible() and editor.message.text().startswith("Not written")
    user.menu("Bounds")
    assert "kept" in user.message and not editor.isVisible()
    user.menu("Shattering")
    user.settle()
    user.menu("Rewrite the headline")
    assert editor.text.toPlainText() == bad and not user.state.headline


def test_a_commands_own_message_does_not_hide_that_a_text_was_refused(user):
    user.menu("Rewrite the headline")
    user.write(r"$\nope$")
    user.menu("Copy the formula as LaTeX")
    user.settle()
    assert user.message.startswith("Not written") and "Copied" in user.message


def test_a_text_is_hidden_and_shown_from_the_menu(user):
    user.menu("Show the formula")
    assert not user.figure.formula
    user.menu("Undo")
    assert user.figure.formula and user.window.menus.actions["Show the formula"].isChecked()


def test_a_note_is_placed_moved_zoomed_rewritten_and_removed(user):
    start = user.state
    user.qtbot.mouseMove(user.viewport, user.pixel((-1, 2)))
    user.key(Key.Key_T)
    user.write("Here")
    assert user.state.annotations[0].at == pytest.approx((-1, 2), abs=0.03)
    user.drag(user.pixel((-1, 2)), user.pixel((0.5, -1.5)))
    assert user.state.annotations[0].at == pytest.approx((0.5, -1.5), abs=0.03)
    scroll(user, user.pixel((0, -1)), 3)
    middle = user.canvas.mapFromScene(placed_note(user).rect.center())
    assert user.state.zoom.factor > 1 and (middle - user.pixel((0.5, -1.5))).manhattanLength() < 6
    user.click(middle)
    user.write("There")
    assert user.state.annotations[0].text == "There"
    user.click(middle, RIGHT)
    assert user.state.unzoomed() == start


def test_each_end_of_an_arrow_moves_alone(user):
    user.qtbot.mouseMove(user.viewport, user.pixel((-1, 2)))
    user.key(Key.Key_A)
    (arrow,) = user.state.annotations
    user.drag(user.pixel(arrow.to), user.pixel((1, 2)))
    (moved,) = user.state.annotations
    assert moved.at == arrow.at and moved.to == pytest.approx((1, 2), abs=0.03)


def test_a_text_scene_is_written_in_the_window_and_comes_back(launch):
    user = launch()
    user.menu("Add a text scene")
    user.write("Week 3")
    user.click(text_at(user, "caption"))
    user.write("Training\nversus testing")
    user.press("Notes")
    user.write("Say $x$")
    assert user.window.deck.list.item(0).text() == "Week 3"
    user.window.close()
    again = launch()
    assert (again.figure.headline, again.figure.explanation) == (
        "Week 3",
        "Training\nversus testing",
    )
    assert again.session.workspace.document.slide.notes == "Say $x$"


def test_notes_take_a_lone_scene_into_the_deck(user):
    user.menu("Speaker notes")
    user.write("Ask first")
    (slide,) = user.session.workspace.document.deck.scenes
    assert (slide.state, slide.notes) == (user.state, "Ask first")


def test_a_table_that_is_pasted_on_a_text_scene_opens_elsewhere(user):
    user.menu("Text")
    points.paste_table(user.window, "x,y,label\n0,0,1\n1,0,-1\n0,1,1\n")
    user.settle()
    assert user.state.tab == "erm" and not user.window.banner.details


def test_thumbnails_come_from_another_process_and_follow_edits(launch):
    user = launch(thumbnails=True)
    user.menu("Add this scene to the deck")
    thumbnails, pictures = user.window.thumbnails, []
    for hypothesis in ("half-planes", "discs"):
        user.session.set("hypothesis", hypothesis)
        with user.qtbot.waitSignal(thumbnails.arrived, timeout=120_000):
            user.settle()
        pictures.append(thumbnails.picture("test", Order(user.state, "light", 288)))
    assert pictures[0] != pictures[1] and {p.size().toTuple() for p in pictures} == {(288, 162)}
