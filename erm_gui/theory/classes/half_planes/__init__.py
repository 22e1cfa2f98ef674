"""Half-planes, with the two constant classifiers."""

from collections.abc import Mapping
from typing import ClassVar

from erm_gui.theory.arrays import Floats, Signs
from erm_gui.theory.classes.half_planes.classifier import HalfPlane
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.hypothesis_class import HypothesisClass, Obstruction, Task

__all__ = ["HalfPlane", "HalfPlanes"]


class HalfPlanes(HypothesisClass):
    """All classifiers that say +1 on one side of a line."""

    name = "half-planes"
    member = "half-plane"
    vc_dimension = 3
    limits: ClassVar[Mapping[Task, int]] = {"shatter": 200, "fit": 200_000, "deviation": 100_000}
    growth_is_exact = True

    def growth(self, n: int) -> int:
        return n * n - n + 2 if n else 1

    def _labelings(self, X: Floats) -> Signs:
        from erm_gui.theory.classes.half_planes import shattering

        return shattering.labelings(X)

    def _count(self, X: Floats) -> int:
        from erm_gui.theory.classes.half_planes import shattering

        return shattering.count(X)

    def _realise(self, X: Floats, y: Signs) -> Classifier | Obstruction:
        from erm_gui.theory.classes.half_planes import shattering

        return shattering.realise(X, y)
