"""Bounds that hold with probability at least 1 − δ at one fixed n.

Most bound Δₙ = sup |Rₙ − R|. The realisable ones bound the risk of a classifier with no training
error. Classifiers output ±1, the Rademacher complexity is signed, and logs are natural. No bound is
clipped at 1.

An array or list of n gives an array. A growth function or a complexity can then be one too.

>>> finite_class([100, 400], 1000, 0.05).round(3)
array([0.23 , 0.115])
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from erm_gui.refusal import Refusal

N = TypeVar("N", float, NDArray[Any])  # one sample size, or many


def _require(holds: Any, rule: str, values: Any) -> None:
    """Refuse the first of the `values` for which the rule does not hold."""
    if holds is not True and not np.all(holds):
        raise Refusal(f"{rule}, not {np.asarray(values)[~np.asarray(holds, bool)].flat[0]}")


def _sizes(n: Any, delta: float = 0.5) -> Any:
    """Check n and δ, and return n as floats."""
    sizes = float(n) if isinstance(n, int | float) else np.asarray(n, dtype=float)
    _require((sizes >= 1) & (sizes < math.inf), "n must be at least 1", n)
    _require(0 < delta < 1, "delta must be between 0 and 1", delta)
    return sizes


def _plain(values: Any) -> Any:
    """Return an array as it is, and one number as a float."""
    return values if getattr(values, "ndim", 0) else float(values)


def _log_count(count: Any, name: str) -> Any:
    """Return the log of counts, which can be too large for a float."""
    if not isinstance(count, int | float):
        return np.vectorize(lambda one: _log_count(one, name), [float])(count)
    _require(count >= 1, f"{name} must be at least 1", count)
    return math.log(count)


def _log_sauer(n: Any, v: float) -> Any:
    """Return the log of (en/v)ᵛ, or of Sauer's sum unless 1 ≤ v ≤ n."""
    _require(v >= 0, "the VC dimension must be at least 0", v)
    if v < 1:
        return 0 * n
    most = np.minimum(v, n)
    return np.where(v > n, n * math.log(2), most * np.log(math.e * n / most))


def sauer_sum(n: Any, v: float) -> Any:
    """Return Sauer's bound on S(n): the sum of C(n, j) over j ≤ v, in exact integers.

    >>> sauer_sum(4, 3)
    15
    """
    if not isinstance(n, int | float):
        return np.frompyfunc(lambda one: sauer_sum(one, v), 1, 1)(n)
    _require(0 <= n < math.inf and n == int(n), "n must be a whole number, at least 0", n)
    _require(v >= 0, "the VC dimension must be at least 0", v)
    n = int(n)
    if v >= n:
        return 1 << n
    total = term = 1
    for j in range(int(v)):
        term = term * (n - j) // (j + 1)
        total += term
    return total


def finite_class(n: N, size: int, delta: float) -> N:
    """Return √(log(2M/δ) / (2n)) for M = `size` classifiers: Hoeffding and a union bound.

    >>> round(finite_class(100, 1000, 0.05), 6)
    0.230181
    """
    sizes, log_size = _sizes(n, delta), _log_count(size, "the size of the class")
    return _plain(np.sqrt((log_size + math.log(2) - math.log(delta)) / (2 * sizes)))


def _vc(sizes: Any, log_growth: Any, delta: float) -> Any:
    return _plain(np.sqrt(8 / sizes * (log_growth + math.log(4) - math.log(delta))))


def vc_growth(n: N, growth_at_2n: int | NDArray[Any], delta: float) -> N:
    """Return √(8/n · log(4 S(2n)/δ)). Note that the growth function is taken at 2n.

    >>> round(vc_growth(100, 200**2 - 200 + 2, 0.05), 6)  # half-planes
    1.094484
    """
    return _vc(_sizes(n, delta), _log_count(growth_at_2n, "S(2n)"), delta)


def vc_sauer(n: N, v: float, delta: float) -> N:
    """Return the VC bound with S(2n) ≤ (2en/v)ᵛ, or with Sauer's sum unless 1 ≤ v ≤ 2n.

    >>> vc_sauer([100, 1000], 3, 0.05).round(6)
    array([1.264315, 0.463801])
    """
    sizes = _sizes(n, delta)
    return _vc(sizes, _log_sauer(2 * sizes, v), delta)


def massart(n: N, growth: int | NDArray[Any]) -> N:
    """Return √(2 log S(n) / n): Massart's bound on the complexity ℜ̂ₙ, which never fails.

    >>> round(massart(12, 13), 3)  # thresholds
    0.654
    """
    return _plain(np.sqrt(2 * _log_count(growth, "S(n)") / _sizes(n)))


def _checked_complexity(complexity: Any) -> Any:
    # A Monte Carlo estimate of a complexity near 0 can be negative.
    values = np.asarray(complexity, dtype=float)
    _require(abs(values) <= 1, "the complexity must be between -1 and 1", complexity)
    return values


def rademacher(n: N, complexity: float | NDArray[Any], delta: float) -> N:
    """Return ℜₙ + √(log(2/δ) / (2n)), for the complexity averaged over samples.

    >>> round(rademacher(100, 0.26, 0.05), 3)
    0.396
    """
    return _plain(_checked_complexity(complexity) + finite_class(n, 1, delta))


def empirical_rademacher(n: N, complexity: float | NDArray[Any], delta: float) -> N:
    """Return ℜ̂ₙ + 3 √(log(3/δ) / (2n)), for the complexity on the observed inputs.

    It also holds for the mean of any number of random-sign maxima that was fixed beforehand.

    >>> round(empirical_rademacher(100, 0.26, 0.05), 3)
    0.689
    """
    sizes = _sizes(n, delta)
    slack = 3 * np.sqrt((math.log(3) - math.log(delta)) / (2 * sizes))
    return _plain(_checked_complexity(complexity) + slack)


def realisable_finite(n: N, size: int, delta: float) -> N:
    """Return log(M/δ) / n. Of M classifiers, none with no training error has a higher risk.

    >>> least_n(lambda n: realisable_finite(n, 1000, 0.05), 0.05)
    199
    """
    sizes = _sizes(n, delta)
    return _plain((_log_count(size, "the size of the class") - math.log(delta)) / sizes)


def realisable_vc(n: N, v: float, delta: float) -> N:
    """Return (2/n) log₂(2 S(2n)/δ). No classifier with no training error has a higher risk.

    The ghost sample gives the factor 2, and random swaps put all of nε/2 errors into the ghost with
    chance at most 2^(−nε/2). S(2n) is bounded as in `vc_sauer`.

    >>> round(realisable_vc(1000, 3, 0.05), 4)
    0.0756
    """
    sizes = _sizes(n, delta)
    return _plain(2 / sizes * (1 + (_log_sauer(2 * sizes, v) - math.log(delta)) / math.log(2)))


def realisable_rectangle(n: N, delta: float) -> N:
    """Return (4/n) log(4/δ), which bounds the tightest rectangle's risk on a rectangular target.

    >>> least_n(lambda n: realisable_rectangle(n, 0.05), 0.05)
    351
    """
    return _plain(4 / _sizes(n, delta) * (math.log(4) - math.log(delta)))


def least_n(bound: Callable[[int], float], target: float, most: int = 10**12) -> int | None:
    """Return the first n at which a falling `bound` is below `target`, or None past `most`.

    >>> least_n(lambda n: vc_sauer(n, 10, 0.05), 0.05)
    407924
    """
    if bound(most) >= target:
        return None
    above, below = 0, most
    while below - above > 1:
        middle = (above + below) // 2
        above, below = (above, middle) if bound(middle) < target else (middle, below)
    return below
