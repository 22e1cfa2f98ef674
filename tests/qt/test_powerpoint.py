"""PowerPoint files, read back with python-pptx."""

import io
import shutil
import subprocess
import zipfile

import pytest
from PIL import Image
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE

from erm_gui.cli import main
from erm_gui.course import bundled
from erm_gui.course.deck import Deck, Slide
from erm_gui.course.files import deck_in_picture
from erm_gui.qt.export import Options
from erm_gui.qt.theme import Look
from erm_gui.tabs import opening
from tests.qt.test_export import pixels, written
from tests.qt.test_privacy import SECRETS, STAFF, carried

pytestmark = pytest.mark.usefixtures("qapp")
FOUR = opening("shattering")
FINDING = "Half-planes do not shatter these 4 points: 14 of 16 labelings"


@pytest.fixture
def slides(tmp_path):
    def exported(*scenes, **options):
        path = written(Deck(title="Mine", scenes=scenes), tmp_path / "a.pptx", Options(**options))
        return list(Presentation(path).slides)

    return exported


def picture_of(slide):
    (picture,) = (shape for shape in slide.shapes if shape.shape_type == MSO_SHAPE_TYPE.PICTURE)
    return picture


def alt_of(slide):
    return picture_of(slide)._element.nvPicPr.cNvPr.get("descr")


def xml_of(path):
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(n).decode() for n in archive.namelist() if n.endswith(".xml"))


def test_a_slide_has_a_title_a_sharp_live_picture_alt_text_and_notes(slides):
    notes = "Ask first.\n" + r"Then $\Deviation\le\frac{1}{2}$, for \$5."
    (slide,) = slides(Slide(state=FOUR, notes=notes))
    picture, title = picture_of(slide), slide.shapes.title
    assert title.text == FINDING and title.top >= 0
    assert picture.top >= title.top + title.height  # so it does not repeat the title
    assert Image.open(io.BytesIO(picture.image.blob)).width / picture.width.inches > 200
    assert deck_in_picture(picture.image.blob) == Deck.of(FOUR)
    assert FINDING in alt_of(slide) and "Gallery of 16" in alt_of(slide)
    assert slide.notes_slide.notes_text_frame.text == "Ask first.\nThen Δₙ ≤ 1/2, for $5."


@pytest.mark.parametrize("ending", ["pdf", "svg", "png"])
def test_notes_go_nowhere_else(tmp_path, ending):
    deck = Deck(scenes=(Slide(state=FOUR, notes="a private word"),))
    data = written(deck, tmp_path / f"a.{ending}").read_bytes()
    assert b"private" not in data and "private" not in carried(data)


def test_opening_the_file_says_where_its_scenes_are(tmp_path, capsys):
    path = written(bundled.deck("shattering"), tmp_path / "a.pptx", Options())
    assert main(["export", str(path), "-o", str(tmp_path / "a.pdf")])
    assert "save a slide's picture" in capsys.readouterr().err


def test_a_users_words_stay_text_and_their_indices_are_set(slides):
    state = FOUR.replace(headline=r"<a:t>&amp; $E_{\text{in}}$", caption="]]> 100% \x01")
    (slide,) = slides(Slide(state=state, notes="<b>\x02"))
    title, caption = slide.placeholders
    assert (title.text, caption.text.strip()) == ("<a:t>&amp; Ein", "]]> 100%")
    *_, letter, index = title.text_frame.paragraphs[0].runs
    assert letter.font.italic and int(index.font._element.get("baseline")) < 0


@pytest.mark.parametrize("look", [Look(), Look(headline=False)])
def test_nothing_tells_a_hidden_answer(slides, tmp_path, look):
    state = FOUR.replace(revealed=0, headline="They fail", caption="They fail")
    (slide,) = slides(Slide(state=state, title="They fail"), look=look)
    assert slide.shapes.title.text.endswith("?" if look.headline else "Slide 1")
    everything = xml_of(tmp_path / "a.pptx")
    assert not [word for word in ("fail", "14", "both labels") if word in alt_of(slide)]
    assert "They fail" not in everything and "14 of" not in everything


def test_a_slide_without_a_headline_is_named_in_the_outline_only(slides):
    (slide,) = slides(Slide(state=FOUR, title="$5 or $6"), look=Look(headline=False))
    title = slide.shapes.title
    assert title.text == "$5 or $6" and title.top + title.height < 0
    assert FINDING not in alt_of(slide)


def test_reveals_and_then_steps_become_slides(slides):
    coins = opening("selection").replace(revealed=0)
    assert len(slides(Slide(state=coins))) == 1
    asked = slides(Slide(state=FOUR.replace(revealed=0)), reveals=True)
    assert [slide.shapes.title.text == FINDING for slide in asked] == [False] * 3 + [True]
    played = slides(Slide(state=coins), reveals=True, steps=True)
    states = [deck_in_picture(picture_of(s).image.blob).scenes[0].state for s in played]
    hidden = [state.revealed is not None for state in states]
    assert states[0] == coins and hidden == sorted(hidden, reverse=True)
    assert len({state.candidates for state in states[sum(hidden) :]}) > 3


def test_steps_pass_over_what_the_clicker_passes_over(slides):
    still = Slide(state=opening("selection"), clicker="still")
    assert len(slides(still, still, steps=True)) == 2 < len(slides(still, steps=True))


def test_a_text_scene_is_text_unless_a_formula_needs_typesetting(slides):
    text = opening("text").replace(kind="summary", headline="So")
    flat, stacked, part = slides(
        Slide(state=text.replace(caption="- One $2^N$\n- Two")),
        Slide(state=text.replace(caption=r"Half is $\frac{1}{2}$")),
        Slide(state=text.replace(caption="- One\n- Two", revealed=1)),
    )
    assert [shape.text for shape in flat.placeholders] == ["So", "One 2N\nTwo"]
    assert len(stacked.placeholders) == 1 and "Half is 1/2" in alt_of(stacked)
    assert part.placeholders[1].text == "One" and "Two" not in alt_of(part)


def test_a_lesson_asks_its_questions(slides, tmp_path):
    step = bundled.deck("lesson-3-finite-classes").scenes[1]
    (slide,) = slides(step)
    assert slide.shapes.title.text == step.title
    assert slide.placeholders[1].text.endswith("3.\tOn nearly all")
    assert slide.shapes[0].shape_type == MSO_SHAPE_TYPE.PICTURE  # or it would cover them
    assert "lucky" not in xml_of(tmp_path / "a.pptx")


@pytest.mark.parametrize("embed", [[], ["--embed-data"]])
def test_a_table_goes_in_only_on_request(tmp_path, embed):
    (table := tmp_path / "staff.csv").write_text(STAFF)
    assert main(["export", str(table), "-o", str(tmp_path / "a.pptx"), *embed]) == 0
    (slide,) = Presentation(tmp_path / "a.pptx").slides
    assert bool(SECRETS.search(carried(picture_of(slide).image.blob))) == bool(embed)
    assert "77777" not in xml_of(tmp_path / "a.pptx")


@pytest.mark.parametrize(
    ("size", "inches"), [("4:3", (10, 7.5)), ("640x360", (13.33, 7.5)), ("6x4in", (6, 4))]
)
def test_the_slides_take_the_shape_that_is_asked_for(tmp_path, size, inches):
    deck = Presentation(written(Deck.of(FOUR), tmp_path / "a.pptx", Options.sized(size, Look())))
    assert (deck.slide_width.inches, deck.slide_height.inches) == pytest.approx(inches, abs=0.01)


@pytest.mark.skipif(not all(map(shutil.which, ["soffice", "pdftoppm"])), reason="needs Impress")
def test_libreoffice_shows_what_we_draw(tmp_path):
    options = Options(look=Look("dark"))
    for ending in ("pptx", "png"):
        deck = Deck(scenes=(Slide(state=FOUR, notes="Hello"),))
        written(deck, tmp_path / f"a.{ending}", options)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    for command in (
        ["soffice", profile, "--headless", "--convert-to", "pdf", "a.pptx"],
        ["pdftoppm", "-r", "144", "-png", "-singlefile", "a.pdf", "theirs"],
    ):
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    theirs, ours = pixels(tmp_path / "theirs.png"), pixels(tmp_path / "a.png")
    assert abs(theirs - ours)[24:].mean() < 1.5
    assert theirs[:18].mean() == pytest.approx(ours[:18].mean(), rel=0.15)  # a light title
