"""A table, and the labelled points that a choice of its columns and classes gives."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from erm_gui.scene.points import MOST_POINTS, PointSet
from erm_gui.scene.tables import limits, names, numerals
from erm_gui.scene.tables.choice import Choice, ChoiceNeeded, Mark, listed, quoted
from erm_gui.scene.tables.layout import Layout
from erm_gui.theory.arrays import LARGEST_COORDINATE, Floats

_AUTOMATIC = Choice()
_MOST_SUGGESTED_CLASSES = 12
_MOST_SPELLINGS = 1_000  # past this, a column is not worth reading as classes


@dataclass(frozen=True)
class Reading:
    """Points, and sentences on all that was decided or left out on the way to them."""

    points: PointSet
    notes: tuple[str, ...]
    labelled: bool  # without labels, every point is +1
    row_numbers: tuple[int, ...]  # of each point, in its file


class Table:
    """Named `columns` over `rows` of text cells; `row_numbers` place the rows in their file."""

    def __init__(self, layout: Layout, dots_may_group: bool = False) -> None:
        limits.require(len(layout.rows), MOST_POINTS, "points")
        self.columns, self.rows, self.row_numbers = layout.columns, layout.rows, layout.row_numbers
        self._layout, self._dots_may_group = layout, dots_may_group
        self._known_classes: dict[str, dict[str, str]] = {}

    def points(self, choice: Choice = _AUTOMATIC) -> PointSet:
        """Return the points. Raises `ChoiceNeeded`, or `ValueError` with a bad cell's place."""
        return self.reading(choice).points

    def notes(self, choice: Choice = _AUTOMATIC) -> tuple[str, ...]:
        """Return what to tell the user about `points(choice)`."""
        return self.reading(choice).notes

    def classes(self, column: str) -> list[str]:
        """Return the classes in a column. Of two, the first is +1 unless chosen otherwise."""
        found = set(self._class_of_cell(self._column(column)).values()) - {""}
        return sorted(found, key=names.class_order)

    def has_at_most(self, most: int, column: str) -> bool:
        """Say whether a column has so few classes, quickly even if it has very many."""
        few_spellings = len(set(self._cells(column))) <= _MOST_SPELLINGS
        return few_spellings and len(self.classes(column)) <= most

    def suggest(self) -> Choice:
        """Return a plausible choice for the user to confirm. It leaves `decimal` open."""
        try:
            first, second, label = self._settled_columns(_AUTOMATIC)
        except ValueError:
            offered = self._offered()
            few = [c for c in offered[::-1] if self.has_at_most(_MOST_SUGGESTED_CLASSES, c)]
            few.sort(key=lambda c: (not names.names_labels(c), c in self._layout.numeric))
            label = few[0] if few and len(self.columns) > 2 else ""
            rest = [c for c in self.columns if c != label]
            rest.sort(key=lambda c: (c not in self._layout.numeric, self._counts_rows(c)))
            first, second = names.named_axes(rest) or rest[:2]
        return Choice(first, second, label, *(self.classes(label)[:2] if label else ()))

    def reading(self, choice: Choice = _AUTOMATIC) -> Reading:
        """Return the points together with their notes."""
        first, second, label = self._settled_columns(choice)
        notes = list(self._layout.notes)
        if unused := [c for c in self.columns if c not in (first, second, label)]:
            notes.append(f"Not used: {listed(unused)}.")
        if label:
            y, classes = self._signs(label, choice, notes)
        elif choice.positive is None and choice.negative is None:
            y, classes = np.ones(len(self.rows)), None
            notes.append("No labels found: every point is +1.")
        else:
            raise ValueError("classes were chosen, but there is no column of labels")

        kept = np.flatnonzero(y != 0)
        values = np.column_stack([self._coordinates(first, second, kept, choice.decimal), y[kept]])
        bad = ~(np.abs(values) <= LARGEST_COORDINATE)
        if bad.any():
            bad_rows = kept[bad.any(axis=1)]
            if not choice.skip_bad_rows or len(bad_rows) == len(kept):
                column = (first, second, label)[np.argwhere(bad)[0, 1]]
                others = f" ({len(bad_rows):,} rows have such cells)" * (len(bad_rows) > 1)
                raise ValueError(self._fault(bad_rows[0], column, column == label) + others)
            where = listed([self.row_numbers[i] for i in bad_rows])
            notes.append(f"Left out for a bad or missing cell: row {where}.")
            values, kept = values[~bad.any(axis=1)], kept[~bad.any(axis=1)]
        axes, classes = _shortened((first, second)), classes and _shortened(classes)
        points = PointSet.of(values[:, :2], values[:, 2], axes=axes, classes=classes)
        row_numbers = tuple(np.take(self.row_numbers, kept).tolist())
        return Reading(points, tuple(notes), bool(label), row_numbers)

    # Columns

    def _column(self, wanted: str) -> str:
        if wanted in self.columns:
            return wanted
        for position, column in enumerate(self.columns, 1):
            if names.folded(names.tidy(wanted)) in (names.folded(column), str(position)):
                return column
        raise ValueError(f"there is no column {quoted(wanted)}, only {listed(self.columns)}")

    def _cells(self, column: str) -> list[str]:
        j = self.columns.index(column)
        return [row[j] for row in self.rows]

    def _offered(self) -> list[str]:
        """Return the columns without the unnamed row names that R and pandas write."""
        for column in self._layout.unnamed:
            distinct = len(set(self._cells(column))) == len(self.rows)
            numbers_rows = len(self.rows) > 2 and self._counts_rows(column)
            is_index = distinct if column == self.columns[0] else numbers_rows
            if is_index and len(set(self._layout.numeric) - {column}) >= 2:
                return [c for c in self.columns if c != column]
        return self.columns

    def _counts_rows(self, column: str) -> bool:
        cells = self._cells(column)
        return all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)

    def _settled_columns(self, choice: Choice) -> tuple[str, str, str]:
        """Return the two coordinates and the label ("" for none), if the table leaves no doubt."""
        undecided = (choice.first, choice.second, choice.label) == (None, None, None)
        if undecided and len(self.columns) == 3 and names.is_label_header(self.columns[2]):
            return self.columns[0], self.columns[1], self.columns[2]
        axes = [self._column(c) if c else None for c in (choice.first, choice.second)]
        label = choice.label and self._column(choice.label)
        free = [c for c in self._offered() if c not in (*axes, label)]
        if label is None:
            label = self._evident_label(free, axes.count(None))
        numeric = [c for c in free if c in self._layout.numeric and c != label]
        if len(numeric) < axes.count(None):
            raise ChoiceNeeded(f"points need two columns of numbers besides {quoted(label or '')}")
        if label is None or len(numeric) > axes.count(None) > 0:
            raise ChoiceNeeded(f"choose two coordinates and a label among {listed(self.columns)}")
        numeric = names.named_axes(numeric) or numeric
        first, second = (axis or numeric.pop(0) for axis in axes)
        if label in (first, second):
            raise ValueError(f"{quoted(label)} cannot be both a coordinate and the label")
        return first, second, label

    def _evident_label(self, free: list[str], open_axes: int) -> str | None:
        named = [c for c in free if names.names_labels(c)]
        text = [c for c in free if c not in self._layout.numeric]
        if len(named) == 1:
            return named[0]
        if len(free) <= open_axes:
            return ""
        if len(text) == 1 and len(free) == open_axes + 1:
            return text[0]
        if len(free) > open_axes + 1:
            return None
        axes = names.named_axes(free)
        binary = [c for c in free if c not in axes and self.has_at_most(2, c)]
        if len(binary) == 1 or free[-1] in binary:
            return binary[-1]
        return None

    # Cells

    def _class_of_cell(self, column: str) -> dict[str, str]:
        """Map each spelling in a column to its class, or to "" if it is a missing value."""
        if column not in self._known_classes:
            cells = Counter(self._cells(column)).most_common()
            found = {c: "" if numerals.is_missing(c) else names.class_name(c) for c, _ in cells}
            if len(set(found.values()) - {""}) > 2:  # a and A alone are two classes
                usual: dict[str, str] = {}
                found = {c: usual.setdefault(names.folded(n), n) for c, n in found.items()}
            self._known_classes[column] = found
        return self._known_classes[column]

    def _class(self, wanted: str | None, column: str, classes: list[str]) -> str | None:
        if wanted is None or wanted in classes:
            return wanted
        for name in classes:
            if names.folded(name) == names.folded(names.class_name(wanted)):
                return name
        raise ValueError(f"{quoted(column)} has no class {quoted(wanted)}, only {listed(classes)}")

    def _signs(
        self, column: str, choice: Choice, notes: list[str]
    ) -> tuple[Floats, tuple[str, str] | None]:
        """Return ±1 for each row, 0 for another class or NaN for none, and the names of ±1."""
        classes = self.classes(column)
        plus, minus = (self._class(c, column, classes) for c in (choice.positive, choice.negative))
        if plus is None and minus is None:
            if len(classes) > 2:
                message = f"{quoted(column)} has {len(classes):,} classes, {listed(classes)}"
                raise ChoiceNeeded(f"{message}: choose two", "classes")
            if classes and names.class_order(classes[0])[0] > 0 and len(classes) == 1:
                minus = classes[0]
            else:
                plus = classes[0] if classes else None
        elif plus == minus:
            raise ValueError("the two classes must differ")

        rest = [c for c in classes if c not in (plus, minus)]
        sign = {"": np.nan, plus: 1, minus: -1}
        other = 1 if plus is None else -1 if minus is None else 0
        sign_of_cell = {c: sign.get(n, other) for c, n in self._class_of_cell(column).items()}
        y = np.array([sign_of_cell[cell] for cell in self._cells(column)], dtype=float)

        sides = [[plus] if plus else rest, [minus] if minus else rest]
        told = (
            f"{s} is {listed(side)}" for s, side in zip(("+1", "-1"), sides, strict=True) if side
        )
        notes.append(f"Labels from {quoted(column)}: {'; '.join(told)}.")
        if not other and rest:
            notes.append(f"Rows left out: {np.count_nonzero(y == 0):,}, of {listed(rest)}.")
        pair = [side[0] if len(side) == 1 else "other" for side in sides]
        if set(sides[0]) <= {"1"} and set(sides[1]) <= {"-1"}:
            return y, names.signed_classes(column)
        return y, (pair[0], pair[1])

    def _coordinates(
        self, first: str, second: str, rows: np.ndarray, decimal: Mark | None
    ) -> Floats:
        if decimal not in (None, ".", ","):
            raise ValueError(f"the decimal mark must be '.' or ',', not {decimal!r}")
        j, k = self.columns.index(first), self.columns.index(second)
        cells = [self.rows[i][column] for i in rows.tolist() for column in (j, k)]
        try:
            return numerals.numbers(cells, decimal, self._dots_may_group).reshape(-1, 2)
        except numerals.AmbiguousNumber as doubt:
            cell, (i, axis) = cells[doubt.index], divmod(doubt.index, 2)
            low, high = sorted(numerals.readings(cell))
            message = f"{self._place(rows[i], (first, second)[axis])}: {quoted(cell)} can mean"
            raise ChoiceNeeded(
                f"{message} {low:g} or {high:g}; choose the decimal mark", "decimal"
            ) from None

    def _place(self, row: int, column: str) -> str:
        return f"row {self.row_numbers[row]}, column {quoted(column)}"

    def _fault(self, row: int, column: str, is_label: bool) -> str:
        cell = self.rows[row][self.columns.index(column)]
        if not cell:
            fault = "the cell is empty"
        elif numerals.is_number(cell):
            fault = f"{quoted(cell)} is larger than {LARGEST_COORDINATE:g}"
        else:
            fault = f"{quoted(cell)} is not a {'class' if is_label else 'number'}"
        return f"{self._place(row, column)}: {fault}"


def _shortened(pair: tuple[str, str]) -> tuple[str, str]:
    # Lone surrogates, which pasted text can hold, are not valid in a scene.
    first, second = (name[: limits.NAME].encode(errors="replace").decode() for name in pair)
    return first, second
