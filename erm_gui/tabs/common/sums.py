"""Sums in formulas, rounded so that a reader who checks them finds them right."""

import math

from erm_gui.figure.text import decimal


def places_for(first: float, second: float, least: int = 3) -> int | None:
    """Return the fewest decimals at which the rounded terms add up to the rounded sum.

    Some never do, such as ⅓ + ⅓.
    """
    for places in range(least, least + 4):
        a, b, total = (round(float(x), places) for x in (first, second, first + second))
        if abs(a + b - total) < 10.0**-places / 2:
            return places
    return None


def worked_sum(first: float, second: float, least: int = 3) -> str:
    """Write "a + b = c" or "a - b = c" in TeX, with ≈ if no rounding makes that hold."""
    places = places_for(first, second, least)
    a, b, total = (decimal(x, places or least) for x in (first, abs(second), first + second))
    relation = "=" if places else r"\approx"
    return f"{a} {'-' if math.copysign(1, second) < 0 else '+'} {b} {relation} {total}"
