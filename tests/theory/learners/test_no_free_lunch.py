from itertools import product

import numpy as np
import pytest

from erm_gui.theory.learners.no_free_lunch import all_targets, mean_risks, predictions

every_learner = pytest.mark.parametrize("learner", ["nearest", "contrary", "majority", "constant"])


@every_learner
@pytest.mark.parametrize("n", [1, 2, 3])
def test_the_formula_is_the_mean_over_every_sample(learner, n):
    samples, targets = np.array([*product(range(2 * n), repeat=n)]), all_targets(n)[:: 2 * n - 1]
    tried = [np.mean([predictions(learner, t, drawn) != t for drawn in samples]) for t in targets]
    assert mean_risks(learner, targets) == pytest.approx(tried, abs=1e-12)


@every_learner
def test_every_learner_has_the_same_mean_over_targets(learner):
    assert mean_risks(learner, all_targets(5)).mean() == pytest.approx(0.295245, abs=5e-7)


def test_each_learner_guesses_in_its_own_way():
    target, drawn = np.array([1, 1, -1, -1, 1, 1]), np.array([0, 0, 2])
    assert predictions("nearest", target, drawn).tolist() == [1, 1, -1, -1, -1, -1]
    assert predictions("contrary", target, drawn).tolist() == [1, -1, -1, 1, 1, 1]
    assert predictions("majority", target, drawn).tolist() == [1, 1, -1, 1, 1, 1]
    assert predictions("constant", target, drawn).tolist() == [1, -1, -1, -1, -1, -1]
