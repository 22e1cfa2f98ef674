"""The deviation and the best classifier, for any class whose members have sides along axes."""

import math
from collections.abc import Callable
from typing import ClassVar

import numpy as np

from erm_gui.theory.arrays import Floats, Ints, Signs
from erm_gui.theory.classes.axis_aligned.knots import Knots, Normals
from erm_gui.theory.classes.gaps import attained, gap_of_nothing, over_sides
from erm_gui.theory.classes.hypothesis_class import Deviation, HypothesisClass, Side
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.distributions.mixture import GaussianMixture

_ROUNDING = 1e-13  # no bracket is narrowed further than this
_BEST = 1e-5  # how far the best classifier may be from the least risk
_SHRINK = 0.75  # of the slack allowed everywhere, in each round of refinement


class AxisAligned(HypothesisClass):
    """A class that sees the first `axes` coordinates. It supplies `_best_cuts` and `_between`."""

    axes: ClassVar[int] = 1

    def _best_cuts(
        self, knots: list[Knots], knot_of: list[Ints], weights: Floats, sign: int
    ) -> tuple[float, Ints]:
        """Maximise sign · (weight inside − mass inside) + the slack at each side.

        `knot_of` gives each point's knot on each axis. Return the maximum, and the low and high
        cuts on each axis, a row for each.
        """
        raise NotImplementedError

    def _between(self, *ends: float) -> Classifier:
        """Return the member with these low and high ends on each axis."""
        raise NotImplementedError

    def _deviation(
        self, X: Floats, y: Signs, P: GaussianMixture, rtol: float, side: Side
    ) -> Deviation:
        order = np.argsort(X[:, 0])  # so that finding each point's knot stays in the cache
        X, y = X.take(order, axis=0), y[order]
        slack = 0.2 * max(rtol, 0.01) / math.sqrt(len(X))  # usually enough at the first try
        knots, offset = self._knots(X, P, slack), gap_of_nothing(y, P)

        def one_side(sign: int) -> Deviation:
            def allowed(value: float) -> float:
                return 0.99 * rtol * abs(sign * offset + value)

            f, shortfall = self._narrow(knots, X, y / len(X), sign, slack, allowed)
            return attained(f, X, y, P, sign, shortfall)

        return over_sides(side, one_side)

    def _best(self, P: GaussianMixture) -> Classifier:
        X, slack = np.empty((0, 2)), _BEST / (2 * self.axes)
        return self._narrow(self._knots(X, P, slack), X, np.empty(0), -1, slack, lambda _: _BEST)[0]

    def _knots(self, X: Floats, P: GaussianMixture, slack: float) -> list[Knots]:
        # Components that look alike to the class are netted, so that noise cancels exactly.
        shapes = np.column_stack([P.means[:, : self.axes], P.sigmas])
        shapes, shape = np.unique(shapes, axis=0, return_inverse=True)
        weights = np.bincount(shape.ravel(), P.weights * P.labels)
        shapes, weights = shapes[weights != 0], weights[weights != 0]
        return [
            Knots.through(X[:, k], Normals(shapes[:, k], shapes[:, -1], weights), slack)
            for k in range(self.axes)
        ]

    def _narrow(
        self,
        knots: list[Knots],
        X: Floats,
        weights: Floats,
        sign: int,
        slack: float,
        allowed: Callable[[float], float],
    ) -> tuple[Classifier, float]:
        """Add knots until the best member at them is within `allowed(its value)` of the supremum.

        Return that member, and the most that it can fall short by.
        """
        while True:
            knot_of = [np.searchsorted(axis.at, X[:, k]) for k, axis in enumerate(knots)]
            most, cuts = self._best_cuts(knots, knot_of, weights, sign)
            sides = list(zip(knots, cuts, strict=True))
            shortfall = float(sum(axis.slack[row // 2].sum() for axis, row in sides))
            if shortfall > max(allowed(most - shortfall), _ROUNDING):
                slack *= _SHRINK
                finer = [axis.refined(slack, near=row // 2) for axis, row in sides]
                if finer != knots:
                    knots = finer
                    continue
            ends = (
                e for axis, row in sides for pair in row.reshape(-1, 2) for e in axis.ends(*pair)
            )
            return self._between(*ends), shortfall
