"""Thresholds, intervals and rectangles: known values, tie rules and brute-force deviations."""

from itertools import product

import numpy as np
import pytest
import scipy
from hypothesis import given, settings
from hypothesis import strategies as st

from erm_gui.theory import CLASSES, GaussianMixture, Population

KEYS = ["thresholds", "intervals", "rectangles"]


def on_a_line(*first):
    return np.column_stack([first, np.zeros(len(first))])


def random_mixture(rng):
    k = rng.integers(1, 5)
    means, sigmas = rng.integers(-2, 3, (k, 2)), rng.choice([0.2, 0.7, 1.5], k)
    return GaussianMixture(means, sigmas, rng.integers(1, 4, k), rng.choice([-1, 1], k))


def extreme_gaps(key, X, y, P, steps):
    """The least and greatest R − Rₙ over sides on a fine grid, and on either side of each point."""
    cuts = [
        np.sort(np.r_[-99, 99, np.linspace(-5, 5, steps), axis - 1e-9, axis + 1e-9]) for axis in X.T
    ]
    if key != "rectangles":
        cuts[1] = np.array([-99, 99])
    cdfs = [scipy.stats.norm.cdf(cuts[k][:, None], P.means[:, k], P.sigmas) for k in (0, 1)]
    below = [cuts[k][:, None] >= X[:, k] for k in (0, 1)]
    corner = (below[0] * y / max(1, len(y))) @ below[1].T
    corner -= (cdfs[0] * P.weights * P.labels) @ cdfs[1].T
    low = high = 0.0
    for left in range(1 if key == "thresholds" else len(corner)):
        strips = corner[left:] - corner[left]
        high = max(high, (strips - np.minimum.accumulate(strips, axis=1)).max())
        low = min(low, (strips - np.maximum.accumulate(strips, axis=1)).min())
    nothing = P.weights[P.labels > 0].sum() - np.sum(y > 0) / max(1, len(y))
    return nothing + low, nothing + high


@pytest.mark.parametrize("key", KEYS)
@settings(max_examples=25, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 12), st.sampled_from([0.5, 0.01, 1e-6]))
def test_the_deviation_brackets_a_fine_grid_search(key, seed, n, rtol):
    rng = np.random.default_rng(seed)
    P = random_mixture(rng)
    X, y = P.sample(n, rng)
    X = X.round(seed % 3)
    low, high = extreme_gaps(key, X, y, P, 101 if key == "rectangles" else 301)
    for side, searched in ((1, high), (-1, -low)):
        d = CLASSES[key].deviation(X, y, P, rtol, side)
        assert searched - 1e-9 <= d.upper <= d.lower * (1 + rtol) + 1e-12
        assert d.lower <= searched + 0.02


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("seed", range(8))
def test_the_best_is_no_worse_than_a_fine_grid_search(key, seed):
    P = random_mixture(np.random.default_rng(seed))
    searched, _ = extreme_gaps(key, np.empty((0, 2)), np.empty(0), P, 151)
    assert P.risk(CLASSES[key].best(P)) <= searched + 1e-5


def test_the_supremum_can_lie_where_the_risk_turns_far_from_any_point():
    P = GaussianMixture([[-1, 0], [1, 0]], [1, 1], [1, 1], [1, -1])
    d = CLASSES["thresholds"].deviation(on_a_line(-7, 7), [-1, 1], P, rtol=1e-6)
    assert d.lower == pytest.approx(scipy.stats.norm.cdf(1), rel=1e-6)
    assert d.witness.t == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("n", [1, 10, 5000])
def test_with_a_constant_label_it_is_the_kolmogorov_smirnov_statistic(n):
    P = GaussianMixture([[0.5, 0]], [2], [1], [-1])
    X, y = P.sample(n, np.random.default_rng(n))
    d = CLASSES["thresholds"].deviation(X, y, P)
    expected = scipy.stats.kstest(X[:, 0], scipy.stats.norm(0.5, 2).cdf).statistic
    assert d.lower == d.upper == pytest.approx(expected, abs=1e-12)


def test_growth_is_attained_by_distinct_points():
    X = np.random.default_rng(0).normal(size=(200, 2))
    for key, expected in (("thresholds", 201), ("intervals", 200 * 201 // 2 + 1)):
        assert len(CLASSES[key].labelings(X)) == CLASSES[key].growth(200) == expected


def test_rectangles_shatter_a_diamond_but_not_a_square():
    assert CLASSES["rectangles"].count([[1, 0], [0, 1], [-1, 0], [0, -1]]) == 16
    assert CLASSES["rectangles"].count([[0, 0], [0, 1], [1, 0], [1, 1]]) == 10


def test_the_complexity_of_thresholds_on_two_points_is_signed():
    F, signs = CLASSES["thresholds"], np.array(list(product((-1, 1), repeat=2)))
    signed, negated = (F.correlations(on_a_line(0, 1), s) for s in (signs, -signs))
    assert signed.mean() == 3 / 4
    assert np.maximum(signed, negated).mean() == 1


def test_tie_rules():
    X = on_a_line(0, 1, 2, 3, 4)
    assert CLASSES["thresholds"].fit(X, [1, -1, 1, -1, -1]).t == 0.5
    f = CLASSES["intervals"].fit(X, [1, -1, 1, 1, -1])
    assert (f.low, f.high) == (1.5, 3.5)
    assert CLASSES["rectangles"].fit(X, [1, -1, 1, 1, -1]).predict(X).tolist() == [-1, -1, 1, 1, -1]


@pytest.mark.parametrize("key", KEYS)
def test_fits_ignore_the_order_of_the_points(key):
    rng = np.random.default_rng(1)
    for _ in range(30):
        X, y, order = rng.integers(0, 6, (20, 2)), rng.choice([-1, 1], 20), rng.permutation(20)
        assert CLASSES[key].fit(X, y).sides == CLASSES[key].fit(X[order], y[order]).sides


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("start", [0.0, 1.0, -1e99, 0.1])
def test_neighbouring_floats_are_told_apart(key, start):
    after = np.nextafter(start, np.inf)
    X = on_a_line(start, after, np.nextafter(after, np.inf))
    for y in CLASSES[key].labelings(X):
        assert (CLASSES[key].realise(X, y).predict(X) == y).all()
        assert CLASSES[key].fit(X, y).errors(X, y) == 0


def heaviest_rectangle(X, weights):
    """The greatest weight in a rectangle, over every strip of a table of whole points."""
    table = np.zeros(X.max(axis=0) + 2, int)
    np.add.at(table, tuple(X.T + 1), weights)
    corner = table.cumsum(0).cumsum(1)
    strips = (corner[left:] - corner[left] for left in range(len(corner)))
    return max((strip - np.minimum.accumulate(strip, axis=1)).max() for strip in strips)


@pytest.mark.parametrize(("n", "sides"), [(600, (40, 40)), (600, (300, 900)), (3000, (150, 3000))])
@pytest.mark.parametrize("in_line", [False, True])
def test_the_heaviest_rectangle_among_many_points(n, sides, in_line):
    rng, F = np.random.default_rng(2), CLASSES["rectangles"]
    X, signs = rng.integers(0, sides, (n, 2)), rng.choice([-1, 1], (3, n))
    X = X[:, [0, 0]] if in_line else X
    for row, found in zip(signs, F.correlations(X, signs), strict=True):
        assert found == (2 * heaviest_rectangle(X, row) - row.sum()) / n
        fewest = row * (n + 1) - 1  # each point held costs a little
        assert fewest @ (F.fit(X, row).predict(X) > 0) == heaviest_rectangle(X, fewest)


def test_rectangles_take_a_population_of_the_most_points():
    rng, F = np.random.default_rng(3), CLASSES["rectangles"]
    cells = rng.permutation(160 * 160)[: F.limits["fit"]]
    table = np.column_stack(np.divmod(cells, 160))
    P = Population(table, rng.choice([-1, 1], len(table)))
    X, y = P.sample(50, rng)
    weights = np.r_[len(table) * y, -50 * P.y]
    most = heaviest_rectangle(np.vstack([X.astype(int), table]), weights) / (50 * len(table))
    assert F.deviation(X, y, P, side=1).upper == pytest.approx(
        np.mean(P.y > 0) - np.mean(y > 0) + most
    )


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("apart", [1e-9, 0.02])
def test_the_best_when_the_labels_almost_cancel(key, apart):
    P = GaussianMixture([[0, 0], [apart, 0]], [1, 1], [1, 1], [1, -1])
    assert P.risk(CLASSES[key].best(P)) == pytest.approx(scipy.stats.norm.sf(apart / 2), abs=1e-5)


@pytest.mark.parametrize("side", [2, 5, 1000])
def test_many_sign_vectors_at_once_match_the_best_of_all_labelings(side):
    rng, F = np.random.default_rng(side), CLASSES["rectangles"]
    X, signs = rng.integers(0, side, (25, 2)), rng.choice([-1, 1], (100, 25))
    assert F.correlations(X, signs) == pytest.approx((signs @ F.labelings(X).T).max(axis=1) / 25)
