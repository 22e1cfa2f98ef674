"""Getting figures out: the clipboard and the export dialog."""

from collections import deque
from itertools import count
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from erm_gui.course.deck import Deck
from erm_gui.course.files import token
from erm_gui.course.own_points import tables_in
from erm_gui.figure import Figure
from erm_gui.qt.commands.asking import ask_folder, ask_where
from erm_gui.qt.export import Options, export, figures_of, latex, pictures
from erm_gui.qt.export.child import export_in_child
from erm_gui.qt.live.task import at_once
from erm_gui.qt.shell import Shell
from erm_gui.qt.theme import Look
from erm_gui.refusal import Refusal
from erm_gui.tabs import view_of

_MOST_PIXELS_AT_ONCE = 1920 * 1200
_OFFICE_PNG = 'application/x-qt-windows-mime;value="PNG"'


def copy_figure(window: Shell) -> None:
    window.session.end_autoplay()
    state, known = window.session.state, window.session.live.runner.results()
    options, book = Options(look=Look(window.canvas.look.theme)), window.session.book

    def hand_over(png: bytes, svg: bytes, picture: QImage) -> None:
        data = QMimeData()
        for kind, file in (("image/png", png), (_OFFICE_PNG, png), ("image/svg+xml", svg)):
            if file:
                data.setData(kind, file)
        # Given an alpha channel, Qt would offer Windows a PNG of its own, without the scene.
        data.setImageData(picture.convertToFormat(QImage.Format.Format_RGB32))
        QGuiApplication.clipboard().setMimeData(data)
        window.banner.tell(f"Copied the figure at {picture.width()} × {picture.height()}.", True)

    def paint(figures: list[Figure]) -> None:
        picture, scene = pictures.image(figures[0], options), token(Deck.of(state, book))
        # Vectors would give away a table's values, to far more digits than the picture shows.
        svg = b"" if tables_in(state) else pictures.svg(figures[0], options, scene)
        compress = at_once(pictures.png_of, picture, options, scene)
        window.tasks.run("Copying", compress, lambda png: hand_over(png, svg, picture))

    window.tasks.run("Copying", figures_of([state], known, book), paint)


def copy_formula(window: Shell) -> None:
    try:
        QGuiApplication.clipboard().setText(latex(window.session.live.figure))
        window.banner.tell("Copied the formula as LaTeX.", passing=True)
    except Refusal as error:
        window.banner.report(error)


def ask_and_export(window: Shell) -> None:
    from erm_gui.qt.dialogs.export import ExportDialog

    window.session.end_autoplay()
    window.session.pause()
    dialog = ExportDialog(window, window.session, window.canvas.look.theme)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return
    kind, deck, options = dialog.kind(), dialog.deck(), dialog.options()
    if options.folder_of:
        parent = ask_folder(window, "Export into a new folder in")
        path = parent and next(p for k in count(1) if not (p := parent / f"slides-{k}").exists())
    else:
        name = "deck" if kind.whole_deck else window.session.workspace.tab
        path = ask_where(window, "Export", f"{name}.{kind.ending}")
    if path:
        start_export(window, deck, path, options)


def start_export(window: Shell, deck: Deck, path: Path, options: Options) -> None:
    """Export one ordinary picture from the results at hand, and all else in another process."""
    known, done = window.session.live.runner.results(), f"Exported {path.name}"
    state, pixels = deck.scenes[0].state, options.size.width * options.size.height
    is_quick = (
        len(deck.scenes) == 1
        and not (options.steps or options.reveals or options.embed_data)
        and path.suffix.lower() not in (".gif", ".pptx")
        and pixels <= _MOST_PIXELS_AT_ONCE
        and view_of(state).job(state) in known
    )
    if not is_quick:
        window.tasks.write("Exporting", export_in_child(deck, path, options), done)
        return
    try:
        deque(export(deck, path, options, known), maxlen=0)
        window.banner.tell(done, passing=True)
    except (OSError, Refusal) as error:
        window.banner.report(error)
