"""Keys under their names on this platform. The source names them as Windows and Linux do."""

import re
import sys

IS_MAC = sys.platform == "darwin"

# A MacBook has no page keys, its F keys need Fn, and its ⌘M minimises the window.
_STAND_INS = {
    "F1": "Shift+Ctrl+G",
    "F5": "Alt+Ctrl+P",
    "PageDown": "Ctrl+Down",
    "PageUp": "Ctrl+Up",
    "Ctrl+M": "Shift+Ctrl+T",
}
_NAMES = {
    **{"Ctrl+": "⌘", "Shift+": "⇧", "Alt+": "⌥", "Alt or Ctrl": "⌥ or ⌘"},
    **{"Ctrl+Down": "⌘↓", "Ctrl+Up": "⌘↑", "Home": "Fn-Left", "End": "Fn-Right"},
    **{"Enter": "Return", "F2": "Return"},  # which is how a Mac renames
    **{"Right-click": "Control-click", "right-click": "Control-click"},
}


def _replaced(text: str, table: dict[str, str]) -> str:
    names = "|".join(map(re.escape, sorted(table, key=len, reverse=True)))
    return re.sub(rf"\b(?:{names})\b", lambda found: table[found[0]], text)


def native(text: str) -> str:
    """Return a text of ours with this platform's keys."""
    return _replaced(_replaced(text, _STAND_INS), _NAMES) if IS_MAC else text


def bindings(key: str) -> list[str]:
    """Return the shortcuts for a key, as Qt spells them. A menu shows the first."""
    keys = [_STAND_INS[key]] if IS_MAC and key in _STAND_INS else []
    is_taken = keys and key.startswith("Ctrl")  # the others still come from a clicker
    return keys if is_taken else [*keys, key.replace("Page", "Pg")]
