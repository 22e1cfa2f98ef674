"""Writes a scene's question. The window stays usable meanwhile, for building the solution."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QRadioButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from erm_gui.course.deck import MOST_OPTIONS, Prediction, Slide
from erm_gui.course.goals import Goal, Verdict
from erm_gui.course.homework.handout import fault_in
from erm_gui.course.step_controls import all_controls, for_an_exercise
from erm_gui.qt.dialogs.check_form import CheckForm, checks_for
from erm_gui.qt.dialogs.common import accept_or_cancel, combo
from erm_gui.qt.live.task import T, Work, at_once
from erm_gui.qt.shell import Shell
from erm_gui.qt.widgets import button, column, fit_screen, plain_label, with_properties
from erm_gui.refusal import Refusal, capitalised
from erm_gui.scene.controls import class_parameters
from erm_gui.tabs import TEXT

Ticked = Qt.CheckState


def _lines(name: str, text: str, tip: str, height: int = 58) -> QPlainTextEdit:
    box = with_properties(
        QPlainTextEdit(text), accessibleName=name, placeholderText=tip, tabChangesFocus=True
    )
    box.setFixedHeight(height)
    return box


class QuestionDialog(QDialog):
    """`written` carries the step, once it is valid and its check has been tried."""

    written = Signal(object)

    def __init__(self, window: Shell, step: Slide) -> None:
        super().__init__(window)
        with_properties(self, windowTitle="Question")
        self._window, self._step, goal = window, step, step.goal
        self._solution = goal.solution if goal else None
        self._is_open = True
        # A scene joins a deck under its headline, which tells the answer.
        self.title = with_properties(
            QLineEdit(step.title if step.text else ""), accessibleName="Title", maxLength=200
        )
        self.text = _lines("Text", step.text, "What the student reads. $…$ is maths.", 72)
        kinds = [("Picking an option", "prediction"), ("Nothing: it is text to read", "")]
        if checks_for(step.state):
            kinds.insert(1, ("Changing the scene, which a check judges", "goal"))
        kind = "goal" if goal else "" if step.text and not step.prediction else "prediction"
        self.kind = combo("Answered by", kinds, kind, self._choose_kind)
        self.explanation = _lines("Explanation", step.explanation, "Shown after the answer.")
        self.hide_answer = QCheckBox("Hide the figure's answer while the question is open")
        is_new = not step.text and step.state.tab != TEXT
        self.hide_answer.setChecked(is_new or step.state.revealed is not None)
        self.controls = with_properties(QListWidget(), accessibleName="Controls")
        self.controls.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.controls.setMinimumHeight(76)
        self.verdict = plain_label()
        self._options, self._exercise = self._option_rows(), self._exercise_rows()
        self._lay_out()
        self._choose_kind()
        self.finished.connect(lambda: setattr(self, "_is_open", False))

    def _option_rows(self) -> QWidget:
        box, prediction = QWidget(), self._step.prediction
        grid, texts = QGridLayout(box), prediction.options if prediction else ()
        grid.setContentsMargins(0, 0, 0, 0)
        self.right, self.options = QButtonGroup(self), list[QLineEdit]()
        for row in range(MOST_OPTIONS):
            name = f"Option {row + 1}"
            field = QLineEdit(texts[row] if row < len(texts) else "")
            self.options.append(with_properties(field, accessibleName=name, placeholderText=name))
            radio = with_properties(QRadioButton("Right"), accessibleName=f"{name} is right")
            radio.setChecked(prediction is not None and prediction.answer == row + 1)
            self.right.addButton(radio, row)
            grid.addWidget(field, row, 0)
            grid.addWidget(radio, row, 1)
        return box

    def _exercise_rows(self) -> QWidget:
        box, goal = QWidget(), self._step.goal
        self.form = CheckForm(self._step.state, goal.check if goal else None)
        self.form.choice.activated.connect(self._list_controls)
        tip = "Up to 4 hints, one on each line. A handout has them too."
        self.hints = _lines("Hints", "\n".join(goal.hints if goal else ()), tip)
        tip = "Solve the exercise in the main window first. Its scene goes back afterwards."
        take = button("Take the scene on show as the solution", tip, self._take_solution)
        take.setAutoDefault(False)
        layout = column(box, spacing=6)
        for widget in (self.form, self.hints, take):
            layout.addWidget(widget)
        return box

    def _lay_out(self) -> None:
        body = QWidget()
        form = QFormLayout(body)
        form.setContentsMargins(0, 0, 4, 0)
        form.addRow("T&itle", self.title)
        form.addRow("&Text", self.text)
        form.addRow("&Answered by", self.kind)
        form.addRow("", self._options)
        form.addRow("", self._exercise)
        form.addRow("&Explanation", self.explanation)
        form.addRow("C&ontrols", self.controls)
        form.addRow("", self.hide_answer)
        for part in (self._options, self._exercise):
            part.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._rows = form
        page = with_properties(QScrollArea(), widgetResizable=True)
        page.setFrameShape(QScrollArea.Shape.NoFrame)
        page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        page.setWidget(body)
        layout = column(self)
        layout.setContentsMargins(10, 10, 10, 10)
        layout.addWidget(page, 1)
        layout.addWidget(self.verdict)
        layout.addWidget(accept_or_cancel(self, "Done")[0])
        fit_screen(self, 470, 660)
        self.title.setFocus()

    def _choose_kind(self) -> None:
        self._rows.setRowVisible(self._options, self.kind.currentData() == "prediction")
        self._rows.setRowVisible(self._exercise, self.kind.currentData() == "goal")
        self._list_controls()

    def _list_controls(self) -> None:
        """Offer the view's controls, ticked as the step has them, or else as is safe."""
        step, is_exercise = self._step, self.kind.currentData() == "goal"
        names = ticked = all_controls(step.state)
        if step.controls is not None and is_exercise == bool(step.goal):
            ticked = list(step.controls)
        elif is_exercise:
            ticked = for_an_exercise(step.state, self.form.kind.given)
        elif step.state.tab == TEXT or not step.text:
            ticked = []
        self.controls.clear()
        for name in (name for name in names if name not in class_parameters()):
            control = step.state.controls.get(name)
            item = QListWidgetItem(self._window.session.said(control.label if control else name))
            item.setData(Qt.ItemDataRole.UserRole, name)
            item.setCheckState(Ticked.Checked if name in ticked else Ticked.Unchecked)
            self.controls.addItem(item)

    def _prediction(self) -> Prediction:
        rows = [row for row, field in enumerate(self.options) if field.text().strip()]
        if len(rows) < 2 or self.right.checkedId() not in rows:
            raise Refusal("write at least two options, and mark the right one")
        old = self._step.prediction
        options = [self.options[row].text().strip() for row in rows]
        answer = rows.index(self.right.checkedId()) + 1
        return Prediction.checked(
            {"options": options, "answer": answer, "reveals": old and old.reveals}
        )

    def _goal(self) -> Goal:
        hints = [line.strip() for line in self.hints.toPlainText().splitlines() if line.strip()]
        return Goal.checked(
            {"check": self.form.check(), "hints": hints, "solution": self._solution}
        )

    def _filled_in(self) -> Slide:
        kind, state = self.kind.currentData(), self._step.state
        items = (self.controls.item(row) for row in range(self.controls.count()))
        return self._step.replace(
            state=state.replace(
                revealed=(state.revealed or 0) if self.hide_answer.isChecked() else None
            ),
            title=self.title.text().strip(),
            text=self.text.toPlainText().strip(),
            prediction=self._prediction() if kind == "prediction" else None,
            goal=self._goal() if kind == "goal" else None,
            explanation=self.explanation.toPlainText().strip(),
            controls=[
                i.data(Qt.ItemDataRole.UserRole) for i in items if i.checkState() == Ticked.Checked
            ],
        )

    def _tell(self, message: object) -> None:
        self.verdict.setText(f"{capitalised(self._window.session.said(str(message))).rstrip('.')}.")

    def _test(self, work: Work[T], then: Callable[[T], object]) -> None:
        self.verdict.setText("Checking…")
        self._window.tasks.run("Checking", work, lambda found: self._is_open and then(found))

    def _take_solution(self) -> None:
        self._window.end_typing()
        self._window.session.pause()
        start, scene = self._step.state, self._window.session.state.replace(revealed=None)
        try:
            check = self.form.check()
        except Refusal as error:
            self._tell(error)
            return

        def judge() -> Verdict:
            try:
                check.admit(start)
                return check.judge(start, scene)
            except Refusal as error:
                return Verdict(False, capitalised(str(error)))

        def judged(verdict: Verdict) -> None:
            self._solution = scene if verdict.passed else self._solution
            self._tell(f"{'Taken' if verdict.passed else 'Not taken'}. {verdict.reason}")

        self._test(at_once(judge), judged)

    def accept(self) -> None:
        try:
            step = self._filled_in()
        except Refusal as error:
            self._tell(error)
            return

        def tried(fault: str) -> None:
            if fault:
                self._tell(fault)
            else:
                self.written.emit(step)
                self.done(QDialog.DialogCode.Accepted)

        self._test(at_once(fault_in, step), tried)
