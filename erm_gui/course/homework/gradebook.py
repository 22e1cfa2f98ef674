"""Marks many files in a child process, so that no file can stall or end the run."""

import signal
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from erm_gui.children import start_child
from erm_gui.course.deck import Deck
from erm_gui.course.homework.handout import fault_in
from erm_gui.course.homework.marking import Mark, marks_of, one_line, read_answers
from erm_gui.refusal import Refusal
from erm_gui.scene.tables import write_csv

PATIENCE = 30.0  # seconds to read a file, and for each of its questions


@dataclass
class Row:
    file: Path
    student: str = ""
    marks: dict[int, Mark] = field(default_factory=dict)  # by page
    fault: str = ""  # why the file has no score

    @property
    def score(self) -> int | None:
        return None if self.fault else sum(mark.point or 0 for mark in self.marks.values())

    @property
    def is_whole(self) -> bool:
        return not self.fault and all(mark.point is not None for mark in self.marks.values())


def _serve(parent: Connection) -> None:
    """For each file, send the student's name and then each mark, or else a Refusal."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends this process
    with suppress(EOFError, ConnectionError):
        lesson = Deck.from_bytes(parent.recv())
        for step in lesson.scenes:
            fault_in(step)  # loads or compiles its kernels, on nobody's clock
        parent.send(None)
        while True:
            path, pages = parent.recv()
            try:
                answers = read_answers(path)
                parent.send(answers.student)
                for mark in marks_of(lesson, answers, pages):
                    parent.send(mark)
            except OSError as error:
                parent.send(Refusal(error.strerror or str(error)))
            except Refusal as error:
                parent.send(error)


class _StoppedError(Exception):
    """The child took too long, or died."""


class _Child:
    def __init__(self, lesson: Deck, patience: float) -> None:
        self._process, self._pipe = start_child(_serve)
        self._patience, self.alive = patience, True
        try:
            self._pipe.send(lesson.to_bytes())
            self._pipe.recv()
        except (EOFError, ConnectionError):
            raise OSError("the process that runs the checks could not start") from None

    def _next(self) -> Any:
        try:
            if not self._pipe.poll(self._patience):
                raise _StoppedError(f"took more than {self._patience:g} s")
            message = self._pipe.recv()
        except (EOFError, ConnectionError):
            raise _StoppedError("crashed, perhaps for lack of memory") from None
        if isinstance(message, Refusal):
            raise message
        return message

    def mark(self, row: Row, pages: list[int]) -> None:
        """Fill in these pages of a row, up to one that stops the child."""
        page = None
        try:
            self._pipe.send((row.file, pages))
            row.student = self._next()
            for page in pages:
                row.marks[page] = self._next()
        except Refusal as error:
            row.fault = one_line(str(error))
        except _StoppedError as stop:
            self.close()
            if page is None:
                row.fault = f"reading it {stop}"
            else:
                row.marks[page] = Mark(None, f"the check {stop}, so mark it by hand")

    def close(self) -> None:
        self.alive = False
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _questions(lesson: Deck) -> list[int]:
    return [page for page, step in enumerate(lesson.scenes) if step.asks]


def graded(lesson: Deck, files: Iterable[Path], patience: float = PATIENCE) -> Iterator[Row]:
    """Yield a row for each file, in order."""
    child = _Child(lesson, patience)
    try:
        for row in map(Row, files):
            while not row.fault and (left := [k for k in _questions(lesson) if k not in row.marks]):
                child = child if child.alive else _Child(lesson, patience)
                child.mark(row, left)
            yield row
    finally:
        child.close()


def marks_csv(lesson: Deck, rows: Sequence[Row]) -> str:
    pages, names = _questions(lesson), Counter(row.student.casefold() for row in rows)

    def remarks(row: Row) -> Iterator[str]:
        if row.fault:
            yield f"not marked: {row.fault}"
        elif not row.student:
            yield "it has no name"
        if row.student and (same := names[row.student.casefold()]) > 1:
            yield f"{same} files have this name"
        yield from (f"step {k + 1}: {mark.remark}" for k, mark in row.marks.items() if mark.remark)

    return write_csv(
        {
            "file": [one_line(str(row.file)[-300:]) for row in rows],
            "student": [row.student for row in rows],
            "score": [row.score for row in rows],
            "out_of": [len(pages)] * len(rows),
            **{f"step_{k + 1}": [r.marks.get(k, Mark(None)).point for r in rows] for k in pages},
            "remarks": ["; ".join(remarks(row)) for row in rows],
        }
    )
