"""Clipping of the (m, 2) rings that describe regions."""

import numpy as np

from erm_gui.theory.arrays import Floats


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
