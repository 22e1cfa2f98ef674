"""Discs, conics and convex polygons, against linear programs and brute force."""

from itertools import product
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import quad
from scipy.optimize import linprog
from scipy.stats import norm

from erm_gui.theory import CLASSES, HOME, GaussianMixture, Obstruction
from erm_gui.theory.classes.discs import Disc

DISCS, CONICS, POLYGONS = CLASSES["discs"], CLASSES["conics"], CLASSES["convex-polygons"]
each_class = pytest.mark.parametrize("F", [DISCS, CONICS, POLYGONS], ids=lambda F: F.name)
AWKWARD = st.sampled_from([0.0, 0.1, 0.2, 0.3, 0.1 + 0.2, 1 / 3, 1e100, -1e-300, 5e-324, 7.0])


def feasible(F, X, y):
    if F is POLYGONS:
        hull = np.vstack([X[y > 0].T, np.ones((y > 0).sum())])
        return not hull.size or not any(
            linprog(np.zeros(hull.shape[1]), A_eq=hull, b_eq=[*x, 1]).success for x in X[y < 0]
        )
    a, b = X.T
    curved = [a * a + b * b] if F is DISCS else [a * a, a * b, b * b]
    A = -y[:, None] * np.column_stack([np.ones(len(X)), a, b, *curved])
    ranges = [(None, None)] * (A.shape[1] - 1) + [(None, -1 if F is DISCS else None)]
    return linprog(np.zeros(A.shape[1]), A, -np.ones(len(X)), bounds=ranges).success


def rows(F, X):
    found = list(map(tuple, F.labelings(X).tolist()))
    assert len(found) == len(set(found))
    return set(found)


def check_proofs(F, X):
    possible = rows(F, X)
    for y in map(np.array, product((1, -1), repeat=len(X))):
        proof = F.realise(X, y)
        assert isinstance(proof, Obstruction) == (tuple(y) not in possible)
        if not isinstance(proof, Obstruction):
            assert (proof.predict(X) == y).all()
            assert all(np.isfinite(ring).all() for ring in proof.region(HOME))
            continue
        held = list(proof.indices)
        assert "{" not in proof.reason.format(*held)
        assert tuple(y[held]) not in rows(F, X[held])
        for rest in ([i for i in held if i != spare] for spare in held):
            assert tuple(y[rest]) in rows(F, X[rest])


@each_class
@pytest.mark.parametrize("seed", range(3))
def test_lattice_labelings_agree_with_linear_programs(F, seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 4, (9 if F is CONICS else 6, 2)).astype(float)
    possible = rows(F, X)
    for y in rng.choice((1, -1), (40, len(X))):
        assert feasible(F, X, y) == (tuple(y) in possible)


@each_class
@settings(max_examples=10, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=3, max_size=6))
def test_every_labeling_of_a_lattice_has_a_minimal_proof(F, X):
    check_proofs(F, np.array(X, dtype=float))


@each_class
@settings(max_examples=8, deadline=None)
@given(st.lists(st.tuples(AWKWARD, AWKWARD), min_size=1, max_size=4))
def test_every_labeling_of_awkward_coordinates_has_a_minimal_proof(F, X):
    check_proofs(F, np.array(X))


@pytest.mark.parametrize(("F", "n"), [(DISCS, 6), (CONICS, 7)])
def test_every_labeling_in_general_position_has_a_minimal_proof(F, n):
    check_proofs(F, np.random.default_rng(1).normal(size=(n, 2)).round(2))


@pytest.mark.parametrize("n", [0, 1, 3, 4, 7, 12])
def test_general_position_attains_the_growth_function(n):
    X = np.random.default_rng(n).normal(size=(n, 2))
    assert DISCS.count(X) == DISCS.growth(n) == sum(comb(n, j) for j in range(4))
    assert CONICS.count(X) == CONICS.growth(n)
    parabola = np.column_stack([np.arange(n), np.arange(n) ** 2])
    assert POLYGONS.count(parabola) == POLYGONS.growth(n) == 2**n


def test_known_counts():
    assert DISCS.count([(0, 0), (4, 0), (0, 4), (1, 1)]) == 15
    assert DISCS.count([(0, 0), (1, 0), (1, 1), (0, 1)]) == 14
    assert DISCS.count([(k / 10, 3 * k / 10) for k in range(30)]) == 30 * 31 // 2 + 1
    assert DISCS.count(np.random.default_rng(0).normal(size=(30, 2))) == 4526
    assert CONICS.count([(5, 0), (4, 3), (3, 4), (0, 5), (-3, 4), (0, -5)]) == 62
    assert CONICS.count([(k, 0) for k in range(4)]) == 14


def inside(rings, point):
    """The even-odd rule."""
    a = np.vstack(rings) - point
    b = np.vstack([np.roll(ring, 1, axis=0) for ring in rings]) - point
    spans = (a[:, 1] > 0) != (b[:, 1] > 0)
    return (spans & ((a[:, 0] * b[:, 1] > a[:, 1] * b[:, 0]) == (b[:, 1] > 0))).sum() % 2 == 1


@each_class
def test_the_drawn_region_holds_just_the_positive_points(F):
    X = np.array([(-2, -1.5), (2, -1), (2.5, 1.5), (-1.5, 2), (0.2, 0.1)])
    for y in F.labelings(X):
        rings = F.realise(X, y).region(HOME)
        assert [bool(rings) and inside(rings, x) for x in X] == (y > 0).tolist()


@pytest.mark.parametrize("kind", ["lattice", "wide lattice", "tall", "normal", "circle", "line"])
@pytest.mark.parametrize("n", [1, 2, 5, 16])
def test_the_best_disc_is_the_best_of_all_labelings(kind, n):
    rng = np.random.default_rng(n)
    t = rng.random(n) * 7
    X = {
        "lattice": rng.integers(0, 4, (n, 2)),
        "wide lattice": np.vstack([rng.integers(0, 4, (n - 1, 2)), [(np.pi, 9)]]),
        "tall": rng.integers(0, 4, (n, 2)) * (1, 10**6) + rng.integers(0, 2, (n, 2)),
        "normal": rng.normal(size=(n, 2)),
        "circle": np.column_stack([np.cos(t), np.sin(t)]),
        "line": np.column_stack([t, t / 3]),
    }[kind]
    signs = rng.choice((1, -1), (40, n))
    best = (signs @ DISCS.labelings(X).T).max(axis=1)
    assert DISCS.correlations(X, signs) == pytest.approx(best / n)
    assert [n - 2 * DISCS.fit(X, y).errors(X, y) for y in signs[:12]] == best[:12].tolist()


@pytest.mark.parametrize("radius", [0.5, 3, 6999, 7001, 1e7])
def test_the_mass_of_a_disc_agrees_with_quadrature(radius):
    P = GaussianMixture([(0, 0)], [0.7], [1], [1])
    centre = radius + 0.3

    def strip(y):
        half = np.sqrt(radius**2 - y**2)
        return norm.pdf(y, 0, 0.7) * (
            norm.cdf(centre + half, 0, 0.7) - norm.cdf(centre - half, 0, 0.7)
        )

    reach = min(radius, 6)
    mass = Disc((centre, 0), radius**2).positive_mass(P)
    assert mass == pytest.approx([quad(strip, -reach, reach)[0]], abs=1e-7)
