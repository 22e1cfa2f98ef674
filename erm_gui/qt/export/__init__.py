"""Exports a deck to a file. The window and the command line share this one route."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from erm_gui.course.deck import Deck
from erm_gui.course.files import token
from erm_gui.figure import Figure
from erm_gui.figure.notation import titled
from erm_gui.figure.symbols import notation_of
from erm_gui.qt.export import folder, pictures
from erm_gui.qt.export.layout import sized_for
from erm_gui.qt.export.options import FASTEST, SLOWEST, Options
from erm_gui.qt.export.remarks import remarks_on
from erm_gui.qt.export.sheets import Sheet, figures_of, playback_states, sheets_of
from erm_gui.qt.saving import write_atomically
from erm_gui.refusal import Refusal
from erm_gui.tabs import view_of
from erm_gui.tabs.tab import Job

__all__ = ["FORMATS", "Options", "export", "figures_of", "latex", "pictures", "playback_states"]

FORMATS = ("png", "svg", "pdf", "pptx", "gif", "csv", "tex", "json")
PAGED, UNDRAWN = ("pdf", "pptx"), ("csv", "tex", "json")
_MOST_GIF_PIXELS = 3840 * 2160


def _encoded(kind: str, deck: Deck, sheets: list[Sheet], options: Options) -> pictures.Encoder:
    figure, state = sheets[0].figure, deck.scenes[0].state
    mark = folder.PAGE_MARK if options.folder_of else ""
    title = titled(deck.title, notation_of(options.notation))
    if kind == "pdf":
        yield from pictures.pdf(sheets, options, token(deck, options.embed_data) + mark, title)
    elif kind == "pptx":
        from erm_gui.qt.export.powerpoint import powerpoint

        yield from powerpoint(sheets, options, title)
    elif kind == "gif" and (playback := view_of(state).playback):
        seconds = min(max(playback.seconds * len(playback.steps(state)) / len(sheets), 0.08), 1.0)
        figures = [sheet.figure for sheet in sheets]
        yield from pictures.gif(figures, options, seconds / options.speed)
    elif kind == "csv":
        from erm_gui.scene.tables import write_csv

        if not figure.table:
            raise Refusal("this scene has no numbers")
        yield write_csv(figure.table).encode("utf-8-sig")  # by which Excel knows it
    elif kind == "tex":
        yield (latex(figure) + "\n").encode()
    else:
        encode = pictures.png if kind == "png" else pictures.svg
        yield encode(figure, options, token(deck, options.embed_data) + mark)


def latex(figure: Figure) -> str:
    """Return the figure's formula for pasting into a LaTeX document."""
    if not figure.formula.strip():
        raise Refusal("this figure shows no formula")
    return figure.formula.replace("−", "-")


def check(kind: str, deck: Deck, options: Options) -> None:
    """Raise Refusal if the format, the deck and the options do not go together."""
    if kind not in FORMATS:
        raise Refusal(f"the file must end in one of {', '.join(FORMATS)}; a folder ends in /")
    paged = kind in PAGED or bool(options.folder_of)
    if len(deck.scenes) > 1 and not paged and kind != "json":
        raise Refusal(
            f"a {kind} holds one scene, not {len(deck.scenes)}: "
            "use --page, a pdf, a pptx or a folder"
        )
    if kind in ("csv", "tex") and deck.scenes[0].state.revealed is not None:
        raise Refusal(
            f"a {kind} would give the hidden answer away: show it first (H, or --set revealed=null)"
        )
    if options.panel is not None and kind in UNDRAWN:
        raise Refusal(f"only a picture can be of one panel, and a {kind} is of the whole scene")
    if options.reveals and not paged:
        raise Refusal("reveals need a pdf, a pptx or a folder")
    if options.reveals and deck.is_lesson:
        raise Refusal("a lesson's pages are for students, so they reveal no answers")
    if options.steps and not paged and kind != "gif":
        raise Refusal("steps need a pdf, a pptx, a gif or a folder")
    if (options.steps or kind == "gif") and not any(view_of(s.state).playback for s in deck.scenes):
        raise Refusal("nothing plays in this scene, so it has no steps")
    if options.speed != 1 and kind != "gif":
        raise Refusal("only a gif has a speed")
    if not SLOWEST <= options.speed <= FASTEST:
        raise Refusal(f"the speed must be from {SLOWEST:g} to {FASTEST:g}, where 1 is that of Play")
    if kind == "gif" and options.size.width * options.size.height > _MOST_GIF_PIXELS:
        raise Refusal("a gif is at most 3840x2160 pixels")


def export(
    deck: Deck,
    path: Path,
    options: Options,
    known: Mapping[Job, Any] | None = None,
    tell: Callable[[str], object] | None = None,
) -> Generator[float, None, None]:
    """Write the deck, yielding the share that is done. Nothing is written before the last yield.

    Only a GUI thread may run this. `known` holds finished results that need no computing.
    `tell` is given any remarks, once the export has succeeded.
    """
    kind = options.folder_of or path.suffix.lower().removeprefix(".")
    check(kind, deck, options)
    if not path.parent.is_dir():
        raise Refusal(f"there is no folder {path.parent}")
    deck = deck.replace(notation=options.notation or deck.notation)
    if kind == "json":
        write_atomically(path, deck.to_bytes())
        return
    asks = options.questions and kind in PAGED and not options.folder_of
    options = replace(
        options, steps=options.steps or kind == "gif", questions=asks, notation=deck.notation
    )
    sheets = yield from sheets_of(deck, options, dict(known or {}))
    options = sized_for(sheets, options)
    pages = folder.page_paths(path, len(sheets), kind) if options.folder_of else []
    earlier = folder.earlier_pages(path, kind) if pages else set()
    folder.require_free(pages, earlier)
    planned = {
        page: (Deck.of(sheets[k].slide.state, deck.notation), [sheets[k]])
        for k, page in enumerate(pages)
    }
    files, done = {}, 0
    for file, (scenes, drawn) in (planned or {path: (deck, sheets)}).items():
        for data in _encoded(kind, scenes, drawn, options):
            if data is not None:
                files[file] = data
            done += 1
            yield 0.5 + min(done / len(sheets), 1) / 2
    if options.folder_of:
        path.mkdir(exist_ok=True)
    for file, data in files.items():
        write_atomically(file, data)
    for surplus in earlier - set(pages):
        surplus.unlink()
    if tell and kind not in UNDRAWN:
        for remark in remarks_on(sheets, options):
            tell(remark)
