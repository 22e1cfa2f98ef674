"""The progress of a student who finished every lesson of format 1 with every answer right."""

import json
from pathlib import Path

from erm_gui.course import bundled
from erm_gui.course.progress import Progress

STORED = json.loads((Path(__file__).parents[1] / "fixtures/format-1/progress.txt").read_bytes())


def test_every_step_that_still_asks_the_same_keeps_its_right_answer():
    lessons = [
        bundled.deck(name) for name, title in bundled.deck_titles().items() if title in STORED
    ]
    restored = [Progress.restored(lesson, STORED[lesson.title]) for lesson in lessons]
    assert [sum(progress.finished) for progress in restored] == [6, 6, 5, 6, 9, 9, 9, 7]
    assert not any(progress.questions("wrong", "late") for progress in restored)
