"""One disc."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Self

import numpy as np

from erm_gui.refusal import Refusal
from erm_gui.theory.arrays import Floats
from erm_gui.theory.classes.lifting.classifier import Polynomial
from erm_gui.theory.classifier import Mixture
from erm_gui.theory.distributions.disc_mass import disc_mass
from erm_gui.theory.geometry import exact
from erm_gui.theory.geometry.exact import Wholes
from erm_gui.theory.geometry.polynomials import quadratic


class Disc(Polynomial):
    """Predicts +1 where |x − centre|² < `squared_radius`, exactly.

    `centre` and `radius` hold the nearest floats; predictions use the exact coefficients.
    """

    def __init__(
        self,
        centre: Sequence[exact.Number],
        squared_radius: exact.Number,
        pins: Floats | None = None,
    ) -> None:
        x, y = map(exact.rational, centre)
        squared = exact.rational(squared_radius)
        if squared < 0:
            raise Refusal(f"a squared radius must be at least 0, not {squared_radius}")
        super().__init__(quadratic([squared - x * x - y * y, 2 * x, 2 * y, -1, 0, -1]), pins)
        # Decimals, unlike floats, hold the vast discs that part points nearly in line.
        self._x, self._y, self._squared = (
            Decimal(value.numerator) / value.denominator for value in (x, y, squared)
        )
        self.centre: Floats = np.array([float(self._x), float(self._y)])
        self.radius = float(self._squared.sqrt())

    @classmethod
    def where_positive(cls, p: Wholes, pins: Floats | None = None) -> Self:
        """Return the disc on which a quadratic, with −(x² + y²) in it, is positive."""
        k, kx, ky = (exact.rational(value) / -p[2, 0] for value in (p[0, 0], p[1, 0], p[0, 1]))
        return cls((kx / 2, ky / 2), k + (kx * kx + ky * ky) / 4, pins)

    def __repr__(self) -> str:
        return f"Disc(centre={tuple(self.centre.tolist())}, radius={self.radius})"

    def positive_mass(self, P: Mixture) -> Floats:
        radius, rows = self._squared.sqrt(), []
        for (x, y), sigma in zip(P.means, P.sigmas, strict=True):
            away = ((Decimal(x) - self._x) ** 2 + (Decimal(y) - self._y) ** 2).sqrt()
            rows.append([length / Decimal(sigma) for length in (away, radius, radius - away)])
        return disc_mass(*np.array(rows, dtype=float).T)
