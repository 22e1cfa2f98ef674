"""Texts and figures in a notation.

Our own texts change their symbols and their words. In a user's, only the meanings that its maths
names are spelled.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from importlib.resources import files
from typing import Any

from erm_gui.figure.keys import native
from erm_gui.figure.marks import Label, Mark
from erm_gui.figure.page import read_lines
from erm_gui.figure.panels import Axis, Figure, Gallery, Panel
from erm_gui.figure.symbols import Notation, changing_words, expanded
from erm_gui.figure.text import MATHS, plain, spelled_out

_KEEP = "\N{WORD JOINER}"  # stands before a word that is not to change
_QUOTED = re.compile(r"“[^”]*”|(?<!\w)'[^']*'(?!\w)")


@cache
def _word() -> re.Pattern[str]:
    """Match a word that books change, unless it is part of a key or of a file's name."""
    words = "|".join(form for word in changing_words() for form in (word, word.capitalize()))
    return re.compile(rf"(?<![\w\\/{_KEEP}-])(?:{words})(?![\w-]|\.\w)")


def _reworded(text: str, notation: Notation) -> str:
    def changed(found: re.Match[str]) -> str:
        word = notation.words.get(found[0].lower(), found[0])
        return word.capitalize() if found[0].istitle() else word

    return _word().sub(changed, text).replace(_KEEP, "")


def verbatim(name: str) -> str:
    """Return a user's name such that it keeps its words within a text of ours."""
    return _word().sub(rf"{_KEEP}\g<0>", name)


@lru_cache(maxsize=4096)
def ours(text: str, notation: Notation) -> str:
    """Return a text of ours with its symbols and words in a notation."""
    return _reworded(spelled_out(text, notation), notation)


def said(text: str, notation: Notation) -> str:
    """Return the same for a place that cannot typeset."""
    return plain(ours(text, notation))


def _strings(stored: Any) -> Iterator[str]:
    if isinstance(stored, str):
        yield stored
    elif isinstance(stored, dict | list):
        for item in stored.values() if isinstance(stored, dict) else stored:
            yield from _strings(item)


@cache
def _bundled_lines() -> set[str]:
    root = files("erm_gui_resources")
    found = (*root.iterdir(), *root.joinpath("lessons").iterdir())
    decks = [json.loads(file.read_bytes()) for file in found if file.name.endswith(".json")]
    texts = (t for t in _strings(decks) if " " in t and (_word().search(t) or native(t) != t))
    return {line.text for text in texts for line in read_lines(text)}


def _reworded_if_bundled(row: str, notation: Notation) -> str:
    """A line of a bundled deck is ours, in whatever file, until somebody rewrites it."""
    new = native(_reworded(row, notation))
    return new if new != row and read_lines(row)[0].text in _bundled_lines() else row


@lru_cache(maxsize=256)
def theirs(text: str, notation: Notation) -> str:
    """Return a text of a scene or a deck in a notation. A formula never spans two lines."""
    rows = (_reworded_if_bundled(row, notation) for row in text.split("\n"))
    return "\n".join(spelled_out(row, notation) for row in rows)


def with_meanings(text: str, notation: Notation) -> str:
    """Return plain text, in which a pair of dollars is maths only if it names a meaning."""

    def spelled(found: re.Match[str]) -> str:
        formula = spelled_out(found[0], notation)
        return found[0] if formula == found[0] else plain(formula)

    return MATHS.sub(spelled, text)


def titled(title: str, notation: Notation) -> str:
    """Return the title of a scene or a deck, which is plain text."""
    return with_meanings(_reworded_if_bundled(title, notation), notation)


def told(message: str, notation: Notation) -> str:
    """Return a refusal's message, which is ours but for what it quotes."""
    kept = _QUOTED.sub(lambda found: verbatim(found[0]), message)
    return with_meanings(_reworded(kept, notation), notation)


def _respelled(spell: Callable[[str], str], item: Any, *names: str) -> Any:
    texts = ((name, text) for name in names if (text := getattr(item, name, "")))
    changes = {name: new for name, text in texts if (new := spell(text)) != text}
    return replace(item, **changes) if changes else item


def notated(figure: Figure, notation: Notation) -> Figure:
    """Return a figure, as its view draws it, in a notation."""
    figure = replace(figure, method=said(figure.method, notation))
    if page := figure.page:  # which is made of the scene's own words
        own = partial(_respelled, partial(theirs, notation=notation))
        page = replace(page, lines=[own(line, "text") for line in page.lines])
        return replace(own(figure, "headline"), page=page, explanation=page.text)
    spell = partial(ours, notation=notation)
    respelled = partial(_respelled, spell)

    def marks(found: Sequence[Mark]) -> list[Mark]:
        return [
            respelled(m, "text") if isinstance(m, Label) else respelled(m, "label", "end_value")
            for m in found
        ]

    def axis(old: Axis) -> Axis:
        ticks = old.ticks and {at: spell(text) for at, text in old.ticks.items()}
        return respelled(old if ticks == old.ticks else replace(old, ticks=ticks), "label")

    def panel(item: Panel | Gallery) -> Panel | Gallery:
        if isinstance(item, Panel):
            hover, legend = item.hover, item.legend
            item = replace(
                item,
                marks=marks(item.marks),
                x=axis(item.x),
                y=axis(item.y),
                legend=legend and (spell(legend[0]), spell(legend[1])),
                hover=(lambda gesture: marks(hover(gesture))) if hover else None,
            )
        return respelled(item, "title")

    return replace(
        respelled(figure, "headline", "explanation", "question"),
        formula=_reworded(expanded(figure.formula, notation), notation),
        panels=[panel(item) for item in figure.panels],
    )
