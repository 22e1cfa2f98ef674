"""Keeps a window's workspace on disk, so that it reopens as it was left, after a crash too."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import NonNegativeInt
from pydantic_core import from_json
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from erm_gui.course.deck import Deck, Slide
from erm_gui.course.workspace import File, Workspace
from erm_gui.qt.saving import write_atomically
from erm_gui.scene.state import Value
from erm_gui.tabs import name_of

_DELAY_MS = 500


class _Stored(Value):
    version: Literal[1] = 1
    tab: str
    states: tuple[Slide, ...]
    deck: Deck
    page: NonNegativeInt
    follows: bool
    path: str | None
    stamp: int | None
    unsaved: bool


def _to_bytes(workspace: Workspace) -> bytes:
    stored = _Stored(
        tab=workspace.tab,
        states=tuple(Slide(state=state) for state in workspace.states.values()),
        deck=workspace.deck,
        page=workspace.page,
        follows=workspace.follows,
        path=str(workspace.file.path) if workspace.file.path else None,
        stamp=workspace.file.stamp,
        unsaved=workspace.unsaved,
    )
    return stored.model_dump_json().encode()


def _from_bytes(data: bytes) -> Workspace:
    stored = _Stored.model_validate(from_json(data))
    states = {name_of(slide.state): slide.state for slide in stored.states}
    file = File(Path(stored.path) if stored.path else None, None, stored.stamp)
    page = min(stored.page, max(len(stored.deck.scenes) - 1, 0))
    workspace = Workspace(stored.tab, states, stored.deck, page, stored.follows, file)
    workspace = workspace.on_tab(stored.tab)
    document = workspace.document  # which also checks that a followed scene is there
    file.saved = None if stored.unsaved else document
    return workspace


class Autosave(QObject):
    """Each window locks a slot of its own, so two windows never overwrite each other."""

    failed = Signal(str)

    def __init__(self, for_another_file: bool = False) -> None:
        """Take over the slot that was left last, or one with unsaved work if there is any.

        A window that opens `for_another_file` leaves unsaved work for a later launch.
        """
        super().__init__()
        self.notice = ""
        self._folder = platformdirs.user_data_path("erm-gui") / "windows"
        self.workspace: Workspace
        self._failing = False
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(lambda: self._writer.submit(self._write, self.workspace))
        left = []
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            for path in sorted(self._folder.glob("*.json"), key=lambda p: -p.stat().st_mtime):
                if (lock := self._claim(path)) and (workspace := self._read(path)):
                    left.append((path, lock, workspace))
        left.sort(key=lambda slot: not slot[2].unsaved)
        usable = [slot for slot in left if not (for_another_file and slot[2].unsaved)]
        if len(usable) < len(left):
            self.notice = "An earlier window has unsaved work. Start erm-gui alone to return to it."
        self._path, self._lock, self.workspace = usable[0] if usable else self._new_slot()

    def _claim(self, path: Path) -> QLockFile | None:
        lock = QLockFile(f"{path}.lock")
        lock.setStaleLockTime(0)  # stale only once its process is gone
        # In a folder that cannot be written, nobody can overwrite anybody.
        taken = not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError
        return None if taken else lock

    def _read(self, path: Path) -> Workspace | None:
        try:
            return _from_bytes(path.read_bytes())
        except (OSError, ValueError, KeyError):
            with suppress(OSError):
                path.replace(path.with_suffix(".damaged"))
            self.notice = (
                f"The last window could not be restored. Its data is kept in {path.parent}."
            )
            return None

    def _new_slot(self) -> tuple[Path, QLockFile, Workspace]:
        paths = (self._folder / f"{number}.json" for number in itertools.count(1))
        free = ((path, self._claim(path)) for path in paths if not path.exists())
        return next((path, lock, Workspace.fresh()) for path, lock in free if lock)

    def keep(self, workspace: Workspace) -> None:
        self.workspace = workspace
        if not self._timer.isActive():
            self._timer.start()

    def keep_now(self, workspace: Workspace) -> bool:
        """Wait for the workspace to be on disk, and say whether it is."""
        self._timer.stop()
        return self._writer.submit(self._write, workspace).result()

    def close(self) -> None:
        self._timer.stop()
        self._writer.shutdown()
        self._lock.unlock()

    def _write(self, workspace: Workspace) -> bool:
        try:
            write_atomically(self._path, _to_bytes(workspace))
        except (OSError, ValueError) as error:
            if not self._failing:  # once, and not again after each edit
                self.failed.emit(f"Your work is not being autosaved: {error}")
            self._failing = True
            return False
        self._failing = False
        return True
