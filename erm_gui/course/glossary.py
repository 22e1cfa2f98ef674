"""Every symbol in plain words, for tooltips and for the glossary."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Entry(NamedTuple):
    symbol: str  # TeX
    name: str
    meaning: str  # plain text
    pattern: str  # finds the symbol in TeX; earlier entries claim their matches first


@cache
def entries() -> list[Entry]:
    stored = tomllib.loads(files("erm_gui_resources").joinpath("glossary.toml").read_text("utf-8"))
    return [Entry(**entry) for entry in stored["entry"]]


def explain(tex: str) -> list[Entry]:
    """Return the entries for the symbols in a piece of TeX."""
    found, rest = [], re.sub(r"\\(text|mathrm|operatorname)\{[^}]*\}", " ", tex)
    for entry in entries():
        rest, matches = re.subn(entry.pattern, " ", rest)
        if matches:
            found.append(entry)
    return found
