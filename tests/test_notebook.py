import io

import numpy as np
import pytest
from PIL import Image

import erm_gui
from erm_gui.course.files import read_deck
from erm_gui.scene.points import missing_table

pytestmark = pytest.mark.usefixtures("qapp")
ROWS = np.array([[10, 0, 0], [20, 1, 1], [30, 0, 0], [40, 2, 0]])


def test_a_scene_draws_inline_and_saves(tmp_path):
    figure = erm_gui.show("triangle", hypothesis="y > a*x + b", notation="lfd")
    assert repr(figure).endswith("7 of 8 dichotomies")
    data, _ = figure._repr_png_()
    assert Image.open(io.BytesIO(data)).size == (1600, 900) and b"erm-gui-scene" not in data
    figure.save(tmp_path / "a.png", (800, 450))
    assert Image.open(tmp_path / "a.png").size == (800, 450)
    figure.save(tmp_path / "a.pdf")
    assert read_deck(tmp_path / "a.pdf").scenes[0].state.hypothesis == "y > a*x + b"


def test_labels_come_as_a_column_or_apart_and_stay_out_of_a_saved_scene(tmp_path):
    together = erm_gui.show("erm", points=ROWS, hypothesis="thresholds", challenge=False)
    apart = erm_gui.show(
        "erm", points=ROWS[:, :2], labels=[-1, 1, -1, -1], hypothesis="thresholds", challenge=False
    )
    assert together.table["errors"] == apart.table["errors"] == [1]
    together.save(tmp_path / "a.png")
    assert missing_table(read_deck(tmp_path / "a.png").scenes[0].state)


def test_a_class_that_has_to_give_way_is_named():
    rows = np.column_stack([np.random.default_rng(0).random((20, 2)), np.ones(20)])
    with pytest.warns(UserWarning, match="“Squares” cannot be used"):
        erm_gui.show("erm", points=rows, hypothesis="squares", n=10)


@pytest.mark.parametrize(
    ("scene", "settings", "cause"),
    [
        ("lecture", {}, "name one"),
        ("erm", {"m": 3}, "no setting 'm'"),
        ("erm", {"points": ROWS[:, :2]}, "need labels"),
        ("erm", {"points": ROWS[:, :2], "labels": [1, 2, 1, 2]}, "must be"),
        ("erm", {"theme": "pink"}, "light"),
        ("erm", {"notation": "bishop"}, "notation"),
        ("selection", {"points": ROWS}, "not a table"),
    ],
)
def test_a_slip_is_refused(scene, settings, cause):
    with pytest.raises(ValueError, match=cause):
        erm_gui.show(scene, **settings)
