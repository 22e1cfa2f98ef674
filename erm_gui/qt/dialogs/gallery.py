"""The gallery of bundled scenes."""

from importlib.resources import files

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from erm_gui.course import bundled
from erm_gui.figure.notation import titled
from erm_gui.figure.symbols import Notation
from erm_gui.qt.dialogs.common import accept_or_cancel
from erm_gui.qt.widgets import fit_screen, with_properties

_NAME = Qt.ItemDataRole.UserRole


class GalleryDialog(QDialog):
    def __init__(self, parent: QWidget, notation: Notation) -> None:
        super().__init__(parent)
        with_properties(self, windowTitle="Scene gallery")
        self.list = with_properties(QListWidget(), wordWrap=True, accessibleName="Bundled scenes")
        self.list.setViewMode(QListWidget.ViewMode.IconMode)
        self.list.setMovement(QListWidget.Movement.Static)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setIconSize(QSize(224, 126))
        self.list.verticalScrollBar().setSingleStep(30)
        for name, title in bundled.gallery_titles().items():
            picture = QPixmap()
            picture.loadFromData(
                files("erm_gui_resources").joinpath(f"thumbnails/{name}.png").read_bytes()
            )
            item = QListWidgetItem(QIcon(picture), titled(title, notation), self.list)
            item.setData(_NAME, name)
            item.setSizeHint(QSize(236, 176))
        self.list.setCurrentRow(0)
        self.list.itemActivated.connect(self.accept)
        layout = QVBoxLayout(self)
        layout.addWidget(self.list)
        layout.addWidget(accept_or_cancel(self, "Open")[0])
        fit_screen(self, 992, 620)

    def name(self) -> str:
        return self.list.currentItem().data(_NAME)
