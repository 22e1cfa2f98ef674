"""Runs slow work, such as an export, behind a progress bar that can cancel it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QPushButton, QWidget


class Task(QWidget):
    """A strip for the status bar. The work yields the share that is done, and stops at a yield."""

    ended = Signal(object)  # the exception, or None
    _advanced = Signal(int)

    def __init__(self, title: str, work: Callable[[], Iterator[float]]) -> None:
        super().__init__()
        self.cancelled = False
        bar, cancel = QProgressBar(), QPushButton("Cancel")
        bar.setFixedSize(140, 8)
        bar.setTextVisible(False)
        bar.setAccessibleName(title)
        cancel.setObjectName("small")
        cancel.clicked.connect(self.cancel)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (QLabel(title), bar, cancel):
            row.addWidget(widget)
        self._advanced.connect(bar.setValue)
        self.worker = threading.Thread(target=self._work, args=(work,), name="task", daemon=True)

    def cancel(self) -> None:
        self.cancelled = True
        self.hide()

    def _work(self, work: Callable[[], Iterator[float]]) -> None:
        fault = None
        try:
            for share in work():
                if self.cancelled:
                    break
                self._advanced.emit(round(100 * share))
        except Exception as error:
            fault = error
        with suppress(RuntimeError):  # the window has gone
            self.ended.emit(fault)
