"""Sheets as a PowerPoint file: each a picture, with its title and its prose lifted out as text."""

import io
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import numpy as np
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.oxml.ns import qn
from pptx.util import Inches
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage

from erm_gui.course.deck import Deck
from erm_gui.course.files import token
from erm_gui.figure.notation import theirs, titled
from erm_gui.figure.page import Line
from erm_gui.figure.symbols import notation_of
from erm_gui.figure.text import literal, plain
from erm_gui.qt.export import office_text, pictures
from erm_gui.qt.export.alt_text import alt_text
from erm_gui.qt.export.layout import laid_out
from erm_gui.qt.export.options import Options, Size, require_inches
from erm_gui.qt.export.sheets import Sheet
from erm_gui.qt.plots.page import Slot
from erm_gui.qt.plots.slide import Layout
from erm_gui.qt.plots.words import PlacedText
from erm_gui.qt.theme import THEMES, Look

_SLIDE_HEIGHT = 7.5  # inches
_DPI = 216  # 2880 pixels across a 16:9 slide
_TITLE_AND_CONTENT = 1  # among the layouts of python-pptx's template


def _slide_size(size: Size) -> Size:
    if not size.printed:
        size = size._replace(dpi=size.height / _SLIDE_HEIGHT)
    require_inches(*size.inches)
    return size if size.printed else size.finer(max(_DPI / size.dpi, 1))


def _presentation(title: str, size: Size, look: Look) -> Any:
    """Return an empty deck, in which a slide that is added later matches ours."""
    deck: Any = Presentation()
    width, height = map(Inches, size.inches)
    across, down, master = width / deck.slide_width, height / deck.slide_height, deck.slide_master
    for shape in (shape for part in (master, *deck.slide_layouts) for shape in part.shapes):
        if shape._element.xfrm is not None:  # the others inherit their place
            shape.left, shape.width = round(shape.left * across), round(shape.width * across)
            shape.top, shape.height = round(shape.top * down), round(shape.height * down)
    deck.slide_width, deck.slide_height = width, height
    del deck.element.sldSz.attrib["type"]  # which says 4:3
    paper = THEMES[look.theme].colour("paper")
    master.background.fill.solid()
    master.background.fill.fore_color.rgb = RGBColor(paper.red(), paper.green(), paper.blue())
    if paper.lightnessF() < 0.5:
        master.element.find(qn("p:clrMap")).attrib.update({"bg1": "dk1", "tx1": "lt1"})
    about = deck.core_properties
    about.title, about.comments, about.last_modified_by = office_text.legal(title), "", "erm-gui"
    about.created = about.modified = datetime.now(UTC)
    return deck


def _place(shape: Any, rect: QRectF, inches_a_pixel: float) -> None:
    lengths = rect.left(), rect.top(), rect.width(), rect.height()
    shape.left, shape.top, shape.width, shape.height = (Inches(inches_a_pixel * x) for x in lengths)


def _lift(
    shape: Any, name: str, lines: Sequence[Line], layout: Layout, size: Size
) -> list[PlacedText]:
    """Write the lines where the layout's first slot of this name is. Return what stood there."""
    slots = (text.rect for text in layout.texts if isinstance(text, Slot) and text.name == name)
    slot = next(slots, QRectF())
    texts = [text for text in layout.texts if text.text.width and slot.contains(text.rect.center())]
    if texts:
        inches, first = layout.scale / size.dpi, texts[0]
        _place(shape, slot, inches)
        points, centred = round(72 * inches * first.text.size, 1), any(t.align for t in texts)
        office_text.write(shape.text_frame, lines, points, name == "headline", centred)
    return texts


def _inked(picture: QImage) -> QRect:
    """Return the part of a picture that is not bare paper."""
    pixels = np.frombuffer(picture.constBits(), np.uint32).reshape(picture.height(), -1)
    ink = pixels != pixels[0, 0]
    x, y = np.flatnonzero(ink.any(axis=0)).tolist(), np.flatnonzero(ink.any(axis=1)).tolist()
    return QRect(x[0], y[0], x[-1] - x[0] + 1, y[-1] - y[0] + 1) if x else QRect()


def _add_picture(slide: Any, sheet: Sheet, layout: Layout, options: Options, alt: str) -> None:
    picture = pictures.painted(layout, options.size)
    if (part := _inked(picture)).isEmpty():
        return
    scene = token(Deck.of(sheet.slide.state, options.notation), options.embed_data)
    png = pictures.png_of(picture.copy(part), options, scene)
    shape = slide.shapes.add_picture(io.BytesIO(png), 0, 0)
    _place(shape, QRectF(part), 1 / options.size.dpi)
    shape.name = "Figure"
    shape._element.nvPicPr.cNvPr.set("descr", office_text.legal(alt))
    slide.shapes[0]._element.addprevious(shape._element)  # behind the texts, which it may surround


def _add_slide(deck: Any, sheet: Sheet, options: Options) -> None:
    slide, size = deck.slides.add_slide(deck.slide_layouts[_TITLE_AND_CONTENT]), options.size
    title, body = slide.placeholders
    notation = notation_of(options.notation)
    layout, words = laid_out(sheet.figure, options, sheet.question), sheet.question or sheet.figure
    lifted = _lift(title, "headline", [Line(words.headline)], layout, size)
    if not lifted:  # the outline still needs a name, but a scene's own may tell its answer
        name = titled(sheet.slide.title, notation) if sheet.slide.state.revealed is None else ""
        line = Line(literal(name) or f"Slide {len(deck.slides)}")
        office_text.write(title.text_frame, [line], 24, bold=True, centred=False)
        _place(title, QRectF(0, -0.6, size.inches[0], 0.5), 1)  # above the slide
    lines = [Line(words.explanation)]
    if words.page:
        lines = [line for line in words.page.lines if not line.withheld]
    prose = _lift(body, "caption", lines, layout, size) if office_text.can_write(lines) else []
    if not prose:
        body.element.getparent().remove(body.element)
    alt = alt_text(sheet.figure, layout.look)
    if sheet.question and not prose:
        alt = f"{alt_text(sheet.question, layout.look)} {alt}"
    rest = [text for text in layout.texts if text not in lifted + prose]
    _add_picture(slide, sheet, layout._replace(texts=rest), options, alt)
    if notes := sheet.slide.notes.strip():
        spoken = "\n".join(plain(line) for line in theirs(notes, notation).split("\n"))
        slide.notes_slide.notes_text_frame.text = office_text.legal(spoken)


def _list_notes_master(deck: Any) -> None:
    """python-pptx adds the part, but not the entry by which the format says to find it."""
    for key, link in deck.part.rels.items():
        if link.reltype.endswith("/notesMaster"):
            entries = deck.element.makeelement(qn("p:notesMasterIdLst"))
            entries.append(entries.makeelement(qn("p:notesMasterId"), {qn("r:id"): key}))
            deck.element.sldMasterIdLst.addnext(entries)


def powerpoint(sheets: Sequence[Sheet], options: Options, title: str) -> pictures.Encoder:
    options = replace(options, size=_slide_size(options.size))
    deck, file = _presentation(title, options.size, options.look), io.BytesIO()
    for sheet in sheets:
        _add_slide(deck, sheet, options)
        yield None
    _list_notes_master(deck)
    deck.save(file)
    yield file.getvalue()
