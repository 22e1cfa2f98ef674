import pytest

from erm_gui.figure import Bars
from erm_gui.tabs import figure_of, opening

STATE = opening("bounds").replace(view="demand", horizon=1000, trials=2)


@pytest.mark.parametrize("target", [0.02, 0.5])
def test_bars_are_as_long_as_their_numbers_and_the_longest_fills_the_chart(target):
    figure = figure_of(STATE.replace(target=target))
    (chart,) = figure.panels
    bars = [(mark.left, mark.right) for mark in chart.marks if isinstance(mark, Bars)]
    assert bars == [(0, n) for n in figure.table["n"]] and not chart.x.log
    assert 0.5 < max(figure.table["n"]) / chart.x.high < 1


def test_the_axis_does_not_tell_a_hidden_answer():
    assert list(figure_of(STATE.replace(revealed=0)).panels[0].x.ticks) == [0]
