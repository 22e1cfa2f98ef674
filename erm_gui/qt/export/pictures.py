"""Figures as the bytes of PNG, SVG, PDF and GIF files."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from erm_gui.figure import Figure
from erm_gui.figure.text import plain
from erm_gui.qt.export.options import Options
from erm_gui.qt.paint.page import Page

if TYPE_CHECKING:
    from PIL import Image

Encoder = Iterator[bytes | None]  # None after each page, so that it can be cancelled; then the file

_XMP = """<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:source>{}</dc:source></rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="w"?>"""
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def _paint(painter: QPainter, figure: Figure, options: Options) -> None:
    Page(painter, figure, options.size.width, options.size.height, options.look)


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def image(figure: Figure, options: Options) -> QImage:
    canvas = QImage(*options.size[:2], QImage.Format.Format_ARGB32_Premultiplied)
    canvas.fill(Qt.GlobalColor.transparent)
    with QPainter(canvas) as painter:
        _paint(painter, figure, options)
    return canvas


def _pillow(figure: Figure, options: Options) -> "Image.Image":
    from PIL import Image

    transparent = options.look.transparent
    form = QImage.Format.Format_RGBA8888 if transparent else QImage.Format.Format_RGB888
    pixels, mode = image(figure, options).convertToFormat(form), "RGBA" if transparent else "RGB"
    data = bytes(pixels.constBits())
    return Image.frombytes(mode, options.size[:2], data, "raw", mode, pixels.bytesPerLine())


def png(figure: Figure, options: Options, token: str) -> bytes:
    from PIL.PngImagePlugin import PngInfo

    texts, file = PngInfo(), io.BytesIO()
    texts.add_text("Source", token)
    dpi = (options.size.dpi,) * 2
    _pillow(figure, options).save(file, "PNG", pnginfo=texts, dpi=dpi, compress_level=3)
    return file.getvalue()


def svg(figure: Figure, options: Options, token: str) -> bytes:
    buffer, device = _buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.1 can clip
    width, height, dpi = options.size
    device.setOutputDevice(buffer)
    device.setResolution(dpi)
    device.setSize(QSize(width, height))
    device.setViewBox(QRect(0, 0, width, height))
    device.setTitle(_NOT_IN_XML.sub(" ", plain(figure.headline)))
    device.setDescription(_NOT_IN_XML.sub(" ", plain(figure.explanation)))
    with QPainter(device) as painter:
        _paint(painter, figure, options)
    drawing, end, _ = bytes(buffer.data().data()).rpartition(b"</svg>")
    return drawing + f"<metadata>{token}</metadata>\n".encode() + end


def pdf(figures: Iterable[Figure], options: Options, token: str, title: str) -> Encoder:
    buffer = _buffer()
    device = QPdfWriter(buffer)
    width, height, dpi = options.size
    inches, exact = QSizeF(width, height) / dpi, QPageSize.SizeMatchPolicy.ExactMatch
    device.setResolution(dpi)
    device.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", exact))
    device.setPageMargins(QMarginsF())
    device.setTitle(title)
    device.setCreator("erm-gui")
    device.setDocumentXmpMetadata(_XMP.format(token).encode())
    with QPainter(device) as painter:
        for number, figure in enumerate(figures):
            if number:
                device.newPage()
            _paint(painter, figure, options)
            yield None
    yield bytes(buffer.data().data())


def gif(figures: Sequence[Figure], options: Options, seconds: float) -> Encoder:
    from PIL import Image

    opaque, frames = replace(options, look=replace(options.look, transparent=False)), []
    # The last frame shows the most, so its colours serve all; one palette also keeps them steady.
    palette = _pillow(figures[-1], opaque).quantize(255, Image.Quantize.MAXCOVERAGE)
    for figure in figures:
        frames.append(_pillow(figure, opaque).quantize(palette=palette, dither=Image.Dither.NONE))
        yield None
    # Pillow's palette is only near each colour, and an off-white box would show on a slide.
    colours, paper = palette.getpalette() or [], 3 * frames[0].tobytes()[0]
    colours[paper : paper + 3] = _pillow(figures[0], opaque).tobytes()[:3]
    for frame in frames:
        frame.putpalette(colours)
    durations = [round(1000 * seconds)] * (len(frames) - 1) + [2500]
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
