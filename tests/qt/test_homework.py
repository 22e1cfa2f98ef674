"""A lecturer sets questions in the window, and a student answers them."""

import pytest
from PySide6.QtWidgets import QInputDialog, QLineEdit

from erm_gui.course import bundled
from erm_gui.course.files import read_deck
from erm_gui.course.homework.gradebook import graded
from erm_gui.course.homework.handout import handout_of
from erm_gui.course.step_controls import for_an_exercise
from erm_gui.qt.commands import documents, homework
from erm_gui.qt.dialogs.check_form import CHECKS, CheckForm
from erm_gui.qt.dialogs.question import QuestionDialog
from erm_gui.tabs import opening
from tests.course.a_lesson import a_lesson


@pytest.fixture
def where(monkeypatch, tmp_path):
    """Each file dialog takes the name that it suggests."""
    for module in (documents, homework):
        monkeypatch.setattr(module, "ask_where", lambda _, title, name: tmp_path / name)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, text: (" Ada  Lovelace", True))
    return tmp_path


def ask(user, text, kind, entry="Add a question"):
    user.menu(entry)
    (dialog,) = user.visible(QuestionDialog)
    dialog.text.setPlainText(text)
    dialog.kind.setCurrentIndex(dialog.kind.findData(kind))
    dialog.kind.activated.emit(0)
    return dialog


def press(user, text):
    user.press(text)
    user.settle()


def set_homework(user):
    user.session.set("points", "two")
    dialog = ask(user, "Shatter three.", "goal")
    dialog.form.fields["points"].setText("3")
    user.session.set("points", "line")
    press(user, "Take the scene on show as the solution")
    assert dialog.verdict.text().startswith("Not taken") and "6 of the 8" in dialog.verdict.text()
    user.session.set("points", "triangle")
    press(user, "Take the scene on show as the solution")
    assert dialog.verdict.text().startswith("Taken")
    press(user, "Done")
    user.session.set("points", "inside")
    dialog = ask(user, "Shattered?", "prediction")
    dialog.options[0].setText("Yes")
    dialog.options[2].setText("No")
    press(user, "Done")
    assert "mark the right one" in dialog.verdict.text()
    dialog.right.button(2).setChecked(True)
    press(user, "Done")


def test_from_the_window_to_the_handout_to_answers_to_marks(user, where):
    set_homework(user)
    user.menu("Save")
    user.menu("Make the handout")
    assert user.message == "Wrote deck-handout.json."
    first, second = (lesson := read_deck(where / "deck.json")).scenes
    assert (len(first.state.points), len(first.goal.solution.points)) == (2, 3)
    assert (second.prediction.answer, second.state.revealed) == (2, 0)

    documents.open_file(user.window, where / "deck-handout.json")
    user.settle()
    tutor = user.window.lesson.tutor
    user.click(user.pixel((0.3, 2.1)))
    user.press("Next")
    for option in (0, 1):
        tutor.pick(option)
        user.session.hide_or_reveal()
        assert user.state.revealed == 0
    assert not user.window.menus.actions["Edit the lesson"].isEnabled()
    user.press("Close")
    documents.open_file(user.window, where / "deck-handout.json")
    user.settle()
    user.press("Summary")
    assert "Answered: 2 of 2" in user.window.lesson.summary.text()
    user.press("Save my answers…")
    (row,) = graded(lesson, [path := where / "Ada-Lovelace-answers.json"])
    assert (row.student, row.score) == ("Ada Lovelace", 2)
    documents.open_file(user.window, path)
    user.settle()
    assert len(user.state.points) == 3 and tutor.progress.records[1].picks == (1,)


def test_a_question_can_be_edited_tried_and_not_saved_broken(user, where):
    set_homework(user)
    user.session.turn(-1)
    dialog = ask(user, "Shatter two.", "goal", "Edit this question")
    dialog.form.fields["points"].setText("2")
    press(user, "Done")
    assert "solution does not pass" in dialog.verdict.text()
    dialog.form.fields["points"].setText("3")
    press(user, "Done")
    assert [s.text for s in user.session.workspace.document.deck.scenes] == [
        "Shatter two.",
        "Shattered?",
    ]
    user.session.set("view", "growth")
    user.menu("Save")
    assert "no longer fits" in user.message and not (where / "deck.json").exists()
    user.menu("Undo")
    user.menu("Save")
    user.menu("Edit the lesson")
    user.press("Solution")
    user.settle()
    user.menu("Edit the lesson")
    assert len(user.state.points) == 2 and not user.session.workspace.document.unsaved


def test_save_in_a_handout_saves_the_answers(user, where):
    documents.open_deck(user.window, handout_of(a_lesson()))
    user.window.lesson.tutor.pick(1)
    user.menu("Save")
    assert read_deck(where / "Ada-Lovelace-answers.json").scenes[0].picked == 2


@pytest.mark.parametrize("name", CHECKS)
def test_every_check_has_a_form_with_its_fields(qtbot, name):
    kind = CHECKS[name]
    form = CheckForm(opening(kind.tab).replace(view=kind.view), None)
    form.choice.setCurrentIndex(form.choice.findData(name))
    form.choice.activated.emit(0)
    assert {"name", *form.fields} == set(kind.model_fields)
    assert all(isinstance(f, QLineEdit) or f.count() > 1 for f in form.fields.values())


def test_the_bundled_checks_come_back_from_their_forms_unchanged(qtbot):
    steps = [s for name in bundled.deck_titles() for s in bundled.deck(name).scenes if s.goal]
    assert [CheckForm(s.state, s.goal.check).check() for s in steps] == [
        s.goal.check for s in steps
    ]


def test_the_game_can_be_played_as_an_exercise():
    moves = for_an_exercise(opening("shattering").replace(view="game"), ())
    assert moves == ["Pick the hardest labeling", "Go on to one more point", "Back to my points"]
