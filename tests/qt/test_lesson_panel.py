"""A student at the lesson panel."""

import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QMessageBox, QPushButton

from erm_gui.course import bundled
from erm_gui.course.deck import Deck
from erm_gui.course.goals.labelings import Labelings
from erm_gui.qt.commands import documents
from erm_gui.qt.dialogs.glossary import GlossaryDialog
from erm_gui.qt.panels.prose import Paragraphs

CONTROL = Qt.KeyboardModifier.ControlModifier


def lesson_entry(user, number):
    menu = next(m for m in user.window.findChildren(QMenu) if m.title() == "&Learn")
    menu.aboutToShow.emit()
    return menu.actions()[number]


def begin(user, number, step=1):
    lesson_entry(user, number).trigger()
    user.session.turn(step - 1)
    user.settle()
    return user.window.lesson


def story(user):
    user.qtbot.waitUntil(lambda: not user.window.lesson.tutor.attempt.job, timeout=120_000)
    return " ".join(part.text() for part in user.visible(Paragraphs))


def pick(user, caption):
    option = next(b for b in user.visible(QPushButton) if b.accessibleName() == caption)
    user.qtbot.mouseClick(option, Qt.MouseButton.LeftButton)


def test_the_panel_comes_and_goes_with_a_lesson(user):
    assert not user.window.lesson.wanted
    panel = begin(user, 1)
    assert panel.isVisible() and not user.window.deck.isVisible()
    user.press("Close")
    assert not panel.isVisible()
    documents.open_bundled(user.window, bundled.LECTURE)
    assert not panel.isVisible()


def test_a_prediction_comes_before_the_answer_and_its_own_picture(user):
    begin(user, 1)
    assert "counterexample" not in story(user) and user.figure.headline.endswith("?")
    user.session.set("n", 5)
    pick(user, "About 50%")
    assert "You said: About 50%\nAnswer: Well over 50%" in story(user)
    assert "counterexample" in story(user)
    assert (user.state.n, user.state.revealed) == (32, None)
    user.press("Next")
    user.press("Back")
    assert "You said" in story(user) and user.state.revealed is None
    user.press("Reset")
    assert "You said" not in story(user) and user.state.revealed == 0


def test_an_exercise_from_a_wrong_try_to_a_right_one(user):
    panel = begin(user, 4, step=4)
    user.press("Check")
    assert "Not yet" in story(user) and user.state.revealed is None
    assert "diagonals" not in story(user)
    user.click(user.handle(1))
    assert "Not yet" not in story(user)
    for _ in range(2):
        user.press("Hint")
    assert "opposite corners" in story(user) and not panel.buttons["Hint"].isEnabled()
    user.click(user.handle(2))
    user.key(Qt.Key.Key_Return, CONTROL)
    assert "Solved" in story(user) and "diagonals" in story(user)


@pytest.mark.parametrize("gesture", ["click", "drag"])
def test_a_failed_check_does_not_give_the_next_try_away(user, gesture):
    begin(user, 4, step=4)
    user.press("Check")
    assert "Not yet" in story(user) and user.state.revealed is None
    judged, at = user.state, user.handle(1)
    for _ in range(2):
        user.click(at) if gesture == "click" else user.drag(at, at + QPoint(0, 60))
        assert user.state.revealed == 0 and user.state.points != judged.points
        user.menu("Undo")
        assert user.state.points == judged.points
    user.press("Solution")
    assert "A solution" in story(user) and user.state.revealed is None


def test_a_solution_is_shown_and_explained(user):
    begin(user, 5, step=2)
    user.press("Solution")
    assert "A solution" in story(user) and "leftmost" in story(user)
    assert "16 of 16" in user.figure.headline


@pytest.mark.parametrize("meanwhile", ["nothing", "edit", "turn"])
def test_a_slow_verdict_leaves_the_window_free_and_never_comes_late(user, monkeypatch, meanwhile):
    panel, release, judge = begin(user, 4), threading.Event(), Labelings._judge
    monkeypatch.setattr(Labelings, "_judge", lambda *given: release.wait(60) and judge(*given))
    user.session.set("points", "triangle")
    user.press("Check")
    assert panel.feedback.text() == "Checking…"
    if meanwhile == "edit":
        user.session.set("points", "line")
    elif meanwhile == "turn":
        user.press("Next")
    scene = user.state
    release.set()
    user.qtbot.waitUntil(lambda: panel.tutor._runner.idle)
    assert ("Solved" in story(user)) == (meanwhile == "nothing")
    assert user.state == scene


def test_progress_outlives_the_window(launch):
    first = launch()
    begin(first, 1)
    pick(first, "Well over 50%")
    first.press("Next")
    begin(first, 4)
    first.window.close()
    second = launch()
    assert "Shatter three" in second.window.lesson.title.text()
    assert lesson_entry(second, 1).text().endswith("1 of 6 steps")
    begin(second, 1)
    assert second.session.workspace.document.page == 1 and second.state.n == 500
    second.press("Back")
    assert "Right" in story(second)
    second.menu("Undo")
    second.menu("Undo")
    assert "Shatter three" in second.window.lesson.title.text()


def test_a_whole_lesson_by_keyboard_leads_to_the_next(user):
    panel = begin(user, 1)

    def press(widget):
        assert widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.accessibleName()
        widget.setFocus()
        user.qtbot.keyClick(widget, Qt.Key.Key_Space)

    for step in user.session.workspace.document.deck.scenes:
        press(panel.buttons["Solution"] if step.goal else panel.options[0][0])
        assert not set(story(user)) & set("$\\")
        assert step.goal or user.window.focusWidget() is panel.buttons["Next"]
        press(panel.buttons["Next"])
    assert user.session.workspace.document.deck.title.startswith("2.")
    assert lesson_entry(user, 1).text().endswith("finished")


def test_a_lecturers_text_stays_text_and_stays_inside_the_panel(user, tmp_path, prompts):
    text = "<b>Bold?</b> " + "w" * 200 + "\n$" + "x + " * 60 + "x$\n$x^2^3$"
    step = bundled.deck("shattering").scenes[0].replace(title="<i>One</i>", text=text)
    (path := tmp_path / "mine.json").write_bytes(Deck(scenes=(step, step)).to_bytes())
    documents.open_file(user.window, path)
    assert not user.message and story(user).startswith("<b>Bold?</b>")
    shown = user.window.lesson.text
    assert all(at.x() + lines.width * k <= shown.width() + 1 for lines, at, k in shown._placed)
    user.session.change(lambda w: w.in_document(lambda d: d.amended(0, title="Two")))
    prompts.answer = QMessageBox.StandardButton.Cancel
    user.press("Close")
    assert prompts.count == 1 and user.window.lesson.wanted


def test_symbols_explain_themselves(user):
    text = begin(user, 0).text
    text.repaint()
    box = next(box for box, tex in text._symbols if "eta" in tex)
    assert "Chance of +1" in text.tip_at(box.center())
    user.key(Qt.Key.Key_F1)
    (dialog,) = user.visible(GlossaryDialog)
    user.qtbot.keyClicks(dialog.search, "rho")
    shown = [entry.name for entry, row in dialog.rows.items() if row.isVisible()]
    assert shown == ["Distribution of the inputs"]
