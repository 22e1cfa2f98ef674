"""What every entry of CLASSES promises, against brute force on lattices, where ties abound."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from erm_gui.theory import CLASSES, HOME, GaussianMixture, Obstruction, Population, bounds
from tests.theory.oracles import ORACLES, assert_proofs, brute_labelings


def offering(task):
    return pytest.mark.parametrize("key", [key for key, F in CLASSES.items() if task in F.limits])


ARRANGEMENTS = {
    "one point": ((1, 1),),
    "all equal": ((1, -1),) * 3,
    "upright line": ((1, 0), (1, 2), (1, -1), (1, 1)),
    "slanted line": ((0, 0), (2, 1), (-2, -1), (4, 2), (2, 1)),
    "diamond and centre": ((1, 0), (0, 1), (-1, 0), (0, -1), (0, 0)),
    "square and more": ((0, 0), (2, 0), (2, 2), (0, 2), (1, 0), (-1, 1)),
    "scatter": ((-2, 1), (0, -2), (2, -1), (1, 2), (0, 0), (-1, -1)),
}
arrangements = pytest.mark.parametrize("points", ARRANGEMENTS.values(), ids=ARRANGEMENTS)

BLOBS = GaussianMixture([[-1, 0], [1, 0.5], [2, -1]], [1, 0.8, 0.4], [3, 3, 1], [1, -1, 1])
NOISE = GaussianMixture([[0, 0], [0, 0]], [1, 1], [1, 1], [1, -1])
ONE_LABEL = GaussianMixture([[0, 0]], [1], [1], [-1])
mixtures = pytest.mark.parametrize("P", [BLOBS, NOISE, ONE_LABEL], ids=["blobs", "noise", "one"])


def all_signs(n):
    return np.array(list(product((-1, 1), repeat=n)))


def gap(f, X, y, P):
    return P.risk(f) - f.errors(X, y) / len(X)


def test_every_class_has_an_oracle():
    assert set(CLASSES) == set(ORACLES)


@offering("shatter")
@arrangements
def test_labelings_are_those_of_brute_force_once_each(key, points):
    F, expected = CLASSES[key], brute_labelings(key, points)
    assert sorted(F.labelings(points).tolist()) == expected.tolist()
    assert F.count(points) == len(expected) <= F.growth(len(points))


@offering("shatter")
@arrangements
def test_each_labeling_has_a_classifier_or_a_smallest_obstruction(key, points):
    assert_proofs(CLASSES[key], points, brute_labelings(key, points))


@offering("shatter")
def test_no_points_have_one_labeling(key):
    F = CLASSES[key]
    assert F.labelings([]).shape == (1, 0)
    assert F.count([]) == F.growth(0) == 1
    assert not isinstance(F.realise([], []), Obstruction)


@pytest.mark.parametrize("key", [key for key, F in CLASSES.items() if not F.box])
@pytest.mark.parametrize("exponent", [-200, -1, 90])
def test_counts_and_proofs_ignore_the_scale(key, exponent):
    points = ARRANGEMENTS["square and more"]
    X = [[float(f"{3 * value}e{exponent}") for value in point] for point in points]
    expected = brute_labelings(key, points)
    assert CLASSES[key].count(X) == len(expected)
    for y in expected[::3]:
        assert (CLASSES[key].realise(X, y).predict(X) == y).all()


@offering("fit")
@arrangements
def test_fits_and_correlations_are_exact(key, points):
    F, signs = CLASSES[key], all_signs(len(points))
    best = (signs @ brute_labelings(key, points).T).max(axis=1)
    assert F.correlations(points, signs) == pytest.approx(best / len(points), abs=1e-12)
    errors = [F.fit(points, y).errors(points, y) for y in signs]
    assert errors == ((len(points) - best) // 2).tolist()


@pytest.mark.parametrize(
    "key", [key for key, F in CLASSES.items() if {"fit", "shatter"} <= set(F.limits)]
)
@settings(max_examples=25, deadline=None)
@given(st.integers(0, 10**6), st.integers(1, 24), st.integers(1, 9))
def test_fitting_agrees_with_the_labelings_on_larger_lattices(key, seed, n, width):
    F, rng = CLASSES[key], np.random.default_rng(seed)
    n = min(n, F.limits["shatter"], 12 if F.vc_dimension > 5 else n)
    X, signs = rng.integers(0, width, (n, 2)) / 10, rng.choice([-1, 1], (5, n))
    best = (signs @ F.labelings(X).T).max(axis=1)
    assert F.correlations(X, signs) == pytest.approx(best / n, abs=1e-12)
    assert F.fit(X, signs[0]).errors(X, signs[0]) == (n - best[0]) // 2


@offering("deviation")
@arrangements
def test_the_deviation_from_a_population_is_exact(key, points):
    F, rng = CLASSES[key], np.random.default_rng(len(points))
    places, possible = np.array(points, float), brute_labelings(key, points)
    for _ in range(4):
        rows, labels = rng.integers(0, len(places), 9), rng.choice([-1, 1], 9)
        P, drawn = Population(places[rows], labels), rng.integers(0, 9, 5)
        wrong = possible[:, rows] != labels
        gaps = wrong.mean(axis=1) - wrong[:, drawn].mean(axis=1)
        for side, expected in ((1, gaps.max()), (-1, -gaps.min()), (0, np.abs(gaps).max())):
            d = F.deviation(P.X[drawn], P.y[drawn], P, side=side)
            assert d.lower == d.upper == pytest.approx(expected, abs=1e-12)
        assert P.risk(F.best(P)) == pytest.approx(wrong.mean(axis=1).min())


@offering("deviation")
@mixtures
@pytest.mark.parametrize("n", [1, 7, 60])
def test_the_deviation_is_bracketed_and_attained(key, P, n):
    F, rng = CLASSES[key], np.random.default_rng(n)
    X, y = P.sample(n, rng)
    X = X.round(1)
    rivals = [F.fit(X, signs) for signs in (y, -y, *rng.choice([-1, 1], (6, n)))] + [F.best(P)]
    gaps = np.array([gap(f, X, y, P) for f in rivals])
    found = {side: F.deviation(X, y, P, rtol=0.01, side=side) for side in (-1, 0, 1)}
    for side, d in found.items():
        measure = abs if side == 0 else lambda value, side=side: side * value
        assert measure(gap(d.witness, X, y, P)) == pytest.approx(d.lower, abs=1e-9)
        assert 0 <= d.upper - d.lower <= 0.01 * abs(d.lower) + 1e-9
        assert measure(gaps).max() <= d.upper + 1e-9
    assert max(found[1].lower, found[-1].lower) <= found[0].upper + 1e-9
    assert found[0].lower <= max(found[1].upper, found[-1].upper) + 1e-9


@offering("deviation")
@mixtures
def test_no_fit_beats_the_best_in_the_class(key, P):
    F = CLASSES[key]
    fitted = F.fit(*P.sample(500, np.random.default_rng(0)))
    assert P.bayes_risk - 2e-5 <= P.risk(F.best(P)) <= P.risk(fitted) + 1e-5


@offering("fit")
def test_risks_and_pictures_agree_with_predictions(key):
    rng = np.random.default_rng(3)
    n = 60 if CLASSES[key].limits["fit"] >= 60 else 5 if key == "sine" else 12
    f = CLASSES[key].fit(*BLOBS.sample(n, rng))
    if n == 60 or key == "squares":
        X, y = BLOBS.sample(100_000, rng)
        assert BLOBS.risk(f) == pytest.approx(f.errors(X, y) / len(X), abs=0.007)
    probes = rng.uniform([-4, -3], [4, 3], (2000, 2))
    x, height = probes.T[:, :, None]
    crossings = np.zeros(len(probes), int)
    for ring in f.region(HOME):
        (x0, y0), (x1, y1) = ring.T, np.roll(ring, 1, axis=0).T
        left = ((x1 - x0) * (height - y0) - (y1 - y0) * (x - x0)) * (y1 - y0) > 0
        crossings += (((y0 > height) != (y1 > height)) & left).sum(axis=1)
    assert np.mean((crossings % 2 == 1) != (f.predict(probes) > 0)) < 0.002


@pytest.mark.parametrize("key", CLASSES)
def test_growth_respects_the_vc_dimension(key):
    F = CLASSES[key]
    for n in range(20):
        assert 1 <= F.growth(n) <= min(bounds.sauer_sum(n, F.vc_dimension), F.size or math.inf)
        if F.growth_is_exact:
            assert (F.growth(n) == 2**n) == (n <= F.vc_dimension)


@pytest.mark.parametrize("key", CLASSES)
@pytest.mark.parametrize("task", ["shatter", "fit", "deviation"])
def test_too_many_points_are_refused_with_the_reason(key, task):
    F = CLASSES[key]
    n = F.limits.get(task, 0) + 1
    X, y = np.zeros((n, 2)), np.ones(n, np.int8)
    call = {"shatter": F.realise, "fit": F.fit, "deviation": lambda *s: F.deviation(*s, NOISE)}
    with pytest.raises(ValueError, match="stops at" if task in F.limits else "not available"):
        call[task](X, y)


@offering("fit")
@pytest.mark.parametrize(
    ("X", "y"),
    [([], []), ([[0, np.nan]], [1]), ([[0, 0]], [0]), ([[0, 0]], [1, 1]), ([[0, 0, 0]], [1])],
)
def test_bad_samples_are_refused(key, X, y):
    with pytest.raises(ValueError, match=r"point|labels|coordinates"):
        CLASSES[key].fit(X, y)
