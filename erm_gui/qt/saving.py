"""Writes a file whole or not at all."""

from pathlib import Path

from PySide6.QtCore import QSaveFile


def write_atomically(path: Path, data: bytes) -> None:
    file = QSaveFile(str(path))
    if not (
        file.open(QSaveFile.OpenModeFlag.WriteOnly)
        and file.write(data) == len(data)
        and file.commit()
    ):
        raise OSError(f"cannot write {path}: {file.errorString()}")
