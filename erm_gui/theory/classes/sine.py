"""sin(ωx) > 0: one parameter, and an infinite VC dimension."""

import math
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

import numpy as np

from erm_gui.refusal import Refusal
from erm_gui.theory.arrays import Box, Floats, Ints, Signs, plus_where
from erm_gui.theory.classes.hypothesis_class import up_to
from erm_gui.theory.classes.listed import Listed
from erm_gui.theory.classifier import Classifier, TooFine
from erm_gui.theory.geometry import codes, exact

_MOST_DIGITS = 60
_MOST_STRIPES = 400  # more would be a blur
_STRETCHES = 1 << 16, 1 << 21  # how many are kept at a time, in a first try and a second
# Up to the last of those, no stretch is narrower than this share of its ω, and rounding is.
_SLIVER = 2.0**-47
_STEP = int(2**32 * 10 * math.e)  # turns at the largest x, by a number that few decimals repeat


class Wave(Classifier):
    """Predicts +1 where sin(ωx) > 0, exactly, for ω = π · `half_turns`."""

    on_line = True

    def __init__(self, half_turns: Fraction) -> None:
        self.half_turns = half_turns

    def __repr__(self) -> str:
        return f"Wave({self.half_turns!r})"

    def _predict(self, X: Floats) -> Signs:
        wholes, scale = exact.integers(X[:, 0])
        half = self.half_turns.denominator * scale
        phases = wholes * self.half_turns.numerator % (2 * half)
        return plus_where((phases > 0) & (phases < half))

    def region(self, box: Box) -> list[Floats]:
        t = self.half_turns
        low, high = sorted(exact.rational(side) * t for side in box[:2])
        if high - low > 2 * _MOST_STRIPES:
            raise TooFine(f"ω = {Decimal(t.numerator) / t.denominator:f}π".replace("-", "−"))
        stripes = (
            sorted(float(end / t) for end in (max(Fraction(k), low), min(Fraction(k + 1), high)))
            for k in range(2 * math.floor((low + 1) / 2), math.ceil(high), 2)
        )
        return [Box(left, right, box.bottom, box.top).ring() for left, right in stripes]


class Sine(Listed):
    name, member, rule = "sine waves", "sine wave", r"\sin(\omega x) > 0"
    vc_dimension = math.inf
    vc_reason = "on x = 1, 2, 4, 8, … the labels are the binary digits of ω/π, which can be any"
    limits = up_to(shatter=12, fit=12)
    growth_is_exact, growth_tex = True, r"2^\Size"
    on_line = has_origin = True
    holds_constants = stretchable = False

    def _codes(self, X: Floats) -> Ints:
        if _soon_shattered(X[:, 0]):
            return np.arange(1 << len(X))
        return np.array(sorted(_waves(X[:, 0].tobytes())))

    def _member(self, X: Floats, y: Signs) -> Wave:
        share, unit = _waves(X[:, 0].tobytes())[int(codes.encode(y))]
        top, bottom = (Fraction(share) * unit).as_integer_ratio()
        # A short decimal can be quoted, and checked by hand.
        waves = (Wave(Fraction(Context(digits).divide(top, bottom))) for digits in range(4, 25))
        return next(wave for wave in waves if (wave.predict(X) == y).all())


def _soon_shattered(x: Floats) -> bool:
    """Tell whether the first multiples of one ω, and their opposites, give every labeling."""
    wholes, count = exact.integers(x)[0], 16 << len(x)
    # A whole turn is 2³². Each step is rounded down, so a phase is short by less than `count`.
    steps = (wholes * _STEP // (np.abs(wholes).max() or 1) % 2**32).astype(np.uint32)
    multiples = np.arange(count, dtype=np.uint32)
    sure, found = np.ones(count, bool), np.zeros_like(multiples)
    for step in steps:
        phases = multiples * step
        sure, found = sure & ((phases + count) << 1 > 2 * count), found << 1 | phases >> 31
    seen = np.bincount(found[sure], minlength=1 << len(x))
    return bool((seen + seen[::-1]).all())


@lru_cache(maxsize=4)
def _waves(coordinates: bytes) -> dict[int, tuple[float, Fraction]]:
    """Return, by the code of each labeling, two factors of the ω/π that gives it most clearly.

    Decimals make sin(ωx) periodic in ω, so the labelings are those of half a period, and their
    opposites. If that is too long to go through, a part of it serves once it has given them all.
    """
    wholes, scale = exact.integers(np.frombuffer(coordinates))
    sizes = sorted(set(np.abs(wholes)) - {0})
    if not sizes:
        return {0: (1.0, Fraction(1))}
    if sizes[-1] > sizes[0] * 10**_MOST_DIGITS:
        raise Refusal(
            f"for sine waves, no x may be over 10^{_MOST_DIGITS} times another, but for 0"
        )
    for most in _STRETCHES:
        low, high, found, is_whole = _stretches(sizes, most)
        clearest = np.zeros(1 << len(sizes))
        np.maximum.at(clearest, found, clarity := (high - low) / high)
        if is_whole or (clearest + clearest[::-1]).all():
            break
    else:
        raise Refusal(
            f"on these points, sin(ωx) changes sign over {most:,} times before it repeats; "
            "give them fewer digits"
        )
    # ω and −ω give opposite labelings, and the clearer of the two is kept.
    best = np.flatnonzero(clarity == np.maximum(clearest, clearest[::-1])[found])
    place = [sizes.index(abs(whole)) if whole else 0 for whole in wholes]
    signs = codes.decode(found[best], len(sizes))[:, place] * np.sign(wholes).astype(np.int8)
    middles, unit = (low[best] + high[best]) / 2, Fraction(scale, sizes[0])
    return {
        code: (middle, unit)
        for sign in (-1, 1)
        for code, middle in zip(
            codes.encode(sign * signs).tolist(), (sign * middles).tolist(), strict=True
        )
    }


def _stretches(sizes: list[int], most: int) -> tuple[Floats, Floats, Ints, bool]:
    """Cut half a period at the sign changes of each size in turn, in half-turns of the smallest.

    Return the stretches' ends and labelings, and whether all were kept.
    """
    period = sizes[0] // math.gcd(*sizes)
    is_whole = sum(sizes) // math.gcd(*sizes) <= most
    low, high, found = np.zeros(1), np.full(1, float(min(period, most))), np.zeros(1, np.int64)
    for bit, size in enumerate(sizes):
        speed = size / sizes[0]
        first = np.floor(low * speed)
        pieces = np.ceil(high * speed) - first
        if not is_whole:
            pieces = np.minimum(pieces, max(4, most // max(len(low), 1)))
        counts = pieces.astype(np.int64)
        parent = np.repeat(np.arange(len(low)), counts)
        turn = first[parent] + (np.arange(len(parent)) - (np.cumsum(counts) - counts)[parent])
        low, high = (
            np.maximum(low[parent], turn / speed),
            np.minimum(high[parent], (turn + 1) / speed),
        )
        found = found[parent] | (turn % 2 == 0) * (1 << bit)
        kept = np.flatnonzero(high - low > _SLIVER * high)
        if not is_whole:  # each labeling keeps its first few
            kept = kept[np.argsort(found[kept].astype(np.int16), kind="stable")]
            rank = np.arange(len(kept)) - np.searchsorted(found[kept], found[kept])
            kept = kept[rank < most >> (bit + 3)]
        low, high, found = low[kept], high[kept], found[kept]
    return low, high, found, is_whole
