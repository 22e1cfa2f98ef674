"""Annotations that declare a setting once: its widget, its validation, its help and its limits."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple, TypeVar

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from erm_gui.refusal import Refusal
from erm_gui.scene.typed_numbers import read_number
from erm_gui.theory.classes import CLASSES, parse_class, split_class
from erm_gui.theory.classes.parameters import Parameter

T = TypeVar("T")


class Ceiling(NamedTuple):
    """Where a slider stops for now, and why."""

    most: float
    reason: str


@dataclass(frozen=True, eq=False)
class Control:
    label: str  # its TeX is shown as plain text, as is that of the help and of options
    help: str
    _: KW_ONLY
    shown: Callable[[Any], bool] = lambda state: True  # whether it has any effect just now

    def chosen(self, value: Any) -> Any:
        """Return the part of a value that this control sets."""
        return value

    def checked(self, value: Any) -> Any:
        """Return a value of the field's type if it is allowed, and raise Refusal if not."""
        return value

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self.checked, handler(kind))


class Toggle(Control):
    """A bool."""


@dataclass(frozen=True, eq=False)
class Slider(Control):
    """A number in a range, which is whole unless it has `decimals`. `log` needs `low` above 0."""

    low: float
    high: float
    log: bool = False
    decimals: int = 0
    ceiling: Callable[[Any], Ceiling | None] = lambda state: None

    def checked(self, value: float) -> float:
        if not self.low <= value <= self.high:
            raise Refusal(f"must be from {self.low:,.10g} to {self.high:,.10g}")
        return value

    def read(self, text: str) -> float:
        """Return the value that a typed text means, or raise Refusal."""
        return self.checked(read_number(text, whole=not self.decimals))


@dataclass(frozen=True, eq=False)
class OneOf(Control):
    """One of a few values, each with its caption."""

    options: Mapping[Any, Any]
    offered: Callable[[Any, Any], bool] = lambda state, option: True

    def caption(self, option: Any) -> str:
        return self.options[option]

    def checked(self, value: Any) -> Any:
        if value not in self.options:
            raise Refusal(f"must be one of {', '.join(map(str, self.options))}")
        return value


@dataclass(frozen=True, eq=False)
class Presets(Control):
    """Any value of the field's type. A name stands for its preset, which is what gets stored."""

    options: Mapping[str, tuple[str, Any]]  # name: (caption, value)

    def is_preset(self, value: Any) -> bool:
        return any(value == preset for _, preset in self.options.values())

    def _expanded(self, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        if value not in self.options:
            raise Refusal(f"must be one of {', '.join(self.options)}")
        return self.options[value][1]

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self._expanded, handler(kind))


class ClassChoice(OneOf):
    """Any text that `parse_class` takes. `CLASSES` are its options; a slider sets the parameter."""

    def chosen(self, value: str) -> str:
        return split_class(value)[0]

    def caption(self, option: str) -> str:
        return key_caption(option) if option in CLASSES else option

    def checked(self, value: str) -> str:
        return checked_class(value)


def key_caption(key: str) -> str:
    return key.replace("-", " ").replace("half ", "half-").capitalize()


def checked_class(text: str) -> str:
    parse_class(text)
    return text


def class_parameters() -> dict[str, Parameter]:
    return {F.parameter.name: F.parameter for F in CLASSES.values() if F.parameter}


def slider_for(parameter: Parameter) -> Slider:
    return Slider(
        parameter.label,
        parameter.help,
        parameter.low,
        parameter.most_in_a_scene or parameter.high,
        parameter.log,
        shown=lambda state: state.uses_parameter(parameter.name),
    )


def with_parameters(controls: Iterable[T]) -> list[T | str]:
    """Return a list of controls with the classes' parameters spelled out, after the class."""
    spelled: list[T | str] = []
    for item in controls:
        spelled.append(item)
        if item == "hypothesis":
            spelled += class_parameters()
    return spelled
