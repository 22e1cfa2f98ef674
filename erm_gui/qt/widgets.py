"""Small widgets that the panels and dialogs share."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QPushButton, QVBoxLayout, QWidget

from erm_gui.figure.keys import native

W = TypeVar("W", bound=QWidget)
_FRAME = QSize(10, 40)  # room for a window's border and title bar


def with_properties(widget: W, **properties: object) -> W:
    """Return the widget with these Qt properties set."""
    for name, value in properties.items():
        if not widget.setProperty(name, value):
            raise AttributeError(f"cannot set {name} on a {type(widget).__name__}")
    return widget


def plain_label(text: str = "", style: str = "") -> QLabel:
    """Return a wrapping label in which nothing is markup."""
    label = QLabel(text, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    label.setObjectName(style)
    return label


def window_title(text: str) -> str:
    """Escape Qt's placeholder for the mark of unsaved changes."""
    return text.replace("[*]", "[*][*]")


def fit_screen(window: QWidget, width: int, height: int) -> bool:
    """Give a window this size, or as much as its screen has room for. Say whether it all fitted."""
    wanted = QSize(width, height)
    window.resize(wanted.boundedTo(window.screen().availableSize() - _FRAME))
    return window.size() == wanted


def button(text: str, tip: str, pressed: Callable[[], object], style: str = "") -> QPushButton:
    widget = with_properties(
        QPushButton(text.replace("&", "&&")),
        toolTip=native(tip),
        accessibleName=text,
        objectName=style,
    )
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the figure
    widget.clicked.connect(lambda: pressed())
    return widget


def column(parent: QWidget | None = None, spacing: int = 9) -> QVBoxLayout:
    layout = QVBoxLayout(parent) if parent else QVBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    return layout
