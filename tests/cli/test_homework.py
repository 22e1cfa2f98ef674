"""The handout holds no answers, and marks rest on the lecturer's file alone."""

import copy
import csv
import json
import os
from itertools import count
from multiprocessing.connection import _ConnectionBase

import pytest

from erm_gui.cli import main
from erm_gui.course import bundled
from erm_gui.course.deck import MOST_BYTES, Deck
from erm_gui.course.files import for_a_picture
from erm_gui.course.homework.gradebook import graded
from erm_gui.course.homework.handout import handout_of, warnings_on
from erm_gui.tabs import figure_of
from tests.course.a_lesson import STEPS, a_lesson

LESSONS = [name for name in bundled.deck_titles() if name != bundled.LECTURE]
TRIANGLE = {"first": [0, 1, 0.25], "second": [0, 0, 1], "labels": [1, 1, 1]}


@pytest.fixture
def lesson(tmp_path):
    (path := tmp_path / "lesson.json").write_bytes(a_lesson().to_bytes())
    return path


def answers(student="Ada"):
    """Return a file with every answer right."""
    stored = json.loads(handout_of(a_lesson()).to_bytes()) | {"student": student}
    guess, square, three, *_ = stored["scenes"]
    guess["picked"] = 3
    square["state"]["points"]["labels"] = [1, -1, 1, -1]
    three["state"]["points"] = copy.deepcopy(TRIANGLE)
    return stored


def grade(lesson, files):
    (folder := lesson.parent / "in").mkdir(exist_ok=True)
    for number, file in enumerate(files):
        data = file if isinstance(file, bytes) else json.dumps(file).encode()
        (folder / f"{number:03}.json").write_bytes(data)
    marks = folder / "marks.csv"
    assert main(["grade", str(lesson), str(folder), "-o", str(marks)]) == 0
    with marks.open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def test_a_handout_holds_nothing_that_the_lecturer_hid(tmp_path):
    note = {"view": "labelings", "at": [0, 0]}
    words = {
        "headline": "SECRET",
        "caption": "SECRET",
        "question": "Which one?",
        "other_words": [{"view": "growth", "question": "SECRET"}],
        "annotations": [
            note | {"text": "SECRET"},
            note | {"text": "SECRET", "stage": 1},
            note | {"text": "Look here", "stage": 0},
        ],
        "placed": {"first": [1.2345], "second": [0], "labels": [1]},
    }
    steps = [*STEPS, STEPS[1] | {"name": "SECRET", "state": STEPS[1]["state"] | words}]
    body = {"kind": "question", "caption": "Why?\n---\nSECRET", "revealed": 0}
    steps.append({"tab": "text", "state": body})
    (lesson := tmp_path / "a.json").write_bytes(a_lesson(steps).to_bytes())
    path = tmp_path / "b.json"
    assert main(["handout", str(lesson), "-o", str(path)]) == 0
    text = path.read_text()
    for secret in ("SECRET", "1.2345", '"answer"', '"solution"', '"check"', '"explanation"'):
        assert secret in lesson.read_text() and secret not in text
    assert all(kept in text for kept in ("Which one?", "Look here", "Why?", "opposite corners"))
    assert for_a_picture(Deck.from_bytes(text.encode())).handout
    assert main(["export", str(path), "--set", "revealed=null", "-o", str(tmp_path / "a.pdf")]) == 1


@pytest.mark.parametrize("name", LESSONS)
def test_a_bundled_lessons_handout_asks_the_same_and_its_solutions_get_full_marks(name, tmp_path):
    lesson = bundled.deck(name)
    handout = Deck.from_bytes(handout_of(lesson).to_bytes())
    solved = []
    for step, copied in zip(lesson.scenes, handout.scenes, strict=True):
        if step.goal:
            assert figure_of(copied.state).headline == figure_of(step.state).headline
            before, after = step.state.settings, step.goal.solution.settings
            changes = {key: value for key, value in after.items() if value != before[key]}
            copied = copied.replace(state=copied.state.replace(**changes))
        solved.append(copied.replace(picked=step.prediction and step.prediction.answer))
    (full := tmp_path / "full.json").write_bytes(handout.replace(scenes=solved).to_bytes())
    (blank := tmp_path / "blank.json").write_bytes(handout.to_bytes())
    scores = [row.score for row in graded(lesson, [full, blank])]
    assert scores == [sum(step.asks for step in lesson.scenes), 0]


def test_the_lecturer_hears_of_a_question_that_answers_itself():
    solved = STEPS[2] | {"state": {"points": "triangle"}}
    wrong = STEPS[2] | {"goal": STEPS[2]["goal"] | {"solution": {"points": "line"}}}
    told = warnings_on(a_lesson([solved, wrong, STEPS[0] | {"state": {}}]))
    for warning, words in zip(told, ("before the student", "does not pass", "step 3"), strict=True):
        assert words in warning
    assert not warnings_on(a_lesson())


def test_only_scenes_and_picks_count(lesson):
    files = [answers(f"s{k}") for k in range(7)]
    _, key, other_class, easier, reordered, short, bad_pick = (f["scenes"] for f in files)
    key[0] |= {"picked": 1, "prediction": {"options": ["a", "b"], "answer": 1}}
    other_class[2]["state"]["hypothesis"] = "discs"
    easier[2]["state"]["points"] = "two"
    easier[2]["goal"]["check"] = {"name": "labelings", "points": 2, "want": "all"}
    reordered[1:3] = reordered[2:0:-1]
    del short[1]
    bad_pick[0]["picked"] = True
    files[1]["score"] = 3
    rows = grade(lesson, files)
    assert [row["student"] for row in rows] == [f"s{k}" for k in range(7)]
    assert [row["score"] for row in rows] == ["3", "2", "2", "2", "1", "", "2"]
    assert [rows[2][f"step_{k}"] for k in (1, 2, 3)] == ["1", "1", "0"]
    causes = [
        "",
        "",
        "changes the question",
        "exactly 3",
        "not the lecturer's",
        "5 scenes",
        "1 to 3",
    ]
    assert all(cause in row["remarks"] for cause, row in zip(causes, rows, strict=True))


def test_a_damaged_file_gets_a_row_that_says_why(lesson):
    one_scene = answers()
    one_scene["scenes"][1]["state"]["points"]["first"] = "x"
    whole = json.dumps(answers()).encode()
    files = [b"", whole[:500], b"[" * 5000, b"%PDF\xff", answers() | {"version": 9}, one_scene]
    (folder := lesson.parent / "in").mkdir()
    with (folder / "huge.json").open("wb") as huge:
        huge.truncate(MOST_BYTES + 1)
    causes = [*["not a readable"] * 4, "newer", "step 2: cannot", "64 MB"]
    if hasattr(os, "mkfifo"):  # Windows has no such files, and its links need a privilege
        (folder / "link.json").symlink_to(folder / "link.json")
        os.mkfifo(folder / "pipe.json")
        causes += ["link", "not a file"]
    for systems in (".DS_Store", "desktop.ini", "Thumbs.db"):
        (folder / systems).touch()
    for _ in range(2):  # the first run's marks are no answers
        rows = grade(lesson, files)
        assert [row["score"] for row in rows] == ["2" * ("step 2" in cause) for cause in causes]
    assert all(cause in row["remarks"] for cause, row in zip(causes, rows, strict=True))


def test_a_slow_file_or_check_stops_nothing_else(lesson, monkeypatch):
    waits = count()  # for the first file's name; then the second's, and its first two marks
    monkeypatch.setattr(_ConnectionBase, "poll", lambda *_: next(waits) not in (0, 3))
    unread, slow, last = grade(lesson, [answers(name) for name in "abc"])
    assert unread["score"] == "" and "reading it took more than 30 s" in unread["remarks"]
    assert [slow[key] for key in ("step_1", "step_2", "step_3", "score")] == ["1", "", "1", "2"]
    assert "step 2: the check took more" in slow["remarks"] and last["score"] == "3"


def test_a_wildcard_that_the_shell_left_names_its_files(lesson, capsys):
    grade(lesson, [answers("a"), answers("b")])
    pattern, marks = lesson.parent / "in" / "*.json", lesson.parent / "marks.csv"
    assert main(["grade", str(lesson), str(pattern), "-o", str(marks)]) == 0
    assert capsys.readouterr().err.count("2 of 2 files could be marked.") == 2


def test_names_stay_text(lesson):
    names = ["=1+1", "@x", '李, "Lee"\r\nMing', "Ada", "ada", None]
    rows = grade(lesson, map(answers, names))
    assert [row["student"] for row in rows] == ["'=1+1", "'@x", '李, "Lee" Ming', "Ada", "ada", ""]
    assert [row["remarks"] for row in rows[3:]] == [
        *["2 files have this name"] * 2,
        "it has no name",
    ]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("handout lesson.json -o lesson.json", "overwrite"),
        ("handout shattering -o a.json", "no questions"),
        ("grade handout.json lesson.json -o a.csv", "lecturer's own file"),
        ("grade lesson.json handout.json -o handout.json", "end in .csv"),
        ("grade lesson.json handout.json -o nowhere/a.csv", "no folder"),
    ],
)
def test_a_mistake_is_named_and_loses_nothing(lesson, monkeypatch, capsys, command, cause):
    monkeypatch.chdir(lesson.parent)
    assert main(["handout", "lesson.json", "-o", "handout.json"]) == 0
    before = {path: path.read_bytes() for path in lesson.parent.glob("*.json")}
    assert main(command.split()) == 1 and cause in capsys.readouterr().err
    assert before == {path: path.read_bytes() for path in lesson.parent.glob("*.json")}
