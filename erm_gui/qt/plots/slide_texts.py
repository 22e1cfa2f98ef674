"""Places a slide's headline, caption and formula."""

from PySide6.QtCore import QRectF

from erm_gui.figure import Figure
from erm_gui.qt.plots.page import Slot, page_texts
from erm_gui.qt.plots.words import PlacedText
from erm_gui.qt.theme import Look
from erm_gui.qt.typeset.text import block, fitted

_MARGIN = 40


def slide_texts(
    figure: Figure, look: Look, slide: QRectF, narrow: bool
) -> tuple[list[PlacedText], QRectF]:
    """Place the texts in boxes of fixed size. Return them, and the room that is left."""
    if figure.page:  # whatever the look, since it has nothing else to show
        return page_texts(figure.page, figure.headline, slide), QRectF()
    texts = []
    margin = _MARGIN * (0.6 if narrow else 1)
    room = slide.adjusted(margin, 20, -margin, -14)
    if look.headline and figure.headline:
        height = 64 if narrow else 46
        text = fitted(figure.headline, 33, room.width(), height, bold=True)
        top = room.top() + (height - text.height) / 2
        texts.append(PlacedText.at(text, room.left(), top, "ink"))
        texts.append(Slot.of("headline", QRectF(room.left(), room.top(), room.width(), height)))
        room.setTop(room.top() + height + 2)
    if look.explanation and figure.explanation:
        height = 76 if narrow else 52  # three lines, or two
        # Slightly smaller type beats a second line with a word or two on it.
        nearly_fits = block(figure.explanation, 19).width < room.width() - 8
        text = fitted(figure.explanation, 24, room.width(), 32 if nearly_fits else height - 4)
        texts.append(PlacedText.at(text, room.left(), room.top(), "muted"))
        if figure.explanation.strip():
            slot = QRectF(room.left(), room.top(), room.width(), text.height)
            texts.append(Slot.of("caption", slot))
        room.setTop(room.top() + height + 2)
    if look.formula and figure.formula:
        room.setBottom(room.bottom() - 66)
        if figure.formula.strip():
            text = fitted(f"${figure.formula}$", 24, room.width(), 60)
            top = room.bottom() + 38 - text.height / 2
            texts.append(PlacedText.at(text, room.center().x(), top, "ink", 0.5))
    return texts, room.adjusted(0, 8, 0, 0)
