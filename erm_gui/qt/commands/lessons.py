"""The Learn menu: the lessons and the glossary."""

from functools import cache, partial

from PySide6.QtWidgets import QMenu

from erm_gui.course import bundled
from erm_gui.figure.notation import titled
from erm_gui.qt.commands import documents
from erm_gui.qt.live.tutor import progress_in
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
            done = progress_in(_lesson(name)).finished
            note = "✓ finished" if all(done) else f"{sum(done)} of {len(done)} steps"
            title = titled(_lesson(name).title, window.session.notation)
            action.setText(f"{title}\t{note if any(done) else ''}")

    menu.aboutToShow.connect(tell_progress)
    menu.addSeparator()
    glossary = menu.addAction("&Glossary", partial(show_glossary, window))
    glossary.setShortcut("F1")
    window.addAction(glossary)  # so that it works while the menu bar is hidden


def show_glossary(window: Shell) -> None:
    from erm_gui.qt.dialogs.glossary import GlossaryDialog

    dialog = window.findChild(GlossaryDialog) or GlossaryDialog(window, window.session)
    dialog.show()
    dialog.activateWindow()
