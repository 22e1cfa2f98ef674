"""An exercise's goal. A file only names one of these checks, so it can run no code of its own."""

from typing import Annotated

from pydantic import Field

from erm_gui.course.goals import deviations, fits, labelings
from erm_gui.course.goals.check import Verdict
from erm_gui.course.prose import Phrase
from erm_gui.scene.state import StoredState
from erm_gui.scene.value import Value

__all__ = ["AnyCheck", "Goal", "Verdict"]

AnyCheck = (
    labelings.Labelings
    | labelings.ImpossibleLabeling
    | labelings.GameWon
    | labelings.Complexity
    | fits.MemoriserGuarantee
    | fits.MatchErm
    | fits.ApproximationError
    | fits.SurrogateLoses
    | fits.HardTarget
    | deviations.HoeffdingFails
    | deviations.GhostGap
    | deviations.UnionBoundN
    | deviations.VcBoundN
    | deviations.StripsN
)


class Goal(Value):
    check: Annotated[AnyCheck, Field(discriminator="name")] | None = None  # a handout has none
    hints: Annotated[tuple[Phrase, ...], Field(max_length=4, fail_fast=True)] = ()
    solution: StoredState | None = None  # a file need only list what differs
