"""The body of a slide that is text alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from erm_gui.figure.marks import Role
from erm_gui.figure.text import spans

Layout = Literal["title", "section", "statement", "list"]

BULLET = "•"
_PAUSE = "---"
_ITEM = re.compile(r"(?:[-*•]|(\d{1,2}[.)]|\(?[A-Za-z]\)))\s+(.*)")
_DOUBLE_DOLLARS = re.compile(r"\$(\$[^$]+\$)\$")


@dataclass(frozen=True)
class Line:
    text: str
    marker: str = ""  # of an item: a bullet, or its number or letter
    stage: int = 0  # as for a mark
    withheld: bool = False  # not shown yet, but it keeps its room

    @property
    def displayed(self) -> bool:
        """It is a formula alone, which stands large in the middle."""
        return not self.marker and [is_tex for _, is_tex in spans(self.text.rstrip(".,"))] == [True]


@dataclass(frozen=True)
class Page:
    layout: Layout
    lines: Sequence[Line]
    label: str = ""  # says what the text is, such as "Theorem"
    role: Role = "plus"

    @property
    def text(self) -> str:
        """What is shown of the body."""
        shown = (line for line in self.lines if not line.withheld)
        return "\n".join(f"{line.marker} {line.text}".strip() for line in shown)


def read_lines(body: str) -> list[Line]:
    """Read paragraphs and items. A stage begins at each `---`, or without any, at each item."""
    rows = [_DOUBLE_DOLLARS.sub(r"\1", " ".join(row.split())) for row in body.split("\n")]
    lines: list[Line] = []
    stage, begins = 0, False
    for row in filter(None, rows):
        if row == _PAUSE:
            begins = True
            continue
        item = _ITEM.fullmatch(row)
        stage += begins or bool(item and _PAUSE not in rows)
        lines.append(Line(item[2], item[1] or BULLET, stage) if item else Line(row, stage=stage))
        begins = False
    return lines
