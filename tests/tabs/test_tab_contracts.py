"""What every view of every tab promises."""

import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from erm_gui.course.deck import Deck
from erm_gui.figure.reveal import stages
from erm_gui.figure.text import literal
from erm_gui.qt.export import Options, pictures, playback_states
from erm_gui.qt.export.options import Size
from erm_gui.qt.theme import Look
from erm_gui.refusal import Refusal
from erm_gui.scene.controls import OneOf, Presets, Slider, with_parameters
from erm_gui.scene.points import PointSet
from erm_gui.scene.tables import write_csv
from erm_gui.tabs import TITLES, figure_of, opening, results, tab_named, view_of
from erm_gui.tabs.tab import Action, Buttons
from tests.figures import check_sound, contents, texts

VIEWS = [(tab, view) for tab in TITLES for view in tab_named(tab).views]
every_view = pytest.mark.parametrize(("tab", "view"), VIEWS)
pytestmark = pytest.mark.usefixtures("qapp")

ODD_POINTS = {
    "none": ([], []),
    "one": ([(1, 1)], [1]),
    "equal": ([(2, 2)] * 4, [1, -1, 1, -1]),
    "in line": ([(k / 10, 3 * k / 10) for k in range(5)], [1, -1, 1, -1, 1]),
    "one label": ([(0, 0), (1, 0), (0, 1)], [-1, -1, -1]),
    "huge": ([(1e99, -1e99), (-9e99, 2e98), (3e99, 5e99), (0, 1)], [1, -1, 1, -1]),
    "tiny": ([(1e-300, 2e-300), (3e-300, 1e-301), (0, 5e-300), (2e-300, 2e-300)], [1, -1, 1, -1]),
    "close": ([(1e9, 1), (1e9 + 1e-6, 1), (1e9, 1 + 1e-15)], [1, -1, -1]),
}


def scene(tab, view):
    if view == "game":  # it opens empty, with no answer to show
        return opening(tab).replace(view=view, placed=opening(tab).points, turn="challenged")
    return opening(tab).adjusted("view", view)


def painted(figure, width=1280, height=720, emphasis=1.0):
    pictures.image(figure, Options(Size(width, height), Look(emphasis=emphasis)))
    return pictures.hidden_slide()


def text_boxes(slide):
    axes = [axis for plot in slide.plots.values() for axis in (plot.axis_x, plot.axis_y)]
    ticks = [a.mapRectToScene(t.rect) for a in axes if a.isVisible() for t in a.placed_texts()]
    return [placed.rect for placed in slide.words.texts if placed.text.width] + ticks


def check_first_result(state):
    """Check the first figure that the window would show; the rest may take long."""
    try:
        result = next(results(state))
    except Refusal as refusal:
        assert re.search(r"point|available", str(refusal)), state
        return
    figure = view_of(state).figure(state, result)
    check_sound(figure)
    painted(figure, 320, 180)


TABS_FOR_TABLES = [t for t in TITLES if tab_named(t).take_points and tab_named(t).takes_tables]


def offered(state):
    view = view_of(state)
    return [
        item
        for item in with_parameters([*view.controls, *view.more])
        if not isinstance(item, str) or state.shows(item)
    ]


def extremes(state, name):
    control = state.control(name)
    if isinstance(control, Slider):
        return [control.low, control.high]
    if isinstance(control, OneOf):
        return [option for option in control.options if state.offers(name, option)]
    return list(control.options) if isinstance(control, Presets) else [False, True]


@every_view
def test_a_view_is_a_finished_slide(tab, view):
    state = scene(tab, view)
    figure = figure_of(state)
    check_sound(figure)
    assert figure.headline and figure.explanation and figure.formula and figure.method
    assert figure.progress == 1
    assert len(write_csv(figure.table).splitlines()) > 1
    assert figure.question and stages(figure)
    reopened = Deck.from_bytes(Deck.of(state).to_bytes()).scenes[0].state
    assert contents(figure_of(reopened)) == contents(figure)
    for size in [
        (1280, 720),
        (1056, 646),
        (800, 694),
        (1024, 768, 1.1),
        (720, 720),
        (700, 1000),
    ]:
        slide = painted(figure, *size)
        boxes = [box.adjusted(1, 3, -1, -3) for box in text_boxes(slide)]
        assert all(slide.sceneRect().contains(box) for box in boxes), size
        assert not [(a, b) for a, b in combinations(boxes, 2) if a.intersects(b)], size


@every_view
def test_a_view_declares_its_controls_and_carries_the_rest(tab, view):
    state = scene(tab, view)
    listed = with_parameters([*view_of(state).controls, *view_of(state).more])
    assert {item for item in listed if isinstance(item, str)} <= set(state.controls)
    assert (state.tab, list(state.settings)) == (tab, list(opening(tab).settings))
    for name in state.controls.keys() - {"view"}:
        changed = state.adjusted(name, extremes(state, name)[-1])
        for other in tab_named(tab).views:
            stored = Deck.of(changed.replace(view=other)).to_bytes()
            assert Deck.from_bytes(stored).scenes[0].state.replace(view=view) == changed


@every_view
def test_the_picture_holds_still_when_the_answer_is_hidden(tab, view):
    state = scene(tab, view)
    result = next(results(state))
    figures = [view_of(state).figure(state.replace(revealed=r), result) for r in (None, 0)]
    shown, hidden = ([placed.rect for placed in painted(f).panels] for f in figures)
    assert shown == hidden


@every_view
def test_the_live_texts_can_be_rewritten_in_part(tab, view):
    state = scene(tab, view)
    live = view_of(state).figure(state, result := next(results(state)))
    own = state.replace(headline=f"{live.headline}!", caption=f"{live.explanation}!")
    figure = view_of(own).figure(own, result)
    assert figure.headline.endswith("!") and figure.explanation.endswith("!")


@every_view
def test_every_control_works_at_both_ends(tab, view):
    state = scene(tab, view)
    for item in offered(state):
        if isinstance(item, str):
            for value in extremes(state, item):
                check_first_result(state.adjusted(item, value))
        for action in (
            [item]
            if isinstance(item, Action)
            else item.actions
            if isinstance(item, Buttons)
            else []
        ):
            if not action.shown or action.shown(state):
                check_first_result(action.apply(state))
    check_first_result(playback_states(state)[0])


@pytest.mark.parametrize("case", ODD_POINTS)
@pytest.mark.parametrize("tab", TABS_FOR_TABLES)
def test_odd_points_work_on_every_view_and_class(tab, case):
    points = PointSet.of(*ODD_POINTS[case], axes=("a", "b"))
    try:
        loaded = tab_named(tab).take_points(opening(tab), points)
    except Refusal:
        assert case == "none"
        return
    for view in tab_named(tab).views:
        state = loaded.adjusted("view", view)
        classes = (
            extremes(state, "hypothesis")
            if "hypothesis" in offered(state)
            else [state.settings["hypothesis"]]
        )
        for key in classes if state.view == view else []:
            check_first_result(state.adjusted("hypothesis", key))


@pytest.mark.parametrize("tab", TABS_FOR_TABLES)
def test_users_names_stay_text(tab):
    names = ("$x$ <b>&", "=1+1 $", "a$b", "ü$ю")
    X = np.random.default_rng(0).normal(size=(6, 2))
    points = PointSet.of(X, [1, -1] * 3, axes=names[:2], classes=names[2:])
    loaded = tab_named(tab).take_points(opening(tab), points)
    shown = ""
    for view in tab_named(tab).views:
        state = loaded.adjusted("view", view)
        shown += " ".join(texts(view_of(state).figure(state, next(results(state)))))
    assert all(
        literal(name) in shown and name not in shown.replace(literal(name), "") for name in names
    )


def test_the_tab_in_the_docs_works():
    page = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")
    module = {"__name__": __name__}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], module)
    state, view = module["TAB"].settings.scene({}), module["TAB"].views["heads"]
    figure = view.figure(state, next(view.job(state).results()))
    check_sound(figure)
    assert figure.headline.endswith("heads in 100 throws")
