"""Inequalities, combinations and the textbook classes, against oracles and published values."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from erm_gui.theory import CLASSES, HOME, Box, GaussianMixture, find_shattered, parse_class
from erm_gui.theory.geometry.rings import filled
from tests.theory.oracles import assert_proofs, brute_labelings, monomials, on_no_boundary

lattices = st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), min_size=1, max_size=5)
PARTS = [key for key in CLASSES if key != "polygons"]
trees = st.recursive(
    st.sampled_from(PARTS),
    lambda part: (
        st.tuples(st.sampled_from(["not", "signed"]), part)
        | st.tuples(st.sampled_from(["and", "or"]), part, part)
    ),
    max_leaves=3,
)


def text_of(tree):
    if isinstance(tree, str):
        return tree
    word, *parts = tree
    texts = [f"({text_of(part)})" for part in parts]
    return f"{word} {texts[0]}" if len(parts) == 1 else f" {word} ".join(texts)


def labelings_of(tree, points):
    if isinstance(tree, str):
        return brute_labelings(tree, points)
    word, *parts = tree
    first, *second = (labelings_of(part, points) for part in parts)
    if not second:
        return np.unique(-first if word == "not" else np.vstack([first, -first]), axis=0)
    join = np.minimum if word == "and" else np.maximum
    return np.unique(join(first[:, None], second[0]).reshape(-1, len(points)), axis=0)


def assert_contract(F, points, possible):
    X, signs = np.array(points, float), np.array(list(product((-1, 1), repeat=len(points))))
    assert sorted(F.labelings(X).tolist()) == possible.tolist()
    assert F.count(X) == len(possible) <= F.growth(len(X))
    assert F.shatters(X) == (len(possible) == len(signs))
    assert len(X) <= F.vc_dimension or not F.shatters(X)
    assert_proofs(F, points, possible)
    best = (signs @ possible.T).max(axis=1)
    assert F.correlations(X, signs) == pytest.approx(best / len(X))
    assert [F.fit(X, y).errors(X, y) for y in signs[::3]] == ((len(X) - best[::3]) // 2).tolist()


@settings(max_examples=60, deadline=None)
@given(trees, lattices)
def test_random_combinations_agree_with_brute_force(tree, points):
    assert_contract(parse_class(text_of(tree)), tuple(points), labelings_of(tree, tuple(points)))


@settings(max_examples=40, deadline=None)
@given(st.integers(0, 10**6), st.integers(0, 4), lattices)
def test_random_inequalities_agree_with_linear_programs(seed, parameters, points):
    rng, X = np.random.default_rng(seed), np.array(points, float)
    names = [f"x^{i}*y^{j}" for i in range(4) for j in range(4 - i)]
    rows = rng.integers(-2, 3, (1 + parameters, 10)) * (rng.random((1 + parameters, 10)) < 0.25)
    sums = [
        "+".join(f"{c}*{name}" for c, name in zip(row, names, strict=True) if c) for row in rows
    ]
    text = "+".join(f"{letter}*({s or 0})" for letter, s in zip("1abcd", sums, strict=False))
    values = monomials(X, 3) @ rows.T
    every = np.array(list(product((-1, 1), repeat=len(X))))
    possible = every[[on_no_boundary(values[:, 1:], y, values[:, 0]) for y in every]]
    F = parse_class(text + " > 0")
    assert F.vc_dimension == (np.linalg.matrix_rank(rows[1:]) if parameters else 0)
    assert_contract(F, points, possible)


def row(*xs):
    return [(x, 0) for x in xs]


def circle(n):
    return [(round(math.cos(t), 3), round(math.sin(t), 3)) for t in np.arange(n) * math.tau / n]


@pytest.mark.parametrize(
    ("text", "points", "count"),
    [
        ("interval-unions(2)", row(*range(5)), 31),
        ("interval-unions(2)", row(*range(8)), 163),
        ("intervals or intervals", row(*range(8)), 163),
        ("a < x < b", row(*range(12)), 79),
        ("polygons(2)", circle(5), 32),
        ("polygons(2)", circle(6), 62),
        ("polygons(3)", circle(7), 128),
        ("polygons(3)", circle(8), 254),
        ("stumps", [(1, 2), (2, 4), (3, 1), (4, 3)], 14),
        ("sine", row(4, 2, 1, 0.5, 0.25, 0.125), 64),
        ("sine", row(1, 2, 3, 4), 12),
        ("sine", row(*(float(f"1e-{k}") for k in range(1, 13))), 4096),
        ("y > a*x + b", [(0, 0), (1, 1), (2, 0)], 7),
    ],
)
def test_published_counts(text, points, count):
    F = parse_class(text)
    assert F.count(points) == count
    for y in F.labelings(points)[:: 1 + count // 20]:
        assert (F.realise(points, y).predict(points) == y).all()


@pytest.mark.parametrize(
    "text",
    [
        *("rays", "signed intervals", "interval-unions(3)", "origin-half-planes", "origin-discs"),
        *("conics", "polynomials(3)", "sine", "y > a*x + b", "a*x^2 + b*y^2 + c > 0", "not discs"),
    ],
)
def test_points_in_general_position_reach_an_exact_growth_function(text):
    F, X = parse_class(text), np.random.default_rng(1).uniform(-3, 3, (12, 2))
    assert F.growth_is_exact
    assert [F.count(X[:n]) for n in range(13)] == [F.growth(n) for n in range(13)]


def test_stumps_reach_their_growth_function():
    for order in ([1, 0], [1, 2, 0], [1, 3, 0, 2], [1, 3, 5, 0, 2, 4], [1, 3, 5, 7, 0, 2, 4, 6]):
        if len(order) != 3:
            assert CLASSES["stumps"].count([*enumerate(order)]) == CLASSES["stumps"].growth(
                len(order)
            )


@settings(max_examples=30, deadline=None)
@given(st.lists(st.integers(-300, 300), min_size=1, max_size=9))
def test_sine_agrees_with_a_walk_through_its_period(wholes):
    changes = np.unique([k / abs(m) for m in wholes if m for k in range(2 * abs(m) + 1)] + [0, 2])
    middles = (changes[1:] + changes[:-1]) / 2
    expected = np.unique(np.sin(np.pi * middles[:, None] * wholes) > 0, axis=0)
    found = CLASSES["sine"].labelings(row(*(m / 100 for m in wholes)))
    assert sorted((found > 0).tolist()) == expected.tolist()


@pytest.mark.parametrize("seed", range(4))
def test_sine_has_a_wave_for_each_labeling_of_points_with_long_decimals(seed):
    F, rng = CLASSES["sine"], np.random.default_rng(seed)
    x = rng.normal(size=8)
    assert all((F.realise(x, y).predict(x) == y).all() for y in F.labelings(x))
    assert (F.count(x), F.count([*x, 0]), F.count([*x, -x[0]])) == (256, 256, 256)


def test_sine_refuses_a_period_that_it_can_neither_walk_nor_cut_short():
    with pytest.raises(ValueError, match="fewer digits"):
        CLASSES["sine"].count(row(1, 2, 3, 4, 0.123456789))


@pytest.mark.parametrize(
    "text",
    [
        *("polygons(3)", "polynomials(3)", "polynomials(5)", "squares", "all-functions", "stumps"),
        *("discs or discs", "not discs and rectangles", "a*x^3 + b*y + c > x*y", "a < x < b"),
    ],
)
def test_the_picture_gives_the_labeling(text):
    F, rng = parse_class(text), np.random.default_rng(2)
    X, probes = rng.uniform(-2.8, 2.8, (9, 2)).round(2), rng.uniform(-3, 3, (400, 2))
    for y in rng.permutation(F.labelings(X))[:15]:
        rings = (f := F.realise(X, y)).region(HOME.grown(2.2))
        assert (filled(rings, X) == (y > 0)).all()
        assert np.mean(filled(rings, probes) != (f.predict(probes) > 0)) < 0.02


def test_a_square_is_square():
    F, X = CLASSES["squares"], np.random.default_rng(3).uniform(-3, 3, (9, 2))
    for y in F.labelings(X)[1:]:
        left, right, bottom, top = F.realise(X, y).sides
        assert right - left == pytest.approx(top - bottom)


def test_a_combination_lays_its_parts_over_its_box():
    F, X = parse_class("not grid-histograms(2)"), [(10, 10), (11, 11)]
    assert (F.count(X), F.configured(box=Box(9, 12, 9, 12)).count(X)) == (2, 4)


@pytest.mark.parametrize("text", ["rays", "stumps", "signed intervals", "interval-unions(3)"])
def test_no_member_on_a_fine_grid_passes_the_deviation_or_the_best(text):
    P = GaussianMixture([[-1, 1], [0.5, 0], [2, -1]], [0.6, 0.8, 0.4], [3, 3, 1], [1, -1, 1])
    F, (X, y) = parse_class(text), P.sample(25, np.random.default_rng(4))
    most = least = 0
    for axis in (0, 1) if text == "stumps" else (0,):
        cuts = np.sort(np.r_[np.linspace(-9, 9, 3000), X[:, axis] - 1e-9, X[:, axis] + 1e-9])
        normal = np.vectorize(math.erf)((cuts[:, None] - P.means[:, axis]) / P.sigmas / 2**0.5)
        mass = (normal + 1) / 2 @ (P.weights * P.labels)
        excess = (X[:, axis] < cuts[:, None]) @ y / len(y) - mass
        nothing = P.weights[P.labels > 0].sum()
        gaps = (sign * (nothing - np.mean(y > 0)) + gain(text, sign * excess) for sign in (1, -1))
        most, least = max(most, *gaps), max(least, gain(text, mass))
    found = F.deviation(X, y, P, rtol=1e-4)
    assert found.lower - 1e-5 <= most <= found.upper + 1e-9
    assert P.risk(F.best(P)) == pytest.approx(nothing - least, abs=2e-5)


def gain(text, below):
    """Return the most that a member collects, given the running total `below` each cut."""
    starts = {"rays": [(-1, 1)], "interval-unions(3)": [(-1, 6)]}
    turns = 1 if text == "stumps" else 2
    best = -np.inf
    for label, changes in starts.get(text, [(-1, turns), (1, turns)]):
        inside = (label * (-1) ** np.arange(changes + 1)) > 0
        totals = np.zeros(changes + 1)
        for step in np.diff(below):
            totals = np.maximum.accumulate(totals) + step * inside
        best = max(best, totals.max())
    return best


NAMED = [*CLASSES, "polygons(4)", "interval-unions(5)", "grid-histograms(3)", "polynomials(1)"]


@pytest.mark.parametrize("text", NAMED)
@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_a_set_of_full_size(text, seed):
    F = parse_class(text)
    found = find_shattered(F, seed)
    assert found.at_least == min(F.vc_dimension, F.limits["shatter"], 16)
    assert F.shatters(found.shattered) and F.vc_reason


@pytest.mark.parametrize(
    ("text", "low", "high", "conclusion"),
    [
        ("intervals or intervals", 4, 4, "is 4"),
        ("rays or intervals", 3, 3, "is 3"),
        ("x > a and y > b", 2, 5, "is at least 2 and at most 5"),
        ("sine and x > 100", 0, None, "is at least 0"),
        ("not sine", 12, None, "is infinite"),
    ],
)
def test_only_what_is_proved_is_claimed(text, low, high, conclusion):
    found = find_shattered(parse_class(text))
    assert (found.at_least, found.at_most) == (low, high)
    assert found.conclusion.endswith(conclusion)
    assert [claim.is_proof for claim in found.claims][:2] == [True, False]
