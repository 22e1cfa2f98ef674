"""The hints of lessons 3 to 5 and 8, followed to the letter, solve their exercises."""

import math
import re
from itertools import product

import numpy as np
import pytest
from scipy.stats import binom

from erm_gui.course import bundled
from erm_gui.course.goals.deviations import VcBoundN
from erm_gui.experiments.ghosts import SampleWithGhost
from erm_gui.figure.text import spelled_out
from erm_gui.scene.points import PointSet
from erm_gui.tabs import figure_of
from erm_gui.theory import bounds

LESSONS = [name for name in bundled.deck_titles() if re.match("lesson-[3458]", name)]
STEPS = {step.title: step for name in LESSONS for step in bundled.deck(name).scenes}


def exercise(title, *phrases):
    """Return a step whose hints still have the words that the test follows."""
    step = STEPS[title]
    assert all(phrase in spelled_out(" ".join(step.goal.hints)) for phrase in phrases)
    return step


def verdict(step, **changes):
    return step.goal.check.judge(step.state, step.state.replace(**changes))


def solves(step, X, y=None):
    return verdict(step, points=PointSet.of(X, [1] * len(X) if y is None else y)).passed


def test_the_chance_that_none_is_lucky():
    step = exercise("How many does it take?", r"M = 300\log 2", "about 200")
    assert 1 / binom.cdf(36, 100, 0.5) == pytest.approx(300, rel=0.01)
    for M in (170, 200, round(300 * math.log(2)), 240):
        assert verdict(step, candidates=M).passed


@pytest.mark.parametrize(
    "title", ["How many points?", "When is it below ½?", "Enough for the rectangle"]
)
def test_dragging_the_slider_into_the_hinted_range(title):
    step, (setting,) = STEPS[title], STEPS[title].controls
    least, high = map(int, re.search(r"between (\d+) and (\d+)", step.goal.hints[-1]).groups())
    percent = int(re.search(r"up to (\d+)% more", step.text)[1])
    most = least * (100 + percent) // 100
    for n in (least - 1, least, high, most, most + 1):
        assert verdict(step, **{setting: n}).passed == (least <= n <= most)
    assert high <= most and str(least) in step.explanation


def test_eighty_times_the_logarithm():
    step = exercise("Enough for the rectangle", r"80\log 80", r"\log 80 \approx 4.382")
    assert round(math.log(4 / step.state.delta), 3) == 4.382
    assert verdict(step, size=math.ceil(4 / step.state.epsilon * 4.382)).passed
    assert "more than 100,000" in step.explanation and bounds.vc_sauer(100_000, 4, 0.05) > 0.05


def test_dividing_the_logarithm_and_rounding_up():
    step = exercise("How many points?", r"40{,}000 \approx 10.597", "Divide by 0.02, and round up")
    assert round(math.log(2 * step.state.candidates / step.state.delta), 3) == 10.597
    assert verdict(step, n=math.ceil(10.597 / 0.02)).passed


def test_a_third_point_off_the_line():
    step = exercise("Shatter three points", "off the line through the other two")
    for place in np.random.default_rng(0).uniform(-3, 3, (10, 2)):
        assert solves(step, [*step.state.points.X, place])


def test_three_points_on_one_grid_line():
    step = exercise("Now make it fail", "thin triangle is still shattered", "one grid line")
    assert not solves(step, [(-2, 0), (0, 0.001), (2, 0)])
    assert solves(step, [(-2, 1), (2, 1), (1, 1)]) and solves(step, [(1, 1), (1, 2), (1, -2)])


def test_labelling_two_opposite_corners():
    step = exercise("Four points", "any one corner, or any two neighbours", "corners +1, and the")
    X = step.state.points.X  # in order round the quadrilateral
    impossible = {y for y in product((1, -1), repeat=4) if solves(step, X, y)}
    assert impossible == {(1, -1, 1, -1), (-1, 1, -1, 1)}


def test_keeping_each_swap_that_widens_the_gap_works_in_any_order():
    step = exercise("Why a coin?", "last number in the formula", "Unless the gap grows", "again if")
    state, pairs = step.state, np.arange(step.state.pairs)
    both = SampleWithGhost.drawn(state.P, state.pairs, state.seed, 0)

    def gap(clicked):
        return round(both.gaps(state.F, np.isin(pairs, list(clicked)))[1], 3)

    assert figure_of(state).formula.endswith(f" {gap([])}")
    waiting = {frozenset()}
    while waiting:
        clicked = waiting.pop()
        if (now := gap(clicked)) >= 0.75:
            assert verdict(step, clicked=sorted(clicked)).passed
        else:
            wider = {more for pair in pairs.tolist() if gap(more := clicked ^ {pair}) > now}
            assert wider, clicked
            waiting |= wider


def test_the_verdict_says_which_errors_are_the_ghosts():
    assert "7 points of 12 in the sample and on 12 in the ghost" in (
        verdict(STEPS["Why a coin?"]).reason
    )


def test_points_that_stick_out_in_their_own_directions():
    step = exercise("Rectangles", "sticks out furthest in its own direction")
    for jitter in np.random.default_rng(0).uniform(-0.9, 0.9, (10, 4, 2)):
        assert solves(step, jitter + np.array([(-2, 0), (2, 0), (0, 2), (0, -2)]))


def test_moving_the_centre_off_both_diagonals():
    step = exercise("Five points", "off both diagonals", "inside the square")
    X = step.state.points.X.copy()
    for x, y in product((-1.5, -0.5, 0, 1), repeat=2):
        X[2] = x, y
        assert solves(step, X) == (abs(x) != abs(y))


def test_putting_each_guess_back_in():
    step = exercise("When is it below ½?", "From 100, that gives 639, then 817, then 841", "845")
    guesses = [100]
    for _ in range(3):
        guesses.append(round(32 * (3 * math.log(2 * math.e * guesses[-1] / 3) + math.log(80))))
    assert guesses == [100, 639, 817, 841]
    assert figure_of(verdict(step, n=845).scene).headline.startswith("At $n$ = 845 the VC bound")
    assert "at 844 it is still" in verdict(step, n=845).reason and verdict(step, n=900).passed


def test_the_quoted_need_is_that_of_half_the_vc_dimension():
    step = STEPS["From a VC dimension to a sample size"]
    headline = figure_of(step.answered.replace(vc_dimension=10)).headline
    assert "89,880" in step.text and "89,880 points suffice" in headline


@pytest.mark.parametrize("n", [29_645, 29_646])
def test_a_verdict_has_digits_enough_to_tell_the_bound_from_the_target(n):
    scene = STEPS["When is it below ½?"].state.replace(horizon=100_000, n=n)
    found = VcBoundN(name="vc-bound-n", below=0.1).judge(scene, scene)
    assert (float(re.search(r"bound is (0\.\d+)", found.reason)[1]) < 0.1) == found.passed


def test_delta_is_the_most_that_the_chance_of_failure_can_be():
    assert "at most 5%" in STEPS["Almost surely"].text
