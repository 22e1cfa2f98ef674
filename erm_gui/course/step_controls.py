"""Which of a view's controls a step of a lesson shows."""

from collections.abc import Collection

from erm_gui.course.deck import Slide
from erm_gui.scene.controls import Slider, Toggle, with_parameters
from erm_gui.scene.state import State
from erm_gui.tabs import TEXT, view_of
from erm_gui.tabs.tab import Action

PLAY = "Play"  # stands for the playback row
_MOVES = (
    "Pick the hardest labeling",
    "Go on to one more point",
    "Back to my points",
)  # in the game


def all_controls(state: State) -> list[str]:
    """Return the names of a view's settings and the labels of its buttons, in the panel's order."""
    view = view_of(state)
    names = [PLAY] if view.playback else []
    for item in with_parameters([*view.controls, "seed", *view.more]):
        if isinstance(item, str):
            names.append(item)
        else:
            names += [a.label for a in ([item] if isinstance(item, Action) else item.actions)]
    return list(dict.fromkeys(names))


def for_an_exercise(state: State, given: Collection[str]) -> list[str]:
    """Return the sliders and switches that are no part of the question: no preset, no shortcut."""
    fixed = {"seed", *with_parameters(["hypothesis", *given])}
    return [
        name
        for name in all_controls(state)
        if name in _MOVES
        or (isinstance(state.controls.get(name), Slider | Toggle) and name not in fixed)
    ]


def controls_of(step: Slide, state: State) -> tuple[str, ...]:
    """Return the controls that a step shows while this version of its scene is on show."""
    if step.controls is not None:
        return tuple(with_parameters(step.controls))
    if step.goal:
        return tuple(for_an_exercise(state, step.goal.check.given if step.goal.check else ()))
    return () if state.tab == TEXT else tuple(all_controls(state))
