"""Texts with `$TeX$` in them, and the way numbers are written."""

import math
import re
from functools import lru_cache

from erm_gui.figure import tex
from erm_gui.figure.symbols import Notation, expanded, notes
from erm_gui.figure.tex import RAISED
from erm_gui.refusal import Refusal

MATHS = re.compile(r"(?<!\\)\$(.+?)(?<!\\)\$", re.DOTALL)


def literal(text: str) -> str:
    """Return a user's text such that none of it is read as TeX."""
    return text.replace("$", r"\$")


def spans(text: str) -> list[tuple[str, bool]]:
    """Split a text into (content, is it TeX) parts."""
    parts = enumerate(MATHS.split(text))
    return [(p, True) if i % 2 else (p.replace(r"\$", "$"), False) for i, p in parts if p]


def spelled_out(text: str, notation: Notation | None = None) -> str:
    """Return a text with the meanings that its TeX names in a notation, by default the notes'."""
    return MATHS.sub(lambda found: f"${expanded(found[1], notation or notes())}$", text)


def affordable(text: str, budget: int) -> str:
    """Return a user's text, or raise Refusal if its formulas could keep the typesetter busy."""
    # Lines are typeset one by one, so a formula never spans two.
    formulas = (
        part for line in text.split("\n") for part, is_tex in spans(spelled_out(line)) if is_tex
    )
    if sum(map(tex.cost, formulas)) > budget:
        raise Refusal("its formulas are too long or too deeply nested")
    return text


def count(value: float) -> str:
    """Write a whole number for text: 29,646, or a power of ten from 10¹² on."""
    return f"{round(value):,}" if abs(value) < 1e12 else f"${tex_count(value)}$"


def tex_count(value: float) -> str:
    """Write a whole number for a formula. Use ≈ from 10¹² on, where it is rounded."""
    if abs(value) < 1e12:
        return f"{round(value):,}".replace(",", "{,}")
    mantissa, exponent = f"{10 ** (math.log10(value) % 1):.1e}".split("e")
    return rf"{mantissa} \times 10^{{{math.floor(math.log10(value)) + int(exponent)}}}"


def decimal(value: float, places: int = 3) -> str:
    """Write a number with a true minus sign and no negative zero, for text and formulas."""
    return f"{value:z.{places}f}".replace("-", "−")


def percent(share: float, places: int = 0) -> str:
    """Write a share for text. Only none reads 0% and only all reads 100%."""
    least = 10.0**-places
    if 1e-12 < share < least / 200:
        return f"<{least:g}%"
    if 1e-12 < 1 - share < least / 200:
        return f">{100 - least:g}%"
    return decimal(100 * share, places) + "%"


def power_of_ten(exponent: int) -> str:
    """Write 10⁻⁴ in plain text, which needs no typesetting."""
    return "10" + str(exponent).translate(RAISED)


def plural(number: int, noun: str) -> str:
    return f"{count(number)} {noun}{'' if number == 1 else 's'}"


@lru_cache(maxsize=256)
def plain(text: str) -> str:
    """Return a text for places that cannot typeset, with its TeX spelled in Unicode."""
    parts = spans(spelled_out(text))
    return "".join(tex.spelled(part) if is_tex else part for part, is_tex in parts)
