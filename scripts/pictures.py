"""Remakes all that is drawn ahead: the README's pictures, icon, thumbnails and formulas."""

import os
import tempfile
import zipfile
from pathlib import Path

from PIL import Image, ImageDraw
from PySide6.QtWidgets import QApplication

from erm_gui.course import bundled
from erm_gui.figure.symbols import BOOKS, notation_of
from erm_gui.qt.export import Options, export, pictures
from erm_gui.qt.live.autosave import Autosave
from erm_gui.qt.plots.slide import SlideView
from erm_gui.qt.theme import THEMES, Look
from erm_gui.qt.typeset import maths
from erm_gui.qt.window import Window
from erm_gui.tabs import figure_of, final_result, opening, view_of
from erm_gui.theory import CLASSES

ROOT = Path(__file__).resolve().parents[1]


def readme_pictures(folder: Path) -> None:
    for name in ("overfitting", "bounds"):
        list(export(bundled.deck(name), folder / f"{name}.png", Options.sized("1280x720", Look())))
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)  # as on a first launch
        window = Window(Autosave())
        window.resize(1280, 720)
        window.show()
        while window.session.live.computing:
            QApplication.processEvents()
        window.grab().save(str(folder / "window.png"))
        window.close()


def icon(path: Path) -> None:
    """Draw a line between a +1 and a −1, four times too large so that the edges come out smooth."""
    theme, size = THEMES["light"], 2048
    picture, outline = Image.new("RGBA", (size, size)), Image.new("L", (size, size))
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 0, size, size), theme.tint("minus", 0.2).name())
    draw.polygon([(0, 0), (size, 0), (0, size)], theme.tint("plus", 0.2).name())
    draw.line((size, 0, 0, size), theme.colours["ink"], 120)
    draw.circle((670, 670), 300, theme.colours["plus"])
    draw.polygon([(1380, 1010), (1750, 1380), (1380, 1750), (1010, 1380)], theme.colours["minus"])
    ImageDraw.Draw(outline).rounded_rectangle((100, 100, size - 100, size - 100), 400, 255)
    picture.putalpha(outline)
    picture.reduce(4).save(path, optimize=True)


def thumbnails(folder: Path) -> None:
    small = Options.sized("448x252", Look(headline=False, explanation=False, formula=False))
    for name in bundled.gallery_titles():
        (slide,) = bundled.deck(name).scenes
        path = folder / f"{slide.name}.png"
        pictures.image(figure_of(slide.state), small).save(str(path))
        with Image.open(path) as image:
            image.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)


def typeset_formulas(path: Path) -> None:
    pieces = set("0123456789.,−+") | {f"x_{{{k}}}" for k in range(1, 13)}
    states = {slide.state for name in bundled.titles() for slide in bundled.deck(name).scenes}
    states |= {opening("shattering").replace(hypothesis=key) for key in CLASSES}
    pieces.update(*(maths.needed(F.definition) for F in CLASSES.values()))  # the side panel's
    slide = SlideView(on_screen=False)
    for state in states:
        whole, result = state.replace(revealed=None), final_result(state)
        for book in BOOKS:
            figure = view_of(whole).figure(whole, result, notation_of(book))
            slide.show_figure(figure, 1280, 720, Look())
            pieces.update(*(maths.needed(tex) for _, tex in slide.words.symbols()))
    with zipfile.ZipFile(path, "w") as archive:
        for tex in sorted(pieces):
            entry = zipfile.ZipInfo(maths.shipped_name(tex))  # undated, so that reruns agree
            archive.writestr(entry, maths.svg_of(tex), zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    app = QApplication(["pictures", "-platform", "offscreen"])
    typeset_formulas(ROOT / "resources" / maths.SHIPPED)
    thumbnails(ROOT / "resources/thumbnails")
    icon(ROOT / "resources/icon.png")
    readme_pictures(ROOT / "docs/pictures")
