"""The window's parts: tabs on top, the figure in the middle, one narrow panel on each side."""

from PySide6.QtCore import QByteArray, QEvent, QObject, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMainWindow,
    QSizePolicy,
    QTabBar,
    QWidget,
)

from erm_gui.figure.keys import native
from erm_gui.figure.notation import titled
from erm_gui.figure.panels import WHOLE, Panel
from erm_gui.qt.canvas import Canvas
from erm_gui.qt.live.autosave import Autosave
from erm_gui.qt.live.session import Session
from erm_gui.qt.live.thumbnails import Thumbnails
from erm_gui.qt.panels.banner import Banner
from erm_gui.qt.panels.controls import ControlPanel
from erm_gui.qt.panels.deck import DeckPanel
from erm_gui.qt.panels.editor import Editor
from erm_gui.qt.panels.lesson import LessonPanel
from erm_gui.qt.panels.tasks import Tasks
from erm_gui.qt.pointer import Pointer
from erm_gui.qt.preferences import recall, remember
from erm_gui.qt.presenter import Presenter
from erm_gui.qt.style import apply_theme, system_theme
from erm_gui.qt.theme import THEMES, Look
from erm_gui.qt.widgets import button, column, fit_screen, window_title, with_properties
from erm_gui.tabs import ALL_TITLES

_PRESENTING_EMPHASIS = 1.1
_LEAST_FIGURE = 400  # pixels of width; with less, the two side panels take turns


class Shell(QMainWindow):
    """All that the commands work on. It runs none of them itself."""

    def __init__(self, autosave: Autosave) -> None:
        super().__init__()
        self.autosave = autosave
        self._theme = recall("theme", "system")
        self._deck_wanted: bool | None = None  # None: whenever there is a deck
        apply_theme(self._theme_name())
        self.session = session = Session(autosave.workspace, self)
        self.canvas = Canvas(session.live)
        self.pointer = Pointer(self.canvas, session)
        self.editor = Editor(self.canvas, session)
        self.banner = Banner(self.canvas)
        self.thumbnails = Thumbnails(self)
        self.presenter = Presenter(self, self.canvas, session, self.thumbnails)
        self.controls = ControlPanel(session)
        self.deck = DeckPanel(session, self.thumbnails)
        self.lesson = LessonPanel(session)
        self.tabs = with_properties(
            QTabBar(), drawBase=False, expanding=False, accessibleName="Topics"
        )
        self.hint, self.status = (QLabel(textFormat=Qt.TextFormat.PlainText) for _ in range(2))
        tip = "There is room for one side panel: show the controls, or the lesson or deck."
        self.swap = with_properties(
            button("Controls", tip, self._show_panels, "small"), checkable=True
        )
        self.tasks = Tasks(self.statusBar(), self.banner)
        self._lay_out()
        self._connect()
        self._apply_look()
        self._place()
        self.canvas.setFocus()
        if autosave.notice:
            QTimer.singleShot(0, self, lambda: self.banner.tell(autosave.notice))  # after any open

    @property
    def presenting(self) -> bool:
        return self.session.presenting

    def _place(self) -> None:
        fits = fit_screen(self, 1280, 720)
        if not (self.restoreGeometry(QByteArray.fromHex(recall("geometry", "").encode())) or fits):
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def remember_place(self) -> None:
        if not self.presenting:
            remember("geometry", bytes(self.saveGeometry().toHex().data()).decode())

    def _lay_out(self) -> None:
        for title in ALL_TITLES.values():
            self.tabs.addTab(title)
        self.top = with_properties(QWidget(), objectName="top")
        top = QHBoxLayout(self.top)
        top.setContentsMargins(0, 0, 6, 0)
        top.addWidget(self.tabs, 1)
        top.addWidget(self.swap)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        row, centre = QHBoxLayout(), QWidget()
        for widget in (self.deck, self.lesson, self.canvas, self.controls):
            row.addWidget(widget, widget is self.canvas)
        layout = column(centre, spacing=0)
        layout.addWidget(self.top)
        layout.addLayout(row, 1)
        self.setCentralWidget(centre)
        centre.setMinimumSize(540, 240)
        # A click on a button or a tab hands the keys to the figure, which ends any typing.
        centre.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        centre.installEventFilter(self)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hint.setIndent(8)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self.hint, 1)
        self.statusBar().addPermanentWidget(self.status)

    def _connect(self) -> None:
        session = self.session
        session.changed.connect(self._sync)
        self.lesson.tutor.changed.connect(self._show_panels)
        self.lesson.tutor.changed.connect(self._tell_status)
        session.remarked.connect(lambda reason: self.banner.tell(reason, passing=True))
        self.editor.refused.connect(self.banner.insist)
        session.live.changed.connect(self._tell_status)
        session.live.failed.connect(self.banner.apologise)
        self.autosave.failed.connect(self.banner.tell)
        self.pointer.hinted.connect(lambda hint: self.hint.setText(native(session.said(hint))))
        self.controls.typed.connect(self.canvas.setFocus)
        self.tabs.currentChanged.connect(lambda index: session.switch(list(ALL_TITLES)[index]))
        self.canvas.installEventFilter(self)
        self.presenter.changed.connect(self._dress)
        escape = QAction(self, shortcut=QKeySequence(Qt.Key.Key_Escape))
        escape.triggered.connect(self._escape)
        self.addAction(escape)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            check = QShortcut(keys, self.lesson).activated
            check.connect(self.end_typing)
            check.connect(self.lesson.tutor.check)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply_look)

    def _sync(self) -> None:
        workspace = self.session.workspace
        self.canvas.invitation = ""  # any change answers it
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(list(ALL_TITLES).index(workspace.tab))
        document = workspace.document
        path, notation = document.file.path, self.session.deck_notation
        name = path.name if path else titled(document.deck.title, notation)
        title = f"{window_title(name) or 'Deck'}{'*' if document.unsaved else ''} – erm-gui"
        self.setWindowTitle(title if document.slide else "erm-gui")
        self._show_panels()
        self.autosave.keep(workspace)

    def _show_panels(self) -> None:
        document = self.session.workspace.document
        has_deck = bool(document.slide) and not document.single and not self.lesson.wanted
        wanted = has_deck if self._deck_wanted is None else self._deck_wanted
        left = {self.deck: wanted and not self.lesson.wanted, self.lesson: self.lesson.wanted}
        taken = sum(panel.width() for panel, is_wanted in left.items() if is_wanted)
        has_controls = self.session.controls != ()
        room = self.width() - taken - self.controls.width()
        is_narrow = bool(taken) and has_controls and room < _LEAST_FIGURE
        swapped = is_narrow and self.swap.isChecked()
        self.swap.setVisible(is_narrow and not self.presenting)
        for panel, is_wanted in left.items():
            panel.setVisible(is_wanted and not swapped and not self.presenting)
        has_room = swapped or not is_narrow or self.presenting
        self.canvas.writable = not (self.presenter.slide_only or self.session.workspace.step)
        self.tabs.setEnabled(not self.session.locked)
        self.controls.setVisible(has_controls and has_room and not self.presenter.slide_only)
        self.top.setVisible(not self.presenter.slide_only)
        for widget in (self.menuBar(), self.statusBar()):
            widget.setVisible(not self.presenting)

    def _tell_status(self) -> None:
        live, workspace = self.session.live, self.session.workspace
        parts = []
        if live.computing:
            share = live.figure.progress if live.current else 1
            parts.append(live.preparing or "Computing…" + f" {share:.0%}" * (share < 1))
        if self.session.locked:
            pass  # H and R do nothing
        elif page := live.figure.page:
            if any(line.withheld for line in page.lines):
                parts.append("Lines hidden: H shows them, R shows a part")
        elif workspace.state.revealed is not None:
            parts.append("Answer hidden: H shows it, R shows a part")
        if any(isinstance(item, Panel) and item.visible != WHOLE for item in live.figure.panels):
            parts.append(native("Zoomed: Ctrl+0 shows all"))
        if workspace.in_deck and (pages := len(workspace.document.deck.scenes)) > 1:
            parts.append(f"Scene {workspace.document.page + 1} of {pages}")
        self.status.setText("   ·   ".join(parts) + " ")

    def _theme_name(self) -> str:
        return self._theme if self._theme in THEMES else system_theme()

    def _apply_look(self) -> None:
        apply_theme(self._theme_name())
        self.canvas.set_look(
            Look(self._theme_name(), _PRESENTING_EMPHASIS if self.presenting else 1.0)
        )

    def choose_theme(self, name: str) -> None:
        self._theme = name
        remember("theme", name)
        self._apply_look()

    def toggle_deck(self) -> None:
        self._deck_wanted = self.deck.isHidden()
        self._show_panels()

    def _dress(self) -> None:
        self._show_panels()
        self._apply_look()
        self.banner.hide()

    def end_typing(self) -> None:
        """Give a half-typed number or text to the scene that it was meant for."""
        self.editor.leave()
        if isinstance(self.focusWidget(), QLineEdit):
            self.canvas.setFocus()

    def _escape(self) -> None:
        if self.editor.writing:
            self.editor.leave()
            return
        if self.presenting and not self.presenter.come_back():
            self.presenter.toggle()
        self.banner.hide()
        self.canvas.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.banner.place()
            if watched is self.centralWidget():
                self._show_panels()
        elif event.type() == QEvent.Type.FocusIn and watched is self.centralWidget():
            self.canvas.setFocus()
        return False
