"""How far a student has come in one lesson: what they picked, what they built, and how it went."""

import json
import zlib
from collections import Counter
from contextlib import suppress
from typing import Any, Literal, Self

from pydantic import NonNegativeInt

from erm_gui.course.deck import Deck, Slide
from erm_gui.figure.text import spelled_out
from erm_gui.refusal import Refusal
from erm_gui.scene.state import State
from erm_gui.scene.value import Value

TRIES = 2  # before the answer is drawn
_MOST_KEPT = 200_000  # characters of one construction
# The keys that bundled steps had before their texts were corrected, by today's key.
_FORMER_KEYS = {
    **{"c58b8565": "59af45b1", "c5be93f2": "95377d5a", "dc1bd8b0": "478850f8"},
    **{"73daac79": "0ac9299b", "cea97bb3": "4714f632", "b579594c": "478c69ad"},
    **{"38a8d859": "3bc23f6f", "9b7c724d": "8be2547a", "b9fab244": "c7bffde3"},
    "58482c80": "de1233db",
}

# "late" is right after a miss. "done" is a step that was read, or a handout's that was answered.
Outcome = Literal["open", "right", "late", "wrong", "done"]


class Record(Value):
    """What a student has done on one step."""

    finished: bool = False
    picks: tuple[NonNegativeInt, ...] = ()  # in order, counted from 0
    misses: NonNegativeInt = 0  # failed checks
    gave_up: bool = False
    changes: dict[str, Any] | None = None  # the settings in which their own scene differs


def _keys(lesson: Deck) -> list[str]:
    """Know each step by its question, so that progress survives edits to the rest of the lesson."""
    keys, seen = [], Counter[str]()
    for step in lesson.scenes:
        options = step.prediction.options if step.prediction else ()
        question = step.title, spelled_out(step.text), tuple(map(spelled_out, options))
        key = f"{zlib.crc32(repr(question).encode()):08x}"
        keys.append(f"{key}-{seen[key]}" if seen[key] else key)
        seen[key] += 1
    return keys


def filed_under(lesson: Deck) -> str:
    """Return the name of a lesson's progress. Its handout, and each saved copy, has its own."""
    name = lesson.title or "".join(_keys(lesson)[:1])
    if lesson.student:
        return f"{name} (answers {zlib.crc32(lesson.to_bytes()):08x})"
    return f"{name} (handout)" if lesson.handout else name


def _settings(state: State) -> dict[str, Any]:
    return Slide(state=state).model_dump(mode="json")["state"]


class Progress:
    def __init__(self, lesson: Deck) -> None:
        self.lesson, self.page = lesson, 0
        self.records = [
            Record(finished=True, picks=(step.picked - 1,)) if step.picked else Record()
            for step in lesson.scenes
        ]

    @classmethod
    def restored(cls, lesson: Deck, stored: Any) -> Self:
        """Return what `stored` says about this lesson, without anything that does not fit it."""
        progress = cls(lesson)
        match stored:
            case {"page": int(page), "steps": dict(steps)}:
                pass
            case {"page": int(page), "answers": dict(answers)}:  # format 1: a pick, or else 0
                steps = {key: {"finished": True, "picks": [pick]} for key, pick in answers.items()}
            case _:
                return progress
        progress.page = page if 0 <= page < len(lesson.scenes) else 0
        for page, (step, key) in enumerate(zip(lesson.scenes, _keys(lesson), strict=True)):
            with suppress(Refusal):
                record = Record.checked(steps.get(key, steps.get(_FORMER_KEYS.get(key))))
                options = len(step.prediction.options) if step.prediction else 1
                lacks_pick = step.prediction and record.finished and not record.picks
                if max(record.picks, default=0) < options and not lacks_pick:
                    progress.records[page] = record
        return progress

    def stored(self) -> dict[str, Any]:
        dumps = (record.model_dump(exclude_defaults=True) for record in self.records)
        steps = {key: dump for key, dump in zip(_keys(self.lesson), dumps, strict=True) if dump}
        return {"page": self.page, "steps": steps}

    @property
    def record(self) -> Record:
        return self.records[self.page]

    def note(self, **changes: Any) -> None:
        self.records[self.page] = self.record.replace(**changes)

    def pick(self, option: int) -> None:
        """Take a pick. In a handout it replaces the last one, and is not judged."""
        prediction = self.lesson.scenes[self.page].prediction
        if prediction and self.lesson.handout:
            self.note(picks=[option], finished=True)
        elif prediction and not (self.record.finished or option in self.record.picks):
            picks = [*self.record.picks, option]
            self.note(picks=picks, finished=option + 1 == prediction.answer or len(picks) >= TRIES)

    def keep(self, scene: State) -> None:
        """Keep the student's own construction on the current step."""
        start = self.lesson.scenes[self.page].state
        before, after = _settings(start), _settings(scene.unzoomed().replace(revealed=None))
        changes = {name: value for name, value in after.items() if value != before.get(name)}
        for name in ("revealed", "zoom", "chart_zooms"):
            changes.pop(name, None)
        if len(json.dumps(changes)) <= _MOST_KEPT:
            self.note(changes=changes or None)

    def construction(self, page: int) -> State:
        """Return a step's scene as the student built it."""
        start = self.lesson.scenes[page].state
        try:
            return start.replace(**changes) if (changes := self.records[page].changes) else start
        except Refusal:
            return start

    def outcome(self, page: int) -> Outcome:
        step, record = self.lesson.scenes[page], self.records[page]
        if self.lesson.handout and step.goal:
            return "done" if record.changes else "open"
        if self.lesson.handout or not step.asks:
            return "done" if record.finished else "open"
        if not record.finished:
            return "wrong" if record.picks or record.misses else "open"
        if step.prediction:
            is_right = record.picks[-1] + 1 == step.prediction.answer
            return "wrong" if not is_right else "late" if len(record.picks) > 1 else "right"
        return "wrong" if record.gave_up else "late" if record.misses >= TRIES else "right"

    def questions(self, *outcomes: Outcome) -> list[int]:
        """Return the pages of the questions with these outcomes, or of all questions."""
        pages = (page for page, step in enumerate(self.lesson.scenes) if step.asks)
        return [page for page in pages if not outcomes or self.outcome(page) in outcomes]

    @property
    def finished(self) -> list[bool]:
        return [record.finished for record in self.records]
