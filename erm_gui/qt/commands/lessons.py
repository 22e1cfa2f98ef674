"""The Learn menu: the lessons and the glossary."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from erm_gui.course import bundled
from erm_gui.qt.commands import documents

if TYPE_CHECKING:
    from erm_gui.qt.window import Window


def fill_menu(menu: QMenu, window: "Window") -> None:
    for name, title in bundled.deck_titles().items():
        if name != bundled.LECTURE:
            menu.addAction(title, partial(documents.open_bundled, window, name))
