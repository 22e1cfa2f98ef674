"""Round numbers for an axis."""

import math

from erm_gui.figure import Axis
from erm_gui.figure.text import power_of_ten


def _linear(axis: Axis, most: int) -> dict[float, str]:
    rough = (axis.high - axis.low) / most
    decade = 10.0 ** math.floor(math.log10(rough))
    step = next(decade * m for m in (1, 2, 5, 10) if decade * m >= rough * 0.999)
    first, last = math.ceil(axis.low / step - 1e-6), math.floor(axis.high / step + 1e-6)
    unit, sign = (100, "%") if axis.percent else (1, "")
    places = -math.floor(math.log10(step * unit) + 1e-9)
    largest = max(abs(axis.low), abs(axis.high))
    if places > 6 or largest >= 1e9:
        form = f"z.{max(1, math.floor(math.log10(largest)) + places + 1)}g"
    else:
        form = f"z,.{max(places, 0)}f"
    return {
        k * step: format(k * step * unit, form).replace("-", "−") + sign
        for k in range(first, last + 1)
    }


def _logarithmic(axis: Axis, most: int) -> dict[float, str]:
    low, high = math.log10(axis.low), math.log10(axis.high)
    first, last = math.ceil(low - 1e-9), math.floor(high + 1e-9)
    if high - low < 1.7:
        values = [m * 10.0**e for e in range(first - 1, last + 1) for m in (1, 2, 5)]
        return {v: _plain(v, axis) for v in values if axis.low <= v <= axis.high}
    stride = next(s for s in (1, 2, 5, 10, 20, 50, 100, 500) if (last - first) / s <= most)
    exponents = [e for e in range(first, last + 1) if e % stride == 0]
    plain = first >= -4 and last <= 5
    return {10.0**e: _plain(10.0**e, axis) if plain else power_of_ten(e) for e in exponents}


def _plain(value: float, axis: Axis) -> str:
    return f"{100 * value:,.7g}%" if axis.percent else f"{value:,.7g}"


def ticks(axis: Axis, most: int) -> dict[float, str]:
    """Return about `most` or fewer places on the axis, with their texts."""
    if axis.ticks is not None:
        return {at: text for at, text in axis.ticks.items() if axis.low <= at <= axis.high}
    return (_logarithmic if axis.log else _linear)(axis, max(most, 2))
