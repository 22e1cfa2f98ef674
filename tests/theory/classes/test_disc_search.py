"""The search for the heaviest disc, against all labelings and against the sweep of every pair."""

import numpy as np
import pytest

from erm_gui.theory import CLASSES, GaussianMixture
from erm_gui.theory.classes.discs import search, shattering
from erm_gui.theory.classes.discs.sweep import Sweep, all_pairs
from erm_gui.theory.classes.half_planes.budget import Budget
from erm_gui.theory.geometry.polynomials import IntegerPoints

DISCS = CLASSES["discs"]


def on_a_circle(rng, n):
    angles = 7 * rng.random(n)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def on_whole_circles(rng, n):
    grid = np.mgrid[-75:76, -75:76].reshape(2, -1).T
    return rng.permutation(grid[np.isin((grid**2).sum(axis=1), [65**2, 5525])])[:n] / 10


SHAPES = {
    "normal": lambda rng, n: rng.normal(size=(n, 2)),
    "lattice": lambda rng, n: rng.integers(0, 2 + n**0.5, (n, 2)) / 10,
    "lattice but for rounding": lambda rng, n: rng.integers(0, 2 + n**0.5, (n, 2)) * 0.1,
    "line": lambda rng, n: rng.integers(0, 999, (n, 1)) * (1, 3) / 10,
    "line but for rounding": lambda rng, n: rng.normal(size=(n, 1)) * (1, 0.3),
    "slanted lines": lambda rng, n: rng.integers(0, (2, 999), (n, 2)) @ [[7, 0], [1, 2]] / 10,
    "circles": on_whole_circles,
    "circle but for rounding": on_a_circle,
    "rings but for rounding": lambda rng, n: on_a_circle(rng, n) * rng.integers(1, 3, (n, 1)),
    "heavy tails": lambda rng, n: np.exp(4 * rng.normal(size=(n, 2))),
}


@pytest.fixture
def always_search(monkeypatch):
    monkeypatch.setattr(search, "FEW", 2)
    monkeypatch.setattr(search, "EVENT_COST", 1e10)  # which leaves nothing for a whole sweep
    monkeypatch.setattr(search, "_TRIES", 1)


@pytest.mark.usefixtures("always_search")
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("most_left", [0, 24])
def test_it_finds_the_best_of_all_labelings(shape, most_left, monkeypatch):
    monkeypatch.setattr(search, "_MOST_LEFT", most_left)  # with 0, every stall starts afresh
    rng = np.random.default_rng(most_left)
    for n in (5, 12, 24):
        X = np.unique(SHAPES[shape](rng, n), axis=0)
        held, discs = DISCS.labelings(X) > 0, search.Search(IntegerPoints(X))
        for weights in rng.integers(-2, 3, (12, len(X))):
            inside = discs.heaviest(weights)
            assert weights @ inside == (held @ weights).max()
            assert (held == inside).all(axis=1).any()


@pytest.mark.usefixtures("always_search")
@pytest.mark.parametrize("shape", SHAPES)
def test_ties_go_to_the_first_disc_in_the_sweep(shape):
    rng = np.random.default_rng(1)
    X = np.unique(SHAPES[shape](rng, 130 if "rounding" not in shape else 70), axis=0)
    frame = IntegerPoints(X)
    for odds in ([0.5, 0, 0.5], [0.4, 0.2, 0.4], [0.9, 0, 0.1], [0.2, 0, 0.8]):
        weights = rng.choice([-1, 0, 1], len(X), p=odds)
        first = Sweep(frame).heaviest(weights, all_pairs(weights > 0), Budget(), np.inf)
        assert (search.Search(frame).heaviest(weights, in_order=True) == first).all()


@pytest.mark.parametrize("shape", ["normal", "lattice", "line", "heavy tails"])
def test_many_points_agree_with_the_sweep(shape):
    rng = np.random.default_rng(2)
    X, signs = SHAPES[shape](rng, 400), rng.choice([-1, 1], (8, 400))
    places, place = np.unique(X, axis=0, return_inverse=True)
    weights = np.column_stack([np.bincount(place.ravel(), row) for row in signs]).astype(np.int16)
    best = 2 * Sweep(IntegerPoints(places)).greatest(weights) - signs.sum(axis=1)
    assert DISCS.correlations(X, signs) == pytest.approx(best / 400)
    assert signs[0] @ DISCS.fit(X, signs[0]).predict(X) == best[0]


def test_a_planted_disc_is_found_among_the_most_points():
    X = np.random.default_rng(3).normal(size=(DISCS.limits["fit"], 2)).round(2)
    y = np.where(np.hypot(*(X - 0.3).T) < 1.0101, 1, -1)
    assert DISCS.fit(X, y).errors(X, y) == 0


@pytest.mark.parametrize("shape", SHAPES)
def test_a_guess_at_the_rim_does_not_change_the_disc(shape, monkeypatch):
    rng = np.random.default_rng(4)
    X = SHAPES[shape](rng, 60)
    y = DISCS.fit(X, rng.choice([-1, 1], len(X))).predict(X)
    guessed = shattering.realise(X, y)
    monkeypatch.setattr(shattering, "_MANY", len(X))
    assert repr(guessed) == repr(shattering.realise(X, y))


def test_running_out_of_work_is_a_refusal(monkeypatch):
    monkeypatch.setattr(search, "MOST_WORK", 1e5)
    rng = np.random.default_rng(5)
    with pytest.raises(ValueError, match="too many discs nearly tie"):
        DISCS.fit(rng.normal(size=(500, 2)), rng.choice([-1, 1], 500))


def test_columns_of_points_with_random_labels_are_within_the_budget():
    rng = np.random.default_rng([2000, 4])
    P = GaussianMixture([[0, 0]] * 2, [1, 1], [1, 1], [1, -1])
    X, y = P.sample(2000, rng)
    X[:, 0] = X[:, 0].round()
    assert DISCS.fit(X, y).errors(X, y) == DISCS.fit(X[:, ::-1], y).errors(X[:, ::-1], y)
