"""The Bounds tab: each number on screen, by an independent route."""

import math
import os
import threading

import numpy as np
import pytest
import scipy

from erm_gui.experiments import deviations
from erm_gui.experiments.store import STORE
from erm_gui.figure import Curve, Gesture, Label, Points
from erm_gui.scene.points import PointSet
from erm_gui.tabs import figure_of, final_result, opening, results, view_of
from erm_gui.tabs.bounds import TAB, glivenko, samples_needed
from erm_gui.tabs.bounds.series import Plotted
from erm_gui.theory import CLASSES

EVERY_CURVE = dict.fromkeys(("growth", "finite", "expected", "fitted", "excess"), True)
TABLE = PointSet.of(
    np.random.default_rng(0).integers(0, 6, (40, 2)) * [500, 0.1] + [2700, 0],
    np.random.default_rng(1).choice([-1, 1], 40),
    axes=("mass", "$length$"),
)


def small(**changes):
    settings = {"hypothesis": "thresholds", "horizon": 1000, "n": 1000, "trials": 4}
    return opening("bounds").replace(**settings | changes)


def marks(state, kind):
    return [mark for mark in figure_of(state).panels[0].marks if isinstance(mark, kind)]


def curve(state, name):
    return next(mark for mark in marks(state, Curve) if mark.label.startswith(name))


def test_it_opens_playing_three_curves_for_half_planes():
    state = opening("bounds")
    assert view_of(state).playback.autoplay
    assert (state.sizes[0], state.sizes[-1], state.trials) == (10, 10_000, 20)
    state = small(hypothesis="half-planes")
    assert len(marks(state, Curve)) == 3
    vc = curve(state, "VC bound")
    assert vc.y[vc.x.index(100)] == pytest.approx(1.264315, abs=1e-6)
    assert "$n$ = 174" in [label.text for label in marks(state, Label)]
    assert curve(state.replace(growth=True), "growth").y[-1] == pytest.approx(0.395811, abs=1e-6)


def test_half_planes_on_two_gaussians_scale_as_one_over_root_n():
    run = final_result(small(hypothesis="half-planes", trials=20))
    assert math.sqrt(1000) * np.median(run["lower"][-1]) == pytest.approx(1.4, abs=0.2)
    assert math.sqrt(1000) * run["complexity"][-1].mean() == pytest.approx(2.7, abs=0.3)
    assert (run["upper"] <= 1.01 * run["lower"]).all()


def test_the_rademacher_curves_are_steps_4_and_5():
    state = small(expected=True, delta=0.1)
    n, complexity = np.array(state.sizes), final_result(state)["complexity"].mean(axis=1)
    step_5, step_4 = 3 * np.sqrt(np.log(30) / (2 * n)), np.sqrt(np.log(20) / (2 * n))
    assert curve(state, "Rademacher").y == pytest.approx(complexity + step_5)
    assert curve(state, "mean Rademacher").y == pytest.approx(complexity + step_4)


def test_ten_points_try_every_sign_vector():
    signs = 1 - 2 * (np.arange(1024)[:, None] >> np.arange(10) & 1)
    best = 2 * np.maximum(signs.cumsum(axis=1).max(axis=1), 0) - signs.sum(axis=1)
    assert final_result(small())["complexity"][0] == pytest.approx(best.mean() / 10)


def test_samples_grow_by_appending():
    P = opening("bounds").P
    assert (
        deviations.sample_of(P, 1, 3, 100)[0][:18] == deviations.sample_of(P, 1, 3, 18)[0]
    ).all()


def test_nothing_is_measured_twice_or_for_a_curve_that_is_off(monkeypatch):
    state = small(seed=77, rademacher=False)
    assert set(final_result(state)) == {"lower", "upper"}
    final_result(state.replace(rademacher=True))
    monkeypatch.setattr(deviations, "sample_of", None)
    for change in ({"delta": 0.3}, {"n": 100}, {"vc": False}, {"log": False}):
        assert view_of(state).job(state.replace(**change)) == view_of(state).job(state)
    for change in ({}, {"rademacher": True}, {"view": "demand"}, {"trials": 2}):
        assert len(list(results(state.replace(**change)))) == 1


@pytest.mark.parametrize("confidence", ["each", "summable"])
@pytest.mark.parametrize("n", [11, 845, 5000])
def test_the_figure_answers_for_the_n_in_the_box(n, confidence):
    state = small(horizon=10_000, n=n, confidence=confidence, finite=True)
    figure, delta = figure_of(state), 0.05 if confidence == "each" else n**-2
    assert f"$n$ = {n:,}" in figure.headline and figure.progress == 1
    bound = math.sqrt(8 / n * (math.log(2 * math.e * n) + math.log(4 / delta)))
    assert (curve(state, "VC").x[-1], curve(state, "VC").y[-1]) == (n, pytest.approx(bound))
    dots = next(mark for mark in marks(state, Points) if mark.touch)
    found = final_result(dots.touch.click(state, Gesture(0, 0, index=len(dots.at) - 1)))
    assert (len(found.X), abs(found.true - found.training)) == pytest.approx(dots.at[-1])


def test_an_n_between_two_sizes_is_all_that_is_measured_and_changes_no_other(monkeypatch):
    state, drawn, sample_of = small(seed=78), [], deviations.sample_of
    whole = figure_of(state).table
    monkeypatch.setattr(deviations, "sample_of", lambda *a: drawn.append(a[-1]) or sample_of(*a))
    table = figure_of(state.replace(n=700)).table
    assert drawn == [700] * state.trials
    assert all((table[name][:-4] == whole[name][:-4]).all() for name in whole)
    assert view_of(state).playback.next(state.replace(n=700)) == state


def test_the_number_of_threads_changes_nothing(monkeypatch):
    runs = []
    for threads in (1, 5):
        monkeypatch.setattr(os, "cpu_count", lambda threads=threads: threads)
        STORE.clear()
        runs.append(final_result(small(hypothesis="half-planes", fitted=True)))
    assert all((runs[0][name] == runs[1][name]).all() for name in runs[0])


@pytest.mark.parametrize("log", [True, False])
@pytest.mark.parametrize("confidence", ["each", "all", "summable"])
def test_partial_runs_draw_on_the_same_axes(log, confidence):
    state = small(log=log, confidence=confidence, **EVERY_CURVE)
    run, whole = final_result(state), figure_of(state).panels[0]
    for first, others in ((0, 0), (1, 1), (5, 0), (5, 3), (0, 2)):
        part = {k: v[: first if k in ("lower", "upper") else others] for k, v in run.items()}
        figure = view_of(state).figure(state, part)
        assert (figure.panels[0].x, figure.panels[0].y) == (whole.x, whole.y)
        assert figure.progress < 1
        assert len({len(column) for column in figure.table.values()}) == 1
        assert bool(figure.panels[0].hover(Gesture(100, 0.1))) == bool(first)


def test_violations_are_counted_and_come_at_the_binomial_rate():
    state = small(hypothesis="singleton", finite=True, rademacher=False, delta=0.5, trials=100)
    n, risk = np.array(state.sizes), state.P.risk(state.F.best(state.P))
    limit = np.sqrt(np.log(4) / (2 * n))
    failures = int((final_result(state)["lower"] > limit[:, None]).sum())
    errors = scipy.stats.binom(n, risk)
    expected = errors.sf(n * (risk + limit)) + errors.cdf(n * (risk - limit))
    assert failures == pytest.approx(100 * expected.sum(), rel=0.6)
    assert f"failed on {failures} of 900 dots" in figure_of(state).explanation
    assert sum(len(mark.at) for mark in marks(state, Points) if mark.role == "alert") == failures


@pytest.mark.parametrize(("confidence", "delta"), [("summable", 1e-6), ("all", 0.05 / 1001e3)])
def test_a_bound_on_whole_paths_spends_less_at_each_n(confidence, delta):
    state = small(confidence=confidence)
    expected = math.sqrt(8 / 1000 * (math.log(2000 * math.e) + math.log(4 / delta)))
    assert curve(state, "VC bound").y[-1] == pytest.approx(expected)
    assert sum(not mark.label for mark in marks(state, Curve)) == state.trials


def test_hovering_reads_every_curve():
    state = small(fitted=True)
    overlay = figure_of(state).panels[0].hover(Gesture(110, 0.5))
    read = [float(mark.text) for mark in overlay if isinstance(mark, Label) and mark.bold]
    assert read == pytest.approx([mark.y[4] for mark in marks(state, Curve)], abs=0.005)


def test_a_dot_opens_its_sample_and_a_click_goes_back():
    state = small()
    dots = next(mark for mark in marks(state, Points) if mark.touch)
    opened = dots.touch.click(state, Gesture(0, 0, index=14))
    found = final_result(opened)
    assert (len(found.X), abs(found.true - found.training)) == pytest.approx(dots.at[14])
    back = figure_of(opened).panels[0].touch.click(opened, Gesture(0, 0))
    assert figure_of(back).headline == figure_of(state).headline


@pytest.mark.parametrize("points", [None, TABLE], ids=["distribution", "table"])
@pytest.mark.parametrize("key", [key for key, F in CLASSES.items() if "deviation" in F.limits])
def test_every_class_in_every_view(key, points):
    state = small(hypothesis=key, points=points, trials=2, **EVERY_CURVE)
    run = final_result(state)
    assert (run["gap"] <= run["upper"] + 1e-9).all()
    assert (run["excess"] <= 2 * run["upper"] + 1e-5).all()
    keys = [series.key for series in Plotted(state, run).series]
    assert ("finite" in keys) == (state.F.size is not None)
    for view in ("curves", "sample", "demand"):
        figure = figure_of(state.replace(view=view))
        assert figure.progress == 1
        assert "nan" not in figure.headline + figure.explanation + figure.formula


@pytest.mark.parametrize("view", ["curves", "sample", "glivenko", "demand"])
def test_a_population_of_one_point_has_no_deviation(view):
    state = TAB.take_points(small(view=view), PointSet.of([[1, 2]], [1]))
    assert any(text in figure_of(state).headline for text in ("0.000", "at most 10", "is its true"))


def test_an_empty_population_is_refused():
    with pytest.raises(ValueError, match="at least one point"):
        TAB.take_points(small(), PointSet())


def test_all_functions_never_converge():
    state = small(hypothesis="all-functions")
    assert final_result(state)["lower"] == pytest.approx(1 - state.P.bayes_risk)
    assert "never falls" in figure_of(state).headline
    state = state.replace(view="demand")
    assert {row.basis for row in samples_needed.needs(state, final_result(state))} == {"never"}


@pytest.mark.parametrize(("target", "n"), [(0.5, 845), (0.1, 29_646)])
def test_how_many_samples_the_vc_bound_demands(target, n):
    state = small(hypothesis="half-planes", view="demand", target=target)
    assert f"demands {n:,} points" in figure_of(state).headline


def test_measured_demands_say_when_they_are_extrapolated():
    state = small(view="demand", target=0.05)
    root = np.sqrt(state.sizes)[:, None] * np.ones(state.trials)
    rows = samples_needed.needs(state, {"lower": 1 / root, "complexity": 2 / root})
    assert rows[-1][2:] == (400, "interpolated")
    step_5 = (2 + 3 * math.sqrt(math.log(60) / 2)) ** 2 / 0.05**2
    assert rows[2][2:] == (pytest.approx(step_5, rel=0.05), "extrapolated")


@pytest.mark.parametrize("size", [1, 32, 5000])
def test_the_largest_gap_is_the_kolmogorov_smirnov_statistic(size):
    state = small(view="glivenko", size=size)
    x = deviations.sample_of(state.P, state.seed, 0, size)[0][:, 0]
    blobs = scipy.stats.norm(state.P.means[:, :1], state.P.sigmas[:, None])
    expected = scipy.stats.kstest(x, lambda t: state.P.weights @ blobs.cdf(t)).statistic
    assert final_result(state).gap.size == pytest.approx(expected, abs=1e-12)

    state = state.replace(points=TABLE)
    x = deviations.sample_of(state.source, state.seed, 0, size)[0][:, 0]
    expected = scipy.stats.ks_2samp(x, TABLE.X[:, 0], method="asymp").statistic
    assert final_result(state).gap.size == pytest.approx(expected, abs=1e-12)


def test_controls_stop_at_the_limits_and_finished_curves_stay_finished():
    state = opening("bounds").adjusted("hypothesis", "rectangles")
    assert state.n == state.sizes[-1] == 1000
    assert "1,000" in state.ceiling("n").reason
    assert state.adjusted("hypothesis", "intervals").adjusted("horizon", 10**6).n == 10**6
    assert not state.offers("hypothesis", "discs")
    assert small(size=10**5).adjusted("view", "glivenko").size == glivenko.STEPS[-1]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "the VC bound is"),
        ({"vc": False}, "the Rademacher bound is"),
        ({"expected": True}, "the Rademacher bounds are"),
        ({"expected": True, "rademacher": False}, "the mean Rademacher bound is"),
        ({"hypothesis": "fixed-classifiers", "finite": True}, "the finite-class bound is"),
        ({"confidence": "summable", "rademacher": False}, "4 of 4 paths stayed under the VC"),
        ({"confidence": "all", "n": 10}, "says nothing"),
        ({"fitted": True}, "ERM's own gap"),
        ({"excess": True}, "excess risk"),
        ({"vc": False, "rademacher": False}, "the median deviation is"),
    ],
)
def test_the_headline_follows_the_curves_that_are_on(changes, words):
    assert words in figure_of(small(**changes)).headline


def test_the_ratio_in_the_headline_is_that_of_the_bound_it_names():
    state = small(hypothesis="fixed-classifiers", finite=True)
    ratio = math.sqrt(math.log(32 / 0.05) / 2000) / np.median(final_result(state)["lower"][-1])
    assert f"is {ratio:.1f}× " in figure_of(state).headline


def test_no_two_curves_look_alike_in_print():
    curves = marks(small(hypothesis="fixed-classifiers", **EVERY_CURVE), Curve)
    assert len({(mark.dash, mark.width) for mark in curves}) == len(curves) == 9


def test_hovering_covers_no_label_of_a_growing_curve():
    overlay = figure_of(small(n=100)).panels[0].hover(Gesture(500, 0.5))
    assert [mark.text for mark in overlay if isinstance(mark, Label)] == ["$n$ = 100"]


def test_one_classifier_has_a_complexity_of_exactly_zero():
    assert not final_result(small(hypothesis="singleton"))["complexity"].any()


def test_the_largest_gap_is_in_view_wherever_the_blobs_are():
    state = small(view="glivenko", distribution=[{"x": 9, "y": 0, "sigma": 1, "label": 1}])
    x = figure_of(state).panels[0].x
    assert x.low <= final_result(state).gap.t <= x.high


def test_a_table_arrives_fully_grown_with_a_class_that_can_take_it():
    X = np.random.default_rng(0).random((20_001, 2))
    start = small(hypothesis="rectangles", n=32)
    state = TAB.take_points(start, PointSet.of(X, [1] * 20_001))
    assert (state.hypothesis, state.n) == ("half-planes", 1000)
    assert TAB.take_points(start, PointSet.of(X.round(1), [1] * 20_001)).hypothesis == "rectangles"


def test_too_many_huge_samples_are_refused_at_once():
    assert small(trials=100).adjusted("horizon", 10**6).trials == 20
    with pytest.raises(ValueError, match="at most 20 samples"):
        next(results(small(trials=100, horizon=10**6)))


def test_a_closed_run_starts_no_further_measure(monkeypatch):
    started, release, measured = threading.Event(), threading.Event(), []

    def held(one):
        measured.append(threading.current_thread())
        started.set()
        release.wait(10)
        return 0.0, 0.0

    STORE.clear()
    for name in ("deviation", "fit"):
        monkeypatch.setitem(deviations._MEASURES, name, (held, deviations._MEASURES[name][1]))
    state = small(fitted=True)
    run = view_of(state).job(state).results()
    next(run)
    assert started.wait(10)
    run.close()
    release.set()
    measured[0].join(10)
    assert [thread.is_alive() for thread in measured] == [False]
    STORE.clear()  # of the made-up measure
