"""The greatest correlation of a half-plane with each of many sign vectors."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from erm_gui.theory import compiled
from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.classes.half_planes import coordinates, search
from erm_gui.theory.classes.half_planes.budget import Budget
from erm_gui.theory.classes.half_planes.coordinates import Coordinates, prefix_scores
from erm_gui.theory.classes.half_planes.lines import U, V

_MOST_SWEPT = 4096  # distinct points; the sweep names each in 12 bits, and holds all their pairs
_LANES = 32  # bytes in a vector register
_CACHE_LINE = 64  # bytes
_MOST_SCORE, _MOST_CHANGE = 2**15 - 1, 127  # the sweep holds these in 16 bits and in 8
_MOVED_PER_BATCH = 16  # the weights that make up one change: 8 join a prefix, and 8 leave it
_EXACT_SPAN = 2**24  # lattice steps; within this span, unequal slopes differ as floats
_SORT_COST, _LANES_PER_COST = 9, 25  # times n², a sweep costs 9, and 1 more for every 25 vectors
_SEARCH_COST = 50_000  # to start one search


def correlations(X: Floats, signs: Signs) -> Floats:
    """Return the exact sup of mean(sign · f(x)) for each row of `signs`."""
    n, vectors = len(X), len(signs)
    X, index = coordinates.distinct(X)
    weights: NDArray[Any] = signs.T
    fits_sweep = n <= _MOST_SCORE
    if len(X) < n:
        order = np.argsort(index)
        starts = np.searchsorted(index[order], np.arange(len(X)))
        weights = np.add.reduceat(signs[:, order], starts, axis=1, dtype=np.int32).T
        heaviest = np.sort(np.abs(weights), axis=0)[-_MOVED_PER_BATCH:]
        fits_sweep &= heaviest.sum(axis=0).max(initial=0) <= _MOST_CHANGE
    if len(np.unique(X[:, 1])) < len(np.unique(X[:, 0])):
        X = X[:, ::-1].copy()  # the sweep allows equal values only in the first coordinate
    if (coords := coordinates.whitened(X)) is None:
        in_order = weights[coordinates.line_order(X)].astype(np.int32)
        return np.abs(prefix_scores(in_order)).max(axis=0) / n
    if fits_sweep and _worth_sweeping(len(X), vectors):
        scores = _swept(X, coords, weights)
        if scores is not None:
            return scores / n
    return np.array([search.greatest(X, coords, w, Budget()).score for w in weights.T]) / n


def _worth_sweeping(points: int, vectors: int) -> bool:
    """Tell whether one sweep costs less than a search for each vector."""
    sweep = points**2 * (_SORT_COST + vectors / _LANES_PER_COST)
    searches = vectors * (_SEARCH_COST + search.USUAL_WORK * points**1.5)
    return points <= _MOST_SWEPT and sweep < searches


def _aligned_zeros(shape: tuple[int, int], kind: type[np.integer]) -> NDArray[Any]:
    """Return zeros that start on a cache line. A load that straddles two is much slower."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    spare = np.zeros(size + _CACHE_LINE, np.int8)
    return spare[-spare.ctypes.data % _CACHE_LINE :][:size].view(kind).reshape(shape)


def _swept(X: Floats, coords: Coordinates, weights: Ints) -> Ints | None:
    """Return each column's greatest score, or None if floats cannot order the pairs' slopes."""
    kernels = compiled.load(f"{__package__}.sweep_kernels")
    u, v, tolerance = coords.points[:, U], coords.points[:, V], coords.tolerance
    if all(coords.steps):
        wholes = np.rint(X / coords.steps)
        if np.ptp(wholes, axis=0).max() < _EXACT_SPAN:
            (u, v), tolerance = wholes.T, 0.0
    order = np.lexsort(X.T[::-1])
    if (np.sign(np.diff(u[order])) != np.sign(np.diff(X[order, 0]))).any():
        return None  # rounding has made two different x equal, or swapped them
    u, v, vectors = u[order], v[order], weights.shape[1]
    shape = len(X), vectors + -vectors % _LANES
    lanes, scores = _aligned_zeros(shape, np.int8), _aligned_zeros(shape, np.int16)
    lanes[:, :vectors] = weights[order]
    best = np.zeros(shape[1], np.int16)
    events = kernels.events(u, v)
    events.sort()
    sure = kernels.sweep(u, v, events.view(np.uint64), tolerance, lanes, scores, best)
    return best[:vectors] if sure else None
