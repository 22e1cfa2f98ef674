import pytest

from erm_gui.figure import Gesture
from erm_gui.tabs import figure_of, final_result, opening

STATE = opening("selection").replace(view="no-free-lunch")


@pytest.mark.parametrize("draws", [1, 5, 8])
@pytest.mark.parametrize("learner", STATE.control("learner").options)
def test_the_worst_target_is_at_least_as_bad_as_the_formula_says(learner, draws):
    state = STATE.replace(learner=learner, draws=draws)
    worst, best = final_result(state), final_result(state.replace(target="best"))
    assert best.risk - 1e-12 <= (1 - 0.5 / draws) ** draws / 2 <= worst.risk + 1e-12
    assert figure_of(state).headline.endswith(f"{worst.risk:.3f}")
    assert (worst.said == worst.target)[worst.drawn].all()


def test_a_click_flips_one_label_of_the_target():
    touch = next(mark.touch for mark in figure_of(STATE).panels[0].marks if mark.touch)
    flipped = touch.click(STATE, Gesture(7, 0.6, index=7))
    changed = final_result(flipped).target != final_result(STATE).target
    assert changed.nonzero()[0].tolist() == [7]
    assert touch.click(flipped, Gesture(7, 0.6, index=7)) == STATE
    assert not flipped.replace(draws=2).flips
