"""Writes a file whole or not at all."""

from pathlib import Path

from PySide6.QtCore import QSaveFile


def write_atomically(path: Path, data: bytes) -> None:
    if any("\ud800" <= letter <= "\udfff" for letter in str(path)):  # Qt would write another name
        raise OSError(f"cannot write {str(path)!r}: its name is not valid Unicode")
    file = QSaveFile(str(path))
    opened = file.open(QSaveFile.OpenModeFlag.WriteOnly)
    if not (opened and file.write(data) == len(data) and file.commit()):
        cut_short = file.error() == QSaveFile.FileError.NoError
        raise OSError(f"cannot write {path}: {'no room left' if cut_short else file.errorString()}")
