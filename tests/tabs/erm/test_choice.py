import re

import numpy as np
import pytest

from erm_gui.experiments import stream
from erm_gui.figure import Points
from erm_gui.figure.reveal import stages
from erm_gui.scene.points import PointSet
from erm_gui.tabs import figure_of, final_result, opening, results, view_of
from erm_gui.tabs.erm import TAB, choice
from erm_gui.theory.classes.grid_histograms import GridHistograms
from tests.figures import texts

STATE = opening("erm").replace(view="choice")
COLUMNS = ["training error", "with penalty", "held-out error"]


@pytest.mark.parametrize("penalty", ["rademacher", "vc"])
@pytest.mark.parametrize("size", [10, 300, 20_000])
@pytest.mark.parametrize("distribution", ["moons", "xor", "noise"])
def test_each_pick_is_the_least_of_its_curve_and_is_on_the_chart(distribution, size, penalty):
    state = STATE.replace(distribution=distribution, size=size, penalty=penalty, seed=size)
    figure = view_of(state).figure(state, next(results(state)))
    table, chart = figure.table, figure.panels[0]
    picks = [table["k"].index(int(k)) for k in re.findall(r"(\d+)×", figure.headline)]
    assert picks == [np.argmin(table[column]) for column in COLUMNS]
    assert table["true risk"][picks[1]] <= float(re.search(r"\d\.\d+", figure.formula)[0])
    assert all(m.at[0][1] < chart.y.high for m in chart.marks if isinstance(m, Points))
    assert ("same true risk" in figure.explanation) == (distribution == "noise")


def test_the_costs_match_those_of_fitting_fresh_points():
    state, costs = STATE.replace(size=200, held_out=0.25), []
    grids = [GridHistograms(k) for k in choice.GRIDS]
    for trial in range(100):
        X, y = state.P.sample(200, stream(9, trial))
        whole, kept = ([F.fit(X[:n], y[:n]) for F in grids] for n in (200, 150))
        by_training = min(whole, key=lambda f: f.errors(X, y))
        by_hold_out = min(kept, key=lambda f: f.errors(X[150:], y[150:]))
        best = min(map(state.P.risk, whole))
        costs.append([state.P.risk(f) - best for f in (by_training, by_hold_out)])
    training, _, hold_out = choice.costs(state, final_result(state).trials)
    assert [training.mean, hold_out.mean] == pytest.approx(np.mean(costs, axis=0), abs=0.012)


def test_the_picks_come_before_the_true_risk_and_the_costs():
    assert stages(figure_of(STATE)) == [1, 2, 3, 4, 5]
    shown = [texts(figure_of(STATE.replace(revealed=k))) for k in range(5)]
    assert [sum("picks" in text for text in found) for found in shown] == [0, 1, 2, 3, 3]
    assert ["true risk" in found for found in shown] == [False] * 4 + [True]


def test_a_table_sorted_by_label_is_split_at_random_and_has_no_true_risk():
    X, y = STATE.P.sample(2000, stream(3))
    state = TAB.take_points(STATE, PointSet.of(X[y.argsort()], np.sort(y)))
    table = figure_of(state).table
    assert state.view == "choice" and list(table) == ["k", *COLUMNS]
    assert table["held-out error"].min() < 0.12
    other = figure_of(state.replace(seed=2)).table
    assert [(table[c] == other[c]).all() for c in COLUMNS] == [True, True, False]
