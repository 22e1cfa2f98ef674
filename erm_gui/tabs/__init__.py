"""The table of tabs, in the order of the notes. A new tab is one module and one entry here."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

from erm_gui.figure import Figure
from erm_gui.figure.symbols import Notation
from erm_gui.refusal import Refusal
from erm_gui.scene.state import State
from erm_gui.tabs.tab import Tab, View

TITLES = {
    "overfitting": "Overfitting",
    "erm": "ERM",
    "selection": "Selection",
    "shattering": "Shattering",
    "rademacher": "Rademacher",
    "bounds": "Bounds",
}
TEXT = "text"
ALL_TITLES = TITLES | {TEXT: "Text"}  # with the one tab that is no topic, and computes nothing


@cache
def tab_named(name: str) -> Tab:
    """Return the `TAB` of the module with this name, which is imported on first use."""
    if name not in ALL_TITLES:
        raise Refusal(f"there is no tab {name[:40]!r}; the tabs are {', '.join(ALL_TITLES)}")
    return import_module(f"{__name__}.{name}").TAB


def opening(name: str) -> State:
    return tab_named(name).settings.scene({})


def view_of(state: State) -> View:
    return tab_named(state.tab).views[state.view]


def setting_for(text: str, state: State) -> str:
    """Return the setting that rewrites the headline or the caption that is on show."""
    is_asking = state.revealed is not None and state.tab != TEXT
    return "question" if text == "headline" and is_asking else text


def results(state: State) -> Iterator[Any]:
    """Compute a scene on this thread, yielding ever more complete results."""
    return (result for result in view_of(state).job(state).results() if result is not None)


def final_result(state: State) -> Any:
    return deque(results(state), maxlen=1)[0]


def figure_of(state: State, notation: Notation | None = None) -> Figure:
    """Return a scene's finished figure."""
    return view_of(state).figure(state, final_result(state), notation)
