"""Makes Numba keep its cache in a folder beside this file, and compile for any recent processor.

Numba's own cache is for one processor, one place on the disk, and a folder that it may write to.
"""

import os
import platform
from pathlib import Path

FOLDER = Path(__file__).with_name("kernels")


def use() -> None:
    is_intel = platform.machine().lower() in ("x86_64", "amd64")
    os.environ.update(
        NUMBA_CPU_NAME="x86-64-v2" if is_intel else "generic",  # what NumPy itself asks for
        NUMBA_CPU_FEATURES="",
        NUMBA_CACHE_LOCATOR_CLASSES=f"{__name__}.Locator",
    )


class Locator:
    def __init__(self, function) -> None:
        self._solver = function.__module__.split(".")[-2]

    @classmethod
    def from_function(cls, function, file: str) -> "Locator":
        return cls(function)

    def get_cache_path(self) -> str:
        return str(FOLDER / self._solver)

    def ensure_cache_path(self) -> None:
        (FOLDER / self._solver).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"
