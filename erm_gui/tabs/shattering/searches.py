"""The searches for shattered sets that the views play back, each run once."""

import time
from collections.abc import Callable, Generator, Hashable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from erm_gui.experiments import stream
from erm_gui.experiments.store import STORE, key_of
from erm_gui.scene.points import PointSet
from erm_gui.theory import HOME, HypothesisClass
from erm_gui.theory.classes import vc_search
from erm_gui.theory.classes.vc_search import Step

_PATIENCE = 0.25  # seconds
_MOST_SHOWN = 7  # moves at one size


def upwards(F: HypothesisClass, start: PointSet, seed: int) -> Iterator[Step | None]:
    """Search ever larger sets, from the user's points if those are in the usual frame."""
    return vc_search.search(F, start.X if start.box == HOME else np.empty((0, 2)), stream(seed))


def at_size(F: HypothesisClass, n: int, seed: int) -> Iterator[Step | None]:
    rng = stream(seed, n)
    return vc_search.improving(F, vc_search.scattered(n, F.on_line, rng), rng)


def known(search: Callable[..., Iterator[Step | None]], *inputs: Hashable) -> list[Step] | None:
    with suppress(KeyError):
        return STORE.get(search, key_of(inputs))
    return None


def steps_of(
    search: Callable[..., Iterator[Step | None]],
    *inputs: Hashable,
    meanwhile: Callable[[Step], Any] = lambda step: None,
) -> Generator[Any, None, list[Step]]:
    """Run a search unless it is known. Return a few of its steps at each size, and the last.

    A long search yields what `meanwhile` makes of a step every so often.
    """
    if (steps := known(search, *inputs)) is None:
        by_size: dict[int, list[Step]] = {}
        due = time.monotonic() + _PATIENCE
        for step in search(*inputs):
            if step:
                by_size.setdefault(len(step.X), []).append(step)
            if step and time.monotonic() > due:
                due = time.monotonic() + _PATIENCE
                yield meanwhile(step)
            yield None
        steps = [
            moves[k]
            for moves in by_size.values()
            for k in np.unique(np.linspace(0, len(moves) - 1, _MOST_SHOWN).round().astype(int))
        ]
        STORE.put(search, key_of(inputs), steps, kilobytes=40)
    return steps
