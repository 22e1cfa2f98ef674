"""Paints a row of the deck's list: the scene's number, its thumbnail and its title."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from erm_gui.qt.live.session import Session
from erm_gui.qt.live.thumbnails import Order, Thumbnails
from erm_gui.qt.panels.prose import theme_colour, theme_name

Index = QModelIndex | QPersistentModelIndex
_NUMBER, _PICTURE, _TITLE, _GAP = 28, QSize(144, 81), 19, 4


def _title_in(row: QRect) -> QRect:
    return row.adjusted(_NUMBER, _GAP + _PICTURE.height(), -2, 0)


class DeckRows(QStyledItemDelegate):
    def __init__(self, scenes: QListWidget, session: Session, thumbnails: Thumbnails) -> None:
        super().__init__(scenes)
        self._list, self._session, self._thumbnails = scenes, session, thumbnails
        self._before_edit: tuple[object, QImage | None] = None, None
        thumbnails.arrived.connect(scenes.viewport().update)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _PICTURE + QSize(_NUMBER, _GAP + _TITLE)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, _: Index) -> None:
        editor.setGeometry(_title_in(option.rect))

    def _picture(self, page: int) -> QImage | None:
        """The page that is being edited keeps its old picture until the new one comes."""
        document = self._session.workspace.document.settled()
        if page >= len(document.deck.scenes):
            return None
        book = self._session.deck_notation.book
        order = Order(document.state_on(page), theme_name(), 2 * _PICTURE.width(), book)
        image, slide = self._thumbnails.picture(page, order), document.deck.scenes[page]
        if image is not None and page == document.page:
            self._before_edit = slide, image
        return self._before_edit[1] if image is None and self._before_edit[0] is slide else image

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, font = option.rect, index.data(Qt.ItemDataRole.FontRole) or option.font
        self._list.style().drawPrimitive(
            QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, self._list
        )
        frame = QRect(row.left() + _NUMBER, row.top() + _GAP, *_PICTURE.toTuple())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.fillRect(frame, theme_colour("paper"))
        if (image := self._picture(index.row())) is not None:
            painter.drawImage(frame, image)
        painter.setPen(theme_colour("faint"))
        painter.drawRect(frame.adjusted(0, 0, -1, -1))
        painter.setPen(theme_colour("ink"))
        number = QRect(row.left(), frame.top(), _NUMBER - _GAP, _TITLE)
        painter.drawText(number, Qt.AlignmentFlag.AlignRight, str(index.row() + 1))
        painter.setFont(font)
        place, elided = _title_in(row), Qt.TextElideMode.ElideRight
        title = painter.fontMetrics().elidedText(index.data(), elided, place.width())
        painter.drawText(place, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, title)
        painter.restore()
