"""A user's own points: opened, pasted, typed, renamed, swapped and saved."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from erm_gui.course import own_points
from erm_gui.course.workspace import Workspace
from erm_gui.qt.commands.asking import ask_file, ask_where
from erm_gui.qt.live.task import Work
from erm_gui.qt.saving import write_atomically
from erm_gui.qt.shell import Shell
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet, missing_table, point_sets
from erm_gui.tabs import tab_named

if TYPE_CHECKING:
    from erm_gui.scene.tables import Reading, Table


def on_show(workspace: Workspace) -> PointSet | None:
    give = tab_named(workspace.tab).give_points
    return give(workspace.state) if give and not missing_table(workspace.state) else None


def tell_of_earlier_work(window: Shell, before: Workspace, *notes: str) -> None:
    """Show the notes, and say so if some of the user's work has been put aside since `before`."""
    if set(window.session.workspace.earlier) - set(before.earlier):
        notes = (*notes, "Your other points are kept in File ▸ Earlier work.")
    if message := " ".join(filter(None, notes)):
        window.banner.tell(message, passing=True)


def _give(window: Shell, give: Callable[[Workspace], Workspace], *notes: str) -> None:
    """Give a table to a scene, and say what had to change for it."""
    before = window.session.workspace
    if window.session.locked:  # a table answers no question, so it opens beside the lesson
        window.session.jump(lambda w: give(w.visiting(w.own_state(w.tab))))
    else:
        window.session.jump(give)
    after = window.session.workspace
    if after is not before:
        replaced = after.state.replaced_choices(before.on_tab(after.tab).state)
        tell_of_earlier_work(window, before, *notes, replaced)


def load(window: Shell, table: PointSet, *notes: str) -> None:
    _give(window, lambda workspace: own_points.loaded(workspace, table), *notes)


def use_table(window: Shell) -> None:
    """Put the table that was loaded last into the scene on show."""
    if table := window.session.workspace.table:
        _give(window, lambda workspace: own_points.supplied(workspace, table))


def _replace(window: Shell, points: PointSet) -> None:
    """Put other points in the place of those on show."""
    if take := tab_named(window.session.workspace.tab).take_points:
        _give(window, lambda workspace: workspace.showing(take(workspace.state, points)))


def _change(window: Shell, points: PointSet, change: Callable[[PointSet], PointSet]) -> None:
    """Change the points on show, and if they are a table, then on the other tabs too."""
    if points.imported:
        window.session.jump(lambda w: own_points.with_every_copy(w, points, change))
    else:
        _replace(window, change(points).by_hand())


def ask_and_open(window: Shell) -> None:
    from erm_gui.scene import tables

    if path := ask_file(window, "Open points", "Tables", tables.ENDINGS):
        open_table(window, path)


def open_table(window: Shell, path: Path) -> None:
    from erm_gui.scene import tables

    _take(window, path.name, lambda: tables.read_table(path))


def paste_table(window: Shell, text: str | None = None) -> None:
    from erm_gui.scene import tables

    pasted = QGuiApplication.clipboard().text() if text is None else text
    _take(window, "Pasted text", lambda: tables.parse_table(pasted))


def _take(window: Shell, source: str, read: Callable[[], "Table"]) -> None:
    """Use a table at once if it has one reading, and otherwise let the user choose."""
    from erm_gui.qt.dialogs.columns import ColumnsDialog

    def work() -> Work[tuple["Table", "Reading | None"]]:
        try:
            table = read()
        except Refusal as error:
            raise Refusal(f"{source}: {error}") from None
        yield 0.5
        try:
            return table, table.reading()
        except Refusal:
            return table, None

    def choose(table: "Table") -> None:
        dialog = ColumnsDialog(window, table, source)
        if dialog.exec() and dialog.reading:
            use(table, dialog.reading)
        dialog.deleteLater()

    def use(table: "Table", reading: "Reading") -> None:
        load(window, reading.points, f"Read {len(reading.points):,} points.", *reading.notes)
        told = window.banner.label.text()
        window.banner.offer(told, "Read otherwise…", partial(choose, table), passing=True)

    def finish(found: tuple["Table", "Reading | None"]) -> None:
        table, reading = found
        if reading:
            use(table, reading)
        else:
            choose(table)

    window.tasks.run("Reading", work(), finish)


def type_points(window: Shell) -> None:
    from erm_gui.qt.dialogs.typing import MOST_ROWS, TypingDialog

    window.session.pause()
    if (points := on_show(window.session.workspace)) is None:
        window.banner.tell("This scene has no points to type.", passing=True)
    elif len(points) > MOST_ROWS:
        window.banner.tell(
            f"The table holds up to {MOST_ROWS:,} points. Save these, and edit the file."
        )
    else:
        dialog = TypingDialog(window, points)
        if dialog.exec() and dialog.changed:
            _replace(window, dialog.points)
        dialog.deleteLater()


def _needed(window: Shell) -> PointSet | None:
    if not (points := on_show(window.session.workspace)):
        window.banner.tell("This scene has no points of its own.", passing=True)
    return points


def swap_classes(window: Shell) -> None:
    if points := _needed(window):
        _change(window, points, PointSet.with_classes_swapped)


def rename(window: Shell) -> None:
    from erm_gui.qt.dialogs.names import NamesDialog

    workspace = window.session.workspace
    points = on_show(workspace)
    if not (
        points and tab_named(workspace.tab).takes_tables and points in point_sets(workspace.state)
    ):
        window.banner.tell("Only a table, or points that you placed, can have names.", True)
        return
    dialog = NamesDialog(window, points)
    if dialog.exec():
        _change(window, points, lambda copy: copy.replace(**dialog.names()))
    dialog.deleteLater()


def save_points(window: Shell) -> None:
    from erm_gui.scene.tables import points_csv

    if (points := _needed(window)) and (path := ask_where(window, "Save points", "points.csv")):

        def write() -> Work[None]:
            data = points_csv(points).encode("utf-8-sig")  # by which Excel knows it
            yield 1.0
            write_atomically(path, data)

        window.tasks.write("Saving", write(), f"Saved {path.name}")
