"""What Overfitting, ERM, Shattering and Rademacher say holds in awkward scenes too."""

import math
import re
from decimal import Decimal
from itertools import pairwise

import numpy as np
import pytest

from erm_gui.figure import Gesture, Label, Region
from erm_gui.scene.points import PointSet
from erm_gui.tabs import figure_of, final_result, opening, view_of
from erm_gui.theory.classes.grid_histograms import GridHistograms
from erm_gui.theory.learners.histogram_risk import expected_risk
from tests.figures import check_sound, texts
from tests.theory.even_odd import even_odd

OVERFITTING, ERM, SHATTERING, RADEMACHER = map(
    opening, ("overfitting", "erm", "shattering", "rademacher")
)
ONE_LABEL = [{"x": 0, "y": 0, "sigma": 1, "label": 1}]
NUMBER = r"−?\d+(?:\.\d+)?"


def false_claims(formula):
    """Return the printed sums and inequalities of a formula that its own digits contradict."""

    def value(side):
        """Return the numbers that one side of an inequality is said to equal."""
        parts = [part.strip() for part in side.replace("{,}", "").split(" = ")]
        sums = [p for p in parts if re.fullmatch(rf"{NUMBER}( [+-] {NUMBER})*", p)]
        signed = (re.sub(r"([+-]) ", r"\1", p.replace("−", "-")).split() for p in sums)
        return [sum(map(Decimal, terms)) for terms in signed]

    found = []
    for claim in re.sub(r" \\pm [\d.]+", "", formula).split(r"\qquad"):
        sides = [value(side) for side in re.split(r" \\[lg]e | \\approx (?=.* = )", claim)]
        known = [side[0] for side in sides if side]
        ordered = known[::-1] if r" \ge " in claim else known
        if any(len(set(side)) > 1 for side in sides) or any(a > b for a, b in pairwise(ordered)):
            found.append(claim)
    return found


def test_the_checker_finds_false_claims():
    assert not false_claims(r"a = 0.1 + 0.2 = 0.3 \le b = 0.3 \qquad c = 2 \ge d = 1")
    assert len(false_claims(r"a = 0.1 - 0.2 = 0.1 \qquad c = 0.450 \ge d = 0.4505")) == 2


AWKWARD = [
    start.replace(**settings, **source, seed=seed)
    for seed, source in enumerate(
        [{"distribution": "noise"}, {"distribution": ONE_LABEL}, {"noise": 0.49}]
    )
    for start, settings in [
        (OVERFITTING, {"n": 1, "epsilon": 0.001}),
        (OVERFITTING, {"view": "fresh", "rule": "nearest", "fresh": 1}),
        (OVERFITTING, {"view": "fresh", "rule": "half-plane", "fresh": 2000}),
        (OVERFITTING, {"view": "rules", "n": 1, "epsilon": 1}),
        (OVERFITTING, {"view": "distribution"}),
        (ERM, {"n": 1, "hypothesis": "intervals"}),
        (ERM, {"view": "argument", "n": 3, "hypothesis": "singleton"}),
        (ERM, {"view": "argument", "n": 7, "hypothesis": "thresholds"}),
        (ERM, {"view": "tradeoff", "n": 1}),
        (ERM, {"view": "tradeoff", "against": "n", "hypothesis": "all-functions"}),
        (RADEMACHER, {"n": 1, "draws": 1}),
        (RADEMACHER, {"n": 13, "hypothesis": "grid-histograms", "cells": 64}),
        (RADEMACHER, {"view": "heuristic", "n": 13, "draws": 2}),
        (RADEMACHER, {"view": "proof", "n": 1, "hypothesis": "singleton"}),
    ]
]


@pytest.mark.parametrize("state", AWKWARD, ids=lambda state: f"{state.view}-{state.seed}")
def test_awkward_scenes_print_nothing_false(state):
    figure = figure_of(state)
    check_sound(figure)
    assert not false_claims(figure.formula)
    said = " ".join([*texts(figure), figure.method])
    assert not re.search(r"(?<![\d,.×])1 (point|error|draw|input|way)s\b", said)
    assert not re.search(r"(±|\\pm) 0\.0+(?!\d)", said)
    assert not re.search(r"/ ?2n", said)
    hidden = texts(figure_of(state.replace(revealed=0)))
    answers = set(re.findall(r"\d\.\d{2,}", figure.headline))
    assert not answers & set(re.findall(r"\d\.\d{2,}", " ".join(hidden)))


def test_one_classifier_has_gaps_of_mean_0_but_a_deviation_that_is_not():
    state = RADEMACHER.replace(view="proof", hypothesis="singleton", distribution="noise")
    figure = figure_of(state)
    assert "$G_+$ and $G_-$ have mean 0" in figure.headline
    said = float(re.search(r"Delta_n\$, averages about ([\d.]+\d)", figure.explanation)[1])
    assert said == pytest.approx(math.comb(30, 15) / 2**31, abs=0.008)


def test_the_rademacher_bound_comes_with_its_chance():
    formula = figure_of(RADEMACHER.replace(view="proof", hypothesis="singleton", delta=0.2)).formula
    assert r"\delta = 0.2 " in formula and r"\text{With chance} \ge 1-\delta" in formula


def test_a_heuristic_is_set_beside_the_exact_complexity():
    figure = figure_of(RADEMACHER.replace(view="heuristic", points="equal", seed=2, draws=40))
    assert r"\hat{\mathfrak{R}}_n = 1/2" in figure.formula and "approx" not in figure.formula


@pytest.mark.parametrize("view", ["signs", "heuristic"])
def test_two_draws_are_no_estimate_of_the_complexity(view):
    few, enough = (figure_of(RADEMACHER.replace(view=view, n=13, seed=2, draws=k)) for k in (2, 10))
    assert "2 draws" in few.headline and "complexity" not in few.headline
    assert not re.search(r"±|\\pm|mathfrak", " ".join(texts(few)))
    assert re.search(r"R\}\}_n \\approx [\d.]+ \\pm", enough.formula)


def test_equal_points_are_called_so():
    assert figure_of(RADEMACHER.replace(points="equal")).headline.startswith(
        "On these 2 equal points"
    )
    assert figure_of(RADEMACHER.replace(points="two")).headline.startswith("On these 2 points")


def test_an_estimate_without_spread_does_not_pass_for_exact():
    scores = final_result(
        RADEMACHER.replace(view="classes", n=13, hypothesis="grid-histograms(64)")
    )
    told = {score.F.name: score.text for score in scores}
    assert (told["64×64 grid histograms"], told["all functions"]) == ("about 1.000", "1")


def test_the_u_curve_speaks_only_of_its_own_grids():
    state = ERM.replace(view="tradeoff", distribution="rings")
    figure = figure_of(state)
    between = expected_risk(GridHistograms(3), state.P, state.n) - state.P.bayes_risk
    assert between < figure.table["excess risk"].min()
    assert "none of these grids beats 8×8" in figure.headline
    assert "powers of two" in figure.panels[1].x.label


def test_a_small_approximation_error_is_not_called_none():
    state = ERM.replace(view="tradeoff", against="n", distribution="gaussians", noise=0.49)
    figure = figure_of(state.replace(hypothesis="thresholds"))
    assert "is 0.0003 above Bayes" in figure.headline and "+ 0.0003 =" in figure.formula


def test_erm_is_level_with_the_best_only_if_it_is():
    state = ERM.replace(
        view="argument", hypothesis="thresholds", distribution="gaussians", noise=0.49
    )
    figures = [figure_of(state.replace(n=400, seed=seed)) for seed in range(12)]
    assert any("by less than 0.001" in figure.headline for figure in figures)
    assert all(("level" in f.headline) == (f.table["value"][3] <= 1e-12) for f in figures)


def test_the_logistic_loss_names_its_base():
    assert "logistic, base 2" in texts(figure_of(ERM.replace(view="surrogates", revealed=0)))


def test_the_memorisers_floor_is_printed_in_full():
    assert "/2 = 0.4995 " in figure_of(OVERFITTING.replace(epsilon=0.001)).formula


def test_a_conic_smaller_than_a_marker_is_drawn():
    X = [(0, 0), (0.1, 0), (-0.1, 0), (0, 0.1), (0, -0.1)]
    points = PointSet.of(X, [1, -1, -1, -1, -1])
    figure = figure_of(SHATTERING.replace(hypothesis="conics", points=points))
    assert figure.explanation.startswith("The conic drawn gives this labeling; it takes a zoom")
    tint = next(mark for mark in figure.panels[0].marks if isinstance(mark, Region))
    assert np.array_equal(even_odd(tint.rings, points.X), points.y > 0)


@pytest.mark.parametrize("hypothesis", ["conics", "discs"])
def test_a_classifier_beyond_floats_is_not_said_to_be_drawn(hypothesis):
    points = PointSet.of([(0, 0), (1e-17, 0), (-1e-17, 0), (1, 1)], [1, -1, -1, -1])
    figure = figure_of(SHATTERING.replace(hypothesis=hypothesis, points=points))
    assert "too fine to draw" in figure.explanation


def test_a_rounded_value_under_the_pointer_says_so():
    state = SHATTERING.replace(view="growth", hypothesis="thresholds")
    chart = view_of(state).figure(state, final_result(state)).panels[1]
    (label,) = (mark for mark in chart.hover(Gesture(1, 1)) if isinstance(mark, Label))
    assert "$(en/v)^v$: about 3" in label.text and "$S(n)$: 2" in label.text
