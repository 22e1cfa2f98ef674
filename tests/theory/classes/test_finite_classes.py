"""Grid histograms, fixed classifiers, the singleton and all functions."""

from itertools import pairwise, product

import numpy as np
import pytest
import scipy

from erm_gui.theory import CLASSES, HOME, Box, GaussianMixture
from erm_gui.theory.classes.fixed_classifiers import FixedClassifiers
from erm_gui.theory.classes.grid_histograms import GridHistogram, GridHistograms

P = GaussianMixture([[-1, 0], [1, 0]], [1, 1], [1, 1], [1, -1])


def members(F):
    if isinstance(F, FixedClassifiers):
        return [F.classifier(k) for k in range(F.size)]
    return [GridHistogram(F, np.array(bits)) for bits in product((False, True), repeat=F.cells**2)]


@pytest.mark.parametrize(
    "F", [GridHistograms(1), GridHistograms(3), FixedClassifiers(1), FixedClassifiers(200)]
)
def test_the_deviation_and_the_best_are_those_of_trying_every_member(F):
    X, y = P.sample(1500, np.random.default_rng(0))
    risks = np.array([P.risk(f) for f in members(F)])
    gaps = risks - [f.errors(X, y) / len(X) for f in members(F)]
    assert len(gaps) == F.size
    for side, expected in ((1, gaps.max()), (-1, -gaps.min()), (0, np.abs(gaps).max())):
        d = F.deviation(X, y, P, side=side)
        assert d.lower == d.upper == pytest.approx(expected, abs=1e-12)
    assert P.risk(F.best(P)) == pytest.approx(risks.min(), abs=1e-12)


def test_grids_are_nested():
    grids = [GridHistograms(2**k, Box(0.1, 0.8, -1 / 3, 2700)) for k in range(7)]
    for coarse, fine in pairwise(grids):
        assert (coarse.edges == fine.edges[:, ::2]).all()


def test_a_cell_holds_its_left_edge_and_outer_cells_reach_to_infinity():
    grid = GridHistograms(10, Box(0, 1, 0, 1))
    assert grid.cell_of(np.array([[0.3, 0.7], [-1e99, 1e99]])).tolist() == [37, 9]


def test_tied_and_empty_cells_say_minus():
    f = GridHistograms(2).fit([[1, 1], [2, 2], [-1, 1]], [1, -1, 1])
    assert f.plus.tolist() == [[False, True], [False, False]]


def test_a_larger_fixed_class_extends_a_smaller_one():
    assert repr(members(FixedClassifiers(100))[:16]) == repr(members(FixedClassifiers(16)))


def test_fixed_classifiers_are_exact_on_their_own_lines():
    F = FixedClassifiers(8)
    along = np.linspace(-1, 1, 9)[:, None]
    X = np.vstack([f.offset * f.normal + along * f.normal[::-1] * [1, -1] for f in members(F)])
    signs = np.random.default_rng(0).choice([-1, 1], (20, len(X)))
    expected = (signs @ np.array([f.predict(X) for f in members(F)]).T).max(axis=1) / len(X)
    assert F.correlations(X, signs) == pytest.approx(expected)


def test_configuring():
    made = {key: F.configured(cells=8, members=5, box=HOME) for key, F in CLASSES.items()}
    assert made["grid-histograms"].vc_dimension == 64
    assert (made["fixed-classifiers"].size, made["singleton"].size) == (5, 1)


@pytest.mark.parametrize("make", [GridHistograms, FixedClassifiers])
@pytest.mark.parametrize("bad", [(0,), (2.5,), (10**9,), (2, Box(1, 0, 0, 1))])
def test_bad_parameters_are_refused(make, bad):
    with pytest.raises(ValueError, match=r"whole number|box"):
        make(*bad)


def test_the_complexity_of_a_singleton_is_zero_unless_an_absolute_value_creeps_in():
    X, _ = P.sample(4, np.random.default_rng(0))
    correlations = CLASSES["singleton"].correlations(X, list(product((-1, 1), repeat=4)))
    assert correlations.mean() == 0
    assert np.abs(correlations).mean() == 3 / 8


@pytest.mark.parametrize("n", [1, 1000])
def test_the_deviation_of_all_functions_never_falls(n):
    d = CLASSES["all-functions"].deviation(*P.sample(n, np.random.default_rng(n)), P)
    assert d.lower == pytest.approx(scipy.stats.norm.cdf(1), abs=1e-5)
