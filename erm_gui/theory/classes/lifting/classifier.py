"""The sign of one polynomial."""

from math import lcm

import numpy as np

from erm_gui.theory.arrays import Box, Floats, Signs, plus_where
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.geometry import conic_outline, exact, polynomials, rings
from erm_gui.theory.geometry.exact import Wholes

_COARSE, _FINE = np.linspace(-1, 1, 129), np.linspace(-1.6, 1.6, 65)


class Polynomial(Classifier):
    """Predicts +1 where a polynomial is positive, exactly. `coefficients[i, j]` goes with xⁱyʲ.

    Its picture keeps each of the `pins` on the right side, however near the curve they lie.
    """

    def __init__(self, coefficients: Wholes, pins: Floats | None = None) -> None:
        ratios = [exact.rational(value) for value in coefficients.ravel()]
        common = lcm(*(ratio.denominator for ratio in ratios))
        wholes = [ratio.numerator * (common // ratio.denominator) for ratio in ratios]
        self.coefficients = np.array(wholes, dtype=object).reshape(coefficients.shape)
        self.on_line = not self.coefficients[:, 1:].any()
        self._pins = np.empty((0, 2)) if pins is None else pins

    def _predict(self, X: Floats) -> Signs:
        w, polyval2d = polynomials.as_floats(self.coefficients), np.polynomial.polynomial.polyval2d
        error = 2 * len(w) * exact.ROUNDING * np.abs(w) + 4 * exact.UNDERFLOW
        with np.errstate(all="ignore"):  # a value that overflows counts as unsure
            values = polyval2d(X[:, 0], X[:, 1], w)
            unsure = ~(np.abs(values) > polyval2d(np.abs(X[:, 0]), np.abs(X[:, 1]), error))
            unsure |= np.isinf(values)
        if unsure.any():
            wholes, scale = exact.integers(X[unsure])
            x, y = wholes.T
            values[unsure] = np.sign(polynomials.values(self.coefficients, x, y, scale))
        return plus_where(values > 0)

    def region(self, box: Box) -> list[Floats]:
        # Work in the box's own coordinates, where nothing cancels.
        (left, right, bottom, top), scale = exact.integers(box)
        low, _, high, _ = box.ring()
        if polynomials.degree(self.coefficients) <= 2:
            origin, size, trace = low, high - low, conic_outline.outline
            x, y = (left, right - left), (bottom, top - bottom)
        else:
            origin, size, trace = (low + high) / 2, (high - low) / 2, _traced
            x, y, scale = (left + right, right - left), (bottom + top, top - bottom), 2 * scale
        local = polynomials.substituted(self.coefficients, x, y, scale)
        return [ring * size + origin for ring in trace(local, (self._pins - origin) / size)]


def _traced(p: Wholes, pins: Floats) -> list[Floats]:
    """Trace p > 0 from −1 to 1 each way, on a grid that holds the pins and is finer round them."""
    axes = []
    for at in pins.T:
        around = (at.max() + at.min() + np.ptp(at) * _FINE) / 2 if len(at) else at
        axes.append(np.unique(np.r_[_COARSE, around, at].clip(-1, 1)))
    x, y = axes
    return rings.above(x, y, np.polynomial.polynomial.polygrid2d(x, y, polynomials.as_floats(p)).T)
