import numpy as np
import pytest

from erm_gui.experiments import stream
from erm_gui.theory import Box
from erm_gui.theory.learners.tightest_rectangle import area, inside, mean_risk, strips, tightest

TARGET = Box(0.1, 0.9, 0.3, 0.8)


@pytest.mark.parametrize("n", [1, 3, 40])
def test_the_mean_risk_matches_a_simulation(n):
    risks = np.array([0.4 - area(tightest(TARGET, X)) for X in stream(n).random((4000, n, 2))])
    assert mean_risk(TARGET, n) == pytest.approx(risks.mean(), abs=1e-9 + risks.std() / 16)


def test_n_times_the_mean_risk_tends_to_four():
    assert 10_000 * mean_risk(TARGET, 10_000) == pytest.approx(4, abs=0.002)


def test_a_point_in_each_strip_keeps_the_risk_within_epsilon():
    four = strips(TARGET, 0.1).values()
    assert [area(strip) for strip in four] == pytest.approx([0.025] * 4)
    held = [X for X in stream(0).random((500, 60, 2)) if all(inside(s, X).any() for s in four)]
    assert len(held) > 100 and max(0.4 - area(tightest(TARGET, X)) for X in held) <= 0.1
