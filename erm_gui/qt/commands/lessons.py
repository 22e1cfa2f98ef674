"""The Learn menu: the lessons and the glossary."""

from functools import cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from erm_gui.course import bundled
from erm_gui.figure.keys import bindings
from erm_gui.figure.notation import titled
from erm_gui.qt.commands import documents
from erm_gui.qt.live.tutor import latest_title, progress_in
from erm_gui.qt.shell import Shell

_lesson = cache(bundled.deck)


def fill_menu(menu: QMenu, window: Shell) -> None:
    actions = {
        name: menu.addAction(title, partial(documents.open_bundled, window, name))
        for name, title in bundled.deck_titles().items()
        if name != bundled.LECTURE
    }

    def tell_progress() -> None:
        for name, action in actions.items():
            progress = progress_in(_lesson(name))
            done, right = progress.finished, len(progress.questions("right"))
            note = f"{sum(done)} of {len(done)} steps"
            if all(done):
                note = f"finished, {right} of {len(progress.questions())} right"
            title = titled(_lesson(name).title, window.session.notation)
            action.setText(f"{title}  ({note})" if any(done) else title)

    menu.aboutToShow.connect(tell_progress)
    menu.addSeparator()
    glossary = menu.addAction("&Glossary", partial(show_glossary, window))
    glossary.setShortcuts([*map(QKeySequence, bindings("F1"))])
    window.addAction(glossary)  # so that it works while the menu bar is hidden


def offer(window: Shell, is_first_launch: bool) -> None:
    """Offer the first lesson, or the one to go on with, until the user does anything else."""
    session, banner = window.session, window.banner
    titles = {n: title for n, title in bundled.deck_titles().items() if n != bundled.LECTURE}
    if session.workspace.document.slide or window.autosave.notice:
        return
    names, latest = list(titles), latest_title()
    if is_first_launch and not latest:
        name, caption = names[0], "Start lesson 0"
        message = "New to learning theory? The lessons start from scratch."
    else:
        begun = next((k for k, name in enumerate(names) if titles[name] == latest), len(names))
        left = (name for name in names[begun:] if not all(progress_in(_lesson(name)).finished))
        if not (name := next(left, "")):
            return
        message, caption = f"Go on with “{titled(titles[name], session.notation)}”?", "Continue"
    banner.offer(message, caption, partial(documents.open_bundled, window, name))

    def withdraw() -> None:
        if banner.label.text() == message:
            banner.hide()

    session.changed.connect(withdraw, Qt.ConnectionType.SingleShotConnection)


def show_glossary(window: Shell) -> None:
    from erm_gui.qt.dialogs.glossary import GlossaryDialog

    dialog = window.findChild(GlossaryDialog) or GlossaryDialog(window, window.session)
    dialog.show()
    dialog.activateWindow()
