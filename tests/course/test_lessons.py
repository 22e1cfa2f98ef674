"""The bundled lessons: each step computes and agrees with its figure, and each exercise is fair."""

import re
from functools import cache
from itertools import groupby, product
from pathlib import Path

import numpy as np
import pytest

from erm_gui.course import bundled, glossary
from erm_gui.course.deck import Deck
from erm_gui.course.step_controls import all_controls
from erm_gui.figure import Gesture, Label
from erm_gui.figure.symbols import notes
from erm_gui.figure.text import spans, spelled_out
from erm_gui.qt.typeset import maths
from erm_gui.refusal import Refusal
from erm_gui.scene.controls import Slider
from erm_gui.scene.distribution import Blob
from erm_gui.scene.points import PointSet
from erm_gui.tabs import TITLES, figure_of, final_result, opening, results, tab_named, view_of
from erm_gui.theory import Obstruction
from erm_gui.theory.classes.complexity import maxima
from tests.figures import check_sound, texts

LESSONS = {name: bundled.deck(name) for name in bundled.deck_titles() if name != bundled.LECTURE}
STEPS = {step.title: step for lesson in LESSONS.values() for step in lesson.scenes}
QUESTIONS = {title: step for title, step in STEPS.items() if step.state.tab != "text"}
EXERCISES = {title: step for title, step in STEPS.items() if step.goal}
MANUAL = (Path(__file__).parents[2] / "docs/lessons.md").read_text("utf-8")


def placed(signs, *places):
    return PointSet.of(places, [1 if sign == "+" else -1 for sign in signs])


def moved(index, to):
    return lambda state: state.with_placed(state.placed.moved(index, to))


def blobs(*rows):
    return [Blob(x=x, y=0, sigma=sigma, label=label) for x, sigma, label in rows]


def in_a_row(n):
    return placed("+" * n, *((k - 2, 0) for k in range(n)))


def labelled(game, signs):
    """Return the game's second half, with the app's points so labelled from the left."""
    game = game.replace(turn="label", guess=0)
    flip = touch(game, "flip the label").click
    ranks = final_result(game).points.X[:, 0].argsort().argsort()
    for index, rank in enumerate(ranks.tolist()):
        if (final_result(game).points.y[index] > 0) != (signs[rank] == "+"):
            game = flip(game, Gesture(0, 0, index=index))
            flip = touch(game, "flip the label").click
    return game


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
        {"n": 583, "seed": 7},
        {"n": 584},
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
    "Play both halves": (
        lambda state: labelled(state.replace(placed=in_a_row(4), seed=5), "+-+-+"),
        lambda state: labelled(state.replace(placed=in_a_row(4)), "-+-+-"),
        [
            {"placed": PointSet.of([(0, 0)] * 4, [1] * 4), "turn": "label"},
            *({"placed": in_a_row(n), "turn": "label"} for n in (3, 5)),
            *({"placed": in_a_row(4), "turn": turn} for turn in ("challenged", "conceded")),
            {"hypothesis": "interval-unions(1)", "placed": in_a_row(2), "turn": "label"},
        ],
    ),
    "Enough for the rectangle": (
        {"size": 438, "epsilon": 0.3},
        {"size": 350},
        [{"delta": 0.5, "size": 167}],
    ),
    "Defeat the learner": (
        {"flipped": [1, 3, 5, 7]},
        {"flipped": [0, 1, 2, 3, 4]},
        [{"target": "worst"}, {"learner": "constant", "flipped": list(range(10))}],
    ),
}


def verdict(step, answer):
    attempt = answer(step.state) if callable(answer) else step.state.replace(**answer)
    return step.goal.check.judge(step.state, attempt)


@cache
def finished(state):
    return figure_of(state.replace(revealed=None))


def prose(step):
    options = step.prediction.options if step.prediction else ()
    hints, chain = step.goal.hints if step.goal else (), step.proof.chain if step.proof else ()
    return [step.text, step.explanation, *options, *hints, *chain]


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


def kind(step):
    return step.state.settings.get("kind")


@pytest.mark.parametrize("name", LESSONS)
def test_a_proof_starts_with_its_theorem_and_a_lesson_ends_with_a_summary(name):
    steps = LESSONS[name].scenes
    assert kind(steps[-1]) == "summary"
    for proof, run in groupby(steps, lambda step: step.proof and step.proof.chain):
        first, *rest = run
        if proof:
            assert kind(first) in ("theorem", "lemma") and first.proof.link == 1 and rest
        for step in () if proof else (first, *rest):
            assert not re.search("^Proof|marked line", "\n".join([step.title, *prose(step)]), re.M)


@pytest.mark.parametrize("title", STEPS)
def test_a_step_lists_its_controls_and_has_those_that_it_names(title):
    step = STEPS[title]
    assert step.controls is not None and set(step.controls) <= set(all_controls(step.state))
    said = " ".join(prose(step))
    for name in set(all_controls(step.state)) - set(step.controls):
        control = step.state.controls.get(name)
        label = control.label.split(",")[0] if control else name
        assert f"“{label}”" not in said and f"Press {label}" not in said


@pytest.mark.parametrize("title", EXERCISES)
def test_an_exercise_offers_no_preset_and_hides_a_number_that_it_asks_for(title):
    step = EXERCISES[title]
    settings = [step.state.controls[name] for name in step.controls if name in step.state.controls]
    assert all(isinstance(control, Slider) for control in settings)
    assert not settings or step.state.revealed is not None
    if step.state.view != "game":  # its buttons are its turns
        assert len(settings) == len(step.controls)


# Numbers that an explanation works out itself. All others must be in its step or its figure.
WORKED_OUT = {
    "Proof 3: multiply": {"0.1", "50%"},
    "How many points?": {"0.2", "95%"},
    "When is it below ½?": {"0.1"},
    "Proof 5: use your own inputs": {"0.05"},
}


@pytest.mark.parametrize("title", QUESTIONS)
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
        ("A loss with a slope", "All four fits make 0 errors"),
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
        ("An approximate minimiser", r"= \S+ \+ 0\.175 \+ "),
        ("Proof 1: drop the last point", "11 labelings: 7 of the earlier points, and 4 again"),
        ("Penalise, or hold out", "picks 64×64, .* penalty 4×4, and hold-out 16×16.* at 16×16"),
        ("Another road: local methods", r"true errors of 7\d%, 1[3-6]% and"),
        ("From a VC dimension to a sample size", r"20: 17\d,\d+ points suffice"),
        ("Proof 1: where the errors lie", "Each strip holds a point"),
        ("Proof 2: an empty strip", "The bottom strip is empty"),
        ("One parameter", "64 of 64"),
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


def touch(state, word):
    """Return the gestures of the plane, or of its mark, whose hint has this word."""
    panel = figure_of(state).panels[0]
    touches = [panel.touch, *(mark.touch for mark in panel.marks)]
    return next(found for found in touches if found and word in found.hint)


def passes(title, attempt):
    return verdict(EXERCISES[title], lambda _: attempt).passed


def test_hint_one_line_gets_19_and_a_click_swaps_its_sides():
    title = "Minimise the training error"
    solution = EXERCISES[title].goal.solution
    assert finished(solution).table["errors"][0] == solution.n - 19 == 1
    click = touch(solution, "move your line").click
    swapped = click(solution, Gesture(0, 0))
    assert "wrong way round" in verdict(EXERCISES[title], lambda _: swapped).reason
    assert passes(title, click(swapped, Gesture(0, 0)))


@pytest.mark.parametrize("corner", [(3, -2.5), *product((3.5, 4), (-2, -2.5, -3))], ids=str)
def test_hint_drag_the_marked_point_into_the_bottom_right_corner(corner):
    step = EXERCISES["Fool the hinge loss"]
    assert "“drag me” all the way into the bottom right corner" in step.goal.hints[-1]
    marks = figure_of(step.state).panels[0].marks
    label = next(m for m in marks if isinstance(m, Label) and m.text == "drag me")
    index = step.state.placed.X.tolist().index([label.x, label.y])
    assert step.state.placed.y[index] == 1
    drag = touch(step.state, "move the point").drag
    assert passes(step.title, drag(step.state, Gesture(*corner, index=index)))


def test_hint_four_points_and_then_three_runs():
    step = EXERCISES["Play both halves"]
    assert "+1, −1, +1, −1, +1 from the left" in step.goal.hints[-1]
    game = step.state.replace(placed=in_a_row(4))
    for signs in map("".join, product("+-", repeat=5)):
        assert passes(step.title, labelled(game, signs)) == (signs == "+-+-+")


@pytest.mark.parametrize("hypothesis", ["sine", "singleton", "half-planes and discs"])
def test_a_game_needs_a_vc_dimension_that_can_be_reached(hypothesis):
    step = EXERCISES["Play both halves"]
    with pytest.raises(Refusal, match="needs a known VC dimension"):
        step.goal.check.admit(step.state.replace(hypothesis=hypothesis))


@pytest.mark.parametrize("first", [0, 1])
def test_hint_click_every_second_label(first):
    state = EXERCISES["Defeat the learner"].state
    assert final_result(state).risk == 0
    for index in range(first, 10, 2):
        state = touch(state, "flip").click(state, Gesture(0, 0, index=index))
    assert passes("Defeat the learner", state)


@pytest.mark.parametrize("end", [(-2.5, 0), (-3.5, 0), (0, 2.5), (-3, 2)], ids=str)
def test_hint_line_up_three_blobs_far_apart(end):
    step = EXERCISES["Defeat the half-planes"]
    state, drag = step.state, touch(step.state, "move the blob").drag
    for index, blob in enumerate(state.distribution):
        state = drag(state, Gesture(*((0, 0) if blob.label < 0 else end), index=index))
    state = touch(state, "add a +1 blob").click(state, Gesture(-end[0], -end[1]))
    assert passes(step.title, state)


@pytest.mark.parametrize("noise", [0, 0.1, 0.114, 0.115, 0.116, 0.117, 0.13])
def test_an_approximation_error_is_judged_by_the_numbers_that_are_said(noise):
    found = verdict(EXERCISES["Defeat the half-planes"], {"distribution": "xor", "noise": noise})
    best, bayes, error = map(float, re.findall(r"\d+\.\d+", found.reason)[:3])
    assert (best - bayes) / 100 == pytest.approx(error)
    assert found.passed == (error > 0.2) == ("not above" not in found.reason)


def test_hint_two_sign_vectors_fail_on_three_points_with_six_labelings():
    state = EXERCISES["Exactly 5/6"].state.adjusted("points", "line")
    scores = maxima(state.F, state.inputs.X, np.array(list(product((1, -1), repeat=3))))
    assert sorted(scores) == pytest.approx([1 / 3] * 2 + [1] * 6)
    assert state.F.count(state.inputs.X) == 6 and passes("Exactly 5/6", state)


@pytest.mark.parametrize("index", [0, 1])
def test_hint_drag_one_point_onto_the_other(index):
    step = EXERCISES["Two points that resist"]
    x, y = step.state.inputs.X[1 - index].tolist()
    drag = touch(step.state, "onto another").drag
    assert passes(step.title, drag(step.state, Gesture(x + 0.03, y - 0.03, index=index)))


@pytest.mark.parametrize("index", range(3))
def test_hint_fewer_points_are_easier_to_fit(index):
    step = EXERCISES["Average by hand"]
    state = touch(step.state, "removes").remove(step.state, Gesture(0, 0, index=index))
    assert state.F.count(state.inputs.X) == 3 and passes(step.title, state)


def test_every_rademacher_bound_in_a_lesson_names_its_chance():
    for title in ("Proof 4: near the mean", "Proof 5: use your own inputs"):
        step = STEPS[title]
        told = rf"at least $1-\delta$, where here $\delta = {step.state.delta}$"
        assert told in step.explanation


def test_a_labeling_is_not_said_to_be_drawn_when_nothing_is():
    found = verdict(EXERCISES["Four points"], {"points": placed("----", *FOUR)})
    assert not found.passed and "drawn" not in found.reason


def unexplained(tex):
    """Return the letters and commands that no entry accounts for, besides plain notation."""
    signs = r"[lgn]e|approx|pm|times|cdot|in|mid|sqrt|frac|sin|pi|limits|underbrace"
    notation = rf"\\({signs}|error|from|wrong|outside|unseen|worst)|i|[^A-Za-z]+"
    return [token for token in glossary.parse(tex, notes())[1] if not re.fullmatch(notation, token)]


def test_the_lessons_formulas_typeset_and_the_glossary_has_their_symbols(qapp):
    for tex in formulas(spelled_out(text) for step in STEPS.values() for text in prose(step)):
        pieces, _ = maths.typeset(tex)
        assert pieces and not [piece.tex for piece in pieces if unexplained(piece.tex)]
    for entry in glossary.entries():
        assert not entry.symbol or maths.typeset(glossary.shown(entry, notes()))[0]


def test_the_glossary_has_the_symbols_of_every_view(qapp):
    scenes = [opening(tab).adjusted("view", v) for tab in TITLES for v in tab_named(tab).views]
    figures = [view_of(scene).figure(scene, next(results(scene))) for scene in scenes]
    figures += [finished(step.state) for step in STEPS.values()]
    written = formulas(text for figure in figures for text in texts(figure))
    pieces = {piece.tex for tex in written for piece in maths.typeset(tex)[0]}
    assert not {tex: left for tex in pieces if (left := unexplained(tex))}
