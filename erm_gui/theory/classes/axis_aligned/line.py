"""Runs of neighbouring values on one axis."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from erm_gui.theory.arrays import Floats, Ints
from erm_gui.theory.classes.axis_aligned.classifiers import NOTHING


def runs(first: Floats) -> NDArray[np.bool_]:
    """Return each subset of the values `first` that an interval holds, once, as a row."""
    values, rank = np.unique(first, return_inverse=True)
    low, high = np.triu_indices(len(values))
    held = (low[:, None] <= rank) & (rank <= high[:, None])
    return np.vstack([np.zeros((1, len(first)), bool), held])


def prefix_sums(weights: Ints) -> Ints:
    """Return the totals of the first 0, 1, …, m weights along the last axis."""
    sums = np.zeros((*weights.shape[:-1], weights.shape[-1] + 1), np.int64)
    np.cumsum(weights, axis=-1, out=sums[..., 1:])
    return sums


def end_after(values: Floats, count: int) -> float:
    """Return a t that exactly `count` of the sorted, distinct `values` are at most.

    It lies midway between two values, or half their mean spacing beyond the outermost.
    """
    if not len(values):
        return 0.0
    spacing = (values[-1] - values[0]) / (len(values) - 1) if len(values) > 1 else 1.0
    if count == 0:
        return float(min(values[0] - spacing / 2, np.nextafter(values[0], -np.inf)))
    if count == len(values):
        return float(values[-1] + spacing / 2)
    middle = (values[count - 1] + values[count]) / 2
    return float(middle if middle < values[count] else values[count - 1])


def ends_around(values: Floats, start: int, stop: int) -> tuple[float, float]:
    """Return the ends of a closed interval that holds values[start:stop] and no other."""
    if start >= stop:
        return NOTHING
    return -end_after(-values[::-1], len(values) - start), end_after(values, stop)


def largest_rise(starts: np.ndarray, stops: np.ndarray) -> tuple[int, int]:
    """Return the i ≤ j that maximise stops[j] − starts[i]: the first such j, and its last i."""
    high = int(np.argmax(stops - np.minimum.accumulate(starts)))
    return high - int(np.argmin(starts[high::-1])), high


def rise_totals(starts: np.ndarray, stops: np.ndarray, count: int) -> Iterator[np.ndarray]:
    """Yield, for 0 to `count` rises in a row, their best total up to each place in a row."""
    yield (totals := np.zeros_like(stops))
    for _ in range(count):
        opened = np.maximum.accumulate(totals - starts, axis=-1)
        yield (totals := np.maximum.accumulate(opened + stops, axis=-1))


def largest_rises(starts: np.ndarray, stops: np.ndarray, count: int) -> Ints:
    """Return `count` pairs i ≤ j, each after the one before, with the most stops[j] − starts[i]."""
    rises, end = [], len(stops)
    for before in reversed(list(rise_totals(starts, stops, count - 1))):
        rises.append(largest_rise((starts - before)[:end], stops[:end]))
        end = rises[-1][0] + 1
    return np.array(rises[::-1])


def levels(knot_of: Ints, weights: Floats, mass: Floats, slack: Floats) -> tuple[Floats, Floats]:
    """Return the weight below each cut plus the `mass` below its knot, less and plus the slack."""
    above = np.cumsum(np.bincount(knot_of, weights, len(mass)))
    level = np.column_stack([np.r_[0.0, above[:-1]] + mass, above + mass])
    return (level - slack[:, None]).ravel(), (level + slack[:, None]).ravel()
