"""A user's texts, notes and arrows, and scenes that are text alone."""

import json
import re
from itertools import combinations

import pytest

from erm_gui.cli import main
from erm_gui.course.deck import Deck, Slide
from erm_gui.course.files import deck_in_picture, token
from erm_gui.figure.own_words import Note
from erm_gui.figure.page import Line, read_lines
from erm_gui.figure.reveal import reveals
from erm_gui.refusal import Refusal
from erm_gui.tabs import figure_of, opening
from tests.tabs.test_tab_contracts import painted, text_boxes

NOTE = {"view": "labelings", "at": (0, 1), "text": "Here"}
BODY = "Intro\n- one $x$\n$$\\frac{1}{n}$$\n2. two"


def notes_in(state):
    return [m.text for m in figure_of(state).panels[0].marks if isinstance(m, Note)]


def test_a_headline_stays_with_the_view_that_it_was_written_for():
    own = opening("shattering").replace(headline="Mine", caption="Also mine", annotations=[NOTE])
    other = own.replace(view="growth")
    assert (
        figure_of(other).headline
        == figure_of(opening("shattering").replace(view="growth")).headline
    )
    assert not notes_in(other)
    stored = Deck.of(other.replace(headline="Growth")).to_bytes()
    back = Deck.from_bytes(stored).scenes[0].state.replace(view="labelings")
    assert (figure_of(back).headline, figure_of(back).explanation) == ("Mine", "Also mine")
    assert back.replace(view="growth").headline == "Growth"
    assert own.replace(view="growth", headline="Given").headline == "Given"


def test_own_words_do_not_give_a_hidden_answer_away():
    notes = [NOTE, NOTE | {"text": "Asked", "stage": 0}, NOTE | {"text": "Later", "stage": 1}]
    own = opening("shattering").replace(headline="It is 14", caption="Yes, 14", annotations=notes)
    asking = own.replace(revealed=0)
    assert "14" not in figure_of(asking).headline + figure_of(asking).explanation
    assert figure_of(asking.replace(question="How many?")).headline == "How many?"
    assert notes_in(asking) == ["Asked"]
    assert notes_in(own.replace(revealed=1)) == ["Asked", "Later"]
    assert notes_in(own) == ["Here", "Asked", "Later"]


def test_a_label_moves_out_from_under_a_note(qapp):
    state = opening("shattering")
    slide = painted(figure_of(state))
    taken = slide.panels[0].from_slide(slide.plots[0].texts[-1].rect.center())
    slide = painted(figure_of(state.replace(annotations=[NOTE | {"at": taken}])))
    *labels, note = slide.plots[0].texts
    assert len(labels) >= 4 and not any(label.rect.intersects(note.rect) for label in labels)


@pytest.mark.parametrize("revealed", [None, 0])
def test_hidden_texts_give_their_room_to_the_panels(qapp, revealed):
    state = opening("shattering").replace(revealed=revealed)
    bare = figure_of(state.replace(hidden="formula,caption, headline"))
    assert (bare.headline, bare.explanation, bare.formula) == ("", "", "")
    before = painted(figure_of(state)).panels[0].rect.height()
    assert painted(bare).panels[0].rect.height() > before + 150


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"headline": "x" * 201}, "200 characters"),
        ({"caption": r"$\def\a{b}$"}, r"\\def is not allowed"),
        ({"question": "${x$"}, "brace"),
        ({"annotations": [NOTE | {"text": r"$\nope$"}]}, "not allowed"),
        ({"annotations": [NOTE | {"text": ""}]}, "needs a text"),
        ({"annotations": [NOTE] * 31}, "30 items"),
        ({"annotations": [NOTE | {"text": "$" + "x" * 190 + "$"}] * 30}, "too long"),
        ({"other_words": [{"view": "growth", "headline": r"$\nope$"}]}, "not allowed"),
        ({"hidden": "footer"}, "headline"),
    ],
)
def test_bad_words_are_refused(settings, cause):
    with pytest.raises(Refusal, match=cause):
        opening("shattering").replace(**settings)


def test_a_text_of_too_many_lines_is_refused():
    with pytest.raises(Refusal, match="20 paragraphs"):
        opening("text").replace(caption="a\n" * 21)


def test_own_words_reach_an_export_through_set(qapp, tmp_path):
    words = ["--set", "headline=<b>Mine</b> & $x$", "--set", "caption=Below"]
    assert main(["export", "shattering", "-o", str(tmp_path / "a.svg"), *words]) == 0
    svg = (tmp_path / "a.svg").read_text("utf-8")
    assert "<title>&lt;b&gt;Mine&lt;/b&gt; &amp; x</title>" in svg and "Below" in svg


def test_a_picture_carries_no_speaker_notes():
    state = opening("shattering").replace(headline="Mine")
    carried = deck_in_picture(token(Deck(scenes=(Slide(state=state, notes="Secret"),))).encode())
    assert carried.scenes == (Slide(state=state),)


def test_the_example_in_the_docs_works(pytestconfig):
    page = (pytestconfig.rootpath / "docs/formats.md").read_text("utf-8")
    scenes = json.loads(re.search(r"```json\n(\[.*?)```", page, re.DOTALL)[1])
    text, annotated = (Slide.checked(scene).state for scene in scenes)
    assert figure_of(text).explanation.endswith("every labeling.")
    assert notes_in(annotated) == ["No line does this", ""]


def test_items_are_stages_unless_pauses_are_marked():
    assert read_lines(BODY) == [
        Line("Intro"),
        Line("one $x$", "•", 1),
        Line(r"$\frac{1}{n}$", "", 1),
        Line("two", "2.", 2),
    ]
    assert [line.displayed for line in read_lines(BODY)] == [False, False, True, False]
    assert [line.stage for line in read_lines("a) yes\nb) no\n---\n---\nNo.\n---")] == [0, 0, 1]


def test_each_reveal_of_a_text_shows_more_and_moves_nothing(qapp):
    state = opening("text").replace(kind="theorem", headline="Mine", caption=BODY)
    figures = [figure_of(state.replace(revealed=r)) for r in reveals(figure_of(state), 0)]
    assert [len(figure.explanation.splitlines()) for figure in figures] == [1, 3, 4]
    assert {figure.headline for figure in figures} == {"Mine"}
    first, second, last = (text_boxes(painted(figure)) for figure in figures)
    assert last[: len(first)] == first and last[: len(second)] == second


@pytest.mark.parametrize(
    "body", [BODY, "- many words\n" * 20, "word " * 300, "$" + "x + " * 60 + "1$"]
)
@pytest.mark.parametrize("kind", opening("text").controls["kind"].options)
def test_any_text_fits_its_slide(qapp, kind, body):
    figure = figure_of(
        opening("text").replace(kind=kind, headline="Long title " * 18, caption=body)
    )
    for size in [(1280, 720, 1.1), (832, 646), (1024, 768)]:
        slide = painted(figure, *size)
        boxes = [box.adjusted(1, 1, -1, -1) for box in text_boxes(slide)]
        assert all(slide.sceneRect().contains(box) for box in boxes), size
        assert not [(a, b) for a, b in combinations(boxes, 2) if a.intersects(b)], size
