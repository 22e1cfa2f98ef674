"""Runs slow work, such as an export, behind a progress bar that can cancel it."""

import threading
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QPushButton, QWidget

T = TypeVar("T")
Work = Generator[float, None, T]  # yields the share that is done, and can be stopped at a yield


def at_once(function: Callable[..., T], *arguments: object) -> Work[T]:
    """Return work that is a single call."""
    yield 0.0
    return function(*arguments)


class Task(QWidget):
    """A strip for the status bar. Once it has `ended`, it has the work's `result` or `error`."""

    ended = Signal()
    _advanced = Signal(int)

    def __init__(self, title: str, work: Work[Any]) -> None:
        super().__init__()
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None
        bar, cancel = QProgressBar(), QPushButton("Cancel")
        bar.setFixedSize(140, 8)
        bar.setTextVisible(False)
        bar.setAccessibleName(title)
        self.setFixedHeight(self.fontMetrics().height())  # a taller strip would move the figure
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

    def _work(self, work: Work[Any]) -> None:
        try:
            while not self.cancelled:
                self._advanced.emit(round(100 * next(work)))
        except StopIteration as end:
            self.result = end.value
        except Exception as error:
            self.error = error
        work.close()
        with suppress(RuntimeError):  # the window has gone
            self.ended.emit()
