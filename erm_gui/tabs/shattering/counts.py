"""One arrangement's count, and the words and formulas that the views share."""

from erm_gui.figure.text import plural
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet
from erm_gui.theory import HypothesisClass

EXACT = "Counts are exact, also for ties and points in line."


def counted(F: HypothesisClass, points: PointSet) -> int | str:
    """Return how many labelings the class gives to the points, or why it cannot count them."""
    try:
        return F.count(points.X)
    except Refusal as refusal:
        return str(refusal)


def these(n: int) -> str:
    return "this point" if n == 1 else f"these {plural(n, 'point')}"


def definition(F: HypothesisClass) -> str:
    """Return the class as a formula."""
    return rf"\Class\text{{: }}{F.definition}" if F.definition else " "
