"""Reduce a supremum over the positions of a side to a maximum over finitely many.

The knots of an axis hold every sample coordinate, so between neighbours the sample's part of the
gap is constant, and the distribution's part is within a known slack of linear. The supremum is
therefore at most the maximum over sides at knots, each credited with the slack around it.

A side lies just below its knot or just above: cut 2k is below knot k, and cut 2k + 1 above it.
"""

import math
from typing import NamedTuple

import numpy as np

from erm_gui.theory.arrays import Floats, Ints
from erm_gui.theory.classes.axis_aligned.classifiers import cumulative

_BEND = 1 / math.sqrt(2 * math.pi * math.e)  # the largest |Φ″|
_FAR = 9.0  # standard deviations, beyond which a normal's mass is lost in rounding
_PIECES = 8  # how many a gap beside the best side is cut into
_BATCH = 1 << 18  # values of Φ held at a time


class Normals(NamedTuple):
    """A signed mixture of normals on one axis."""

    means: Floats
    sigmas: Floats
    weights: Floats


class Knots:
    """Sorted positions `at` from −∞ to ∞, the signed `mass` below each, and its `slack`."""

    def __init__(self, at: Floats, normals: Normals) -> None:
        self.at, self.normals = at, normals
        means, sigmas, weights = normals
        # With weights of one sign the mass is monotone, so its extremes are at knots.
        turns = weights.min(initial=0) < 0 < weights.max(initial=0)
        self.mass, self._between = np.empty(len(at)), np.zeros(len(at) - 1)
        rows = max(1, _BATCH // max(1, len(weights)))
        for first in range(0, len(at) - 1, rows):
            part = at[first : first + rows + 1]
            below = cumulative(part, means, sigmas)
            self.mass[first : first + rows + 1] = below @ weights
            if turns:
                widths = np.minimum(np.diff(part)[:, None] / sigmas, _FAR)
                sag = np.minimum(_BEND / 8 * widths**2, np.diff(below, axis=0))
                self._between[first : first + rows] = sag @ np.abs(weights)
        self.slack = np.maximum(np.r_[0.0, self._between], np.r_[self._between, 0.0])

    @classmethod
    def through(cls, coordinates: Floats, normals: Normals, slack: float) -> "Knots":
        """Return knots that hold `coordinates`, with at most about `slack` anywhere."""
        ends = normals.means + np.outer([-_FAR, _FAR], normals.sigmas)
        first = np.linspace(ends.min(), ends.max(), 65) if ends.size else np.empty(0)
        grid = cls(np.unique(np.r_[-np.inf, first, np.inf]), normals)
        while (finer := grid.refined(slack)) is not grid:
            grid = finer
        return cls(np.union1d(grid.at, coordinates), normals)

    def refined(self, slack: float, near: Ints | None = None) -> "Knots":
        """Halve the gaps with more than `slack`, and cut those beside the knots `near` finely.

        Return these same knots if there is nothing to split, or no float to split it at.
        """
        beside = np.empty(0, int) if near is None else np.r_[near - 1, near]
        parts = [self.at]
        for gaps, pieces in ((np.flatnonzero(self._between > slack), 2), (beside, _PIECES)):
            finite = gaps[(gaps > 0) & (gaps < len(self.at) - 2)]
            parts.append(np.linspace(self.at[finite], self.at[finite + 1], pieces + 1).ravel())
        at = np.unique(np.concatenate(parts))
        return Knots(at, self.normals) if len(at) > len(self.at) else self

    def ends(self, low: int, high: int) -> tuple[float, float]:
        """Return the ends of the closed interval from one cut to another."""
        left, right = float(self.at[low // 2]), float(self.at[high // 2])
        if low % 2 and math.isfinite(left):
            left = math.nextafter(left, math.inf)
        if not high % 2 and math.isfinite(right):
            right = math.nextafter(right, -math.inf)
        return left, right
