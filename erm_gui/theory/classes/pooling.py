"""Pool the weights of points that a class cannot tell apart."""

from collections.abc import Callable

import numpy as np

from erm_gui.theory.arrays import Floats, Ints, Signs

_BATCH = 1 << 21  # signs pooled at a time


def pooled(group: Ints, weights: Ints | Signs | Floats, groups: int) -> Ints:
    """Return the total weight in each of `groups` groups, given each point's group."""
    return np.bincount(group, weights, groups).astype(np.int64)


def pooled_correlations(key: np.ndarray, signs: Signs, most: Callable[[Ints], Ints]) -> Floats:
    """Return the largest correlation with each row of `signs`, for a class that only sees `key`.

    `most` takes the rows summed over equal keys, in increasing order of key, and returns for each
    row the largest total that a classifier can label +1.
    """
    n = len(key)
    order = np.argsort(key)
    in_order = key[order]
    starts = np.flatnonzero(np.r_[True, in_order[1:] != in_order[:-1]])
    rows = max(1, _BATCH // n)
    result = np.empty(len(signs))
    for first in range(0, len(signs), rows):
        sums = signs[first : first + rows].take(order, axis=1).astype(np.int64)
        if len(starts) < n:
            sums = np.add.reduceat(sums, starts, axis=1)
        result[first : first + rows] = (2 * most(sums) - sums.sum(axis=1)) / n
    return result


def positive_total(sums: Ints) -> Ints:
    """Return the best total in each row when every group may be labelled freely."""
    return np.maximum(sums, 0).sum(axis=1)
