"""Takes a student through the lesson that a session holds, and keeps their progress."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from PySide6.QtCore import QObject, Signal

from erm_gui.course import bundled
from erm_gui.course.deck import Deck, Slide
from erm_gui.course.goals import Verdict
from erm_gui.course.goals.check import Check
from erm_gui.course.progress import TRIES, Progress, Record, filed_under
from erm_gui.course.workspace import Workspace
from erm_gui.figure.text import literal
from erm_gui.qt.live.runner import Run, Runner
from erm_gui.qt.live.session import Session
from erm_gui.qt.preferences import recall, remember
from erm_gui.refusal import Refusal
from erm_gui.scene.state import State
from erm_gui.tabs.tab import Job

_KEY, _MOST_LESSONS = "lessons", 100
_PATIENCE = 0.05  # a verdict within this time comes without a "Checking…"

_AGAIN = Verdict(False, "Try once more, with a change. If that fails too, the figure shows why.")


def progress_in(lesson: Deck) -> Progress:
    return Progress.restored(lesson, recall(_KEY, dict[str, object]()).get(filed_under(lesson)))


def latest_title() -> str:
    """Return the title of the lesson that was worked on last."""
    return next(reversed(recall(_KEY, dict[str, object]())), "")


def _keep(progress: Progress) -> None:
    others, name = recall(_KEY, dict[str, object]()), filed_under(progress.lesson)
    others.pop(name, None)
    latest = [*others.items(), (name, progress.stored())]
    remember(_KEY, dict(latest[-_MOST_LESSONS:]))


def _judge(check: Check, start: State, attempt: State) -> Iterator[Verdict]:
    yield check.judge(start, attempt)


def _as_judged(state: State) -> State:
    """Return the scene without what a check ignores."""
    return state.unzoomed().replace(revealed=None)


@dataclass
class Attempt:
    """What has happened on the current step since it was opened."""

    hints: int = 0
    own: State | None = None  # the student's latest construction, until it is kept
    shown: State | None = None  # the latest scene that is ours, not theirs
    reviewing: bool = False  # the summary stands in the step's place
    job: Job | None = None  # the check under way
    verdict: Verdict | None = None
    judged: State | None = None  # the scene that the job or the verdict is about
    wrong: State | None = None  # the latest scene since a failed check


class Tutor(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.progress = Progress(Deck())
        self.step: Slide | None = None  # None without a lesson
        self.attempt = Attempt()
        self._file: object = None
        self._again: list[int] = []  # the missed steps that are being tried again
        self._runner = Runner(self)
        self._runner.progressed.connect(self._on_verdict)
        session.changed.connect(self._follow)

    @property
    def finished(self) -> bool:
        return self.step is not None and self.progress.record.finished

    @property
    def _is_asking(self) -> bool:
        """A handout's questions stay open, since it never shows an answer."""
        return self.step is not None and (self.progress.lesson.handout or not self.finished)

    def _follow(self) -> None:
        workspace, attempt = self.session.workspace, self.attempt
        document = workspace.document
        if (
            document.deck is not self.progress.lesson
            or document.file is not self._file
            or document.is_lesson != (self.step is not None)
        ):
            self.keep()
            self._open(workspace)
        elif self.step and document.page != self.progress.page:
            self.keep()
            self._enter(workspace)
        else:
            if attempt.judged and _as_judged(attempt.judged) != _as_judged(workspace.state):
                attempt.job = attempt.verdict = attempt.judged = None
                self.changed.emit()
            if self.session.locked and self.step and self.step.goal:
                attempt.own = attempt.own if workspace.state == attempt.shown else workspace.state
            self._hide_again(workspace.state)

    def _hide_again(self, scene: State) -> None:
        """A failed check shows the answer for the scene that it judged, not for the next try."""
        attempt, step = self.attempt, self.step
        if step and attempt.wrong and scene.tab == attempt.wrong.tab:
            before, attempt.wrong = attempt.wrong, scene
            carried_over = scene.revealed == before.revealed != step.state.revealed
            if carried_over and _as_judged(scene) != _as_judged(before):
                self._amend(
                    self.session.workspace.showing(scene.replace(revealed=step.state.revealed))
                )

    def _amend(self, workspace: Workspace) -> None:
        """Make a change that is part of the undo step that led here."""
        self.session.history.present = workspace
        self.session.refresh()

    def _open(self, workspace: Workspace) -> None:
        document = workspace.document
        is_new, self._file, self._again = document.file is not self._file, document.file, []
        if not document.is_lesson:
            self.progress, self.step, self.attempt = Progress(document.deck), None, Attempt()
            self.session.asking = False
            self.changed.emit()
            return
        progress = self.progress = progress_in(document.deck)
        built = {k: progress.construction(k) for k, r in enumerate(progress.records) if r.changes}
        if is_new and workspace.in_deck and (built or progress.page):
            aside = document.put_aside()
            resumed = replace(aside, drafts={**built, **aside.drafts})
            workspace = workspace.with_document(resumed.on_page(document.page or progress.page))
        self._enter(workspace)

    def _enter(self, workspace: Workspace) -> None:
        step = self.step = workspace.document.deck.scenes[workspace.document.page]
        self.progress.page, self.attempt = workspace.document.page, Attempt()
        if not step.asks:
            self.progress.note(finished=True)
        elif self._is_asking and workspace.in_deck:  # an earlier try may have shown the answer
            workspace = workspace.showing(workspace.state.replace(revealed=step.state.revealed))
        elif step.prediction and workspace.state == step.state:
            workspace = workspace.showing(step.answered)
        self._save()
        if workspace is not self.session.workspace:
            self._amend(workspace)

    def keep(self) -> None:
        """Store the progress, with the construction that is under way."""
        if self.attempt.own:
            self.progress.keep(self.attempt.own)
            self.attempt.own = None
        if self.step:
            _keep(self.progress)

    def _save(self) -> None:
        self.keep()
        self.session.asking = self._is_asking
        self.changed.emit()

    def _show(self, scene: State) -> None:
        page, self.attempt.shown = self.progress.page, scene
        self.session.jump(lambda w: (w if w.in_deck else w.on_page(page)).showing(scene))

    def go(self, page: int) -> None:
        self.attempt.reviewing = False
        self.session.jump(lambda workspace: workspace.on_page(page))
        self.changed.emit()

    @property
    def summing_up(self) -> bool:
        return self.attempt.reviewing or bool(self.step and self.step.is_summary)

    @property
    def next_page(self) -> int | None:
        """While missed steps are tried again, the others are passed over. None after the last."""
        page, last = self.progress.page, len(self.progress.records) - 1
        if page == last or self.attempt.reviewing:
            return None
        return next((k for k in self._again if k > page), last) if page in self._again else page + 1

    def review(self) -> None:
        self.attempt.reviewing = True
        self._save()

    @property
    def missed(self) -> list[int]:
        return self.progress.questions("late", "wrong", "open")

    def try_again(self) -> None:
        """Ask the missed questions afresh. An exercise starts from the student's own scene."""
        progress, self._again = self.progress, self.missed
        if not self._again:
            return
        for page in self._again:
            progress.records[page] = Record(changes=progress.records[page].changes)
        document = self.session.workspace.document.put_aside()
        drafts = {**document.drafts, **{k: progress.construction(k) for k in self._again}}
        document = replace(document, drafts=drafts).on_page(self._again[0])
        self.attempt = Attempt()
        self.session.jump(lambda workspace: workspace.with_document(document))
        self._save()

    def pick(self, option: int) -> None:
        """Answer the prediction. Once that ends it, show the scene of its explanation."""
        if self.step and self.step.prediction and self._is_asking:
            self.progress.pick(option)
            self._save()
            if not self._is_asking:
                self._show(self.step.answered)

    def check(self) -> None:
        if not (self.step and self.step.goal and (check := self.step.goal.check)):
            return
        if not self.session.workspace.in_deck:  # only the step's own scene counts
            self.go(self.progress.page)
            return
        self.session.pause()
        attempt, scene = self.attempt, self.session.state
        if attempt.verdict and attempt.judged == scene:
            return  # the same scene is no second try
        attempt.job = Job.of(_judge, check, self.step.state, scene)
        attempt.verdict, attempt.judged = None, scene
        if run := self._runner.want([attempt.job], _PATIENCE):
            self._on_verdict(run)
        self.changed.emit()

    def _on_verdict(self, run: Run) -> None:
        attempt, progress = self.attempt, self.progress
        if not (self.step and run.job == attempt.job and run.answered.is_set()):
            return
        verdict = run.result or self._excuse(run.error)
        if verdict.passed:
            progress.note(finished=True)
        elif run.result and not self.finished:
            progress.note(misses=progress.record.misses + 1)
            if progress.record.misses < TRIES and verdict.scene not in (None, attempt.judged):
                verdict = _AGAIN
        attempt.job, attempt.verdict = None, verdict
        if verdict.passed or verdict.scene:
            attempt.wrong = None if verdict.passed else verdict.scene
        self._save()
        if verdict.scene:
            attempt.judged = verdict.scene
            self._show(verdict.scene)

    def _excuse(self, error: Exception | None) -> Verdict:
        if isinstance(error, Refusal):
            return Verdict(False, literal(f"This cannot be checked: {error}."))
        self.session.live.failed.emit(error)
        return Verdict(False, "This could not be checked.")

    def hint(self) -> None:
        self.attempt.hints += 1
        self.changed.emit()

    def solve(self) -> None:
        if self.step and self.step.goal and self.step.goal.solution:
            if not self.finished:
                self.progress.note(finished=True, gave_up=True)
            self.attempt.wrong = None
            self._save()
            self._show(self.step.goal.solution)
            self.check()

    def reset(self) -> None:
        """Bring back the step's scene. If its question is over, ask it afresh."""
        if step := self.step:
            if step.asks and self.finished:
                self.progress.records[self.progress.page] = Record()
            self.progress.note(changes=None)
            self.attempt = Attempt(self.attempt.hints)
            self._save()
            self._show(step.state)

    def following(self) -> str:
        """Return the name of the bundled lesson that comes after this one, if any."""
        titles, title = bundled.deck_titles(), self.progress.lesson.title
        names = [name for name in titles if name != bundled.LECTURE]
        return next((later for name, later in pairwise(names) if titles[name] == title), "")
