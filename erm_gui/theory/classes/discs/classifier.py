"""One disc."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Self

import numpy as np
import scipy

from erm_gui.theory import exact
from erm_gui.theory.arrays import Box, Floats
from erm_gui.theory.classes.conics import Conic
from erm_gui.theory.mixture import GaussianMixture

_FLAT = 1e4  # radii of more standard deviations than this are treated as nearly straight


class Disc(Conic):
    """Predicts +1 where |x − centre|² < `squared_radius`, exactly.

    `centre` and `radius` hold the nearest floats; predictions use the exact coefficients.
    """

    def __init__(self, centre: Sequence[exact.Number], squared_radius: exact.Number) -> None:
        x, y = map(exact.rational, centre)
        squared = exact.rational(squared_radius)
        if squared < 0:
            raise ValueError(f"a squared radius must be at least 0, not {squared_radius}")
        super().__init__([squared - x * x - y * y, 2 * x, 2 * y, -1, 0, -1])
        # Decimals, unlike floats, hold the vast discs that part points nearly in line.
        self._x, self._y, self._squared = (
            Decimal(value.numerator) / value.denominator for value in (x, y, squared)
        )
        self.centre: Floats = np.array([float(self._x), float(self._y)])
        self.radius = float(self._squared.sqrt())

    @classmethod
    def where_positive(cls, w: Sequence[int]) -> Self:
        """Return the disc on which a conic's polynomial, with −(x² + y²) in it, is positive."""
        k, kx, ky = (exact.rational(value) / -w[3] for value in w[:3])
        return cls((kx / 2, ky / 2), k + (kx * kx + ky * ky) / 4)

    def __repr__(self) -> str:
        return f"Disc(centre={tuple(self.centre.tolist())}, radius={self.radius})"

    def region(self, box: Box) -> list[Floats]:
        (x, y), r = self.centre.tolist(), 1.01 * self.radius
        if r < 100 * math.hypot(box.right - box.left, box.top - box.bottom):
            left, right = max(box.left, x - r), min(box.right, x + r)
            box = Box(left, right, max(box.bottom, y - r), min(box.top, y + r))
        return super().region(box) if box.left < box.right and box.bottom < box.top else []

    def positive_mass(self, P: GaussianMixture) -> Floats:
        """|X − centre|²/σ² is noncentral χ² with two degrees of freedom."""
        return np.array([self._mass(*part) for part in zip(P.means, P.sigmas, strict=True)])

    def _mass(self, mean: Floats, sigma: float) -> float:
        x, y, unit = Decimal(mean[0]), Decimal(mean[1]), Decimal(sigma) ** 2
        away = ((x - self._x) ** 2 + (y - self._y) ** 2) / unit
        radius = self._squared / unit
        if max(away, radius) < _FLAT**2:
            return float(scipy.special.chndtr(float(radius), 2, float(away)))
        # |X − centre|/σ is then normal with mean √(away + 1), to within 10⁻⁸ in probability.
        return float(scipy.special.ndtr(float(radius.sqrt() - (away + 1).sqrt())))
