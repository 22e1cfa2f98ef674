from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize

from erm_gui.theory import CLASSES, Obstruction

F = CLASSES["half-planes"]
SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]
LATTICE = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=6)
AWKWARD = st.sampled_from([0.0, -0.0, 0.1, 0.2, 0.3, 0.1 + 0.2, 1 / 3, 1e100, -1e-300, 5e-324, 7.0])


def grid(k):
    return np.array(list(product(range(k), repeat=2)), dtype=float)


def separable(X, y):
    """Try the direction of each pair, turned a little, in fractions."""
    points = [(Fraction(repr(float(a))), Fraction(repr(float(b)))) for a, b in X]
    if len(set(y)) < 2:
        return True
    for (ax, ay), (bx, by) in product(set(points), repeat=2):
        dx, dy = bx - ax, by - ay
        keys = [(dx * (q - ay) - dy * (p - ax), dx * p + dy * q) for p, q in points]
        plus = min(key for key, label in zip(keys, y, strict=True) if label > 0)
        minus = max(key for key, label in zip(keys, y, strict=True) if label < 0)
        if plus > minus:
            return True
    return False


def check_every_labeling(X):
    X = np.array(X, dtype=float)
    rows = list(map(tuple, F.labelings(X).tolist()))
    assert len(rows) == len(set(rows)) == F.count(X)
    for y in map(np.array, product((1, -1), repeat=len(X))):
        proof = F.realise(X, y)
        assert isinstance(proof, Obstruction) == (tuple(y) not in rows)
        if isinstance(proof, Obstruction):
            held = list(proof.indices)
            assert not separable(X[held], y[held])
            smaller = np.array(list(combinations(range(len(X)), len(held) - 1)))
            for subset in smaller:
                assert tuple(y[subset]) in set(map(tuple, F.labelings(X[subset]).tolist()))
        else:
            assert (proof.predict(X) == y).all()


@pytest.mark.parametrize(
    ("X", "count"),
    [
        ([], 1),
        ([(2, 5)], 2),
        ([(0, 0), (1, 1)], 4),
        ([(0, 0), (1, 0), (0, 1)], 8),
        ([(0, 0), (1, 1), (2, 2)], 6),
        ([(0.1, 0.3), (0.2, 0.6), (0.3, 0.9)], 6),
        ([(0.1, 0.3), (0.2, 0.6), (0.1 + 0.2, 0.9)], 8),
        (SQUARE, 14),
        ([(1, 1), (1, 1)], 2),
        ([(0, 0), (100, 1), (200, 0)], 8),
        *((grid(k), count) for k, count in enumerate([2, 14, 58, 174, 402], 1)),
    ],
)
def test_known_counts(X, count):
    assert F.count(X) == len(F.labelings(X)) == count


def test_general_position_meets_covers_count():
    X = np.random.default_rng(0).normal(size=(200, 2))
    assert F.count(X) == 200**2 - 200 + 2
    assert len(np.unique(F.labelings(X[:40]), axis=0)) == 40**2 - 40 + 2


def test_ties_are_found_among_long_decimals():
    X = np.vstack([grid(9), [(np.pi, np.e)]])
    assert F.count(X) == F.count(grid(9)) + 2 * 81


@settings(max_examples=25, deadline=None)
@given(LATTICE)
def test_every_labeling_of_a_lattice_has_the_smallest_proof(X):
    check_every_labeling(X)


@settings(max_examples=40, deadline=None)
@given(st.lists(st.tuples(AWKWARD, AWKWARD), min_size=1, max_size=5))
def test_every_labeling_of_awkward_coordinates_has_the_smallest_proof(X):
    check_every_labeling(X)


@pytest.mark.parametrize(
    ("X", "y", "words", "spot"),
    [
        (SQUARE, [1, -1, 1, -1], "the segments ac and bd cross", (0.5, 0.5)),
        ([*SQUARE, (0.5, 0.5)], [1, -1, 1, -1, 1], "e lies between b and d", (0.5, 0.5)),
        ([*SQUARE, (1, 0)], [1, -1, 1, -1, 1], "b and e coincide", (1, 0)),
        (
            [(0, 0), (4, 0), (0, 4), (1, 1)],
            [-1, -1, -1, 1],
            "d lies inside the triangle abc",
            (1, 1),
        ),
    ],
)
def test_obstructions_in_words(X, y, words, spot):
    proof = F.realise(X, y)
    assert proof.reason.format(*("abcde"[i] for i in proof.indices)) == words
    assert proof.spot == spot


@pytest.mark.parametrize("seed", range(5))
def test_the_line_has_the_widest_margin(seed):
    X = np.random.default_rng(seed).normal(size=(40, 2))
    y = np.where(X @ (1, 2) > 0.3, 1, -1)
    f = F.realise(X, y)
    constraint = {"type": "ineq", "fun": lambda w: y * (X @ w[:2] - w[2]) - 1}
    w = minimize(lambda w: w[:2] @ w[:2], (1e2, 2e2, 30), constraints=constraint).x
    assert min(y * (X @ f.normal - f.offset)) == pytest.approx(1 / np.hypot(*w[:2]), rel=1e-4)
