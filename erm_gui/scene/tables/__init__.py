"""Tables of a user's own points.

A file or pasted text is split into cells (`delimited`, `workbook`), the header and data are found
among them (`layout`), and a `Choice` of columns and classes turns the `Table` into a `PointSet`.
"""

import os
from pathlib import Path

import chardet

from erm_gui.scene.tables import limits
from erm_gui.scene.tables.choice import Choice, ChoiceNeeded
from erm_gui.scene.tables.delimited import split_text
from erm_gui.scene.tables.layout import NoTable, find_layout
from erm_gui.scene.tables.table import Reading, Table
from erm_gui.scene.tables.workbook import visible_sheets
from erm_gui.scene.tables.writing import points_csv, write_csv

__all__ = [
    "Choice",
    "ChoiceNeeded",
    "Reading",
    "Table",
    "parse_table",
    "points_csv",
    "read_table",
    "write_csv",
]

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_table(path: str | os.PathLike[str]) -> Table:
    """Read a CSV, TSV, text or xlsx file, whatever its ending."""
    with Path(path).open("rb") as file:
        data = file.read(limits.BYTES + 1)
    limits.require(len(data), limits.BYTES, "bytes")
    if data.startswith(_ZIP):
        return _first_table(data)
    if data.startswith(_COMPOUND_FILE):
        raise ValueError("this is an xls or password-protected file: save it as xlsx or CSV")
    try:
        text = data.decode(chardet.detect(data, max_bytes=limits.BYTES)["encoding"] or "utf-8")
    except UnicodeError:
        raise ValueError("this file is neither text nor an xlsx workbook") from None
    return parse_table(text)


def parse_table(text: str) -> Table:
    """Read pasted or typed text."""
    rows, separator = split_text(text)
    return Table(find_layout(rows), dots_may_group=separator == ";")


def _first_table(workbook: bytes) -> Table:
    for name, rows, has_others in visible_sheets(workbook):
        try:
            layout = find_layout(rows)
        except NoTable:
            continue
        if has_others:
            layout.notes.insert(0, f"Read the sheet {name!r}, the first that holds a table.")
        return Table(layout)
    raise NoTable
