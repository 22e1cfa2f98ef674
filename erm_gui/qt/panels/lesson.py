"""The lesson beside the figure: a step's text, its question or exercise, and the way on."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QScrollArea, QWidget

from erm_gui.course.deck import MOST_OPTIONS, Slide
from erm_gui.figure import Role
from erm_gui.figure.notation import ours, theirs, titled
from erm_gui.qt.live.session import Session
from erm_gui.qt.live.tutor import Tutor
from erm_gui.qt.panels.prose import Paragraphs, theme_colour
from erm_gui.qt.widgets import button, column, plain_label, with_properties

WIDTH = 330
_MARGIN = 14
_TEXT = WIDTH - 2 * _MARGIN - 2  # the scroll bar lies in the right margin
_RIGHT: Role = "rademacher"


class _Steps(QWidget):
    """A dash for each step: coloured once it is finished, and taller for the current one."""

    def __init__(self, tutor: Tutor) -> None:
        super().__init__()
        self.tutor = tutor
        self.setFixedHeight(7)

    def paintEvent(self, event: QPaintEvent) -> None:
        progress = self.tutor.progress
        with QPainter(self) as painter:
            for page, finished in enumerate(progress.finished):
                pitch, inset = (
                    self.width() / len(progress.lesson.scenes),
                    0 if page == progress.page else 2,
                )
                dash = QRectF(page * pitch, inset, max(pitch - 3, pitch / 2), 7 - 2 * inset)
                painter.fillRect(dash, theme_colour("plus" if finished else "faint"))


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

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, objectName="side", visible=False, accessibleName="Lesson")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFixedWidth(WIDTH)
        self.session = session
        self.tutor = tutor = Tutor(session, self)
        self.place, self.title = plain_label(style="note"), plain_label(style="heading")
        self.steps = _Steps(tutor)
        self.text, self.explanation = (Paragraphs(_TEXT, displays=True) for _ in range(2))
        self.hints, self.feedback = Paragraphs(_TEXT), Paragraphs(_TEXT)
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
                ("Back", "The previous step (Page Up).", partial(session.turn, -1)),
                ("Reset", "Bring back this step's scene and question.", tutor.reset),
                ("Next", "The next step (Page Down).", self._go_on),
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
        return self.session.workspace.document.deck.is_lesson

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
        for part in (self.hints, self.feedback, self.explanation):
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
        foot.addWidget(self._exercise)
        foot.addWidget(_row(*(self.buttons[text] for text in ("Back", "Reset", "Next"))))
        head.setContentsMargins(_MARGIN, 8, _MARGIN, 0)
        foot.setContentsMargins(_MARGIN, 0, _MARGIN, 10)
        self.title.setStyleSheet("font-size: 16px")
        self.title.setContentsMargins(0, 4, 0, 0)
        layout = column(self, spacing=6)
        layout.addLayout(head)
        layout.addWidget(self.page, 1)
        layout.addLayout(foot)

    @property
    def _on_last_step(self) -> bool:
        return self.tutor.progress.page + 1 == len(self.tutor.progress.lesson.scenes)

    def _go_on(self) -> None:
        if self._on_last_step:
            self.left.emit(self.tutor.following())
        else:
            self.session.turn(1)

    def _sync(self) -> None:
        tutor, progress = self.tutor, self.tutor.progress
        if (step := tutor.step) is None:
            return
        had_focus = self.focusWidget() if self.isAncestorOf(self.window().focusWidget()) else None
        notation = self.session.deck_notation
        for paragraphs in self.findChildren(Paragraphs):
            paragraphs.notation = notation
        count = f"{progress.page + 1} of {len(progress.lesson.scenes)}"
        self.place.setText(f"{titled(progress.lesson.title, notation) or 'Lesson'} · {count}")
        self.title.setText(titled(step.title, notation))
        self.steps.update()
        self.text.write(step.text)
        self._offer(step)
        hints = step.goal.hints[: tutor.attempt.hints] if step.goal else ()
        solved = tutor.answer is not None
        self.hints.write(*(("\n".join(hints), "Hint", "best") if hints and not solved else ("",)))
        self.feedback.write(*self._feedback(step))
        self.explanation.write(step.explanation if solved else "")
        self._enable(step, solved)
        if had_focus and not (had_focus.isVisible() and had_focus.isEnabled()):
            self.buttons["Next" if solved else "Check" if step.goal else "Reset"].setFocus()
        if step is not self._shown:
            self._shown = step
            self.page.verticalScrollBar().setValue(0)
        else:
            self._scroll.start()

    def _offer(self, step: Slide) -> None:
        options = step.prediction.options if step.prediction and self.tutor.answer is None else ()
        for index, (widget, caption) in enumerate(self.options):
            widget.setVisible(index < len(options))
            if index < len(options):
                caption.write(options[index])
                widget.setAccessibleName(caption.text())
                widget.setFixedSize(_TEXT, caption.height() + 10)

    def _feedback(self, step: Slide) -> tuple[str, str, Role | None]:
        attempt, answer = self.tutor.attempt, self.tutor.answer
        notation = self.session.deck_notation
        if step.prediction and answer is not None:
            options = [theirs(option, notation) for option in step.prediction.options]
            right = step.prediction.answer - 1
            if answer == right:
                return options[right], "Right", _RIGHT
            return f"You said: {options[answer]}\nAnswer: {options[right]}", "Not quite", "alert"
        if attempt.job:
            return "", "Checking…", "muted"
        if (verdict := attempt.verdict) and not verdict.passed:
            return ours(verdict.reason, notation), "Not yet", "alert"
        if verdict:
            return (
                ours(verdict.reason, notation),
                "A solution" if attempt.gave_up else "Solved",
                _RIGHT,
            )
        if step.goal and answer is not None:
            return "", "Done earlier", _RIGHT
        return "", "", None

    def _enable(self, step: Slide, solved: bool) -> None:
        buttons, goal, tutor = self.buttons, step.goal, self.tutor
        self._exercise.setVisible(goal is not None)
        if goal:
            buttons["Hint"].setEnabled(not solved and tutor.attempt.hints < len(goal.hints))
            buttons["Solution"].setEnabled(goal.solution is not None)
        buttons["Back"].setEnabled(tutor.progress.page > 0)
        onward = "Next"
        if self._on_last_step:
            onward = "Next lesson" if tutor.following() else "Finish"
        with_properties(buttons["Next"], text=onward, accessibleName=onward)
        _stress(buttons["Check"], not solved)
        _stress(buttons["Next"], solved)

    def _scroll_to_news(self) -> None:
        """Show as much as fits from the verdict on, or else the latest hint."""
        bar = self.page.verticalScrollBar()
        if self.feedback.isVisible():
            bar.setValue(self.feedback.y() - 4)
        elif self.hints.isVisible():
            bar.setValue(bar.maximum())
