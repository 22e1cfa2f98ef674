import numpy as np
import pytest
import scipy
from hypothesis import given, settings
from hypothesis import strategies as st

from erm_gui.theory.learners import surrogates
from erm_gui.theory.learners.surrogates import LOSSES, MOST_POINTS, minimise_loss, surrogate_fit

every_loss = pytest.mark.parametrize("loss", LOSSES)
lattice = st.lists(
    st.tuples(st.integers(-2, 2), st.integers(-2, 2), st.sampled_from([-1, 1])),
    min_size=1,
    max_size=9,
).map(np.array)


def overlapping(n=60):
    rng = np.random.default_rng(0)
    y = rng.choice([-1, 1], n)
    return rng.normal(size=(n, 2)) + 0.7 * y[:, None], y


def least_loss(X, y, loss):
    """The primal problems, in the data's own coordinates."""
    signed, n = y[:, None] * np.column_stack([X, np.ones(len(X))]), len(X)
    if loss == "hinge":
        limits = [(None, None)] * 3 + [(0, None)] * n
        costs, rows = np.r_[0, 0, 0, np.ones(n) / n], -np.hstack([signed, np.eye(n)])
        return scipy.optimize.linprog(costs, rows, -np.ones(n), bounds=limits).fun
    return scipy.optimize.minimize(lambda w: LOSSES[loss](signed @ w).mean(), np.zeros(3)).fun


@every_loss
@settings(max_examples=40, deadline=None)
@given(rows=lattice)
def test_reaches_the_least_loss_on_lattices(loss, rows):
    X, y = rows[:, :2], rows[:, 2]
    fit = minimise_loss(X, y, loss)
    assert -1e-3 <= fit.mean_loss - least_loss(X, y, loss) <= 1e-6
    clear = np.abs(fit.margins) > 1e-8
    assert np.array_equal((fit.classifier.predict(X) == y)[clear], fit.margins[clear] > 0)
    assert fit.classifier.errors(X, y) / len(X) <= fit.mean_loss + 1e-9


@every_loss
@pytest.mark.parametrize(
    ("scale", "shift"), [(1e-310, 0), (1e99, 0), ((1e-90, 1e90), 0), (1, 1e9), ((900, 0.01), 4000)]
)
def test_units_do_not_matter(loss, scale, shift):
    X, y = overlapping()
    moved = X * scale + shift
    plain, fit = minimise_loss(X, y, loss), minimise_loss(moved, y, loss)
    assert fit.margins == pytest.approx(plain.margins, abs=1e-4)
    assert np.array_equal(fit.classifier.predict(moved), plain.classifier.predict(X))


def test_hinge_makes_two_errors_where_one_is_enough():
    X, y = [[-10, 0], [1, 0], [2, 0], [-2, 0], [-1, 0]], [1, 1, 1, -1, -1]
    assert surrogate_fit(X, y, "hinge").errors(X, y) == 2


@pytest.mark.parametrize("loss", ["hinge", "logistic"])
@pytest.mark.parametrize("gap", [1, 1e-3])
def test_separable_points_are_separated(loss, gap):
    X, _ = overlapping()
    y = np.where(X[:, 0] > 0.3, 1, -1)
    X[:, 0] += gap * y
    fit = minimise_loss(X, y, loss)
    assert fit.classifier.errors(X, y) == 0
    assert fit.mean_loss < 1e-5


@every_loss
def test_without_a_direction_the_fit_is_constant(loss):
    for X, y in [([[3, 4]], [1]), ([[0.1, 0.7]] * 3, [1, -1, 1]), (overlapping(5)[0], [1] * 5)]:
        assert surrogate_fit(X, y, loss).predict([[-50, 9], [50, -9]]).tolist() == [1, 1]


@every_loss
def test_rounding_does_not_lift_points_off_their_line(loss):
    X, y = np.array([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]]) + 1000, [1, -1, 1]
    assert minimise_loss(X, y, loss).mean_loss > 0.6


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="loss must be"):
        surrogate_fit([[0, 0]], [1], "cubic")
    for n in (0, MOST_POINTS + 1):
        with pytest.raises(ValueError, match="needs 1 to"):
            surrogate_fit(np.zeros((n, 2)), np.ones(n), "hinge")


@pytest.mark.parametrize("shift", [0, 0.2, 0.7, 1.8])
@pytest.mark.parametrize("decimals", [0, 9])
def test_the_hinge_is_least_when_a_part_of_the_points_settles_most(shift, decimals, monkeypatch):
    monkeypatch.setattr(surrogates, "_MANY", 200)
    rng = np.random.default_rng(1)
    y = rng.choice([-1, 1], 1500)
    X = (rng.normal(size=(1500, 2)) + shift * y[:, None]).round(decimals)
    assert minimise_loss(X, y, "hinge").mean_loss == pytest.approx(least_loss(X, y, "hinge"))
