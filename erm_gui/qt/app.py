"""Opens the window, and ends the process when it closes."""

import gc
import importlib
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from types import TracebackType
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QIcon

from erm_gui.course import bundled
from erm_gui.course.files import find_deck, is_table
from erm_gui.course.workspace import Workspace
from erm_gui.qt import platform
from erm_gui.qt.commands import documents, lessons, points
from erm_gui.qt.live.autosave import Autosave
from erm_gui.qt.preferences import recall, remember
from erm_gui.qt.typeset import maths
from erm_gui.qt.window import Window
from erm_gui.tabs import TITLES, opening, results
from erm_gui.theory import compiled

_LOADED_AHEAD = (
    "scipy.special",
    "contourpy",
    "scipy.spatial",
    "scipy.optimize",
    "erm_gui.scene.tables",
)
_COMPUTED_AHEAD = ("erm", "rademacher")  # between them, they load the half-planes' kernels


def _warm_up() -> None:
    """Load what the other tabs will need, while the user looks at the first."""
    threading.Thread(target=compiled.prepare, name="compile", daemon=True).start()
    maths.warm_up()
    for module in _LOADED_AHEAD:
        importlib.import_module(module)
    for name in TITLES:
        opening(name)
    with suppress(RuntimeError):  # the window closed while the kernels were compiling
        for name in _COMPUTED_AHEAD:
            next(results(opening(name)))
    gc.freeze()  # else each full collection walks all of those modules, and drops frames


def _start_warm_up() -> None:
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()


class _Opening(NamedTuple):
    run: Callable[[Window], None]
    in_the_way: Callable[[Workspace], object]  # it would replace some of this workspace's work


def _opening(scene: str) -> _Opening:
    """Read a bundled scene or a file, so that a bad one is refused before a window opens."""

    def has_work(workspace: Workspace) -> object:
        return workspace.document.unsaved or workspace.work

    path = None if scene in bundled.titles() else Path(scene)
    if path and is_table(path):
        return _Opening(lambda window: points.open_table(window, path), has_work)
    deck = find_deck(scene)
    return _Opening(
        lambda window: documents.open_deck(window, deck, path),
        has_work if documents.is_lone(deck, path) else lambda w: w.document.unsaved,
    )


def open_window(scene: str | None = None) -> Window:
    """Show the window as it was left, or with a bundled scene or a file."""
    opener = _opening(scene) if scene else None
    platform.switch_threads_often()
    gc.set_threshold(2000, 10, 200)  # no full collection amid the imports of the warm-up
    window = Window(Autosave(opener.in_the_way) if opener else Autosave())
    window.show()
    if opener:
        opener.run(window)
    else:
        if is_first := not recall("welcomed", False):
            remember("welcomed", True)
            window.canvas.invitation = "Click a point to flip its label"
        lessons.offer(window, is_first)
    if scene in TITLES:
        window.session.autoplay()
    once = Qt.ConnectionType.SingleShotConnection
    window.canvas.finished.connect(lambda: QTimer.singleShot(50, _start_warm_up), once)
    return window


def run(scene: str | None) -> None:
    app = platform.start()
    app.setWindowIcon(QIcon(str(files("erm_gui_resources") / "icon.png")))
    window = open_window(scene)
    app.file_opened.connect(lambda path: documents.open_file(window, path))

    def survive(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        traceback.print_exception(error)
        window.banner.apologise(error)

    sys.excepthook = survive
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = app.exec()
    compiled.stop()
    sys.stdout.flush()
    platform.end(status)  # all is saved, and a compiled kernel in mid-run cannot be interrupted
