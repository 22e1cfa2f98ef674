"""Sizes on paper, single panels, lessons in print, and the dialog that offers them."""

import re
import shutil
import subprocess

import pytest
from PIL import Image
from pptx import Presentation

from erm_gui.cli import main
from erm_gui.course import bundled
from erm_gui.course.deck import Deck, Slide
from erm_gui.figure import Panel
from erm_gui.qt.commands import documents, output
from erm_gui.qt.dialogs.export import ExportDialog
from erm_gui.qt.export import Options, pictures
from erm_gui.qt.export.layout import laid_out, sized_for
from erm_gui.qt.export.options import size_named
from erm_gui.qt.export.sheets import sheet_of
from erm_gui.qt.theme import Look
from erm_gui.tabs import figure_of, opening

pytestmark = pytest.mark.usefixtures("qapp")
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs another program")


def run(path, arguments):
    assert main(["export", *arguments.split(), "-o", str(path)]) == 0
    return path


def words(path, *options):
    done = subprocess.run(["pdftotext", *options, path, "-"], capture_output=True, check=True)
    return " ".join(done.stdout.decode().split())


@pytest.mark.parametrize(
    "name", ["3.5x2.4in", " 3.5in × 2.4 IN", "8.89x6.096cm", "88.9mmx2.4in", "3.50x2.40in"]
)
def test_a_size_on_paper_is_read_in_any_unit(name):
    assert size_named(name).inches == (3.5, 2.4)


@pytest.mark.parametrize("name", bundled.scene_titles())
def test_every_panel_and_column_has_8_pt_type_and_stays_on_its_page(name):
    slide = bundled.deck(name).scenes[0]
    figure = figure_of(slide.state)
    alone = [Options.sized("3.5x2.4in", Look(), panel=k + 1) for k in range(len(figure.panels))]
    for options in [*alone, Options.sized("column", Look())]:
        sheet = sheet_of(slide, figure, options)
        options, view = sized_for([sheet], options), pictures.hidden_slide()
        view.show_layout(layout := laid_out(sheet.figure, options))
        assert layout.look == options.look
        assert 72 * view.smallest_type() * layout.scale / options.size.dpi > 7.9
        texts = [text for text in view.words.texts if text.text.width]
        assert all(view.sceneRect().contains(text.rect) for text in texts)
        named = [p for p in sheet.figure.panels if isinstance(p, Panel) and p.y.label]
        assert sum(text.upright for text in texts) == sum(p.kind != "bare" for p in named)


@needs_poppler
def test_one_panel_is_alone_on_a_page_of_its_size(tmp_path, capsys):
    path = run(tmp_path / "a.pdf", "selection --panel 1 --size 3.5x2.4in")
    assert re.search(r'page width="252\.0+" height="173\.0+"', words(path, "-bbox"))
    assert "share of samples" in words(path) and not capsys.readouterr().err
    assert not re.search("breaks|How often", words(path))


def test_a_column_is_as_tall_as_its_contents(tmp_path):
    sizes = []
    for scene in ("overfitting", "overfitting --no-explanation", "overfitting --panel 2"):
        with Image.open(run(tmp_path / "a.png", f"{scene} --size column")) as image:
            sizes.append([side / round(image.info["dpi"][0]) for side in image.size])
    assert {width for width, _ in sizes} == {3.5}
    assert sizes[0][1] > sizes[1][1] > 3.5 > sizes[2][1]


def test_what_a_small_page_costs_is_said(tmp_path, capsys):
    path = run(tmp_path / "a.svg", "overfitting --size 6x1.9in")
    assert "the caption" in capsys.readouterr().err
    assert "counterexample" not in path.read_text("utf-8")
    run(path, "overfitting --size 3.5x2.4in")
    assert re.search(r"only \d\.\d pt.*one panel alone", capsys.readouterr().err)


@needs_poppler
@pytest.mark.parametrize("size", ["16:9", "8.5x11in", "column"])
def test_a_lessons_pdf_prints_its_questions_and_no_answers(tmp_path, size):
    text = words(run(tmp_path / "a.pdf", f"lesson-3-finite-classes --size {size}"), "-raw")
    for asked in ("Pick the best of 1,000", "On nearly all", "anywhere from 40% to 60%"):
        assert asked in text
    assert not re.search("nearly always lucky|Drag the slider|It lies between", text)


@needs_poppler
def test_the_questions_can_be_left_out(tmp_path):
    path = run(tmp_path / "a.pdf", "lesson-3-finite-classes --page 2 --no-questions")
    assert "Hoeffding" in words(path) and "nearly all" not in words(path)


@pytest.mark.parametrize("speed", [0.1, 0.5, 4])
def test_a_gif_plays_at_its_speed(tmp_path, speed):
    def milliseconds(option):
        with Image.open(run(tmp_path / "a.gif", f"selection --size 160x90 {option}")) as gif:
            return gif.info["duration"]

    assert milliseconds(f"--speed {speed}") == pytest.approx(milliseconds("") / speed, abs=10)


def choose(box, value):
    box.setCurrentIndex(box.findData(value))
    box.activated.emit(box.currentIndex())


def test_the_dialog_offers_only_what_applies(user):
    user.menu("Selection")
    user.settle()
    dialog = ExportDialog(user.window, user.session, "light")
    choose(dialog.panel, 2)
    dialog.speed.setValue(2)
    dialog.switches["steps"].setChecked(True)
    found = {}
    for kind in ("png", "gif", "pdf", "csv"):
        choose(dialog.choices["kind"], kind)
        options = dialog.options()
        found[kind] = options.panel, options.speed, options.steps
        assert not dialog.fault.text() and not dialog.grab().isNull()
    assert found == {
        "png": (2, 1, False),
        "gif": (2, 2, False),
        "pdf": (2, 1, True),
        "csv": (None, 1, False),
    }


def test_the_window_exports_its_deck_to_powerpoint(user, tmp_path):
    scenes = [Slide(state=opening("shattering").replace(revealed=0), notes="Wait.")] * 2
    (tmp_path / "deck.json").write_bytes(Deck(scenes=tuple(scenes)).to_bytes())
    documents.open_file(user.window, tmp_path / "deck.json")
    user.settle()
    dialog = ExportDialog(user.window, user.session, "light")
    choose(dialog.choices["kind"], "pptx")
    dialog.switches["reveals"].setChecked(True)
    dialog.accept()
    output.start_export(user.window, dialog.deck(), tmp_path / "a.pptx", dialog.options())
    user.settle()
    slides = Presentation(tmp_path / "a.pptx").slides
    assert [slide.notes_slide.notes_text_frame.text for slide in slides] == ["Wait."] * 8
    assert not ExportDialog(user.window, user.session, "light").options().reveals
