"""An xlsx workbook split into cells.

The reader allocates a sheet's whole rectangle and trusts declared sizes, and running out of memory
there ends the process. So it is only handed a copy whose every part has been measured.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from xml.parsers import expat

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from erm_gui.scene.tables import limits
from erm_gui.scene.tables.numerals import StoredNumber

_MOST_PARTS = 1_000
_MOST_REPEATED_TEXT = 5 * limits.BYTES


def visible_sheets(data: bytes) -> Iterator[tuple[str, list[list[str]], bool]]:
    """Yield each visible sheet's name, its rows of cells, and whether there are other sheets."""
    copy = _measured_copy(data)
    with _damage_reported():
        book = CalamineWorkbook.from_filelike(copy)
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    cells = 0
    for name in names:
        with _damage_reported():
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        cells += sum(map(len, rows))
        limits.require(cells, limits.CELLS, "cells")
        yield name, [list(map(_text, row)) for row in rows], len(names) > 1


def _text(value: object) -> str:
    if isinstance(value, float):
        return StoredNumber(repr(value).removesuffix(".0"))
    return value.value if isinstance(value, CellError) else str(value).strip()


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit, limits.TooLarge):
        raise
    except BaseException as error:  # a panic in the reader is not an Exception
        raise ValueError("this workbook is damaged or not xlsx: save it as xlsx or CSV") from error


def _measured_copy(data: bytes) -> io.BytesIO:
    copy, meter = io.BytesIO(), _Meter()
    with (
        _damage_reported(),
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(copy, "w") as target,
    ):
        parts = {
            part.filename: part
            for part in source.infolist()
            if re.fullmatch(r"(xl/.*\.xml|.*\.rels)", part.filename, re.IGNORECASE)
        }
        limits.require(len(parts), _MOST_PARTS, "parts of a workbook")
        unpacked = sum(part.file_size for part in parts.values())
        limits.require(unpacked, limits.BYTES, "bytes once unpacked")
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("other methods unpack without a limit")
            with source.open(part) as stream:
                xml = stream.read(part.file_size)
            meter.measure(xml)
            target.writestr(name, xml)
    copy.seek(0)
    return copy


@cache
def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper()[:4]:
        number = 26 * number + max(1, ord(letter) - ord("A") + 1)
    return number


class _Meter:
    """Follows the XML of a workbook, and refuses it as soon as its values reach too far."""

    def __init__(self) -> None:
        self.shared_cells = self.longest_shared = 0

    def measure(self, xml: bytes) -> None:
        row = column = rows = columns = cell_row = 0
        string_start: int | None = None

        def start(tag: str, attributes: dict[str, str]) -> None:
            nonlocal row, column, rows, columns, cell_row, string_start
            tag = tag.rpartition(":")[2]
            if tag == "c":
                if place := attributes.get("r"):
                    letters = place.rstrip("0123456789")
                    cell_row, column = int(place[len(letters) :]), _column_number(letters)
                else:
                    cell_row, column = row, column + 1
                self.shared_cells += attributes.get("t") == "s"
            elif tag in ("v", "is"):  # cells that are only formatted cost nothing
                if cell_row > rows or column > columns:
                    rows, columns = max(rows, cell_row), max(columns, column)
                    if rows * columns > limits.COLUMNS:
                        limits.require_shape(rows, columns)
            elif tag == "row":
                row, column = int(attributes.get("r", row + 1)), 0
            elif tag == "si":
                end_string(parser.CurrentByteIndex)
                string_start = parser.CurrentByteIndex
            elif tag == "sst":
                limits.require(int(attributes.get("uniqueCount", 0)), limits.CELLS, "cells")

        def end_string(position: int) -> None:
            if string_start is not None:
                self.longest_shared = max(self.longest_shared, position - string_start)

        def refuse_doctype(*_: object) -> None:
            raise expat.ExpatError("a workbook declares no entities")

        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, refuse_doctype
        parser.Parse(xml, True)
        end_string(len(xml))
        repeated = self.shared_cells * self.longest_shared
        limits.require(repeated, _MOST_REPEATED_TEXT, "characters of repeated text")
