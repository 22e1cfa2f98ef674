from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from erm_gui.course.files import deck_in_picture
from erm_gui.figure import Curve
from erm_gui.qt.commands import documents
from erm_gui.qt.dialogs.export import ExportDialog
from tests.course.a_lesson import a_lesson

Key = Qt.Key


def titles(user):
    return [user.window.deck.list.item(i).text() for i in range(user.window.deck.list.count())]


def test_presenter_mode_leaves_only_the_live_figure(user):
    user.key(Key.Key_F5)
    assert user.window.isFullScreen()
    assert not user.window.controls.isVisible()
    labels = user.state.points.labels
    user.click(user.handle(0))
    assert user.state.points.labels != labels
    user.key(Key.Key_H)
    assert user.state.revealed == 0
    user.key(Key.Key_Escape)
    assert not user.window.isFullScreen()
    assert user.window.controls.isVisible()


def test_one_key_hides_and_shows_the_answer(user):
    user.key(Key.Key_H)
    assert "14" not in user.figure.headline + user.figure.explanation + user.figure.formula
    user.key(Key.Key_H)
    assert "14 of 16" in user.figure.headline


def test_curves_are_revealed_one_at_a_time(user):
    user.session.set("view", "growth")
    user.settle()
    user.key(Key.Key_H)
    counts = []
    while user.state.revealed is not None:
        counts.append(sum(isinstance(mark, Curve) for mark in user.figure.panels[-1].marks))
        user.key(Key.Key_R)
    assert len(set(counts)) >= 4
    assert counts == sorted(counts)


def test_a_deck_is_built_reordered_renamed_and_replayed(user):
    first = user.state
    user.menu("Add this scene to the deck")
    user.menu("Overfitting")
    user.press("Add scene")
    user.window.deck.list.item(1).setText("<b>Balls</b>")
    user.press("Move up")
    assert titles(user)[0] == "<b>Balls</b>"
    user.session.set("n", 5)
    second = user.state
    user.key(Key.Key_PageDown)
    assert user.state == first
    user.key(Key.Key_PageUp)
    assert user.state == second
    user.press("Remove")
    assert len(titles(user)) == 1
    user.menu("Undo")
    assert len(titles(user)) == 2


def test_the_copied_figure_is_slide_sized_and_carries_its_scene(user):
    user.menu("Copy the figure")
    user.settle()
    clipboard = QGuiApplication.clipboard()
    assert clipboard.image().size().toTuple() == (1920, 1080)
    assert (
        deck_in_picture(bytes(clipboard.mimeData().data("image/png").data())).scenes[0].state
        == user.state
    )
    user.menu("Copy the formula as LaTeX")
    assert r"\mathcal{F}" in clipboard.text()
    clipboard.clear()


def test_the_theme_is_remembered(launch):
    launch().menu("Dark")
    user = launch()
    assert user.canvas.grab().toImage().pixelColor(2, 2).lightness() < 40


def test_removing_a_scene_shows_the_one_that_takes_its_place(user):
    user.menu("Open the lecture")
    second = user.session.workspace.document.deck.scenes[1]
    user.press("Remove")
    assert user.state == second.state


def test_on_a_small_screen_the_side_panels_take_turns(user):
    documents.open_deck(user.window, a_lesson())
    user.window.resize(640, 360)  # 1280×720 at a scale of 2
    user.qtbot.waitUntil(user.window.swap.isVisible)
    assert user.window.size().toTuple() == (640, 360) and not user.window.controls.isVisible()
    user.press("Controls")
    assert user.window.controls.isVisible() and not user.window.lesson.isVisible()
    assert ExportDialog(user.window, user.session, "light").minimumSizeHint().width() < 640
