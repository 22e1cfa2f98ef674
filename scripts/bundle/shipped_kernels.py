"""Makes Numba keep its cache in a folder beside this file, for a whole family of processors.

Numba's own cache is for one processor, one place on the disk, and a folder that it may write to.
"""

import platform
from pathlib import Path

FOLDER = Path(__file__).with_name("kernels")


def families() -> list[str]:
    """Return those that a bundle is compiled for. With AVX2 the solvers are thrice as fast."""
    is_intel = platform.machine().lower() in ("x86_64", "amd64")
    return ["x86-64-v2", "x86-64-v3"] if is_intel else ["generic"]


def this_family() -> str:
    import numpy as np

    found = np.show_config("dicts")["SIMD Extensions"].get("found", ())
    return families()[-1 if {"X86_V3", "AVX2"} & set(found) else 0]


def settings(family: str) -> dict[str, str]:
    locator = f"{__name__}.Locator"
    return {
        "NUMBA_CPU_NAME": family,
        "NUMBA_CPU_FEATURES": "",
        "NUMBA_CACHE_LOCATOR_CLASSES": locator,
    }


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
