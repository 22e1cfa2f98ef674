"""The table of hypothesis classes. A new class is one module and one entry here."""

from erm_gui.theory.classes.conics import Conics
from erm_gui.theory.classes.convex_polygons import ConvexPolygons
from erm_gui.theory.classes.discs import Discs
from erm_gui.theory.classes.half_planes import HalfPlanes
from erm_gui.theory.hypothesis_class import HypothesisClass

CLASSES: dict[str, HypothesisClass] = {
    "half-planes": HalfPlanes(),
    "discs": Discs(),
    "conics": Conics(),
    "convex-polygons": ConvexPolygons(),
}
