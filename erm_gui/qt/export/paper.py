"""Fits a figure to paper, where its texts wrap instead of shrinking."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF, QSizeF

from erm_gui.figure import Curve, Figure, Gallery, Label, Mark, Panel
from erm_gui.figure.tex import RELATIONS, cut
from erm_gui.qt.plots.page import Slot
from erm_gui.qt.plots.words import PlacedText
from erm_gui.qt.theme import Look
from erm_gui.qt.typeset.text import Block, block, fitted

TYPE, POINTS = 18, 8  # the ticks' type, in slide pixels and on paper
MARGIN = 6
_HEADLINE, _GAP, _SHORT = 22, 8, 180
_APART = (r"\quad", r"\qquad")


def compact(panels: Sequence[Panel | Gallery]) -> list[Panel | Gallery]:
    """Bring labels near the smallest type, and put a curve's last value under a short name."""

    def smaller(mark: Mark) -> Mark:
        if isinstance(mark, Label) and mark.size > TYPE:
            return replace(mark, size=max(0.82 * mark.size, TYPE))
        if isinstance(mark, Curve) and mark.end_value and block(mark.label, TYPE).width < _SHORT:
            return replace(mark, end_value=f"\n{mark.end_value}")
        return mark

    return [
        replace(item, marks=[*map(smaller, item.marks)], withheld=[*map(smaller, item.withheld)])
        if isinstance(item, Panel)
        else item
        for item in panels
    ]


def _lines(formula: str, width: float) -> list[str]:
    """Break a formula between its statements, and within one only if that is too long."""

    def fits(tex: str) -> bool:
        return block(f"${tex}$", TYPE).width <= width

    def joined(parts: list[str], operators: tuple[str, ...]) -> Iterator[str]:
        line, operator = "", ""
        for part in parts:
            if part in operators:
                operator = part
            elif line and not fits(f"{line} {operator} {part}"):
                yield line
                line = part if operator in _APART else f"{operator} {part}"
            else:
                line = f"{line} {operator} {part}".strip()
        yield line

    statements = joined(cut(formula, _APART), _APART)
    return [line for tex in statements for line in joined(cut(tex, RELATIONS), RELATIONS)]


def _blocks(figure: Figure, look: Look, width: float) -> dict[str, Block]:
    """Return the texts that are shown, by their switches."""
    formula = "\n".join(f"${line}$" for line in _lines(figure.formula, width) if line)
    texts = {"headline": figure.headline, "explanation": figure.explanation, "formula": formula}
    return {
        name: fitted(
            text, _HEADLINE if name == "headline" else TYPE, width, 1e9, name == "headline"
        )
        for name, text in texts.items()
        if text.strip() and getattr(look, name)
    }


def texts_height(figure: Figure, look: Look, width: float) -> float:
    """Return all the height of a page that its panels cannot have."""
    blocks = _blocks(figure, look, width - 2 * MARGIN).values()
    return sum(text.height + _GAP for text in blocks) + 2 * MARGIN + _GAP


def with_room(figure: Figure, look: Look, page: QSizeF, needed: float) -> Look:
    """Switch texts off, the least useful first, until the panels have the height `needed`."""
    for name in ("explanation", "formula", "headline"):
        if page.height() - texts_height(figure, look, page.width()) < needed:
            off: dict = {name: False}
            look = replace(look, **off)
    return look


def paper_texts(figure: Figure, look: Look, page: QRectF) -> tuple[list[PlacedText], QRectF]:
    """Return the texts, and the room that is left."""
    room = page.adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
    texts: list[PlacedText] = []
    for name, text in _blocks(figure, look, room.width()).items():
        if name == "formula":
            top = room.bottom() - text.height
            texts.append(PlacedText.at(text, room.center().x(), top, "ink", 0.5))
            room.setBottom(top - _GAP)
        else:
            slot = QRectF(room.left(), room.top(), room.width(), text.height)
            texts.append(PlacedText.at(text, room.left(), room.top(), "ink"))
            texts.append(Slot.of("headline" if name == "headline" else "caption", slot))
            room.setTop(slot.bottom() + _GAP)
    return texts, room.adjusted(0, _GAP, 0, 0)  # the top tick's text overhangs its axis
