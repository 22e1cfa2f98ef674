from fractions import Fraction

import numpy as np
import pytest

from erm_gui.theory import Box, GaussianMixture
from erm_gui.theory.classes.half_planes import HalfPlane

IN_LINE = [(0.1, 0.3), (0.2, 0.6), (0.3, 0.9)]


def test_points_on_the_line_are_negative():
    assert HalfPlane((3, -1), 0).predict(IN_LINE).tolist() == [-1] * 3
    assert HalfPlane((-0.3, 0.1), 0).predict(IN_LINE).tolist() == [-1] * 3


def test_exact_coefficients_keep_a_margin_that_floats_lose():
    assert HalfPlane((3 * 10**400, -(10**400)), -1).predict(IN_LINE).tolist() == [1] * 3
    tilted = HalfPlane((3 + Fraction(1, 10**30), -1), Fraction(15, 10**32))
    assert tilted.predict(IN_LINE).tolist() == [-1, 1, 1]


@pytest.mark.parametrize(
    ("f", "area"),
    [
        (HalfPlane((1, 1), 1), 3.5),
        (HalfPlane((-1, 0), -0.5), 1),
        (HalfPlane((1, 0), 9), 0),
        (HalfPlane.constant(1), 4),
        (HalfPlane.constant(-1), 0),
    ],
)
def test_the_region_has_the_right_area(f, area):
    rings = f.region(Box(0, 2, 0, 2))
    assert (
        sum(x @ np.roll(y, -1) - y @ np.roll(x, -1) for x, y in map(np.transpose, rings))
        == 2 * area
    )


@pytest.mark.parametrize(
    "f", [HalfPlane((2, -1), 0.5), HalfPlane.constant(1), HalfPlane((0, 0), 0)]
)
def test_the_risk_matches_a_large_sample(f):
    P = GaussianMixture([[-1, 0], [1, 1]], [1, 0.5], [1, 2], [-1, 1])
    X, y = P.sample(100_000, np.random.default_rng(0))
    assert P.risk(f) == pytest.approx(f.errors(X, y) / len(X), abs=0.005)


@pytest.mark.parametrize(("normal", "offset"), [((1, np.nan), 0), ((1, 0), np.inf), ((1,), 0)])
def test_bad_coefficients_are_refused(normal, offset):
    with pytest.raises(ValueError, match="normal"):
        HalfPlane(normal, offset)
