"""Finds the deck in a scene file, in an exported figure, or under a bundled name."""

import base64
import re
import zlib
from pathlib import Path

from erm_gui.course import bundled
from erm_gui.course.deck import MOST_BYTES, Deck, Slide
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet, with_point_sets

PICTURES = (".png", ".svg", ".pdf", ".gif", ".jpg", ".jpeg")
ENDINGS = (".json", *PICTURES)
_MOST_PICTURE_BYTES = 256 * 2**20
# The same plain token sits in a PNG's text, an SVG's metadata and a PDF's XMP.
# So reading one back needs no parser for any of those formats.
_PREFIX = "erm-gui-scene:"
_TOKEN = re.compile(_PREFIX.encode() + rb"([A-Za-z0-9+/]+)")


def for_a_picture(deck: Deck, embed_data: bool = False) -> Deck:
    """Return what a picture may carry: the scenes, without speaker notes or a lesson's texts.

    A table is left out too, with its names and its extent, unless `embed_data` is set.
    """
    numbers: dict[object, int] = {}

    def left_out(points: PointSet) -> PointSet:
        if embed_data or not (points.imported or points.missing):
            return points
        return PointSet(missing=numbers.setdefault(points.missing or points.rows, len(numbers) + 1))

    scenes = [
        Slide(state=with_point_sets(slide.state, left_out), title=slide.title, name=slide.name)
        for slide in deck.scenes
    ]
    return Deck(
        title=deck.title, notation=deck.notation, scenes=tuple(scenes), handout=deck.handout
    )


def token(deck: Deck, embed_data: bool = False) -> str:
    """Return the text that an exported figure carries."""
    packed = zlib.compress(for_a_picture(deck, embed_data).to_bytes(), 1)
    return _PREFIX + base64.b64encode(packed).decode()


def deck_in_picture(data: bytes) -> Deck:
    if not (found := _TOKEN.search(data)):
        raise Refusal(
            "this picture holds no scene; only PNG, SVG and PDF files exported by erm-gui do"
        )
    # In a PNG a checksum follows, and may look like more letters. zlib ignores what trails.
    packed = base64.b64decode(found[1] + b"A" * (-len(found[1]) % 4))
    try:
        return Deck.from_bytes(zlib.decompressobj().decompress(packed, MOST_BYTES + 1))
    except zlib.error:
        raise Refusal("the scene in this picture is damaged") from None


def read_deck(path: Path) -> Deck:
    """Read a scene file or an exported figure. Raises OSError, or Refusal with the cause."""
    picture = path.suffix.lower() in PICTURES
    most = _MOST_PICTURE_BYTES if picture else MOST_BYTES
    try:
        if path.stat().st_size > most:
            raise Refusal(f"larger than the limit of {most // 2**20} MB")
        if not path.is_file():
            raise Refusal("not a file")
        deck = (deck_in_picture if picture else Deck.from_bytes)(path.read_bytes())
        if not deck.scenes:
            raise Refusal("it holds no scenes")
    except Refusal as error:
        raise Refusal(f"{path.name}: {error}") from None
    return deck


def is_table(path: Path) -> bool:
    """Say whether a file can only be a table of points."""
    return path.is_file() and path.suffix.lower() not in ENDINGS


def find_deck(scene: str) -> Deck:
    """Return the bundled scene with this name, or else the file at this path."""
    if scene in bundled.titles():
        return bundled.deck(scene)
    if not Path(scene).exists():
        raise Refusal(f"{scene} is neither a file nor a bundled scene; see 'erm-gui list'")
    return read_deck(Path(scene))
