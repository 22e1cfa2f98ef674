"""The even-odd rule, as an oracle for regions."""

import numpy as np


def even_odd(rings, points):
    """Return which points the rings fill, by counting crossings of a ray to the right."""
    x, y = points.T[:, :, None]
    crossings = np.zeros(len(points), dtype=int)
    for ring in rings:
        (ax, ay), (bx, by) = ring.T, np.roll(ring, -1, axis=0).T
        left = (bx - ax) * (y - ay) > (by - ay) * (x - ax)
        crossings += (((ay > y) != (by > y)) & (left == (by > ay))).sum(axis=1)
    return crossings % 2 == 1
