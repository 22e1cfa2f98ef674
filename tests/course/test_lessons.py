"""The bundled lessons: each step computes and agrees with its figure, and each exercise is fair."""

import re
from functools import cache
from pathlib import Path

import pytest

from erm_gui.course import bundled, glossary
from erm_gui.course.deck import Deck
from erm_gui.figure.text import spans
from erm_gui.qt.paint import maths
from erm_gui.scene.distribution import Blob
from erm_gui.scene.points import PointSet
from erm_gui.tabs import TITLES, figure_of, opening, results, tab_named, view_of
from erm_gui.theory import Obstruction
from tests.figures import check_sound, texts

LESSONS = {name: bundled.deck(name) for name in bundled.deck_titles() if name != bundled.LECTURE}
STEPS = {step.title: step for lesson in LESSONS.values() for step in lesson.scenes}
EXERCISES = {title: step for title, step in STEPS.items() if step.goal}
MANUAL = (Path(__file__).parents[2] / "docs/lessons.md").read_text("utf-8")


def placed(signs, *places):
    return PointSet.of(places, [1 if sign == "+" else -1 for sign in signs])


def moved(index, to):
    return lambda state: state.with_placed(state.placed.moved(index, to))


def blobs(*rows):
    return [Blob(x=x, y=0, sigma=sigma, label=label) for x, sigma, label in rows]


FOUR = (-2, -2), (2.5, -1.5), (2, 2), (-1.5, 1.5)
TENTHS = placed("+++", (0.1, 0.3), (0.2, 0.6), (0.3, 0.9))
THIN = placed("+++", (0, 0), (1, 1e-9), (2, 0))

# For each exercise: another right answer, a plausible wrong one, and ways round the question.
ANSWERS = {
    "Minimise the training error": (
        {"line": [[0.65, 0.1], [0.15, 0.9]]},
        {"line": [[0.5, 0.1], [0.5, 0.9]]},
        [{"n": 1}, {"hypothesis": "singleton"}, {"seed": 3}, {"points": placed("-", (0, 0))}],
    ),
    "Fool the hinge loss": (
        lambda state: state.with_placed(state.placed.added((3.8, -2.6), 1)),
        moved(0, (-3.5, 0)),
        [{"points": placed("+++--", (-10, 0), (1, 0), (2, 0), (-2, 0), (-1, 0))}],
    ),
    "Proof 3: multiply": ({"epsilon": 0.03}, {"epsilon": 0.101}, [{"rule": "nearest"}]),
    "Defeat the half-planes": (
        {"distribution": blobs((-3, 0.4, -1), (0, 0.4, 1), (3, 0.4, -1))},
        {"distribution": "noise"},
        [{"hypothesis": "singleton"}, {"points": placed("+", (0, 0))}],
    ),
    "How many does it take?": (
        {"candidates": 240},
        {"candidates": 1000},
        [{"delta": 0.5, "candidates": 5}, {"n": 50}],
    ),
    "How many points?": (
        {"n": 530, "seed": 7},
        {"n": 531},
        [{"candidates": 1, "n": 185}, {"delta": 0.5, "n": 415}],
    ),
    "Shatter three points": (
        {"points": THIN},
        {"points": TENTHS},
        [{"points": "one"}, {"points": "none"}, {"hypothesis": "conics", "points": "line"}],
    ),
    "Now make it fail": (
        {"points": TENTHS},
        {"points": THIN},
        [
            {"points": "square"},
            {"hypothesis": "thresholds"},
            {"points": placed("+++", (0, 0), (0, 0), (1, 1))},
        ],
    ),
    "Four points": (
        {"points": placed("-+-+", *FOUR)},
        {"points": placed("+---", *FOUR)},
        [{"points": "inside"}, {"hypothesis": "intervals"}],
    ),
    "Why a coin?": (
        {"clicked": [2, 4, 5, 8, 9, 10, 11]},
        {"clicked": list(range(12))},
        [{"pairs": 1}, {"hypothesis": "all-functions"}, {"swaps": "chosen", "turn": 12}],
    ),
    "Rectangles": (
        {"points": placed("++++", (-3, 1), (0.5, 2), (3, -0.5), (-1, -2))},
        {"points": "inside"},
        [{"hypothesis": "conics"}, {"points": "triangle"}],
    ),
    "Five points": (
        {"points": placed("+++++", *((k, k * k) for k in range(5)))},
        {"points": placed("+++++", (-2, -2), (2, -2), (1, 1), (2, 2), (-2, 2))},
        [{"points": "circle"}, {"hypothesis": "conics"}],
    ),
    "When is it below ½?": (
        {"n": 845, "distribution": "moons", "view": "sample"},
        {"n": 844},
        [{"hypothesis": "thresholds", "n": 382}, {"delta": 0.5}, {"confidence": "all"}],
    ),
    "Exactly 5/6": (
        {"points": TENTHS},
        {"points": THIN},
        [{"hypothesis": "discs", "points": "line"}, {"points": None}, {"points": PointSet()}],
    ),
    "Two points that resist": (
        {"points": placed("+-", (3, 1), (3, 1))},
        {"points": placed("++", (0, 0), (1e-9, 0))},
        [{"points": placed("+++", *[(0, 0)] * 3)}, {"hypothesis": "singleton"}],
    ),
    "Average by hand": (
        {"points": placed("++", (-3, 2), (-2.9, -2))},
        {"points": placed("++", (0, 2), (0, -2))},
        [{"hypothesis": "half-planes"}],
    ),
}


def verdict(step, answer):
    attempt = answer(step.state) if callable(answer) else step.state.but(**answer)
    return step.goal.check.judge(step.state, attempt)


@cache
def finished(state):
    return figure_of(state.but(revealed=None))


def prose(step):
    options = step.prediction.options if step.prediction else ()
    return [step.text, step.explanation, *options, *(step.goal.hints if step.goal else ())]


def formulas(writings):
    return {tex for text in writings for tex, is_tex in spans(text) if is_tex}


def test_the_manual_lists_the_lessons_and_their_checks():
    assert len(STEPS) == sum(len(lesson.scenes) for lesson in LESSONS.values())
    assert f"{len(STEPS)} short steps with {len(EXERCISES)} exercises" in MANUAL
    for name in (*LESSONS, *(step.goal.check.name for step in EXERCISES.values())):
        assert f"| `{name}` |" in MANUAL


def test_the_manuals_example_is_a_lesson_that_can_be_solved():
    lesson = Deck.from_bytes(re.search(r"```json\n(.*?)```", MANUAL, re.S)[1].encode())
    asked, exercise = lesson.scenes
    right = asked.prediction.options[asked.prediction.answer - 1]
    assert f"{right} of 8" in figure_of(asked.answered).headline
    assert not verdict(exercise, {}).passed
    assert exercise.goal.check.judge(exercise.state, exercise.goal.solution).passed


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_survives_saving(name):
    assert LESSONS[name].is_lesson
    assert Deck.from_bytes(LESSONS[name].to_bytes()) == LESSONS[name]


# Numbers that an explanation works out itself. All others must be in its step or its figure.
WORKED_OUT = {
    "Proof 3: multiply": {"0.1", "50%"},
    "How many points?": {"0.2", "95%"},
    "When is it below ½?": {"0.1"},
}


@pytest.mark.parametrize("title", STEPS)
def test_a_step_asks_first_and_quotes_its_figure(title):
    step = STEPS[title]
    assert (step.prediction or step.goal) and step.explanation
    figure = finished(step.goal.solution if step.goal else step.state)
    check_sound(figure)
    assert figure.progress == 1
    number = re.compile(r"\d+\.\d+%?|\d+%")
    known = number.findall(" ".join([*texts(figure), step.text, *prose(step)[2:]]))
    assert set(number.findall(step.explanation)) - set(known) <= WORKED_OUT.get(title, set())


@pytest.mark.parametrize(
    ("title", "finding"),
    [
        ("Loss and risk", r"R_n\S+ = 0\.100 .* R\S+ = 0\.(1[5-9]|2)"),
        ("A loss with a slope", "agree: 0 errors"),
        ("A perfect score", r"true error [6-9]\d%"),
        ("How bad can it get?", r"true error 70%.*R\^\* = 0\.300"),
        ("Fit less, predict better", r"= 0\.7\d+ .*= 0\.2\d+ .*= 0\.1\d+ .*R\^"),
        ("Pick the best of 1,000", r"on 9\d% of"),
        ("The VC bound", r"is 1\d× .*\$n\$ = 174"),
        ("Fitting pure noise", r"about 0\.4\d"),
        ("Why two sides?", "3/8"),
        ("ERM on random labels", "12 of 40 wrong"),
        ("A tempting short cut", r"[3-6]\d% too low"),
        ("Which bound asks for least?", r"29,646.*about [1-9],\d00"),
    ],
)
def test_a_figure_bears_out_its_answer(title, finding):
    assert re.search(finding, " ".join(texts(finished(STEPS[title].state))))


@pytest.mark.parametrize("title", EXERCISES)
def test_right_answers_pass_and_others_fail(title):
    step, (right, wrong, dodges) = EXERCISES[title], ANSWERS[title]
    assert step.goal.hints
    assert verdict(step, lambda _: step.goal.solution).passed
    assert verdict(step, right).passed
    for attempt in ({}, wrong):
        found = verdict(step, attempt)
        assert not found.passed and found.reason
    assert verdict(step, wrong).scene.revealed is None
    for dodge in dodges:
        found = verdict(step, dodge)
        assert not found.passed and found.scene is None, dodge
    elsewhere = opening("bounds" if step.goal.check.tab != "bounds" else "erm")
    assert TITLES[step.goal.check.tab] in verdict(step, lambda _: elsewhere).reason


@pytest.mark.parametrize("title", ["Shatter three points", "Rectangles", "Five points"])
def test_a_set_that_falls_short_is_shown_with_an_impossible_labeling(title):
    shown = verdict(EXERCISES[title], ANSWERS[title][1]).scene
    assert isinstance(shown.F.realise(shown.points.X, shown.points.y), Obstruction)


def test_five_points_are_told_which_three_are_in_line():
    reason = verdict(EXERCISES["Five points"], ANSWERS["Five points"][1]).reason
    assert "20 of the 32" in reason and set(re.findall(r"x_\{(\d)\}", reason)) == set("134")


def unexplained(tex):
    """Return the letters and commands that no entry accounts for, besides plain notation."""
    notation = r"<([lgn]e|approx|pm|times|in|mid|sqrt|frac|q?quad|limits|underbrace|error|from)>"
    return re.findall(r"<\w+>|[A-Za-z]", re.sub(notation, "", glossary.parse(tex)[1]))


def test_the_lessons_formulas_typeset_and_the_glossary_has_their_symbols(qapp):
    for tex in formulas(text for step in STEPS.values() for text in prose(step)):
        pieces, _ = maths.typeset(tex)
        assert pieces and not [piece.tex for piece in pieces if unexplained(piece.tex)]
    for entry in glossary.entries():
        assert not entry.symbol or maths.typeset(entry.symbol)[0]


def test_the_glossary_has_the_symbols_of_every_view(qapp):
    scenes = [opening(tab).adjusted("view", v) for tab in TITLES for v in tab_named(tab).views]
    figures = [view_of(scene).figure(scene, next(results(scene))) for scene in scenes]
    figures += [finished(step.state) for step in STEPS.values()]
    written = formulas(text for figure in figures for text in texts(figure))
    pieces = {piece.tex for tex in written for piece in maths.typeset(tex)[0]}
    assert not {tex: left for tex in pieces if (left := unexplained(tex))}
