"""The only module that imports Numba.

A module of kernels has a name that ends in `kernels.py`, marks each entry point with
`@kernel(signature)` and its helpers with `@inner`, `@strict` or `@arithmetic`, and is only ever
imported through `load`. Importing it compiles it, or reads it from Numba's cache. Helpers may be in
other modules. It must name each of those in a `from` import, so that changing one recompiles it.

The modules of one folder are a solver. Compiling is mostly Python work, which would starve a GUI
thread, so child processes fill the cache for the whole solver, and `load` waits for them.
"""

import ast
import atexit
import contextlib
import functools
import importlib.util
import os
import subprocess
import sys
import threading
import zlib
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

Function = Callable[..., Any]

_THEORY = Path(__file__).parent
_NAMES = {"half_planes": "half-planes", "axis_aligned": "rectangles"}  # where the folder's differs

_stopped = threading.Event()
_lock = threading.Lock()
_importing = threading.RLock()  # Numba's modules import one another, so two threads can deadlock
_children: dict[str, "subprocess.Popen[bytes]"] = {}  # by the module that each compiles
_awaited: list[str] = []  # a notice for each thread that waits


class _NotCachedError(Exception):
    """Numba was about to compile, in a process that leaves that to a child."""


def kernel(signature: str, **options: Any) -> Callable[[Function], Any]:
    """Compile a function for one signature, cached on disk and free of the GIL."""

    def compile_now(function: Function) -> Any:
        # Numba notices changes only in the kernel's own file. It names the cache after the kernel,
        # so a checksum in that name makes it notice the imported files too.
        function.__qualname__ += f"_{_checksum_of_imports(function):08x}"
        return _jit(signature, cache=True, nogil=True, **options)(function)

    return compile_now


def inner(function: Function, **options: Any) -> Any:
    """Compile a function that only kernels call."""
    return _jit(no_cpython_wrapper=True, **options)(function)


def strict(function: Function) -> Any:
    """Compile an `inner` function that allocates nothing, and rounds just as it is written."""
    return inner(function, _nrt=False, fastmath=False)


def arithmetic(function: Function) -> Any:
    """Compile an `inner` loop for speed. It may not allocate or see a NaN, and sums may reorder."""
    return inner(function, _nrt=False, fastmath={"nnan", "nsz", "reassoc", "contract"})


@functools.cache
def load(name: str) -> ModuleType:
    """Return the module of kernels with this dotted name, ready to call."""
    with _importing, contextlib.suppress(_NotCachedError):
        return _from_cache(name)
    folder = name.rpartition(".")[0]
    solver = folder.rpartition(".")[2]
    text = f"Preparing the exact solver for {_NAMES.get(solver, solver)}. This happens once."
    _say_once(text)
    _awaited.append(text)
    try:
        _compile_in_children(_solvers().get(folder, [name]))
    finally:
        _awaited.remove(text)
    if _stopped.is_set():
        raise RuntimeError("compiling was stopped")
    with _importing:
        return importlib.import_module(name)  # if the child failed, this shows why


def notice() -> str:
    """Say which solver a thread is waiting for, if any is."""
    return "".join(_awaited[-1:])


def compile_all() -> bool:
    """Fill the cache for every solver, and tell whether that worked."""
    return all(map(_compile_in_children, _solvers().values()))


def prepare() -> None:
    """Compile every solver, unless a stamp says that these very files have been.

    The stamp only saves starting the children. `load` asks Numba's cache itself.
    """
    import platformdirs

    if getattr(sys, "frozen", False):  # a bundle brings them compiled
        return
    numba = Path(getattr(importlib.util.find_spec("numba"), "origin", __file__))
    sources = numba, *sorted(_THEORY.rglob("*.py"))
    state = [os.environ.get("NUMBA_CACHE_DIR"), *((path, path.stat().st_mtime) for path in sources)]
    stamp = (
        platformdirs.user_cache_path("erm-gui") / f"compiled-{zlib.crc32(ascii(state).encode())}"
    )
    if not stamp.exists() and compile_all():
        with contextlib.suppress(OSError):
            stamp.parent.mkdir(parents=True, exist_ok=True)
            stamp.touch()


@atexit.register
def stop() -> None:
    """End the children, so that no thread is left waiting for one when the app closes."""
    with _lock:
        _stopped.set()
        for child in _children.values():
            child.kill()


def _jit(*signature: str, **options: Any) -> Any:
    numba = importlib.import_module("numba")
    return numba.njit(*signature, error_model="numpy", no_cfunc_wrapper=True, **options)


def _checksum_of_imports(function: Function) -> int:
    """Return a checksum of our files that a function's module names in `from … import …`."""
    names, ours = [], function.__module__.rpartition(".")[0].partition(".")[0]
    for node in ast.parse(Path(function.__globals__["__file__"]).read_bytes()).body:
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith(ours):
            names += [str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)]
    files = [getattr(sys.modules.get(name), "__file__", None) for name in names]
    return zlib.crc32(b"".join(Path(file).read_bytes() for file in files if file))


def _from_cache(name: str) -> ModuleType:
    """Import a module, but raise where Numba would start to compile."""
    from numba.core import event

    thread = threading.get_ident()

    class StopCompiling(event.Listener):
        def on_start(self, _: event.Event) -> None:
            if threading.get_ident() == thread:
                raise _NotCachedError

        def on_end(self, _: event.Event) -> None:
            pass

    with event.install_listener("numba:compile", StopCompiling()):
        return importlib.import_module(name)


@functools.cache
def _say_once(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _solvers() -> dict[str, list[str]]:
    """Return the dotted names of the modules of kernels, by their folder's."""
    solvers: dict[str, list[str]] = {}
    for path in sorted(_THEORY.rglob("*kernels.py"), key=lambda p: "half_planes" not in p.parts):
        folder = ".".join([str(__package__), *path.parent.relative_to(_THEORY).parts])
        solvers.setdefault(folder, []).append(f"{folder}.{path.stem}")
    return solvers


def _compile_in_children(names: list[str]) -> bool:
    """Wait for the one child that compiles each module, and tell whether all did."""
    with _lock:
        if _stopped.is_set():
            return False
        for name in set(names) - set(_children):
            _children[name] = subprocess.Popen(
                [sys.executable, "-P", "-c", f"import {name}"],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
    return not sum(abs(_children[name].wait()) for name in names)
