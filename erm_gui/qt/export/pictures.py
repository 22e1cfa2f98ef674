"""Figures as the bytes of PNG, SVG, PDF and GIF files."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from erm_gui.figure import Figure
from erm_gui.figure.text import plain
from erm_gui.qt.export.layout import laid_out
from erm_gui.qt.export.options import Options, Size
from erm_gui.qt.export.sheets import Sheet
from erm_gui.qt.plots.slide import Layout, SlideView

if TYPE_CHECKING:
    from PIL import Image

Encoder = Iterator[bytes | None]  # None after each page, so that it can be cancelled; then the file

_XMP = """<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:source>{}</dc:source></rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="w"?>"""
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


@cache
def hidden_slide() -> SlideView:
    """Return the slide that all files are painted from. Only the GUI thread may use it."""
    return SlideView(on_screen=False)


def _paint(painter: QPainter, layout: Layout) -> None:
    hidden_slide().show_layout(layout)
    hidden_slide().paint_on(painter)


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def painted(layout: Layout, size: Size) -> QImage:
    canvas = QImage(size.width, size.height, QImage.Format.Format_ARGB32_Premultiplied)
    canvas.fill(Qt.GlobalColor.transparent)
    with QPainter(canvas) as painter:
        _paint(painter, layout)
    return canvas


def image(figure: Figure, options: Options) -> QImage:
    return painted(laid_out(figure, options), options.size)


def _pillow(picture: QImage, options: Options) -> "Image.Image":
    from PIL import Image

    transparent = options.look.transparent
    form = QImage.Format.Format_RGBA8888 if transparent else QImage.Format.Format_RGB888
    pixels, mode = picture.convertToFormat(form), "RGBA" if transparent else "RGB"
    data = bytes(pixels.constBits())
    return Image.frombytes(
        mode, (picture.width(), picture.height()), data, "raw", mode, pixels.bytesPerLine()
    )


def png_of(picture: QImage, options: Options, token: str) -> bytes:
    """Compress a painted figure. Any thread may call this."""
    from PIL.PngImagePlugin import PngInfo

    texts, file = PngInfo(), io.BytesIO()
    texts.add_text("Source", token)
    dpi = (options.size.dpi,) * 2
    _pillow(picture, options).save(file, "PNG", pnginfo=texts, dpi=dpi, compress_level=3)
    return file.getvalue()


def png(figure: Figure, options: Options, token: str) -> bytes:
    return png_of(image(figure, options), options, token)


def svg(figure: Figure, options: Options, token: str) -> bytes:
    buffer, device = _buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.1 can clip
    (width, height), layout = options.size[:2], laid_out(figure, options)
    device.setOutputDevice(buffer)
    device.setResolution(round(options.size.dpi))
    device.setSize(QSize(width, height))
    device.setViewBox(QRect(0, 0, width, height))
    if layout.look.headline:
        device.setTitle(_NOT_IN_XML.sub(" ", plain(figure.headline)))
    if layout.look.explanation:
        device.setDescription(_NOT_IN_XML.sub(" ", plain(figure.explanation)))
    with QPainter(device) as painter:
        _paint(painter, layout)
    drawing, end, _ = bytes(buffer.data().data()).rpartition(b"</svg>")
    return drawing + f"<metadata>{token}</metadata>\n".encode() + end


def pdf(sheets: Iterable[Sheet], options: Options, token: str, title: str) -> Encoder:
    buffer = _buffer()
    device = QPdfWriter(buffer)
    inches, exact = QSizeF(*options.size.inches), QPageSize.SizeMatchPolicy.ExactMatch
    device.setResolution(round(options.size.dpi))
    device.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", exact))
    device.setPageMargins(QMarginsF())
    device.setTitle(title)
    device.setCreator("erm-gui")
    device.setDocumentXmpMetadata(_XMP.format(token).encode())
    with QPainter(device) as painter:
        for number, (_, figure, question) in enumerate(sheets):
            if number:
                device.newPage()
            _paint(painter, laid_out(figure, options, question))
            yield None
    yield bytes(buffer.data().data())


def _with_own_palette(picture: QImage) -> "Image.Image":
    """Reduce to 255 colours. The commonest stay exact, so that no area shifts between frames."""
    from PIL import Image
    from scipy.spatial import KDTree

    pixels = np.frombuffer(picture.constBits(), np.uint32)
    starts = np.r_[0, np.flatnonzero(pixels[1:] != pixels[:-1]) + 1]  # of the runs of one colour
    used, run = np.unique(pixels[starts], return_inverse=True)
    lengths = np.diff(starts, append=len(pixels))
    colours = np.column_stack([used >> shift for shift in (16, 8, 0)]).astype(np.uint8)
    common = colours[np.argsort(-np.bincount(run, lengths), kind="stable")[:128]]
    others = Image.fromarray(colours[None]).quantize(127, Image.Quantize.MAXCOVERAGE).getpalette()
    palette = np.concatenate([common, np.reshape(others or [], (-1, 3))[:127]]).astype(np.uint8)
    nearest = KDTree(palette).query(colours)[1].astype(np.uint8)
    reduced = Image.fromarray(nearest[run].repeat(lengths).reshape(picture.height(), -1))
    reduced.putpalette(palette.tobytes())
    return reduced


def gif(figures: Sequence[Figure], options: Options, seconds: float) -> Encoder:
    opaque, reduced = replace(options, look=replace(options.look, transparent=False)), []
    with ThreadPoolExecutor(1) as pool:  # it reduces each frame while the next is painted
        for figure in figures:
            reduced.append(pool.submit(_with_own_palette, image(figure, opaque)))
            wait(reduced[:-1])
            yield None
    frames = [frame.result() for frame in reduced]
    durations = [10 * round(100 * seconds)] * (len(frames) - 1) + [max(2500, round(1000 * seconds))]
    file = io.BytesIO()
    frames[0].save(
        file,
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=durations,
        loop=0,
        optimize=False,
    )
    yield file.getvalue()
