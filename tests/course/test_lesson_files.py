"""What a lesson file, and stored progress, may and may not hold."""

import json
import zlib

import pytest

from erm_gui.course.deck import Deck
from erm_gui.course.progress import Progress
from tests.course.a_lesson import STEPS, a_lesson

THREE = {"name": "labelings", "points": 3, "want": "all"}


def lesson(**step):
    scenes = [{"tab": "shattering", "text": "Look.", **step}]
    return Deck.from_bytes(
        json.dumps({"format": "erm-gui", "version": 1, "scenes": scenes}).encode()
    )


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\def\a{\a\a}\a", r"\def is not allowed"),
        (r"\newcommand{\a}{x}", r"\newcommand is not allowed"),
        (r"\text{\def}", "not allowed"),
        (r"\left(x\right)", "not allowed"),
        (r"\begin{matrix}x\end{matrix}", "not allowed"),
        (r"\sqrt{x%}", "not allowed"),
        (r"\sqrt\sqrt x", "in braces"),
        (r"\sqrt[3]{x}", "in braces"),
        (r"\frac{1}\frac{1}{2}", "in braces"),
        (r"x^\sqrt{2}", "in braces"),
        (r"{x^}", "in braces"),
        (r"x}{", "brace is missing"),
        (r"\frac{1}", "brace is missing"),
        ("x^{" * 10 + "x" + "}" * 10, "too deeply nested"),
        (r"\sqrt{\sqrt{" + "x" * 400 + "}}", "too long"),
    ],
)
def test_a_formula_that_could_run_away_is_refused_wherever_it_stands(tex, cause):
    text = f"${tex}$"
    places = [{"text": text}, {"explanation": text}]
    if len(text) <= 300:
        places.append({"prediction": {"options": ["a", text], "answer": 1}})
        places.append({"goal": {"check": THREE, "hints": [text]}})
    for place in places:
        with pytest.raises(ValueError) as refusal:
            lesson(**place)
        assert cause in str(refusal.value)


def test_words_need_no_escaping():
    text = r"50% of {these} cost \$5 & <b>more</b>: \def #1, and $\{x^2\}$"
    assert lesson(text=text).scenes[0].text == text


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"text": "x" * 1501}, "at most 1500"),
        ({"text": "", "explanation": "So."}, "needs a text"),
        ({"prediction": {"options": ["a", "b"], "answer": 0}}, "from 1 to 2"),
        ({"prediction": {"options": ["a"] * 6, "answer": 1}}, "at most 5"),
        (
            {"prediction": {"options": ["a", "b"], "answer": 1}, "goal": {"check": THREE}},
            "not both",
        ),
        ({"goal": {"check": {"name": "print"}}}, "impossible-labeling"),
        ({"goal": {"check": THREE | {"points": 40}}}, "points"),
        ({"goal": {"check": THREE, "hints": ["a"] * 5}}, "at most 4"),
        ({"goal": {"check": THREE, "solution": {"colour": 1}}}, "colour: no such setting"),
        ({"goal": {"check": THREE, "solution": [1]}}, "solution"),
        ({"goal": 3}, "goal"),
        ({"goal": {"hints": ["a"]}}, "needs a check"),
        ({"prediction": {"options": ["a", "b"]}}, "needs an answer"),
        ({"proof": {"chain": ["a"], "link": 2}}, "from 0 to 1"),
        ({"goal": {"check": {"name": "match-erm"}}}, "needs the classifiers view of erm"),
        ({"goal": {"check": {"name": "complexity", "equals": "1e999999999"}}}, "equals"),
        ({"goal": {"check": {"name": "complexity", "equals": "1/0"}}}, "equals"),
        (
            {"state": {"hypothesis": "rectangles"}, "goal": {"check": THREE | {"want": "most"}}},
            "is not known",
        ),
    ],
)
def test_a_faulty_step_is_refused_with_its_cause(step, cause):
    with pytest.raises(ValueError, match=cause):
        lesson(**step)


def test_a_step_without_controls_is_saved_as_such():
    lesson = a_lesson()
    assert lesson.scenes[3].controls == () and Deck.from_bytes(lesson.to_bytes()) == lesson


def test_progress_follows_a_step_when_the_lesson_is_edited():
    before = Progress(a_lesson())
    before.pick(2)
    before.page = 4
    after = Progress.restored(a_lesson(STEPS[1::-1]), before.stored())
    assert (after.page, after.outcome(0), after.outcome(1)) == (0, "open", "right")


def test_two_steps_with_the_same_words_have_their_own_progress():
    progress = Progress(lesson := a_lesson([STEPS[0]] * 2))
    progress.pick(0)
    progress.pick(2)
    restored = Progress.restored(lesson, progress.stored())
    assert (restored.outcome(0), restored.outcome(1)) == ("late", "open")


def format_1_progress(*answers):
    questions = [
        (s["title"], s["text"], tuple(s.get("prediction", {}).get("options", ())))
        for s in STEPS[:2]
    ]
    keys = [f"{zlib.crc32(repr(question).encode()):08x}" for question in questions]
    return {"page": 1, "answers": dict(zip(keys, answers, strict=False))}


@pytest.mark.parametrize(("pick", "outcome"), [(2, "right"), (0, "wrong")])
def test_progress_of_format_1_opens(pick, outcome):
    progress = Progress.restored(a_lesson(), format_1_progress(pick, 0))
    assert progress.page == 1 and progress.finished[:3] == [True, True, False]
    assert (progress.outcome(0), progress.outcome(1)) == (outcome, "right")


@pytest.mark.parametrize("answer", [7, -1, "one", None, [0]])
def test_damaged_progress_is_dropped(answer):
    for stored in (format_1_progress(answer), answer, {"page": answer, "steps": answer}):
        assert not any(Progress.restored(a_lesson(), stored).finished)
