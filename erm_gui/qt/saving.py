"""Writes a file whole or not at all."""

import time
from pathlib import Path

from PySide6.QtCore import QSaveFile

# Windows cannot replace a file that is open, and a virus scanner opens each new one for a moment.
_WAITS = (0, 0.02, 0.1, 0.3)  # seconds


def write_atomically(path: Path, data: bytes) -> None:
    if any("\ud800" <= letter <= "\udfff" for letter in str(path)):  # Qt would write another name
        raise OSError(f"cannot write {str(path)!r}: its name is not valid Unicode")
    for wait in _WAITS:
        time.sleep(wait)
        file = QSaveFile(str(path))
        opened = file.open(QSaveFile.OpenModeFlag.WriteOnly)
        if opened and file.write(data) == len(data) and file.commit():
            return
        why = "no room left" if file.error() == file.FileError.NoError else file.errorString()
        if file.error() != file.FileError.RenameError or not path.is_file():
            break
        why = f"{why.rstrip('.')}. If another program has it open, close it there"
    raise OSError(f"cannot write {path}: {why}")
