"""Opens the window, and ends the process when it closes."""

import gc
import importlib
import os
import signal
import sys
import threading
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, QTimer

from erm_gui.course import bundled
from erm_gui.course.files import ENDINGS, find_deck
from erm_gui.qt import platform
from erm_gui.qt.commands import documents
from erm_gui.qt.live.autosave import Autosave
from erm_gui.qt.paint import maths
from erm_gui.qt.preferences import recall, remember
from erm_gui.qt.window import Window
from erm_gui.tabs import TITLES, tab_named
from erm_gui.theory import compiled

_LOADED_AHEAD = ("pyqtgraph", "scipy.special", "contourpy", "scipy.spatial", "scipy.optimize")


def _warm_up() -> None:
    """Load what the other tabs will need, while the user looks at the first."""
    compiled.prepare()
    maths.warm_up()
    for module in _LOADED_AHEAD:
        importlib.import_module(module)
    for name in TITLES:
        tab_named(name)
    gc.freeze()  # else each full collection walks all of those modules, and drops frames


def open_window(scene: str | None = None) -> Window:
    """Show the window as it was left, or with a bundled scene or a file."""
    is_file = scene is not None and scene not in bundled.titles()
    is_table = (
        is_file and Path(str(scene)).is_file() and Path(str(scene)).suffix.lower() not in ENDINGS
    )
    deck = find_deck(scene) if scene and not is_table else None  # refuses before a window opens
    compiled.use_helper_process()
    sys.setswitchinterval(0.0005)  # the GUI thread gets the interpreter back within a frame
    window = Window(Autosave(for_another_file=scene is not None))
    window.show()
    if scene and is_table:
        documents.open_file(window, Path(scene))
    elif scene and deck:
        saves_back = is_file and scene.lower().endswith(".json")
        documents.open_deck(window, deck, Path(scene).absolute() if saves_back else None)
        if scene in TITLES:
            window.session.autoplay()
    elif not recall("welcomed", False):
        remember("welcomed", True)
        window.canvas.invitation = "Click a point to flip its label"
    warm_up = threading.Thread(target=_warm_up, name="warm-up", daemon=True)
    window.canvas.finished.connect(
        lambda: QTimer.singleShot(50, warm_up.start), Qt.ConnectionType.SingleShotConnection
    )
    return window


def run(scene: str | None) -> None:
    app = platform.start()
    window = open_window(scene)

    def survive(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        traceback.print_exception(error)
        window.banner.apologise(error)

    sys.excepthook = survive
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = app.exec()
    sys.stdout.flush()
    os._exit(status)  # all is saved, and a compiled kernel in mid-run cannot be interrupted
