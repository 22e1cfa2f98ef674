"""Fitting, Rademacher maxima and the deviation, against brute force in whole numbers."""

import contextlib
from fractions import Fraction
from itertools import combinations, product
from math import lcm

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, special

from erm_gui.theory import CLASSES, GaussianMixture, Population
from erm_gui.theory.classes.half_planes import HalfPlane, cutting, deviation, fitting, search
from erm_gui.theory.classes.half_planes.budget import Budget

F = CLASSES["half-planes"]


def pair_lines(X):
    """Yield two points, and the labelings of the lines next to the one through them."""
    rationals = [Fraction(repr(v)) for v in X.ravel().tolist()]
    scale = lcm(*(r.denominator for r in rationals))
    Z = np.array([int(r * scale) for r in rationals], dtype=object).reshape(-1, 2)
    seen = set()
    for i, j in combinations(range(len(Z)), 2):
        d = Z[j] - Z[i]
        if not d.any() or (i, j) in seen:
            continue
        across, along = (Z - Z[i]) @ (d[::-1] * (-1, 1)), (Z - Z[i]) @ d
        on = across == 0
        seen.update(combinations(np.flatnonzero(on).tolist(), 2))
        cuts = [along >= cut for cut in set(along[on])]
        yield i, j, np.array([(across > 0) | on & s for cut in cuts for s in (cut, ~cut)]) * 2 - 1


def best_scores(X, W):
    """Return the greatest Σ w f(x) for each row of W."""
    labelings = np.vstack([np.ones((1, len(X)), int), *(rows for *_, rows in pair_lines(X))])
    return np.abs(W @ labelings.T).max(axis=1)


def lattice(rng, n, side=5):
    return rng.integers(-side // 2, side // 2 + 1, (n, 2)).astype(float)


def on_line(slope, intercept=0.0):
    return lambda rng, n: rng.normal(size=(n, 1)) * (1, slope) + (0, intercept)


def nudged(X, rng):
    return X + np.spacing(X) * rng.integers(-2, 3, X.shape)


ARRANGEMENTS = {
    "general": lambda rng, n: rng.normal(size=(n, 2)),
    "lattice": lattice,
    "tenths": lambda rng, n: lattice(rng, n, 9) / 10,
    "nearly tenths": lambda rng, n: lattice(rng, n, 13) * 0.1,
    "thirds": lambda rng, n: lattice(rng, n) / 3,
    "far lattice": lambda rng, n: lattice(rng, n) + 1e14,
    "sparse lattice": lambda rng, n: lattice(rng, n) @ [[1234567, 89], [7, 7654321]],
    "rounded": lambda rng, n: rng.normal(size=(n, 2)).round(1),
    "columns": lambda rng, n: np.c_[rng.integers(3, size=n), rng.normal(size=n)],
    "rows": lambda rng, n: np.c_[rng.normal(size=n), rng.integers(4, size=n) / 10],
    "repeated": lambda rng, n: rng.normal(size=(6, 2))[rng.integers(6, size=n)],
    "nearly repeated": lambda rng, n: nudged(rng.normal(size=(4, 2))[rng.integers(4, size=n)], rng),
    "one cluster": lambda rng, n: nudged(np.full((n, 2), 0.7), rng),
    "level": on_line(0, 0.3),
    "upright": lambda rng, n: on_line(0, 0.3)(rng, n)[:, ::-1],
    "diagonal": on_line(-1),
    "decimal line": lambda rng, n: (rng.integers(30, size=(n, 1)) * (1, 3) + (0, 7)) / 10,
    "nearly in line": on_line(0.3, 1),
    "doubled": on_line(2),
    "line and cloud": lambda rng, n: np.r_[
        on_line(1)(rng, n - n // 4), rng.normal(size=(n // 4, 2))
    ],
    "near line and cloud": lambda rng, n: np.r_[on_line(3)(rng, n - 2), rng.normal(size=(2, 2))],
    "circle": lambda rng, n: np.exp(2j * np.pi * np.arange(n) / n).view(float).reshape(n, 2),
    "units": lambda rng, n: rng.normal(size=(n, 2)) * (900, 1e-9) + (4500, 0),
    "tiny": lambda rng, n: lattice(rng, n) * 5e-324,
    "small": lambda rng, n: rng.normal(size=(n, 2)) * 1e-200,
    "huge": lambda rng, n: rng.normal(size=(n, 2)) * 1e99,
    "all scales": lambda rng, n: rng.normal(size=(n, 2)) * 10.0 ** rng.integers(-300, 99, (n, 1)),
    "mixed scales": lambda rng, n: rng.normal(size=(n, 2)) * 10.0 ** rng.integers(-323, 99, (n, 2)),
    "powers": lambda rng, n: lattice(rng, n) * 10.0 ** rng.integers(0, 20, (n, 2)),
    "counts": lambda rng, n: np.exp(3 * rng.normal(size=(n, 2))).round(),
    "parabola": lambda rng, n: np.exp(4 * rng.normal(size=(n, 1))) ** (1, 2),
    "outlier": lambda rng, n: np.r_[lattice(rng, n - 1), [[1e30, 3e29]]],
    "heavy tails": lambda rng, n: rng.standard_cauchy((n, 2)) ** 3,
}

BLOBS = GaussianMixture([[-1, 0], [1, 0.5]], [1, 0.8], [1, 1], [-1, 1])
XOR = GaussianMixture([[1, 1], [-1, -1], [1, -1], [-1, 1]], [0.6] * 4, [1] * 4, [1, 1, -1, -1])
NOISE = GaussianMixture([[0, 0]] * 2, [1, 1], [1, 1], [1, -1])
ONE_LABEL = GaussianMixture([[0, 0]], [1], [1], [1])
TIGHT = GaussianMixture([[-3, 0], [3, 1], [0, 2]], [1e-3, 1e-2, 1], [2, 2, 1], [1, -1, 1])
MIXTURES = {"blobs": BLOBS, "xor": XOR, "noise": NOISE, "one label": ONE_LABEL, "tight": TIGHT}


@pytest.mark.parametrize("name", ARRANGEMENTS)
@pytest.mark.parametrize("n", [2, 3, 7, 24])
def test_fit_and_correlations_match_brute_force(name, n):
    rng = np.random.default_rng(n)
    X = ARRANGEMENTS[name](rng, n)
    signs = rng.choice([-1, 1], (8, n))
    expected = best_scores(X, signs)
    assert [y @ F.fit(X, y).predict(X) for y in signs] == expected.tolist()
    assert F.correlations(X, signs) == pytest.approx(expected / n)


@given(st.lists(st.tuples(*[st.integers(-3, 3)] * 2, st.integers(-(10**10), 10**10)), min_size=1))
def test_large_whole_weights_are_maximised(rows):
    X, weights = np.array(rows)[:, :2] / 10, np.array(rows)[:, 2]
    assert weights @ F._maximise(X, weights).predict(X) == best_scores(X, weights[None])[0]


@given(st.lists(st.tuples(*[st.floats(-1e100, 1e100)] * 2, st.booleans()), min_size=1, max_size=8))
def test_any_floats_are_fitted_exactly(rows):
    X, y = np.array(rows)[:, :2], np.array(rows)[:, 2].astype(int) * 2 - 1
    assert y @ F.fit(X, y).predict(X) == best_scores(X, y[None])[0]


@pytest.fixture
def only_cutting(monkeypatch):
    monkeypatch.setattr(search, "USUAL_WORK", 0)
    monkeypatch.setattr(search, "LEAST_TRIAL", -1)
    monkeypatch.setattr(cutting, "often_in_line", lambda X: False)


@pytest.mark.usefixtures("only_cutting")
@pytest.mark.parametrize("name", ARRANGEMENTS)
@pytest.mark.parametrize("n", [3, 4, 9, 26])
def test_cutting_matches_brute_force(name, n):
    rng = np.random.default_rng(n)
    X, W = ARRANGEMENTS[name](rng, n).copy(), rng.choice([-1, 1], (12, n))
    W[8:] *= rng.integers(10**10, size=(4, n))
    assert [w @ F._maximise(X, w).predict(X) for w in W] == best_scores(X, W).tolist()


@given(st.lists(st.tuples(*[st.floats(-1e100, 1e100)] * 2, st.booleans()), max_size=8))
def test_cutting_is_exact_on_any_floats(rows):
    rows = np.array([*rows, (0, 0, 1), (1, 0, 0), (0, 1, 1)], dtype=float)
    X, weights = fitting.merged(rows[:, :2].copy(), rows[:, 2] * 2 - 1)
    if len(X) > 2 and search.whitened(X):
        score, (a, b, c) = cutting.beat(X, weights, -1.0, Budget())
        assert weights @ HalfPlane((a, b), c).predict(X) == score
        assert abs(score) == best_scores(X, weights[None])[0]


@pytest.mark.usefixtures("only_cutting")
@pytest.mark.parametrize("name", ["circle", "parabola"])
def test_cutting_finds_the_best_arc_of_a_convex_curve(name):
    rng = np.random.default_rng(0)
    X = ARRANGEMENTS[name](rng, 300)
    X = X if name == "circle" else np.sort(X, axis=0)
    for pair in range(0, 298, 15):  # with a total of 0, an arc scores twice its weight
        w = np.arange(300) % 2 * 2 - 1
        w[pair : pair + 2] = 9, 9
        w[pair + 2] -= w.sum()
        sums = np.r_[0, w.cumsum()]
        assert w @ F._maximise(X, w).predict(X) == 2 * np.ptp(sums)


def risks(P, angles, offsets):
    z = np.cos(angles)[..., None] * P.means[:, 0] + np.sin(angles)[..., None] * P.means[:, 1]
    return special.ndtr(-P.labels * (z - offsets[..., None]) / P.sigmas) @ P.weights


def brute_deviation(X, y, P):
    """Take lines through two points, through one point on a grid of angles, and a grid of lines."""
    n, gaps = len(X), [0.0]
    for i, j, labelings in pair_lines(X):
        angle = np.arctan2(X[j, 0] - X[i, 0], X[i, 1] - X[j, 1])
        risk = risks(P, angle, X[i] @ (np.cos(angle), np.sin(angle)))
        gaps.append(np.abs((labelings != y).mean(axis=1) - risk).max())
    angles = np.linspace(0.0001, np.pi, 1500)[:, None]
    heights = np.cos(angles) * X[:, 0] + np.sin(angles) * X[:, 1]
    grid = np.tile(np.r_[np.linspace(-5, 5, 60), 99], (len(angles), 1))
    offsets = np.hstack([heights - 1e-9, heights + 1e-9, grid])
    errors = ((heights[:, None] > offsets[..., None]) != (y > 0)).sum(axis=2)
    return max(*gaps, np.abs(errors / n - risks(P, angles, offsets)).max())


def check_bracket(X, y, P, rtol):
    d, reached = F.deviation(X, y, P, rtol), brute_deviation(X, y, P)
    assert d.lower == pytest.approx(abs(P.risk(d.witness) - d.witness.errors(X, y) / len(X)))
    assert reached <= d.upper <= (1 + rtol) * d.lower


@pytest.mark.parametrize("name", MIXTURES)
@pytest.mark.parametrize(("n", "rtol"), [(1, 1e-4), (2, 1), (4, 1e-6), (5, 0.01), (20, 1e-3)])
def test_deviation_brackets_brute_force(name, n, rtol):
    check_bracket(*MIXTURES[name].sample(n, np.random.default_rng(n)), MIXTURES[name], rtol)


TIED = ["lattice", "nearly tenths", "thirds", "repeated", "nearly repeated", "one cluster", "level"]


@pytest.mark.parametrize("name", [*TIED, "decimal line", "doubled", "line and cloud"])
def test_deviation_is_bracketed_on_ties(name):
    rng = np.random.default_rng(0)
    X = ARRANGEMENTS[name](rng, 14)
    check_bracket(X, rng.choice([-1, 1], 14), BLOBS, 0.05 if name == "one cluster" else 1e-3)


def pivot_scores(X, W):
    """Return the same as `best_scores` for points in general position, in O(n² log n)."""
    best = np.abs(W.sum(axis=1))
    for i in range(len(X)):
        others, d = np.delete(W, i, axis=1), np.delete(X, i, axis=0) - X[i]
        steps = (others * np.sign(d[:, 0]).astype(int))[:, np.argsort(d[:, 1] / d[:, 0])]
        sides = np.abs(steps.sum(axis=1, keepdims=True) - 2 * steps.cumsum(axis=1))
        best = np.maximum(best, sides.max(axis=1) + np.abs(W[:, i]))
    return best


@pytest.mark.parametrize("name", MIXTURES)
def test_large_samples_match_a_sweep_about_each_point(name):
    rng = np.random.default_rng(1)
    X, y = MIXTURES[name].sample(900, rng)
    signs = np.vstack([y, rng.choice([-1, 1], (3, 900))])
    expected = pivot_scores(X, signs)
    assert 900 - 2 * F.fit(X, y).errors(X, y) == expected[0]
    assert F.correlations(X, signs) == pytest.approx(expected / 900)  # a search for each
    assert F.correlations(X, np.tile(signs, (9, 1)))[-4:] == pytest.approx(expected / 900)


WIDE = {
    "log-normal": lambda rng, n: np.exp(4 * rng.normal(size=(n, 2))),
    "ten scales": lambda rng, n: rng.normal(size=(n, 2)) * 10.0 ** rng.integers(0, 10, (n, 2)),
    "sentinels": lambda rng, n: np.r_[rng.normal(size=(n - 2, 2)), [[1e12, 1], [0, -1e12]]],
}


@pytest.mark.parametrize("name", WIDE)
def test_points_on_many_scales_match_a_sweep_about_each_point(name):
    rng = np.random.default_rng(1)
    X, signs = WIDE[name](rng, 900), rng.choice([-1, 1], (3, 900))
    expected = pivot_scores(X, signs)
    assert [y @ F.fit(X, y).predict(X) for y in signs] == expected.tolist()
    assert F.correlations(X, signs) == pytest.approx(expected / 900)


def test_scaling_an_axis_by_a_power_of_ten_changes_no_score():
    rng = np.random.default_rng(2)
    digits, powers = rng.integers(-999, 999, 1200), rng.integers(-90, 90, 1200)
    X, moved = (
        np.array([f"{d}e{p}" for d, p in zip(digits, shifted, strict=True)], float).reshape(-1, 2)
        for shifted in (powers, powers - np.arange(1200) % 2 * 150)
    )
    y = rng.choice([-1, 1], 600)
    assert F.fit(X, y).errors(X, y) == F.fit(moved, y).errors(moved, y)


def test_ordinary_points_never_need_cutting(monkeypatch):
    monkeypatch.delattr(cutting, "beat")
    for name, n in product(["general", "rounded", "columns", "nearly tenths"], [300, 20_000]):
        rng = np.random.default_rng(n)
        X, y = ARRANGEMENTS[name](rng, n), rng.choice([-1, 1], n)
        assert F.fit(X, y).errors(X, y) < n / 2


@pytest.mark.parametrize("work", [0, 1e5, 1e7, 1e8])
def test_a_fit_that_runs_out_of_work_is_refused(work):
    X, y = ARRANGEMENTS["circle"](None, 20_000), np.arange(20_000) % 2 * 2 - 1
    with pytest.raises(ValueError, match=r"20,000 points.*take logs"):
        fitting.maximise(X, y, Budget(work))


@pytest.mark.parametrize("name", ["general", "nearly repeated", "line and cloud"])
def test_a_short_budget_gives_the_full_answer_or_a_refusal(name, monkeypatch):
    rng = np.random.default_rng(0)
    X, y = ARRANGEMENTS[name](rng, 14), rng.choice([-1, 1], 14)
    for solve in (
        lambda work: fitting.maximise(X, y, Budget(work)).errors(X, y),
        lambda work: (
            monkeypatch.setattr(deviation, "MOST_WORK", work) or F.deviation(X, y, BLOBS).upper
        ),
    ):
        answers = []
        for work in np.geomspace(10, 1e10, 30):
            with contextlib.suppress(ValueError):
                answers.append(solve(work))
        assert 0 < len(answers) < 30
        assert len(set(answers)) == 1


@pytest.mark.usefixtures("only_cutting")
def test_cutting_keeps_the_tie_rules():
    rng = np.random.default_rng(3)
    X, y = NOISE.sample(200, rng)
    order, f = rng.permutation(200), F.fit(X, y)
    assert (f.predict(X) == F.fit(X[order], y[order]).predict(X)).all()
    assert f.normal == pytest.approx(F.realise(X, f.predict(X)).normal)


@pytest.mark.parametrize("name", ["rounded", "columns", "rows", "tenths", "repeated"])
def test_the_sweep_and_the_search_agree_on_many_ties(name):
    rng = np.random.default_rng(2)
    X, signs = ARRANGEMENTS[name](rng, 600), rng.choice([-1, 1], (40, 600))
    searched = [y @ F.fit(X, y).predict(X) / 600 for y in signs]
    assert F.correlations(X, signs) == pytest.approx(searched)


@pytest.mark.parametrize("spread", [1e-14, 1e-13, 1e-12, 3e-12, 1e-11, 1e-10])
def test_a_band_as_thin_as_the_rounding_margin_is_resolved(spread):
    rng = np.random.default_rng(10)
    band = on_line(0.4)(rng, 70) + rng.normal(size=(70, 2)) * spread
    X, y = np.r_[band, [[0, 3], [1, -3]]], rng.choice([-1, 1], 72)
    assert y @ F.fit(X, y).predict(X) == best_scores(X, y[None])[0]


@pytest.mark.parametrize(
    ("X", "complexity"),
    [
        ([(0, 0), (1, 0)], 1),
        ([(0, 0), (100, 1), (200, 0)], 1),
        ([(0.1, 0.3), (0.2, 0.6), (0.3, 0.9)], 5 / 6),
        ([(0, 0), (0, 1), (1, 0), (1, 1)], 15 / 16),
        ([(0.0, 1), (-0.0, 1)], 1 / 2),
    ],
)
def test_known_rademacher_complexities(X, complexity):
    signs = list(product([-1, 1], repeat=len(X)))
    assert F.correlations(X, signs).mean() == pytest.approx(complexity)


def test_the_exact_fit_makes_one_error_where_the_hinge_makes_two():
    X, y = [(-10, 0), (1, 0), (2, 0), (-2, 0), (-1, 0)], [1, 1, 1, -1, -1]
    assert F.fit(X, y).errors(X, y) == 1


def test_a_constant_wins_a_tie_and_minus_one_wins_between_constants():
    assert (F.fit([(0, 0), (1, 0), (2, 0)], [1, -1, 1]).predict([(-9, 0), (9, 9)]) == 1).all()
    assert F.fit([(0, 0), (0, 0)], [1, -1]).predict([(0, 0)]) == -1


@pytest.mark.parametrize("seed", range(5))
def test_the_fit_has_the_widest_margin_for_its_labeling(seed):
    X, y = BLOBS.sample(30, np.random.default_rng(seed))
    f = F.fit(X, y)
    rows = f.predict(X)[:, None] * np.c_[X, np.ones(30)]
    clear = optimize.LinearConstraint(rows, lb=1)
    svm = optimize.minimize(lambda w: w[:2] @ w[:2], np.ones(3), method="SLSQP", constraints=clear)
    assert np.abs(X @ f.normal - f.offset).min() == pytest.approx(svm.fun**-0.5, rel=1e-4)


def test_the_order_of_the_rows_does_not_change_the_fit():
    rng = np.random.default_rng(3)
    X, y = NOISE.sample(200, rng)
    order = rng.permutation(200)
    assert (F.fit(X, y).predict(X) == F.fit(X[order], y[order]).predict(X)).all()


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("name", MIXTURES)
def test_a_one_sided_witness_errs_on_that_side(name, side):
    P = MIXTURES[name]
    X, y = P.sample(50, np.random.default_rng(4))
    d, both = F.deviation(X, y, P, side=side), F.deviation(X, y, P)
    assert side * (P.risk(d.witness) - d.witness.errors(X, y) / 50) == pytest.approx(d.lower)
    assert d.lower <= both.upper <= 1.01 * d.upper


def test_on_pure_noise_the_deviation_is_a_half_less_the_training_error():
    X, y = NOISE.sample(500, np.random.default_rng(5))
    d = F.deviation(X, y, NOISE)
    assert d.lower == pytest.approx(0.5 - F.fit(X, y).errors(X, y) / 500) == d.upper


def test_a_supremum_near_zero_ends_at_the_floor():
    P = GaussianMixture([[0, 0], [1e-9, 0]], [1, 1], [1, 1], [1, -1])
    assert F.deviation([(0, 0), (0, 0)], [1, -1], P).upper < 2e-6


def test_a_large_bracket_holds_the_gap_over_a_large_population():
    X, y = BLOBS.sample(3000, np.random.default_rng(6))
    rival = F.deviation(X, y, Population(*BLOBS.sample(50_000, np.random.default_rng(7)))).witness
    tight, loose = F.deviation(X, y, BLOBS, 1e-5), F.deviation(X, y, BLOBS, 0.1)
    assert abs(BLOBS.risk(rival) - rival.errors(X, y) / 3000) <= tight.upper
    assert loose.lower <= tight.upper <= 1.00001 * loose.upper


def test_root_n_times_the_suprema_are_near_their_limits():
    rng, n = np.random.default_rng(8), 2000
    samples = [BLOBS.sample(n, rng) for _ in range(12)]
    deviations = [F.deviation(X, y, BLOBS).lower for X, y in samples]
    complexity = F.correlations(samples[0][0], rng.choice([-1, 1], (40, n))).mean()
    assert n**0.5 * np.array([np.mean(deviations), complexity]) == pytest.approx((1.4, 2.7), 0.12)


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (900, 4500), (1, 1e6)])
def test_the_deviation_does_not_depend_on_units(scale, shift):
    X, y = XOR.sample(200, np.random.default_rng(9))
    P = GaussianMixture(XOR.means * scale + shift, XOR.sigmas * scale, XOR.weights, XOR.labels)
    moved = F.deviation(X * scale + shift, y, P, 1e-4)
    assert moved.lower == pytest.approx(F.deviation(X, y, XOR, 1e-4).lower, rel=2e-4)


def test_a_sigma_that_floats_cannot_resolve_is_refused():
    with pytest.raises(ValueError, match="sigma is too small"):
        F.deviation([(1e12, 0)], [1], BLOBS)


@pytest.mark.parametrize("name", MIXTURES)
def test_no_line_on_a_fine_grid_beats_the_best(name):
    P = MIXTURES[name]
    angles, offsets = np.meshgrid(np.linspace(0, 2 * np.pi, 500), np.linspace(-9, 9, 500))
    assert P.risk(F.best(P)) <= risks(P, angles, offsets).min() + 1e-5


def test_the_best_line_can_graze_a_very_sharp_blob():
    P = GaussianMixture([[0, 0], [0.5, 0]], [1e-6, 1], [1, 1], [1, -1])
    assert P.risk(F.best(P)) == pytest.approx(special.ndtr(-0.5) / 2, abs=1e-5)


def test_the_best_line_can_circle_two_sharp_blobs_at_one_place():
    P = GaussianMixture([[1, 2], [1, 2], [-3, 0]], [1e-5, 1e-3, 1], [3, 2, 1e-9], [1, -1, 1])
    c = np.linspace(0, 1e-4, 10_001)
    least = (0.6 * special.ndtr(-c / 1e-5) + 0.4 * special.ndtr(c / 1e-3)).min()
    assert P.risk(F.best(P)) == pytest.approx(least, abs=1e-5)


def test_the_best_for_two_like_blobs_has_the_bayes_risk():
    P = GaussianMixture([[-1, 0], [1, 0.5]], [1, 1], [1, 1], [-1, 1])
    assert P.risk(F.best(P)) == pytest.approx(special.ndtr(-np.hypot(2, 0.5) / 2), abs=1e-5)
