"""A figure with the user's own texts, notes and arrows, and the edits that change those."""

from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any, TypeVar

from erm_gui.figure.marks import Mark
from erm_gui.figure.notation import theirs
from erm_gui.figure.panels import Figure, Panel
from erm_gui.figure.symbols import Notation
from erm_gui.figure.text import affordable
from erm_gui.figure.touch import Gesture, Touch
from erm_gui.scene.state import State
from erm_gui.scene.words import REWRITTEN, Annotation

S = TypeVar("S", bound=State)

_FIELDS = {"headline": "headline", "question": "question", "caption": "explanation"}
_FORMULA_BUDGET = 2500  # for all of a scene's own words; see `tex.cost`


@dataclass(frozen=True, eq=False)
class Note(Mark):
    """An annotation on show. A gesture's index is 0 for its text or tail, and 1 for its tip."""

    at: tuple[float, float]
    text: str
    to: tuple[float, float] | None
    _: KW_ONLY
    number: int  # among the scene's annotations

    @property
    def ends(self) -> list[tuple[float, float]]:
        return [self.at, self.to] if self.to else [self.at]


def require_affordable(state: State) -> None:
    """Raise Refusal unless the typesetter can be given all the scene's own words."""
    texts = [getattr(words, name) for words in (state, *state.other_words) for name in REWRITTEN]
    affordable("\n".join([*texts, *(note.text for note in state.annotations)]), _FORMULA_BUDGET)


def with_annotation(state: S, number: int, annotation: Annotation | None) -> S:
    """Replace or remove an annotation. The number after the last adds one."""
    annotations = list(state.annotations)
    annotations[number : number + 1] = [annotation] if annotation else []
    return state.replace(annotations=annotations)


def _moved(number: int, state: S, gesture: Gesture) -> S:
    end = "to" if gesture.index else "at"
    return with_annotation(state, number, state.annotations[number].replace(**{end: gesture.at}))


def _note(number: int, annotation: Annotation, notation: Notation) -> Note:
    touch = Touch(
        f"Drag {'either end' if annotation.to else 'it'} to move it, click to write on it, "
        "right-click to remove it.",
        drag=partial(_moved, number),
        remove=lambda state, _: with_annotation(state, number, None),
    )
    at, text, to = annotation.at, theirs(annotation.text, notation), annotation.to
    return Note(at, text, to, number=number, role="user", touch=touch)


def _shows(annotation: Annotation, state: State) -> bool:
    if annotation.view != state.view:
        return False
    stage = annotation.stage
    return state.revealed is None or (stage is not None and stage <= state.revealed)


def worded(figure: Figure, state: State, notation: Notation) -> Figure:
    """Put the scene's own words in the figure.

    A headline and a caption may tell the answer, so they hide with it as the live ones do.
    """
    own: dict[str, Any] = {
        field: theirs(text, notation)
        for name, field in _FIELDS.items()
        if (text := state.settings[name])
    }
    if figure.page or not (own or state.annotations):  # a page is made of its own words
        return figure
    panels = list(figure.panels)
    for number, annotation in enumerate(state.annotations):
        index = annotation.panel
        panel = panels[index] if index < len(panels) else None
        if isinstance(panel, Panel) and _shows(annotation, state):
            panels[index] = replace(
                panel, marks=[*panel.marks, _note(number, annotation, notation)]
            )
    return replace(figure, panels=panels, **own)


def without_hidden(figure: Figure, state: State) -> Figure:
    """Leave out the texts that the scene hides, which gives their room to the panels."""
    changes: dict[str, Any] = {_FIELDS.get(name, name): "" for name in state.hidden}
    if figure.page and "caption" in state.hidden:
        changes["page"] = replace(figure.page, lines=())
    return replace(figure, **changes) if changes else figure
