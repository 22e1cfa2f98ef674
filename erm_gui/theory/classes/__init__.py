"""The hypothesis classes, and the texts that name them. A new class is one entry in `CLASSES`."""

import re
from collections.abc import Mapping
from functools import lru_cache

from erm_gui.theory.classes.all_functions import AllFunctions
from erm_gui.theory.classes.combining.textbook import Polygons, Rays, SignedIntervals, Stumps
from erm_gui.theory.classes.convex_polygons import ConvexPolygons
from erm_gui.theory.classes.discs import Discs
from erm_gui.theory.classes.fixed_classifiers import FixedClassifiers, Singleton
from erm_gui.theory.classes.grid_histograms import GridHistograms
from erm_gui.theory.classes.half_planes import HalfPlanes
from erm_gui.theory.classes.hypothesis_class import HypothesisClass
from erm_gui.theory.classes.interval_unions import IntervalUnions
from erm_gui.theory.classes.intervals import Intervals
from erm_gui.theory.classes.lifting.textbook import (
    Conics,
    OriginDiscs,
    OriginHalfPlanes,
    Polynomials,
)
from erm_gui.theory.classes.rectangles import Rectangles
from erm_gui.theory.classes.sine import Sine
from erm_gui.theory.classes.squares import Squares
from erm_gui.theory.classes.thresholds import Thresholds
from erm_gui.theory.classes.writing.grammar import key_of, read_class

GROUPS: dict[str, dict[str, HypothesisClass]] = {
    "On a line": {
        "thresholds": Thresholds(),
        "rays": Rays(),
        "intervals": Intervals(),
        "signed intervals": SignedIntervals(),
        "interval-unions": IntervalUnions(),
        "sine": Sine(),
    },
    "Straight edges": {
        "half-planes": HalfPlanes(),
        "origin-half-planes": OriginHalfPlanes(),
        "stumps": Stumps(),
        "squares": Squares(),
        "rectangles": Rectangles(),
        "polygons": Polygons(),
        "convex-polygons": ConvexPolygons(),
    },
    "Curved edges": {
        "discs": Discs(),
        "origin-discs": OriginDiscs(),
        "conics": Conics(),
        "polynomials": Polynomials(),
    },
    "From one to all": {
        "singleton": Singleton(),
        "fixed-classifiers": FixedClassifiers(),
        "grid-histograms": GridHistograms(),
        "all-functions": AllFunctions(),
    },
}
CLASSES = {key: F for group in GROUPS.values() for key, F in group.items()}

_NAME = re.compile(r"([\w -]{1,40})(?:\(\s*([0-9]{1,9})\s*\))?")


def split_class(text: str) -> tuple[str, dict[str, int]]:
    """Split `grid-histograms(8)` into its key and `{"cells": 8}`. Any other text stays whole."""
    text = text.strip()
    if text not in CLASSES and (found := _NAME.fullmatch(text)):
        key = found[1] if found[1] in CLASSES else key_of(found[1], CLASSES)
        if key and not found[2]:
            return key, {}
        if key and (parameter := CLASSES[key].parameter):
            return key, {parameter.name: int(found[2])}
    return text, {}


def class_text(text: str, parameters: Mapping[str, int]) -> str:
    """Return the text of the same class, with its own parameter taken from `parameters`."""
    key, _ = split_class(text)
    parameter = CLASSES[key].parameter if key in CLASSES else None
    return f"{key}({parameters[parameter.name]})" if parameter else key


def parse_class(text: str) -> HypothesisClass:
    """Return the class that a name, an inequality or a combination describes, or raise Refusal.

    >>> parse_class("grid-histograms(8)").name
    '8×8 grid histograms'
    >>> parse_class("y > a*x + b").count([(0, 0), (1, 1), (2, 0)])
    7
    """
    return CLASSES.get(text) or _read(text, tuple(CLASSES))


@lru_cache(maxsize=256)
def _read(text: str, keys: tuple[str, ...]) -> HypothesisClass:
    return read_class(text, {key: CLASSES[key] for key in keys})
