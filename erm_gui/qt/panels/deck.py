"""The list of a deck's scenes."""

from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem, QWidget

from erm_gui.course.deck import Deck
from erm_gui.course.workspace import Workspace
from erm_gui.figure.text import plain
from erm_gui.qt.live.session import Session
from erm_gui.qt.panels.controls import WIDTH
from erm_gui.qt.widgets import button, column, having, plain_label
from erm_gui.tabs import TITLES, name_of


def add_scene(session: Session) -> None:
    title = plain(session.stage.figure.headline).strip() if session.stage.current else ""
    session.change(lambda workspace: workspace.added(title))


class DeckPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        having(self, objectName="side", visible=False)
        self.session = session
        self._listed: Deck | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setFixedWidth(WIDTH)
        self.heading = plain_label(style="heading")
        self.list = having(QListWidget(), wordWrap=True, accessibleName="Scenes of the deck")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.currentRowChanged.connect(self._go)
        self.list.itemClicked.connect(lambda item: self._go(self.list.row(item)))
        self.list.itemChanged.connect(self._rename)
        self.list.model().rowsMoved.connect(self._dropped)
        self.buttons = {
            text: button(text, tip, pressed, "small")
            for text, tip, pressed in (
                ("Add scene", "Add the scene on show (Ctrl+D).", lambda: add_scene(session)),
                ("Update", "Replace this page by the scene on show.", self._update),
                ("Rename", "Rename this page (F2).", self._edit_title),
                ("Remove", "Remove this page.", lambda: session.change(Workspace.removed)),
                ("Move up", "Move this page earlier.", lambda: self._move(-1)),
                ("Move down", "Move this page later.", lambda: self._move(1)),
            )
        }
        grid, layout = QGridLayout(), column(self)
        grid.setSpacing(3)
        for index, widget in enumerate(self.buttons.values()):
            grid.addWidget(widget, *divmod(index, 2))
        layout.setContentsMargins(10, 10, 10, 10)
        layout.addWidget(self.heading)
        layout.addWidget(self.list)
        layout.addLayout(grid)
        session.changed.connect(self._sync)

    def _go(self, row: int) -> None:
        self.session.jump(lambda workspace: workspace.on_page(row))

    def _update(self) -> None:
        self.session.change(lambda w: w.amended(w.page, state=w.state))

    def _edit_title(self) -> None:
        self.list.editItem(self.list.currentItem())

    def _rename(self, item: QListWidgetItem) -> None:
        page, title = self.list.row(item), item.text()[:200]
        self._listed = None  # an emptied title is listed as its tab's
        self.session.change(lambda workspace: workspace.amended(page, title=title))

    def _move(self, by: int) -> None:
        self.session.change(lambda workspace: workspace.moved(workspace.page + by))

    def _dropped(self, _: QModelIndex, start: int, end: int, __: QModelIndex, row: int) -> None:
        self.session.change(lambda workspace: workspace.on_page(start).moved(row - (row > start)))

    def _sync(self) -> None:
        workspace = self.session.workspace
        deck, slide = workspace.deck, workspace.slide
        with QSignalBlocker(self.list):
            if deck is not self._listed:
                self._listed = deck
                while self.list.count() > len(deck.scenes):
                    self.list.takeItem(self.list.count() - 1)
                self.list.addItems([""] * (len(deck.scenes) - self.list.count()))
                for row, scene in enumerate(deck.scenes):
                    item = self.list.item(row)
                    item.setText(scene.title or TITLES[name_of(scene.state)])
                    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            self.list.setCurrentRow(workspace.page if slide else -1)
        self.heading.setText((deck.title or "Deck") if slide else "The deck is empty")
        enabled = {
            "Add scene": True,
            "Update": bool(slide and slide.state != workspace.state),
            "Move up": workspace.page > 0,
            "Move down": workspace.page + 1 < len(deck.scenes),
        }
        for text, widget in self.buttons.items():
            widget.setEnabled(enabled.get(text, bool(slide)))
