"""The lesson beside the figure: a step's text, its question or exercise, and the way on."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QWidget

from erm_gui.course.deck import MOST_OPTIONS, Slide
from erm_gui.figure import Role
from erm_gui.figure.notation import ours, theirs, titled
from erm_gui.qt.live.session import Session
from erm_gui.qt.live.tutor import Tutor
from erm_gui.qt.panels.lesson_parts import RIGHT, Chain, Steps, summary_of
from erm_gui.qt.panels.prose import Paragraphs
from erm_gui.qt.widgets import button, column, plain_label, with_properties

WIDTH = 330
_MARGIN = 14
_TEXT = WIDTH - 2 * _MARGIN - 2  # the scroll bar lies in the right margin
_AGAIN, _SAVE = "Try the missed steps again", "Save my answers…"


def _option(pressed: partial) -> tuple[QPushButton, Paragraphs]:
    widget, caption = button("", "", pressed), Paragraphs(_TEXT - 20)
    caption.setParent(widget)
    caption.move(10, 5)
    caption.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return widget, caption


def _row(*widgets: QWidget) -> QWidget:
    box = QWidget()
    row = QHBoxLayout(box)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(4)
    for widget in widgets:
        row.addWidget(widget)
    return box


def _stress(widget: QPushButton, primary: bool) -> None:
    widget.setObjectName("primary" if primary else "")
    widget.style().polish(widget)


class LessonPanel(QWidget):
    left = Signal(str)  # for the bundled lesson with this name, if any
    answers_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, objectName="side", visible=False, accessibleName="Lesson")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFixedWidth(WIDTH)
        self.session = session
        self.tutor = tutor = Tutor(session, self)
        self.place, self.title = plain_label(style="note"), plain_label(style="heading")
        self.steps = Steps(tutor)
        self.chain = Chain(_TEXT, _MARGIN)
        self.text, self.explanation = (Paragraphs(_TEXT, displays=True) for _ in range(2))
        self.hints, self.feedback, self.summary = (Paragraphs(_TEXT) for _ in range(3))
        self.options = [_option(partial(tutor.pick, index)) for index in range(MOST_OPTIONS)]
        self.page = with_properties(
            QScrollArea(), widgetResizable=True, accessibleName="Text of the step"
        )
        self.buttons = {
            text: button(text, tip, pressed)
            for text, tip, pressed in (
                ("Close", "Leave the lesson. Your progress is kept.", partial(self.left.emit, "")),
                ("Check", "Check the scene on show (Ctrl+Enter).", tutor.check),
                ("Hint", "Show the next hint.", tutor.hint),
                ("Solution", "Show one right answer.", tutor.solve),
                ("Back", "The previous step (PageUp).", self._go_back),
                ("Reset", "Bring back this step's scene and question.", tutor.reset),
                ("Next", "The next step (PageDown).", self._go_on),
                (_AGAIN, "Go through the questions that you did not get right.", tutor.try_again),
                (_SAVE, "Write the file to hand in.", self.answers_wanted.emit),
            )
        }
        self._exercise = _row(*(self.buttons[text] for text in ("Check", "Hint", "Solution")))
        self._shown: Slide | None = None
        self._scroll = QTimer(self, singleShot=True, interval=0)  # once the layout has settled
        self._scroll.timeout.connect(self._scroll_to_news)
        self._lay_out()
        tutor.changed.connect(self._sync)
        session.changed.connect(self._follow_notation)

    def _follow_notation(self) -> None:
        if self.tutor.step and self.text.notation is not self.session.deck_notation:
            self._sync()

    @property
    def wanted(self) -> bool:
        """The current deck is a lesson."""
        return self.session.workspace.document.is_lesson

    def _lay_out(self) -> None:
        body, head, foot = (
            with_properties(QWidget(), objectName="side"),
            column(spacing=4),
            column(spacing=4),
        )
        story, choices = column(body, spacing=10), column(spacing=4)
        story.setContentsMargins(_MARGIN, 0, 0, 4)
        story.addWidget(self.text)
        story.addLayout(choices)
        for widget, _ in self.options:
            choices.addWidget(widget)
        for part in (self.hints, self.feedback, self.explanation, self.summary):
            story.addWidget(part)
        story.addStretch()
        self.page.setWidget(body)
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.buttons["Close"].setObjectName("more")
        self.buttons["Close"].setFixedWidth(40)
        for line in (_row(self.place, self.buttons["Close"]), self.steps, self.title):
            head.addWidget(line)
        for row in (self._exercise, self.buttons[_AGAIN], self.buttons[_SAVE]):
            foot.addWidget(row)
        foot.addWidget(_row(*(self.buttons[text] for text in ("Back", "Reset", "Next"))))
        head.setContentsMargins(_MARGIN, 8, _MARGIN, 0)
        foot.setContentsMargins(_MARGIN, 0, _MARGIN, 10)
        self.title.setStyleSheet("font-size: 16px")
        self.title.setContentsMargins(0, 4, 0, 0)
        layout = column(self, spacing=6)
        layout.addLayout(head)
        layout.addWidget(self.chain)
        layout.addWidget(self.page, 1)
        layout.addLayout(foot)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sync()

    def _go_back(self) -> None:
        self.tutor.go(self.tutor.progress.page - (not self.tutor.attempt.reviewing))

    def _go_on(self) -> None:
        if (page := self.tutor.next_page) is not None:
            self.tutor.go(page)
        elif self.tutor.summing_up:
            self.left.emit(self._following)
        else:
            self.tutor.review()

    @property
    def _following(self) -> str:
        return "" if self.tutor.progress.lesson.handout else self.tutor.following()

    def _sync(self) -> None:
        tutor, progress = self.tutor, self.tutor.progress
        if (step := tutor.step) is None:
            return
        had_focus = self.focusWidget() if self.isAncestorOf(self.window().focusWidget()) else None
        notation = self.session.deck_notation
        for paragraphs in self.findChildren(Paragraphs):
            paragraphs.notation = notation
        if tutor.attempt.reviewing:
            step = Slide(state=step.state, title="Summary")
        count = f"{progress.page + 1} of {len(progress.lesson.scenes)}"
        untitled = "Homework" if progress.lesson.handout else "Lesson"
        self.place.setText(f"{titled(progress.lesson.title, notation) or untitled} · {count}")
        self.title.setText(titled(step.title, notation))
        self.steps.update()
        self.chain.write(step.proof, self.height() * 2 // 5)
        self.text.write(step.text)
        self._offer(step)
        hints = step.goal.hints[: tutor.attempt.hints] if step.goal else ()
        solved = tutor.finished
        self.hints.write(*(("\n".join(hints), "Hint", "best") if hints and not solved else ("",)))
        self.feedback.write(*self._feedback(step))
        self.explanation.write(step.explanation if solved else "")
        summary = summary_of(progress) if tutor.summing_up else ""
        self.summary.write(summary, "Your answers" if summary else "", "plus")
        self._enable(step, solved)
        if had_focus and not (had_focus.isVisible() and had_focus.isEnabled()):
            wanted = (*(option for option, _ in self.options), self.buttons["Check"])
            usable = (w for w in wanted if w.isVisible() and w.isEnabled() and not solved)
            next(usable, self.buttons["Next"]).setFocus()
        if step is not self._shown:
            self._shown = step
            self.page.verticalScrollBar().setValue(0)
        else:
            self._scroll.start()

    def _offer(self, step: Slide) -> None:
        is_handout, picks = self.tutor.progress.lesson.handout, self.tutor.progress.record.picks
        is_open = is_handout or not self.tutor.finished
        options = step.prediction.options if step.prediction and is_open else ()
        for index, (widget, caption) in enumerate(self.options):
            widget.setVisible(index < len(options) and (is_handout or index not in picks))
            if index < len(options):
                caption.lit = index in picks
                caption.write(options[index])
                caption.update()
                widget.setAccessibleName(caption.text())
                widget.setFixedSize(_TEXT, caption.height() + 10)

    def _feedback(self, step: Slide) -> tuple[str, str, Role | None]:
        attempt, progress = self.tutor.attempt, self.tutor.progress
        notation, record = self.session.deck_notation, progress.record
        if step.prediction and record.picks:
            options = [theirs(option, notation) for option in step.prediction.options]
            said, answer = options[record.picks[-1]], step.prediction.answer
            if answer is None or progress.lesson.handout:
                return said, "Your answer", "plus"
            if record.picks[-1] + 1 == answer:
                return said, "Right, this time" if len(record.picks) > 1 else "Right", RIGHT
            then = f"Answer: {options[answer - 1]}" if record.finished else "Try once more."
            return f"You said: {said}\n{then}", "Not quite", "alert"
        if not step.goal:
            return "", "", None
        if progress.lesson.handout:
            return "Your answer is the scene as you leave it.", "", "plus"
        if attempt.job:
            return "", "Checking…", "muted"
        if verdict := attempt.verdict:
            is_ours = record.gave_up
            heading = "Not yet" if not verdict.passed else "A solution" if is_ours else "Solved"
            return ours(verdict.reason, notation), heading, RIGHT if verdict.passed else "alert"
        if record.gave_up:
            return "Reset asks it afresh.", "You have seen a solution", "muted"
        return ("", "Solved earlier", RIGHT) if record.finished else ("", "", None)

    def _enable(self, step: Slide, solved: bool) -> None:
        buttons, goal, tutor = self.buttons, step.goal, self.tutor
        is_handout = tutor.progress.lesson.handout
        self._exercise.setVisible(goal is not None and bool(goal.hints or not is_handout))
        for name in ("Check", "Solution"):
            buttons[name].setVisible(not is_handout)
        if goal:
            buttons["Hint"].setEnabled(not solved and tutor.attempt.hints < len(goal.hints))
            buttons["Solution"].setEnabled(goal.solution is not None)
        buttons[_AGAIN].setVisible(tutor.summing_up and bool(tutor.missed) and not is_handout)
        buttons[_SAVE].setVisible(tutor.summing_up and is_handout)
        buttons["Back"].setEnabled(tutor.progress.page > 0 or tutor.attempt.reviewing)
        buttons["Reset"].setEnabled(not tutor.attempt.reviewing)
        onward = "Next" if tutor.next_page is not None else "Summary"
        if tutor.next_page is None and tutor.summing_up:
            onward = "Next lesson" if self._following else "Close" if is_handout else "Finish"
        with_properties(buttons["Next"], text=onward, accessibleName=onward)
        _stress(buttons["Check"], not solved)
        _stress(buttons[_SAVE], True)
        _stress(buttons["Next"], solved and buttons[_SAVE].isHidden())

    def _scroll_to_news(self) -> None:
        """Show as much as fits from the verdict on, or else the latest hint."""
        bar = self.page.verticalScrollBar()
        if self.feedback.isVisible():
            bar.setValue(self.feedback.y() - 4)
        elif self.hints.isVisible():
            bar.setValue(bar.maximum())
