import pytest

from erm_gui.scene.points import PointSet
from erm_gui.tabs import figure_of, final_result, opening
from erm_gui.tabs.bounds import TAB

STATE = opening("bounds").replace(view="realisable")
TYPED = STATE.replace(view="demand", target=0.05)


def test_the_strips_ask_for_351_points():
    assert figure_of(STATE.replace(epsilon=0.05)).formula.endswith("= 351")


def test_the_verdict_on_the_strips_agrees_with_the_risk():
    seen = set()
    for seed in range(60):
        state = STATE.replace(seed=seed, size=1 + seed)
        said = figure_of(state).explanation
        assert ("and it does" in said) == (final_result(state).risk > state.epsilon)
        seen |= {part for part in ("Each strip", "it does", "happens not to") if part in said}
    assert len(seen) == 3


def test_the_points_on_show_can_be_saved_and_a_table_leads_to_a_view_that_uses_it():
    assert (TAB.give_points(STATE).X == final_result(STATE).X).all()
    points = PointSet.of([(0, 0), (1, 1)], [1, -1])
    assert TAB.take_points(STATE, points).view == "curves"
    assert TAB.take_points(TYPED.replace(given="vc"), points).given == "class"


def test_a_typed_number_gives_agnostic_and_realisable_answers():
    assert figure_of(TYPED.replace(given="vc", vc_dimension=10)).table["n"][0] == 407_924
    # log(2M/δ)/(2ε²), the same at ε/2, and log(M/δ)/ε
    assert figure_of(TYPED.replace(given="size", class_size=1000)).table["n"] == [2120, 8478, 199]


@pytest.mark.parametrize("given", ["vc", "size"])
def test_the_largest_numbers_have_answers_and_nothing_is_measured(given):
    state = TYPED.replace(
        given=given, vc_dimension=10**6, class_size=10**30, target=0.01, delta=0.001
    )
    deviation, excess, realisable = figure_of(state).table["n"]
    assert realisable < deviation < excess
    assert not any(map(state.shows, ["hypothesis", "distribution", "trials", "seed"]))
