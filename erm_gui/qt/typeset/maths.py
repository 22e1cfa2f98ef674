"""TeX as outlines.

Typesetting takes tens of milliseconds, and a formula's numbers change on every frame. So a formula
is cut at its outer operators, each piece is typeset once, and numbers are set digit by digit.
"""

import hashlib
import io
import re
import threading
import zipfile
from functools import cache, lru_cache
from importlib.resources import files
from types import ModuleType
from typing import Any, NamedTuple
from xml.etree import ElementTree

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QPen

from erm_gui.figure.tex import cut, for_the_typesetter, tokens

EM = 100  # the size of the outlines
SHIPPED = "typeset.zip"

_GAPS = {
    **dict.fromkeys(("=", "<", ">", r"\le", r"\ge", r"\approx", r"\ne", r"\to"), 0.3),
    **dict.fromkeys(("+", "-", r"\pm", r"\times", r"\cdot"), 0.22),
    r"\quad": 0.5,
    r"\qquad": 1.0,
}
_IN_A_NUMBER = {*"0123456789.,{}−+-", r"\%"}
_ROOM = dict.fromkeys("0123456789", EM / 2)  # so that a changing number holds still
# ziamath stretches an accent that is an operator until it is wider than its letter.
_STRETCHED_HAT = re.compile(r"<mo[^>]*>&#(?:x00302|710);</mo>")
_HAT = '<mi mathvariant="normal">ˆ</mi>'
_typesetter = threading.Lock()


class Piece(NamedTuple):
    tex: str
    glyph: str  # the TeX of the path: all of `tex`, or one digit of a number
    path: QPainterPath  # on a baseline at y = 0
    left: float
    width: float


@cache
def _ziamath() -> ModuleType:
    import ziamath

    ziamath.config.svg2 = False  # plain paths in place of symbols
    # The font's usual italic v is round, like υ. Its second stylistic set has a pointed one.
    font: Any = ziamath.zmath.loadedfonts["default"]
    v = ord("𝑣")
    (font.cmap.glyphmap[v],) = font.gsub.sub([font.cmap.glyphmap[v]], {"ss02": True})
    return ziamath


def svg_of(tex: str) -> str:
    with _typesetter:
        ziamath = _ziamath()
        mathml = ziamath.tex.tex2mml(for_the_typesetter(tex), inline=True)
        return ziamath.Math(_STRETCHED_HAT.sub(_HAT, mathml), size=EM, margin=0).svg()


def warm_up() -> None:
    """Load the typesetter; any thread may call this."""
    svg_of("x")


def shipped_name(tex: str) -> str:
    return hashlib.sha256(tex.encode()).hexdigest()[:24]


@cache
def _shipped() -> zipfile.ZipFile:
    """The pieces of the bundled scenes, typeset ahead so that they show without a wait."""
    return zipfile.ZipFile(io.BytesIO(files("erm_gui_resources").joinpath(SHIPPED).read_bytes()))


@lru_cache(maxsize=2048)
def _outline(tex: str) -> tuple[QPainterPath, float]:
    try:
        root = ElementTree.fromstring(_shipped().read(shipped_name(tex)))
    except KeyError:
        root = ElementTree.fromstring(svg_of(tex))
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    steps = {"M": path.moveTo, "L": path.lineTo, "Q": path.quadTo, "C": path.cubicTo}
    for element in root.iter():
        if element.tag.endswith("rect"):
            box = QPainterPath()
            box.addRect(*(float(element.get(key, 0)) for key in ("x", "y", "width", "height")))
            if element.get("fill") == "none":
                box = QPainterPathStroker(QPen(Qt.GlobalColor.black, EM / 20)).createStroke(box)
            path.addPath(box)
        for step, numbers in re.findall(r"([MLQC])([^A-Z]+)", element.get("d", "")):
            steps[step](*map(float, numbers.split()))  # type: ignore[operator]
    ink = path.boundingRect()
    if ink.isEmpty():
        return path, float(root.attrib["width"])
    path.translate(3 - ink.left(), 0)
    return path, ink.width() + 6


def _glyphs(part: str) -> list[str]:
    if set(found := tokens(part)) <= _IN_A_NUMBER:
        return [token for token in found if token not in "{}"]
    return [] if part in (r"\quad", r"\qquad") else [part]


def needed(tex: str) -> set[str]:
    """Return what must be typeset to show a formula."""
    return {glyph for part in cut(tex, _GAPS) for glyph in _glyphs(part)}


def typeset(tex: str) -> tuple[list[Piece], float]:
    """Return the pieces of a formula and its width, at size EM."""
    pieces: list[Piece] = []
    x = 0.0
    for part in cut(tex, _GAPS):
        gap = _GAPS.get(part, 0.0) * EM
        x += gap if pieces else 0
        for glyph in _glyphs(part):
            path, width = _outline(glyph)
            room = _ROOM.get(glyph, width + 6 if glyph in ".," else width)
            pieces.append(Piece(part, glyph, path, x + (room - width) / 2, room))
            x += room
        x += gap
    return pieces, x
