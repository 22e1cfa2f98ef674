"""Keys and clicks that come in the middle of typing or dragging."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from erm_gui.course.deck import Deck, Slide
from erm_gui.qt.commands import documents
from erm_gui.tabs import opening
from tests.course.a_lesson import a_lesson

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton


def open_deck(user, *states):
    documents.open_deck(user.window, Deck(scenes=[Slide(state=state) for state in states]))
    user.settle()


def press_key(user, key):
    user.qtbot.keyClick(QApplication.focusWidget(), key)


def type_n(user, text):
    user.menu("Overfitting")
    number = user.field("n").number
    number.setFocus()
    number.selectAll()
    user.qtbot.keyClicks(number, text)


@pytest.mark.parametrize("key", [Key.Key_PageDown, Key.Key_H])
def test_a_key_ends_a_drag_and_keeps_its_effect(user, key):
    open_deck(user, user.state, user.state.replace(points="triangle"))
    at = user.handle(0)
    user.qtbot.mousePress(user.viewport, LEFT, pos=at)
    user.qtbot.mouseMove(user.viewport, at + QPoint(30, 0))
    user.key(key)
    after = user.state
    user.qtbot.mouseMove(user.viewport, at + QPoint(60, 0))
    user.qtbot.mouseRelease(user.viewport, LEFT, pos=at + QPoint(60, 0))
    assert user.state == after


def test_a_slider_lets_go_when_the_page_turns(user):
    open_deck(user, opening("overfitting"), second := opening("shattering"))
    slider = user.field("n").slider
    slider.setSliderDown(True)
    user.key(Key.Key_PageDown)
    slider.setValue(900)
    assert not slider.isSliderDown() and user.state == second and not user.message


@pytest.mark.parametrize("by", ["key", "click"])
def test_a_half_typed_number_stays_with_its_own_tab(user, by):
    type_n(user, "77")
    if by == "key":
        user.menu("ERM")
    else:
        tabs = user.window.tabs
        at = tabs.mapTo(user.window, tabs.tabRect(1).center())
        user.qtbot.mouseClick(user.window.windowHandle(), LEFT, pos=at)
    assert user.state == opening("erm")
    assert user.session.workspace.states["overfitting"].n == 77


def test_letter_keys_work_from_a_number_box_until_a_number_is_begun(user):
    type_n(user, "")
    press_key(user, Key.Key_H)
    assert user.state.revealed == 0
    type_n(user, "77h")
    assert (user.field("n").number.text(), user.state.revealed) == ("77h", 0)


def test_a_half_typed_title_survives_a_turn_of_the_page(user):
    open_deck(user, user.state, user.state)
    user.press("Rename")
    user.qtbot.keyClicks(QApplication.focusWidget(), "The hp rv")
    press_key(user, Key.Key_PageDown)
    workspace = user.session.workspace
    assert ([s.title for s in workspace.document.deck.scenes], workspace.document.page) == (
        ["The hp rv", ""],
        1,
    )


@pytest.mark.parametrize("name", ["lecture", "lesson-4-shattering"])
def test_tab_reaches_every_control_and_none_keeps_the_keys(user, name):
    documents.open_bundled(user.window, name)
    user.settle()
    reached = []
    while (widget := QApplication.focusWidget()) not in reached:
        reached.append(widget)
        before = user.state.revealed
        for changed in () if widget.accessibleName() == "Class" else (True, False):  # typed in
            widget.setFocus()
            press_key(user, Key.Key_H)
            assert (user.state.revealed != before) == (changed and not user.session.locked)
        widget.setFocus()
        press_key(user, Key.Key_Tab)
    controls = [w for kind in (QAbstractButton, QComboBox) for w in user.visible(kind)]
    assert widget is user.canvas
    assert {w for w in controls if w.isEnabled()} <= set(reached)


def test_a_check_judges_the_number_that_is_being_typed(user):
    goal = {"check": {"name": "memoriser-guarantee", "at_least": 0.45}}
    documents.open_deck(user.window, a_lesson([{"tab": "overfitting", "text": "?", "goal": goal}]))
    number = user.field("epsilon").number
    number.setFocus()
    number.selectAll()
    user.qtbot.keyClicks(number, "0.0015")
    user.qtbot.keyClick(number, Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert user.window.lesson.tutor.attempt.judged.epsilon == 0.0015
