"""Classes that are linear after a lift: the signs of w · vᵢ for whole vectors v₁, …, vₙ."""

from functools import cache, lru_cache
from itertools import combinations
from math import gcd
from operator import mul

import numpy as np
import scipy

from erm_gui.theory.arrays import Floats, Ints
from erm_gui.theory.geometry import exact, polynomials
from erm_gui.theory.geometry.exact import Wholes

_CLEAR = 1e-10  # a singular value over this share of the largest is not due to rounding
_LEAST = 1e-30  # an entry counts as this large at least, so that error bounds do not underflow


def sign_codes(vectors: Wholes) -> Ints:
    """Return the sorted codes of the patterns of nonzero signs that w · vᵢ takes.

    There may be 17 nonzero vectors, or 62 of low rank. The work doubles with each dimension, so
    past half the full rank it is done on the linear relations among the vectors instead.
    """
    n = len(vectors)
    vectors = vectors // np.maximum(np.gcd.reduce(np.abs(vectors)), 1)
    rough = np.array([polynomials.as_floats(column) for column in vectors.T])
    if np.linalg.matrix_rank(rough, rtol=_CLEAR) == n:
        return np.arange(1 << n)
    rows, pivots, unit = _echelon(vectors.T)
    if 2 * len(pivots) < n:
        return _cones(rows.T, unit)
    if len(pivots) == n:
        return np.arange(1 << n)
    free = np.delete(np.arange(n), pivots)
    relations = np.zeros((n, len(free)), dtype=object)
    relations[pivots], relations[free, range(len(free))] = rows[:, free], -unit
    return _not_ruled_out(relations, unit)


def _echelon(rows: Wholes) -> tuple[Wholes, list[int], int]:
    """Return the reduced row echelon form times a positive unit, its pivots, and the unit."""
    pivots, unit = list[int](), 1
    for column in range(rows.shape[1]):
        rank = len(pivots)
        if len(below := np.flatnonzero(rows[rank:, column])):
            rows[[rank, rank + below[0]]] = rows[[rank + below[0], rank]]
            top = rows[rank] if rows[rank, column] > 0 else -rows[rank]
            rows = (rows * top[column] - rows[:, [column]] * top) // unit  # exactly (Bareiss)
            rows[rank], unit = top, top[column]
            pivots.append(column)
    return rows[: len(pivots)], pivots, unit


def _cones(vectors: Wholes, unit: int) -> Ints:
    """Return the code of each cone of w's.

    Each is reached by starting on the planes of all but the last vector of some basis, then leaving
    them one by one, last first. Every such move is along a line, so ties need no special care.
    """
    positive, negative, chains = _lines(vectors, unit)
    chains = chains[np.unique(chains[:, -1], return_index=True)[1]]  # one for each first line
    patterns, decided = np.zeros((1, len(chains)), np.int64), np.zeros(len(chains), np.int64)
    for line in chains.T[::-1]:
        up, down = positive[line] & ~decided, negative[line] & ~decided
        patterns = np.vstack([patterns | up, patterns | down])
        decided |= up | down
    found = np.sort(patterns, axis=None)
    return found[np.diff(found, prepend=-1) != 0]


def _not_ruled_out(relations: Wholes, unit: int) -> Ints:
    """Return the codes that agree with the signs of no shortest relation Σ cᵢ vᵢ = 0 (Gordan)."""
    n, (positive, negative, _) = len(relations), _lines(relations, unit)
    signs = np.sort(positive << n | negative)
    positive, negative = np.divmod(signs[np.diff(signs, prepend=0) != 0], 1 << n)
    spare, ruled_out = (1 << n) - 1 - positive - negative, np.zeros(1 << n, bool)
    for count in set(np.bitwise_count(spare).tolist()):
        alike = np.bitwise_count(spare) == count
        patterns, left = positive[None, alike], spare[alike]
        for _ in range(count):  # a point outside the relation may have either label
            patterns, left = np.vstack([patterns, patterns | left & -left]), left & left - 1
        ruled_out[patterns] = True
    return np.flatnonzero(~(ruled_out | ruled_out[::-1]))


def _lines(vectors: Wholes, unit: int) -> tuple[Ints, Ints, Ints]:
    """Describe the line of w's on the planes of each r − 1 vectors of an echelon form of rank r.

    Return bit masks of its positive and negative vectors, and the r lines of each basis.
    """
    signs, (bases, faces) = _basis_signs(vectors, unit), _subsets(*vectors.shape)
    positive, negative = np.zeros((2, faces.max() + 1), np.int64)
    beyond = signs[:, None] * (-1) ** np.arange(vectors.shape[1])
    np.add.at(positive, faces.ravel(), ((beyond > 0) << bases).ravel())
    np.add.at(negative, faces.ravel(), ((beyond < 0) << bases).ravel())
    return positive, negative, faces[signs != 0]


@lru_cache(maxsize=32)
def _subsets(n: int, k: int) -> tuple[Ints, Ints]:
    """Return the k-subsets, and where each stands among the (k − 1)-subsets without each member."""
    if k == 1:
        return np.arange(n)[:, None], np.zeros((n, 1), np.int64)
    subsets = np.array(list(combinations(range(n), k)))
    bits, smaller = 1 << subsets, (1 << _subsets(n, k - 1)[0]).sum(axis=1)
    order = np.argsort(smaller)
    return subsets, order[np.searchsorted(smaller[order], bits.sum(axis=1, keepdims=True) - bits)]


def _basis_signs(vectors: Wholes, unit: int) -> Ints:
    """Return the sign of the determinant of each r vectors, by Laplace expansion.

    It is done in floats, and again in whole numbers where rounding could have changed the sign.
    """
    (n, rank), rough, columns = vectors.shape, polynomials.as_floats(vectors), vectors.T.tolist()
    minors = sizes = np.ones(1)  # a size is the sum of the sizes of a minor's terms
    for k, column in enumerate(rough.T):
        subsets, faces = _subsets(n, k + 1)
        minors = column.take(subsets) * minors.take(faces) @ (-1.0) ** np.arange(k + 1)
        size = np.abs(column) + _LEAST * (vectors[:, k] != 0)
        sizes = size.take(subsets) * sizes.take(faces) @ np.ones(k + 1)

    @cache
    def minor(*rows: int) -> int:
        """Return a minor of the first columns, over the power of the unit that divides it."""
        column = columns[len(rows) - 1]
        terms = (
            (-1) ** j * column[i] * minor(*rows[:j], *rows[j + 1 :])
            for j, i in enumerate(rows)
            if column[i]
        )
        return sum(terms) // unit if rows else unit

    signs = np.sign(minors).astype(np.int64)
    unsure = np.abs(minors) < rank**2 * exact.ROUNDING * sizes
    signs[unsure] = np.sign(np.array([minor(*rows) for rows in subsets[unsure].tolist()], object))
    minor.cache_clear()  # it refers to itself, so it would wait for the garbage collector
    return signs


def nearest_weights(vectors: Floats) -> Floats:
    """Return, up to scale and rounding, the weights of the point of their hull nearest to 0."""
    system = np.vstack([vectors.T, np.ones(len(vectors))])
    return scipy.optimize.nnls(system, np.eye(len(system))[-1], maxiter=1000)[0]


def separate(vectors: list[list[int]]) -> tuple[list[int] | None, list[int]]:
    """Find the w of widest margin with every w · vᵢ > 0, by Wolfe's nearest-point method.

    Return w and its support vectors. If there is none, return None and vectors with 0 in
    their convex hull, none of which can be left out.
    """
    # Invariant: w is the sum of weights · support vectors, the point of their hull nearest to 0.
    support, weights, w = [0], [1], vectors[0]
    while any(w):
        heights = [sum(map(mul, w, v)) for v in vectors]
        lowest = heights.index(min(heights))
        if heights[lowest] >= heights[support[0]]:
            return w, support
        support, weights = [*support, lowest], [*weights, 0]
        while min(goal := _nearest_affine([vectors[i] for i in support])) <= 0:
            weights = _towards(weights, goal)
            support = [i for i, weight in zip(support, weights, strict=True) if weight]
            weights = [weight for weight in weights if weight]
        weights = goal
        axes = zip(*(vectors[i] for i in support), strict=True)
        w = [sum(map(mul, weights, axis)) for axis in axes]
    return None, support


def _towards(weights: list[int], goal: list[int]) -> list[int]:
    """Move from `weights` towards `goal` until the first weight reaches 0, up to scale."""
    have, lack = 1, 0
    for weight, target in zip(weights, goal, strict=True):
        if weight * lack < -target * have:
            have, lack = weight, -target
    return [lack * weight + have * target for weight, target in zip(weights, goal, strict=True)]


def _nearest_affine(vectors: list[list[int]]) -> list[int]:
    """Return, up to scale, the weights of the point nearest to 0 in the affine hull."""
    # Solve (G + 1) weights = 1 for the Gram matrix G, by elimination without fractions.
    rows = [[sum(map(mul, u, v), 1) for v in vectors] + [1] for u in vectors]
    divisor = 1
    for k in range(len(rows)):
        pivot, *top = rows[k]
        rows = [
            [(pivot * a - row[0] * b) // divisor for a, b in zip(row[1:], top, strict=True)]
            if i != k
            else top
            for i, row in enumerate(rows)
        ]
        divisor = pivot
    common = gcd(*(weight for (weight,) in rows))
    return [weight // common for (weight,) in rows]
