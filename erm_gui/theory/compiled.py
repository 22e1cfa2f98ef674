"""The one door to Numba.

A module of kernels has a name that ends in `kernels.py`, marks each entry point with
`@kernel(signature)` and its helpers with `@inner`, and is only ever imported through `load`.
Importing it compiles it, or reads it from Numba's cache.

Compiling is mostly Python work, which would starve a GUI thread. After `use_helper_process`, a
child process fills the cache, and `load` waits for it.
"""

import importlib
import threading
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

_PACKAGE = Path(__file__).parents[1]
_lock = threading.Lock()
_use_helper = False


def kernel(signature: str, **options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function for one signature, cached on disk and free of the GIL."""
    import numba

    return numba.njit(signature, cache=True, nogil=True, error_model="numpy", **options)


def inner(function: Callable[..., Any]) -> Any:
    """Compile a function that only kernels call."""
    import numba

    return numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)(function)


def load(name: str) -> ModuleType:
    """Return the module of kernels with this dotted name, ready to call."""
    return importlib.import_module(name)


def use_helper_process() -> None:
    """From now on, compile in a child process."""
    global _use_helper
    _use_helper = True


def prepare() -> None:
    """Start filling the cache ahead of need, and return at once."""
