"""Sets of labelings of a few points. A labeling's code has bit i set where point i is +1."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from erm_gui.theory.arrays import Ints, Signs, plus_where

MOST_POINTS = 16  # each operation here takes n passes over a table of 2ⁿ entries


def encode(labels: Signs) -> Ints:
    """Return the code of a labeling, or of each row."""
    return (labels > 0) @ (1 << np.arange(labels.shape[-1]))


def decode(codes: Ints | int, n: int) -> Signs:
    return plus_where(np.asarray(codes)[..., None] >> np.arange(n) & 1 == 1)


def any_by_group(group: np.ndarray) -> Ints:
    """Return every labeling that gives one label to the points with equal values of `group`."""
    groups, index = np.unique(group, return_inverse=True)
    return np.sort(spread(np.arange(1 << len(groups)), index))


def spread(codes: Ints, index: Ints) -> Ints:
    """Turn labelings of groups into labelings of points, given each point's group."""
    return encode(decode(codes, int(index.max()) + 1)[:, index])


def opposite(codes: Ints, n: int) -> Ints:
    """Return the labelings with every label turned. Sorted codes stay sorted."""
    return ((1 << n) - 1 - codes)[::-1]


def _halves(table: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """Yield views of the entries without a point, and of the same with it, for each point."""
    for bit in range(len(table).bit_length() - 1):
        halves = table.reshape(-1, 2, 1 << bit)
        # NumPy is slow on very short rows, so those go by columns.
        yield from halves.T if bit < 3 else [halves.swapaxes(0, 1)]


def _summed(table: Ints, join: np.ufunc = np.add) -> Ints:
    """Add to each entry those of its subsets, in place. `np.subtract` undoes that."""
    for without, with_it in _halves(table):
        join(with_it, without, out=with_it)
    return table


def within(codes: Ints, n: int) -> Ints:
    """Return, for each set of points, how many of the labelings say +1 only inside it."""
    return _summed(np.bincount(codes, minlength=1 << n))


def unions(first: Ints, second: Ints, n: int) -> Ints:
    """Return each a | b once, without trying the pairs: a union is within a set when both are."""
    return np.flatnonzero(_summed(within(first, n) * within(second, n), np.subtract))


def split_union(code: int, first: Ints, second: Ints, n: int) -> tuple[int, int]:
    """Return an a and a b with a | b = `code`: the largest a that will do, and the smallest b."""
    first, second = (codes[codes & ~code == 0] for codes in (first, second))
    first = first[within(code & ~second, n)[first] > 0]
    a = int(first[np.bitwise_count(first).argmax()])
    second = second[second | a == code]
    return a, int(second[np.bitwise_count(second).argmin()])


def distances(codes: Ints, n: int) -> NDArray[np.int8]:
    """Return, for each of the 2ⁿ codes, the fewest labels in which it differs from one of these."""
    table = np.full(1 << n, n, np.int8)
    table[codes] = 0
    for without, with_it in _halves(table):
        np.minimum(with_it, without + 1, out=with_it)
        np.minimum(without, with_it + 1, out=without)
    return table


def fewest_that_fail(code: int, codes: Ints, n: int) -> tuple[int, ...]:
    """Return as few points as possible on which none of `codes` agrees with `code`."""
    # A set fails when no labeling has all its disagreements outside it.
    failing = np.flatnonzero(within(codes ^ code, n)[::-1] == 0)
    smallest = failing[np.bitwise_count(failing).argmin()]
    return tuple(np.flatnonzero(decode(smallest, n) > 0).tolist())
