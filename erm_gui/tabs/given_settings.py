"""Settings that a command or a notebook gives to scenes, checked as the window's controls check."""

from collections.abc import Mapping, Sequence
from typing import Any

from erm_gui.refusal import Refusal
from erm_gui.scene.controls import Slider
from erm_gui.scene.state import State
from erm_gui.tabs import view_of


def with_settings(states: Sequence[State], settings: Mapping[str, Any]) -> list[State]:
    """Give each setting to the scenes that have it."""
    known = dict.fromkeys(key for state in states for key in state.settings)
    if unknown := [key for key in settings if key not in known]:
        raise Refusal(f"no setting {unknown[0]!r}; the settings are {', '.join(known)}")
    return [_changed(s, {k: v for k, v in settings.items() if k in s.settings}) for s in states]


def _changed(state: State, settings: Mapping[str, Any]) -> State:
    state = state.replace(**{key: _value(state, key, given) for key, given in settings.items()})
    for key in (key for key in settings if key in view_of(state).controls and state.shows(key)):
        if (ceiling := state.ceiling(key)) and state.settings[key] > ceiling.most:
            raise Refusal(f"{key}: must be at most {ceiling.most:,} here. {ceiling.reason}")
    return state


def _value(state: State, key: str, given: Any) -> Any:
    """Read a number as the window's boxes do. The fields read all else themselves."""
    control = state.control(key)
    if not (isinstance(given, str) and isinstance(control, Slider)):
        return given
    try:
        return control.read(given)
    except Refusal as error:
        raise Refusal(f"{key}: {error}") from None
