"""A quiet strip for messages. Nothing modal ever interrupts a class."""

import re
import traceback
from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QHBoxLayout, QWidget

from erm_gui.qt.widgets import button, plain_label, with_properties
from erm_gui.refusal import Refusal, capitalised

# A name in Hebrew or Arabic would turn round the signs and numbers after its closing quote.
_QUOTED_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff](?=['”])")


class Banner(QFrame):
    """Floats over the foot of its parent, so that the figure does not move."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        with_properties(self, objectName="banner", visible=False, accessibleName="Message")
        self.details = ""
        self.label = plain_label()
        self._act: Callable[[], object] = self.hide
        self._offer = button("", "", lambda: self._act(), "small")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        row = QHBoxLayout(self)
        row.addWidget(self.label, 1)
        row.addWidget(self._offer)
        row.addWidget(button("Close", "Close this message (Esc).", self.hide, "small"))

    def tell(self, message: str, passing: bool = False) -> None:
        """Show a message until it is closed or, if it is `passing`, for a few seconds."""
        starts_with_a_name = message.partition(" ")[0].endswith(":")
        message = message if starts_with_a_name else capitalised(message)
        self.label.setText(
            _QUOTED_RIGHT_TO_LEFT.sub("\\g<0>\N{LEFT-TO-RIGHT MARK}", message[:1000])
        )
        self.details, self._act = "", self.hide
        self._offer.hide()
        self._timer.stop()
        if passing:
            self._timer.start(2000 + 80 * len(message))
        self.place()
        self.show()

    def insist(self, message: str) -> None:
        """Show a message, and keep it if the command that is running has one of its own."""

        def restore() -> None:
            if (later := self.label.text()) != shown:
                self.label.setText(f"{shown} {later}")
                self._timer.stop()
                self.place()

        self.tell(message, passing=True)
        shown = self.label.text()
        QTimer.singleShot(0, self, restore)

    def offer(
        self, message: str, caption: str, act: Callable[[], object], passing: bool = False
    ) -> None:
        """Show a message with a button."""
        self.tell(message, passing)
        self._act = act
        with_properties(self._offer, text=caption, accessibleName=caption, visible=True)
        self.place()

    def report(self, error: BaseException) -> None:
        """Show a user's mistake by its message, and anything else as a fault of ours."""
        if isinstance(error, OSError) and error.filename:
            self.tell(f"{error.filename}: {error.strerror}")
        elif isinstance(error, OSError | Refusal):
            self.tell(str(error))
        else:
            self.apologise(error)

    def apologise(self, error: BaseException) -> None:
        self.offer("Something went wrong. Your scene is safe.", "Copy details", self._copy_details)
        self.details = "".join(traceback.format_exception(error))

    def place(self) -> None:
        if parent := self.parentWidget():
            width = min(parent.width() - 32, 720)
            height = max(self.heightForWidth(width), 40)
            self.setGeometry(
                (parent.width() - width) // 2, parent.height() - height - 12, width, height
            )

    def _copy_details(self) -> None:
        QGuiApplication.clipboard().setText(self.details)
