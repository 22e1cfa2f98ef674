"""A user's own points: opened, pasted, typed, swapped and saved."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from erm_gui.course.workspace import Workspace
from erm_gui.qt.commands.asking import ask_file, ask_where
from erm_gui.qt.live.task import Work
from erm_gui.qt.saving import write_atomically
from erm_gui.scene.points import PointSet
from erm_gui.scene.state import Zoom
from erm_gui.tabs import tab_named

if TYPE_CHECKING:
    from erm_gui.qt.window import Window
    from erm_gui.scene.tables import Reading, Table

_TAB_FOR_POINTS = "erm"


def on_show(workspace: Workspace) -> PointSet | None:
    give = tab_named(workspace.tab).give_points
    return give(workspace.state) if give else None


def use(window: "Window", points: PointSet) -> None:
    """Give points to the current tab, or to one that can take them."""

    def given(workspace: Workspace) -> Workspace:
        if not tab_named(workspace.tab).take_points:
            workspace = workspace.on_tab(_TAB_FOR_POINTS)
        take = tab_named(workspace.tab).take_points
        assert take
        return workspace.showing(take(workspace.state, points).but(zoom=Zoom()))

    window.session.jump(given)


def ask_and_open(window: "Window") -> None:
    if path := ask_file(window, "Open points", "Tables (*.csv *.tsv *.txt *.xlsx)"):
        open_table(window, path)


def open_table(window: "Window", path: Path) -> None:
    from erm_gui.scene import tables

    _take(window, path.name, lambda: tables.read_table(path))


def paste_table(window: "Window", text: str | None = None) -> None:
    from erm_gui.scene import tables

    pasted = QGuiApplication.clipboard().text() if text is None else text
    _take(window, "Pasted text", lambda: tables.parse_table(pasted))


def _take(window: "Window", source: str, read: Callable[[], "Table"]) -> None:
    """Use a table at once if it has one reading, and otherwise let the user choose."""
    from erm_gui.qt.dialogs.columns import ColumnsDialog

    def work() -> Work[tuple["Table", "Reading | None"]]:
        try:
            table = read()
        except ValueError as error:
            raise ValueError(f"{source}: {error}") from None
        yield 0.5
        try:
            return table, table.reading()
        except ValueError:
            return table, None

    def finish(found: tuple["Table", "Reading | None"]) -> None:
        table, reading = found
        if reading is None:
            dialog = ColumnsDialog(window, table, source)
            reading = dialog.reading if dialog.exec() else None
            dialog.deleteLater()
        if reading:
            notes = [f"Read {len(reading.points):,} points.", *reading.notes]
            window.banner.tell(" ".join(notes), passing=True)
            use(window, reading.points)

    window.run_task("Reading", work(), finish)


def type_points(window: "Window") -> None:
    from erm_gui.qt.dialogs.typing import MOST_ROWS, TypingDialog

    points = on_show(window.session.workspace) or PointSet()
    if len(points) > MOST_ROWS:
        window.banner.tell(
            f"The table holds up to {MOST_ROWS:,} points. Save these, and edit the file."
        )
        return
    dialog = TypingDialog(window, points)
    if dialog.exec():
        use(window, dialog.points)
    dialog.deleteLater()


def _needed(window: "Window") -> PointSet | None:
    if not (points := on_show(window.session.workspace)):
        window.banner.tell("This scene has no points of its own.", passing=True)
    return points


def swap_classes(window: "Window") -> None:
    if points := _needed(window):
        use(window, points.swapped())


def save_points(window: "Window") -> None:
    from erm_gui.scene.tables import points_csv

    if (points := _needed(window)) and (path := ask_where(window, "Save points", "points.csv")):

        def write() -> Work[None]:
            data = points_csv(points).encode("utf-8-sig")  # by which Excel knows it
            yield 1.0
            write_atomically(path, data)

        window.run_task("Saving", write(), lambda _: window.banner.tell(f"Saved {path.name}", True))
