"""Draws of random signs, how well a class follows them, and the gaps that this bounds."""

import math
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Protocol

import numpy as np

from erm_gui.experiments import stream
from erm_gui.experiments.runner import repeated
from erm_gui.experiments.store import remembered
from erm_gui.theory import CLASSES, GaussianMixture, HypothesisClass
from erm_gui.theory.arrays import Floats, Signs, plus_where
from erm_gui.theory.classes.complexity import known_complexity, maxima
from erm_gui.theory.learners.surrogates import Loss, surrogate_fit

_WORD = 64
_BLOCK_SIGNS, _BLOCK_DRAWS = 64_000, 320  # the most between two chances to cancel
_SMALL = 200  # past this many points, a block holds no more signs than the class can fit at once


class Inputs(Hashable, Protocol):
    """The points that draw signs, in a form that can be a key."""

    @property
    def X(self) -> Floats: ...


@remembered()  # because every class asks for the same signs
def signs_of(seed: int, n: int, draws: range) -> Signs:
    """Return a row of signs for each draw. A point keeps its signs when others are added."""
    blocks, bits = np.divmod(np.array(draws, dtype=np.uint64), np.uint64(_WORD))
    used, block = np.unique(blocks, return_inverse=True)
    words = np.array([stream(seed, 1, int(k)).bit_generator.random_raw(n) for k in used])
    return plus_where(words[block] >> bits[:, None] & np.uint64(1) > 0)


@remembered()
def complexity_if_known(
    F: HypothesisClass, points: Inputs, absolute: bool = False
) -> Fraction | None:
    """Return the exact complexity if it can be had without drawing signs."""
    return known_complexity(F, points.X, absolute)


def _blocks_of_signs(seed: int, n: int, size: int, blocks: Sequence[int]) -> Iterator[Signs]:
    return (signs_of(seed, n, range(block * size, (block + 1) * size)) for block in blocks)


def _maxima_trials(
    F: HypothesisClass, points: Inputs, seed: int, absolute: bool, size: int, blocks: Sequence[int]
) -> Iterator[Floats]:
    for signs in _blocks_of_signs(seed, len(points.X), size, blocks):
        yield maxima(F, points.X, signs, absolute)


def drawn_maxima(
    F: HypothesisClass,
    points: Inputs,
    seed: int,
    draws: int,
    absolute: bool = False,
    pace: float = 0.04,
) -> Iterator[Floats]:
    """Yield the best correlation of ever more draws."""
    # Sweeps share their work among a block, so a small sample takes its usual draws in one.
    n = len(points.X)
    signs = _BLOCK_SIGNS if n <= _SMALL else min(_BLOCK_SIGNS, F.limits.get("fit", 0))
    size = min(max(signs // n, 1), _BLOCK_DRAWS)
    inputs = F, points, seed, absolute, size
    for blocks in repeated(_maxima_trials, *inputs, count=math.ceil(draws / size), pace=pace):
        yield blocks.ravel()[:draws]


def _heuristic_trials(
    points: Inputs, seed: int, loss: Loss, size: int, blocks: Sequence[int]
) -> Iterator[Floats]:
    X = points.X
    for signs in _blocks_of_signs(seed, len(X), size, blocks):
        reached = [1 - 2 * surrogate_fit(X, row, loss).errors(X, row) / len(X) for row in signs]
        yield np.column_stack([CLASSES["half-planes"].correlations(X, signs), reached])


def heuristic_correlations(points: Inputs, seed: int, loss: Loss, draws: int) -> Iterator[Floats]:
    """Yield ever more draws, as rows: the best half-plane's correlation, and the loss's."""
    size = 2 if len(points.X) < 500 else 1
    inputs = points, seed, loss, size
    for blocks in repeated(_heuristic_trials, *inputs, count=math.ceil(draws / size), pace=0):
        yield blocks.reshape(-1, 2)[:draws]


def gap_trials(
    F: HypothesisClass, P: GaussianMixture, n: int, seed: int, trials: Sequence[int]
) -> Iterator[tuple[float, ...]]:
    """Yield G₊, G₋ and an unbiased estimate of ℜₙ for each fresh sample."""
    for trial in trials:
        rng = stream(seed, 2, trial)
        X, y = P.sample(n, rng)
        signs = plus_where(rng.random(n) < 0.5)
        # Opposite signs cancel a common part of the noise: all of it, for one classifier.
        complexity = F.correlations(X, [signs, -signs]).mean()
        yield F.deviation(X, y, P, side=1).lower, F.deviation(X, y, P, side=-1).lower, complexity
