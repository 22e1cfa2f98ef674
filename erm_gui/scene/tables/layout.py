"""Finding the header and the data among titles, comments and empty rows."""

import re
from collections import Counter
from dataclasses import dataclass

from erm_gui.scene.tables.choice import listed, quoted
from erm_gui.scene.tables.names import is_label_header, named_axes, names_labels, tidy
from erm_gui.scene.tables.numerals import is_missing, is_number

Row = list[str]

_SAMPLE = 60  # rows that decide which columns hold numbers
_MOST_TITLE_ROWS = 100
_RULE = re.compile(r"```\w*|~~~|[-=+:]*(--|==|:-)[-=+:]*")  # code fences and ruled lines
_COMMENT = re.compile(r"#+(\s|$)")
_UNITS = re.compile(r"\[.*\]|\(.*\)|-")


class NoTable(ValueError):
    def __init__(self) -> None:
        super().__init__("no points found: a table needs two columns of numbers, one point a row")


@dataclass
class Layout:
    """A rectangle of cells under unique column names."""

    columns: list[str]
    rows: list[Row]
    row_numbers: list[int]  # in the file, from 1
    numeric: list[str]  # the columns that hold mostly numbers
    unnamed: list[str]  # the columns that the header leaves without a name
    notes: list[str]


def find_layout(grid: list[Row]) -> Layout:
    filled = [i for i, row in enumerate(grid) if any(row) and not _is_rule(row)]
    body = [i for i in filled if not _is_comment(grid[i])]
    spread = body[:: max(1, len(body) // _SAMPLE)]
    sample = [grid[i] for i in spread if sum(map(is_number, grid[i])) >= 2]
    if not sample:
        raise NoTable
    width = Counter(map(len, reversed(sample))).most_common(1)[0][0]
    numeric = _numeric_columns(sample)
    if len(numeric) < 2:
        raise NoTable

    data = body[_first_data_row([grid[i] for i in body[:_MOST_TITLE_ROWS]], numeric) :]
    above = [i for i in filled if i < data[0]]
    header_at, header = _header({i: grid[i] for i in above[-_MOST_TITLE_ROWS:]}, width)
    rows = [grid[i] for i in data]
    if len(header) == width - 1 and _starts_with_row_names(rows, numeric):
        header = ["", *header]  # as R's write.table and a printed data frame have it

    if any(header[width:]) and any(len(row) > width for row in rows):
        width = len(header)
    for i, row in zip(data, rows, strict=True):
        if len(row) != width:
            if any(row[width:]):
                raise ValueError(f"row {i + 1} has {len(row)} cells, and most rows have {width}")
            row[:] = (row + [""] * width)[:width]

    notes = []
    if skipped := sorted(set(filled) - set(data) - {header_at}):
        where = f"row{'s' * (len(skipped) > 1)} {listed([i + 1 for i in skipped])}"
        text = " ".join(filter(None, grid[skipped[0]]))
        notes.append(f"Skipped {where} as titles, units or comments: {quoted(text)}.")
    if header_at is not None and any(map(is_number, header)):
        notes.append(f"Row {header_at + 1} is read as the names of the columns.")
    used = [j for j in range(width) if any(row[j] for row in rows)]
    if len(numeric.intersection(used)) < 2:
        raise NoTable
    if empty := [name for j, name in enumerate(header) if name and j not in used]:
        notes.append(f"No values under {listed(empty)}.")
    if len(used) < width:
        rows = [[row[j] for j in used] for row in rows]

    given = [header[j] if j < len(header) else "" for j in used]
    columns = _unique([name or f"column {k}" for k, name in enumerate(given, 1)])
    return Layout(
        columns,
        rows,
        [i + 1 for i in data],
        numeric=[name for j, name in zip(used, columns, strict=True) if j in numeric],
        unnamed=[name for old, name in zip(given, columns, strict=True) if header and not old],
        notes=notes,
    )


def _is_rule(row: Row) -> bool:
    if row[0][-1:].isdigit():  # settles most rows at once
        return False
    return all(_RULE.fullmatch(cell[:100]) for cell in row if cell)


def _is_comment(row: Row) -> bool:
    return _COMMENT.match(row[0]) is not None and not is_label_header(row[-1])


def _numeric_columns(sample: list[Row]) -> set[int]:
    votes: Counter[int] = Counter()
    for row in sample:
        for j, cell in enumerate(row):
            if not is_missing(cell):
                votes[j] += 3 if is_number(cell) else -2
    return {j for j, vote in votes.items() if vote > 0}


def _first_data_row(top: list[Row], numeric: set[int]) -> int:
    """Find the first row that is full of numbers, then take in the flawed rows just above it."""

    def numbers_in(row: Row) -> int:
        return sum(is_number(cell) for j, cell in enumerate(row) if j in numeric)

    def is_flawed_data(row: Row) -> bool:
        gaps = [j in numeric and cell and is_missing(cell) for j, cell in enumerate(row)]
        labels = [cell and (j, cell) in in_data for j, cell in enumerate(row)]
        return len(row) > 1 and (numbers_in(row) > 0 or any(gaps) or any(labels))

    def is_header(k: int) -> bool:
        lone = {cell for j, cell in enumerate(top[k]) if seen[j, cell] == 1}
        return any(map(names_labels, lone)) or _counts_columns(top[k], top[k + 1 :])

    counts = list(map(numbers_in, top))
    start = counts.index(max(counts))
    seen = Counter(pair for row in top for pair in enumerate(row))
    in_data = {pair for row in top[start:] for pair in enumerate(row)}
    while start and is_flawed_data(top[start - 1]) and not is_header(start - 1):
        start -= 1
    has_header_above = start and len(top[start - 1]) == len(top[start]) and top[start - 1][-1]
    return start + (start + 1 < len(top) and not has_header_above and is_header(start))


def _counts_columns(row: Row, below: list[Row]) -> bool:
    """Say whether `row` is the 0, 1, … that pandas writes for columns without names."""
    if row[:3] == ["", "0", "1"]:
        return all(other[0] for other in below)
    decimals = all("." in cell for other in below for cell in other[:2])
    last_is_new = len(row) == 2 or all(other[-1] != row[-1] for other in below)
    return row[:2] == ["0", "1"] and len(below) >= 5 and decimals and last_is_new


def _header(above: dict[int, Row], width: int) -> tuple[int | None, Row]:
    """Pick the row that names the most columns: neither a title nor group names nor units."""
    best: tuple[tuple[int, ...], int | None, Row] = ((), None, [])
    for i, row in above.items():
        commented = row[0].startswith("#") and (row[0] != "#" or len(row) > width)
        if commented := commented and not is_label_header(row[-1]):
            row = row[1:] if row[0] == "#" else [row[0].lstrip("# "), *row[1:]]
        names = ["" if re.fullmatch(r"Unnamed: \d+", cell) else tidy(cell) for cell in row]
        distinct = {name for name in names[:width] if name and not _UNITS.fullmatch(name)}
        known = bool(named_axes(names)) or any(map(names_labels, names))
        fits = len(names) <= width or (known and len(names) == width + 1) or not any(names[width:])
        if fits and len(distinct) >= 2 and not (commented and all(map(is_number, distinct))):
            best = max(best, ((not commented, len(distinct), known, i), i, names))
    return best[1:]


def _starts_with_row_names(rows: list[Row], numeric: set[int]) -> bool:
    names = {row[0] for row in rows}
    whole = 0 not in numeric or all(map(str.isdecimal, names))
    return len(numeric - {0}) >= 2 and len(names) == len(rows) and whole


def _unique(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        while name in taken:
            name = f"{name} ({position})"
        taken[name] = None
    return list(taken)
