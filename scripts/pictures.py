"""Remakes the README's pictures and the gallery's thumbnails: python scripts/pictures.py"""

import os
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QApplication

from erm_gui.course import bundled
from erm_gui.qt.export import Options, export, pictures
from erm_gui.qt.live.autosave import Autosave
from erm_gui.qt.paint.page import Look
from erm_gui.qt.window import Window
from erm_gui.tabs import figure_of

ROOT = Path(__file__).resolve().parents[1]


def main() -> None:
    app = QApplication(["pictures", "-platform", "offscreen"])
    folder, thumbnails = ROOT / "docs/pictures", ROOT / "resources/thumbnails"
    for each in (folder, thumbnails):
        each.mkdir(exist_ok=True)
    for name in ("overfitting", "bounds"):
        list(export(bundled.deck(name), folder / f"{name}.png", Options.sized("1280x720", Look())))

    small = Options.sized("448x252", Look(headline=False, explanation=False, formula=False))
    for slide in bundled.deck(bundled.LECTURE).scenes:
        path = thumbnails / f"{slide.name}.png"
        pictures.image(figure_of(slide.state), small).save(str(path))
        with Image.open(path) as image:
            image.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)

    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)  # as on a first launch
        window = Window(Autosave())
        window.resize(1280, 720)
        window.show()
        while window.session.stage.computing:
            app.processEvents()
        window.grab().save(str(folder / "window.png"))
        window.close()


if __name__ == "__main__":
    main()
