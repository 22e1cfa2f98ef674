"""The commands that open, list and export scenes."""

import argparse
import gc
import json
import re
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from erm_gui.cli.tables import add_table_options, read_points
from erm_gui.refusal import Refusal

if TYPE_CHECKING:
    from erm_gui.course.deck import Deck
    from erm_gui.scene.state import State

_SCENE = "a bundled name, a scene file, an exported figure or a table of points"


def add_commands(commands: Any) -> None:
    window = commands.add_parser("open", help="open the window (the default)")
    window.add_argument("scene", nargs="?", metavar="SCENE", help=_SCENE)
    window.set_defaults(run=_open)

    commands.add_parser("list", help="list the bundled scenes").set_defaults(run=_list)

    export = commands.add_parser("export", help="write a scene's figure; needs no display")
    option = export.add_argument
    option("scene", metavar="SCENE", help=_SCENE)
    formats = "png, svg, pdf, pptx, gif, csv (the numbers), tex (the formula) or json (the scene)"
    option("-o", "--output", required=True, metavar="FILE", help=f"ends in {formats}; or FOLDER/")
    sizes = "16:9, 4:3, square, column, or WIDTHxHEIGHT: 1280x720 in pixels, 3.5x2.4in or 9x6cm"
    option("--size", default="16:9", help=sizes)
    option("--theme", default="light", choices=("light", "dark", "print"))
    books = "whose symbols and words to use; by default the deck's, or else the default ones"
    option("--notation", default="", choices=("notes", "uml", "mohri", "lfd"), help=books)
    option("--set", action="append", default=[], metavar="KEY=VALUE", help="change a setting")
    option("--page", type=int, metavar="K", help="only the K-th scene of a deck")
    option("--panel", type=int, metavar="K", help="only the K-th panel, without the slide's texts")
    option("--steps", action="store_true", help="a page, or a file, for each playback step")
    option("--reveals", action="store_true", help="a page for each part of a hidden answer")
    option("--speed", type=float, default=1.0, help="of a GIF: 0.5 is half as fast, 2 twice")
    option("--format", default="png", choices=("png", "svg", "pdf"), help="of the files in FOLDER/")
    option("--transparent", action="store_true", help="leave out the background")
    for text in ("headline", "explanation", "formula", "questions"):
        what = "caption" if text == "explanation" else text
        option(f"--no-{text}", dest=text, action="store_false", help=f"leave out the {what}")
    option("--table", metavar="TABLE", help="draw the scene on this table of points")
    option(
        "--embed-data", action="store_true", help="let a picture carry its table, for all to read"
    )
    add_table_options(export)
    export.set_defaults(run=_export)


def _open(arguments: argparse.Namespace) -> None:
    gc.disable()  # collecting amid these imports takes a tenth of the launch
    from erm_gui.qt.app import run

    gc.freeze()
    gc.enable()
    run(arguments.scene)


def _list(arguments: argparse.Namespace) -> None:
    from erm_gui.course import bundled
    from erm_gui.figure.notation import titled
    from erm_gui.figure.symbols import notes

    titles = {name: titled(title, notes()) for name, title in bundled.titles().items()}
    width = max(map(len, titles))
    print("\n".join(f"{name:{width}}  {title}" for name, title in titles.items()))


def _setting(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals:
        raise Refusal(f"--set takes KEY=VALUE, not {text!r}")
    is_text = key.strip() in ("headline", "question", "caption", "hypothesis")
    is_json = not is_text and re.match(r"\s*([\[{]|null\s*$)", value)  # fields read numbers
    try:
        return key.strip(), json.loads(value) if is_json else value.strip()
    except (ValueError, RecursionError) as error:
        raise Refusal(f"--set {key}: not valid JSON: {error}") from None


def _deck_and_table(arguments: argparse.Namespace) -> tuple["Deck", str | None]:
    from erm_gui.course import bundled
    from erm_gui.course.deck import Deck
    from erm_gui.course.files import find_deck, is_table

    if arguments.scene not in bundled.titles() and is_table(Path(arguments.scene)):
        erm = bundled.deck("erm").scenes[0].state
        return Deck.of(erm.replace(challenge=False)), arguments.scene
    return find_deck(arguments.scene), arguments.table


def _on_table(states: list["State"], path: str, arguments: argparse.Namespace) -> list["State"]:
    """Give a table to the scenes that lack theirs, or if none does, to all."""
    from erm_gui.course.own_points import with_table
    from erm_gui.figure.text import plain
    from erm_gui.scene.points import missing_table

    reading, lacking = read_points(path, arguments), set(map(missing_table, states)) - {0}
    if len(lacking) > 1:
        raise Refusal(f"these scenes lack {len(lacking)} different tables: pick one with --page")
    given = [
        with_table(s, reading.points) if missing_table(s) or not lacking else s for s in states
    ]
    replaced = (plain(new.replaced_choices(old)) for old, new in zip(states, given, strict=True))
    for note in filter(None, dict.fromkeys([*reading.notes, *replaced])):
        print(note, file=sys.stderr)
    return given


def _export(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    from erm_gui.qt.export import Options, export
    from erm_gui.qt.platform import start_without_display
    from erm_gui.qt.theme import Look
    from erm_gui.scene.points import missing_table
    from erm_gui.tabs.given_settings import with_settings

    (deck, table), page = _deck_and_table(arguments), arguments.page
    if deck.handout and (arguments.set or arguments.steps or table):
        raise Refusal("a handout is exported only as it asks its questions")
    if page is not None and not 1 <= page <= len(deck.scenes):
        raise Refusal(f"--page must be from 1 to {len(deck.scenes)}")
    slides = deck.scenes if page is None else deck.scenes[page - 1 : page]
    states = [slide.state for slide in slides]
    if table:
        states = _on_table(states, table, arguments)
    elif any(map(missing_table, states)):
        raise Refusal(f"{arguments.scene} was drawn from a table: name that with --table")
    states = with_settings(states, dict(map(_setting, arguments.set)))
    deck = deck.replace(
        scenes=[old.replace(state=new) for old, new in zip(slides, states, strict=True)]
    )
    switches = ("theme", "transparent", "headline", "explanation", "formula")
    look = Look(**{name: getattr(arguments, name) for name in switches})
    path = Path(arguments.output)
    folder = arguments.output.endswith(("/", "\\")) or bool(arguments.output and path.is_dir())
    choices = ("steps", "reveals", "panel", "questions", "speed", "embed_data", "notation")
    options = Options.sized(
        arguments.size,
        look,
        folder_of=arguments.format if folder else "",
        **{name: getattr(arguments, name) for name in choices},
    )
    start_without_display()
    layout = "{percentage:3.0f}% |{bar}| {elapsed}"
    with tqdm(total=1.0, delay=1, leave=False, disable=None, bar_format=layout) as bar:
        for share in export(deck, path, options, tell=partial(bar.write, file=sys.stderr)):
            bar.update(share - bar.n)
