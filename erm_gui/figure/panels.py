"""A figure is a finished slide: texts around one or more panels of marks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from erm_gui.figure.marks import Mark, Role
from erm_gui.figure.page import Page
from erm_gui.figure.touch import Gesture, Touch
from erm_gui.theory.arrays import HOME, Box

# A plane keeps its scale and widens to fill its place, by at most this factor.
# So whatever must fill it should cover `box.grown(REACH)`.
WIDENING, REACH = 2.1, 2.2
WHOLE = Box(0, 1, 0, 1)


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: str = ""
    log: bool = False
    percent: bool = False  # shows 0.25 as 25%
    ticks: Mapping[float, str] | None = None  # chosen for you if None, or once it is zoomed
    categories: bool = False  # the ticks are names, so the axis does not zoom
    written: Callable[[float], str] | None = None  # spells a chosen tick, if not as a plain number


def categories(low: float, high: float, names: Mapping[float, str], label: str = "") -> Axis:
    return Axis(low, high, label, ticks=names, categories=True)


@dataclass(frozen=True, eq=False)
class Panel:
    """Marks, painted in order, between two axes.

    A "chart" has ticks and a grid. A "plane" has a border, no ticks and equal scales. "data" is a
    plane in its own units: a border and ticks. "bare" has nothing, for tables and diagrams.
    """

    marks: Sequence[Mark]
    x: Axis
    y: Axis
    _: KW_ONLY
    kind: Literal["chart", "plane", "data", "bare"] = "chart"
    title: str = ""
    legend: tuple[str, str] | None = None  # the names of +1 and −1, in place of a title
    weight: float = 1.0  # its share of the figure's width
    gutter: bool = False  # keeps room on the right, where curves are labelled
    withheld: Sequence[Mark] = ()  # not shown yet, but their labels keep their room
    border: Role = "faint"
    selected: bool = False  # a heavy border
    visible: Box = WHOLE  # as shares of the axes; see `zoom`
    touch: Touch | None = None  # where no mark takes the gesture
    hover: Callable[[Gesture], Sequence[Mark]] | None = None  # a passing overlay

    @property
    def is_plane(self) -> bool:
        return self.kind in ("plane", "data")


def plane(
    marks: Sequence[Mark], box: Box = HOME, axes: tuple[str, str] | None = None, **options: Any
) -> Panel:
    """Return a panel that shows `box`; with a user's `axes`, in their own units."""
    first, second = axes or ("", "")
    x, y = Axis(box.left, box.right, first), Axis(box.bottom, box.top, second)
    return Panel(marks, x, y, kind="data" if axes else "plane", **options)


@dataclass(frozen=True, eq=False)
class Gallery:
    """A grid of small panels. Its touch gets the cell's position as the gesture's index."""

    cells: Sequence[Panel]
    columns: int
    rows: int
    title: str = ""
    weight: float = 1.0
    touch: Touch | None = None


@dataclass(frozen=True, eq=False)
class Figure:
    headline: str  # the finding, with live numbers
    explanation: str
    panels: Sequence[Panel | Gallery]  # side by side
    _: KW_ONLY
    formula: str = ""  # TeX, with its numbers filled in
    question: str = ""  # the headline while the answer is hidden
    method: str = ""  # shown as plain text: which numbers are exact, bracketed or estimated
    table: Mapping[str, Any] = field(default_factory=dict)  # named columns, for CSV
    progress: float = 1.0  # below 1 while part of what the state asks for is missing
    page: Page | None = None  # in place of panels; the explanation then holds its text
