"""The size and dress of an export."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from erm_gui.figure.symbols import ChosenBook
from erm_gui.qt.theme import Look
from erm_gui.refusal import Refusal

SMALLEST_SIDE, LARGEST_SIDE, MOST_PIXELS = 64, 16_384, 80_000_000
LEAST_INCHES, MOST_INCHES = 1, 56  # which are PowerPoint's limits too
SLOWEST, FASTEST = 0.1, 4.0  # any faster, and viewers would slow a GIF's frames down

_PRINT_DPI, _LONGEST_PRINTED_SIDE = 400, 6000
_UNITS_AN_INCH = {"in": 1, "cm": 2.54, "mm": 25.4}
_PIXELS = re.compile(r"(\d{1,9})[x×](\d{1,9})")
_LENGTHS = re.compile(r"(\d*\.?\d+)(in|cm|mm)?[x×](\d*\.?\d+)(in|cm|mm)")


class Size(NamedTuple):
    width: int
    height: int
    dpi: float = 144  # at which 1920×1080 is a standard 13⅓ inch slide
    printed: bool = False  # it is a size on paper, at which the type must stay readable
    grows: bool = False  # its height follows from what it holds

    @property
    def inches(self) -> tuple[float, float]:
        return self.width / self.dpi, self.height / self.dpi

    def finer(self, factor: float) -> "Size":
        """Return the same page with more pixels, or fewer."""
        width, height = (max(round(factor * side), 1) for side in self[:2])
        return self._replace(width=width, height=height, dpi=factor * self.dpi)


SIZES = {
    "16:9": Size(1920, 1080),
    "4:3": Size(1440, 1080),
    "square": Size(1440, 1440),
    "column": Size(1400, 1400, _PRINT_DPI, printed=True, grows=True),  # 3.5 inches wide
}


def _in_pixels(width: int, height: int) -> Size:
    sides = width, height
    if min(sides) < SMALLEST_SIDE or max(sides) > LARGEST_SIDE or width * height > MOST_PIXELS:
        raise Refusal(
            f"each side must be from {SMALLEST_SIDE} to {LARGEST_SIDE:,} pixels, "
            f"and the whole at most {MOST_PIXELS // 10**6} million"
        )
    return Size(width, height)


def require_inches(*sides: float) -> None:
    if not all(LEAST_INCHES <= side <= MOST_INCHES for side in sides):
        raise Refusal(
            f"each side must be from {LEAST_INCHES} to {MOST_INCHES} inches, "
            f"not {sides[0]:.3g} by {sides[1]:.3g}"
        )


def _in_inches(width: float, height: float) -> Size:
    require_inches(width, height)
    dpi = min(_PRINT_DPI, int(_LONGEST_PRINTED_SIDE / max(width, height)))
    return Size(round(width * dpi), round(height * dpi), dpi, printed=True)


def size_named(name: str) -> Size:
    """Read a name in SIZES, or WIDTHxHEIGHT: in pixels, or followed by in, cm or mm."""
    text = re.sub(r"(?<![\d.])\s+|\s+(?![\d.\s])", "", name.lower())
    if text in SIZES:
        return SIZES[text]
    if pixels := _PIXELS.fullmatch(text):
        return _in_pixels(int(pixels[1]), int(pixels[2]))
    if lengths := _LENGTHS.fullmatch(text):
        width, first_unit, height, unit = lengths.groups()
        across, up = _UNITS_AN_INCH[first_unit or unit], _UNITS_AN_INCH[unit]
        return _in_inches(float(width) / across, float(height) / up)
    raise Refusal(
        "the size must be WIDTHxHEIGHT in whole pixels, or with a unit as in 3.5x2.4in "
        f"or 9x6cm, or one of {', '.join(SIZES)}"
    )


@dataclass(frozen=True)
class Options:
    size: Size = SIZES["16:9"]
    look: Look = field(default_factory=Look)
    steps: bool = False  # a page for each step of whatever plays
    reveals: bool = False  # a page for each part of a hidden answer
    panel: int | None = None  # this panel alone, counted from 1
    questions: bool = True  # a lesson's, beside its figures
    speed: float = 1.0  # of a GIF, relative to Play
    folder_of: str = ""  # a picture format, to write a folder of numbered files
    embed_data: bool = False  # a picture carries the table that it was drawn from
    notation: ChosenBook = ""  # in place of the deck's

    @classmethod
    def sized(cls, name: str, look: Look, **others: Any) -> Self:
        return cls(size_named(name), look, **others)
