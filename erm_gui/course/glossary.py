"""Every symbol in plain words, for tooltips and for the glossary."""

import html
import re
import unicodedata
from functools import cache

from erm_gui.figure import tex
from erm_gui.figure.notation import said
from erm_gui.figure.symbols import Entry, Notation, entries, expanded


def shown(entry: Entry, notation: Notation) -> str:
    """Return the TeX that stands beside an entry."""
    symbol = f"\\{entry.macro}" if entry.macro else entry.symbol_in(notation.book)
    return expanded(entry.shown or symbol, notation)


@cache
def _spellings(notation: Notation) -> dict[tuple[str, ...], Entry]:
    """Where two entries share a spelling, the later one has it."""
    return {
        tuple(tex.tidied(expanded(spelling, notation))): entry
        for entry in entries()
        for spelling in filter(None, (entry.symbol_in(notation.book), *entry.also))
    }


def parse(formula: str, notation: Notation) -> tuple[list[Entry], list[str]]:
    """Return the entries for the symbols in a piece of TeX, and the tokens that have none.

    The longest spelling wins, so that `R_n` is not read as `R` and `n`.
    """
    found, others, rest = [], [], tuple(tex.tidied(formula))
    while rest:
        starts = (rest[:length] for length in range(min(len(rest), 20), 0, -1))
        if symbol := next((start for start in starts if start in _spellings(notation)), None):
            found.append(_spellings(notation)[symbol])
        else:
            others.append(rest[0])
        rest = rest[len(symbol) if symbol else 1 :]
    return list(dict.fromkeys(found)), others


def explain(formula: str, notation: Notation) -> list[Entry]:
    """Return the entries for the symbols in a piece of TeX, from left to right."""
    return parse(formula, notation)[0]


def tip(formula: str, notation: Notation) -> str:
    """Return the same as rich text, for a tooltip."""
    return "".join(
        f"<p><b>{html.escape(said(entry.name, notation))}.</b> "
        f"{html.escape(said(entry.meaning, notation))}</p>"
        for entry in explain(formula, notation)
    )


def _as_typed(formula: str) -> str:
    """Return TeX's bare letters, so that Ein, E_in and E_{in} are one."""
    letters = unicodedata.normalize("NFKD", "".join(part for _, part in tex.scripted(formula)))
    return re.sub("[\\s\u0300-\u036f]", "", letters)


def search(query: str, notation: Notation) -> list[Entry]:
    """Return the entries with this very symbol, or else those that have every word of a query."""

    def has_symbol(entry: Entry) -> bool:
        spellings = filter(None, (entry.symbol_in(notation.book), entry.shown, *entry.also))
        return any(_as_typed(expanded(spelling, notation)) == typed for spelling in spellings)

    def has_words(entry: Entry) -> bool:
        symbol = shown(entry, notation)
        text = said(f"{entry.name} {entry.meaning} ${symbol} $", notation)
        return all(w in f"{entry.name} {text} {symbol}".casefold() for w in words)

    typed, words = _as_typed(query[:40]), query.casefold().split()
    return [*filter(has_symbol, entries())] or [*filter(has_words, entries())]
