"""Small pictures of scenes. Another process computes and paints them, so the window never waits."""

import os
import threading
import time
from collections.abc import Hashable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter

from erm_gui.children import start_child
from erm_gui.course.deck import Slide
from erm_gui.figure.symbols import Book, notation_of
from erm_gui.qt.platform import start_without_display
from erm_gui.qt.plots.slide import SlideView
from erm_gui.qt.theme import Look
from erm_gui.scene.rows import Rows
from erm_gui.scene.state import State
from erm_gui.tabs import results, view_of

_REST_MS = 250  # a scene that is being dragged or played is not worth a picture
_PATIENCE = 3.0  # seconds, after which a long computation is pictured as far as it has come
_MOST_WANTED, _MOST_BYTES = 16, 32 * 2**20
_FORMAT = QImage.Format.Format_RGB32


class Order(NamedTuple):
    state: State
    theme: str
    width: int
    book: Book = "notes"


def _height(width: int) -> int:
    return width * 9 // 16


def _pixels(slide: SlideView, state: State, theme: str, width: int, book: Book) -> bytes:
    deadline = time.monotonic() + _PATIENCE
    for result in results(state):  # noqa: B007
        if time.monotonic() > deadline:
            break
    figure = view_of(state).figure(state, result, notation_of(book))
    slide.show_figure(figure, width, _height(width), Look(theme))
    image = QImage(width, _height(width), _FORMAT)
    with QPainter(image) as painter:
        slide.paint_on(painter)
    return bytes(image.constBits())


def _serve(window: Connection) -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    start_without_display()
    slide = SlideView(on_screen=False)
    with suppress(EOFError, OSError):  # the window has gone
        while True:
            stored, tables, *dress = window.recv()
            try:
                state = Slide.model_validate(stored, context=tables).state
                pixels = _pixels(slide, state, *dress)
            except Exception:  # the window says what is wrong once the scene is on show
                pixels = b""
            window.send_bytes(pixels)


class Thumbnails(QObject):
    arrived = Signal()
    _painted = Signal(object, QImage)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pictures: dict[Order, QImage] = {}  # the least recently used first
        self._wanted: dict[Hashable, Order] = {}  # by the place that will show it
        self._busy = self._closed = False
        self._child: tuple[BaseProcess, Connection] | None = None
        self._starting = threading.Lock()
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._next)
        self._painted.connect(self._keep, Qt.ConnectionType.QueuedConnection)

    def picture(self, place: Hashable, order: Order) -> QImage | None:
        """Return the picture, which is null if there can be none, or else ask for it."""
        if (image := self._pictures.pop(order, None)) is not None:
            self._pictures[order] = image
        elif self._wanted.get(place) != order and not self._closed:
            self._wanted.pop(place, None)
            self._wanted = dict([*self._wanted.items(), (place, order)][-_MOST_WANTED:])
            self._rest.start()
        return image

    def close(self) -> None:
        self._rest.stop()
        with self._starting:
            self._closed = True
            if self._child:
                self._child[0].kill()

    def _next(self) -> None:
        self._wanted = {
            p: order for p, order in self._wanted.items() if order not in self._pictures
        }
        if self._wanted and not (self._busy or self._closed or self._rest.isActive()):
            self._busy, order = True, next(iter(self._wanted.values()))
            threading.Thread(target=self._fetch, args=(order,), name="task", daemon=True).start()

    def _pipe(self) -> Connection:
        with self._starting:
            if self._closed:
                raise EOFError
            if not self._child:
                self._child = start_child(_serve)
            return self._child[1]

    def _fetch(self, order: Order) -> None:
        tables, image = dict[str, Rows](), QImage()
        stored = Slide(state=order.state).model_dump(mode="json", context=tables)
        try:
            (pipe := self._pipe()).send((stored, tables, *order[1:]))
            if pixels := pipe.recv_bytes():
                image = QImage(pixels, order.width, _height(order.width), _FORMAT).copy()
        except (EOFError, OSError):
            with self._starting:
                self._child = None  # the next picture starts another
        with suppress(RuntimeError):  # the window has gone
            self._painted.emit(order, image)

    def _keep(self, order: Order, image: QImage) -> None:
        self._busy, self._pictures[order] = False, image
        while sum(max(kept.sizeInBytes(), 2**16) for kept in self._pictures.values()) > _MOST_BYTES:
            del self._pictures[next(iter(self._pictures))]
        self.arrived.emit()
        self._next()
