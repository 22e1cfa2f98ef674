"""Checks that every figure must pass."""

import dataclasses
import re
from collections.abc import Mapping

import numpy as np

from erm_gui.figure import Gallery, Label, Touch
from erm_gui.figure.own_words import Note
from erm_gui.figure.text import spans


def contents(value):
    """Return a figure as plain values that can be compared."""
    if isinstance(value, Touch):
        return value.hint
    if dataclasses.is_dataclass(value):
        return [contents(getattr(value, field.name)) for field in dataclasses.fields(value)]
    if isinstance(value, Mapping):
        return {key: contents(item) for key, item in value.items()}
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value.shape, value.tobytes()
    if isinstance(value, list | tuple | np.ndarray):
        return [contents(item) for item in value]
    return None if callable(value) else repr(value)


def panels(figure):
    return [
        p for item in figure.panels for p in (item.cells if isinstance(item, Gallery) else [item])
    ]


def texts(figure):
    found = [figure.headline, figure.explanation, figure.question]
    found += [f"${figure.formula}$"] * bool(figure.formula.strip())
    found += [item.title for item in figure.panels]
    for panel in panels(figure):
        found += [panel.x.label, panel.y.label, *(panel.legend or ())]
        found += [
            m.text if isinstance(m, Label | Note) else getattr(m, "label", "") for m in panel.marks
        ]
    return [text for text in found if text]


def check_sound(figure):
    """No NaN or raw TeX in a text, and nothing that cannot be placed."""
    for text in texts(figure):
        assert not re.search(r"\bnan\b|\w None\b|(?<!\\)\binf\b", text), text
        for part, is_tex in spans(text):
            assert is_tex or not re.search(r"\\[a-z]|\w_[n{]|\^", part), text
    for panel in panels(figure):
        for axis in (panel.x, panel.y):
            assert np.isfinite([axis.low, axis.high]).all() and axis.low < axis.high, axis
            assert axis.low > 0 or not axis.log
        for mark in panel.marks:
            arrays = [
                getattr(mark, name, None) for name in ("at", "x", "y", "centres", "radii", "sides")
            ]
            for array in [*arrays, *getattr(mark, "rings", ())]:
                assert array is None or np.isfinite(np.asarray(array, dtype=float)).all(), mark
