"""The main window: the shell, with its menus and all else that runs a command."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent

from erm_gui.qt.commands import documents, homework, points, words
from erm_gui.qt.live.autosave import Autosave
from erm_gui.qt.menus import Menus
from erm_gui.qt.shell import Shell
from erm_gui.scene.points import missing_table


class Window(Shell):
    def __init__(self, autosave: Autosave) -> None:
        super().__init__(autosave)
        self.setAcceptDrops(True)
        self.menus = Menus(self)
        self._asked_for = 0  # the missing table of the scene on show
        self._closing = False
        self.session.changed.connect(self._ask_for_table)
        self.controls.table_wanted.connect(partial(points.use_table, self))
        self.pointer.text_clicked.connect(partial(words.rewrite, self))
        self.pointer.text_removed.connect(partial(words.restore, self))
        self.pointer.note_clicked.connect(partial(words.edit_note, self))
        self.deck.text_wanted.connect(partial(words.add_text_scene, self))
        self.deck.notes_wanted.connect(partial(words.write_speaker_notes, self))
        self.lesson.left.connect(self._leave_lesson)
        self.lesson.answers_wanted.connect(partial(homework.save_answers, self))
        self.tasks.written.connect(self._close_if_waiting)
        self.session.refresh()

    def _leave_lesson(self, following: str) -> None:
        if following:
            documents.open_bundled(self, following)
        else:
            documents.close_deck(self)

    def _ask_for_table(self) -> None:
        asked, self._asked_for = self._asked_for, missing_table(self.session.state)
        if self._asked_for and self._asked_for != asked:
            message = "The picture holds its settings, but not the table that it was drawn from."
            self.banner.offer(message, "Open the table…", partial(points.ask_and_open, self))
        elif asked and not self._asked_for:
            self.banner.hide()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if not (urls := event.mimeData().urls()):
            points.paste_table(self, event.mimeData().text())
        elif len(urls) == 1 and urls[0].isLocalFile():
            documents.open_file(self, Path(urls[0].toLocalFile()))
        else:
            self.banner.tell("Drop one file from this computer at a time.", passing=True)

    def _stay_open(self) -> None:
        self._closing = False
        self.banner.hide()

    def _close_if_waiting(self, failed: bool) -> None:
        self._closing = self._closing and not failed
        if self._closing:
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.end_typing()
        self.session.end_autoplay()
        self._closing = self.tasks.writing
        if self._closing:
            message = "The window closes once the file is written. Cancel, below, gives it up."
            self.banner.offer(message, "Stay open", self._stay_open)
        if self._closing or not documents.may_close(self):
            event.ignore()
            return
        self.remember_place()
        self.lesson.tutor.keep()
        self.tasks.cancel()
        self.presenter.speaker.hide()
        self.thumbnails.close()
        self.session.close()
        self.autosave.keep_now(self.session.workspace)
        self.autosave.close()
