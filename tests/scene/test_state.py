"""A view's own settings, those that it carries, and the text that names its class."""

import json

import pytest

from erm_gui.course.deck import Deck
from erm_gui.course.files import for_a_picture
from erm_gui.course.workspace import own_work
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet, missing_table
from erm_gui.tabs import final_result, opening

ERM = opening("erm")


def stored(state):
    return json.loads(Deck.of(state).to_bytes())["scenes"][0]["state"]


def written(**settings):
    scenes = [{"tab": "erm", "state": settings}]
    data = json.dumps({"format": "erm-gui", "version": 1, "scenes": scenes})
    return Deck.from_bytes(data.encode()).scenes[0].state


def test_a_carried_setting_is_checked_but_is_no_attribute():
    state = ERM.replace(view="surrogates", n=77)
    assert not hasattr(state, "n") and not state.shows("n")
    assert state.replace(view="argument").n == 77
    with pytest.raises(Refusal, match="n: must be from 1"):
        state.replace(n=0)
    with pytest.raises(AttributeError):
        state.seed = 2


def test_a_carried_table_is_the_users_work_and_stays_out_of_pictures():
    table = PointSet.of([(1234.5, 1), (2, 3)], [1, -1], axes=("salary", "age"))
    state = ERM.replace(points=table, view="distribution")
    assert own_work(state) == {"points": table}
    picture = for_a_picture(Deck.of(state))
    assert missing_table(picture.scenes[0].state)
    assert b"1234.5" not in picture.to_bytes() and b"salary" not in picture.to_bytes()


def test_a_parameter_stands_in_the_text_however_it_is_given():
    states = [
        ERM.replace(hypothesis="grid-histograms(8)"),
        ERM.replace(cells=8).replace(hypothesis="grid-histograms"),
        ERM.replace(hypothesis="grid-histograms").replace(cells=8),
        written(hypothesis="grid-histograms", cells=8),
        written(cells=8, hypothesis="grid-histograms(2)"),
    ]
    assert len(set(states)) == 1
    assert (states[0].hypothesis, states[0].F.vc_dimension) == ("grid-histograms(8)", 64)
    assert "cells" not in stored(states[0])


def test_a_parameter_outlasts_a_visit_to_another_class():
    away = ERM.replace(hypothesis="fixed-classifiers(100)").adjusted("hypothesis", "discs")
    back = written(**stored(away)).adjusted("hypothesis", "fixed-classifiers")
    assert back.hypothesis == "fixed-classifiers(100)"
    assert (away.shows("members"), back.shows("members"), back.shows("cells")) == (
        False,
        True,
        False,
    )
    assert not back.adjusted("members", 5).replaced_choices(back, "members")


def test_the_scenes_class_joins_the_compared_ones():
    state = opening("rademacher").replace(view="classes", hypothesis="grid-histograms", cells=3)
    names = [score.F.name for score in final_result(state)]
    assert (len(names), names[0], names[-1]) == (5, "one fixed classifier", "all functions")
    assert "3×3 grid histograms" in names


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"hypothesis": "grid-histograms(65)"}, "hypothesis: cells must be .* 1 to 64"),
        ({"hypothesis": "fixed-classifiers(1001)"}, "members: must be from 1 to 1,000"),
        ({"hypothesis": ["discs"]}, "hypothesis"),
        ({"cells": 0}, "cells: must be from 1 to 64"),
    ],
)
def test_a_bad_class_is_refused(settings, cause):
    with pytest.raises(Refusal, match=cause):
        written(**settings)


def test_finished_curves_stay_finished_when_another_view_moves_the_horizon():
    state = opening("bounds").adjusted("view", "demand").adjusted("horizon", 10**5)
    assert state.adjusted("view", "curves").n == 10**5
