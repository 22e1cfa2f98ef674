"""How a user's table reaches the tabs of a workspace, and how changes to it follow."""

from collections.abc import Callable
from dataclasses import replace

from erm_gui.course.workspace import Workspace, own_work
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet, missing_table, point_sets, with_point_sets
from erm_gui.scene.state import State
from erm_gui.tabs import TITLES, opening, tab_named

_TAB_FOR_TABLES = "erm"


def tables_in(state: State) -> list[PointSet]:
    return [points for points in point_sets(state) if points.imported and not points.missing]


def can_use_table(workspace: Workspace) -> bool:
    """Say whether there is a table that the scene on show could use, and does not."""
    tab = tab_named(workspace.tab)
    is_open = tab.takes_tables and tab.take_points and not workspace.document.is_lesson
    return bool(workspace.table and is_open and not tables_in(workspace.state))


def with_table(state: State, table: PointSet) -> State:
    """Return the scene on a table. Raise Refusal if its tab cannot show that table."""
    if missing_table(state):
        return with_point_sets(state, lambda points: table if points.missing else points)
    tab = tab_named(state.tab)
    if state.tab not in TITLES:
        raise Refusal("a text scene shows no table")
    if not (tab.takes_tables and tab.take_points):
        raise Refusal(f"{TITLES[state.tab]} needs a known distribution, not a table")
    return tab.take_points(state, table).unzoomed()


def _as_it_is_set(state: State, table: PointSet) -> State | None:
    """Return the scene on a table, or None unless its class can take that table."""
    try:
        taken = with_table(state, table)
    except Refusal:
        return None
    return taken if taken.settings.get("hypothesis") == state.settings.get("hypothesis") else None


def loaded(workspace: Workspace, table: PointSet) -> Workspace:
    """Show a new table, and give it to every other tab that can use it and holds no other work."""
    if missing_table(workspace.state):
        return replace(supplied(workspace, table), table=workspace.table or table)
    if (old := workspace.table) and old != table:
        workspace = workspace.keeping([with_table(opening(_TAB_FOR_TABLES), old)])
    try:
        workspace = supplied(workspace, table)
    except Refusal:
        workspace = workspace.visiting(with_table(workspace.own_state(_TAB_FOR_TABLES), table))
    for state in map(workspace.own_state, TITLES):
        is_free = all(value == old for value in own_work(state).values())
        if is_free and (taken := _as_it_is_set(state, table)):
            workspace = workspace.with_own(taken)
    return replace(workspace, table=table)


def supplied(workspace: Workspace, table: PointSet) -> Workspace:
    """Give a table to the scene on show, and to all others that lack the same one."""
    number = missing_table(workspace.state)
    if number:
        workspace = workspace.in_document(
            lambda document: document.with_states(
                lambda s: with_point_sets(s, lambda p: table if p.missing == number else p)
            )
        )
        if workspace.in_deck:
            return workspace
    shown = with_table(workspace.state, table)
    return workspace.showing(shown) if workspace.in_deck else workspace.visiting(shown)


def with_every_copy(
    workspace: Workspace, table: PointSet, change: Callable[[PointSet], PointSet]
) -> Workspace:
    """Rename or swap a table on every tab that shows it, with or without edits of its own."""

    def changed(points: PointSet) -> PointSet:
        same = points.imported and (points.rows, points.swapped) == (table.rows, table.swapped)
        return change(points) if same else points

    shown = with_point_sets(workspace.state, changed)
    states = {tab: with_point_sets(state, changed) for tab, state in workspace.states.items()}
    latest = workspace.table and changed(workspace.table)
    return replace(workspace, states=states, table=latest).showing(shown)
