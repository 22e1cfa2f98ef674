"""Giving a deck with a clicker."""

import json
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt

from erm_gui.course import bundled
from erm_gui.course.deck import Deck, Slide
from erm_gui.qt.commands import documents
from erm_gui.tabs import opening

Key = Qt.Key
ITEMS = opening("text").replace(kind="summary", caption="- a\n- b", revealed=0)
ASKED = opening("shattering").replace(revealed=0)
GHOSTS = opening("selection").replace(view="ghost", turn=8, revealed=0)
DECK = Deck(
    scenes=(
        Slide(state=ITEMS, notes="Say hello"),
        Slide(state=ASKED),
        Slide(state=GHOSTS),
        Slide(state=GHOSTS.replace(revealed=None), clicker="still"),
        Slide(state=opening("text").replace(headline="Thanks", revealed=0)),
    )
)


@pytest.fixture
def speaker(user):
    documents.open_deck(user.window, DECK)
    user.key(Key.Key_F5)
    user.settle()
    return user


def page(user):
    return user.session.workspace.document.page


def place(user):
    user.settle()
    return page(user), user.state.revealed, getattr(user.state, "turn", None)


def walk(user, key):
    """Press a key until nothing changes, skipping to the end of any animation."""
    places = [place(user)]
    while len(places) < 2 or places[-1] != places[-2]:
        user.key(key)
        if user.session.playing:
            user.key(key)
        places.append(place(user))
    return places[:-1]


@pytest.mark.parametrize(
    ("on", "back"), [(Key.Key_PageDown, Key.Key_PageUp), (Key.Key_Right, Key.Key_Left)]
)
def test_two_keys_run_the_deck_and_going_back_retraces_it(speaker, on, back):
    forth = walk(speaker, on)
    assert forth[:4] == [(0, 0, None), (0, 1, None), (0, None, None), (1, 0, None)]
    assert forth[-4:] == [(2, None, 8), (2, None, GHOSTS.pairs), (3, None, 8), (4, 0, None)]
    assert walk(speaker, back) == forth[::-1]
    assert speaker.canvas.crosshair is None
    speaker.key(Key.Key_Escape)
    assert speaker.session.workspace.document.contents == DECK


def test_an_animation_stops_at_its_end_and_waits(speaker):
    speaker.key(Key.Key_3)
    speaker.key(Key.Key_Return)
    speaker.session.edit(lambda state: state.replace(revealed=None, turn=state.pairs - 2))
    speaker.settle()
    speaker.key(Key.Key_Space)
    assert speaker.session.playing
    speaker.qtbot.waitUntil(lambda: not speaker.session.playing, timeout=30_000)
    assert place(speaker) == (2, None, GHOSTS.pairs)


def test_home_end_and_numbers_jump(speaker):
    for keys, wanted in [
        ([Key.Key_End], 4),
        ([Key.Key_2, Key.Key_Enter], 1),
        ([Key.Key_9, Key.Key_9, Key.Key_Return], 1),
        ([Key.Key_0, Key.Key_Return], 1),
        ([Key.Key_Home], 0),
    ]:
        for key in keys:
            speaker.key(key)
        assert (page(speaker), speaker.state) == (wanted, DECK.scenes[wanted].state)


@pytest.mark.parametrize("blank", [Key.Key_B, Key.Key_Period])
@pytest.mark.parametrize("again", [Key.Key_B, Key.Key_PageDown, Key.Key_Escape])
def test_a_blank_screen_comes_back_as_it_was(speaker, blank, again):
    speaker.session.turn(2)
    speaker.key(blank)
    assert speaker.window.grab().toImage().pixelColor(30, 300).name() == "#000000"
    speaker.key(again)
    assert speaker.window.grab().toImage().pixelColor(3, 300).name() == "#ffffff"
    assert speaker.state == GHOSTS and speaker.window.presenting


@pytest.mark.parametrize("back", [Key.Key_C, Key.Key_Escape, Key.Key_PageDown])
def test_a_detour_through_the_controls_ends_on_the_rehearsed_slide(speaker, back):
    speaker.session.turn(1)
    speaker.key(Key.Key_H)
    speaker.key(Key.Key_C)
    assert speaker.window.controls.isVisible()
    speaker.session.set("hypothesis", "discs")
    speaker.menu("Overfitting")
    (slider := speaker.field("n").slider).setFocus()
    speaker.qtbot.keyClick(slider, back)
    assert speaker.state == ASKED.replace(revealed=None)
    assert speaker.window.presenting and not speaker.window.controls.isVisible()
    assert speaker.session.workspace.document.contents == DECK


def test_a_detour_without_a_deck_also_returns(user):
    start = user.state
    user.key(Key.Key_F5)
    user.key(Key.Key_C)
    user.session.set("hypothesis", "discs")
    user.key(Key.Key_C)
    assert user.state == start


def test_a_scene_without_an_answer_does_not_hold_the_clicker_up(user):
    lacking = opening("shattering").replace(points={"missing": 1}, revealed=0)
    documents.open_deck(user.window, Deck(scenes=(Slide(state=lacking), Slide(state=ITEMS))))
    user.key(Key.Key_F5)
    user.settle()
    user.key(Key.Key_PageDown)
    assert page(user) == 1


TWO_SCREENS = """
from PySide6.QtWidgets import QApplication
from erm_gui.qt.commands import documents
from erm_gui.qt.live.autosave import Autosave
from erm_gui.qt.window import Window
from tests.qt.test_presenting import DECK

app = QApplication([])
window = Window(Autosave())
window.show()
documents.open_deck(window, DECK)
speaker = window.presenter.speaker
for command in ("Present", "Swap the two screens", "Present"):
    window.menus.actions[command].trigger()
    app.processEvents()
    shown = speaker.isVisible() and (speaker.screen().name(), speaker.notes.text)
    print(window.screen().name(), shown)
window.close()
"""


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_second_screen_gets_the_slide_unless_it_mirrors_the_first(
    tmp_path, pytestconfig, mirrored
):
    places = {"laptop": 0, "wall": 0 if mirrored else 1400}
    screens = [{"name": n, "x": x, "y": 0, "width": 1400, "height": 900} for n, x in places.items()]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": os.pathsep.join([str(pytestconfig.rootpath), *sys.path]),
        **dict.fromkeys(
            ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(tmp_path)
        ),
    }
    command = [sys.executable, "-c", TWO_SCREENS]
    printed = subprocess.check_output(
        command, env=environment, cwd=tmp_path, text=True, timeout=120
    )
    apart = ["wall ('laptop', 'Say hello')", "laptop ('wall', 'Say hello')", "laptop False"]
    assert printed.splitlines() == (["laptop False"] * 3 if mirrored else apart)


def test_a_scene_that_the_clicker_builds_up_is_whole_outside_the_talk(user):
    whole = opening("selection").replace(view="ghost", turn=8)
    slides = [Slide(state=whole, clicker=way) for way in ("reveal", "replay")]
    documents.open_deck(user.window, Deck(scenes=slides))
    assert user.state == whole
    user.key(Key.Key_F5)
    places = walk(user, Key.Key_PageDown)
    assert places[0] == (0, 0, 8)
    assert places[-3:] == [(0, None, 8), (1, None, 0), (1, None, whole.pairs)]
    user.key(Key.Key_Escape)
    assert user.state == whole and not user.session.workspace.document.unsaved


def test_the_lecture_has_notes_throughout_and_hides_nothing_from_its_exports():
    lecture = bundled.deck(bundled.LECTURE)
    assert all(slide.notes and slide.state.revealed is None for slide in lecture.scenes)
