"""The widget that shows the figure."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip

from erm_gui.course import glossary
from erm_gui.figure import Mark
from erm_gui.figure.text import plain
from erm_gui.qt.live.live_figure import LiveFigure
from erm_gui.qt.plots.page import Slot
from erm_gui.qt.plots.placed import PlacedPanel
from erm_gui.qt.plots.slide import SlideView
from erm_gui.qt.theme import NO_PEN, Look, pen
from erm_gui.qt.typeset.text import block

_VEIL_AFTER_MS = 300


class Canvas(SlideView):
    """Shows the live figure, and over it the pointer's marks and passing notes."""

    finished = Signal()  # a figure has been laid out
    _fell_behind = Signal()

    def __init__(self, live: LiveFigure) -> None:
        super().__init__(on_screen=True)
        self.live = live
        self.look = Look()
        self.crosshair: QPointF | None = None  # the keyboard's pointer, in slide pixels
        self.invitation = ""
        self.writable = True  # a click on a text rewrites it
        self.overlay: Sequence[Mark] = ()
        self._shown: tuple | None = None
        self._veiled = False
        self._foreground: tuple = ()
        # Several figures then take one layout, which still comes before the next paint.
        self._fell_behind.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)
        self._veil = QTimer(self, singleShot=True, interval=_VEIL_AFTER_MS)
        self._veil.timeout.connect(self._draw_veil)
        self.setAcceptDrops(False)  # the window takes them
        self.viewport().setAcceptDrops(False)
        self.setMinimumSize(200, 150)
        self.setAccessibleName("Figure")
        live.changed.connect(self._on_figure)

    def set_look(self, look: Look) -> None:
        self.look = look
        self._fell_behind.emit()

    def _on_figure(self) -> None:
        figure = self.live.figure
        if self._shown and figure is self._shown[0] and not self.live.current:
            if self._veiled:
                self._catch_up()
            elif not self._veil.isActive():
                self._veil.start()
            return
        self._veil.stop()
        self._veiled = False
        self.setAccessibleDescription(plain(f"{figure.headline} {figure.explanation}"))
        self._fell_behind.emit()

    def _draw_veil(self) -> None:
        self._veiled = not self.live.current
        self._catch_up()

    def _catch_up(self) -> None:
        if self._foreground != (shown := (self._wait_note, self.invitation, self._takes_words)):
            self._foreground = shown
            self.viewport().update()
        if self.isVisible():
            self.placed_panels()

    def _repaint(self, parts: Sequence[QRectF]) -> None:
        for part in parts:
            if part := part & self.sceneRect():
                pixels = self.transform().mapRect(part).toAlignedRect()
                self.viewport().update(pixels.adjusted(-1, -1, 1, 1))

    @property
    def outdated(self) -> bool:
        """The figure has yet to be laid out, after which `finished` comes."""
        return self._shown != (self.live.figure, self.look, self.size())

    def placed_panels(self) -> list[PlacedPanel]:
        """Return the panels of the current figure, laying it out if need be."""
        if self.outdated:
            is_resized = not self._shown or self._shown[2] != self.size()  # so Qt repaints all
            self._shown, self.overlay = (self.live.figure, self.look, self.size()), ()
            changed = self.show_figure(self.live.figure, self.width(), self.height(), self.look)
            self._repaint([] if is_resized else changed)
            if self.live.drawn:
                self.finished.emit()
        return self.panels

    @property
    def _wait_note(self) -> str:
        if self._veiled:
            return self.live.preparing or "Computing…"
        return "" if self.live.figure.progress else self.live.preparing

    @property
    def _takes_words(self) -> bool:
        return self.writable and not self.live.refused

    def slots(self) -> list[Slot]:
        """Return the places of the texts that a click rewrites."""
        return [t for t in self.words.texts if isinstance(t, Slot)] if self._takes_words else []

    def to_slide(self, at: QPointF) -> QPointF:
        return at / self.item_style.scale

    def set_overlay(self, placed: PlacedPanel | None, marks: Sequence[Mark]) -> None:
        if marks or self.overlay:
            self.overlay = marks
            self._repaint(self.show_overlay(placed.index if placed else None, marks))

    def paintEvent(self, event: QPaintEvent) -> None:
        self.placed_panels()
        super().paintEvent(event)

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        theme = self.item_style.theme
        if self.crosshair is not None and self.hasFocus():
            painter.setPen(pen(theme.colour("user"), 2.5))
            for arm in (QPointF(1, 0), QPointF(0, 1), QPointF(-1, 0), QPointF(0, -1)):
                painter.drawLine(self.crosshair + arm * 6, self.crosshair + arm * 20)
        for slot in (slot for slot in self.slots() if slot.empty):
            hint = block("Click to write", 26)
            painter.setPen(pen(theme.colour("faint"), 1.5, "dash"))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(slot.rect)
            corner = slot.rect.center() - QPointF(hint.width, hint.height) / 2
            hint.paint(painter, corner, theme.colour("muted"))
        if note := self._wait_note:
            painter.fillRect(exposed, theme.colour("paper", 0.75))
            self._paint_note(painter, note, self.sceneRect().center())
        elif self.invitation and self.panels:
            rect = self.panels[0].rect
            self._paint_note(
                painter, self.invitation, QPointF(rect.center().x(), rect.bottom() - 34)
            )

    def _paint_note(self, painter: QPainter, note: str, centre: QPointF) -> None:
        text, theme = block(note, 20), self.item_style.theme
        rect = QRectF(0, 0, text.width, text.height)
        rect.moveCenter(centre)
        painter.setPen(NO_PEN)
        painter.setBrush(theme.colour("ink", 0.88))
        painter.drawRoundedRect(rect.adjusted(-16, -7, 16, 7), 18, 18)
        text.paint(painter, rect.topLeft(), theme.colour("paper"))

    def tip_at(self, at: QPointF) -> str:
        """Return the meanings of the symbols at a place in the widget, as rich text."""
        texts = [tex for box, tex in self.words.symbols() if box.contains(self.to_slide(at))]
        return glossary.tip(texts[0], self.live.notation) if texts else ""

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self.tip_at(QPointF(event.pos())), self)
            return True
        return super().viewportEvent(event)
