"""Finds out whether the labelings of a user's points rest on an offset too small to see."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from erm_gui.experiments.store import STORE, key_of
from erm_gui.figure import Gesture, Label, Mark
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.snapping import MOST_ALIGNED, REACH, snapped
from erm_gui.tabs.tab import CAN_WAIT
from erm_gui.theory import HypothesisClass
from erm_gui.theory.arrays import Floats
from erm_gui.theory.classes.listed import codes_of

_UNSEEN = 1 / 400  # this share of the box is about a pixel of a slide


def checked(results: Iterable[Any], F: HypothesisClass, points: PointSet) -> Iterator[Any]:
    """Yield the results, which are dataclasses, with `near_tie` set if the points have one.

    A drag does not wait for the check: the last result comes again if it needs the remark.
    """
    if points.origin == "app" or not 1 < len(points) <= MOST_ALIGNED or "shatter" not in F.limits:
        yield from results
        return
    places = points.places
    key, near_tie = key_of((F, places)), None
    with suppress(KeyError):
        near_tie = STORE.get(_has_near_tie, key)
    for result in results:
        yield result if result is CAN_WAIT else replace(result, near_tie=bool(near_tie))
    if near_tie is None:
        yield CAN_WAIT
        STORE.put(_has_near_tie, key, near_tie := _has_near_tie(F, places))
        if near_tie:
            yield replace(result, near_tie=True)


def _has_near_tie(F: HypothesisClass, places: PointSet) -> bool:
    """Say whether moving one point by about a pixel changes the labelings, exact ties aside."""
    left, right, bottom, top = places.box
    X, pixel = np.unique(places.X, axis=0), _UNSEEN * np.array([right - left, top - bottom])
    with suppress(Refusal):  # the class cannot count on these points
        return _changes_past_a_tie(F, X, pixel) or _changes_on_a_tie(F, X, pixel)
    return False


def _changes_past_a_tie(F: HypothesisClass, X: Floats, pixel: Floats) -> bool:
    """Any move breaks an exact tie, so each is compared with a far smaller one that does too."""

    def labelings(moved: Floats) -> bytes:
        return codes_of(F, moved).tobytes()

    unmoved, moves = labelings(X), np.eye(X.size).reshape(-1, *X.shape) * pixel
    return any(
        unmoved != labelings(X + move) != labelings(X + move / 10**6) for move in (*moves, *-moves)
    )


def _changes_on_a_tie(F: HypothesisClass, X: Floats, pixel: Floats) -> bool:
    """Three points nearly in line are shattered on either side of the line, but not on it."""
    count, (width, height) = F.count(X), pixel / REACH
    for index, (x, y) in enumerate(X.tolist()):
        others = np.delete(X, index, axis=0)
        aligned = snapped(others, Gesture(x, y, pixel=(width, height))).at
        if aligned != (x, y) and F.count(np.vstack([others, aligned])) < count:
            return True
    return False


def remark(points: PointSet, found: bool) -> list[Mark]:
    left, right, bottom, _ = points.box
    text = "The answer rests on an offset too small to see"
    return [Label((left + right) / 2, bottom, text, role="alert", stage=1)] if found else []
