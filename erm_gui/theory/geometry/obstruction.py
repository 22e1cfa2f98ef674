"""The proof that a class cannot give some points their labels."""

from dataclasses import dataclass

from erm_gui.theory.arrays import Floats


@dataclass(frozen=True, eq=False)
class Obstruction:
    """Points that cannot take their labels, although any fewer points can.

    >>> from erm_gui.theory import parse_class
    >>> parse_class("rays").realise([1, 2, 3], [-1, 1, -1]).indices
    (1, 2)
    """

    indices: tuple[int, ...]
    reason: str  # a clause in which {0}, {1}, … stand for the points in `indices`
    spot: tuple[float, float] | None = None  # the place that would need both labels
    shapes: tuple[tuple[int, Floats], ...] = ()  # (label, polyline): what that label must cover


def places(count: int, first: int = 0, word: str = "and") -> str:
    """Return "{0}, {1} and {2}", for a reason."""
    *others, last = (f"{{{k}}}" for k in range(first, first + count))
    return f"{', '.join(others)} {word} {last}" if others else last
