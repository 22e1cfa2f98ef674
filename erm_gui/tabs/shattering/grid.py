"""The grid that points snap to. Its lines are short decimals, so in line on it is exactly so."""

import math
from decimal import Decimal

import numpy as np

from erm_gui.figure import REACH, Region
from erm_gui.tabs.common.number_line import round_step
from erm_gui.theory import Box


def _steps(box: Box) -> list[Decimal]:
    return [round_step(box.right - box.left, 16), round_step(box.top - box.bottom, 16)]


def snapped(at: tuple[float, float], box: Box) -> tuple[float, float]:
    """Return the nearest crossing of the grid."""
    x, y = (float(round(Decimal(v) / step) * step) for v, step in zip(at, _steps(box), strict=True))
    return x, y


def grid_lines(box: Box) -> Region:
    def places(low: float, high: float, step: float) -> np.ndarray:
        return np.arange(math.ceil(low / step), math.floor(high / step) + 1) * step

    left, right, bottom, top = box.grown(REACH)
    across, up = map(float, _steps(box))
    x, y = places(left, right, across), places(bottom, top, up)
    lines = [np.array([(at, bottom), (at, top)]) for at in x]
    lines += [np.array([(left, at), (right, at)]) for at in y]
    return Region(lines, role="faint", edge="faint", width=0.7, opacity=0)
