"""Small arrangements, each under a labeling worth looking at."""

from itertools import product

import numpy as np

from erm_gui.scene.points import PointSet
from erm_gui.theory import Box
from erm_gui.theory.arrays import Floats, Signs, plus_where


def _labelled(signs: str, *places: tuple[float, float]) -> PointSet:
    return PointSet.of(places, [1 if sign == "+" else -1 for sign in signs])


_HALF_CIRCLE = ((2.4, 1), (1, 2.4), (-1, 2.4), (-2.4, 1))  # exactly 2.6 from the centre
_RIGHT = Box(-0.4, 4.6, -1.875, 1.875)

ARRANGEMENTS: dict[str, tuple[str, PointSet]] = {
    "one": ("One point", _labelled("+", (0, 0))),
    "two": ("Two points", _labelled("-+", (-1.5, -0.5), (1.5, 0.5))),
    "triangle": ("Triangle", _labelled("+-+", (-2, -1.5), (2, -1.5), (0, 2))),
    "line": ("Three in line", _labelled("+-+", (-2, -1), (0, 0), (2, 1))),
    "four": ("Four points", _labelled("+-+-", (-2, -2), (2.5, -1.5), (2, 2), (-1.5, 1.5))),
    "inside": ("One inside", _labelled("+++-", (-2.5, -2), (2.5, -2), (0.5, 2), (0, -0.5))),
    "square": ("Square", _labelled("+-+-", (-2, -2), (2, -2), (2, 2), (-2, 2))),
    "diamond": ("Diamond", _labelled("+-+-", (-2, 0), (0, -2), (2, 0), (0, 2))),
    "circle": (
        "Circle",
        _labelled("+-+--++-", *_HALF_CIRCLE, *((-x, -y) for x, y in _HALF_CIRCLE)),
    ),
    "grid": ("Grid", _labelled("+++++-+--", *product((-2, 0, 2), (-2, 0, 2)))),
    "row": ("1, 2, 3, 4", _labelled("+-+-", (1, 0), (2, 0), (3, 0), (4, 0)).replace(frame=_RIGHT)),
    "halving": (
        "Halving",
        _labelled("+-++-+", *((4 / 2**k, 0) for k in range(6))).replace(frame=_RIGHT),
    ),
    "none": ("Clear", PointSet()),
}


def scattered(
    n: int, box: Box, rng: np.random.Generator, beside: Floats, on_line: bool = False
) -> tuple[Floats, Signs]:
    """Return n random labelled points in `box`, which keep some distance from all others."""
    left, right, bottom, top = box.grown(0.85)
    low, size = np.array([left, bottom]), np.array([right - left, top - bottom])
    taken = (beside - low) / size
    for tries in rng.random((n, 4, 2)):
        room = np.linalg.norm((tries[:, None] - taken) * (1, not on_line), axis=2).min(
            axis=1, initial=np.inf
        )
        taken = np.vstack([taken, tries[room.argmax()]])
    places = (3 - np.floor(np.log10(size))).astype(int).tolist()
    X = [list(map(round, x, places)) for x in (low + taken[len(beside) :] * size).tolist()]
    return np.array(X), plus_where(rng.random(n) < 0.5)
