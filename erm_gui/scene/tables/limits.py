"""How large a table may be."""

from erm_gui.scene.points import MOST_POINTS

BYTES = 100_000_000  # of a file, and of a workbook once unpacked
ROWS = MOST_POINTS + 100  # with room for titles
COLUMNS = 1_000
CELLS = 10_000_000  # rows × columns, empty ones included
NAME = 200  # characters kept of the name of a column or a class


class TooLarge(ValueError):
    """The table is past one of the limits."""


def require(amount: int, most: int, unit: str) -> None:
    if amount > most:
        raise TooLarge(f"the table is too large: the limit is {most:,} {unit}")


def require_shape(rows: int, columns: int) -> None:
    require(rows, ROWS, "rows")
    require(columns, COLUMNS, "columns")
    require(rows * columns, CELLS, "cells")
