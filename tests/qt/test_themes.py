"""Contrast by WCAG 2, and red-green colour blindness by Machado, Oliveira and Fernandes (2009)."""

from itertools import combinations

import numpy as np
import pytest

from erm_gui.qt.theme import THEMES

PROTAN = [
    [0.152286, 1.052583, -0.204868],
    [0.114503, 0.786281, 0.099216],
    [-0.003882, -0.048116, 1.051998],
]
DEUTAN = [
    [0.367322, 0.860646, -0.227968],
    [0.280085, 0.672501, 0.047413],
    [-0.011820, 0.042940, 0.968881],
]
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colour):
    rgb = np.array(colour.getRgbF()[:3])
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def contrast(a, b):
    low, high = sorted(XYZ[1] @ linear(colour) + 0.05 for colour in (a, b))
    return high / low


def distance(a, b, vision):
    """Return the CIELAB distance between two colours as someone sees them."""

    def lab(colour):
        x, y, z = np.cbrt(XYZ @ np.clip(vision @ linear(colour), 0, 1) / XYZ.sum(axis=1))
        return np.array([116 * y, 500 * (x - y), 200 * (y - z)])

    return np.linalg.norm(lab(a) - lab(b))


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_text_colour_has_enough_contrast(theme):
    for role in set(theme.colours) - {"paper", "faint"}:
        assert contrast(theme.colour(role), theme.colour("paper")) >= 4.5, role
        for tint in ("plus", "minus"):
            assert contrast(theme.colour(role), theme.tint(tint, 0.14)) >= 3, role


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_captions_carry_to_the_back_row(theme):
    assert contrast(theme.type_colour("muted"), theme.colour("paper")) >= 11


@pytest.mark.parametrize("vision", [np.eye(3), PROTAN, DEUTAN], ids=["full", "protan", "deutan"])
@pytest.mark.parametrize("name", ["light", "dark"])
def test_colours_that_meet_stay_apart(name, vision):
    theme = THEMES[name]
    for a, b in [("plus", "minus"), *combinations(("ink", "bound", "rademacher"), 2)]:
        assert distance(theme.colour(a), theme.colour(b), vision) > 20, (a, b)
    assert distance(theme.tint("plus", 0.14), theme.tint("minus", 0.14), vision) > 10


def test_print_is_grey_and_its_tints_differ():
    theme = THEMES["print"]
    assert all(theme.colour(role).saturation() == 0 for role in theme.colours)
    assert distance(theme.tint("plus", 0.14), theme.tint("minus", 0.14), np.eye(3)) > 7
