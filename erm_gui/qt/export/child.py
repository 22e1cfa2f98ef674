"""Runs a long export in another process, since a scene can be painted only on a GUI thread."""

import traceback
from collections.abc import Generator
from multiprocessing.connection import Connection
from pathlib import Path

from erm_gui.children import start_child
from erm_gui.course.deck import Deck
from erm_gui.qt.export import Options, export
from erm_gui.qt.platform import start_without_display
from erm_gui.refusal import Refusal
from erm_gui.scene.rows import Rows

_CANCELLABLE_EVERY = 0.1  # seconds


def _serve(parent: Connection) -> None:
    """Send each share that is done, and then None or the error."""
    try:
        stored, tables, path, options = parent.recv()
        deck = Deck.model_validate(stored, context=tables)
        start_without_display()
        for share in export(deck, path, options):
            parent.send(share)
        parent.send(None)
    except (OSError, Refusal) as error:
        parent.send(error)
    except Exception:
        parent.send(RuntimeError(traceback.format_exc()))


def export_in_child(deck: Deck, path: Path, options: Options) -> Generator[float, None, None]:
    """Do what `export` does. Closing the generator ends the child."""
    child, ours = start_child(_serve)
    try:
        tables: dict[str, Rows] = {}
        stored = deck.model_dump(mode="json", context=tables)  # which fills the tables
        ours.send((stored, tables, path, options))
        share = 0.0
        while share is not None:
            if isinstance(share, Exception):
                raise share
            yield share
            if ours.poll(_CANCELLABLE_EVERY):
                share = ours.recv()
    except (EOFError, ConnectionError):
        raise OSError(f"the export stopped unexpectedly, and {path.name} was not written") from None
    finally:
        child.kill()
        child.join()
        ours.close()
