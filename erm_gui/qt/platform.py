"""Starts Qt, with a message in place of an abort when it cannot."""

import ctypes
import os
import sys
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QLibrary,
    QLibraryInfo,
    QMessageLogContext,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QFontDatabase
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    file_opened = Signal(Path)  # from the Finder or the Dock

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def switch_threads_often() -> None:
    """A waiting thread claims the interpreter only after an interval without a release.

    NumPy releases and retakes it so quickly that with a long interval the GUI thread starves.
    """
    if sys.platform == "win32":  # which waits whole milliseconds, so that less would be a busy loop
        ctypes.windll.winmm.timeBeginPeriod(1)  # or it rounds each wait up to 16 ms
        sys.setswitchinterval(1e-3)
    else:
        sys.setswitchinterval(5e-6)


def start_without_display() -> None:
    if QApplication.instance():
        return
    QApplication(["erm-gui", "-platform", "offscreen"])
    if sys.platform == "win32":  # where offscreen knows no fonts for the scripts that ours lacks
        os.environ["QT_QPA_FONTDIR"] = folder = os.getenv("SYSTEMROOT", "C:/Windows") + "/Fonts"
        for collection in Path(folder).glob("*.ttc"):  # Qt passes over these, and so over Chinese
            QFontDatabase.addApplicationFont(str(collection))


def _explain(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if kind != QtMsgType.QtFatalMsg:
        return
    plugins = QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)
    plugin = QLibrary(f"{plugins}/platforms/libqxcb.so")
    if plugin.load():
        why = (
            "no display was found. Run it on a desktop, or use 'erm-gui export', which needs none."
        )
    else:
        missing = plugin.errorString().rpartition("libqxcb.so: ")[2].strip("()")
        why = (
            f"{missing}. On Debian or Ubuntu, 'python3 scripts/start.py' in a checkout installs it."
        )
    print("erm-gui: cannot open a window:", why, file=sys.stderr, flush=True)
    os._exit(1)  # Qt would abort on return


def start() -> Application:
    # Qt's own message blames one library, whatever the cause.
    previous = qInstallMessageHandler(_explain if sys.platform == "linux" else None)
    # macOS announces each argument as a file to open, and Qt passes over those that it is given.
    app = Application(["erm-gui", *sys.orig_argv[1:]])
    qInstallMessageHandler(previous)
    if sys.platform == "win32":  # where a copied figure would otherwise go with the process
        app.aboutToQuit.connect(lambda: ctypes.windll.ole32.OleFlushClipboard())
    return app


def end(status: int) -> None:
    """End the process at once, whatever its threads are doing."""
    if sys.platform == "win32":  # `_exit` unloads each DLL, which can wait on a dead thread's lock
        ctypes.windll.kernel32.TerminateProcess(ctypes.c_void_p(-1), status)
    os._exit(status)
