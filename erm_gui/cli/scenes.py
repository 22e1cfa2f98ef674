"""The commands that open, list and export scenes."""

import argparse
import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from erm_gui.scene.state import State

_SCENE = "a bundled name, a scene file or an exported figure"


def add_commands(commands: Any) -> None:
    window = commands.add_parser("open", help="open the window (the default)")
    window.add_argument("scene", nargs="?", metavar="SCENE", help=f"{_SCENE}, or a table of points")
    window.set_defaults(run=_open)

    commands.add_parser("list", help="list the bundled scenes").set_defaults(run=_list)

    export = commands.add_parser("export", help="write a scene's figure; needs no display")
    option = export.add_argument
    option("scene", metavar="SCENE", help=_SCENE)
    formats = "png, svg, pdf, gif, csv (the numbers), tex (the formula) or json (the scene)"
    option("-o", "--output", required=True, metavar="FILE", help=f"ends in {formats}; or FOLDER/")
    option("--size", default="16:9", help="WIDTHxHEIGHT in pixels, 16:9, 4:3, square or column")
    option("--theme", default="light", choices=("light", "dark", "print"))
    option("--set", action="append", default=[], metavar="KEY=VALUE", help="change a setting")
    option("--page", type=int, metavar="K", help="only the K-th scene of a deck")
    option("--steps", action="store_true", help="a PDF page, or a file, for each playback step")
    option("--format", default="png", choices=("png", "svg", "pdf"), help="of the files in FOLDER/")
    option("--transparent", action="store_true", help="leave out the background")
    for text in ("headline", "explanation", "formula"):
        option(f"--no-{text}", dest=text, action="store_false", help=f"leave out the {text}")
    export.set_defaults(run=_export)


def _open(arguments: argparse.Namespace) -> None:
    from erm_gui.qt.app import run

    run(arguments.scene)


def _list(arguments: argparse.Namespace) -> None:
    from erm_gui.course import bundled

    titles = bundled.titles()
    width = max(map(len, titles))
    print("\n".join(f"{name:{width}}  {title}" for name, title in titles.items()))


def _setting(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ValueError(f"--set takes KEY=VALUE, not {text!r}")
    is_json = re.match(r"\s*([\[{]|null\s*$)", value)  # the fields read their own numbers
    try:
        return key.strip(), json.loads(value) if is_json else value.strip()
    except (ValueError, RecursionError) as error:
        raise ValueError(f"--set {key}: not valid JSON: {error}") from None


def _with_settings(states: list["State"], settings: dict[str, Any]) -> list["State"]:
    """Give each setting to the scenes that have it."""
    known = dict.fromkeys(key for state in states for key in type(state).model_fields)
    if unknown := [key for key in settings if key not in known]:
        raise ValueError(f"no setting {unknown[0]!r}; the settings are {', '.join(known)}")
    return [
        state.but(**{k: v for k, v in settings.items() if k in type(state).model_fields})
        for state in states
    ]


def _export(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    from erm_gui.course.files import find_deck
    from erm_gui.qt.export import Options, export
    from erm_gui.qt.paint.page import Look
    from erm_gui.qt.platform import start_without_display

    deck, page = find_deck(arguments.scene), arguments.page
    if page is not None and not 1 <= page <= len(deck.scenes):
        raise ValueError(f"--page must be from 1 to {len(deck.scenes)}")
    slides = deck.scenes if page is None else deck.scenes[page - 1 : page]
    states = _with_settings([slide.state for slide in slides], dict(map(_setting, arguments.set)))
    deck = deck.but(scenes=[old.but(state=new) for old, new in zip(slides, states, strict=True)])
    switches = ("theme", "transparent", "headline", "explanation", "formula")
    look = Look(**{name: getattr(arguments, name) for name in switches})
    path = Path(arguments.output)
    folder = arguments.output.endswith(("/", "\\")) or bool(arguments.output and path.is_dir())
    options = Options.sized(arguments.size, look, arguments.steps, arguments.format * folder)
    start_without_display()
    layout = "{percentage:3.0f}% |{bar}| {elapsed}"
    with tqdm(total=1.0, delay=1, leave=False, disable=None, bar_format=layout) as bar:
        for share in export(deck, path, options):
            bar.update(share - bar.n)
