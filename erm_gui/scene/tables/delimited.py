"""Text split into cells."""

import csv
import re
from itertools import islice

from erm_gui.scene.tables import limits

_SEPARATORS = ",;\t| "
_SAMPLE_LINES, _SAMPLE_WIDTH = 30, 200

_DECLARATION = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)  # Excel's first line
_BRACKETED_LINE = re.compile(r"^ *+[\[(]++([^()\[\]\n]*+)[\])]++,? *+$", re.MULTILINE)
_TWO_NUMBERS = re.compile(r"\d[^\d,;\t| ]*+[,;\t| ]\D*+\d")
_SPACED_DECIMAL_COMMAS = re.compile(r"\d,\d++ ++[-+]?\d++,\d")
_PLAIN = str.maketrans("−", "-", "'’\u00a0\u202f")  # without the marks that group digits
_WORD = re.compile(r'[^-+0-9.,;\t| "\n]+')


def split_text(text: str) -> tuple[list[list[str]], str]:
    """Return the rows of cells, and the separator. A run of spaces counts as one."""
    limits.require(len(text), limits.BYTES, "characters")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    limits.require(text.count("\n"), limits.ROWS, "rows")
    if declared := _DECLARATION.match(text):
        text = text[declared.end() - 1 :]
    lines = _BRACKETED_LINE.sub(r"\1", text).split("\n")
    separator = declared[1] if declared and declared[1] in _SEPARATORS else _separator(lines)
    if separator == " ":
        lines = [" ".join(line.split(maxsplit=limits.COLUMNS)) for line in lines]
    limits.require_shape(len(lines), max(line.count(separator) for line in lines) + 1)

    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    try:
        rows = [list(map(str.strip, row)) for row in reader]
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num}: {error}; is a quote left open?") from None
    if len(rows) < len(lines):
        _refuse_swallowed_rows(rows, separator)
    return rows, separator


def _separator(lines: list[str]) -> str:
    """Detect it from the last lines with numbers, which no title or header disturbs."""
    import clevercsv  # takes 0.2 s, which writing and workbooks need not pay

    starts = (line[:_SAMPLE_WIDTH].strip(" ") for line in reversed(lines))
    data = (line for line in starts if _TWO_NUMBERS.search(line) and not line.startswith("# "))
    sample = _WORD.sub("a", "\n".join(islice(data, _SAMPLE_LINES)).translate(_PLAIN))
    candidates = _SEPARATORS
    if _SPACED_DECIMAL_COMMAS.search(sample):
        candidates = candidates.replace(",", "")
    # Padding around a separator is not a second separator.
    sample = re.sub(r" *([,;\t|]) *", r"\1", re.sub(" +", " ", sample))
    dialect = clevercsv.Detector().detect(sample, delimiters=candidates)
    return (dialect and dialect.delimiter) or ","


def _refuse_swallowed_rows(rows: list[list[str]], separator: str) -> None:
    """A stray quote turns the rows after it into one cell, and they would be lost unannounced."""
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            later_lines = cell.split("\n")[1:]
            if any(separator in line and _TWO_NUMBERS.search(line) for line in later_lines):
                raise ValueError(f"row {number}, column {column}: a quote is not closed")
