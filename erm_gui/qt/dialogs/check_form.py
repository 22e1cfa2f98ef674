"""The choice of a check and its parameters, built from what the checks declare."""

import inspect
from typing import Any, get_args

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from erm_gui.course.goals import AnyCheck
from erm_gui.course.goals.check import Check
from erm_gui.qt.dialogs.common import combo
from erm_gui.qt.widgets import plain_label, with_properties
from erm_gui.refusal import Refusal
from erm_gui.scene.state import State

CHECKS: dict[str, type[Check]] = {
    get_args(kind.model_fields["name"].annotation)[0]: kind for kind in get_args(AnyCheck)
}
_LIMITS = {
    "minimum": "from {:g}",
    "exclusiveMinimum": "above {:g}",
    "maximum": "up to {:g}",
    "exclusiveMaximum": "below {:g}",
    "maxItems": "{} values, with commas between",
}


def checks_for(state: State) -> list[str]:
    return [n for n, kind in CHECKS.items() if (kind.tab, kind.view) == (state.tab, state.view)]


def _spoken(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


class CheckForm(QWidget):
    def __init__(self, state: State, check: Check | None) -> None:
        super().__init__()
        self._first = check.model_dump() if check else {}
        options = [(_spoken(name), name) for name in checks_for(state)]
        self.choice = combo("Check", options, self._first.get("name"), self._build)
        self.fields: dict[str, QComboBox | QLineEdit] = {}
        self._lists: set[str] = set()
        self._about = plain_label(style="note")
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.addRow("Check", self.choice)
        self._form.addRow(self._about)
        if options:
            self._build()

    @property
    def kind(self) -> type[Check]:
        return CHECKS[self.choice.currentData()]

    def _build(self) -> None:
        for field in self.fields.values():
            self._form.removeRow(field)
        self.fields, self._lists = {}, set()
        self._about.setText((inspect.getdoc(self.kind) or "").replace("`", ""))
        values = self._first if self._first.get("name") == self.choice.currentData() else {}
        schema = self.kind.model_json_schema()
        for name, declared in schema["properties"].items():
            if name != "name":
                value = values.get(name, declared.get("default"))
                field = self._field(name, declared, value, name in schema["required"])
                self.fields[name] = field
                self._form.addRow(_spoken(name), field)

    def _field(self, name: str, declared: dict, value: Any, needed: bool) -> QComboBox | QLineEdit:
        declared = declared.get("anyOf", [declared])[0]  # the other is None
        if options := declared.get("enum", declared.get("type") == "boolean" and (False, True)):
            return combo(_spoken(name), [(str(o), o) for o in options], value, lambda: None)
        if declared.get("type") == "array":
            self._lists.add(name)
            value = value and ", ".join(map(str, value))
        limits = [text.format(declared[key]) for key, text in _LIMITS.items() if key in declared]
        return with_properties(
            QLineEdit("" if value is None else str(value)),
            placeholderText=", ".join(limits + ["optional"] * (not needed)),
            accessibleName=_spoken(name),
        )

    def check(self) -> Any:
        """Return the check as it is filled in, or raise Refusal."""
        if not self.choice.count():
            raise Refusal("this view has no checks")
        values: dict[str, Any] = {"name": self.choice.currentData()}
        for name, field in self.fields.items():
            if isinstance(field, QComboBox):
                values[name] = field.currentData()
            elif text := field.text().strip():
                values[name] = text.replace(",", " ").split() if name in self._lists else text
        return self.kind.checked(values)
