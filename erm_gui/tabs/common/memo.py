"""Remembers partial results between computations, in a bounded amount of memory."""

import weakref
from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from erm_gui.scene.points import PointSet
from erm_gui.theory import Population


class Memo:
    """Gives each key a dictionary to fill with small results, and keeps the last `size` of them.

    A table in a key can take 100 MB, so it is held weakly: no memo keeps one alive.
    """

    def __init__(self, size: int) -> None:
        self._page = lru_cache(maxsize=size)(lambda *key: {})
        self.cache_clear = self._page.cache_clear

    def __call__(self, *key: Hashable) -> dict[Any, Any]:
        held = (weakref.ref(k) if isinstance(k, PointSet | Population) else k for k in key)
        return self._page(*held)
