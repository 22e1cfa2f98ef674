"""Grid histograms: any label on each cell of a k×k grid."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from erm_gui.theory.arrays import HOME, Box, Floats, Ints, Signs, plus_where
from erm_gui.theory.classes.axis_aligned.classifiers import cumulative
from erm_gui.theory.classes.gaps import attained, over_sides
from erm_gui.theory.classes.hypothesis_class import Deviation, Side, up_to
from erm_gui.theory.classes.listed import Listed
from erm_gui.theory.classes.parameters import Parameter, checked_box
from erm_gui.theory.classes.pooling import pooled, pooled_correlations, positive_total
from erm_gui.theory.classifier import Classifier, Mixture
from erm_gui.theory.distributions.mixture import GaussianMixture
from erm_gui.theory.geometry import codes, exact
from erm_gui.theory.geometry.obstruction import Obstruction

_CELLS = Parameter("cells", "Cells a side, k", "The grid has k × k cells.", 1, 64, default=4)


class GridHistograms(Listed):
    """Ties, and so empty cells, go to −1.

    The grid divides `box` evenly, and its outer cells reach to infinity. A cell holds its left and
    bottom edges. The class with k cells a side lies within that with any multiple of k.
    """

    rule = r"(x,y)\text{ is in a chosen cell}"
    growth_is_exact = has_origin = True
    stretchable = False
    limits = up_to(shatter=codes.MOST_POINTS, fit=10**6, deviation=10**6)
    parameter = _CELLS
    box: Box

    def __init__(self, cells: int = _CELLS.default, box: Box = HOME) -> None:
        self.cells, self.box = _CELLS.checked(cells), checked_box(box)
        self.member = f"{self.cells}×{self.cells} grid histogram"
        self.name = f"{self.member}s"
        self.vc_dimension = self.cells**2
        self.vc_reason = f"among {self.cells**2 + 1:,} points, two share a cell"
        self.growth_tex = rf"2^{{\min(\Size,{self.cells**2})}}"
        self.size = 1 << self.cells**2

    def growth(self, n: int) -> int:
        return super().growth(min(n, self.cells**2))

    @cached_property
    def edges(self) -> Floats:
        """The (2, cells + 1) edges on each axis, from −∞ to ∞. Finer grids repeat them exactly."""
        left, right, bottom, top = map(exact.rational, self.box)
        return np.array(
            [
                [-np.inf, *(float(low + step * k) for k in range(1, self.cells)), np.inf]
                for low, step in (
                    (left, (right - left) / self.cells),
                    (bottom, (top - bottom) / self.cells),
                )
            ]
        )

    def cell_of(self, X: Floats) -> Ints:
        """Return each point's cell, numbered column · cells + row."""
        column, row = (np.searchsorted(self.edges[k, 1:-1], X[:, k], "right") for k in (0, 1))
        return column * self.cells + row

    def strips(self, P: Mixture) -> list[Floats]:
        """Return the (cells, K) probabilities of each column, and of each row, by component."""
        return [np.diff(cumulative(self.edges[k], P.means[:, k], P.sigmas), axis=0) for k in (0, 1)]

    def _signed_mass(self, P: GaussianMixture) -> Floats:
        columns, rows = self.strips(P)
        return ((columns * (P.weights * P.labels)) @ rows.T).ravel()

    def _totals(self, X: Floats, weights: Ints | Signs) -> Ints:
        return pooled(self.cell_of(X), weights, self.cells**2)

    def _codes(self, X: Floats) -> Ints:
        return codes.any_by_group(self.cell_of(X))

    def _why_not(self, X: Floats, y: Signs, held: tuple[int, ...]) -> Obstruction:
        return Obstruction(held, "{0} and {1} share a cell")

    def _maximise(self, X: Floats, weights: Ints) -> "GridHistogram":
        return GridHistogram(self, self._totals(X, weights) > 0)

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        return pooled_correlations(self.cell_of(X), signs, positive_total)

    def _deviation(
        self, X: Floats, y: Signs, P: GaussianMixture, rtol: float, side: Side
    ) -> Deviation:
        excess = self._totals(X, y) / len(X) - self._signed_mass(P)
        return over_sides(
            side, lambda sign: attained(GridHistogram(self, sign * excess > 0), X, y, P, sign)
        )

    def _best(self, P: GaussianMixture) -> "GridHistogram":
        return GridHistogram(self, self._signed_mass(P) > 0)


class GridHistogram(Classifier):
    """Predicts +1 on the cells of `grid` where `plus[column, row]` holds."""

    def __init__(self, grid: GridHistograms, plus: NDArray[np.bool_]) -> None:
        self.grid, self.plus = grid, plus.reshape(grid.cells, grid.cells)

    def _predict(self, X: Floats) -> Signs:
        return plus_where(self.plus.ravel()[self.grid.cell_of(X)])

    def region(self, box: Box) -> list[Floats]:
        import contourpy

        # With a node on each side of every edge, the contour runs exactly along the edges.
        x = np.clip(self.grid.edges[0], box.left, box.right).repeat(2)[1:-1]
        y = np.clip(self.grid.edges[1], box.bottom, box.top).repeat(2)[1:-1]
        z = self.plus.T.repeat(2, axis=0).repeat(2, axis=1).astype(float)
        outlines = contourpy.contour_generator(x, y, z, fill_type="OuterOffset").filled(0.5, 1.5)
        return [
            ring
            for points, offsets in zip(*outlines, strict=True)
            for ring in np.split(points, offsets[1:-1])
        ]

    def positive_mass(self, P: Mixture) -> Floats:
        columns, rows = self.grid.strips(P)
        return (columns * (self.plus @ rows)).sum(axis=0)
