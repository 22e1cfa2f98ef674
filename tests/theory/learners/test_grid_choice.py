import numpy as np
import pytest

from erm_gui.experiments import stream
from erm_gui.scene.distribution import DISTRIBUTIONS, mixture
from erm_gui.theory import HOME, bounds
from erm_gui.theory.classes.complexity import exact_complexity
from erm_gui.theory.classes.grid_histograms import GridHistograms
from erm_gui.theory.learners import grid_choice
from erm_gui.theory.learners.grid_choice import GRIDS, cell_counts

P = mixture(DISTRIBUTIONS["moons"][1], 0.1)


@pytest.mark.parametrize("lattice", [False, True])
def test_counts_give_the_errors_of_fitting_the_points(lattice):
    X, y = P.sample(300, stream(1))
    X = (X / 0.75).round() * 0.75 if lattice else X
    kept, held = cell_counts(X[:200], y[:200], HOME), cell_counts(X[200:], y[200:], HOME)
    found = grid_choice.fit_grids(kept, held)
    risks = grid_choice.errors(kept, grid_choice.cell_masses(P))
    for i, F in enumerate(map(GridHistograms, GRIDS)):
        f = F.fit(X[:200], y[:200])
        assert found.training[i] == F.fit(X, y).errors(X, y) / 300
        assert found.held_out[i] == f.errors(X[200:], y[200:]) / 100
        assert risks[i] == pytest.approx(P.risk(f), abs=1e-9)


@pytest.mark.parametrize("n", [1, 2, 7, 12])
def test_the_complexity_is_the_mean_over_all_signs(n):
    X, y = P.sample(n, stream(n))
    expected = [float(exact_complexity(GridHistograms(k), X)) for k in GRIDS]
    assert grid_choice.complexities(cell_counts(X, y, HOME)) == pytest.approx(expected)


def test_the_penalties_split_delta():
    none = np.zeros(len(GRIDS))
    assert grid_choice.penalties("vc", none, 500, 0.07)[2] == bounds.vc_sauer(500, 16, 0.01)
    expected = 3 * np.sqrt(np.log(300) / 1000)
    assert grid_choice.penalties("rademacher", none, 500, 0.07) == pytest.approx(expected)


def test_the_coarsest_grid_wins_a_tie():
    assert grid_choice.least(np.array([0.5, 0.1 + 0.2, 0.3])) == 1
