"""A quiet strip for messages. Nothing modal ever interrupts a class."""

import traceback

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from erm_gui.qt.widgets import button, having, plain_label


class Banner(QFrame):
    """Floats over the foot of its parent, so that the figure does not move."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        having(self, objectName="banner", visible=False, accessibleName="Message")
        self.details = ""
        self.label = plain_label()
        self._copy = button("Copy details", "Copy what went wrong.", self._copy_details, "small")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        row = QHBoxLayout(self)
        row.addWidget(self.label, 1)
        row.addWidget(self._copy)
        row.addWidget(button("Close", "Close this message (Esc).", self.hide, "small"))

    def tell(self, message: str, passing: bool = False, details: str = "") -> None:
        """Show a message until it is closed or, if it is `passing`, for a few seconds."""
        starts_with_a_name = message.partition(" ")[0].endswith(":")
        self.label.setText(
            (message if starts_with_a_name else message[:1].upper() + message[1:])[:1000]
        )
        self.details = details
        self._copy.setVisible(bool(details))
        self._timer.stop()
        if passing:
            self._timer.start(2000 + 80 * len(message))
        self.place()
        self.show()

    def report(self, error: BaseException) -> None:
        """Show a user's mistake by its message, and anything else as a fault of ours."""
        if isinstance(error, OSError) and error.filename:
            self.tell(f"{error.filename}: {error.strerror}")
        elif isinstance(error, OSError | ValueError):
            self.tell(str(error))
        else:
            self.apologise(error)

    def apologise(self, error: BaseException) -> None:
        details = "".join(traceback.format_exception(error))
        self.tell("Something went wrong. Your scene is safe.", details=details)

    def place(self) -> None:
        if parent := self.parentWidget():
            width = min(parent.width() - 32, 720)
            height = max(self.heightForWidth(width), 40)
            self.setGeometry(
                (parent.width() - width) // 2, parent.height() - height - 12, width, height
            )

    def _copy_details(self) -> None:
        QGuiApplication.clipboard().setText(self.details)
