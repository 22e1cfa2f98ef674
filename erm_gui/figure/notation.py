"""A figure with its symbols spelled in a notation."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from erm_gui.figure.marks import Label, Mark
from erm_gui.figure.own_words import Note
from erm_gui.figure.panels import Figure, Gallery, Panel
from erm_gui.figure.symbols import Notation, expanded
from erm_gui.figure.text import spelled_out


def notated(figure: Figure, notation: Notation) -> Figure:
    def respelled(item: Any, *names: str) -> Any:
        texts = {name: text for name in names if "\\" in (text := getattr(item, name, ""))}
        changes = {name: spelled_out(text, notation) for name, text in texts.items()}
        return replace(item, **changes) if changes else item

    def marks(found: Sequence[Mark]) -> list[Mark]:
        return [respelled(m, "text" if isinstance(m, Label | Note) else "label") for m in found]

    def panel(item: Panel | Gallery) -> Panel | Gallery:
        if isinstance(item, Panel):
            hover = item.hover
            item = replace(
                item,
                marks=marks(item.marks),
                x=respelled(item.x, "label"),
                y=respelled(item.y, "label"),
                hover=(lambda gesture: marks(hover(gesture))) if hover else None,
            )
        return respelled(item, "title")

    if page := figure.page:
        page = replace(page, lines=[respelled(line, "text") for line in page.lines])
        figure = replace(figure, page=page, explanation=page.text)
    return replace(
        respelled(figure, "headline", "explanation", "question"),
        formula=expanded(figure.formula, notation),
        panels=[panel(item) for item in figure.panels],
    )
