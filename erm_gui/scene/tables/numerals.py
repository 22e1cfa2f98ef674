"""Numbers as people and spreadsheets spell them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from erm_gui.scene.tables.choice import Mark
from erm_gui.theory.arrays import Floats

_LONGEST = 400
_SYNONYMS = str.maketrans({"−": "-", "–": "-", "’": "'", "٫": ".", "٬": "'"})
_MISSING = re.compile(r"|n/?a|<na>|nan|null|[-+]?inf(inity)?|\?|#[^\W\d][\w/]*[!?]|#n/a|#nv", re.I)


def _spelling(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"(?!0)\d{{1,3}}(?:[{other}' ]\d\d)*(?:[{other}' ]\d{{3}})+"  # 1,23,456 too
    return re.compile(rf"[-+]?(?:(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


_WITH_DOT, _WITH_COMMA = _spelling(".", ","), _spelling(",", ".")


class StoredNumber(str):
    """A workbook's number as text. Its dot is a decimal point in every locale."""

    __slots__ = ()


class AmbiguousNumber(Exception):
    """The cell at `index` has two values, and no other cell tells which is meant."""

    def __init__(self, index: int) -> None:
        self.index = index


def readings(cell: str) -> tuple[float, float]:
    """Return the value with a decimal point and with a decimal comma; NaN where there is none."""
    if isinstance(cell, StoredNumber):
        return float(cell), float(cell)
    if len(cell) > _LONGEST:
        return math.nan, math.nan
    if not cell.isascii():
        # Superscripts would pass for digits: 10³ is not 103.
        if any(character.isdigit() and not character.isdecimal() for character in cell):
            return math.nan, math.nan
        cell = unicodedata.normalize("NFKC", cell).translate(_SYNONYMS)
    if cell.endswith("-"):
        cell = "-" + cell[:-1]
    elif cell.startswith("(") and cell.endswith(")"):
        cell = "-" + cell[1:-1]
    digits = cell.replace("'", "").replace(" ", "")
    return (
        float(digits.replace(",", "")) if _WITH_DOT.fullmatch(cell) else math.nan,
        float(digits.replace(".", "").replace(",", "."))
        if _WITH_COMMA.fullmatch(cell)
        else math.nan,
    )


def is_number(cell: str) -> bool:
    return not all(map(math.isnan, readings(cell)))


def is_missing(cell: str) -> bool:
    """Say whether `cell` is empty, or what R, pandas or a spreadsheet writes for no value."""
    return _MISSING.fullmatch(cell) is not None


def numbers(cells: Sequence[str], decimal: Mark | None, dots_may_group: bool) -> Floats:
    """Return the value of each cell, or NaN. The cells share one decimal mark where it matters.

    1.234 has a decimal point unless `dots_may_group` or other cells have decimal commas.
    """
    text = "".join(cells)
    if "_" not in text:  # float() would read 1_000
        with suppress(ValueError):
            if "," not in text and decimal != "," and not dots_may_group:
                return np.array([float(cell.replace("−", "-")) for cell in cells])
            mark = "," if "," in text else "."
            if decimal in (None, mark) and not ("," in text and "." in text):
                values = np.array([float(cell.replace(",", ".")) for cell in cells])
                if any(mark in cell and math.isnan(readings(cell)[mark == "."]) for cell in cells):
                    return values

    dot, comma = np.array([readings(cell) for cell in cells]).reshape(-1, 2).T
    only_dot, only_comma = np.isnan(comma) & ~np.isnan(dot), np.isnan(dot) & ~np.isnan(comma)
    ambiguous = np.flatnonzero((dot < comma) | (dot > comma))
    if decimal is None and len(ambiguous):
        if only_dot.any() != only_comma.any():
            decimal = "." if only_dot.any() else ","
        elif dots_may_group or "," in text:
            raise AmbiguousNumber(int(ambiguous[0]))
    with_comma = ~only_dot if decimal == "," else only_comma
    dot[with_comma] = comma[with_comma]
    return dot
