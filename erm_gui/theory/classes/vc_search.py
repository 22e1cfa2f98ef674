"""Looks for large shattered sets. One that is found is a proof; a failure proves nothing."""

import math
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from erm_gui.refusal import Refusal, capitalised
from erm_gui.theory.arrays import HOME, Floats
from erm_gui.theory.classes.hypothesis_class import HypothesisClass
from erm_gui.theory.geometry.codes import MOST_POINTS

_TRIES, _TRIES_IN_VAIN = 600, 12  # moves at one size; the second where a proof rules it out
_SLOWER = 10  # past this many points, a count takes twice as long with each one more
_LAYOUTS_AFTER = 12  # moves
_ROOM = np.array([HOME.right, HOME.top]) * 0.85


class Step(NamedTuple):
    X: Floats
    labelings: int

    @property
    def is_shattered(self) -> bool:
        return self.labelings == 2 ** len(self.X)


def improving(
    F: HypothesisClass, X: Floats, rng: np.random.Generator
) -> Generator[Step | None, None, Step]:
    """Move one point at a time, and keep each move that loses no labeling.

    Yield the start and each kept move, and None for the others, until the points are shattered or
    the tries run out. Return the last that was kept.
    """
    n = len(X)
    tries = _TRIES_IN_VAIN if n > F.vc_dimension else max(_TRIES >> max(n - _SLOWER, 0), 80)
    yield (best := _tried(F, X))
    layouts = _layouts(n, F.on_line)
    for tried in range(tries + len(layouts)):
        if best.is_shattered:
            break
        if 0 <= tried - _LAYOUTS_AFTER < len(layouts):
            step = _tried(F, layouts[tried - _LAYOUTS_AFTER])
            is_kept = step.labelings > best.labelings
        else:
            step = _tried(F, _moved(best.X, F.on_line, rng))
            is_kept = step.labelings >= best.labelings
        best = step if is_kept else best
        yield step if is_kept else None
    return best


def search(F: HypothesisClass, start: Floats, rng: np.random.Generator) -> Iterator[Step | None]:
    """Shatter one point, then two, and so on, until that fails. Each size adds a row of `start`."""
    X = np.empty((0, 2))
    if reason := F.refusal("shatter", 1):
        raise Refusal(reason)
    for n in range(min(F.limits["shatter"], MOST_POINTS)):
        given = start[n : n + 1] * (1, not F.on_line) + 0.0
        X = np.vstack([X, given if len(given) else _clear_of(X, F.on_line, rng)])
        best = yield from improving(F, X, rng)
        if not best.is_shattered:
            return
        X = best.X


class Claim(NamedTuple):
    heading: str
    reason: str
    is_proof: bool


@dataclass(frozen=True)
class Findings:
    """Three claims of different strength on a class's VC dimension."""

    F: HypothesisClass
    shattered: Floats  # the largest set found
    failed: Step | None  # the best set of one more point, if that was tried

    @classmethod
    def of(cls, F: HypothesisClass, steps: list[Step]) -> "Findings":
        sets = [np.empty((0, 2)), *(step.X for step in steps if step.is_shattered)]
        return cls(F, sets[-1], None if steps[-1].is_shattered else steps[-1])

    @property
    def at_least(self) -> int:
        return len(self.shattered)

    @property
    def at_most(self) -> int | None:
        """The proved upper bound, if there is one."""
        return None if self.F.vc_dimension == math.inf else int(self.F.vc_dimension)

    @property
    def conclusion(self) -> str:
        F, low, high = self.F, self.at_least, self.at_most
        if F.vc_is_exact or low == high:
            value = "infinite" if high is None else f"{high:,}"
        else:
            value = f"at least {low}" + (f" and at most {high:,}" if high is not None else "")
        return f"The VC dimension of {F.name} is {value}"

    @property
    def claims(self) -> list[Claim]:
        """What the set proves, how the search ended, and what the theory proves."""
        F, n = self.F, self.at_least
        points = f"A set of {n} points" if n > 1 else "A single point" if n else "The empty set"
        labelings = (
            f"all {2**n:,} labelings" if n > 1 else "both labels" if n else "its one labeling"
        )
        claims = [Claim(f"At least {n}", f"{points} gets {labelings}.", True)]
        if self.failed:
            tally = f"The best try got {self.failed.labelings:,} of {2 << n:,}."
            claims.append(
                Claim(f"No set of {n + 1} was found", f"That proves nothing. {tally}", False)
            )
        else:
            claims.append(Claim(f"No set of {n + 1} was tried", "The search stops here.", False))
        if self.at_most is not None:
            attained = F.vc_is_exact and n < self.at_most
            reason = f"{capitalised(F.vc_reason)}." if F.vc_reason else "The class says so."
            reason += f" Some set of {self.at_most:,} is known to be shattered." * attained
            return [*claims, Claim(f"At most {self.at_most:,}", reason, True)]
        if F.vc_is_exact:
            return [*claims, Claim("No upper bound", f"{capitalised(F.vc_reason)}.", True)]
        reason = "A part of the class has an infinite VC dimension."
        return [*claims, Claim("No upper bound is proved", reason, False)]


def find_shattered(F: HypothesisClass, seed: int = 0) -> Findings:
    """Search for a largest set that the class shatters.

    >>> from erm_gui.theory import parse_class
    >>> found = find_shattered(parse_class("squares"))
    >>> found.at_least, found.at_most, found.shattered.shape
    (3, 3, (3, 2))
    """
    steps = search(F, np.empty((0, 2)), np.random.default_rng(seed))
    return Findings.of(F, list(filter(None, steps)))


def counted(F: HypothesisClass, X: Floats) -> Step:
    return Step(X, F.count(X))


def _tried(F: HypothesisClass, X: Floats) -> Step:
    """Count the labelings, or none if the class refuses the points, so that the search moves on."""
    with suppress(Refusal):
        return counted(F, X)
    return Step(X, 0)


def scattered(n: int, on_line: bool, rng: np.random.Generator) -> Floats:
    X = np.empty((0, 2))
    for _ in range(n):
        X = np.vstack([X, _clear_of(X, on_line, rng)])
    return X


def _clear_of(X: Floats, on_line: bool, rng: np.random.Generator) -> Floats:
    """Return the roomiest of a few random places, so that the points stay easy to see."""
    places = (rng.uniform(-1, 1, (4, 2)) * _ROOM).round(3 if len(X) > 6 else 2) * (
        1,
        not on_line,
    ) + 0.0
    room = np.linalg.norm(places[:, None] - X, axis=2).min(axis=1, initial=np.inf)
    return places[room.argmax()]


def _moved(X: Floats, on_line: bool, rng: np.random.Generator) -> Floats:
    moved, index = X.copy(), rng.integers(len(X))
    moved[index] = _clear_of(np.delete(X, index, axis=0), on_line, rng)
    if rng.random() < 0.4:  # only part of the way there
        moved[index] = (X[index] + (moved[index] - X[index]) / 5).round(2) + 0.0
    return moved


def _layouts(n: int, on_line: bool) -> list[Floats]:
    """Return arrangements that chance seldom finds: each x half the last, a circle, a lattice."""
    if on_line:
        return [np.column_stack([3.2 / 2.0 ** np.arange(n), np.zeros(n)])]
    turns, side = 2 * np.pi * (np.arange(n) + 0.1) / n, math.isqrt(n - 1) + 1
    circle = _ROOM[1] * np.column_stack([np.cos(turns), np.sin(turns)])
    lattice = (2 * np.column_stack(np.divmod(np.arange(n), side)) + 1) / side - 1
    return [layout.round(2) + 0.0 for layout in (circle, lattice * (HOME.right, HOME.top))]
