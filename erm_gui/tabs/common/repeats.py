"""Monte Carlo repeats that stream in, are remembered, and come with their standard error."""

import math
import time
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

import numpy as np

from erm_gui.figure.text import decimal
from erm_gui.tabs.common.memo import Memo
from erm_gui.theory.arrays import Floats

_remembered = Memo(48)  # of at most a few thousand rows each


class Estimate(NamedTuple):
    mean: float
    error: float | None  # one standard error; a single value has none

    @classmethod
    def of(cls, values: Floats) -> "Estimate":
        error = float(values.std(ddof=1)) / math.sqrt(len(values)) if len(values) > 1 else None
        return cls(float(values.mean()), error)

    def __str__(self) -> str:
        if self.error is None:
            return decimal(self.mean)
        places = 4 if 1e-12 < self.error < 0.0005 else 3
        return f"{decimal(self.mean, places)} ± {decimal(self.error, places)}"

    @property
    def brief(self) -> str:
        """The mean alone, for a sentence that says "about"."""
        return decimal(self.mean, 2 if abs(self.mean) >= 0.1 else 3)

    @property
    def tex(self) -> str:
        return str(self).replace("±", r"\pm")


def repeated(
    batch: Callable[..., Floats], *inputs: Hashable, count: int, size: int = 1, pace: float = 0.05
) -> Iterator[Floats]:
    """Yield ever more of `count` rows, about every `pace` seconds and at the end.

    `batch(*inputs, indices)` returns one row for each of a range of `size` indices. Rows are
    remembered, so asking again, or for more, repeats no work and shows no half-filled picture.
    """
    known = _remembered(batch, size, *inputs)
    parts: list[Floats] = []
    due = time.monotonic() + pace
    for first in range(0, count, size):
        if first not in known:
            if parts and time.monotonic() > due:
                yield np.concatenate(parts)
                due = time.monotonic() + pace
            known[first] = batch(*inputs, range(first, first + size))
        parts.append(known[first])
    yield np.concatenate(parts)[:count]
