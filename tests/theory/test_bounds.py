"""The bounds, against known values and the tail probabilities that they invert."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from erm_gui.theory import CLASSES, bounds
from erm_gui.theory.classes.complexity import exact_complexity

sizes, deltas = st.integers(1, 10**6), st.floats(1e-12, 0.99)


@pytest.mark.parametrize(
    ("n", "sauer", "exact"), [(100, 1.264315, 1.094484), (1000, 0.463801, 0.395811)]
)
def test_the_vc_bounds_for_half_planes(n, sauer, exact):
    assert bounds.vc_sauer(n, 3, 0.05) == pytest.approx(sauer, abs=5e-7)
    growth = CLASSES["half-planes"].growth(2 * n)
    assert bounds.vc_growth(n, growth, 0.05) == pytest.approx(exact, abs=5e-7)


@pytest.mark.parametrize(("target", "n"), [(1, 174), (0.5, 845), (0.1, 29_646)])
def test_the_first_n_below_a_target(target, n):
    assert bounds.least_n(lambda n: bounds.vc_sauer(n, 3, 0.05), target) == n


def test_a_bound_for_all_functions_never_says_anything():
    assert bounds.least_n(lambda n: bounds.vc_sauer(n, math.inf, 0.05), 1) is None


def test_the_finite_class_bound():
    assert bounds.finite_class(100, 1000, 0.05) == pytest.approx(0.230181, abs=5e-7)
    assert bounds.finite_class(100, 2**4096, 0.05) == pytest.approx(3.7702, abs=1e-4)


@given(sizes, st.integers(1, 10**9), deltas)
def test_each_bound_makes_its_tail_probability_delta(n, count, delta):
    exactly = pytest.approx(delta, rel=1e-6, abs=0)
    assert 2 * count * math.exp(-2 * n * bounds.finite_class(n, count, delta) ** 2) == exactly
    assert 4 * count * math.exp(-n * bounds.vc_growth(n, count, delta) ** 2 / 8) == exactly
    assert 2 * math.exp(-2 * n * (bounds.rademacher(n, 0.2, delta) - 0.2) ** 2) == exactly
    assert count * math.exp(-n * bounds.realisable_finite(n, count, delta)) == exactly
    assert 4 * math.exp(-n * bounds.realisable_rectangle(n, delta) / 4) == exactly
    t = (bounds.empirical_rademacher(n, 0.2, delta) - 0.2) / 3
    assert 3 * math.exp(-2 * n * t**2) == exactly


@given(st.integers(1, 60), st.integers(0, 150), deltas)
def test_the_sauer_form_is_never_below_the_binomial_sum(n, v, delta):
    total = sum(math.comb(2 * n, j) for j in range(v + 1))
    assert bounds.sauer_sum(2 * n, v) == total
    by_sum = bounds.vc_growth(n, total, delta)
    assert bounds.vc_sauer(n, v, delta) >= by_sum - 1e-12
    if not 1 <= v <= 2 * n:
        assert bounds.vc_sauer(n, v, delta) == pytest.approx(by_sum)


def test_bounds_are_not_clipped_at_one():
    assert bounds.empirical_rademacher(1, 1, 0.05) > 5


@pytest.mark.parametrize(
    "bound",
    [
        bounds.finite_class,
        bounds.vc_growth,
        bounds.vc_sauer,
        bounds.rademacher,
        bounds.empirical_rademacher,
        bounds.realisable_finite,
        bounds.realisable_vc,
    ],
)
@pytest.mark.parametrize(
    "bad",
    [(0, 1, 0.05), (math.nan, 1, 0.05), (9, 1, 0), (9, 1, 1), (9, -2, 0.05), (9, math.nan, 0.1)],
)
def test_bad_input_is_refused(bound, bad):
    with pytest.raises(ValueError, match="must"):
        bound(*bad)
    with pytest.raises(ValueError, match="must"):
        bound([5, bad[0]], *bad[1:])


def test_massarts_bound_lies_above_the_exact_complexity():
    X, F = [(k, 0) for k in range(12)], CLASSES["thresholds"]
    assert exact_complexity(F, X) < bounds.massart(12, 13) == pytest.approx(0.653828, abs=1e-6)


@given(st.integers(3, 10**6), st.integers(1, 6), deltas)
def test_the_realisable_vc_bound_makes_its_tail_probability_delta(n, v, delta):
    tail = 2 * (2 * math.e * n / v) ** v * 2 ** (-n * bounds.realisable_vc(n, v, delta) / 2)
    assert tail == pytest.approx(delta, rel=1e-6, abs=0)


@pytest.mark.parametrize(
    ("bound", "rest"),
    [
        (bounds.sauer_sum, (40,)),
        (bounds.finite_class, (2**4096, 0.05)),
        (bounds.vc_growth, (99, 0.05)),
        *((bounds.vc_sauer, (v, 0.05)) for v in (0, 7, math.inf)),
        (bounds.massart, (13,)),
        (bounds.rademacher, (0.2, 0.05)),
        (bounds.empirical_rademacher, (0.2, 0.05)),
        (bounds.realisable_finite, (1000, 0.05)),
        (bounds.realisable_vc, (7, 0.05)),
        (bounds.realisable_rectangle, (0.05,)),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
@pytest.mark.parametrize("kind", [list, np.array])
def test_an_array_of_n_gives_each_bound(bound, rest, kind):
    each = [bound(n, *rest) for n in (1, 3, 4, 1000)]
    assert {type(value) for value in each} <= {float, int}
    assert bound(kind([1, 3, 4, 1000]), *rest).tolist() == pytest.approx(each, rel=1e-14)
    assert bound(np.int64(1000), *rest) == each[-1]


def test_the_growth_function_can_come_with_each_n():
    n = np.array([10, 5000])
    found = bounds.vc_growth(n, bounds.sauer_sum(2 * n, math.inf), 0.05)
    assert found == pytest.approx(bounds.vc_sauer(n, math.inf, 0.05))
