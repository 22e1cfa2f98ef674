"""Lets the user pick the columns and classes of a table, beside a preview of it."""

from dataclasses import replace

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from erm_gui.qt.dialogs.frame import accept_or_cancel, combo, fill
from erm_gui.qt.widgets import column, fit_screen, having, plain_label, window_title
from erm_gui.scene.tables import Choice, Reading, Table

_PREVIEW_ROWS, _MOST_CLASSES = 200, 1000
_MARKS = [("As the table shows", None), ("Point: 1,234.5", "."), ("Comma: 1.234,5", ",")]


class ColumnsDialog(QDialog):
    def __init__(self, parent: QWidget, table: Table, source: str) -> None:
        super().__init__(parent)
        having(self, windowTitle=window_title(f"Choose the points: {source}"))
        self.table = table
        self.reading: Reading | None = None
        suggested, named = table.suggest(), [(name, name) for name in table.columns]
        self.boxes = {
            "first": combo("Across", named, suggested.first, self._refresh),
            "second": combo("Up", named, suggested.second, self._refresh),
            "label": combo("Label", [("No labels", ""), *named], suggested.label, self._relabel),
            "positive": combo("Class +1", [], None, self._refresh),
            "negative": combo("Class −1", [], None, self._refresh),
            "decimal": combo("Decimal mark", _MARKS, None, self._refresh),
        }
        self.skip = QCheckBox("Leave out rows with bad cells")
        self.skip.toggled.connect(self._refresh)
        self.outcome = plain_label()
        buttons, self._accept = accept_or_cancel(self, "Use these points")
        form, side, row = QFormLayout(), column(), QHBoxLayout(self)
        for box in self.boxes.values():
            form.addRow(box.accessibleName(), box)
        form.addRow(self.skip)
        side.addLayout(form)
        side.addWidget(self.outcome)
        side.addStretch()
        side.addWidget(buttons)
        row.addWidget(self._preview(), 2)
        row.addLayout(side, 1)
        fit_screen(self, 940, 500)
        self._relabel()

    def _preview(self) -> QTableWidget:
        rows = self.table.rows[: min(_PREVIEW_ROWS, 4000 // len(self.table.columns) + 1)]
        preview = having(
            QTableWidget(len(rows), len(self.table.columns)), accessibleName="The table"
        )
        preview.setHorizontalHeaderLabels(list(self.table.columns))
        preview.setVerticalHeaderLabels([str(n) for n in self.table.row_numbers[: len(rows)]])
        preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        preview.setTabKeyNavigation(False)
        for i, cells in enumerate(rows):
            for j, cell in enumerate(cells):
                preview.setItem(i, j, QTableWidgetItem(cell))
        preview.resizeColumnsToContents()
        return preview

    def _relabel(self) -> None:
        label = self.boxes["label"].currentData()
        self._too_many = bool(label) and not self.table.has_at_most(_MOST_CLASSES, label)
        classes = self.table.classes(label) if label and not self._too_many else []
        options = [*((name, name) for name in classes), ("All the others", None)]
        for index, key in enumerate(("positive", "negative")):
            fill(self.boxes[key], options, options[min(index, len(classes))][1])
            self.boxes[key].setEnabled(bool(classes))
        self._refresh()

    def _refresh(self) -> None:
        choice = Choice(**{key: box.currentData() for key, box in self.boxes.items()})
        try:
            if self._too_many:
                raise ValueError(f"a column of labels has at most {_MOST_CLASSES:,} values")
            self.reading = self.table.reading(replace(choice, skip_bad_rows=self.skip.isChecked()))
            self.outcome.setText(
                "\n".join([f"{len(self.reading.points):,} points.", *self.reading.notes])
            )
        except ValueError as error:
            self.reading = None
            self.outcome.setText(f"Not yet: {error}.")
        self._accept.setEnabled(self.reading is not None)
