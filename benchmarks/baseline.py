"""The yardsticks: textbook algorithms in vectorised NumPy, and the fastest public exact solver.

They assume general position, so they measure time on random samples and are no oracles for ties.
"""

import ctypes
import functools
import importlib.metadata

import numpy as np


def _half_turn(X, weights, pivot):
    """Turn a line about a point. Return its angles, and the weight on its left in each gap.

    The gaps are those before, between and after the angles. The pivot's own weight is left out.
    """
    others = np.r_[:pivot, pivot + 1 : len(X)]
    dx, dy = (X.take(others, axis=0) - X[pivot]).T
    joins = dy < 0  # these start on the right
    angles = np.arctan2(dy, dx) + np.pi * joins
    order = angles.argsort()
    passed, joins = weights[others[order]], joins[order]
    steps = np.where(joins, passed.T, -passed.T).T
    start = passed[~joins].sum(axis=0, keepdims=True, dtype=np.int32)
    return angles[order], np.concatenate([start, steps]).cumsum(axis=0, dtype=np.int32)


def half_plane_correlations(X, signs):
    """Return the best correlation of a half-plane with each row of `signs`, in O(n² log n)."""
    weights = signs.T.astype(np.int32, order="C")
    total = weights.sum(axis=0)
    most, least = total.clip(min=0), total.clip(max=0)
    for pivot, own in enumerate(weights):
        left = _half_turn(X, weights, pivot)[1]
        most = np.maximum(most, left.max(axis=0) + np.maximum(own, 0))
        least = np.minimum(least, left.min(axis=0) + np.minimum(own, 0))
    return np.maximum(2 * most - total, total - 2 * least) / len(X)


def half_plane_errors(X, y):
    """Return the fewest errors of a half-plane."""
    return round((1 - half_plane_correlations(X, y[None])[0]) * len(X) / 2)


def half_plane_deviation(X, y, risk):
    """Return the greatest |Rₙ − R| of a line through two points, which Δₙ may exceed.

    `risk(normals, offsets)` is the true risk of saying +1 where normal · x > offset.
    """
    weights, positives, greatest = y.astype(np.int32), np.sum(y > 0), 0.0
    for pivot, own in enumerate(weights):
        angles, left = _half_turn(X, weights, pivot)
        normals = np.c_[-np.sin(angles), np.cos(angles)]
        # The weight on the left at which the training error would equal the risk.
        level = positives - len(X) * risk(normals, normals @ X[pivot])
        above = np.maximum(left[:-1], left[1:]) + max(own, 0) - level
        below = level - np.minimum(left[:-1], left[1:]) - min(own, 0)
        greatest = max(greatest, above.max(), below.max())
    return float(greatest / len(X))


def disc_errors(X, y):
    """Return the fewest errors of a disc, in O(n³ log n).

    Some best disc has two +1 points on its rim. As a circle through two swells, each other point
    enters or leaves it once.
    """
    plus, most = np.flatnonzero(y > 0), min(1, np.sum(y > 0))
    for k, a in enumerate(plus[:-1]):
        ends = plus[k + 1 :]
        offsets = X - X[a]
        side = offsets[ends] @ np.array([offsets[:, 1], -offsets[:, 0]])
        power = (offsets**2).sum(axis=1) - offsets[ends] @ offsets.T
        weights = np.where(side > 0, y, -y).astype(np.int32)  # as it enters or leaves
        side[:, a] = side[np.arange(len(ends)), ends] = 1
        weights[:, a] = weights[np.arange(len(ends)), ends] = 0
        start = 2 - (weights * (side < 0)).sum(axis=1)
        steps = np.take_along_axis(weights, (power / side).argsort(), axis=1)
        most = max(most, (start + steps.cumsum(axis=1).max(axis=1, initial=0)).max())
    return int(len(plus) - most)


def rectangle_errors(X, y):
    """Return the fewest errors of a rectangle, in O(n² log n).

    For every left side at once, the points join from left to right, and a tree over the rows keeps
    each block's total and its best runs: from the bottom, to the top, and anywhere.
    """
    order = X[:, 0].argsort()
    rows, y = X[order, 1].argsort().argsort(), y[order]
    leaves = 1 << (len(X) - 1).bit_length()
    lefts, most = np.flatnonzero(y > 0), 0
    for first in range(0, len(lefts), 4096):  # in batches, to bound the memory
        batch = lefts[first : first + 4096]
        tree = np.zeros((2 * leaves, 4, len(batch)), np.int16)
        for k in range(batch[0], len(X)):
            part, node = tree[:, :, : batch.searchsorted(k, "right")], leaves + rows[k]
            part[node, 0], part[node, 1:] = y[k], max(y[k], 0)
            while node := node // 2:
                low, high, (total, bottom, top, best) = (
                    part[2 * node],
                    part[2 * node + 1],
                    part[node],
                )
                np.add(low[0], high[0], out=total)
                np.maximum(low[1], low[0] + high[1], out=bottom)
                np.maximum(high[2], high[0] + low[2], out=top)
                np.maximum(np.maximum(low[3], high[3]), low[2] + high[1], out=best)
            most = max(most, part[1, 3].max())
    return int(len(lefts) - most)


@functools.cache
def _depth_routine():
    """Load data-depth's C++ library alone, since its Python layer needs PyTorch."""
    library = next(f for f in importlib.metadata.files("data-depth") if f.match("ddalpha*.so"))
    return ctypes.CDLL(str(library.locate())).HDepthEx


def peer_errors(X, y):
    """Return `half_plane_errors` by data-depth: the Tukey depth of 0 among the y · (x, 1)."""
    vectors, query, share = np.c_[X * y[:, None], y].copy(), np.zeros(3), np.zeros(1)
    count, queries, dimension, method = (ctypes.pointer(ctypes.c_int(k)) for k in (len(X), 1, 3, 1))
    _depth_routine()(vectors.ctypes, query.ctypes, count, queries, dimension, method, share.ctypes)
    return round(share[0] * len(X))
