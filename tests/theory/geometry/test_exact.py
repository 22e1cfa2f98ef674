from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from erm_gui.theory.geometry import exact

coordinates = st.floats(-1e100, 1e100) | st.integers(-4, 4).map(lambda k: k / 10)
points = st.tuples(coordinates, coordinates)


def spelt(*values):
    return [Fraction(repr(value)) for value in values]


def test_decimals_in_line_are_in_line():
    assert exact.orientation((0.1, 0.3), (0.2, 0.6), (0.3, 0.9)) == 0
    assert exact.orientation((0.1, 0.3), (0.2, 0.6), (0.1 + 0.2, 0.9)) == -1


@given(points, points, points)
def test_orientation_matches_fractions(a, b, c):
    ax, ay, bx, by, cx, cy = spelt(*a, *b, *c)
    assert exact.orientation(a, b, c) == np.sign((bx - ax) * (cy - ay) - (by - ay) * (cx - ax))


@given(points, points, st.integers(-1, 1))
def test_side_matches_fractions_next_to_the_line(point, normal, nudge):
    x, y, a, b = spelt(*point, *normal)
    c = a * x + b * y + Fraction(nudge, 10**700)
    assert exact.side(np.array([point]), *normal, c) == -nudge


@pytest.mark.parametrize(
    "make",
    [
        lambda rng: rng.normal(size=3000) * 10.0 ** rng.integers(-9, 19, 3000),
        lambda rng: rng.normal(size=3000).round(3),
        lambda rng: rng.normal(size=3000).astype(np.float32).astype(float),
        lambda rng: rng.integers(-9999, 9999, 3000) * 0.1,
        lambda rng: rng.integers(-99, 99, 300) * 100.0,
        lambda rng: rng.integers(2**53, size=3000) / 2.0 ** rng.integers(12, size=3000),
        lambda rng: 2.0 ** np.arange(-120, 120),
        lambda rng: np.nextafter(10.0 ** np.arange(-60, 60), [[0], [np.inf]]).ravel(),
        lambda rng: np.array([0.0, -0.0, 5e-324, 1e100] * 60),
        lambda rng: rng.normal(size=30),
        lambda rng: np.array([999999999999999.0, -10, 0]),
        lambda rng: np.array([0.99999999999999, 1e-14, 1e-15]),
        lambda rng: np.array([9.00000000000001, -0.0, 2.5]),
        lambda rng: np.zeros(3),
    ],
)
def test_integers_are_the_shortest_decimals_on_the_least_scale(make):
    values = make(np.random.default_rng(0))
    wholes, scale = exact.integers(values)
    assert [Fraction(whole, scale) for whole in wholes] == spelt(*values.tolist())
    assert scale == 1 or any(whole % 10 for whole in wholes)
