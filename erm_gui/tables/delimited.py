"""Lines split into cells at a separator."""

import csv
import re
from collections import Counter
from itertools import islice

from erm_gui.refusal import Refusal
from erm_gui.tables import limits
from erm_gui.tables.layout import Grid
from erm_gui.tables.numerals import is_number

_TWO_NUMBERS = re.compile(r"\d[^\d\t;|, ]*+[\t;|, ]\D*+\d")


def split(text: str, any_quote: bool = False) -> Grid:
    """Return the cells of each line. A run of spaces counts as one separator."""
    lines = text.split("\n")
    quote = max("\"'", key=text.count) if any_quote else '"'
    separator = _separator(lines)
    if separator == " ":
        lines = [" ".join(line.split(maxsplit=limits.COLUMNS)) for line in lines]
    limits.require_shape(len(lines), max(line.count(separator) for line in lines) + 1)
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, quotechar=quote, skipinitialspace=True)
    try:
        rows = [list(map(str.strip, row)) for row in reader]
    except csv.Error as error:
        raise Refusal(f"line {reader.line_num}: {error}; is a quote left open?") from None
    # A stray quote turns the rows after it into one cell, and they would be lost unannounced.
    for number, row in enumerate(rows if len(rows) < len(lines) else [], 1):
        swallowed = (line for cell in row for line in cell.split("\n")[1:])
        if any(separator in line and _TWO_NUMBERS.search(line) for line in swallowed):
            raise Refusal(f"row {number}: a quote is not closed")
    return Grid(rows, separator=separator)


def _separator(lines: list[str]) -> str:
    """Return what splits most lines alike, into numbers. The last ones lie below any titles."""
    starts = (line[:500].strip(" ") for line in reversed(lines) if line[:2] != "# ")
    sample = list(map(_outline, islice(filter(_TWO_NUMBERS.search, starts), 30)))

    def merit(separator: str) -> tuple[int, int]:
        rows = [line.split(separator) for line in sample if separator in line]
        widths = Counter(len(row) for row in rows if row.count("0") > 1)
        return widths.total() + max(widths.values(), default=0), len(rows)

    return max("\t;|, ", key=merit) if sample else ","


def _outline(line: str) -> str:
    """Write each number as 0 and each word as a, without padding or decimal commas."""
    line = re.sub(r'"([^"]*)"', lambda quoted: "0" if is_number(quoted[1]) else "a", line)
    parts = re.split(r"( *[\t;|] *| +)", line)
    if len(parts) > 1:
        parts = ["0" if is_number(part) and part[-1] != "," else part for part in parts]
    outline = re.sub(r"[^\t;|, ]+", lambda cell: "0" if is_number(cell[0]) else "a", "".join(parts))
    return re.sub(r" *([\t;|,]) *| +", lambda gap: gap[1] or " ", outline)
