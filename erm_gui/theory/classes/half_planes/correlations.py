"""The greatest correlation of a half-plane with each of many sign vectors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from erm_gui.theory import compiled
from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.classes.half_planes import search
from erm_gui.theory.classes.half_planes.budget import Budget
from erm_gui.theory.classes.half_planes.frame import (
    Frame,
    distinct,
    line_order,
    prefix_scores,
    whitened,
)

_MOST_SWEPT = 4096  # distinct points; the sweep holds all their pairs
_LANES = 32  # bytes in a vector register


def correlations(X: Floats, signs: Signs) -> Floats:
    """Return the exact sup of mean(sign · f(x)) for each row of `signs`."""
    n, vectors = len(X), len(signs)
    X, place = distinct(X)
    weights: NDArray[Any] = signs.T
    light = n < 2**15  # whether the sweep's narrow integers can hold the sums
    if len(X) < n:
        order = np.argsort(place)
        starts = np.searchsorted(place[order], np.arange(len(X)))
        weights = np.add.reduceat(signs[:, order], starts, axis=1, dtype=np.int32).T
        light &= np.sort(np.abs(weights), axis=0)[-16:].sum(axis=0).max(initial=0) < 128
    if len(np.unique(X[:, 1])) < len(np.unique(X[:, 0])):
        X = X[:, ::-1].copy()  # the sweep takes ties in its stride only on the first axis
    if (frame := whitened(X)) is None:
        return np.abs(prefix_scores(weights[line_order(X)].astype(np.int32))).max(axis=0) / n
    if light and _worth_sweeping(len(X), vectors):
        scores = _swept(X, frame, weights)
        if scores is not None:
            return scores / n
    return np.array([search.greatest(X, frame, w, Budget()).score for w in weights.T]) / n


def _worth_sweeping(points: int, vectors: int) -> bool:
    """Compare the measured costs, in nanoseconds, of one sweep and of a search for each vector."""
    sweep = points**2 * (9 + vectors / 25)
    return points <= _MOST_SWEPT and sweep < vectors * (50_000 + 12 * points**1.5)


def _swept(X: Floats, frame: Frame, weights: Ints) -> Ints | None:
    """Return each column's greatest score, or None if floats cannot order the pairs' slopes."""
    kernels = compiled.load(f"{__package__}.sweep_kernels")
    (u, v), margin = frame.points.T[:2], frame.margin
    if all(frame.steps):
        wholes = np.rint(X / frame.steps)
        if np.ptp(wholes, axis=0).max() < 2**24:  # so unequal slopes differ as floats
            (u, v), margin = wholes.T, 0.0
    order = np.lexsort(X.T[::-1])
    if (np.sign(np.diff(u[order])) != np.sign(np.diff(X[order, 0]))).any():
        return None
    u, v, vectors = u[order], v[order], weights.shape[1]
    lanes = np.zeros((len(X), vectors + -vectors % _LANES), np.int8)
    lanes[:, :vectors] = weights[order]
    scores = prefix_scores(lanes.astype(np.int16))
    best = np.abs(scores).max(axis=0)
    events = kernels.events(u, v)
    events.sort()
    sure = kernels.sweep(u, v, events.view(np.uint64), margin, lanes, scores, best)
    return best[:vectors] if sure else None
