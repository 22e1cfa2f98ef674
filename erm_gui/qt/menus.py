"""The menus and their shortcuts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from erm_gui.course import bundled
from erm_gui.course.document import Document
from erm_gui.course.workspace import Workspace, described_work
from erm_gui.figure.keys import bindings
from erm_gui.figure.symbols import BOOKS, notation_of
from erm_gui.qt.commands import documents, help, homework, lessons, output, points, words
from erm_gui.qt.panels.deck import add_scene
from erm_gui.qt.preferences import recall
from erm_gui.qt.shell import Shell
from erm_gui.qt.theme import THEMES
from erm_gui.scene.state import State
from erm_gui.scene.words import SLIDE_TEXTS
from erm_gui.tabs import ALL_TITLES

Key = QKeySequence.StandardKey
Keys = str | QKeySequence.StandardKey

# What can still be chosen while a lesson's question is on show: nothing that would answer it.
_WHILE_ASKING = {
    *("Open", "Save", "Save as", "Export", "Close the file or deck", "Quit", "Undo", "Redo"),
    *("Zoom in", "Zoom out", "See all", "Play or pause", "Step", "Restart", "Open the lecture"),
    *("Present", "Show the controls, or return to the slide", "Blank the screen"),
    *("Swap the two screens", "Next scene", "Previous scene", "Keys", "About erm-gui"),
    *("Edit the lesson", "Make the handout"),
}


class Menus:
    def __init__(self, window: Shell) -> None:
        self.window, self.session = window, window.session
        self.actions: dict[str, QAction] = {}
        self._conditions: dict[QAction, Callable[[], object]] = {}
        bar = window.menuBar()
        for title, build in (
            ("&File", self._file),
            ("&Edit", self._edit),
            ("&View", self._view),
            ("&Words", self._words),
            ("&Teach", self._teach),
            ("&Learn", self._learn),
            ("&Help", self._help),
        ):
            self._menu = bar.addMenu(title)
            build()
        self.session.changed.connect(self._enable)
        window.lesson.tutor.changed.connect(self._enable)
        window.presenter.changed.connect(self._enable)

    def _add(
        self,
        text: str,
        run: Callable[[], object],
        *keys: Keys,
        when: Callable[[], object] | None = None,
    ) -> QAction:
        action = self.actions[text.replace("&", "").rstrip("…")] = self._menu.addAction(text)
        found = (QKeySequence.keyBindings(k) if isinstance(k, Key) else bindings(k) for k in keys)
        action.setShortcuts(list(dict.fromkeys(QKeySequence(k) for each in found for k in each)))
        action.triggered.connect(self.window.end_typing)
        action.triggered.connect(lambda: run())
        self.window.addAction(action)  # so that it works while the menu bar is hidden
        if when:
            self._conditions[action] = when
        return action

    def _enable(self) -> None:
        locked = self.session.locked
        for name, action in self.actions.items():
            is_safe = name in _WHILE_ASKING or action.actionGroup()  # a notation or a theme
            condition = self._conditions.get(action, lambda: True)
            action.setEnabled(bool((is_safe or not locked) and condition()))
        for name in SLIDE_TEXTS:
            self.actions[f"Show the {name}"].setChecked(name not in self.session.state.hidden)
        self.actions["Edit the lesson"].setChecked(self.session.workspace.document.editing)
        self.actions[self.session.notation.title].setChecked(True)

    def _file(self) -> None:
        window, add, menu = self.window, self._add, self._menu
        add("&Open…", partial(documents.ask_and_open, window), Key.Open)
        recent = menu.addMenu("Open &recent")
        recent.aboutToShow.connect(partial(self._list_recent, recent))
        earlier = menu.addMenu("Ear&lier work")
        earlier.aboutToShow.connect(partial(self._list_earlier, earlier))
        add("Scene &gallery…", self._gallery, "Ctrl+G")
        menu.addSeparator()
        add("&Save", partial(self._save, documents.save), Key.Save)
        add("Save &as…", partial(self._save, documents.save_as), Key.SaveAs, "Ctrl+Shift+S")
        add("&Export…", partial(output.ask_and_export, window), "Ctrl+E")
        menu.addSeparator()
        add("Open &points…", partial(points.ask_and_open, window), "Ctrl+Shift+O")
        add("Save po&ints…", partial(points.save_points, window))
        menu.addSeparator()
        add(
            "&Close the file or deck",
            partial(documents.close_deck, window),
            Key.Close,
            when=lambda: self.session.workspace.document.slide,
        )
        add("&Quit", window.close, Key.Quit, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _save(self, save: Callable[[Shell], None]) -> None:
        is_handout = self.session.workspace.document.deck.handout
        (homework.save_answers if is_handout else save)(self.window)

    def _edit(self) -> None:
        window, session, add = self.window, self.session, self._add
        add("&Undo", session.undo, Key.Undo, when=lambda: session.history.can_undo)
        add("&Redo", session.redo, "Ctrl+Shift+Z", Key.Redo, when=lambda: session.history.can_redo)
        add("Reset this &tab", session.reset, "Ctrl+R")
        self._menu.addSeparator()
        add("&Copy the figure", partial(output.copy_figure, window), Key.Copy)
        add("Copy the formula as &LaTeX", partial(output.copy_formula, window), "Ctrl+Shift+C")
        self._menu.addSeparator()
        add("&Paste points", partial(points.paste_table, window), Key.Paste)
        add("T&ype points…", partial(points.type_points, window), "Ctrl+T")
        add("Re&name axes and classes…", partial(points.rename, window))
        add("&Swap +1 and −1", partial(points.swap_classes, window))

    def _view(self) -> None:
        window, session, add = self.window, self.session, self._add
        for number, (name, title) in enumerate(ALL_TITLES.items(), 1):
            add(title, partial(session.switch, name), f"Ctrl+{number}")
        add("Next &view", session.next_view, "V")
        self._menu.addSeparator()
        add("Zoom &in", partial(window.pointer.zoom, 1.5), Key.ZoomIn, "Ctrl+=")
        add("Zoom &out", partial(window.pointer.zoom, 1 / 1.5), Key.ZoomOut)
        add("See &all", partial(session.edit, State.unzoomed), "Ctrl+0")
        self._menu.addSeparator()
        view = self._menu
        self._menu, group = view.addMenu("&Notation"), QActionGroup(window)
        for book in BOOKS:
            choose = partial(session.choose_notation, book)
            group.addAction(add(notation_of(book).title, choose)).setCheckable(True)
        self._menu, group = view.addMenu("&Theme"), QActionGroup(window)
        for name in ("system", *THEMES):
            action = group.addAction(
                add(f"&{name.capitalize()}", partial(window.choose_theme, name))
            )
            action.setCheckable(True)
            action.setChecked(name == recall("theme", "system"))

    def _words(self) -> None:
        window = self.window

        def add(text: str, command: Callable[[Shell], None], *keys: Keys) -> QAction:
            run = partial(command, window)
            return self._add(text, run, *keys, when=lambda: not window.presenter.slide_only)

        add("Rewrite the &headline", partial(words.rewrite, name="headline"), "E")
        add("Rewrite the &caption", partial(words.rewrite, name="caption"), "Shift+E")
        for name in SLIDE_TEXTS:
            add(f"Show the {name}", partial(words.hide_or_show, name=name)).setCheckable(True)
        self._menu.addSeparator()
        add("Add a &note", words.add_note, "T")
        add("Add an &arrow", words.add_arrow, "A")
        self._menu.addSeparator()
        add("Add a &text scene", words.add_text_scene, "Ctrl+M")
        add("&Speaker notes", words.write_speaker_notes, "Ctrl+K")

    def _teach(self) -> None:
        window, session, add = self.window, self.session, self._add
        presenter = window.presenter

        def plays() -> object:
            return session.playback

        add("&Present", presenter.toggle, "F5", "Shift+F5")
        for text, run, key in (
            ("Show the &controls, or return to the slide", presenter.toggle_controls, "C"),
            ("&Blank the screen", presenter.toggle_blank, "B"),
            ("&Swap the two screens", presenter.screens.swap, "S"),
        ):
            add(text, run, key, when=lambda: session.presenting)
        self._menu.addSeparator()
        add("&Hide or show the answer", session.hide_or_reveal, "H")
        add(
            "&Reveal the next part",
            session.reveal_next,
            "R",
            when=lambda: session.state.revealed is not None,
        )
        self._menu.addSeparator()
        add("Play or pause", session.play_or_pause, "P", when=plays)
        add("Step", session.step, ".", when=plays)
        add("Restart", session.restart, ",", when=plays)
        self._menu.addSeparator()
        add("Open the &lecture", partial(documents.open_bundled, window, bundled.LECTURE), "Ctrl+L")
        add("&Add this scene to the deck", partial(add_scene, session), "Ctrl+D")
        add("&Next scene", partial(session.turn, 1), "PageDown", "Ctrl+PgDown")
        add("Pre&vious scene", partial(session.turn, -1), "PageUp", "Ctrl+PgUp")
        add("Show or hide the &deck", window.toggle_deck, "Ctrl+Shift+D")
        self._menu.addSeparator()
        self._questions()

    def _questions(self) -> None:
        window, session, add = self.window, self.session, self._add

        def document() -> Document:
            return session.workspace.document

        def has_text() -> object:
            slide = document().slide
            return document().editing and session.workspace.in_deck and slide and slide.text

        write = partial(homework.write_question, window)
        add(
            "Add a &question…",
            partial(write, True),
            "Ctrl+J",
            when=lambda: not document().is_lesson,
        )
        add("&Edit this question…", partial(write, False), "Ctrl+Shift+J", when=has_text)
        add(
            "Ed&it the lesson",
            partial(homework.edit_or_take, window),
            when=lambda: homework.can_edit(document()),
        ).setCheckable(True)
        add(
            "&Make the handout…",
            partial(homework.make_handout, window),
            when=lambda: (
                not document().deck.handout and any(s.asks for s in document().deck.scenes)
            ),
        )

    def _learn(self) -> None:
        lessons.fill_menu(self._menu, self.window)

    def _help(self) -> None:
        self._add("&Keys", partial(help.show_keys, self.window))
        about = self._add("&About erm-gui", partial(help.show_version, self.window))
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in documents.recent_files():
            menu.addAction(
                str(path).replace("&", "&&"), partial(documents.open_file, self.window, path)
            )
        if menu.isEmpty():
            menu.addAction("No files yet").setEnabled(False)

    def _list_earlier(self, menu: QMenu) -> None:
        menu.clear()
        for state in self.session.workspace.earlier:
            caption = f"{ALL_TITLES[state.tab]}: {described_work(state)}".replace("&", "&&")
            menu.addAction(caption, partial(documents.visit, self.window, state))
        if menu.isEmpty():
            menu.addAction("Points that get replaced are kept here").setEnabled(False)
        else:
            menu.addSeparator()
            menu.addAction("Forget these", partial(self.session.change, Workspace.without_earlier))

    def _gallery(self) -> None:
        from erm_gui.qt.dialogs.gallery import GalleryDialog

        dialog = GalleryDialog(self.window, self.session.notation)
        if dialog.exec():
            documents.open_bundled(self.window, dialog.name())
        dialog.deleteLater()
