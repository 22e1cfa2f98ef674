"""The widget for each kind of control that a state declares."""

import math
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QSlider,
    QWidget,
)

from erm_gui.qt.live.session import Session
from erm_gui.qt.widgets import plain_label, with_properties
from erm_gui.refusal import Refusal
from erm_gui.scene.controls import Presets
from erm_gui.scene.state import State

_TRAVEL = 1000  # positions on a slider
_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


def _is_letter(event: QEvent) -> bool:
    claimed = event.type() == QEvent.Type.ShortcutOverride
    return claimed and isinstance(event, QKeyEvent) and event.text().isalpha()


class Field(QWidget):
    """Shows one field of the state, and sets it."""

    typed = Signal()  # Enter was pressed in it

    def __init__(self, name: str, control: Any, session: Session) -> None:
        super().__init__()
        self.name, self.control, self.session = name, control, session
        self.label, self.help = session.said(control.label), session.said(control.help)
        self.setObjectName(name)
        self.setToolTip(f"<p>{self.help.replace('<', '&lt;')}</p>")
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setVerticalSpacing(2)
        self.build()

    def add(self, widget: QWidget, *place: int) -> None:
        widget.setAccessibleName(self.label)
        widget.setAccessibleDescription(self.help)
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        widget.installEventFilter(self)
        self.grid.addWidget(widget, *place)

    def eventFilter(self, watched: Any, event: QEvent) -> bool:
        # The wheel scrolls the panel, and a letter is a shortcut: neither changes a value.
        if event.type() == QEvent.Type.Wheel or _is_letter(event):
            event.ignore()
            return True
        return False

    def build(self) -> None:
        raise NotImplementedError

    def sync(self, state: State) -> None:
        raise NotImplementedError


class ToggleField(Field):
    def build(self) -> None:
        self.box = QCheckBox(self.label)
        self.box.clicked.connect(lambda on: self.session.set(self.name, on))
        self.add(self.box, 0, 0)

    def sync(self, state: State) -> None:
        self.box.setChecked(state.settings[self.name])


class OneOfField(Field):
    def build(self) -> None:
        self.values: list[Any] = []
        self.combo = QComboBox(placeholderText="Your own", maxVisibleItems=16)
        self.combo.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.combo.activated.connect(lambda row: self.session.set(self.name, self.values[row]))
        self.grid.addWidget(plain_label(self.label), 0, 0)
        self.add(self.combo, 1, 0)

    def sync(self, state: State) -> None:
        if isinstance(self.control, Presets):
            options = list(self.control.options.values())
        else:
            offered = (o for o in self.control.options if state.offers(self.name, o))
            options = [(self.control.caption(option), option) for option in offered]
        if (values := [value for _, value in options]) != self.values:
            self.values = values
            self.combo.clear()
            self.combo.addItems([self.session.said(text) for text, _ in options])
        now = self.control.chosen(state.settings[self.name])
        self.combo.setCurrentIndex(values.index(now) if now in values else -1)


def _written(value: float) -> str:
    """Write 10,000 and 0.05 as the figure does."""
    return f"{value:,.12g}"


class NumberField(Field):
    """A number to type, above a slider."""

    def build(self) -> None:
        self.whole = not self.control.decimals
        self.series: object = None
        self.number = with_properties(
            QLineEdit(), alignment=Qt.AlignmentFlag.AlignRight, maxLength=40
        )
        self.number.setFixedWidth(74)
        self.number.editingFinished.connect(self._read)
        self.number.returnPressed.connect(self.typed)
        self.slider = with_properties(
            QSlider(Qt.Orientation.Horizontal), maximum=_TRAVEL, singleStep=10, pageStep=100
        )
        self.slider.sliderPressed.connect(lambda: setattr(self, "series", object()))
        self.slider.sliderReleased.connect(self._release)
        self.slider.valueChanged.connect(self._slide)
        self.reason = plain_label(style="note")
        self.grid.addWidget(plain_label(self.label), 0, 0)
        self.add(self.number, 0, 1)
        self.add(self.slider, 1, 0, 1, 2)
        self.grid.addWidget(self.reason, 2, 0, 1, 2)
        # One seed is no nearer to the next than another, so it has no slider.
        self.slider.setVisible(self.name != "seed")

    def eventFilter(self, watched: Any, event: QEvent) -> bool:
        if watched is self.number and isinstance(event, QKeyEvent):
            step = _STEPS.get(event.key())
            if step and event.type() == QEvent.Type.KeyPress:
                self._read()
                self._step(step)
                return True
            if self.number.isModified():  # a letter in mid-number belongs to it, as in 1e-2
                return False
        return super().eventFilter(watched, event)

    def _read(self) -> None:
        """Take the typed number as it is, or say why not and keep the old one."""
        if not self.number.isModified():
            return
        self.number.setModified(False)
        state = self.session.state
        try:
            value = self.control.read(self.number.text())
            if (ceiling := state.ceiling(self.name)) and value > ceiling.most:
                why = self.session.said(ceiling.reason)
                raise Refusal(f"must be at most {_written(ceiling.most)}. {why}")
            self.session.set(self.name, value)
        except Refusal as refusal:
            kept = f"{self.label} stays at {_written(state.settings[self.name])}"
            reason = str(refusal).rstrip(".")
            self.session.remarked.emit(f"{kept}: {reason if reason[0] == '“' else f'it {reason}'}.")
        self.sync(self.session.state)

    def _step(self, direction: int) -> None:
        least = 1 if self.whole else 10**-self.control.decimals
        self._set(round(self.session.state.settings[self.name] + direction * least, 12))

    def _straight(self, value: float) -> float:
        return math.log(value) if self.control.log else value

    def _position(self, value: float) -> int:
        low, high = self._straight(self.control.low), self._straight(self.control.high)
        return round(_TRAVEL * (self._straight(value) - low) / (high - low))

    def _slide(self, position: int) -> None:
        if not self.isVisible():
            return
        control, now = self.control, self.session.state.settings[self.name]
        low, high = self._straight(control.low), self._straight(control.high)
        value = low + (high - low) * position / _TRAVEL
        value = float(f"{math.exp(value):.2g}") if control.log else round(value, control.decimals)
        if position in (0, _TRAVEL):
            value = control.high if position else control.low
        if not self.slider.isSliderDown() and round(value, 0 if self.whole else 12) == now:
            # A key press always moves the value.
            least = 1 if self.whole else now / 10 if control.log else 10**-control.decimals
            value = round(now + math.copysign(least, position - self._position(now)), 12)
        self._set(value)

    def _set(self, value: float) -> None:
        value = min(max(value, self.control.low), self.control.high)
        self.session.set(self.name, round(value) if self.whole else value, self.series)

    def _release(self) -> None:
        self.series = None
        if self.isVisible():
            self.sync(self.session.state)

    def hideEvent(self, event: QHideEvent) -> None:
        self.slider.setSliderDown(False)  # a key turned the page in mid-drag

    def sync(self, state: State) -> None:
        value, ceiling = state.settings[self.name], state.ceiling(self.name)
        stopped = ceiling is not None and value >= ceiling.most
        if not self.number.isModified() and self.number.text() != _written(value):
            self.number.setText(_written(value))
        with QSignalBlocker(self.slider):
            if stopped or not self.slider.isSliderDown():
                self.slider.setValue(self._position(value))
        self.reason.setText(self.session.said(ceiling.reason) if ceiling else "")
        self.reason.setVisible(stopped and value < self.control.high)
