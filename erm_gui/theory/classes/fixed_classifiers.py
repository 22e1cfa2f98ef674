"""A finite class: M half-planes, fixed before any data is seen."""

from functools import cached_property

import numpy as np
import scipy

from erm_gui.theory.arrays import HOME, Box, Floats, Ints, Signs
from erm_gui.theory.classes.gaps import attained, over_sides
from erm_gui.theory.classes.half_planes.classifier import HalfPlane
from erm_gui.theory.classes.hypothesis_class import Deviation, Side, up_to
from erm_gui.theory.classes.listed import Listed
from erm_gui.theory.classes.parameters import Parameter, checked_box
from erm_gui.theory.distributions.mixture import GaussianMixture
from erm_gui.theory.geometry import codes, exact

_MEMBERS = Parameter(
    "members",
    "Classifiers, M",
    "How many fixed classifiers.",
    1,
    4096,
    default=16,
    log=True,
    most_in_a_scene=1000,
)
_SEED = 1971
_BATCH = 1 << 17  # predictions held at a time


class FixedClassifiers(Listed):
    """Ties go to the first member.

    Each member's line has a seeded direction and passes through a seeded point in the middle half
    of `box`. A larger class extends a smaller one.
    """

    member = "classifier in the class"
    limits = up_to(shatter=codes.MOST_POINTS, fit=10**6, deviation=10**6)
    parameter: Parameter | None = _MEMBERS
    vc_is_exact = False
    holds_constants = stretchable = False
    has_origin = True
    size: int
    box: Box

    def __init__(self, members: int = _MEMBERS.default, box: Box = HOME) -> None:
        self.size = self.members = _MEMBERS.checked(members)
        self.box = checked_box(box)
        self.name = f"{self.size:,} fixed classifiers" if self.size > 1 else "one fixed classifier"
        self.vc_dimension = min(3, self.size.bit_length() - 1)  # half-planes, and log₂ M
        self.rule = rf"a_ix + b_iy > c_i\text{{, for one }}i\le {self.size}"
        self.vc_reason = (
            "its members are half-planes, which shatter no four points"
            if self.size >= 16
            else f"each of the {2 << self.vc_dimension} labelings needs its own classifier, "
            f"and the class has {self.size}"
        )

    def growth(self, n: int) -> int:
        return min(self.size, super().growth(n))

    def classifier(self, index: int) -> HalfPlane:
        """Return one of the members, counted from 0."""
        normals, offsets = self._lines
        return HalfPlane(normals[index], offsets[index])

    @cached_property
    def _lines(self) -> tuple[Floats, Floats]:
        draws = np.random.default_rng(_SEED).random((self.size, 3))
        low, _, high, _ = self.box.grown(0.5).ring()
        angles, span = 2 * np.pi * draws[:, 0], high - low
        # Directions are even in the box's own proportions, whatever the units of its axes.
        stretch = span[::-1] / span.max() if span.all() else 1.0
        normals = np.column_stack([np.cos(angles), np.sin(angles)]) * stretch
        normals /= np.hypot(*normals.T)[:, None]
        return normals, (normals * (low + draws[:, 1:] * span)).sum(axis=1)

    def _totals(self, X: Floats, weights: Ints | Signs) -> Floats:
        """Return the weight that each member labels +1: shape (M,), or (B, M) for B rows."""
        normals, offsets = self._lines
        totals = np.zeros((*weights.shape[:-1], self.size))
        rows = _BATCH // max(self.size, 16)
        for first in range(0, len(X), rows):
            part = X[first : first + rows]
            heights = normals @ part.T - offsets[:, None]
            plus = heights > 0
            doubt = exact.ROUNDING * (2 * np.abs(part).max() + np.abs(offsets)) + exact.UNDERFLOW
            for unsure in np.flatnonzero(np.abs(heights).min(axis=1) <= doubt).tolist():
                plus[unsure] = self.classifier(unsure).predict(part) > 0
            totals += weights[..., first : first + rows].astype(float) @ plus.T.astype(float)
        return totals

    def _signed_mass(self, P: GaussianMixture) -> Floats:
        normals, offsets = self._lines
        plus = scipy.special.ndtr((normals @ P.means.T - offsets[:, None]) / P.sigmas)
        return plus @ (P.weights * P.labels)

    def _codes(self, X: Floats) -> Ints:
        return np.unique(self._totals(X, 1 << np.arange(len(X)))).astype(np.int64)

    def _maximise(self, X: Floats, weights: Ints) -> HalfPlane:
        return self.classifier(int(self._totals(X, weights).argmax()))

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        return (2 * self._totals(X, signs).max(axis=1) - signs.sum(axis=1)) / len(X)

    def _deviation(
        self, X: Floats, y: Signs, P: GaussianMixture, rtol: float, side: Side
    ) -> Deviation:
        excess = self._totals(X, y) / len(X) - self._signed_mass(P)
        return over_sides(
            side,
            lambda sign: attained(self.classifier(int(np.argmax(sign * excess))), X, y, P, sign),
        )

    def _best(self, P: GaussianMixture) -> HalfPlane:
        return self.classifier(int(self._signed_mass(P).argmax()))


class Singleton(FixedClassifiers):
    """The first of the fixed classifiers, alone. It has no ties to break."""

    parameter = None
    growth_is_exact, growth_tex = True, "1"
    vc_is_exact = True

    def __init__(self, box: Box = HOME) -> None:
        super().__init__(1, box)
        self.rule = r"ax + by > c\text{, all fixed}"
