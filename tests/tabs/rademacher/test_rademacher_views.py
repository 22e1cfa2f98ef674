import math
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
import scipy.stats

from erm_gui.experiments.rademacher import signs_of
from erm_gui.figure import Gesture
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet
from erm_gui.tabs import figure_of, final_result, opening, results, view_of
from erm_gui.tabs.rademacher import TAB
from erm_gui.theory import CLASSES

START = opening("rademacher")
ON_INPUTS = ("signs", "classes", "absolute", "heuristic")
FITTING = [key for key, F in CLASSES.items() if "fit" in F.limits]


def by_key(scores):
    keys = {type(F): key for key, F in CLASSES.items()}
    return {keys[type(score.F)]: score for score in scores}


def test_signs_are_fair_and_do_not_depend_on_batches_or_later_points():
    signs = signs_of(1, 200, range(200))
    assert (signs[60:70, :5] == signs_of(1, 5, range(60, 70))).all()
    assert abs(signs.mean()) < 0.02
    assert np.abs(np.corrcoef(signs) - np.eye(200)).max() < 0.4


@pytest.mark.parametrize(
    ("points", "value"),
    [("two", "1"), ("triangle", "1"), ("line", "5/6"), ("square", "15/16"), ("equal", "1/2")],
)
def test_the_headline_gives_the_exact_value(points, value):
    assert figure_of(START.replace(points=points)).headline.endswith(f"exactly {value}")


@pytest.mark.parametrize("key", FITTING)
def test_the_mean_settles_on_the_exact_value_and_the_fit_shown_is_the_last_draw(key):
    found = final_result(START.replace(hypothesis=key, n=9, draws=1000))
    assert abs(found.maxima.mean() - found.exact) <= 4 * scipy.stats.sem(found.maxima)
    assert found.wrong.mean() == pytest.approx(0.5 - found.maxima[-1] / 2)


def test_half_planes_score_about_026_on_100_points_and_019_in_line():
    line = PointSet.of([(k, 2 * k) for k in range(100)], [1] * 100)
    for state, value in ((START.replace(n=100), 0.26), (START.replace(points=line), 0.19)):
        assert final_result(state.replace(draws=1000)).maxima.mean() == pytest.approx(
            value, abs=0.01
        )


def test_compared_classes_keep_their_order_and_repeats_halve_the_score():
    scores = by_key(final_result(START.replace(view="classes", hypothesis="stumps")))
    chain = [scores[key].number for key in ("singleton", "thresholds", "stumps", "half-planes")]
    assert chain == sorted(chain)
    assert (scores["singleton"].value, scores["all-functions"].value) == (0, 1)
    assert scores["half-planes"].number == pytest.approx(final_result(START).maxima.mean())
    twice = final_result(START.replace(view="classes", twice=True))[-1]
    assert twice.number == pytest.approx(0.5, abs=4 * twice.error)


def test_a_class_past_its_limit_says_so_and_the_rest_answer():
    scores = by_key(final_result(START.replace(view="classes", n=2001, hypothesis="discs")))
    assert scores["discs"].text == "stops at 2,000 points"
    assert scores["half-planes"].number > 0


def test_an_absolute_value_lifts_a_singleton_and_not_half_planes():
    scores = final_result(START.replace(view="absolute", points="square"))
    assert [s.value for s in scores if s.F.size == 1] == [0, Fraction(3, 8)]
    assert [s.value for s in scores if s.F.name == "half-planes"] == [Fraction(15, 16)] * 2
    sampled = final_result(START.replace(view="absolute"))[1]
    assert sampled.number == pytest.approx(math.comb(30, 15) / 2**30, abs=4 * sampled.error)


@pytest.mark.parametrize("loss", ["hinge", "logistic"])
def test_a_heuristic_never_wins_and_is_about_half_too_low(loss):
    found = final_result(START.replace(view="heuristic", loss=loss, n=100, draws=80))
    best, reached = found.correlations.T
    assert (reached <= best + 1e-12).all()
    assert 0.35 < reached.mean() / best.mean() < 0.65
    assert 1 - np.array(found.errors) / 50 == pytest.approx(found.correlations[-1])


def test_on_noise_the_mean_gap_is_half_the_complexity():
    plus, minus, complexity = final_result(START.replace(view="proof", distribution="noise")).T
    assert plus == pytest.approx(minus, rel=0.011)
    assert plus.mean() == pytest.approx(complexity.mean() / 2, abs=0.012)


def test_with_one_label_the_gaps_are_the_one_sided_kolmogorov_statistics():
    blob = [{"x": 0, "y": 0, "sigma": 1, "label": 1}]
    rows = final_result(START.replace(view="proof", hypothesis="thresholds", distribution=blob))
    for gaps in rows.T[:2]:
        assert scipy.stats.kstest(gaps, scipy.stats.ksone(30).cdf).pvalue > 0.01


def test_touching_a_sample_makes_it_the_users_own():
    panel = figure_of(START).panels[0]
    point = next(mark.touch for mark in panel.marks if mark.touch)
    assert panel.touch.click(START, Gesture(1, 2)).points.X[30].tolist() == [1, 2]
    assert (START.inputs.X[1:] == point.remove(START, Gesture(0, 0, 0)).points.X).all()
    dropped = point.drag(START.replace(points="two"), Gesture(1.52, 0.49, index=0))
    assert figure_of(dropped).headline.endswith("exactly 1/2")


@pytest.mark.parametrize("view", ON_INPUTS)
@pytest.mark.parametrize(
    "X",
    [[], [(1, 1)], [(2, 2)] * 14, [(1e90 * k, 1e-90 * k * k) for k in range(14)]],
    ids=["none", "one", "equal", "extreme"],
)
def test_awkward_tables_give_whole_figures(view, X):
    points = PointSet.of(X, [1] * len(X), axes=("cost in $", "size"))
    figure = figure_of(TAB.take_points(START.replace(view=view, draws=5), points))
    assert figure.progress == 1
    assert "nan" not in figure.headline + figure.formula
    assert figure.panels[0].x.label == r"cost in \$"


def test_a_table_too_large_for_the_class_moves_to_one_that_fits_it():
    X = np.random.default_rng(0).random((2001, 2))
    state = TAB.take_points(START.replace(hypothesis="discs"), PointSet.of(X, [1] * 2001))
    assert state.hypothesis == "half-planes"
    assert not state.offers("hypothesis", "discs")


@pytest.mark.parametrize(("key", "value"), [("singleton", 0), ("all-functions", 1)])
def test_a_value_that_needs_no_draws_is_exact_at_any_size(key, value):
    assert figure_of(START.replace(hypothesis=key, draws=1)).headline.endswith(f"exactly {value}")


@pytest.mark.parametrize("view", ["signs", "classes", "absolute", "proof"])
def test_an_estimate_in_a_headline_says_about(view):
    headline = figure_of(START.replace(view=view, draws=40)).headline
    numbers = re.findall(r"(\w+) (?:\d\.\d+ and )?\d+\.\d+", headline)
    assert set(numbers) == {"about"}


@pytest.mark.parametrize(
    "key", [key for key in FITTING if not CLASSES[key].refusal("fit", START.n)]
)
def test_a_drag_on_the_opening_sample_never_shows_a_part_filled_histogram(key):
    state = START.replace(hypothesis=key, points=START.inputs.moved(0, (0.123, 0.456)))
    assert len(next(results(state)).maxima) == state.draws_shown


def test_a_heuristic_gives_no_verdict_from_its_first_few_draws():
    state = START.replace(view="heuristic", seed=404)
    assert view_of(state).draw(state, next(results(state))).headline.startswith("Fitting 300")


def test_a_heuristic_is_never_over_100_percent_too_low():
    state = START.replace(view="heuristic", draws=1)
    found = replace(final_result(state), correlations=np.array([[0.4, -0.2]]))
    assert "no positive correlation" in view_of(state).draw(state, found).headline


def test_a_class_that_refuses_the_points_leaves_the_others_their_answers(monkeypatch):
    def refuse(*_):
        raise Refusal("too many digits")

    monkeypatch.setattr(type(CLASSES["discs"]), "_correlations", refuse)
    scores = by_key(final_result(START.replace(view="classes", seed=505, hypothesis="discs")))
    assert scores["discs"].text == "cannot take these points"
    assert scores["half-planes"].number > 0


def test_a_table_too_large_to_double_is_left_single(monkeypatch):
    monkeypatch.setattr("erm_gui.tabs.rademacher.classes.MOST_POINTS", 7)
    state = START.replace(view="classes", twice=True)
    scenes = [state.replace(points=name) for name in ("triangle", "square")]
    assert [scene.copies * len(scene.inputs) for scene in scenes] == [6, 4]
