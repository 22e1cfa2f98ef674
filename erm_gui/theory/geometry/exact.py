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

from erm_gui.theory.arrays import Floats, Ints, Signs, distinct_rows

Number = float | int | Fraction
Wholes = NDArray[Any]  # dtype object: Python integers, which never overflow

ROUNDING = 2.0**-50  # 8 half-ulps: covers the spelling of the inputs and a few operations
UNDERFLOW = 1e-320  # the same for numbers too small to carry all their digits
_MANY = 200  # with this many values, it is faster to spell them all at once
_TENS = np.array([float(10**k) for k in range(23)])  # the powers of ten that floats hold exactly


def rational(value: Number) -> Fraction:
    """Return the number that `value` means: a float's shortest decimal, or a rational itself."""
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return Fraction(Decimal(repr(float(value))))


def integers(values: ArrayLike) -> tuple[Wholes, int]:
    """Return Python integers and a power of ten, with values = integers / scale exactly."""
    array = np.asarray(values, dtype=np.float64)
    flat = array.ravel()
    # A spelling of up to 15 digits that reads back as its value is the shortest, but for zeros.
    decimals = 15 - len(str(int(np.abs(flat).max(initial=0))))
    if decimals >= 0 and ((short := np.rint(flat * 10**decimals)) / 10**decimals == flat).all():
        common = str(np.gcd.reduce(short.astype(np.int64), initial=10**decimals))
        zeros = len(common) - len(common.rstrip("0"))
        wholes, decimals = (short.astype(np.int64) // 10**zeros).astype(object), decimals - zeros
    elif len(flat) < _MANY:
        spelt = [_spelling(value) for value in flat.tolist()]
        decimals = max([0, *(own for _, own in spelt)])
        wholes = np.array([digits * 10 ** (decimals - own) for digits, own in spelt], dtype=object)
    else:
        digits, own = spellings(flat)
        decimals = max(0, int(own.max()))
        powers = np.array([10**k for k in range(decimals - own.min() + 1)], dtype=object)
        wholes = digits.astype(object) * powers[decimals - own]
    return wholes.reshape(array.shape), 10**decimals


def orientation(a: ArrayLike, b: ArrayLike, c: ArrayLike) -> Signs:
    """Return +1 where c is left of the line from a to b, −1 where it is right, and 0 on it.

    The arguments are points, or arrays of points that broadcast together.

    Example:
        >>> orientation((0.1, 0.3), (0.2, 0.6), [(0.3, 0.9), (0, 1)]).tolist()
        [0, 1]
    """
    corners = np.array(np.broadcast_arrays(a, b, c), dtype=np.float64)
    flat = corners.reshape(3, -1, 2)
    u, v = np.abs(flat[1:] - flat[0])
    du, dv = ROUNDING * (np.abs(flat[1:]) + np.abs(flat[0])) + UNDERFLOW
    error = ((u + du) * dv[:, ::-1] + du * v[:, ::-1]).sum(axis=1) + UNDERFLOW
    area = _area(flat)
    signs = np.sign(area).astype(np.int8)
    if (unsure := np.abs(area) <= error).any():
        signs[unsure] = np.sign(_area(integers(flat[:, unsure])[0]))
    return signs.reshape(corners.shape[1:-1])


def _area(corners: NDArray[Any]) -> NDArray[Any]:
    u, v = corners[1:] - corners[0]
    return u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]


def _spelling(value: float) -> tuple[int, int]:
    """Return (digits, decimals) with value = digits / 10**decimals."""
    mantissa, _, exponent = repr(value).partition("e")
    whole, _, fraction = mantissa.partition(".")
    fraction = fraction.rstrip("0")
    return int(whole + fraction), len(fraction) - int(exponent or 0)


def spellings(values: Floats) -> tuple[Ints, Ints]:
    """Return `_spelling` of each value: its nearest 15, 16 or 17 digits that read back as it.

    Each value is scaled to 17 digits, and rounded to a multiple of 1, 10 and 100 in turn. A value
    that is out of range, or too near a tie, is spelt by `repr` instead.
    """
    size = np.clip(np.abs(values), 1e-6, 1e16)
    decimals = np.clip(16 - np.floor(np.log10(size)).astype(np.int64), 0, 22)
    (a, b), (c, d) = _halves(size), _halves(_TENS[decimals])
    product = size * _TENS[decimals]
    rest = a * c - product + a * d + b * c + b * d  # exactly what the product lost (Dekker)
    whole, half_ulp = product.astype(np.int64), np.spacing(size) / 2 * _TENS[decimals]
    unsure = (size != np.abs(values)) | (product <= 1e16) | (product >= 1e17)
    unsure |= np.frexp(size)[0] == 0.5  # a power of two has a nearer neighbour below
    digits = whole
    for unit in (1, 10, 100):
        over = whole % unit
        steps = np.rint((over + rest) / unit)
        miss = np.abs(over + rest - steps * unit)
        digits = np.where(miss < half_ulp, whole - over + steps.astype(np.int64) * unit, digits)
        unsure |= (np.abs(miss - half_ulp) < 1e-9) | ((miss < half_ulp) & (miss > unit / 2 - 1e-9))
    for zeros in (16, 8, 4, 2, 1):
        short = digits // 10**zeros
        ends_in_zeros = short * 10**zeros == digits
        digits = np.where(ends_in_zeros, short, digits)
        decimals = np.where(ends_in_zeros, decimals - zeros, decimals)
    digits = np.where(values < 0, -digits, digits)
    for i in np.flatnonzero(unsure):
        digits[i], decimals[i] = _spelling(float(values[i]))
    return digits, decimals


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """Split each float in two with at most 26 bits each, so that their products are exact."""
    spread = values * (2**27 + 1)
    high = spread - (spread - values)
    return high, values - high


def side(X: Floats, a: Number, b: Number, c: Number) -> Signs:
    """Return the sign of a·x + b·y − c at each point. The coefficients must fit in floats."""
    normal, offset = np.array([float(a), float(b)]), float(c)
    height = X @ normal - offset
    error = np.abs(X) @ (ROUNDING * np.abs(normal) + UNDERFLOW)
    error += ROUNDING * abs(offset) + UNDERFLOW * (1 + abs(normal[0]) + abs(normal[1]))
    signs = np.sign(height).astype(np.int8)
    if (unsure := np.abs(height) <= error).any():
        first, index = distinct_rows(X[unsure])
        wholes, scale = integers(X[unsure][first])
        p, q, r = rational(a), rational(b), rational(c) * scale
        common = p.denominator * q.denominator * r.denominator
        heights = wholes[:, 0] * int(p * common) + wholes[:, 1] * int(q * common) - int(r * common)
        signs[unsure] = np.sign(heights)[index]
    return signs
