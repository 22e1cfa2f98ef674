"""The setting with which a scene picks a hypothesis class."""

from functools import lru_cache
from typing import Annotated, ClassVar

from erm_gui.scene.controls import Ceiling, ClassChoice
from erm_gui.scene.state import State
from erm_gui.theory import CLASSES, Box, HypothesisClass, parse_class
from erm_gui.theory.classes.hypothesis_class import Task

DEFAULT_CLASS = "half-planes"


@lru_cache(maxsize=256)
def class_over(text: str, box: Box) -> HypothesisClass:
    """Return the class laid over `box`. Equal arguments give the same object, and so equal jobs."""
    return parse_class(text).configured(box=box)


_CLASS = ClassChoice(
    "Class",
    "The hypothesis class: the classifiers to choose from. Pick one, or type a name, an inequality "
    "such as y > a*x + b, or a combination with and, or, not and signed.",
    CLASSES,
    shown=lambda state: state.uses_class,
    offered=lambda state, text: (
        not state.uses_class or not state.why_not(class_over(text, state.box))
    ),
)


class WithClass(State):
    """A scene about one hypothesis class, offered those that can do its `task`."""

    hypothesis: Annotated[str, _CLASS] = DEFAULT_CLASS
    task: ClassVar[Task] = "fit"

    @property
    def F(self) -> HypothesisClass:
        return class_over(self.hypothesis, self.box)

    @property
    def uses_class(self) -> bool:
        return True

    @property
    def points_to_fit(self) -> int:
        """How many of the user's points a class must be able to fit, to be offered."""
        return 0

    def why_not(self, F: HypothesisClass) -> str | None:
        """Say why a class cannot be used here, or return None if it can."""
        reason = F.refusal(self.task, 0)
        return reason or (F.refusal("fit", self.points_to_fit) if self.points_to_fit else None)

    def uses_parameter(self, name: str) -> bool:
        return self.uses_class and self.F.parameter is not None and self.F.parameter.name == name

    def class_ceiling(self) -> Ceiling | None:
        """Return the class's limit, as the ceiling of a sample size."""
        if not self.uses_class or (most := self.F.limits.get(self.task)) is None:
            return None
        return Ceiling(most, f"For {self.F.name}, exact answers stop at {most:,} points.")
