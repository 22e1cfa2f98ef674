"""What users feel: frames, stalls, launch and idling, in the real window. Wall-clock times."""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import erm_gui
from benchmarks.matplotlib_peer import canvas_like
from erm_gui.course import bundled
from erm_gui.figure import Points
from erm_gui.qt.app import open_window
from erm_gui.qt.commands import output, points
from erm_gui.qt.export import Options
from erm_gui.qt.panels.fields import NumberField
from erm_gui.scene.points import PointSet
from erm_gui.tabs import TITLES, opening
from erm_gui.theory import CLASSES

_OURS = """
import os
from PySide6.QtWidgets import QApplication
from erm_gui.cli import main
run = QApplication.exec
def watched(app):
    (window,) = (w for w in app.topLevelWidgets() if hasattr(w, "canvas"))
    window.canvas.finished.connect(lambda: os._exit(0))
    return run()
QApplication.exec = watched
main([])
"""
_MATPLOTLIB = """
import os, matplotlib
matplotlib.use("QtAgg")
import matplotlib.pyplot as plt
figure, axes = plt.subplots(figsize=(12.8, 7.2))
axes.plot([0, 1], [0, 1])
figure.canvas.mpl_connect("draw_event", lambda event: os._exit(0))
plt.show()
"""


def _median_ms(act, repeats):
    times = []
    for step in range(repeats):
        started = time.perf_counter()
        act(step)
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


def _wait(seconds, until=lambda: False):
    loop, timer = QEventLoop(), QTimer(interval=20)
    timer.timeout.connect(lambda: until() and loop.quit())
    timer.start()
    QTimer.singleShot(round(1000 * seconds), loop, loop.quit)
    loop.exec()


def _rest(window):
    live = window.session.live
    _wait(300, lambda: not (live.computing or window.tasks.running) and live.runner.idle)


def _gesture(window, path):
    """Return the name of the scene's main gesture, and a function that moves it one step.

    No two paths take a point to the same place, so that its result is never remembered.
    """
    canvas, left = window.canvas, Qt.MouseButton.LeftButton
    for placed in canvas.placed_panels():
        handles = [m for m in placed.panel.marks if isinstance(m, Points) and m.touch]
        for mark in sorted(handles, key=lambda mark: -len(mark.at)):  # the sample first
            if mark.touch.drag:
                start = canvas.mapFromScene(QPointF(*placed.to_slide(mark.at)[0]))
                QTest.mousePress(canvas.viewport(), left, pos=start)
                return "drag a point", lambda k, at=start: QTest.mouseMove(
                    canvas.viewport(), at + QPoint(6 + path + k, -k)
                )
    (field,) = (f for f in window.findChildren(NumberField) if f.isVisible() and f.name == "delta")
    return "drag δ", lambda k: field.slider.setValue(300 + path + 10 * k)


def _drag_ms(window, path=0):
    """Return the main gesture's name, and the time from a move to the repaint with its result."""
    name, move = _gesture(window, path)

    def frame(step):
        move(step)
        while not window.session.live.current:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()  # lays the figure out
        QApplication.processEvents()  # paints it, and puts it on the screen

    ours = _median_ms(frame, 50)
    QTest.mouseRelease(window.canvas.viewport(), Qt.MouseButton.LeftButton)
    QApplication.sendEvent(window.canvas.viewport(), QEvent(QEvent.Type.Leave))
    _rest(window)
    return name, ours


def _class_drags(window):
    X, times = np.random.default_rng(3).uniform(-2.7, 2.7, (10, 2)).round(3), {}
    for key in CLASSES:
        state = opening("shattering").replace(hypothesis=key, points=PointSet.of(X, [1, -1] * 5))
        window.session.jump(lambda workspace, state=state: workspace.visiting(state))
        _rest(window)
        times[key] = _drag_ms(window)[1]
    slowest = max(times, key=times.get)
    print(
        f"\nOver the {len(times)} named classes, a drag among 10 points takes a median of "
        f"{statistics.median(times.values()):.0f} ms, and {times[slowest]:.0f} ms for `{slowest}`."
    )


def _frame_times(window, tab):
    session, canvas = window.session, window.canvas
    session.switch(tab)
    rounds = []
    for path in range(5):  # in alternation, since a machine's speed drifts
        session.reset()
        _rest(window)
        peer = canvas_like(session.live.figure, canvas.width(), canvas.height())
        name, ours = _drag_ms(window, path)
        peer.show()
        theirs = _median_ms(lambda _, peer=peer: (peer.draw(), QApplication.processEvents()), 10)
        peer.close()
        rounds.append((ours, theirs))
    ours, theirs = np.median(rounds, axis=0)
    return f"| {TITLES[tab]} | {name} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.1f}× |"


def _longest_stall_ms(window, start):
    ticks, timer = [time.perf_counter()], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    QTimer.singleShot(0, start)
    _wait(0.05)
    _rest(window)
    return 1000 * max(map(float.__sub__, ticks[1:], ticks))


def _stalls(window, folder):
    session, lecture = window.session, bundled.deck(bundled.LECTURE)
    stalls = {
        slide.title: _longest_stall_ms(
            window,
            lambda slide=slide: session.jump(lambda w: w.showing(slide.state.replace(seed=4242))),
        )
        for slide in lecture.scenes
    }
    worst = max(stalls, key=stalls.get)
    exporting = _longest_stall_ms(
        window, lambda: output.start_export(window, lecture, folder / "a.pdf", Options())
    )
    median = statistics.median(stalls.values())
    print(f"| Opening and computing each lecture scene: median | {median:.0f} |")
    print(f"| The same: worst ({worst}) | {stalls[worst]:.0f} |")
    print(f"| Exporting the lecture as a PDF | {exporting:.0f} |")


def _table_stalls(window, folder):
    rng, session, path = np.random.default_rng(5), window.session, folder / "large.csv"
    y = rng.choice([-1, 1], 100_000)
    table = np.column_stack([rng.normal(size=(len(y), 2)) + 0.7 * y[:, None], y])
    np.savetxt(path, table, "%.5g", ",", header="width,height,label", comments="")

    def click():
        middle = window.canvas.mapFromScene(window.canvas.panels[0].rect.center())
        QTest.mouseClick(window.canvas.viewport(), Qt.MouseButton.LeftButton, pos=middle)

    session.jump(lambda workspace: workspace.visiting(opening("erm")))
    _rest(window)
    acts = {
        "opening the table": lambda: points.open_table(window, path),
        "a click": click,
        "undo": session.undo,
        "a zoom": lambda: window.pointer.zoom(1.25),
        "another class": lambda: session.set("hypothesis", "stumps"),
        "the autosave": lambda: _wait(3),
    }
    for name, act in acts.items():
        print(f"| 100,000 points: {name} | {_longest_stall_ms(window, act):.0f} |")
        assert "100,000" in session.live.figure.headline + session.live.figure.explanation


def _launch_ms(script, folder, cold=False):
    def launch(_):
        home = tempfile.mkdtemp(dir=folder)
        caches = {"XDG_CACHE_HOME": home, "NUMBA_CACHE_DIR": home} if cold else {}
        env = os.environ | {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home} | caches
        subprocess.run([sys.executable, "-c", script], env=env, check=True)

    return _median_ms(launch, 9)


def _warm_window():
    window = open_window("shattering")
    window.showNormal()
    window.resize(1920, 1080)
    _wait(300, lambda: window.canvas.panels)
    _wait(0.2)
    _wait(300, lambda: not {"warm-up", "compile"} & {t.name for t in threading.enumerate()})
    return window


def _frames():
    app, window = QApplication([]), _warm_window()
    title = f"Move to repaint, at scale {window.devicePixelRatio():g}"
    print(f"\n| {title} | Gesture | ms | matplotlib, ms | Ratio |\n" + "|---" * 5 + "|")
    for tab in TITLES:
        print(_frame_times(window, tab))
    _class_drags(window)
    window.close()
    app.processEvents()


def main():
    compileall.compile_dir(Path(erm_gui.__file__).parent, quiet=1)  # as pip did for matplotlib
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(XDG_DATA_HOME=name, XDG_CONFIG_HOME=name)
        theirs = _launch_ms(_MATPLOTLIB, folder)
        print(
            "\n| From launch to the first figure | ms | matplotlib, ms | Ratio |\n|---|---|---|---|"
        )
        for label, cold in (("Usual launch", False), ("With no caches", True)):
            ours = _launch_ms(_OURS, folder, cold)
            print(f"| {label} | {ours:.0f} | {theirs:.0f} | {theirs / ours:.2f}× |")

        for scale in ("1", "2"):  # which Qt reads once
            sys.stdout.flush()
            own = {"QT_SCALE_FACTOR": scale, "XDG_DATA_HOME": tempfile.mkdtemp(dir=folder)}
            script = "from benchmarks.window import _frames; _frames()"
            subprocess.run([sys.executable, "-c", script], env=os.environ | own, check=True)

        app, window = QApplication.instance() or QApplication([]), _warm_window()
        print("\n| Longest stall of the GUI thread | ms |\n|---|---|")
        _stalls(window, folder)
        _table_stalls(window, folder)
        _wait(1)
        before = time.process_time()
        loop = QEventLoop()
        QTimer.singleShot(3000, loop.quit)
        loop.exec()
        print(
            f"\nAn idle window used {1000 * (time.process_time() - before):.1f} ms of CPU in 3 s."
        )
        window.close()
        app.processEvents()


if __name__ == "__main__":
    main()
