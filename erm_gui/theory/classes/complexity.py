"""Empirical Rademacher complexity: E sup (1/n) Σ σᵢ f(xᵢ), with outputs ±1 and no factor 2."""

from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from erm_gui.refusal import Refusal
from erm_gui.theory.arrays import Floats, Signs, as_points, may_repeat
from erm_gui.theory.classes.hypothesis_class import HypothesisClass
from erm_gui.theory.classes.listed import codes_of
from erm_gui.theory.geometry import codes

MOST_ENUMERATED = 12


def maxima(F: HypothesisClass, X: ArrayLike, signs: Signs, absolute: bool = False) -> Floats:
    """Return sup mean(σ f) for each row σ of `signs`, or sup |mean(σ f)| if `absolute`."""
    if F.linear or not absolute:  # each half-plane's opposite is one too
        return F.correlations(X, signs)
    return F.correlations(X, np.vstack([signs, -signs])).reshape(2, -1).max(axis=0)


def exact_complexity(F: HypothesisClass, X: ArrayLike, absolute: bool = False) -> Fraction:
    """Return the mean of `maxima` over all 2ⁿ sign vectors, for 1 to 12 points.

    Repeated points keep their own signs. Half-planes on three points in line give 5/6.
    """
    points = as_points(X)
    n = len(points)
    if not 1 <= n <= MOST_ENUMERATED:
        raise Refusal(f"the exact complexity needs 1 to {MOST_ENUMERATED} points, not {n:,}")
    # Row k has +1 where k has a binary 1, so reversing the rows negates the signs.
    if "shatter" in F.limits:  # needs no compiled code, and covers classes that cannot fit
        sums = n - 2 * codes.distances(codes_of(F, points), n).astype(np.int64)
    else:
        sums = np.rint(n * F.correlations(points, codes.decode(np.arange(1 << n), n)))
    if absolute:
        sums = np.maximum(sums, sums[::-1])
    return Fraction(int(sums.sum()), n << n)


def known_complexity(F: HypothesisClass, X: ArrayLike, absolute: bool = False) -> Fraction | None:
    """Return the complexity wherever it needs no random signs, and None elsewhere."""
    points = as_points(X)
    if len(points) <= MOST_ENUMERATED:
        return exact_complexity(F, points, absolute)
    if F.size == 1 and not absolute:  # by linearity
        return Fraction(0)
    if F.memorises and distinct_count(points) == len(points):
        return Fraction(1)
    return None


def distinct_count(X: Floats) -> int:
    """Return how many different places the rows of `X` take."""
    rows = may_repeat(X)
    return int(np.sum(~rows)) + len(np.unique(X[rows] @ (1, 1j)))
