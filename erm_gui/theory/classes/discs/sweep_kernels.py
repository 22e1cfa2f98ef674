"""The sweep over circles, for many sign vectors at once."""

from typing import Any

import numpy as np

from erm_gui.theory.compiled import kernel


@kernel("void(i2[:, ::1], b1[:, ::1], b1[:, ::1], i2[:, ::1], i2[::1])")
def raise_best(points: Any, enters: Any, stops: Any, weights: Any, best: Any) -> None:
    """Raise each lane of `best` to the greatest weight inside a circle at any stop of any row."""
    lanes = len(best)
    total = np.empty_like(best)
    for row in range(len(points)):
        total[:] = 0
        for step in range(points.shape[1]):
            if not enters[row, step]:  # the points that will leave start inside
                k = points[row, step]
                for lane in range(lanes):
                    total[lane] += weights[k, lane]
        for step in range(points.shape[1]):
            k, sign = points[row, step], np.int16(2 * enters[row, step] - 1)
            counts = np.int16(stops[row, step])
            for lane in range(lanes):
                weight = np.int16(total[lane] + sign * weights[k, lane])
                total[lane] = weight
                best[lane] = max(best[lane], np.int16(counts * weight))
