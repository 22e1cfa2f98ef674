"""Scenes that are text alone. The scene's headline heads them, and its caption is their body."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from erm_gui.figure import Figure, Role
from erm_gui.figure.page import Layout, Page, read_lines
from erm_gui.figure.text import literal
from erm_gui.refusal import Refusal
from erm_gui.scene.controls import OneOf
from erm_gui.scene.state import State
from erm_gui.tabs.tab import Job, Tab, View


class _Kind(NamedTuple):
    name: str
    layout: Layout
    role: Role = "plus"
    labelled: bool = False  # its name stands on the slide


_MOST_LINES = 20
_KINDS = {
    "title": _Kind("Title", "title"),
    "section": _Kind("Section", "section"),
    "definition": _Kind("Definition", "statement", labelled=True),
    "theorem": _Kind("Theorem", "statement", "bound", labelled=True),
    "lemma": _Kind("Lemma", "statement", "bound", labelled=True),
    "example": _Kind("Example", "statement", "rademacher", labelled=True),
    "question": _Kind("Question", "list", "minus", labelled=True),
    "summary": _Kind("Summary", "list"),
}
_KIND = OneOf("Kind", "How the text is set.", {key: kind.name for key, kind in _KINDS.items()})
_HOW = literal(
    "Click a text to write it.\n\n"
    "$…$ is maths, and is displayed if it is alone on a line. “- ”, “1. ” or “a) ” starts an item."
    "\n\nH hides all that follows a line of “---”, or without one, the items. "
    "R or a clicker brings them back one by one."
)


def _few_lines(body: str) -> str:
    if len(read_lines(body)) > _MOST_LINES:
        raise Refusal(f"a slide holds at most {_MOST_LINES} paragraphs and items")
    return body


class Text(State):
    kind: Annotated[str, _KIND] = "title"
    caption: Annotated[str, Field(max_length=1500), AfterValidator(_few_lines)] = ""

    @property
    def uses_seed(self) -> bool:
        return False


def _nothing() -> Iterator[bool]:
    yield True


def draw(state: Text, _: bool) -> Figure:
    kind = _KINDS[state.kind]
    label = kind.name if kind.labelled and state.headline else ""
    page = Page(kind.layout, read_lines(state.caption), label, kind.role)
    return Figure(state.headline or kind.name, page.text, [], page=page, method=_HOW)


TAB = Tab(
    "text", {"text": View("Text alone", Text, lambda _: Job.of(_nothing), draw, controls=("kind",))}
)
