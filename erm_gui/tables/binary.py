"""The child process that reads xlsx, npy, npz or MAT, and answers with a `Grid` or a refusal."""

import io
import pickle
import sys
import zipfile
from contextlib import suppress

import numpy as np
import scipy
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from erm_gui.refusal import Refusal
from erm_gui.tables import limits
from erm_gui.tables.choice import listed
from erm_gui.tables.layout import NO_POINTS, Grid, numeric_columns
from erm_gui.tables.numerals import StoredNumber

_MEMORY = 2_000_000_000


def from_binary(data: bytes) -> Grid:
    file = io.BytesIO(data)
    if data.startswith(b"PK"):
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        limits.require(sum(part.file_size for part in parts), limits.BYTES, "bytes once unpacked")
        if any(part.filename.startswith("ppt/") for part in parts):
            raise Refusal("a PowerPoint file is not read: save a slide's picture, and open that")
        if not any(part.filename.endswith(".npy") for part in parts):
            return _first_table(CalamineWorkbook.from_filelike(file))
    elif not data.startswith(b"\x93NUMPY"):
        variables = scipy.io.loadmat(file)
        return _side_by_side({name: a for name, a in variables.items() if name[:2] != "__"})
    try:
        saved = np.load(file, allow_pickle=False)
        arrays = {"": saved} if isinstance(saved, np.ndarray) else dict(saved)
    except ValueError:
        raise Refusal("this file is damaged, or holds objects, which are never unpickled") from None
    fields = {field: a[field] for a in arrays.values() for field in a.dtype.names or ()}
    return _side_by_side({name: a for name, a in arrays.items() if not a.dtype.names} | fields)


def _first_table(book: CalamineWorkbook) -> Grid:
    for about in book.sheets_metadata:
        if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            limits.require_shape(last_row + 1, last_column + 1)
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            rows = [list(map(_text, row)) for row in values]
            if len(numeric_columns(list(filter(any, rows)))[0]) >= 2:
                note = f"Read the sheet {about.name!r}, the first that holds a table."
                return Grid(rows, [note] if len(book.sheet_names) > 1 else [])
    raise Refusal(NO_POINTS)


def _text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        return StoredNumber(text) if "." in text else text
    return value.value if isinstance(value, CellError) else str(value).strip()


def _side_by_side(arrays: dict[str, np.ndarray]) -> Grid:
    """Take the largest array, and all others that have as many points as it has."""
    plain = {name: a for name, a in arrays.items() if np.asarray(a).dtype.kind in "biufSU"}
    usable = {name: a.squeeze() for name, a in plain.items() if a.size > 1 and a.squeeze().ndim < 3}
    if not usable:
        raise Refusal(f"{NO_POINTS}; structs, cells and sparse arrays are not read")
    shape = max(usable.values(), key=np.size).shape
    lengths = [len(a) for a in usable.values() if a.ndim == 1 and len(a) in shape]
    n = max(lengths or [max(shape) if shape[0] <= 3 < shape[-1] else shape[0]])
    used = {name: a for name, a in usable.items() if n in a.shape}
    limits.require_shape(n, sum(a.size // n for a in used.values()))
    names, columns, notes = [], [], []
    for name, array in used.items():
        if len(array) != n:
            array = array.T
            notes.append(f"Each column of {name or 'the array'} is read as a point.")
        width = array.size // n
        names += [f"{name}{j + 1}" if name and width > 1 else name for j in range(width)]
        columns += [np.char.strip(c.astype(str)).tolist() for c in array.reshape(n, width).T]
    if others := [name for name in arrays if name not in used]:
        notes.append(f"Not read, for their shape or kind: {listed(others)}.")
    return Grid(list(map(list, zip(*columns, strict=True))), notes, names, decimal=".")


if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Not every platform has this limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    try:
        pickle.dump(from_binary(sys.stdin.buffer.read()), sys.stdout.buffer)
    except (Refusal, ImportError) as error:  # A missing package is not the file's fault.
        pickle.dump(error, sys.stdout.buffer)
