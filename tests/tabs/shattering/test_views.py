from itertools import product

import numpy as np
import pytest

from erm_gui.figure import Curve, Gesture, Points, Region
from erm_gui.scene.points import PointSet
from erm_gui.tabs import figure_of, opening, results
from erm_gui.tabs.shattering import TAB, labelings
from erm_gui.tabs.shattering.arrangements import ARRANGEMENTS
from erm_gui.theory import CLASSES

START = opening("shattering")
OFFERED = [key for key in CLASSES if START.offers("hypothesis", key)]


def canvas(state):
    return figure_of(state).panels[0]


def gallery(state):
    return figure_of(state).panels[1]


def dots(panel):
    return next(m for m in panel.marks if isinstance(m, Points) and m.labels is not None)


def with_points(n, **settings):
    state = START.replace(points="none")
    while len(state.points) < n:
        state = state.enlarged(n - len(state.points))
    return state.replace(**settings)


def test_it_opens_on_crossing_diagonals():
    figure = figure_of(START)
    assert figure.headline == "Half-planes do not shatter these 4 points: 14 of 16 labelings"
    assert "the segments $x_{1}$$x_{3}$ and $x_{2}$$x_{4}$ cross" in figure.explanation
    assert figure.formula.endswith("ax + by > c")
    cells = figure.panels[1].cells
    assert [cell.border for cell in cells].count("alert") == 2
    assert [cell.border for cell in cells if cell.selected] == ["alert"]


def test_it_offers_every_class():
    assert list(CLASSES) == OFFERED


@pytest.mark.parametrize(
    ("hypothesis", "points", "verdict"),
    [
        ("half-planes", "one", "shatter this point: 2 of 2"),
        ("half-planes", "two", "shatter these 2 points: 4 of 4"),
        ("half-planes", "triangle", "planes shatter these 3 points: 8 of 8"),
        ("half-planes", "line", "do not shatter these 3 points: 6 of 8"),
        ("half-planes", "square", "14 of 16"),
        ("half-planes", "inside", "14 of 16"),
        ("half-planes", "grid", "58 of 512"),
        ("thresholds", "two", "3 of 4"),
        ("rectangles", "diamond", "Rectangles shatter these 4 points: 16 of 16"),
        ("rectangles", "square", "10 of 16"),
        ("discs", "inside", "15 of 16"),
        ("discs", "circle", "58 of 256"),
        ("convex-polygons", "circle", "256 of 256"),
    ],
)
def test_headlines(hypothesis, points, verdict):
    assert verdict in figure_of(START.replace(hypothesis=hypothesis, points=points)).headline


def test_one_arrangement_is_not_the_class():
    assert "their own argument" in figure_of(START.replace(points="line")).explanation
    assert "every set of 4 fails" in figure_of(START.replace(hypothesis="rays")).explanation
    assert "at least 2" in figure_of(START.replace(points="two")).explanation


@pytest.mark.parametrize("hypothesis", OFFERED)
def test_the_gallery_marks_just_the_impossible_labelings(hypothesis):
    for name in ARRANGEMENTS.keys() - {"none", "grid", "circle", "halving"}:
        state = START.replace(hypothesis=hypothesis, points=name)
        cells = gallery(state).cells
        possible = {tuple(dots(cell).labels) for cell in cells if cell.border != "alert"}
        assert len(cells) == 2 ** len(state.points)
        assert possible == set(map(tuple, state.F.labelings(state.points.X)))


@pytest.mark.parametrize(("show", "total"), [("all", 512), ("possible", 58), ("impossible", 454)])
def test_scrolling_visits_each_labeling_once(show, total):
    state, seen = START.replace(points="grid", gallery=show), []
    for _ in range(state.pages):
        page = gallery(state)
        seen += [tuple(dots(cell).labels) for cell in page.cells]
        state = page.touch.scroll(state, 1) if page.touch.scroll else state
    assert len(seen) == len(set(seen)) == total
    assert state.page == state.pages


def test_a_click_in_the_gallery_puts_that_labeling_on_the_canvas():
    state = START.replace(points="grid", gallery="impossible", page=3)
    page = gallery(state)
    state = page.touch.click(state, Gesture(0, 0, index=7))
    assert list(state.points.labels) == dots(page.cells[7]).labels.tolist()
    assert gallery(state).cells[7].selected


def test_the_gallery_turns_to_a_flipped_label_but_not_during_a_drag():
    state = START.replace(points="circle", page=1)
    touch = dots(canvas(state)).touch
    assert touch.drag(state, Gesture(0, 0, index=7)).page == 1
    assert any(cell.selected for cell in gallery(touch.click(state, Gesture(0, 0, index=6))).cells)


def test_next_labeling_cycles_through_the_filter():
    state = START.replace(gallery="impossible")
    assert state.stepped().points.labels == (-1, 1, -1, 1)
    assert state.stepped().stepped().points.labels == state.points.labels
    with pytest.raises(ValueError, match="empty"):
        state.replace(points="triangle").stepped()


def test_snapping_puts_a_point_exactly_in_line():
    state = START.replace(points="triangle")
    drag, near = dots(canvas(state)).touch.drag, Gesture(0.13, -1.42, index=2)
    assert "8 of 8" in figure_of(drag(state, near)).headline
    assert "6 of 8" in figure_of(drag(state.replace(snap=True), near)).headline


def test_own_points_keep_their_units_and_snap_to_short_decimals():
    points = PointSet.of([(0.1, 3000), (0.7, 4000), (0.9, 6000)], [1, -1, 1], axes=("a", "mass"))
    state = TAB.take_points(START, points).replace(snap=True)
    panel = canvas(state)
    assert (panel.kind, panel.y.label) == ("data", "mass")
    state = panel.touch.click(state, Gesture(0.31, 4420))
    assert TAB.give_points(state).X[-1].tolist() == [0.3, 4500]


def test_the_margin_is_comfortable_on_unequal_axes():
    points = PointSet.of(
        [(0, 3000), (0, 6000), (1, 4000), (1, 7000)], [1, 1, -1, -1], axes=("", "")
    )
    (ring,) = next(m for m in canvas(START.arranged(points)).marks if isinstance(m, Region)).rings
    assert ring[:, 0].max() == pytest.approx(0.5)


@pytest.mark.parametrize("view", ["labelings", "growth"])
def test_past_a_limit_it_says_why(view):
    state = with_points(16, hypothesis="conics", view=view)
    with pytest.raises(ValueError, match="conics stops at 16 points"):
        canvas(state).touch.click(state, Gesture(0, 0))
    state = with_points(17, hypothesis="conics", view=view)
    assert "stops at 16 points, not 17" in figure_of(state).explanation
    state = dots(canvas(state)).touch.remove(state, Gesture(0, 0))
    assert "these 16 points" in figure_of(state).headline


def test_two_hundred_points_keep_their_count_and_proof():
    figure = figure_of(with_points(200))
    assert "of $2^{200}$ labelings" in figure.headline
    assert figure.explanation.startswith("No half-plane gives this labeling")
    assert len(figure.panels) == 1


def curves(state):
    marks = figure_of(state.replace(view="growth")).panels[1].marks
    return {m.label: dict(zip(m.x, m.y, strict=True)) for m in marks if isinstance(m, Curve)}


def test_growth_curves():
    drawn = curves(START)
    assert drawn["$S(n)$"][10] == 92
    assert drawn["Sauer's sum"][10] == 176
    assert drawn["$(en/v)^v$"][10] == pytest.approx(743.909, abs=1e-3)
    assert min(drawn["$(en/v)^v$"]) == 3
    assert (
        "arrangements allow up to 8"
        in figure_of(START.replace(view="growth", points="line")).headline
    )


def test_an_unknown_growth_function_is_not_drawn_as_known():
    state = START.replace(hypothesis="rectangles", view="growth")
    assert not any("S(n)" in label for label in curves(state))
    assert "upper bounds" in figure_of(state).explanation
    assert "S(n) =" not in figure_of(state).formula


@pytest.mark.parametrize(
    "X",
    [[], [(1, 1)] * 3, [(-1e100, 0), (1e100, 1), (0, 5e-324)], [(0, 0), (1e-300, 0), (0, 1e-300)]],
)
def test_awkward_points_draw_finite_marks(X):
    points = PointSet.of(X, [1, -1, 1][: len(X)])
    for hypothesis, view in product(OFFERED, TAB.views):
        state = START.replace(points=points, hypothesis=hypothesis, view=view, snap=True)
        for item in figure_of(state).panels:
            for panel in getattr(item, "cells", [item]):
                assert panel.x.low < panel.x.high
                assert panel.y.low < panel.y.high
                rings = [r for m in panel.marks if isinstance(m, Region) for r in m.rings]
                assert all(np.isfinite(ring).all() for ring in rings)


@pytest.mark.parametrize("show", ["possible", "impossible"])
def test_a_filter_does_not_give_a_hidden_answer_away(show):
    cells = [len(gallery(START.replace(gallery=show, revealed=k)).cells) for k in (0, 1, 2, None)]
    assert cells == [16, 16, *[14 if show == "possible" else 2] * 2]


def test_a_slow_gallery_follows_its_verdict(monkeypatch):
    monkeypatch.setattr(labelings, "_PATIENCE", -1)
    first, *_, last = (labelings.draw(START, found) for found in results(START))
    assert (first.headline, first.explanation) == (last.headline, last.explanation)
    assert first.progress < last.progress == 1


@pytest.mark.parametrize("hypothesis", ["discs", "conics"])
@pytest.mark.parametrize("view", ["labelings", "growth"])
def test_coordinates_of_endless_length_are_refused_beside_the_points(hypothesis, view):
    points = PointSet.of([(10.0 ** (-25 * k), k) for k in range(12)], [1, -1] * 6)
    state = START.replace(hypothesis=hypothesis, view=view, points=points, gallery="possible")
    assert "must fit in 60 digits" in figure_of(state).explanation
    assert len(dots(canvas(state)).at) == 12
    assert state.replace(view="labelings").pages == 1


def test_no_other_class_is_suggested_when_none_would_do():
    def remedy(n):
        points = PointSet.of(np.zeros((n, 2)), np.ones(n))
        return figure_of(START.replace(hypothesis="discs", points=points)).explanation

    assert "another class" in remedy(200)
    assert "another class" not in remedy(201)


@pytest.mark.parametrize("hypothesis", OFFERED)
def test_a_classifier_is_said_to_be_drawn_only_if_it_is(hypothesis):
    figure = figure_of(START.replace(hypothesis=hypothesis).relabelled(0b1111))
    drawn = any(
        m.rings for m in figure.panels[0].marks if isinstance(m, Region) and m.role == "plus"
    )
    assert ("drawn" in figure.explanation) == drawn
