"""A workspace as autosave stores it. Its tables are kept apart, so that each is written once."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import NonNegativeInt
from pydantic_core import from_json

from erm_gui.course.deck import Deck, Slide, from_format_1
from erm_gui.course.document import Document, File
from erm_gui.course.own_points import tables_in
from erm_gui.course.workspace import Workspace
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet
from erm_gui.scene.rows import Rows
from erm_gui.scene.value import Value


class _Stored(Value):
    version: Literal[1, 2] = 2
    tab: str
    states: tuple[Slide, ...]
    table: PointSet | None = None
    earlier: tuple[Slide, ...] = ()
    deck: Deck
    drafts: dict[NonNegativeInt, Slide] | None = None
    page: NonNegativeInt
    shown: Slide | None = None
    follows: bool  # the deck is a file of a single scene
    path: str | None
    stamp: int | None
    unsaved: bool
    editing: bool = False


def to_bytes(workspace: Workspace) -> tuple[bytes, dict[str, Rows]]:
    """Return the JSON, and the tables that it names."""
    document, tables = workspace.document, dict[str, Rows]()
    # Edits made while presenting are not stored.
    shown = document.shown and document.settled().state_on(document.page)
    stored = _Stored(
        tab=workspace.tab,
        states=tuple(Slide(state=state) for state in workspace.states.values()),
        table=workspace.table,
        earlier=tuple(Slide(state=state) for state in workspace.earlier),
        deck=document.deck,
        drafts={page: Slide(state=state) for page, state in document.drafts.items()},
        page=document.page,
        shown=Slide(state=shown) if shown else None,
        follows=document.single,
        path=str(document.file.path) if document.file.path else None,
        stamp=document.file.stamp,
        unsaved=document.unsaved,
        editing=document.editing,
    )
    return stored.model_dump_json(context=tables).encode(), tables


def from_bytes(data: bytes, tables: dict[str, Rows]) -> Workspace:
    """Read the JSON. Anything else raises Refusal."""
    try:
        parsed = from_json(data)
    except ValueError as error:
        raise Refusal(f"not a readable workspace: {error}") from None
    stored = _Stored.checked(parsed, tables)
    if stored.version == 1:
        deck = stored.deck.replace(scenes=[*map(from_format_1, stored.deck.scenes)])
        stored = stored.replace(deck=deck, states=[*map(from_format_1, stored.states)])
    pages = range(len(stored.deck.scenes))
    document = Document(
        stored.deck,
        {page: slide.state for page, slide in (stored.drafts or {}).items() if page in pages},
        stored.page if stored.page in pages else 0,
        stored.shown.state if stored.shown and pages else None,
        single=stored.follows,
        editing=stored.editing,
        file=File(Path(stored.path) if stored.path else None, None, stored.stamp),
    )
    states = {slide.state.tab: slide.state for slide in stored.states}
    earlier = tuple(slide.state for slide in stored.earlier)
    workspace = Workspace(stored.tab, states, document, stored.table, earlier)
    if stored.version == 1:
        workspace = _from_version_1(workspace)
    document.file.saved = None if stored.unsaved else workspace.document.contents
    return workspace.on_tab(stored.tab)


def _from_version_1(workspace: Workspace) -> Workspace:
    """In version 1, a tab's scene doubled as the deck's page on show."""
    document = workspace.document
    if slide := document.slide:
        state = workspace.states.get(slide.state.tab)
        if document.single or document.deck.is_lesson or state == slide.state:
            document = replace(document, shown=state)
    tables = [table for state in workspace.states.values() for table in tables_in(state)]
    return replace(workspace, document=document, table=next(iter(tables), None))
