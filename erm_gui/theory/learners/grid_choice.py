"""Choosing among nested grid histograms, by training error, a penalty or a hold-out set.

A grid sees only how many points of each label its cells hold. So samples come as `counts`, with the
shape (…, 2, 64, 64): label −1 then +1, column, row. Results end in an axis over `GRIDS`.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from erm_gui.theory import bounds
from erm_gui.theory.arrays import Box, Floats, Ints, Signs
from erm_gui.theory.classes.grid_histograms import GridHistograms
from erm_gui.theory.distributions.mixture import GaussianMixture

GRIDS = (1, 2, 4, 8, 16, 32, 64)  # cells a side
_SHAPE = (2, GRIDS[-1], GRIDS[-1])


class Fits(NamedTuple):
    """What a learner can know of each grid's fit. It holds no true risk."""

    training: Floats  # of the fit to all the points
    complexity: Floats  # the exact ℜ̂ₙ
    held_out: Floats  # the error there of the fit to the other points


def cell_counts(X: Floats, y: Signs, box: Box) -> Ints:
    cells = GRIDS[-1] ** 2
    index = GridHistograms(GRIDS[-1], box).cell_of(X) + cells * (y > 0)
    return np.bincount(index, minlength=2 * cells).reshape(_SHAPE)


def cell_masses(P: GaussianMixture) -> Floats:
    """Return the probability of each label and cell, in the shape of `counts`."""
    columns, rows = GridHistograms(GRIDS[-1]).strips(P)
    masses = np.array([columns * np.where(P.labels == y, P.weights, 0) @ rows.T for y in (-1, 1)])
    return masses.clip(0) / masses.clip(0).sum()


def _on_each_grid(cells: NDArray[Any]) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """Yield the totals of −1 and of +1 in each cell, from the coarsest grid to the finest."""
    levels = [cells]
    for _ in GRIDS[1:]:
        columns = levels[-1][..., ::2, :] + levels[-1][..., 1::2, :]
        levels.append(columns[..., ::2] + columns[..., 1::2])
    return ((level[..., 0, :, :], level[..., 1, :, :]) for level in reversed(levels))


def errors(fitted: Ints, tested: NDArray[Any]) -> Floats:
    """Return the error of each grid's fit to some counts, on other counts or on `cell_masses`."""
    wrong = [
        np.where(plus > minus, tested_minus, tested_plus).sum(axis=(-2, -1))
        for (minus, plus), (tested_minus, tested_plus) in zip(
            _on_each_grid(fitted), _on_each_grid(tested), strict=True
        )
    ]
    return np.stack(wrong, axis=-1) / tested.sum(axis=(-3, -2, -1))[..., None]


def complexities(counts: Ints) -> Floats:
    """Return ℜ̂ₙ. A cell of m points takes its signs' majority, and so adds E|σ₁ + … + σₘ| / n."""
    n = counts.sum(axis=(-3, -2, -1))
    odd = np.arange(1, n.max() + 1, 2)
    walk = np.r_[0, np.cumprod(odd / np.maximum(odd - 1, 1)).repeat(2)]  # 0, 1, 1, 3/2, 3/2, 15/8
    totals = [walk[minus + plus].sum(axis=(-2, -1)) for minus, plus in _on_each_grid(counts)]
    return (np.stack(totals, axis=-1) / n[..., None]).clip(max=1)


def fit_grids(kept: Ints, held: Ints) -> Fits:
    whole = kept + held
    return Fits(errors(whole, whole), complexities(whole), errors(kept, held))


def penalties(penalty: str, complexity: Floats, n: int, delta: float) -> Floats:
    """Return the "vc" or "rademacher" bound on each grid's Δₙ. Each gets an equal share of δ."""
    share = delta / len(GRIDS)
    if penalty == "vc":
        return np.array([bounds.vc_sauer(n, k * k, share) for k in GRIDS])
    return complexity + bounds.empirical_rademacher(n, 0.0, share)


def least(scores: Floats) -> Ints:
    """Return where the scores are least. The coarsest grid wins a tie."""
    return (scores <= scores.min(axis=-1, keepdims=True) + 1e-12).argmax(axis=-1)
