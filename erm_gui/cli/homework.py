"""The commands that hand out homework and mark it."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from erm_gui.refusal import Refusal

if TYPE_CHECKING:
    from erm_gui.course.deck import Deck

_LESSON = "the lecturer's own file, with its answers, or a bundled lesson"
_HIDDEN = re.compile(r"\..*|desktop\.ini|Thumbs\.db")


def add_commands(commands: Any) -> None:
    handout = commands.add_parser("handout", help="write the students' copy of a lesson")
    handout.add_argument("lesson", metavar="LESSON", help=_LESSON)
    handout.add_argument("-o", "--output", required=True, metavar="FILE", help="ends in json")
    handout.set_defaults(run=_handout)

    grade = commands.add_parser("grade", help="mark the students' answers to a handout")
    grade.add_argument("lesson", metavar="LESSON", help=_LESSON)
    grade.add_argument("answers", nargs="+", metavar="ANSWERS", help="files, or folders of them")
    grade.add_argument("-o", "--output", required=True, metavar="FILE", help="ends in csv")
    grade.set_defaults(run=_grade)


def _lesson_and_output(arguments: argparse.Namespace, ending: str) -> tuple["Deck", Path]:
    from erm_gui.course.files import find_deck
    from erm_gui.course.homework.handout import require_homework

    lesson, path = find_deck(arguments.lesson), Path(arguments.output)
    try:
        require_homework(lesson)
    except Refusal as error:
        raise Refusal(f"{arguments.lesson}: {error}") from None
    if path.suffix.lower() != ending:
        raise Refusal(f"the output must end in {ending}, and {path.name} does not")
    if not path.parent.is_dir():
        raise Refusal(f"there is no folder {path.parent}")
    if path.exists() and Path(arguments.lesson).exists() and path.samefile(arguments.lesson):
        raise Refusal(f"that would overwrite {path.name}, and lose its answers")
    return lesson, path


def _handout(arguments: argparse.Namespace) -> None:
    from erm_gui.course.homework.handout import handout_of, warnings_on
    from erm_gui.qt.saving import write_atomically

    lesson, path = _lesson_and_output(arguments, ".json")
    for warning in warnings_on(lesson):
        print(warning, file=sys.stderr)
    write_atomically(path, handout_of(lesson).to_bytes())


def _matches(path: Path) -> list[Path]:
    """Windows' shells leave a wildcard to the program."""
    is_pattern = "*" in path.name and not path.exists()
    return (is_pattern and sorted(path.parent.glob(re.sub(r"\*+", "*", path.name)))) or [path]


def _files(names: list[str], ours: set[Path]) -> Iterator[Path]:
    """Yield each named file, and each folder's files by name, without hidden ones and `ours`."""
    for path in (path for name in map(Path, names) for path in _matches(name)):
        if not path.is_dir():
            yield path
            continue
        for file in sorted(path.rglob("*")):
            is_hidden = any(map(_HIDDEN.fullmatch, file.relative_to(path).parts))
            if not (is_hidden or file.is_dir() or path.resolve() / file.relative_to(path) in ours):
                yield file


def _grade(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    from erm_gui.course.homework.gradebook import graded, marks_csv
    from erm_gui.figure.text import plural
    from erm_gui.qt.saving import write_atomically

    lesson, path = _lesson_and_output(arguments, ".csv")
    files = list(_files(arguments.answers, {path.resolve(), Path(arguments.lesson).resolve()}))
    if not files:
        raise Refusal(f"there are no files in {', '.join(arguments.answers)}")
    rows = list(
        tqdm(graded(lesson, files), total=len(files), unit="file", leave=False, disable=None)
    )
    write_atomically(path, marks_csv(lesson, rows).encode("utf-8-sig"))  # by which Excel knows it
    told = f"{sum(row.is_whole for row in rows):,} of {plural(len(rows), 'file')} could be marked"
    rest = "." if all(row.is_whole for row in rows) else " throughout. For the rest, see 'remarks'."
    print(told + rest, file=sys.stderr)
