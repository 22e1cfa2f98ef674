import math
import re

import numpy as np
import pytest
import scipy.stats

from erm_gui.experiments.vc_proof import proof_steps
from erm_gui.figure import Curve, Gesture, Label
from erm_gui.tabs import figure_of, final_result, opening
from erm_gui.tabs.selection import best, proof
from tests.figures import texts

START = opening("selection")


@pytest.mark.parametrize(("n", "M"), [(100, 1), (100, 30), (100, 1000), (17, 500), (1000, 100_000)])
def test_the_failure_rates_drawn_match_their_binomial_values(n, M):
    marks = figure_of(START.replace(n=n, candidates=M)).panels[1].marks
    drawn = [float(m.text.strip("<>%")) / 100 for m in marks if isinstance(m, Label)]
    for rate, size in zip(drawn, (1, M), strict=True):
        most = math.floor(n / 2 - n * math.sqrt(math.log(2 * size / 0.05) / (2 * n)))
        tail = scipy.stats.binom.cdf(most, n, 0.5)
        exact = 1 - (1 - tail) ** M + tail**M
        assert rate == pytest.approx(
            exact, abs=4 * math.sqrt(exact * (1 - exact) / best.RUNS) + 1e-3
        )
    assert drawn[1] <= 0.05


def test_random_swaps_keep_the_distribution_and_chosen_ones_do_not():
    random, chosen = (
        final_result(START.replace(view="ghost", swaps=s)) for s in ("random", "chosen")
    )
    assert (random.gaps[:, 0] != random.gaps[:, 1]).mean() > 0.5
    assert scipy.stats.mannwhitneyu(*random.gaps.T).pvalue > 0.001
    assert scipy.stats.mannwhitneyu(*chosen.gaps.T).pvalue < 1e-20


@pytest.mark.parametrize("key", ["half-planes", "thresholds", "singleton", "all-functions"])
def test_the_sample_on_show_is_the_first_in_the_histogram(key):
    found = final_result(START.replace(view="ghost", hypothesis=key, pairs=8))
    assert abs(found.errors[0] - found.errors[1]) / 8 == pytest.approx(found.gaps[0, 1])


def test_clicking_either_partner_swaps_the_pair():
    state = START.replace(view="ghost", turn=0)
    touch = next(mark.touch for mark in figure_of(state).panels[0].marks if mark.touch)
    clicked = touch.click(state, Gesture(0, 0, index=state.pairs + 3))
    assert np.flatnonzero(final_result(clicked).swapped).tolist() == [3]
    assert figure_of(clicked).headline.startswith("Your swaps")
    assert touch.click(clicked, Gesture(0, 0, index=3)) == state


def test_only_the_pair_in_play_or_under_the_pointer_is_joined():
    state = START.replace(view="ghost", swaps="random")
    found, panel = final_result(state), figure_of(state).panels[0]
    X, rings = found.shown.X, [m for m in panel.marks if getattr(m, "shape", "") == "ring"]
    assert not [mark for mark in panel.marks if isinstance(mark, Curve)]
    assert np.array_equal(rings[0].at, X[20:][found.swapped]) and panel.marks[0].outside == "minus"
    (pointed,) = panel.hover(Gesture(*X[23]))
    (playing,) = (m for m in figure_of(state.replace(turn=4)).panels[0].marks if type(m) is Curve)
    for line in (pointed, playing):
        assert np.array_equal(np.column_stack([line.x, line.y]), X[[3, 23]])
    assert not panel.hover(Gesture(99, 99))


def test_the_estimated_steps_match_exact_laws_for_one_classifier_on_noise():
    n, t = 20, 0.35
    state = START.replace(view="proof", hypothesis="singleton", distribution="noise", n=n, t=t)
    truth, ghost, swapped = 10 ** np.array(figure_of(state).table["log10_bound"][:3])
    assert truth == pytest.approx(2 * scipy.stats.binom.cdf(3, n, 0.5), abs=0.006)
    # The difference of two Binomial(n, ½) counts, plus n, is Binomial(2n, ½).
    exact = 4 * scipy.stats.binom.cdf(n - 4, 2 * n, 0.5)
    assert (ghost, swapped) == pytest.approx((exact, exact), abs=0.09)


def test_one_classifiers_bound_fails_for_half_planes_about_40_percent_of_the_time():
    rows = final_result(START.replace(view="proof", distribution="noise"))
    assert 0.3 < np.mean(rows[:, 0] >= math.sqrt(math.log(40) / 200)) < 0.5


def test_an_unseen_event_gets_a_limit_and_never_an_estimate():
    F, rows = START.replace(view="proof").F, np.zeros((1000, 3))
    limit = scipy.stats.beta.ppf(0.95, 1, 1000)
    assert proof_steps(F, 100, 0.3, rows)[0][1:3] == (pytest.approx(math.log10(limit)), "unseen")
    logs = [step.log for step in proof_steps(F, 1000, 0.9, rows)]
    assert logs == sorted(logs)


def test_a_deviation_below_the_proofs_range_is_raised_to_it():
    figure = figure_of(START.replace(view="proof", hypothesis="singleton", n=32, t=0.05))
    assert "deviation of 0.25 " in figure.headline


def test_clicks_are_credited_only_with_the_change_that_they_made():
    state = START.replace(view="ghost")
    real, ghost = final_result(state).errors
    assert f"from {abs(real - ghost) / 20:.2f} to" in figure_of(state.replace(clicked=[0])).headline


@pytest.mark.parametrize("n", [10, 100, 1000])
@pytest.mark.parametrize("M", [2, 10, 1000])
def test_the_outlines_name_stands_above_every_bar_beside_it(n, M):
    marks = figure_of(START.replace(n=n, candidates=M)).panels[0].marks
    name = next(m for m in marks if isinstance(m, Label) and m.text == "$M$ = 1")
    tops = [top for m in marks[1:3] for _, right, _, top in m.sides.T if right > name.x]
    assert name.side == "right"
    assert max(tops, default=0) < name.y


@pytest.mark.parametrize(
    ("changes", "words"),
    [({}, "pays"), ({"candidates": 5}, "within"), ({"n": 10, "delta": 0.001}, "says nothing")],
)
def test_the_explanation_follows_whether_the_bound_is_really_broken(changes, words):
    assert words in figure_of(START.replace(**changes)).explanation


def test_the_union_bound_is_part_of_the_answer():
    marks = figure_of(START.replace(revealed=0)).panels[0].marks
    assert not [mark for mark in marks if mark.role == "bound"]


@pytest.mark.parametrize(
    ("changes", "moves"),
    [
        ({}, True),
        ({"hypothesis": "all-functions"}, False),
        ({"distribution": [{"x": 0, "y": 0, "sigma": 1, "label": 1}]}, False),
    ],
)
def test_chosen_swaps_are_said_to_move_the_gap_only_where_they_do(changes, moves):
    figure = figure_of(START.replace(view="ghost", swaps="chosen", **changes))
    assert ("move the mean gap" in figure.headline) == moves
    assert ("need not" in figure.explanation) != moves


def test_a_click_that_changes_nothing_says_so():
    state = START.replace(view="ghost", hypothesis="all-functions", clicked=[0])
    assert figure_of(state).headline == "Your swaps leave this sample's gap at 1.00"


def test_the_share_seen_and_the_exact_chance_are_told_apart():
    figure = figure_of(START.replace(n=200, candidates=18))
    tail = scipy.stats.binom.cdf(80, 200, 0.5)
    assert "on 5.8% of 2,000 samples" in figure.headline
    assert f"exact chance of failure is {1 - (1 - tail) ** 18:.2%}, within" in figure.explanation
    assert "sampling error" in figure.explanation
    assert figure.formula.count(r"\delta)/(2n)}") == 2


def test_an_exact_chance_is_never_rounded_across_delta_or_up_to_certainty():
    assert "is 5.001%, above" in best._against_delta(0.05001, 0.05)
    assert "is >99.99%, above" in figure_of(START.replace(candidates=100_000)).explanation


@pytest.mark.parametrize("seed", [1, 2, 3, 32])
def test_the_formula_says_which_error_is_the_ghosts(seed):
    state = START.replace(view="ghost", hypothesis="thresholds", pairs=10, seed=seed, turn=0)
    both = final_result(state).shown
    wrong = both.widest(state.F, np.zeros(10, bool)).predict(both.X) != both.y
    errors = {"R_n": wrong[:10].mean(), "R'_n": wrong[10:].mean()}
    found = re.search(r"= (\S+)\(f\)-(\S+)\(f\) = (\S+) - (\S+) =", figure_of(state).formula)
    assert {found[1]: float(found[3]), found[2]: float(found[4])} == pytest.approx(errors)


def test_a_number_that_rounds_up_to_a_million_is_written_out():
    assert proof._number(math.log10(998_000)) == "1,000,000"


def test_a_growth_function_that_is_only_bounded_is_said_to_be():
    for key, said in (("fixed-classifiers", True), ("singleton", False)):
        figure = figure_of(START.replace(view="proof", hypothesis=key, n=10))
        assert ("An upper bound stands in" in figure.explanation) == said


@pytest.mark.parametrize("view", ["best", "ghost", "proof"])
def test_a_hidden_answer_leaves_no_word_that_depends_on_the_samples(view):
    state = START.replace(
        view=view, hypothesis="singleton", n=10, swaps="chosen", turn=0, revealed=0
    )
    assert texts(figure_of(state)) == texts(figure_of(state.replace(seed=2)))
