"""Puts the slide on the projector and the speaker's view on the laptop, and takes them back."""

from PySide6.QtCore import QByteArray, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from erm_gui.qt.preferences import recall, remember

_FULL = Qt.WindowState.WindowFullScreen
_SWAPPED = "screens swapped"
_SETTLE_MS = 300  # a screen that is plugged in finds its place a moment later


def _fill(window: QWidget, screen: QScreen) -> None:
    if window.screen() is not screen:
        window.setWindowState(Qt.WindowState.WindowNoState)  # or it could not be moved
    if window.screen() is not screen or not window.isVisible():
        window.setScreen(screen)
        window.setGeometry(screen.geometry())
    window.setWindowState(window.windowState() | _FULL)
    window.show()


class Screens(QObject):
    def __init__(self, window: QWidget, speaker: QWidget) -> None:
        super().__init__(window)
        self._window, self._speaker = window, speaker
        self._before: tuple[QScreen, QByteArray] | None = None  # while presenting
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._arrange)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            for signal in (app.screenAdded, app.screenRemoved, app.primaryScreenChanged):
                signal.connect(self._on_screens)

    def take(self) -> None:
        self._before = self._window.screen(), self._window.saveGeometry()
        self._arrange()

    def give_back(self) -> None:
        before, self._before, window = self._before, None, self._window
        self._speaker.hide()
        window.setWindowState(window.windowState() & ~_FULL)
        if before and window.screen() is not before[0]:
            window.restoreGeometry(before[1])

    def swap(self) -> None:
        if self._speaker.isVisible():
            remember(_SWAPPED, not recall(_SWAPPED, False))
            self._arrange()

    def _on_screens(self) -> None:
        self._settle.start()

    def _arrange(self) -> None:
        """The laptop is the primary screen. A screen that mirrors it is no second screen."""
        if not self._before:
            return
        laptop, own = QGuiApplication.primaryScreen(), self._window.screen()
        apart = [
            s for s in QGuiApplication.screens() if not s.geometry().intersects(laptop.geometry())
        ]
        if apart:
            hall = own if own in apart else apart[0]
            if recall(_SWAPPED, False):
                laptop, hall = hall, laptop
            _fill(self._speaker, laptop)
            _fill(self._window, hall)
        else:
            self._speaker.hide()
            _fill(self._window, own)
        self._window.activateWindow()
