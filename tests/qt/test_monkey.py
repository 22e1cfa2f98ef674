"""Random use of the real window. ERM_GUI_ACTIONS and ERM_GUI_SEED set a longer or another run."""

import os
import random
import threading
import time
from collections import Counter
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtWidgets import QApplication, QPushButton

from erm_gui.course import bundled
from erm_gui.course.deck import Deck
from erm_gui.qt.commands import documents, output, points
from erm_gui.qt.dialogs.columns import ColumnsDialog
from erm_gui.qt.export import Options
from erm_gui.qt.panels.class_field import ClassField
from erm_gui.qt.panels.fields import Field, OneOfField, ToggleField
from erm_gui.qt.targets import stops
from erm_gui.qt.theme import Look
from erm_gui.tabs import ALL_TITLES, figure_of, view_of
from tests.figures import check_sound, contents
from tests.qt.test_gestures import scroll

KEYS = [
    *(getattr(Qt.Key, f"Key_{name}") for name in [*"HRPVNBCETA2", "Period", "Comma", "Space"]),
    *(Qt.Key.Key_Return, Qt.Key.Key_Delete, Qt.Key.Key_Left, Qt.Key.Key_Up),
    *(Qt.Key.Key_PageDown, Qt.Key.Key_PageUp, Qt.Key.Key_Right, Qt.Key.Key_Escape),
]
MENUS = [
    "Undo",
    "Redo",
    "Reset this tab",
    "Add this scene to the deck",
    "Swap +1 and −1",
    "See all",
    "Present",
    "Add a text scene",
    "Speaker notes",
    "Show the caption",
    *ALL_TITLES.values(),
]
WORDS = ["", "Mine", r"$E_{\mathrm{in}}(g)$", r"$\nope$", "- one\n- two\n$x$", "long " * 400]
WEIGHTS = {
    "click": 20,
    "drag": 14,
    "wheel": 4,
    "key": 16,
    "menu": 10,
    "button": 14,
    "control": 18,
    "write": 6,
    "scene": 1,
    "table": 0.5,
    "round_trip": 0.5,
    "undo": 1.5,
    "rest": 0.5,
}


class Monkey:
    def __init__(self, user, folder, seed):
        self.user, self.folder, self.random = user, folder, random.Random(seed)

    def pixel(self):
        canvas = self.user.canvas
        if len(handles := stops(self.user.panels)) and self.random.random() < 0.6:
            return canvas.mapFromScene(QPointF(*handles[self.random.randrange(len(handles))]))
        return QPoint(
            self.random.randrange(1, canvas.width()), self.random.randrange(1, canvas.height())
        )

    def click(self):
        right = self.random.random() < 0.25
        self.user.click(
            self.pixel(), Qt.MouseButton.RightButton if right else Qt.MouseButton.LeftButton
        )

    def drag(self):
        self.user.drag(self.pixel(), self.pixel(), steps=2)

    def wheel(self):
        scroll(self.user, self.pixel(), self.random.randint(-12, 12))

    def key(self):
        self.user.key(self.random.choice(KEYS))

    def menu(self):
        self.user.menu(self.random.choice(MENUS))

    def button(self):
        if buttons := self.user.visible(QPushButton):
            self.random.choice(buttons).click()

    def write(self):
        if (editor := self.user.window.editor).writing:
            editor.text.setPlainText(self.random.choice(WORDS))
            editor.accept()

    def names(self):
        return [name for name in (*view_of(self.user.state).controls, "seed") if type(name) is str]

    def control(self):
        if not (fields := self.user.visible(Field)):
            is_bare = self.user.window.presenter.slide_only or self.user.session.workspace.step
            assert is_bare or not any(map(self.user.state.shows, self.names())), self.user.state
            return
        field = self.random.choice(fields)
        if isinstance(field, ToggleField):
            field.box.click()
        elif isinstance(field, ClassField):
            group = self.random.choice((menu := field.menu()).actions())
            self.random.choice(group.menu().actions()).trigger()
            menu.deleteLater()  # as closing it would
        elif isinstance(field, OneOfField):
            field.combo.activated.emit(self.random.randrange(field.combo.count()))
        else:  # mostly small values, which are quick
            field.slider.setValue(self.random.choice([0, round(1000 * self.random.random() ** 3)]))

    def scene(self):
        documents.open_bundled(self.user.window, self.random.choice(list(bundled.titles())))

    def table(self):
        rows = range(self.random.randint(1, 40))
        cell = self.random.randrange
        points.paste_table(
            self.user.window,
            "x,y,label\n" + "".join(f"{cell(5)},{cell(5)},{cell(2)}\n" for _ in rows),
        )

    def is_quick(self):
        """Come to rest, unless this scene takes too long for a random test."""
        live, deadline = self.user.session.live, time.monotonic() + 2
        self.user.session.pause()
        while (live.computing or self.user.window.tasks.running) and time.monotonic() < deadline:
            self.user.qtbot.wait(2)
        return not (live.computing or self.user.window.tasks.running) and bool(live.figure.panels)

    def round_trip(self):
        if self.is_quick():
            state, path = (
                self.user.state,
                self.folder / f"a.{self.random.choice(['png', 'svg', 'pdf', 'json'])}",
            )
            output.start_export(
                self.user.window,
                Deck.of(state),
                path,
                Options.sized("320x180", Look(), embed_data=True),
            )
            self.user.settle()
            self.user.menu("Reset this tab")
            documents.open_file(self.user.window, path)
            self.user.settle()
            assert self.user.state == state

    def undo(self):
        session = self.user.session
        before = session.workspace
        session.set("seed", (session.state.seed + 1) % 1000)
        after = session.workspace
        session.undo()
        assert session.workspace == before
        session.redo()
        assert session.workspace == after

    def rest(self):
        if self.is_quick():
            assert contents(self.user.figure) == contents(figure_of(self.user.state))


def resident_mb():
    status = Path("/proc/self/statm")
    return int(status.read_text().split()[1]) // 256 if status.exists() else None


def test_random_use_breaks_nothing(user, tmp_path, monkeypatch):
    monkeypatch.setattr(ColumnsDialog, "exec", lambda dialog: True)
    monkey = Monkey(user, tmp_path, int(os.environ.get("ERM_GUI_SEED", "1")))
    faults, done, started = [], Counter(), time.monotonic()
    user.session.live.failed.connect(faults.append)
    for step in range(1, int(os.environ.get("ERM_GUI_ACTIONS", "500")) + 1):
        (name,) = monkey.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        getattr(monkey, name)()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        done[name] += 1
        if faults:
            raise AssertionError(f"action {step}: {user.session.live.drawn!r}") from faults[0]
        check_sound(user.session.live.figure)
        assert not user.window.banner.details, user.window.banner.details
        if step % 2500 == 0:
            seconds, threads = time.monotonic() - started, threading.active_count()
            print(step, f"{seconds:.0f} s, {resident_mb()} MB, {threads} threads", flush=True)
    print(dict(done))
    user.menu("Shattering")
    user.menu("Reset this tab")
    user.window.close()
    user.qtbot.waitUntil(
        lambda: not any(timer.isActive() for timer in user.window.findChildren(QTimer)),
        timeout=60_000,
    )
