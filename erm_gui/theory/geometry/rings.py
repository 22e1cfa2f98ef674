"""Tracing, clipping and uniting the (m, 2) rings that describe regions."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from erm_gui.theory.arrays import Box, Floats

_UNIT_CIRCLE = np.exp(2j * np.pi * np.arange(192) / 192).view(float).reshape(-1, 2)


def circle(centre: Floats, radius: float) -> Floats:
    """Return an anticlockwise ring that looks round."""
    return centre + radius * _UNIT_CIRCLE


def above(xs: Floats, ys: Floats, values: Floats, level: float = 0.0) -> list[Floats]:
    """Return closed rings that have the grid's values above `level` on their left."""
    import contourpy  # here, to keep it out of launch time

    tracer = contourpy.contour_generator(xs, ys, values, fill_type="ChunkCombinedOffset")
    (points,), (offsets,) = cast(Any, tracer.filled(level, np.inf))
    return [] if points is None else np.split(points, offsets[1:-1])


def filled(rings: Sequence[Floats], X: Floats) -> NDArray[np.bool_]:
    """Say which rows of `X` the rings fill, by the even-odd rule."""
    if not len(rings):
        return np.zeros(len(X), bool)
    x, y = X[:, :1], X[:, 1:]
    ax, ay = np.concatenate(rings).T
    bx, by = np.concatenate([part for ring in rings for part in (ring[1:], ring[:1])]).T
    with np.errstate(all="ignore"):  # only an edge that spans the point's height counts
        beyond = ax + (y - ay) / (by - ay) * (bx - ax) > x
    return np.logical_xor.reduce(((ay > y) != (by > y)) & beyond, axis=1)


def clipped(rings: list[Floats], window: Floats) -> list[Floats]:
    """Return the parts of `rings` inside the convex, anticlockwise ring `window`."""
    inward = (np.roll(window, -1, axis=0) - window) @ np.array([[0.0, 1.0], [-1.0, 0.0]])
    parts = []
    for ring in rings:
        outside = ((ring[:, None] - window) * inward).sum(axis=2) < 0
        if outside.all(axis=0).any():
            continue
        for side in np.flatnonzero(outside.any(axis=0)):
            ring = _cut(ring, (ring - window[side]) @ inward[side])
        if len(ring) > 2:
            parts.append(ring)
    return parts


def _cut(ring: Floats, heights: Floats) -> Floats:
    """Keep the part where a linear function, with these values at the corners, is at least 0."""
    kept, onward = heights >= 0, np.roll(heights, -1)
    crosses = kept != (onward >= 0)
    share = np.divide(heights, heights - onward, out=np.zeros(len(ring)), where=crosses)
    crossings = ring + share[:, None] * (np.roll(ring, -1, axis=0) - ring)
    return np.stack([ring, crossings], axis=1)[np.column_stack([kept, crosses])]


def united(regions: Sequence[list[Floats]], box: Box) -> list[Floats]:
    """Return the rings of the union of some regions of `box`, each given by even-odd rings."""
    import shapely  # here, to keep it out of launch time

    low, _, high, _ = box.ring()

    def area(region: list[Floats]) -> shapely.Geometry:
        inside = [shapely.Polygon((ring - low) / (high - low)) for ring in region if len(ring) > 2]
        valid = shapely.make_valid(inside, method="structure", keep_collapsed=False)
        return reduce(shapely.symmetric_difference, valid, shapely.Polygon())

    edges = shapely.get_rings(shapely.get_parts(shapely.union_all([*map(area, regions)])))
    return [low + (high - low) * shapely.get_coordinates(edge) for edge in edges]
