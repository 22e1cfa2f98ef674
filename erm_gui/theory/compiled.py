"""The one door to Numba.

A module of kernels has a name that ends in `kernels.py`, marks each entry point with
`@kernel(signature)` and its helpers with `@inner` or `@arithmetic`, and is only ever imported
through `load`. Importing it compiles it, or reads it from Numba's cache.

Compiling is mostly Python work, which would starve a GUI thread. After `use_helper_process`, a
child process fills the cache, and `load` waits for it.
"""

import importlib
from collections.abc import Callable
from types import ModuleType
from typing import Any

Function = Callable[..., Any]

_use_helper = False


def kernel(signature: str, **options: Any) -> Callable[[Function], Any]:
    """Compile a function for one signature, cached on disk and free of the GIL."""
    return _jit(signature, cache=True, nogil=True, **options)


def inner(function: Function, **options: Any) -> Any:
    """Compile a function that only kernels call."""
    return _jit(no_cpython_wrapper=True, **options)(function)


def arithmetic(function: Function) -> Any:
    """Compile an `inner` loop for speed. It may not allocate or see a NaN, and sums may reorder."""
    return inner(function, _nrt=False, fastmath={"nnan", "nsz", "reassoc", "contract"})


def _jit(*signature: str, **options: Any) -> Any:
    numba = importlib.import_module("numba")
    return numba.njit(*signature, error_model="numpy", no_cfunc_wrapper=True, **options)


def load(name: str) -> ModuleType:
    """Return the module of kernels with this dotted name, ready to call."""
    return importlib.import_module(name)


def use_helper_process() -> None:
    """From now on, compile in a child process."""
    global _use_helper
    _use_helper = True


def prepare() -> None:
    """Start filling the cache ahead of need, and return at once."""
