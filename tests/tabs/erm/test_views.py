import gc
import re
import weakref
from decimal import Decimal
from itertools import pairwise

import numpy as np
import pytest

from erm_gui.experiments import stream
from erm_gui.figure import Gesture, Label, Rule
from erm_gui.scene.points import PointSet
from erm_gui.scene.rows import edited
from erm_gui.tabs import figure_of, opening, results
from erm_gui.tabs.erm import TAB
from erm_gui.theory import CLASSES
from tests.figures import check_sound

NUMBER = re.compile(r"(?:−|- )?\d+\.\d+")
VIEWS = ["classifiers", "argument", "tradeoff", "surrogates"]
MASSES = PointSet.of(
    [[2700, 0.1], [6300, 0.1], [6300, 0.2], [2700, 0.2], [2700, 0.2]],
    [1, -1, 1, -1, -1],
    axes=("mass", "bill"),
)


def scene(**settings):
    return opening("erm").replace(**settings)


def classes_with(task):
    return pytest.mark.parametrize("key", [k for k, F in CLASSES.items() if task in F.limits])


def touch(state, word):
    marks = figure_of(state).panels[0].marks
    return next(mark.touch for mark in marks if mark.touch and word in mark.touch.hint)


@classes_with("fit")
def test_the_classifiers_rank_as_they_must(key):
    state = scene(challenge=False).adjusted("hypothesis", key)
    figure = figure_of(state)
    if "true risk" not in (table := figure.table):
        assert "not computed" in figure.explanation and "deviation" not in state.F.limits
        return
    assert all(a >= b - 2e-5 for a, b in pairwise(table["true risk"]))
    assert table["errors"][0] == min(table["errors"][:-1])
    points = TAB.give_points(state)
    X, y = state.P.sample(100_000, stream(5))
    simulated = state.F.fit(points.X, points.y).errors(X, y) / len(X)
    assert table["true risk"][0] == pytest.approx(simulated, abs=0.006)


def test_your_line_is_dragged_flipped_and_scored():
    state = scene()
    for index, at in enumerate([(-2, 0.6), (2, 0.6)]):
        state = touch(state, "turn").drag(state, Gesture(*at, index=index))
    state = touch(state, "move your").drag(state, Gesture(1, -0.3, start=(1, 0.3)))
    points = state.placed
    wrong = np.count_nonzero(np.sign(points.X[:, 1]) != points.y)
    assert figure_of(state).table["errors"][-1] == wrong
    flipped = touch(state, "turn").click(state, Gesture(0, 0))
    assert figure_of(flipped).table["errors"][-1] == state.n - wrong
    assert touch(state, "turn").drag(state, Gesture(2, 0, index=0)) == state


def test_a_line_ties_with_half_planes_and_can_beat_thresholds():
    state = scene(points=PointSet.of([[0, 1], [0, -1]], [1, -1]), line=((0, 0.5), (1, 0.5)))
    assert "ties" in figure_of(state).headline
    assert "beats" in figure_of(state.replace(hypothesis="thresholds")).headline


@classes_with("deviation")
@pytest.mark.parametrize("n", [1, 25])
def test_each_term_stays_under_its_ceiling(key, n):
    state = scene(view="argument", hypothesis=key, n=n, seed=n)
    table = figure_of(state).table
    values, ceilings = np.array(table["value"]), np.array(table["at most"])
    assert (values <= ceilings + 1e-12).all()
    erm, best = figure_of(state.replace(view="classifiers")).table["true risk"][:2]
    assert values[3] == pytest.approx(values[:3].sum()) == pytest.approx(erm - best)


def test_more_points_move_the_bottom_of_the_u_to_finer_grids():
    bottoms = []
    for n in (40, 1000):
        figure = figure_of(scene(view="tradeoff", n=n))
        table = figure.table
        assert (np.diff(table["approximation"]) <= 1e-12).all()
        assert (table["estimation"] >= -1e-7).all()
        bottoms.append(k := table["k"][np.argmin(table["excess risk"])])
        assert f"{k}×{k}" in figure.headline
    assert 1 < bottoms[0] < bottoms[1] < 64


@pytest.mark.parametrize(("name", "floor"), [("xor", 0.26), ("gaussians", 0)])
def test_more_points_remove_only_the_estimation_error(name, floor):
    table = figure_of(scene(view="tradeoff", against="n", distribution=name)).table
    assert table["approximation"][-1] == pytest.approx(floor, abs=0.001)
    assert table["estimation"][0] > 0.1 > 0.002 > table["estimation"][-1] > -2e-5


def test_one_dragged_outlier_parts_the_losses():
    state = scene(view="surrogates")
    assert figure_of(state).table["errors"] == [0, 0, 0, 0]
    state = touch(state, "move the point").drag(state, Gesture(3.6, -2.4, index=0))
    exact, *convex = figure_of(state).table["errors"]
    assert exact == 1 < min(convex)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    "points",
    [
        MASSES,
        PointSet(),
        PointSet.of([[1, 1]], [-1]),
        PointSet.of([[1, 1]] * 2, [1, -1], axes=("a", "b")),
        PointSet.of(MASSES.X * 1e96, MASSES.y),
        PointSet.of(MASSES.X * 1e-300, MASSES.y, axes=("a", "b")),
    ],
    ids=["masses", "none", "one", "equal", "huge", "tiny"],
)
def test_own_points_show_no_true_risk(view, points):
    figure = figure_of(scene(view=view, points=points))
    assert not {"true risk", "excess risk", "value"} & set(figure.table)
    assert "R(" not in figure.formula
    assert not len(points) or "no true risk" in figure.explanation + figure.method


def test_own_points_are_fitted_in_their_own_units():
    state = TAB.take_points(scene(view="argument"), MASSES)
    assert TAB.give_points(state) == MASSES
    assert figure_of(state).table["errors"][0] == 1
    assert figure_of(state.replace(view="tradeoff")).table["training error"][:2].tolist() == [
        0.4,
        0,
    ]


def test_boundaries_lie_on_top_of_a_crowd_and_tints_under_it():
    marks = figure_of(scene(n=5000, challenge=False)).panels[0].marks
    assert [(type(mark).__name__, mark.opacity > 0) for mark in marks] == [
        ("Region", True),
        ("Points", True),
        *[("Region", False)] * 3,
    ]


def test_controls_stay_within_what_the_class_can_do():
    state = scene(n=5000).adjusted("hypothesis", "discs")
    assert state.n == CLASSES["discs"].limits["fit"]
    assert state.adjusted("view", "argument").hypothesis == "half-planes"


def numbers(text):
    return [Decimal(n.replace("−", "-").replace(" ", "")) for n in NUMBER.findall(text)]


@pytest.mark.parametrize("n", [7, 33, 6000])
def test_the_arguments_numbers_add_up_as_shown(n):
    for seed in range(12 if n < 100 else 2):
        figure = figure_of(scene(view="argument", n=n, seed=seed))
        labels = [m.text for m in figure.panels[1].marks if isinstance(m, Label)]
        delta, first, middle, _, last, twice, total = numbers(" ".join(labels))
        assert numbers(figure.formula) == [first, middle, last, twice]
        assert first + middle + last == total >= 0 >= middle
        assert max(first, last) <= delta == twice / 2
        assert float(total) == pytest.approx(figure.table["value"][3], abs=0.001)


@pytest.mark.parametrize(
    "state",
    [scene(view="tradeoff", grid=k) for k in (2, 4, 8, 16)]
    + [scene(view="tradeoff", against="n", hypothesis="singleton")],
)
def test_the_two_errors_add_up_as_shown(state):
    estimation, approximation, excess = numbers(figure_of(state).formula)
    assert estimation + approximation == excess


def test_the_terms_show_before_a_slow_deviation():
    state = scene(view="argument", n=5000)
    first, last = (TAB.views["argument"].figure(state, found) for found in results(state))
    check_sound(first)
    assert last.headline.startswith(first.headline)
    assert first.progress < last.progress == 1


def test_a_hidden_u_curve_does_not_show_the_best_grid():
    def shown(**settings):
        figure = figure_of(scene(view="tradeoff", revealed=1, **settings))
        return figure.panels[0].title, any(isinstance(m, Rule) for m in figure.panels[1].marks)

    assert shown() == ("One sample", False)
    assert shown(grid=8) == ("ERM on 8×8 cells", True)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"hypothesis": "grid-histograms"}, "No 4×4 grid histogram makes fewer"),
        ({"hypothesis": "singleton"}, "No classifier in the class makes fewer"),
        ({"hypothesis": "all-functions"}, "constant elsewhere"),
        ({"view": "argument", "hypothesis": "singleton"}, "level with the best"),
        ({"view": "tradeoff"}, "At 400 points, none of them beats 8×8"),
        ({"view": "tradeoff", "distribution": "xor"}, "none of them beats 2×2"),
        ({"view": "tradeoff", "noise": 0.5}, "nothing to learn"),
        ({"view": "tradeoff", "against": "n", "hypothesis": "singleton", "noise": 0.5}, "Both"),
    ],
)
def test_the_sentences_follow_the_scene(settings, said):
    figure = figure_of(scene(**settings))
    assert said in figure.headline + figure.explanation


def test_the_argument_on_own_points_offers_no_class():
    assert not scene(view="argument", points=MASSES).shows("hypothesis")


@pytest.mark.parametrize("view", VIEWS)
def test_a_result_holds_no_copy_of_an_edited_table(view):
    X = np.random.default_rng(0).random((5000, 2))
    table = PointSet.of(X, np.where(X[:, 0] > 0.5, 1, -1), axes=("a", "b")).flipped(0)
    found, copy = list(results(scene(view=view, points=table))), weakref.ref(table.X)
    edited.cache_clear()
    gc.collect()
    assert found and copy() is None
