"""The nearest-neighbour rule, with its true risk from the masses of Voronoi cells."""

import numpy as np
import scipy
from numpy.typing import ArrayLike

from erm_gui.refusal import Refusal
from erm_gui.theory.arrays import Box, Floats, Ints, Signs, as_sample, distinct_rows, plus_where
from erm_gui.theory.classifier import Classifier, Mixture
from erm_gui.theory.distributions.density import Density
from erm_gui.theory.geometry.rings import clipped

# Far points that close every cell, in units of the distance within which the answer matters.
_FAR_SITES = 4 * np.exp(1j * (0.3 + 2 * np.pi / 3 * np.arange(3)))
_CLOSEST = 1e-9  # in the same units


class NearestNeighbour(Classifier):
    """Predicts the label of the nearest training input.

    Equal inputs vote, and a tied vote goes to +1. Points equally near two different inputs have
    probability 0, and get the label of either.

    >>> NearestNeighbour([0, 1, 5], [1, -1, 1]).predict([0.2, 2, 4]).tolist()
    [1, -1, 1]
    """

    def __init__(self, X: ArrayLike, y: ArrayLike) -> None:
        points, labels = as_sample(X, y)
        if not len(points):
            raise Refusal("nearest neighbour needs at least one point")
        first, index = distinct_rows(points)
        self._sites = points[first] @ (1, 1j)  # as complex numbers
        self._labels = plus_where(np.bincount(index, labels) >= 0)
        self._tree = scipy.spatial.KDTree(points[first])

    def _predict(self, X: Floats) -> Signs:
        return self._labels[self._tree.query(X)[1]]

    def region(self, box: Box) -> list[Floats]:
        corners, following = self._outline(box)
        return clipped([corners[cycle] for cycle in _cycles(following)], box.ring())

    def positive_mass(self, P: Mixture) -> Floats:
        """Return Pr(f(X) = +1) under each component, in closed form, to within 10⁻⁶."""
        components = Density(P.means, P.sigmas, P.weights)
        first, index = components.distinct_terms()
        corners, following = self._outline(components.support())
        masses = components.only(first).inside_edges(corners, corners[following])
        return np.clip(masses[index], 0, 1)

    def _outline(self, box: Box) -> tuple[Floats, Ints]:
        """Return the corners of the +1 region, and the index of the corner that follows each.

        The region is on the left of this outline, which is accurate only within `box`. The corners
        are the circumcentres of the Delaunay triangles that have both labels.
        """
        centre = complex(box.left + box.right, box.bottom + box.top) / 2
        radius = np.hypot(box.right - box.left, box.top - box.bottom) / 2
        distances = np.abs(self._sites - centre)
        unit = distances.min() + 2 * radius  # sites further out are nearest nowhere in the box
        near = distances <= unit
        sites = np.append((self._sites[near] - centre) / unit, _FAR_SITES)
        plus = np.append(self._labels[near] > 0, [False] * len(_FAR_SITES))
        mesh = scipy.spatial.Delaunay(np.column_stack([sites.real, sites.imag]))
        left_out, _, kept = mesh.coplanar.T
        # Qhull leaves out a site once its cell's area is below about 10⁻¹⁵ / its nearest distance.
        close = np.abs(sites[left_out] - sites[kept]) < _CLOSEST
        if (close & (plus[left_out] != plus[kept])).any():
            raise Refusal("inputs with opposite labels are too close together to tell apart")
        labels = plus[mesh.simplices]
        # The outline leaves a triangle through the side that runs from a −1 to a +1.
        mixed, opposite = np.nonzero(~labels[:, [1, 2, 0]] & labels[:, [2, 0, 1]])
        following = np.searchsorted(mixed, mesh.neighbors[mixed, opposite])
        a, b, c = sites[mesh.simplices[mixed]].T
        b, c = b - a, c - a
        corners = a + b * c * (b - c).conj() / (2j * (b.conj() * c).imag)
        corners = centre + unit * corners
        return np.column_stack([corners.real, corners.imag]), following


def _cycles(permutation: Ints) -> list[list[int]]:
    unseen, cycles = dict(enumerate(permutation.tolist())), []
    while unseen:
        start, at = unseen.popitem()
        cycle = [start]
        while at != start:
            cycle.append(at)
            at = unseen.pop(at)
        cycles.append(cycle)
    return cycles
