"""What the laptop shows while the slide is on another screen."""

import time

from PySide6.QtCore import QPointF, QRect, QSize, Qt, QTime, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QWidget

from erm_gui.figure.notation import theirs
from erm_gui.figure.text import plain
from erm_gui.qt.canvas import Canvas
from erm_gui.qt.live.session import Session
from erm_gui.qt.live.thumbnails import Order, Thumbnails
from erm_gui.qt.panels.deck import listed_title
from erm_gui.qt.panels.prose import theme_colour
from erm_gui.qt.typeset.text import fitted
from erm_gui.qt.widgets import plain_label, with_properties

_COPY_EVERY_MS, _NEXT_WIDTH, _NOTES_SIZE = 300, 800, 30


class _Picture(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.image = QImage()

    def show_image(self, image: QImage | None) -> None:
        self.image = QImage() if image is None else image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.image.isNull():
            size = self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(QRect(0, 0, *size.toTuple()), self.image)
                painter.setPen(theme_colour("muted"))
                painter.drawRect(0, 0, *(size - QSize(1, 1)).toTuple())


class _Notes(QWidget):
    """In the largest type that shows them whole, since a clicker cannot scroll."""

    text = ""

    def write(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.setAccessibleDescription(plain(text))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            lines = fitted(self.text, _NOTES_SIZE, self.width(), self.height())
            lines.paint(painter, QPointF(), theme_colour("ink"))


class SpeakerView(QWidget):
    def __init__(self, session: Session, canvas: Canvas, thumbnails: Thumbnails) -> None:
        super().__init__()
        with_properties(self, windowTitle="Speaker's view", objectName="speaker")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.session, self._canvas, self._thumbnails = session, canvas, thumbnails
        self.began = time.monotonic()
        self.place, self.following, self.cue = (plain_label(style="cue") for _ in range(3))
        self.times = with_properties(QLabel(), objectName="times")
        self.now, self.next = _Picture("The scene on show"), _Picture("The next scene")
        self.notes = with_properties(_Notes(), accessibleName="Speaker notes")
        self._lay_out()
        self._clock = QTimer(self, interval=500)
        self._clock.timeout.connect(self._tell_time)
        self._copy = QTimer(self, singleShot=True, interval=_COPY_EVERY_MS)
        self._copy.timeout.connect(lambda: self.now.show_image(canvas.grab().toImage()))
        for signal in (session.live.changed, thumbnails.arrived):
            signal.connect(self.sync)

    def _lay_out(self) -> None:
        grid, top = QGridLayout(self), QHBoxLayout()
        grid.setContentsMargins(28, 20, 28, 20)
        grid.setHorizontalSpacing(28)
        top.addWidget(self.cue, 1)
        top.addWidget(self.times)
        grid.addLayout(top, 0, 0, 1, 2)
        for row, widget in enumerate((self.place, self.now, self.following, self.next), 1):
            grid.addWidget(widget, row, 0)
            grid.setRowStretch(row, isinstance(widget, _Picture))
        grid.addWidget(self.notes, 2, 1, 3, 1)
        grid.setColumnStretch(0, 2)
        grid.setColumnStretch(1, 3)

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        (self._clock.start if visible else self._clock.stop)()
        self.sync()

    def sync(self) -> None:
        if not self.isVisible():
            return
        document, in_deck = self.session.workspace.document, self.session.workspace.in_deck
        scenes, later = document.deck.scenes, document.page + in_deck
        self.place.setText(f"Scene {document.page + 1} of {len(scenes)}" if in_deck else "On show")
        notation = self.session.deck_notation
        self.notes.write(theirs(scenes[document.page].notes, notation) if in_deck else "")
        if later < len(scenes):
            state = document.state_on(later)
            order = Order(state, self._canvas.look.theme, _NEXT_WIDTH, notation.book)
            self.following.setText(f"Next: {listed_title(scenes[later].title, state, notation)}")
            self.next.show_image(self._thumbnails.picture("next", order))
        else:
            self.following.setText("No scene follows")
            self.next.show_image(None)
        self._tell_time()
        if not self._copy.isActive():
            self._copy.start()

    def _tell_time(self) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self.began), 60)
        clock = self.locale().toString(QTime.currentTime(), self.locale().FormatType.ShortFormat)
        self.times.setText(f"{minutes}:{seconds:02} elapsed   ·   {clock}")
