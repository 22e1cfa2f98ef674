"""The one table of symbols.

Our texts name a meaning, as in `\\TrainingError(\\Classifier)`, wherever books differ on its
letter. A notation says how each such name is spelled, and which words its book uses.
"""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple, get_args

from erm_gui.figure import tex

Book = Literal["notes", "uml", "mohri", "lfd"]
BOOKS: tuple[Book, ...] = get_args(Book)
ChosenBook = Literal["", Book]  # empty if there has been no choice


@dataclass(frozen=True, eq=False)
class Notation:
    macros: Mapping[str, str]  # the TeX for each, which may use the others
    book: Book = "notes"
    title: str = ""
    words: Mapping[str, str] = field(default_factory=dict)  # its own, by those of the notes


class Entry(NamedTuple):
    name: str
    meaning: str
    macro: str = ""  # by which texts name it, without the backslash
    symbol: str = ""  # TeX, in the notes' notation; a word has none
    shown: str = ""  # in the glossary, if with more than its symbol
    also: tuple[str, ...] = ()  # other TeX that means it
    uml: str = ""  # its symbol in each book that has another
    mohri: str = ""
    lfd: str = ""

    def symbol_in(self, book: Book) -> str:
        return getattr(self, book, "") or self.symbol


@cache
def _stored() -> dict[str, Any]:
    return tomllib.loads(files("erm_gui_resources").joinpath("symbols.toml").read_text("utf-8"))


@cache
def entries() -> list[Entry]:
    return [Entry(**entry | {"also": tuple(entry.get("also", ()))}) for entry in _stored()["entry"]]


@cache
def notation_of(book: ChosenBook) -> Notation:
    if not book:
        return notes()
    macros = {entry.macro: entry.symbol_in(book) for entry in entries() if entry.macro}
    return Notation(macros, book, **_stored()["book"][book])


def notes() -> Notation:
    return notation_of("notes")


def changing_words() -> set[str]:
    return {word for book in BOOKS for word in notation_of(book).words}


@lru_cache(maxsize=1024)
def expanded(formula: str, notation: Notation) -> str:
    """Return TeX with each named meaning spelled out."""
    done: list[str] = []
    tokens = tex.tokens(formula)
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if token == " " and _is_macro(before, notation) and after[:1].isalpha():
            continue  # it only ended the macro's name
        if _is_macro(token, notation):
            token = expanded(notation.macros[token[1:]], notation)
            script = "^" if after == "'" else after
            is_second_script = script in ("_", "^") and script in token.replace("'", "^")
            if is_second_script or (before in ("_", "^") and len(tex.tokens(token)) > 1):
                token = f"{{{token}}}"
        if done and token[:1].isalpha() and tex.ends_in_a_word(done[-1]):
            done.append(" ")
        done.append(token)
    return "".join(done)


def _is_macro(token: str, notation: Notation) -> bool:
    return token.startswith("\\") and token[1:] in notation.macros
