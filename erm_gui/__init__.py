"""Statistical learning theory that you can touch."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    """Load `show` on first use, so that `erm_gui.theory` and the commands need no Qt."""
    if name == "show":
        return import_module("erm_gui.notebook").show
    raise AttributeError(f"module 'erm_gui' has no attribute {name!r}")
