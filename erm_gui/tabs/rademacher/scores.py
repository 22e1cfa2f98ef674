"""Every class's complexity on the same inputs and the same signs."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from erm_gui.experiments.rademacher import complexity_if_known, drawn_maxima
from erm_gui.figure.text import decimal
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.estimate import Estimate
from erm_gui.tabs.rademacher import draws
from erm_gui.theory import HypothesisClass


class Score(NamedTuple):
    """One class's complexity: exact, estimated, or neither yet."""

    F: HypothesisClass
    value: Fraction | Estimate | None = None
    done: float = 0.0
    refusal: str = ""

    @property
    def number(self) -> float:
        return self.value.mean if isinstance(self.value, Estimate) else float(self.value or 0)

    @property
    def error(self) -> float:
        return self.value.error or 0.0 if isinstance(self.value, Estimate) else 0.0

    @property
    def text(self) -> str:
        if isinstance(self.value, Fraction):
            short = draws.spelled(self.value)
            sign = "≈" if 1000 % self.value.denominator else "="
            return f"{short} {sign} {decimal(self.number)}" if "/" in short else short
        if self.value is None:
            return self.refusal or "…"
        return str(self.value) if "±" in str(self.value) else f"about {self.value}"

    @property
    def brief(self) -> str:
        if isinstance(self.value, Estimate):
            return self.value.brief
        return "…" if self.value is None else draws.spelled(self.value)

    @property
    def rounded(self) -> bool:
        """Whether `brief` is less than exact."""
        return "." in self.brief

    @property
    def said(self) -> str:
        """The value in a sentence."""
        return f"about {self.brief}" if self.rounded else self.brief


Scores = tuple[Score, ...]


def _score(
    F: HypothesisClass, points: PointSet, seed: int, count: int, absolute: bool
) -> Iterator[Score]:
    try:
        if (exact := complexity_if_known(F, points, absolute)) is not None:
            yield Score(F, exact, 1)
        elif F.refusal("fit", len(points)):
            yield Score(F, None, 1, f"stops at {F.limits['fit']:,} points")
        else:
            for maxima in drawn_maxima(F, points, seed, count, absolute, pace=0.005):
                yield Score(F, Estimate.of(maxima), len(maxima) / count)
    except Refusal:  # the other classes can still answer
        yield Score(F, None, 1, "cannot take these points")


def _in_turn(streams: list[Iterator[Score]]) -> Iterator[Scores | None]:
    """Advance every score a little at a time, so that all the bars appear together."""
    latest: dict[int, Score] = {}
    while True:
        for row, scores in enumerate(streams):
            if row not in latest or latest[row].done < 1:
                latest[row] = next(scores)
                yield None
        yield tuple(latest.values())
        if all(score.done == 1 for score in latest.values()):
            return


def compare(
    classes: tuple[HypothesisClass, ...],
    inputs: PointSet,
    copies: int,
    seed: int,
    count: int,
    ways: tuple[bool, ...],
) -> Iterator[Scores | None]:
    """Yield each class's score in each of the `ways`: with an absolute value, or without."""
    if copies > 1:
        inputs = inputs.holding(inputs.X.repeat(copies, axis=0), inputs.y.repeat(copies))
    yield from _in_turn(
        [
            _score(F, inputs, seed, count, absolute)
            for F in classes
            if len(inputs)
            for absolute in ways
        ]
    )
