"""The table of hypothesis classes. A new class is one module and one entry here."""

from erm_gui.theory.classes.half_planes import HalfPlanes
from erm_gui.theory.hypothesis_class import HypothesisClass

CLASSES: dict[str, HypothesisClass] = {
    "half-planes": HalfPlanes(),
}
