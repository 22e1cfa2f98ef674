"""Choices that outlive a window: the theme, recent files, export options, lesson progress."""

import json
from typing import Any, TypeVar

import platformdirs
from PySide6.QtCore import QSettings

T = TypeVar("T")


def _settings() -> QSettings:
    path = platformdirs.user_config_path("erm-gui") / "preferences.ini"
    return QSettings(str(path), QSettings.Format.IniFormat)


def recall(key: str, default: T) -> T:
    """Return what was remembered, or `default` if that is missing or of another type."""
    try:
        value = json.loads(str(_settings().value(key)))
    except ValueError:
        return default
    return value if type(value) is type(default) else default


def remember(key: str, value: Any) -> None:
    _settings().setValue(key, json.dumps(value))
