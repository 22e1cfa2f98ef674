"""A real window, and a hand to use it with."""

import gc
import threading

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from erm_gui.figure import Points
from erm_gui.qt.live.autosave import Autosave
from erm_gui.qt.panels.fields import Field
from erm_gui.qt.window import Window

LEFT = Qt.MouseButton.LeftButton


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.session, self.canvas = window.session, window.canvas
        self.viewport = window.canvas.viewport()

    @property
    def state(self):
        return self.session.state

    @property
    def figure(self):
        self.settle()
        return self.session.live.figure

    @property
    def panels(self):
        return self.canvas.placed_panels()

    @property
    def message(self):
        """What the banner says once the tasks have ended. It may pass while a figure computes."""
        self.qtbot.waitUntil(lambda: not self.window.tasks.running, timeout=120_000)
        QApplication.processEvents()
        return self.window.banner.label.text() if self.window.banner.isVisible() else ""

    def settle(self):
        live = self.session.live
        if self.window.tasks.running or live.computing:
            self.qtbot.waitUntil(
                lambda: not (self.window.tasks.running or live.computing), timeout=120_000
            )
        QApplication.processEvents()

    def pixel(self, place, panel=0):
        self.settle()
        return self.canvas.mapFromScene(QPointF(*self.panels[panel].to_slide(place)[0]))

    def handle(self, index=0):
        """Return the pixel of a point that can be dragged."""
        marks = self.figure.panels[0].marks
        return self.pixel(next(m for m in marks if isinstance(m, Points) and m.touch).at[index])

    def click(self, pixel, button=LEFT, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.mouseClick(self.viewport, button, modifier, pixel)

    def drag(self, start, end, steps=5):
        self.qtbot.mousePress(self.viewport, LEFT, pos=start)
        for step in range(1, steps + 1):
            self.qtbot.mouseMove(self.viewport, start + QPoint((end - start) * (step / steps)))
        self.qtbot.mouseRelease(self.viewport, LEFT, pos=end)

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(self.canvas, key, modifier)

    def write(self, text):
        """Replace the text in the editor, and press Done."""
        self.window.editor.text.setPlainText(text)
        self.press("Done")

    def menu(self, name):
        self.window.menus.actions[name].trigger()

    def visible(self, kind):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def press(self, text):
        self.qtbot.mouseClick(next(b for b in self.visible(QPushButton) if b.text() == text), LEFT)

    def field(self, name):
        return next(field for field in self.visible(Field) if field.name == name)


@pytest.fixture
def prompts(monkeypatch):
    """Answers each "Save the changes?" with `prompts.answer`, and counts them."""

    def ask(box):
        ask.count += 1
        return ask.answer

    ask.count, ask.answer = 0, QMessageBox.StandardButton.Discard
    monkeypatch.setattr(QMessageBox, "exec", ask)
    return ask


@pytest.fixture
def launch(qtbot, tmp_path, monkeypatch, prompts):
    """Opens windows, and afterwards checks that they left no thread behind."""
    monkeypatch.setattr("platformdirs.user_data_path", lambda name: tmp_path / "data")
    monkeypatch.setattr("platformdirs.user_config_path", lambda name: tmp_path / "config")
    windows = []

    def open_one(thumbnails=False, **options):
        windows.append(window := Window(Autosave(**options)))
        if not thumbnails:  # which take a process
            window.thumbnails.close()
        window.setWindowState(Qt.WindowState.WindowNoState)  # the test screen is small
        window.resize(1280, 720)
        window.show()
        qtbot.waitExposed(window)
        window.activateWindow()
        user = User(qtbot, window)
        user.settle()
        return user

    yield open_one
    prompts.answer = QMessageBox.StandardButton.Discard
    for window in windows:
        if window.isVisible():
            window.close()
    ours = ("compute", "task", "autosave")
    qtbot.waitUntil(
        lambda: not any(t.name.startswith(ours) for t in threading.enumerate()), timeout=120_000
    )
    for window in windows:
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()


@pytest.fixture
def user(launch):
    return launch()
