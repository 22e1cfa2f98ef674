"""Lets the user settle the doubts about a table, beside a preview of it."""

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from erm_gui.qt.dialogs.common import accept_or_cancel, combo, fill
from erm_gui.qt.widgets import column, fit_screen, plain_label, window_title, with_properties
from erm_gui.refusal import Refusal, capitalised
from erm_gui.scene.tables import Choice, ChoiceNeeded, Reading, Table

_PREVIEW_ROWS, _MOST_CLASSES = 200, 1000
_UNDECIDED = ("As the table shows", None)
_MARKS = [_UNDECIDED, ("Point: 1,234.5", "."), ("Comma: 1.234,5", ",")]
_FIRST_ROWS = [_UNDECIDED, ("A header", True), ("A point", False)]
_SCRIPTS = {
    "UTF-8": "Unicode",
    "UTF-16": "Unicode",
    "Windows-1252": "Western",
    "Windows-1250": "Central European",
    "Windows-1251": "Cyrillic",
    "Windows-1253": "Greek",
    "Windows-1254": "Turkish",
    "Windows-1255": "Hebrew",
    "Windows-1256": "Arabic",
    "Windows-1257": "Baltic",
    "Windows-1258": "Vietnamese",
    "CP874": "Thai",
    "CP932": "Japanese",
    "CP949": "Korean",
    "GB18030": "Simplified Chinese",
    "Big5": "Traditional Chinese",
    "MacRoman": "Western",
}
_ENCODINGS = [_UNDECIDED, *((f"{script} ({name})", name) for name, script in _SCRIPTS.items())]


class ColumnsDialog(QDialog):
    """Shows why `table` has no single reading. Once accepted, `reading` holds the chosen one."""

    def __init__(self, parent: QWidget, table: Table, source: str) -> None:
        super().__init__(parent)
        with_properties(self, windowTitle=window_title(f"Choose the points: {source}"))
        self.table = table
        self.reading: Reading | None = None
        self.boxes = {
            "encoding": combo("Text encoding", _ENCODINGS, None, self._reread),
            "header": combo("First row", _FIRST_ROWS, None, self._reread),
            "first": combo("Across", [], None, self._refresh),
            "second": combo("Up", [], None, self._refresh),
            "label": combo("Label", [], None, self._relabel),
            "positive": combo("Class +1", [], None, self._refresh),
            "negative": combo("Class −1", [], None, self._refresh),
            "decimal": combo("Decimal mark", _MARKS, None, self._refresh),
        }
        self.skip = QCheckBox("Leave out rows with bad cells")
        self.skip.toggled.connect(self._refresh)
        self.doubt, self.outcome = plain_label(style="heading"), plain_label()
        self.preview = with_properties(
            QTableWidget(), accessibleName="The table", tabKeyNavigation=False
        )
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        buttons, self._accept = accept_or_cancel(self, "Use these points")
        form, left, side, row = QFormLayout(), column(), column(), QHBoxLayout(self)
        for box in self.boxes.values():
            form.addRow(box.accessibleName(), box)
        form.addRow(self.skip)
        form.setRowVisible(self.boxes["encoding"], table.grid.encoded)
        form.setRowVisible(self.boxes["header"], not table.header_is_fixed)
        left.addWidget(self.doubt)
        left.addWidget(self.preview)
        side.addLayout(form)
        side.addWidget(self.outcome)
        side.addStretch()
        side.addWidget(buttons)
        row.addLayout(left, 3)
        row.addLayout(side, 2)
        fit_screen(self, 940, 560)
        self._show_table()
        self._show_doubt()

    def _show_doubt(self) -> None:
        """Say why the table has no single reading, and go to the box that settles it."""
        try:
            self.table.reading()
            self.doubt.setText("Check how the table is read.")
        except Refusal as error:
            self.doubt.setText(f"{capitalised(str(error))}.")
            if isinstance(error, ChoiceNeeded) and error.topic in self.boxes:
                self.boxes[error.topic].setFocus()

    def _choice(self) -> Choice:
        picked = {key: box.currentData() for key, box in self.boxes.items()}
        return Choice(**picked, skip_bad_rows=self.skip.isChecked())

    def _reread(self) -> None:
        try:
            self.table = self.table.under(self._choice())
        except Refusal:
            self._refresh()  # It meets the same error, and shows it.
        else:
            self._show_table()

    def _show_table(self) -> None:
        table = self.table
        numbers = table.row_numbers[: min(_PREVIEW_ROWS, 4000 // len(table.cells) + 1)]
        with_properties(self.preview, rowCount=len(numbers), columnCount=len(table.cells))
        self.preview.setHorizontalHeaderLabels(list(table.cells))
        self.preview.setVerticalHeaderLabels(list(map(str, numbers)))
        for j, cells in enumerate(table.cells.values()):
            for i, cell in enumerate(cells[: len(numbers)]):
                self.preview.setItem(i, j, QTableWidgetItem(cell))
        self.preview.resizeColumnsToContents()

        suggested, named = table.suggest(), [(name, name) for name in table.cells]
        fill(self.boxes["first"], named, suggested.first)
        fill(self.boxes["second"], named, suggested.second)
        fill(self.boxes["label"], [("No labels", ""), *named], suggested.label)
        self._relabel()

    def _relabel(self) -> None:
        label = self.boxes["label"].currentData()
        self._too_many = bool(label) and not self.table.has_at_most(_MOST_CLASSES, label)
        classes = self.table.classes(label) if label and not self._too_many else []
        options = [*((name, name) for name in classes), ("All the others", None)]
        for index, key in enumerate(("positive", "negative")):
            # A lone class keeps the sign that it spells.
            fill(self.boxes[key], options, classes[index] if len(classes) > 1 else None)
            self.boxes[key].setEnabled(bool(classes))
        self._refresh()

    def _refresh(self) -> None:
        try:
            if self._too_many:
                raise Refusal(f"a column of labels has at most {_MOST_CLASSES:,} values")
            self.reading = self.table.reading(self._choice())
            self.outcome.setText(
                "\n".join([f"{len(self.reading.points):,} points.", *self.reading.notes])
            )
        except Refusal as error:
            self.reading = None
            self.outcome.setText(f"Not yet: {error}.")
        self._accept.setEnabled(self.reading is not None)
