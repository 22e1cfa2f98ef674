"""Classes that are linear after a lift: the signs of w · vᵢ for whole vectors v₁, …, vₙ."""

from functools import lru_cache
from itertools import combinations
from math import gcd
from operator import mul

import numpy as np

from erm_gui.theory.arrays import Ints, Signs
from erm_gui.theory.geometry import codes
from erm_gui.theory.geometry.exact import Wholes


def sign_patterns(vectors: Wholes) -> Signs:
    """Return each pattern of nonzero signs that w · vᵢ takes, for up to 62 nonzero vectors.

    A pattern is a cone of w's. Each cone is reached by starting on the planes of all but the last
    vector of some basis, then leaving them one by one, last first. Every such move is along a
    line whose signs are those of determinants, so ties need no special care.
    """
    n = len(vectors)
    rank, signs = _basis_signs(vectors)
    bases, faces = _subsets(n, rank)
    # For the line on the planes of each face: bit masks of its positive and negative vectors.
    positive, negative = np.zeros((2, faces.max() + 1), np.int64)
    beyond = signs[:, None] * (-1) ** np.arange(rank)
    np.add.at(positive, faces.ravel(), ((beyond > 0) << bases).ravel())
    np.add.at(negative, faces.ravel(), ((beyond < 0) << bases).ravel())

    # Each basis gives a chain of lines to leave along. One chain for each first line is enough.
    chains = faces[signs != 0]
    chains = chains[np.unique(chains[:, -1], return_index=True)[1]]
    patterns, decided = np.zeros((1, len(chains)), np.int64), np.zeros(len(chains), np.int64)
    for line in chains.T[::-1]:
        up, down = positive[line] & ~decided, negative[line] & ~decided
        patterns = np.vstack([patterns | up, patterns | down])
        decided |= up | down
    masks = np.sort(patterns, axis=None)
    masks = masks[np.diff(masks, prepend=-1) != 0]
    return codes.decode(masks, n)


@lru_cache(maxsize=32)
def _subsets(n: int, k: int) -> tuple[Ints, Ints]:
    """Return the k-subsets, and where each stands among the (k − 1)-subsets without each member."""
    if k == 1:
        return np.arange(n)[:, None], np.zeros((n, 1), np.int64)
    subsets = np.array(list(combinations(range(n), k)))
    bits, smaller = 1 << subsets, (1 << _subsets(n, k - 1)[0]).sum(axis=1)
    order = np.argsort(smaller)
    return subsets, order[np.searchsorted(smaller[order], bits.sum(axis=1, keepdims=True) - bits)]


def _basis_signs(vectors: Wholes) -> tuple[int, Ints]:
    """Return the rank r, and the sign of the determinant of each r-subset, by Laplace expansion."""
    rank, minors = 0, np.ones(1, np.int64)
    for column in vectors.T:
        if rank == len(vectors):
            break
        subsets, faces = _subsets(len(vectors), rank + 1)
        largest = (rank + 1) * int(np.abs(minors).max()) * np.abs(column).max()
        if not largest:
            continue
        kind = np.int64 if largest < 2**63 else object
        terms = column.astype(kind)[subsets] * minors.astype(kind)[faces]
        wider = terms[:, ::2].sum(axis=1) - terms[:, 1::2].sum(axis=1)
        if wider.any():  # otherwise the column depends on the earlier ones
            rank, minors = rank + 1, wider
    return rank, np.sign(minors).astype(np.int64)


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
