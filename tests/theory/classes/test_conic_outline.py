"""The conic or disc that is drawn is the one that predicts."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from erm_gui.theory import CLASSES, HOME, Obstruction
from erm_gui.theory.classes.discs import Disc
from erm_gui.theory.classes.lifting.classifier import Polynomial
from erm_gui.theory.geometry.polynomials import quadratic
from erm_gui.theory.geometry.rings import filled
from tests.theory.even_odd import even_odd

BOX = HOME.grown(2.2)
PROBES = np.random.default_rng(0).uniform((-8.8, -6.6), (8.8, 6.6), (1500, 2))
each_class = pytest.mark.parametrize("key", ["conics", "discs"])


def arrangement(kind, rng):
    n = rng.integers(3, 9)
    cloud, t = rng.uniform(-2.5, 2.5, (n, 2)), rng.uniform(-2.5, 2.5, n)
    return {
        "spread": cloud.round(3),
        "lattice": rng.integers(-2, 3, (n, 2)).astype(float),
        "tiny": (cloud[0] + cloud * 10 ** rng.uniform(-4, -1)).round(7),
        "two scales": np.vstack([cloud[:2], cloud[2] + cloud[2:] / 100]).round(4),
        "nearly in line": (np.column_stack([t, 0.7 * t]) + cloud / 500).round(4),
        "nearly on a circle": (2 * np.column_stack([np.cos(2 * t), np.sin(2 * t)])).round(3),
    }[kind]


@each_class
@pytest.mark.parametrize(
    "kind", ["spread", "lattice", "tiny", "two scales", "nearly in line", "nearly on a circle"]
)
@settings(max_examples=15)
@given(seed=st.integers(0, 10**6))
def test_the_rings_give_the_labeling(key, kind, seed):
    rng, F = np.random.default_rng(seed), CLASSES[key]
    X = arrangement(kind, rng)
    for y in rng.permutation(F.labelings(X))[:6]:
        f = F.realise(X, y)
        rings = f.region(BOX)
        assert (even_odd(rings, X) == (y > 0)).all()
        assert (filled(rings, X) == (y > 0)).all()
        assert np.mean(even_odd(rings, PROBES[:300]) != (f.predict(PROBES[:300]) > 0)) < 0.01


@each_class
@pytest.mark.parametrize("size", [0.1, 1e-3, 1e-5])
def test_a_small_ellipse_is_drawn_round(key, size):
    X = size * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])
    f = CLASSES[key].realise(X, [1, -1, -1, -1, -1])
    assert not isinstance(f, Obstruction)
    near = PROBES * size / 6
    assert even_odd(f.region(BOX), X).tolist() == [True, False, False, False, False]
    assert np.mean(even_odd(f.region(BOX), near) != (f.predict(near) > 0)) < 0.003


def test_every_kind_of_conic_is_drawn_even_if_degenerate():
    """These include constants, lines, pairs of lines, single points and parabolas."""
    for w in product((-1, 0, 1), repeat=6):
        f = Polynomial(quadratic(w))
        wrong = even_odd(f.region(BOX), PROBES[:200]) != (f.predict(PROBES[:200]) > 0)
        assert wrong.sum() <= 1, w


def test_a_disc_without_area_has_no_outline():
    assert Disc((0, 0), 0).region(BOX) == []
