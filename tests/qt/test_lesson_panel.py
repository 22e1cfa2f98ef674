"""A student at the lesson panel."""

import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QMessageBox, QPushButton

from erm_gui.course import bundled
from erm_gui.course.deck import Deck
from erm_gui.course.goals.labelings import Labelings
from erm_gui.figure.keys import native
from erm_gui.qt.commands import documents, help, lessons, points
from erm_gui.qt.dialogs.export import KINDS, ExportDialog
from erm_gui.qt.dialogs.glossary import GlossaryDialog
from erm_gui.qt.panels.fields import Field
from erm_gui.qt.panels.prose import Paragraphs
from tests.course.a_lesson import STEPS, a_lesson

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


def take(user, step=1, steps=STEPS):
    documents.open_deck(user.window, a_lesson(steps))
    user.window.lesson.tutor.go(step - 1)
    user.settle()
    return user.window.lesson


def controls(user):
    shown = user.window.controls.findChildren(Field) + user.window.controls.findChildren(
        QPushButton
    )
    return {w.name if isinstance(w, Field) else w.text() for w in shown if w.isVisible()}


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


def test_a_wrong_pick_gets_another_try_before_the_answer_and_its_own_picture(user):
    take(user)
    user.session.set("n", 5)
    pick(user, "Never")
    assert "Try once more" in story(user) and "counterexample" not in story(user)
    assert user.figure.headline.endswith("?")
    user.press("Reset")
    pick(user, "About 50%")
    assert "You said: About 50%\nAnswer: Well over 50%" in story(user)
    assert "counterexample" in story(user)
    assert (user.state.n, user.state.revealed) == (32, None)
    user.press("Next")
    user.press("Back")
    assert "You said" in story(user) and user.state.revealed is None
    user.press("Reset")
    assert "You said" not in story(user) and user.state.revealed == 0


def fail_twice(user):
    for _ in range(2):  # the same scene counts once
        user.press("Check")
        assert "Try once more" in story(user) and user.state.revealed == 0
    user.click(user.handle(0))
    user.press("Check")
    assert "Not yet" in story(user) and user.state.revealed is None


def test_an_exercise_from_a_wrong_try_to_a_right_one(user):
    panel = take(user, 2)
    user.press("Check")
    assert "Not yet" in story(user) and "diagonals" not in story(user)
    user.click(user.handle(1))
    assert "Not yet" not in story(user)
    for _ in range(2):
        user.press("Hint")
    assert "opposite corners" in story(user) and not panel.buttons["Hint"].isEnabled()
    user.click(user.handle(2))
    user.key(Qt.Key.Key_Return, CONTROL)
    assert "Solved" in story(user) and "diagonals" in story(user)
    assert panel.tutor.progress.outcome(1) == "right"


@pytest.mark.parametrize("gesture", ["click", "drag"])
def test_a_failed_check_does_not_give_the_next_try_away(user, gesture):
    panel = take(user, 2)
    fail_twice(user)
    judged, at = user.state, user.handle(1)
    for _ in range(2):
        user.click(at) if gesture == "click" else user.drag(at, at + QPoint(0, 60))
        assert user.state.revealed == 0 and user.state.points != judged.points
        user.menu("Undo")
        assert user.state.points == judged.points
    user.press("Solution")
    assert "A solution" in story(user) and "diagonals" in story(user)
    assert user.state.revealed is None and panel.tutor.progress.outcome(1) == "wrong"


def test_a_step_shows_only_its_own_controls(user):
    take(user, 2)
    assert controls(user) == {"snap"}
    user.press("Next")
    assert controls(user) == {"snap", "Triangle", "Three in line"}
    user.press("Next")
    assert not user.window.controls.isVisible()
    user.press("Close")
    assert "candidates" in controls(user)


def test_no_menu_entry_or_key_answers_an_open_question(user):
    take(user, 2)
    asked, waits = user.state, ("Open", "Save", "Export", "Close", "Quit", "About", "Undo", "Make")
    for name, action in user.window.menus.actions.items():
        if not name.startswith((*waits, "Next scene", "Previous scene", "Present", "Redo")):
            action.trigger()
            assert user.state.unzoomed() == asked, name
    for command in (user.session.hide_or_reveal, user.session.reveal_next, user.session.next_view):
        command()
        assert user.state.unzoomed() == asked
    dialog = ExportDialog(user.window, user.session, "light")
    kinds = dialog.choices["kind"]
    assert all(KINDS[kinds.itemData(k)].whole_deck for k in range(kinds.count()))
    user.menu("Present")
    user.window.presenter.clicker.forward()
    user.window.presenter.clicker.back()
    assert user.state.unzoomed() == asked


def test_dropped_points_open_beside_the_lesson_and_are_not_judged(user):
    panel = take(user, 3)
    points.paste_table(user.window, "x,y,label\n0,0,1\n1,0,1\n0,1,-1")
    user.settle()
    assert len(user.state.points) == 3 and not user.session.workspace.in_deck
    user.press("Check")
    assert len(user.state.points) == 2 and not panel.tutor.finished


def test_a_click_on_a_step_leads_to_it_and_its_proof_stays_in_view(user):
    panel = take(user)
    at = panel.steps.tile(3).center().toPoint()
    user.qtbot.mouseClick(panel.steps, Qt.MouseButton.LeftButton, pos=at)
    assert [line.lit for line in panel.chain.lines if line.isVisible()] == [False, True, False]
    user.qtbot.keyClick(panel.steps, Qt.Key.Key_Left)
    assert panel.title.text() == "Shatter three" and not panel.chain.isVisible()


@pytest.mark.parametrize("steps", [STEPS, STEPS[:-1]])
def test_the_summary_offers_the_missed_steps_again(user, steps):
    panel = take(user, steps=steps)
    pick(user, "Never")
    pick(user, "About 50%")
    panel.tutor.go(2)
    user.press("Triangle")
    user.press("Check")
    assert "Solved" in story(user)
    user.press("Next")
    user.press("Next" if steps is STEPS else "Summary")
    told = "Right: 1 of 3 (step 3)\nWrong: 1 of 3 (step 1)\nNot tried: 1 of 3 (step 2)"
    assert told in story(user)
    user.press("Try the missed steps again")
    assert user.state.revealed == 0
    pick(user, "Well over 50%")
    user.press("Next")
    user.press("Next")
    assert panel.tutor.progress.page == len(steps) - 1
    assert panel.tutor.progress.questions("right") == [0, 2]
    user.press("Close")
    assert user.state.tab != "text"


@pytest.mark.parametrize("meanwhile", ["nothing", "edit", "turn"])
def test_a_slow_verdict_leaves_the_window_free_and_never_comes_late(user, monkeypatch, meanwhile):
    panel, release, judge = take(user, 3), threading.Event(), Labelings._judge
    monkeypatch.setattr(Labelings, "_judge", lambda *given: release.wait(60) and judge(*given))
    user.press("Triangle")
    user.press("Check")
    assert panel.feedback.text() == "Checking…"
    if meanwhile == "edit":
        user.press("Three in line")
    elif meanwhile == "turn":
        user.press("Next")
    scene = user.state
    release.set()
    user.qtbot.waitUntil(lambda: panel.tutor._runner.idle)
    assert ("Solved" in story(user)) == (meanwhile == "nothing")
    assert user.state == scene


def test_progress_and_the_students_own_construction_outlive_the_lesson_and_the_window(launch):
    first = launch()
    take(first)
    pick(first, "Well over 50%")
    first.press("Next")
    first.click(first.handle(0))
    own = first.state
    first.press("Solution")
    first.press("Next")
    first.click(first.pixel((0.3, 2.1)))
    unchecked = first.state
    first.press("Close")
    first.window.close()
    second = launch()
    documents.open_deck(second.window, a_lesson())
    assert second.state == unchecked and len(unchecked.points) == 3
    second.press("Back")
    assert second.state == own and "You have seen a solution" in story(second)
    second.press("Back")
    assert "Right" in story(second)


def test_a_launch_offers_the_first_lesson_and_later_the_one_under_way(user):
    lessons.offer(user.window, is_first_launch=False)
    assert not user.message
    lessons.offer(user.window, is_first_launch=True)
    user.session.switch("erm")
    assert not user.message
    lessons.offer(user.window, is_first_launch=True)
    user.press("Start lesson 0")
    title = user.session.workspace.document.deck.title
    user.press("Next")
    user.press("Close")
    lessons.offer(user.window, is_first_launch=False)
    assert title.startswith("0.") and title in user.message
    user.press("Continue")
    assert user.session.workspace.document.page == 1


def test_a_whole_lesson_by_keyboard_leads_to_the_next(user):
    panel = begin(user, 1)

    def press(widget):
        assert widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.accessibleName()
        widget.setFocus()
        user.qtbot.keyClick(widget, Qt.Key.Key_Space)

    for step in user.session.workspace.document.deck.scenes:
        if step.asks:
            answer = step.prediction and panel.options[step.prediction.answer - 1][0]
            press(answer or panel.buttons["Solution"])
        assert not set(story(user)) & set("$\\")
        assert not step.prediction or user.window.focusWidget() is panel.buttons["Next"]
        press(panel.buttons["Next"])
    if panel.tutor.attempt.reviewing:
        press(panel.buttons["Next"])
    assert user.session.workspace.document.deck.title.startswith("2.")
    assert "(finished, " in lesson_entry(user, 1).text()
    assert "\t" not in lesson_entry(user, 1).text()


def test_help_lists_the_menus_keys_and_the_figures(user):
    page = help.keys_page(user.window)
    assert native("<td>Ctrl+D</td><td>Add this scene to the deck</td>") in page
    assert native("<td>Shift+Enter</td>") in page and help.version()[0].isdigit()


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
    text = take(user, steps=[{"tab": "erm", "text": r"The chance $\eta(x)$."}]).text
    text.repaint()
    box = next(box for box, tex in text._symbols if "eta" in tex)
    assert "Chance of +1" in text.tip_at(box.center())
    user.key(Qt.Key.Key_F1)
    (dialog,) = user.visible(GlossaryDialog)
    user.qtbot.keyClicks(dialog.search, "rho")
    shown = [entry.name for entry, row in dialog.rows.items() if row.isVisible()]
    assert shown == ["Distribution of the inputs"]
