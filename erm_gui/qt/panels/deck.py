"""The list of a deck's scenes."""

import html
from collections.abc import Callable, Iterable

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QListWidget, QListWidgetItem, QWidget

from erm_gui.course.document import Document
from erm_gui.figure.notation import theirs, titled
from erm_gui.figure.symbols import Notation
from erm_gui.figure.text import plain
from erm_gui.qt.live.session import Session
from erm_gui.qt.live.thumbnails import Thumbnails
from erm_gui.qt.panels.controls import WIDTH
from erm_gui.qt.panels.deck_rows import DeckRows
from erm_gui.qt.widgets import button, column, plain_label, with_properties
from erm_gui.scene.state import State
from erm_gui.tabs import ALL_TITLES


def add_scene(session: Session) -> None:
    session.end_autoplay()
    session.change(lambda workspace: workspace.added(session.title))


def listed_title(title: str, state: State, notation: Notation) -> str:
    return (
        titled(title, notation) or plain(theirs(state.headline, notation)) or ALL_TITLES[state.tab]
    )


_CLICKER = {
    "": "Clicker: go on from here",
    "reveal": "Clicker: reveal part by part",
    "replay": "Clicker: play from the start",
    "still": "Clicker: do not play",
}


class DeckPanel(QWidget):
    text_wanted = Signal()
    notes_wanted = Signal()

    def __init__(self, session: Session, thumbnails: Thumbnails) -> None:
        super().__init__()
        with_properties(self, objectName="side", visible=False)
        self.session = session
        self._listed: Document | None = None
        self._notation = session.deck_notation
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFixedWidth(WIDTH)
        self.heading = plain_label(style="heading")
        self.list = with_properties(
            QListWidget(), uniformItemSizes=True, accessibleName="Scenes of the deck"
        )
        self.list.setItemDelegate(DeckRows(self.list, session, thumbnails))
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.currentRowChanged.connect(self._go)
        self.list.itemClicked.connect(lambda item: self._go(self.list.row(item)))
        self.list.itemChanged.connect(self._rename)
        self.list.model().rowsMoved.connect(self._dropped)
        self.buttons = {
            text: button(text, tip, pressed, "small")
            for text, tip, pressed in (
                ("Add scene", "Add this as a new page (Ctrl+D).", lambda: add_scene(session)),
                ("Add text", "Add a page that is text alone (Ctrl+M).", self.text_wanted.emit),
                ("Notes", "Write this page's speaker notes (Ctrl+K).", self.notes_wanted.emit),
                ("Rename", "Rename this page (F2).", self._edit_title),
                ("Revert", "Drop the edits to this page since it was saved.", self._revert),
                ("Remove", "Remove this page.", lambda: self._change(Document.removed)),
                ("Move up", "Move this page earlier.", lambda: self._move(-1)),
                ("Move down", "Move this page later.", lambda: self._move(1)),
            )
        }
        tip = "What a clicker does with this scene while presenting. Exports show it as it is."
        self.clicker = with_properties(QComboBox(), toolTip=tip, accessibleName="Clicker")
        self.clicker.addItems([*_CLICKER.values()])
        self.clicker.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicker.activated.connect(
            lambda row: self._amend(self.list.currentRow(), clicker=[*_CLICKER][row])
        )
        grid, layout = QGridLayout(), column(self)
        grid.setSpacing(3)
        for index, widget in enumerate(self.buttons.values()):
            grid.addWidget(widget, *divmod(index, 2))
        layout.setContentsMargins(10, 10, 10, 10)
        layout.addWidget(self.heading)
        layout.addWidget(self.list)
        layout.addWidget(self.clicker)
        layout.addLayout(grid)
        session.changed.connect(self._sync)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.list.scrollTo(self.list.currentIndex())

    def _go(self, row: int) -> None:
        self.session.jump(lambda workspace: workspace.on_page(row))

    def _change(self, change: Callable[[Document], Document]) -> None:
        self.session.change(lambda workspace: workspace.with_document(change(workspace.document)))

    def _revert(self) -> None:
        self.session.pause()
        self._change(Document.reverted)

    def _edit_title(self) -> None:
        self.list.editItem(self.list.currentItem())

    def _rename(self, item: QListWidgetItem) -> None:
        self._listed = None  # an emptied title is listed as its headline or its tab
        self._amend(self.list.row(item), title=item.text()[:200])

    def _amend(self, page: int, **changes: object) -> None:
        self.session.change(lambda w: w.in_document(lambda d: d.amended(page, **changes)))

    def _move(self, by: int) -> None:
        self._change(lambda document: document.moved(document.page + by))

    def _dropped(self, _: QModelIndex, start: int, end: int, __: QModelIndex, row: int) -> None:
        self._change(lambda document: document.on_page(start).moved(row - (row > start)))

    def _sync(self) -> None:
        document, in_deck = self.session.workspace.document, self.session.workspace.in_deck
        deck, settled = document.deck, document.settled()
        if (notation := self.session.deck_notation) is not self._notation:
            self._notation, self._listed = notation, None
        with QSignalBlocker(self.list):
            self._list(settled)
            self.list.setCurrentRow(document.page if in_deck else -1)
        title = titled(deck.title, notation) or "Deck"
        self.heading.setText(title if deck.scenes else "The deck is empty")
        slide = document.slide if in_deck else None
        self.clicker.setEnabled(slide is not None)
        self.clicker.setCurrentText(_CLICKER[slide.clicker if slide else ""])
        self.buttons["Notes"].setText("Notes ✓" if slide and slide.notes else "Notes")
        enabled = {
            "Revert": document.page in settled.drafts,
            "Move up": document.page > 0,
            "Move down": document.page + 1 < len(deck.scenes),
        }
        for text, widget in self.buttons.items():
            widget.setEnabled(text.startswith("Add") or (in_deck and enabled.get(text, True)))

    def _list(self, document: Document) -> None:
        deck, edited, old, self._listed = document.deck, document.drafts, self._listed, document
        rows: Iterable[int] = range(len(deck.scenes))
        if old and old.deck is deck:
            rows = [k for k in {*old.drafts, *edited} if old.drafts.get(k) is not edited.get(k)]
        while self.list.count() > len(deck.scenes):
            self.list.takeItem(self.list.count() - 1)
        self.list.addItems([""] * (len(deck.scenes) - self.list.count()))
        for row in rows:
            item, font = self.list.item(row), self.list.font()
            font.setItalic(row in edited)
            item.setText(
                listed_title(deck.scenes[row].title, document.state_on(row), self._notation)
            )
            item.setFont(font)
            remark = "<br>Edited, and not yet saved" if row in edited else ""
            item.setToolTip(f"<p>{html.escape(item.text())}{remark}</p>")
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            self.list.update(self.list.indexFromItem(item))
