"""Turns the current scene into the figure on show."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from erm_gui.figure import Figure
from erm_gui.figure.notation import told
from erm_gui.figure.symbols import Notation, notes
from erm_gui.figure.text import literal
from erm_gui.qt.live.runner import Run, Runner
from erm_gui.refusal import Refusal, capitalised
from erm_gui.scene.state import State
from erm_gui.tabs import view_of
from erm_gui.tabs.tab import Job, TableNeeded
from erm_gui.theory import compiled

_PATIENCE = 0.02  # a result within this time appears in the same frame as its gesture


def _notice(headline: str, reason: str) -> Figure:
    return Figure(headline, literal(capitalised(reason).rstrip(".") + "."), [])


class LiveFigure(QObject):
    """`figure` is always drawn from `drawn` and that scene's own result.

    While the result for `state` is on its way, an older pair stays on show. So an outdated verdict
    never stands beside new points.
    """

    changed = Signal()
    failed = Signal(object)  # an unexpected exception

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.runner = Runner(self)
        self.runner.progressed.connect(self._on_progress)
        self.figure = Figure("", "", [])
        self.notation = notes()
        self.state: State | None = None
        self.drawn: State | None = None
        self._result: Any = None
        self._job: Job | None = None
        self._asked: dict[Job, State] = {}
        self.preparing = ""  # says which solver is being compiled, while the figure waits
        self._watch = QTimer(self, interval=250)
        self._watch.timeout.connect(self._watch_compiler)

    @property
    def current(self) -> bool:
        """The figure belongs to the current scene."""
        return self.drawn is self.state

    @property
    def complete(self) -> bool:
        """The figure shows all that the current scene asks for."""
        return self.current and self.figure.progress >= 1

    @property
    def computing(self) -> bool:
        run = self._job and self.runner.run_of(self._job)
        return not (self.current and run and run.complete and self._result is run.result)

    @property
    def refused(self) -> bool:
        """A notice stands in place of the current scene's figure."""
        return self.current and not (self.figure.panels or self.figure.page)

    @property
    def whole(self) -> Figure | None:
        """The current scene as its view draws it, with nothing hidden, once it has a result."""
        if self.state and self.current and not self.refused:
            return view_of(self.state).draw(self.state, self._result)
        return None

    def set_notation(self, notation: Notation) -> None:
        """Take effect with the next `show`."""
        if notation is not self.notation:
            self.notation, self.drawn = notation, None

    def show(self, state: State, ahead: Sequence[State] = ()) -> None:
        """Show a scene, and then compute the scenes `ahead`."""
        self.state, self._job = state, view_of(state).job(state)
        jobs = [self._job, *(view_of(later).job(later) for later in ahead)]
        self._asked = {job: old for job, old in self._asked.items() if self.runner.run_of(job)}
        self._asked[self._job] = state
        self._watch.start()
        if run := self.runner.want(jobs, _PATIENCE):
            self._draw(state, run)
        else:
            self.changed.emit()

    def _watch_compiler(self) -> None:
        if not self.computing:
            self._watch.stop()
        if self.preparing != (notice := compiled.notice() if self.computing else ""):
            self.preparing = notice
            self.changed.emit()

    def _on_progress(self, run: Run) -> None:
        state = self._asked.get(run.job)
        if state and self.state and run.answered.is_set() and view_of(state) is view_of(self.state):
            self._draw(state, run)

    def _draw(self, state: State, run: Run) -> None:
        if state is self.state:
            self._asked = {run.job: state}
        result, error = run.result, run.error
        if state is not self.drawn or result is not self._result or error:
            self.drawn, self._result = state, result
            self.figure = self._excuse(error) if error else self._figure(state, result)
        self.changed.emit()

    def _figure(self, state: State, result: Any) -> Figure:
        try:
            return view_of(state).figure(state, result, self.notation)
        except Exception as error:
            return self._failure(error)

    def _excuse(self, error: Exception) -> Figure:
        if isinstance(error, TableNeeded):
            return _notice("This scene needs its table", f"{error}. Open it, or drop it here")
        if isinstance(error, Refusal):
            return _notice("This scene has no answer", told(str(error), self.notation))
        return self._failure(error)

    def _failure(self, error: Exception) -> Figure:
        self.failed.emit(error)
        return _notice("This scene could not be drawn", "Undo returns to the last one")
