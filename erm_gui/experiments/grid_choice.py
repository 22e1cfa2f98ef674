"""What each way to choose a grid sees and costs, on one sample and on many."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from erm_gui.experiments import stream
from erm_gui.experiments.runner import repeated
from erm_gui.theory import GaussianMixture
from erm_gui.theory.arrays import Floats, Ints
from erm_gui.theory.learners.grid_choice import Fits, cell_masses, errors, fit_grids

SAMPLES, _BATCH = 200, 10


class Trials(NamedTuple):
    """Each has a row for each sample, and a column for each grid."""

    fits: Fits
    risk: Floats  # of the fit to all the points
    kept_risk: Floats  # of the fit without the held-out points


def _batches(
    P: GaussianMixture, kept: int, held: int, seed: int, cases: Sequence[int]
) -> Iterator[Floats]:
    masses = cell_masses(P)

    # Drawing the counts has the same law as drawing the points, and takes no longer as n grows.
    def counts(n: int, rng: np.random.Generator) -> Ints:
        return rng.multinomial(n, masses.ravel(), _BATCH).reshape(-1, *masses.shape)

    for batch in cases:
        rng = stream(seed, 1, batch)
        first, second = counts(kept, rng), counts(held, rng)
        risks = errors(first + second, masses), errors(first, masses)
        yield np.array([*fit_grids(first, second), *risks])


def many_samples(P: GaussianMixture, kept: int, held: int, seed: int) -> Iterator[Trials]:
    """Yield ever more of `SAMPLES` samples, each of `kept` points and `held` held-out ones."""
    for batches in repeated(_batches, P, kept, held, seed, count=SAMPLES // _BATCH):
        *fits, risk, kept_risk = np.concatenate(batches, axis=1)
        yield Trials(Fits(*fits), risk, kept_risk)
