"""The side panel: the tab's views, playback, and the current view's controls."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from erm_gui.course.own_points import can_use_table
from erm_gui.course.step_controls import PLAY
from erm_gui.qt.live.session import Session
from erm_gui.qt.panels.class_field import ClassField
from erm_gui.qt.panels.fields import Field, NumberField, OneOfField, ToggleField
from erm_gui.qt.widgets import button, column, plain_label, with_properties
from erm_gui.scene.controls import (
    ClassChoice,
    Control,
    OneOf,
    Presets,
    Slider,
    Toggle,
    with_parameters,
)
from erm_gui.scene.state import State
from erm_gui.tabs import tab_named, view_of
from erm_gui.tabs.tab import Action, Buttons

WIDTH = 224
_FIELDS: dict[type[Control], type[Field]] = {
    Toggle: ToggleField,
    OneOf: OneOfField,
    ClassChoice: ClassField,
    Presets: OneOfField,
    Slider: NumberField,
}


Item = str | Action | Buttons


def _chosen(items: Sequence[Item], names: Sequence[str]) -> list[Item]:
    chosen: list[Item] = []
    for item in items:
        if isinstance(item, Buttons):
            if actions := [action for action in item.actions if action.label in names]:
                chosen.append(replace(item, actions=actions))
        elif (item if isinstance(item, str) else item.label) in names:
            chosen.append(item)
    return chosen


class _ViewControls(QWidget):
    """Built once for each view, and for each choice of its controls that a lesson makes."""

    def __init__(self, session: Session, typed: Callable[[], object]) -> None:
        super().__init__()
        self.session, self.typed = session, typed
        self.syncs: list[Callable[[State], object]] = []
        view, layout = view_of(session.state), column(self)
        first, rest = with_parameters([*view.controls, "seed"]), with_parameters(view.more)
        if (only := session.controls) is None:
            self._add_views(layout)
        else:
            first, rest = _chosen(first, only), _chosen(rest, only)
            if sum(not isinstance(i, str) or session.state.shows(i) for i in first + rest) <= 6:
                first, rest = first + rest, []
        if view.playback and (only is None or PLAY in only):
            self._add_playback(layout)
        self._add(layout, first)
        if rest:
            folded = with_properties(QWidget(), visible=False)
            self._add(column(folded), rest)
            more = button("More ▸", "Show the other controls.", lambda: None, "more")
            more.setCheckable(True)
            more.toggled.connect(folded.setVisible)
            more.toggled.connect(lambda on: more.setText("More ▾" if on else "More ▸"))
            layout.addWidget(more)
            layout.addWidget(folded)

    def _add_views(self, layout: QVBoxLayout) -> None:
        state, views = self.session.state, column(spacing=1)
        for name, view in tab_named(state.tab).views.items():
            caption = self.session.said(view.caption)
            entry = button(caption, "", partial(self.session.set, "view", name), "view")
            entry.setProperty("current", name == state.view)
            self.syncs.append(partial(_offer, entry, name))
            views.addWidget(entry)
        layout.addLayout(views)

    def _add_playback(self, layout: QVBoxLayout) -> None:
        session, row = self.session, QHBoxLayout()
        play = button("Play", "Play or pause (P)", session.play_or_pause, "primary")
        row.setSpacing(4)
        row.addWidget(play)
        row.addWidget(button("Step", "One step on (.)", session.step))
        row.addWidget(button("Restart", "Play from the start (,)", session.restart))
        bar = with_properties(QProgressBar(), textVisible=False, accessibleName="Playback")
        bar.setFixedHeight(4)

        def sync(state: State) -> None:
            play.setText("Pause" if session.playing else "Play")
            if playback := view_of(state).playback:
                steps = playback.steps(state)
                bar.setMaximum(max(len(steps), 1))
                bar.setValue(bisect_right(steps, state.settings[playback.field]))

        self.syncs.append(sync)
        both = column(spacing=4)
        both.addLayout(row)
        both.addWidget(bar)
        layout.addLayout(both)

    def _add(self, layout: QVBoxLayout, items: Sequence[Item]) -> None:
        for item in items:
            if isinstance(item, str):
                control = self.session.state.controls[item]
                field = _FIELDS[type(control)](item, control, self.session)
                field.typed.connect(self.typed)
                self.syncs += [field.sync, partial(_show_field, field, item)]
                layout.addWidget(field)
            elif isinstance(item, Action):
                layout.addWidget(self._button(item))
            else:
                layout.addWidget(self._buttons(item))

    def _button(self, action: Action) -> QPushButton:
        label, tip = map(self.session.said, (action.label, action.help))
        widget = button(label, tip, partial(self.session.act, action))
        if shown := action.shown:
            self.syncs.append(lambda state: widget.setVisible(shown(state)))
        return widget

    def _buttons(self, group: Buttons) -> QWidget:
        box = QWidget()
        grid = QGridLayout(box)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        if group.label:
            grid.addWidget(plain_label(self.session.said(group.label)), 0, 0, 1, group.columns)
        for index, action in enumerate(group.actions):
            widget = self._button(action)
            widget.setObjectName("small")
            grid.addWidget(widget, 1 + index // group.columns, index % group.columns)
        self.syncs.append(
            lambda state: box.setVisible(any(not a.shown or a.shown(state) for a in group.actions))
        )
        return box


def _offer(entry: QWidget, view: str, state: State) -> None:
    entry.setEnabled(state.offers("view", view))


def _show_field(field: QWidget, name: str, state: State) -> None:
    field.setVisible(state.shows(name))


class ControlPanel(QScrollArea):
    typed = Signal()
    table_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, widgetResizable=True, objectName="side", accessibleName="Controls")
        self.session = session
        self._built: dict[tuple[object, ...], _ViewControls] = {}
        self._shown: _ViewControls | None = None
        body = with_properties(QWidget(), objectName="side")
        body.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._layout = column(body)
        self._layout.setContentsMargins(10, 10, 10, 8)
        self._method = plain_label(style="note")
        tip = "Show the table that you loaded last."
        self._use_table = button("Use my table", tip, self.table_wanted.emit)
        self._layout.addWidget(self._use_table)
        self._layout.addStretch()
        self._layout.addWidget(self._method)
        self.setWidget(body)
        self.setFixedWidth(WIDTH)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        session.changing.connect(self._show_view)
        session.changed.connect(self._sync)
        session.live.changed.connect(self._tell_method)

    def _tell_method(self) -> None:
        self._method.setText(self.session.live.figure.method)

    def _show_view(self) -> None:
        state = self.session.state
        # A class that is added can bring a control.
        only = self.session.controls
        key = self.session.notation.book, state.tab, state.view, only, *state.controls
        if key not in self._built:
            self._built[key] = _ViewControls(self.session, self.typed.emit)
            self._layout.insertWidget(0, self._built[key])
        if (controls := self._built[key]) is not self._shown:
            if self._shown:
                self._shown.hide()
            self._shown = controls
            controls.show()
        self._method.setVisible(only is None)

    def _sync(self) -> None:
        self._use_table.setVisible(can_use_table(self.session.workspace))
        state = self.session.state
        for sync in self._shown.syncs if self._shown else ():
            sync(state)
