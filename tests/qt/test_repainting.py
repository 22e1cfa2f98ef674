"""The canvas repaints only what changed, and the screen must still show the whole figure."""

import random

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QImage, QRegion
from PySide6.QtWidgets import QApplication

from erm_gui.figure import Points
from erm_gui.figure.own_words import with_annotation
from erm_gui.scene.controls import Slider
from erm_gui.scene.words import Annotation
from erm_gui.tabs import TITLES, opening, tab_named, view_of

VIEWS = [(tab, view) for tab in TITLES for view in tab_named(tab).views]


def pixels(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGB32)
    return pg.functions.ndarray_from_qimage(image)[..., :3].astype(int)


def stale_pixels(user):
    """Count where the screen differs from the same canvas painted whole."""
    user.settle()
    user.window.banner.hide()
    for _ in range(3):
        QApplication.processEvents()

    def screen():
        canvas = QRect(user.viewport.mapTo(user.window, QPoint()), user.viewport.size())
        return pixels(user.window.screen().grabWindow(user.window.winId()).copy(canvas))

    shown = screen()
    user.viewport.repaint()
    assert shown.std() > 10
    return int((np.abs(shown - screen()).max(axis=2) > 48).sum())


def visit(user, state):
    user.session.jump(lambda workspace: workspace.visiting(state))
    user.settle()


def handles(user):
    return [
        user.canvas.mapFromScene(*at)
        for placed in user.panels
        for mark in placed.panel.marks
        if isinstance(mark, Points) and mark.touch and mark.touch.drag
        for at in placed.to_slide(mark.at).tolist()
    ]


@pytest.mark.parametrize(("tab", "view"), VIEWS)
def test_no_gesture_leaves_stale_pixels(user, tab, view):
    rng = random.Random(tab + view)
    user.window.resize(790, 590)  # within the test screen
    state = opening(tab).adjusted("view", view)
    note = Annotation(view=view, at=(0.5, 0.5), to=(1.0, 0.2), text="Look here")
    visit(user, with_annotation(state, 0, note))

    def drag():
        start = rng.choice(handles(user) or [QPoint(200, 200)])
        user.drag(start, start + QPoint(rng.randint(-60, 60), rng.randint(-60, 60)), steps=2)

    def hover():
        user.qtbot.mouseMove(user.viewport, QPoint(rng.randrange(540), rng.randrange(100, 450)))

    def nudge():
        state = user.state
        names = [n for n, c in state.controls.items() if isinstance(c, Slider) and state.shows(n)]
        value = state.settings[name := rng.choice(names or ["seed"])]
        user.session.set(name, value - 1 if isinstance(value, int) else 0.9 * value)

    def click():
        user.click(rng.choice(handles(user) or [QPoint(200, 250)]))

    def hide():
        user.session.hide_or_reveal()

    def crosshair():
        user.key(Qt.Key.Key_Right)

    acts = [drag, hover, nudge, click, hover, hide, hide, crosshair, drag, user.session.undo]
    for act in acts + ([user.session.step] if view_of(state).playback else []):
        act()
        assert stale_pixels(user) == 0, act.__name__


class Painted(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.region = QRegion()
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.region |= event.region()
        return False


def test_dragging_a_memorised_point_leaves_most_of_its_plane_alone(user):
    visit(user, opening("overfitting"))
    start = user.handle()
    user.drag(start, start + QPoint(8, 0))
    user.settle()
    user.qtbot.wait(20)
    painted, plane = Painted(user.viewport), user.canvas.mapFromScene(user.panels[0].rect)
    user.drag(user.handle(), user.handle() + QPoint(8, 0))
    user.settle()
    user.qtbot.wait(20)
    parts, whole = painted.region & plane.boundingRect(), plane.boundingRect()
    area = sum(part.width() * part.height() for part in parts)
    assert 0 < area < 0.3 * whole.width() * whole.height()
