"""Scenes as figures that a notebook draws inline. It needs no display."""

import warnings
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from erm_gui.course.deck import Deck
from erm_gui.course.files import find_deck
from erm_gui.course.own_points import with_table
from erm_gui.figure.symbols import Book, notation_of
from erm_gui.figure.text import plain
from erm_gui.qt.export import Options, export, pictures
from erm_gui.qt.platform import start_without_display
from erm_gui.qt.theme import THEMES, Look
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet
from erm_gui.scene.state import State
from erm_gui.tabs import final_result, tab_named, view_of
from erm_gui.tabs.given_settings import with_settings
from erm_gui.theory import HOME
from erm_gui.theory.arrays import as_numbers, as_points, as_signs

_UNLABELLED = "shattering", "rademacher"  # the tabs that need no labels
_INLINE_SIZE, _INLINE_WIDTH = "1600x900", 800  # sharp on a screen of twice the usual density


class Picture:
    """One scene, computed."""

    def __init__(self, deck: Deck, look: Look) -> None:
        self._deck, self._look, state = deck, look, deck.scenes[0].state
        view, result = view_of(state), final_result(state)
        self._known = {view.job(state): result}
        self._figure = view.figure(state, result, notation_of(deck.notation or "notes"))

    @property
    def table(self) -> Mapping[str, Any]:
        """The figure's numbers, as named columns, which `pandas.DataFrame` takes.

        >>> sum(show("shattering", hypothesis="intervals", points=[1, 2, 3]).table["possible"][1:])
        7
        """
        return self._figure.table

    def save(self, path: str | PathLike[str], size: str | tuple[int, int] = "16:9") -> None:
        """Write any file that `erm-gui export` can, by its ending.

        >>> show("shattering").save("figure.svg", size="4:3")
        """
        start_without_display()
        size = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
        for _ in export(self._deck, Path(path), Options.sized(size, self._look), self._known):
            pass

    def __repr__(self) -> str:
        return plain(self._figure.headline)

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        """The notebook is saved and shared with this picture, so it carries no scene."""
        start_without_display()
        data = pictures.png(self._figure, Options.sized(_INLINE_SIZE, self._look), "")
        return data, {"width": _INLINE_WIDTH, "alt": repr(self)}


def show(
    scene: str | PathLike[str] = "shattering",
    *,
    points: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    notation: Book | None = None,
    theme: str = "light",
    **settings: Any,
) -> Picture:
    """Return a scene's figure. `scene` is a name from `erm-gui list`, or a file of one scene.

    `settings` are the keys of `--set`. `points` is an arrangement's name, an (n, 2) array, an
    (n, 3) array that ends in the labels, or a flat list on a line. Labels are ±1 or 0 and 1.

    >>> show("shattering", hypothesis="intervals", points=[1, 2, 3])
    Intervals do not shatter these 3 points: 7 of 8 labelings
    """
    deck = find_deck(str(scene))
    if len(deck.scenes) > 1:
        raise Refusal(f"{scene} has {len(deck.scenes)} scenes; name one, or save one to a file")
    if theme not in THEMES:
        raise Refusal(f"the theme must be one of {', '.join(THEMES)}")
    (slide,) = deck.scenes
    named = {"points": points} if isinstance(points, str) else {}
    (state,) = with_settings([slide.state], settings | named)
    if points is not None and not named:
        state = _on_points(state, points, labels)
    deck = deck.replace(scenes=[slide.replace(state=state)], notation=notation or deck.notation)
    return Picture(deck, Look(theme))


def _on_points(state: State, points: ArrayLike, labels: ArrayLike | None) -> State:
    """Return the scene on the points. They count as a table, which a saved picture leaves out."""
    rows, tab = as_numbers(points, "points"), tab_named(state.tab)
    if labels is None and rows.shape[1:] == (3,):
        rows, labels = rows[:, :2], rows[:, 2]
    if labels is None and state.tab not in _UNLABELLED:
        raise Refusal("these points need labels: give labels=, or a third column")
    X = as_points(rows, on_line=True)
    y = np.ones(len(X)) if labels is None else as_numbers(labels, "labels")
    y = as_signs(y if (y < 0).any() else 2.0 * y - 1, len(X))
    is_usual = (np.abs(X) <= 0.9 * HOME.ring()[2]).all() or not tab.takes_tables
    given = PointSet.of(X, y, origin="table", axes=None if is_usual else ("x", "y"))
    taken = tab.take_points(state, given) if tab.take_points else with_table(state, given)
    if remark := taken.replaced_choices(state):
        warnings.warn(plain(remark), stacklevel=3)
    return taken
