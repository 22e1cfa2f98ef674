"""Exact geometry on floats, where a coordinate means its shortest decimal spelling.

So (0.1, 0.3), (0.2, 0.6) and (0.3, 0.9) are in line. Decimals are ordered as their floats are, so
plain comparisons of coordinates are already exact. Each predicate here is evaluated in floats, and
again in whole numbers wherever rounding could have changed its sign.
"""

from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from erm_gui.theory.arrays import Floats, Signs

Number = float | int | Fraction
Wholes = NDArray[Any]  # dtype object: Python integers, which never overflow

ROUNDING = 2.0**-50  # 8 half-ulps: covers the spelling of the inputs and a few operations
UNDERFLOW = 1e-320  # the same for numbers too small to carry all their digits


def rational(value: Number) -> Fraction:
    """Return the number that `value` means: a float's shortest decimal, or a rational itself."""
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return Fraction(Decimal(repr(float(value))))


def integers(values: ArrayLike) -> tuple[Wholes, int]:
    """Return Python integers and a power of ten, with values = integers / scale exactly."""
    array = np.asarray(values, dtype=np.float64)
    spelt = [_spelling(value) for value in array.ravel().tolist()]
    places = max([0, *(own for _, own in spelt)])
    wholes = np.array([digits * 10 ** (places - own) for digits, own in spelt], dtype=object)
    return wholes.reshape(array.shape), 10**places


def orientation(a: ArrayLike, b: ArrayLike, c: ArrayLike) -> Signs:
    """Return +1 where c is left of the line from a to b, −1 where it is right, and 0 on it.

    The arguments are points, or arrays of points that broadcast together.
    """
    corners = np.array(np.broadcast_arrays(a, b, c), dtype=np.float64)
    flat = corners.reshape(3, -1, 2)
    u, v = np.abs(flat[1:] - flat[0])
    du, dv = ROUNDING * (np.abs(flat[1:]) + np.abs(flat[0])) + UNDERFLOW
    doubt = ((u + du) * dv[:, ::-1] + du * v[:, ::-1]).sum(axis=1) + UNDERFLOW
    area = _area(flat)
    signs = np.sign(area).astype(np.int8)
    if (unsure := np.abs(area) <= doubt).any():
        signs[unsure] = np.sign(_area(integers(flat[:, unsure])[0]))
    return signs.reshape(corners.shape[1:-1])


def _area(corners: NDArray[Any]) -> NDArray[Any]:
    u, v = corners[1:] - corners[0]
    return u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]


def _spelling(value: float) -> tuple[int, int]:
    """Return (digits, places) with value = digits / 10**places."""
    mantissa, _, exponent = repr(value).partition("e")
    whole, _, fraction = mantissa.partition(".")
    fraction = fraction.rstrip("0")
    return int(whole + fraction), len(fraction) - int(exponent or 0)


def side(X: Floats, a: Number, b: Number, c: Number) -> Signs:
    """Return the sign of a·x + b·y − c at each point. The coefficients must fit in floats."""
    normal, offset = np.array([float(a), float(b)]), float(c)
    height = X @ normal - offset
    doubt = np.abs(X) @ (ROUNDING * np.abs(normal) + UNDERFLOW)
    doubt += ROUNDING * abs(offset) + UNDERFLOW * (1 + abs(normal[0]) + abs(normal[1]))
    signs = np.sign(height).astype(np.int8)
    if (unsure := np.abs(height) <= doubt).any():
        places, place = np.unique(X[unsure], axis=0, return_inverse=True)
        wholes, scale = integers(places)
        p, q, r = rational(a), rational(b), rational(c) * scale
        common = p.denominator * q.denominator * r.denominator
        heights = wholes[:, 0] * int(p * common) + wholes[:, 1] * int(q * common) - int(r * common)
        signs[unsure] = np.sign(heights)[place.ravel()]
    return signs
