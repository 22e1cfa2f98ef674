"""The Help menu's pages: the keys, and the version."""

import html
import platform
from importlib import metadata

import PySide6
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMenu, QMessageBox, QTextBrowser

from erm_gui.figure.keys import native
from erm_gui.qt.shell import Shell
from erm_gui.qt.widgets import column, fit_screen, with_properties

# The keys that no menu lists, with a space between alternatives.
_OTHER_KEYS = {
    "With the figure in focus": [
        ("Left Right Up Down", "Move the crosshair"),
        ("N B", "Jump to the next or the previous point"),
        ("Enter", "Click"),
        ("Shift+Enter", "Add a −1 point"),
        ("Shift+Left Shift+Right", "Drag; likewise up and down"),
        ("Delete", "Remove"),
        ("Space", "Play or pause"),
    ],
    "In a lesson": [("Ctrl+Enter", "Check"), ("PageUp PageDown", "The previous or the next step")],
    "While presenting": [
        ("Right Space", "Reveal, then play, then turn the page"),
        ("Left", "One such step back"),
        ("Home End", "The first or the last scene"),
        ("Enter", "After a number: go to that scene"),
        (".", "Blank the screen"),
        ("Esc", "Stop presenting"),
    ],
}


def keys_page(window: Shell) -> str:
    """Return every key under its name on this platform, as rich text."""
    groups = {
        title: [(", ".join(native(keys).split()), does) for keys, does in rows]
        for title, rows in _OTHER_KEYS.items()
    }
    for menu in window.menuBar().findChildren(QMenu):
        groups[f"{menu.title().replace('&', '')} menu"] = [
            (action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), action.iconText())
            for action in menu.actions()
            if not action.shortcut().isEmpty()
        ]
    parts = []
    for title, rows in groups.items():
        parts += [f"<tr><td colspan=2><h3>{title}</h3></td></tr>"] * bool(rows)
        parts += [f"<tr><td>{html.escape(k)}</td><td>{html.escape(d)}</td></tr>" for k, d in rows]
    return f"<table cellpadding=3>{''.join(parts)}</table>"


def show_keys(window: Shell) -> None:
    dialog = with_properties(QDialog(window), windowTitle="Keys")
    page = with_properties(QTextBrowser(), html=keys_page(window), accessibleName="Keys")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    dialog.finished.connect(dialog.deleteLater)
    layout = column(dialog)
    layout.setContentsMargins(10, 10, 10, 10)
    layout.addWidget(page)
    layout.addWidget(buttons)
    fit_screen(dialog, 520, 600)
    dialog.show()


def version() -> str:
    try:
        return metadata.version("erm-gui")
    except metadata.PackageNotFoundError:
        return "(version unknown: it is not installed as a package)"


def show_version(window: Shell) -> None:
    tools = f"Python {platform.python_version()}, PySide6 {PySide6.__version__}"
    QMessageBox.about(window, "About erm-gui", f"erm-gui {version()}\n{tools}")
