"""The tightest rectangle round the +1 points of a rectangular target.

Inputs are uniform on the unit square, so that a probability is an area.
"""

import numpy as np
import scipy
from numpy.typing import NDArray

from erm_gui.theory.arrays import Box, Floats


def area(box: Box | None) -> float:
    return (box.right - box.left) * (box.top - box.bottom) if box else 0.0


def inside(box: Box, X: Floats) -> NDArray[np.bool_]:
    x, y = X.T
    return (box.left <= x) & (x <= box.right) & (box.bottom <= y) & (y <= box.top)


def tightest(target: Box, X: Floats) -> Box | None:
    """Return the least rectangle that holds the points in the target, if there are any."""
    x, y = X[inside(target, X)].T
    return Box(*map(float, (x.min(), x.max(), y.min(), y.max()))) if len(x) else None


def strips(target: Box, epsilon: float) -> dict[str, Box]:
    """Return the strip of mass ε/4 inside each side. A point in each leaves a risk of at most ε."""
    left, right, bottom, top = target
    wide, high = epsilon / 4 / (top - bottom), epsilon / 4 / (right - left)
    return {
        "left": Box(left, left + wide, bottom, top),
        "right": Box(right - wide, right, bottom, top),
        "bottom": Box(left, right, bottom, bottom + high),
        "top": Box(left, right, top - high, top),
    }


def mean_risk(target: Box, n: int) -> float:
    """Return the risk averaged over all samples of n points. Times n, it tends to 4.

    m ≥ 1 points in the target span (m − 1)/(m + 1) of each of its sides, on average.
    """
    m, p, special = np.arange(n + 1), area(target), scipy.special
    log_ways = special.gammaln(n + 1) - special.gammaln(m + 1) - special.gammaln(n - m + 1)
    chances = np.exp(log_ways + special.xlogy(m, p) + special.xlog1py(n - m, -p))
    return float(p * chances @ (1 - ((m - 1).clip(0) / (m + 1)) ** 2))
