"""The number line, the search, the game, compared growth and Sauer's lemma."""

import re
from itertools import combinations

import numpy as np
import pytest

from erm_gui.course.deck import Deck
from erm_gui.figure import Curve, Gesture, Label, Points, Region
from erm_gui.scene.points import PointSet
from erm_gui.tabs import figure_of, final_result, opening, results, view_of
from erm_gui.tabs.shattering.dimension import FIND
from erm_gui.tabs.tab import Action
from erm_gui.theory import CLASSES

START = opening("shattering")


def dots(state):
    marks = figure_of(state).panels[0].marks
    return next(mark for mark in marks if isinstance(mark, Points) and mark.touch)


def labels(panel):
    return [mark.text for mark in panel.marks if isinstance(mark, Label)]


def buttons(state):
    actions = [item for item in view_of(state).controls if isinstance(item, Action)]
    return {a.label: a.apply for a in actions if not a.shown or a.shown(state)}


def press(state, *names):
    for name in names:
        state = buttons(state)[name](state)
    return state


def test_points_that_a_line_class_cannot_tell_apart_stand_in_one_pile():
    points = PointSet.of([(0, 0), (0, 1), (1, 2), (1, -2), (2, 0)], [1] * 5)
    state = START.replace(hypothesis="intervals", points=points)
    assert "the 5 points take only 3 places" in figure_of(state).explanation
    heights = dots(state).at[:, 1]
    assert heights[0] == heights[2] == heights[4] == 0 < heights[1] == heights[3]


def test_a_drag_along_the_line_keeps_the_second_coordinate():
    state = START.replace(hypothesis="rays")
    assert dots(state).touch.drag(state, Gesture(0.7, 0.3, index=0)).points.X[0].tolist() == [
        0.7,
        -2,
    ]


@pytest.mark.parametrize("text", ["polygons(3)", "signed intervals", "half-planes and discs"])
def test_every_frame_of_the_search_counts_the_points_that_it_shows(text):
    state, sizes = FIND.apply(START.replace(hypothesis=text)), []
    while state.frame < 100:
        now = final_result(state)
        assert now.shown.labelings == state.F.count(now.shown.X)
        assert state.F.shatters(now.findings.shattered)
        sizes.append(len(now.shown.X))
        state = FIND.plays.next(state)
    found = press(state, "Show its labelings")
    assert sizes == sorted(sizes) and sizes[-1] == len(found.points) + 1
    assert found.view == "labelings" and found.F.shatters(found.points.X)


def test_the_three_claims_stand_apart():
    figure = figure_of(START.replace(view="dimension", hypothesis="polygons(3)"))
    told = labels(figure.panels[1])
    assert told[::2] == ["At least 7", "No set of 8 was found", "At most 7"]
    assert "proves nothing" in told[3] and told[5].startswith("Among")


def game(text, *places):
    state = START.replace(view="game", hypothesis=text)
    for x, y in places:
        state = figure_of(state).panels[0].touch.click(state, Gesture(x, y))
    return press(state, "Pick the hardest labeling")


def test_the_app_finds_an_impossible_labeling_if_there_is_one():
    state = game("half-planes", (-1, -1), (0, 0), (1, 1))
    assert figure_of(state).headline.startswith("The app wins")
    moved = dots(state).touch.drag(state, Gesture(0, 2, index=1))
    assert "at least 3" in figure_of(press(moved, "Pick the hardest labeling")).headline


def test_the_second_half_is_won_by_just_the_impossible_labelings():
    state = press(game("intervals", (-1, 0), (1, 0)), "Go on to one more point")
    assert "3 points" in figure_of(state).headline
    checked = [figure_of(press(state.replace(guess=k), "Check my labeling")) for k in range(8)]
    (won,) = [figure for figure in checked if figure.headline.startswith("You win")]
    assert np.array(won.table["label"])[np.argsort(won.table["x"])].tolist() == [1, -1, 1]
    assert "every set of 3" in won.explanation
    assert figure_of(press(state, "None is impossible")).headline.startswith("The app wins")
    assert Deck.from_bytes(Deck.of(state).to_bytes()).scenes[0].state == state


def test_the_app_shatters_one_more_point_when_it_can():
    state = press(game("discs", (-1, 0), (1, 0)), "Go on to one more point", "None is impossible")
    assert "3 points are shattered" in figure_of(state).headline


def test_growth_compares_classes_and_tells_a_bound_from_a_formula():
    state = START.replace(view="growth", hypothesis="rays")
    for text in ("interval-unions(2)", "squares"):
        state = press(state, "Keep for comparison").adjusted("hypothesis", text)
    curves = {m.label: m.y for m in figure_of(state).panels[0].marks if isinstance(m, Curve)}
    assert curves["rays: $n + 1$"][8] == 9
    assert [y[8] for name, y in curves.items() if name.startswith("unions")] == [163]
    assert curves["squares, at most"][8] == 93
    assert len(figure_of(press(state, "Stop comparing")).panels) == 2


def dimension(rows):
    n = rows.shape[1]
    sets = (list(s) for k in range(n + 1) for s in combinations(range(n), k))
    return max(
        (len(s) for s in sets if len({*map(bytes, rows[:, s].copy())}) == 2 ** len(s)), default=-1
    )


@pytest.mark.parametrize("key", CLASSES)
def test_sauers_split_loses_nothing_and_its_lower_table_loses_a_dimension(key):
    X = np.random.default_rng(0).integers(-3, 4, (6, 2))
    state = START.replace(view="sauer", hypothesis=key, points=PointSet.of(X, [1] * 6))
    split, every = final_result(state), state.F.labelings(X)
    assert sorted([*split.first.tolist(), *split.twins.tolist()]) == sorted(every.tolist())
    assert len(split.first) == state.F.count(X[:-1])
    assert (split.first[: len(split.twins)] == split.twins * [1, 1, 1, 1, 1, -1]).all()
    assert dimension(split.twins[:, :-1]) < dimension(every) <= state.F.vc_dimension


def test_a_page_of_format_1_opens_on_the_same_first_labeling():
    scene = b'{"tab":"shattering","state":{"points":"circle","page":3}}'
    deck = Deck.from_bytes(b'{"format":"erm-gui","version":1,"scenes":[' + scene + b"]}")
    assert next(iter(final_result(deck.scenes[0].state).page.proofs)) == 128


def test_a_wave_too_fine_to_draw_tints_nothing_and_gives_its_frequency():
    x, y = np.array([1, 1.001, 1.002, 1.004, 1.008]), np.array([1, -1, 1, 1, -1])
    points = PointSet.of(np.column_stack([x, 0 * x]), y)
    figure = figure_of(START.replace(hypothesis="sine", points=points))
    half_turns = float(re.search(r"ω = (.*?)π", figure.explanation)[1].replace("−", "-"))
    assert (np.sign(np.sin(half_turns * np.pi * x)) == y).all()
    assert not [
        mark for mark in figure.panels[0].marks if isinstance(mark, Region) and mark.opacity
    ]


def test_a_class_that_fits_few_points_lowers_the_ghost_samples_pairs():
    state = opening("selection").replace(view="ghost", clicked=(15,))
    state = state.adjusted("hypothesis", "squares")
    assert (state.pairs, state.turn) == (8, 8) and next(results(state))
