"""Times `erm-gui grade` on 300 different answers to every bundled question, beside one answer."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from erm_gui.course import bundled
from erm_gui.course.deck import Deck, Slide
from erm_gui.course.homework.handout import handout_of
from erm_gui.scene.controls import Slider
from erm_gui.scene.points import PointSet

STUDENTS = 300


def answered(step: Slide, asked: Slide, rng: np.random.Generator) -> Slide:
    """Return a random pick, or the solution with its points and numbers moved at random."""
    if step.prediction:
        return asked.replace(picked=int(rng.integers(len(step.prediction.options))) + 1)
    assert step.goal and step.goal.solution
    state = step.goal.solution
    for name, value in step.goal.solution.settings.items():
        control = state.control(name)
        if value == step.state.settings[name]:
            continue
        if isinstance(value, PointSet):
            moved = value.holding(value.X + rng.normal(0, 0.01, value.X.shape), value.y)
            state = state.replace(**{name: moved})
        elif isinstance(control, Slider):
            number = np.clip(value * rng.uniform(0.8, 1.2), control.low, control.high)
            state = state.replace(**{name: type(value)(number)})
    return asked.replace(state=state)


def main() -> None:
    steps = [s for name in bundled.deck_titles() for s in bundled.deck(name).scenes if s.asks]
    lesson, rng = Deck(scenes=tuple(steps)), np.random.default_rng(0)
    handout = handout_of(lesson)
    print(f"{len(steps)} questions, of which {sum(bool(s.goal) for s in steps)} are exercises")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "lesson.json").write_bytes(lesson.to_bytes())
        (folder / "in").mkdir()
        for k in range(STUDENTS):
            scenes = [answered(*pair, rng) for pair in zip(steps, handout.scenes, strict=True)]
            answers = handout.replace(scenes=scenes, student=f"Student {k}")
            (folder / "in" / f"{k}.json").write_bytes(answers.to_bytes())
        seconds = []
        for given in (folder / "in" / "0.json", folder / "in"):
            grade = ["grade", folder / "lesson.json", given, "-o", folder / "marks.csv"]
            began = time.perf_counter()
            subprocess.run([sys.executable, "-m", "erm_gui", *map(str, grade)], check=True)
            seconds.append(time.perf_counter() - began)
    one, every = seconds
    print(f"1 file: {one:.1f} s. {STUDENTS} files: {every:.1f} s, or {every / one:.1f} times that.")


if __name__ == "__main__":
    main()
