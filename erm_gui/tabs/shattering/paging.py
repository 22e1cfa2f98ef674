"""Which labelings the gallery shows. A labeling's code has bit i set where point i is −1."""

import numpy as np

from erm_gui.experiments.store import remembered
from erm_gui.scene.points import PointSet
from erm_gui.theory import HypothesisClass
from erm_gui.theory.arrays import Ints, Signs
from erm_gui.theory.geometry import codes

MOST_IN_GALLERY = 12  # points
PAGE = 16  # labelings


def code_of(y: Signs) -> int:
    return sum(1 << i for i in np.flatnonzero(y < 0).tolist())


def labels_of(code: int | Ints, n: int) -> Signs:
    return -codes.decode(code, n)


@remembered(kilobytes=150)
def listed(F: HypothesisClass, places: PointSet, show: str) -> tuple[int, ...]:
    """Return the codes of "all" labelings, or of the "possible" or "impossible" ones."""
    wanted = np.full(1 << len(places), show != "possible")
    if show != "all":
        wanted[codes.encode(-F.labelings(places.X))] ^= True
    return tuple(np.flatnonzero(wanted).tolist())


def pages(labelings: int) -> int:
    return max(1, -(-labelings // PAGE))
