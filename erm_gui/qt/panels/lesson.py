"""The lesson beside the figure."""

from PySide6.QtWidgets import QWidget

from erm_gui.qt.live.session import Session
from erm_gui.qt.widgets import having


class LessonPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        having(self, objectName="side", visible=False)
        self.session = session

    @property
    def wanted(self) -> bool:
        """The current deck is a lesson."""
        return False
