"""The chart and the formula that split the excess risk in two."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from erm_gui.figure import Curve, Label, Mark, Region, Role, band
from erm_gui.figure.marks import Side
from erm_gui.figure.text import decimal
from erm_gui.tabs.erm.fits import BEST, ERM
from erm_gui.theory.arrays import Floats

EXCESS_AXIS = "risk above Bayes"


def split_marks(
    x: ArrayLike, approximation: ArrayLike, excess: ArrayLike, label: str = ""
) -> list[Mark]:
    """Return the estimation error stacked on the approximation error."""
    return [
        Region(band(x, 0, approximation), role="best", opacity=0.25, stage=1),
        Region(band(x, approximation, excess), role="training", opacity=0.18, stage=2),
        Curve(x, approximation, role="best", dash="dashdot", width=3, stage=1),
        Curve(x, excess, label, stage=2),
    ]


def area_names(x: Sequence[int], approximation: Floats, excess: Floats, top: float) -> list[Mark]:
    """Name each area at the end where it is thicker: inside it if there is room, or else above."""
    areas: list[tuple[str, Role, Floats, Floats]] = [
        ("approximation", "best", 0 * approximation, approximation),
        ("estimation", "training", approximation, excess),
    ]
    marks: list[Mark] = []
    for stage, (name, role, low, high) in enumerate(areas, 1):
        thickness = high - low
        end = 0 if thickness[0] > thickness[-1] + 1e-9 else -1
        if thickness[end] > 0.25 * top:
            side: Side = "left" if end else "right"
            height = low[end] + (0.055 * stage - 0.01) * top  # staggered, for narrow charts
            marks.append(Label(x[end], height, name, side, role=role, stage=stage))
        elif thickness[end] > 1e-3 * top:
            marks.append(Label(x[end], high[end], name, gap=14, role=role, stage=stage))
    return marks


def split_formula(approximation: float, excess: float, equals: str = "=") -> str:
    estimation, floor = rf"[\mathbb{{E}}R({ERM})-R({BEST})]", f"[R({BEST})-R^*]"
    parts = excess - approximation, approximation
    adds_up = sum(round(1000 * part) for part in parts) == round(1000 * excess)
    total = "=" if adds_up else r"\approx"
    numbers = f"{' + '.join(map(decimal, parts))} {total} {decimal(excess)}"
    return rf"\mathbb{{E}}R({ERM})-R^* = {estimation} + {floor} {equals} {numbers}"
