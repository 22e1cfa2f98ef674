"""Writes our texts into PowerPoint's text frames, where they can be edited."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml.ns import qn
from pptx.util import Pt

from erm_gui.figure import tex
from erm_gui.figure.page import BULLET, Line
from erm_gui.figure.text import spans

_FONT = "Arial"  # every machine has it or its twin, and it is no wider than ours
_BASELINES = {"_": "-25000", "^": "30000"}
_ITALIC = re.compile(r"[A-Za-zα-ω][\u0300-\u036f]*")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def legal(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def can_write(lines: Sequence[Line]) -> bool:
    """Say whether letters and indices are all that these lines need."""
    formulas = (part for line in lines for part, is_tex in spans(line.text) if is_tex)
    return all(map(tex.is_flat, formulas)) and not any(line.displayed for line in lines)


def _runs(text: str) -> Iterator[tuple[str, str, bool]]:
    """Yield each run's text, its script, and whether it is in italics."""
    for part, is_tex in spans(text):
        if not is_tex:
            yield part, "", False
            continue
        for script, letters in tex.scripted(part):
            yield letters.replace("-", "−"), script, bool(_ITALIC.fullmatch(letters))


def _mark(paragraph: Any, marker: str, indent: int) -> None:
    properties = paragraph._p.get_or_add_pPr()
    properties.set("marL", str(indent if marker else 0))
    properties.set("indent", str(-indent if marker else 0))
    if marker != BULLET:
        properties.append(properties.makeelement(qn("a:buNone")))


def write(frame: Any, lines: Sequence[Line], points: float, bold: bool, centred: bool) -> None:
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.vertical_anchor = MSO_ANCHOR.MIDDLE if bold else MSO_ANCHOR.TOP
    indent = Pt(points * (0.4 + 0.55 * max(len(line.marker) for line in lines)))
    for number, line in enumerate(lines):
        paragraph = frame.add_paragraph() if number else frame.paragraphs[0]
        paragraph.alignment = PP_ALIGN.CENTER if centred and not line.marker else PP_ALIGN.LEFT
        paragraph.space_before = Pt(0.55 * points * bool(number))
        _mark(paragraph, line.marker, indent)
        lead = "" if line.marker in ("", BULLET) else f"{line.marker}\t"
        for letters, script, italic in _runs(lead + line.text):
            run = paragraph.add_run()
            run.text = legal(letters).replace("\n", " ")
            font = run.font
            font.name, font.size, font.bold, font.italic = _FONT, Pt(max(points, 1)), bold, italic
            if script:
                font._element.set("baseline", _BASELINES[script])
