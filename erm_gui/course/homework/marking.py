"""Marks one answers file. All that it takes from there is a name, settings and picks."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from erm_gui.course.deck import MOST_BYTES, Deck, Slide, parsed
from erm_gui.course.goals.check import Check, Verdict
from erm_gui.figure.notation import said
from erm_gui.figure.symbols import notes
from erm_gui.refusal import Refusal
from erm_gui.scene.rows import Rows
from erm_gui.scene.state import State
from erm_gui.tabs import tab_named


class Mark(NamedTuple):
    point: int | None  # None: it could not be judged
    remark: str = ""


class Answers(NamedTuple):
    student: str
    scenes: Any
    tables: dict[str, Rows]


def one_line(text: str) -> str:
    """Return a stranger's text without line breaks or control characters, and cut short."""
    kept = (c if c.isprintable() or c in "\u200c\u200d" else " " for c in text[:300])
    return " ".join("".join(kept).split())


def read_answers(path: Path) -> Answers:
    """Raise OSError or Refusal for a file that is no scene file at all."""
    if path.stat().st_size > MOST_BYTES:
        raise Refusal(f"larger than the limit of {MOST_BYTES // 2**20} MB")
    if not path.is_file():
        raise Refusal("not a file")
    stored, tables, _ = parsed(path.read_bytes())
    name = stored.get("student")
    return Answers(
        one_line(str(name)) if type(name) in (str, int) else "", stored.get("scenes"), tables
    )


@lru_cache(maxsize=64)  # many students leave a scene as it was
def _judged(check: Check, start: State, attempt: State) -> Verdict:
    return check.judge(start, attempt)._replace(scene=None)


def _mark(step: Slide, scene: Any, tables: dict[str, Rows]) -> Mark:
    if not isinstance(scene, dict):
        raise Refusal("it is no scene")
    if step.prediction:
        picked, options = scene.get("picked"), len(step.prediction.options)
        if picked is None:
            return Mark(0, "not answered")
        if type(picked) is not int or not 1 <= picked <= options:
            raise Refusal(f"the pick must be from 1 to {options}")
        return Mark(int(picked == step.prediction.answer))
    assert step.goal and step.goal.check
    if not isinstance(given := scene.get("state"), dict):
        raise Refusal("it has no state")
    attempt = tab_named(step.state.tab).settings.scene(given, step.state.settings, tables)
    verdict = _judged(step.goal.check, step.state, attempt)
    return Mark(1) if verdict.passed else Mark(0, said(verdict.reason, notes()).rstrip("."))


def marks_of(lesson: Deck, answers: Answers, pages: list[int]) -> Iterator[Mark]:
    """Judge the file's scene on each page by the lecturer's question on that page."""
    if not isinstance(answers.scenes, list) or len(answers.scenes) != len(lesson.scenes):
        raise Refusal(f"it does not hold the {len(lesson.scenes)} scenes of this homework")
    for page in pages:
        step, scene = lesson.scenes[page], answers.scenes[page]
        try:
            point, remark = _mark(step, scene, answers.tables)
        except Refusal as error:
            point, remark = 0, f"cannot be checked: {error}"
        except Exception as error:  # a fault of ours, which must not cost the class its marks
            point, remark = None, f"the check failed ({error!r}), so mark it by hand"
        if isinstance(scene, dict) and scene.get("text", step.text) != step.text:
            remark = ", ".join(filter(None, ["its text is not the lecturer's", remark]))
        yield Mark(point, one_line(remark))
