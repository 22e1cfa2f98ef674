"""Every symbol in plain words, for tooltips and for the glossary."""

import html
import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from erm_gui.figure.text import plain


class Entry(NamedTuple):
    name: str
    meaning: str  # plain text
    symbol: str = ""  # TeX; a word has none
    pattern: str = ""  # finds the symbol in `tidied` TeX; earlier entries claim their matches first


@cache
def entries() -> list[Entry]:
    stored = tomllib.loads(files("erm_gui_resources").joinpath("glossary.toml").read_text("utf-8"))
    return [Entry(**entry) for entry in stored["entry"]]


def _tidied(tex: str) -> str:
    """Spell TeX in one way: no phrases, no spaces, and each command or word as <name>."""
    tex = re.sub(r"\\(?:text|mathrm|operatorname)\{([A-Za-z]+)\}", r"<\1>", tex)
    tex = re.sub(r"\\text\{[^}]*\}", "", tex)
    tex = re.sub(r"\\([A-Za-z]+)", r"<\1>", tex)
    tex = re.sub(r"\\[,; ]|\s", "", tex)
    return re.sub(r"(?<=[_^])\{(.|<\w+>)\}", r"\1", tex)


def parse(tex: str) -> tuple[list[Entry], str]:
    """Return the entries for the symbols in a piece of TeX, and what none of them accounts for."""
    found: list[tuple[int, Entry]] = []
    rest = _tidied(tex)
    for entry in (entry for entry in entries() if entry.pattern):
        # The first alternative steps over the names of other commands.
        matches = [m for m in re.finditer(f"({entry.pattern})|<[A-Za-z]+>", rest) if m[1]]
        for match in matches:
            rest = rest[: match.start()] + " " * len(match[1]) + rest[match.end() :]
        if matches:
            found.append((matches[0].start(), entry))
    return [entry for _, entry in sorted(found)], rest


def explain(tex: str) -> list[Entry]:
    """Return the entries for the symbols in a piece of TeX, from left to right."""
    return parse(tex)[0]


def tip(tex: str) -> str:
    """Return the same as rich text, for a tooltip."""
    return "".join(
        f"<p><b>{html.escape(e.name)}.</b> {html.escape(e.meaning)}</p>" for e in explain(tex)
    )


def search(query: str) -> list[Entry]:
    """Return the entries that have every word of a query, in their text or their symbol."""

    def text(entry: Entry) -> str:
        return f"{entry.name} {entry.meaning} {entry.symbol} {plain(f'${entry.symbol} $')}"

    words = query.casefold().split()
    return [entry for entry in entries() if all(w in text(entry).casefold() for w in words)]
