"""The greatest correlation of a half-plane with each of many sign vectors."""

import numpy as np

from erm_gui.theory import compiled
from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.classes.half_planes import search
from erm_gui.theory.classes.half_planes.frame import Frame, distinct, line_order, whitened

_MOST_SWEPT = 4096  # distinct points; the sweep holds all their pairs
_LANES = 16  # 16-bit scores in a vector register


def correlations(X: Floats, signs: Signs) -> Floats:
    """Return the exact sup of mean(sign · f(x)) for each row of `signs`."""
    n, vectors = len(X), len(signs)
    X, place = distinct(X)
    weights = signs.T
    if len(X) < n:
        order = np.argsort(place)
        starts = np.searchsorted(place[order], np.arange(len(X)))
        weights = np.add.reduceat(signs[:, order], starts, axis=1, dtype=np.int32).T
    if (frame := whitened(X)) is None:
        return np.abs(_prefix_scores(weights[line_order(X)], np.int32)).max(axis=0) / n
    if _worth_sweeping(len(X), vectors) and n < 2**15:
        scores = _swept(X, frame, weights)
        if scores is not None:
            return scores / n
    return np.array([search.greatest(X, frame, column).score for column in weights.T]) / n


def _worth_sweeping(points: int, vectors: int) -> bool:
    """Compare the measured costs, in nanoseconds, of one sweep and of a search for each vector."""
    sweep = points**2 * (8 + vectors / 80)
    return points <= _MOST_SWEPT and sweep < vectors * (50_000 + 12 * points**1.5)


def _prefix_scores(weights: Ints, dtype: type[np.signedinteger]) -> Ints:
    """Return Σ w f(x) for the f that is +1 on rows 0 to r, for each r and each column."""
    sums = weights.cumsum(axis=0, dtype=dtype)
    return sums - (sums[-1] - sums)


def _swept(X: Floats, frame: Frame, weights: Ints) -> Ints | None:
    """Return each column's greatest score, or None if floats cannot order the pairs' slopes."""
    kernels = compiled.load(f"{__package__}.sweep_kernels")
    (u, v), margin = frame.points.T[:2], frame.margin
    if all(frame.steps):
        wholes = np.rint(X / frame.steps)
        if np.ptp(wholes, axis=0).max() < 2**24:  # so unequal slopes differ as floats
            (u, v), margin = wholes.T, 0.0
    order = np.lexsort((v, u))
    u, v, vectors = u[order], v[order], weights.shape[1]
    lanes = np.zeros((len(X), vectors + -vectors % _LANES), np.int16)
    lanes[:, :vectors] = weights[order]
    scores = _prefix_scores(lanes, np.int16)
    best = np.abs(scores).max(axis=0)
    events = kernels.events(u, v)
    events.sort()
    sure = kernels.sweep(u, v, events.view(np.uint64), margin, 2 * lanes, scores, best)
    return best[:vectors] if sure else None
