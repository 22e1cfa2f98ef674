"""What the typesetter mends, measured on its outlines."""

import zipfile
from importlib.resources import files

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from erm_gui.qt.typeset import maths

pytestmark = pytest.mark.usefixtures("qapp")


def outline(tex):
    (piece,), _ = maths.typeset(tex)
    return piece.path


def ink(tex, top=-1000, bottom=1000):
    """Return the box round a formula's ink between two heights."""
    band = QPainterPath()
    band.addRect(QRectF(-1000, top, 9000, bottom - top))
    return outline(tex).intersected(band).boundingRect()


def test_a_v_is_pointed_and_an_upsilon_round():
    feet = [ink(tex, top=-3).width() for tex in ("v", r"\upsilon")]
    assert feet[0] < 0.6 * feet[1]


@pytest.mark.parametrize("letter", ["f", "R", r"\mathfrak{R}", "h"])
def test_a_hat_is_narrower_than_its_letter_but_no_speck(letter):
    hat = ink(rf"\hat{{{letter}}}", bottom=ink(letter).top() - 2)
    assert maths.EM / 4 < hat.width() < 0.8 * ink(letter).width()


def test_a_sigma_is_a_large_sum_only_if_it_sums():
    assert outline(r"\Sigma_{j\le v}") == outline(r"\sum_{j\le v}")
    assert ink(r"\Sigma_{1}").height() < 0.7 * ink(r"\sum_{1}").height()


@pytest.mark.parametrize("word", [r"\sup", r"\mathrm{sup}", r"\operatorname{max}", r"\lim "])
def test_a_limit_stands_under_its_word(word):
    alone, limited = ink(word.strip()), ink(word + "_{f}")
    assert limited.width() == pytest.approx(alone.width(), abs=2)
    assert limited.bottom() > alone.bottom() + maths.EM / 2


@pytest.mark.parametrize("tex", ["v", r"\hat{f}_n"])
def test_the_shipped_formulas_are_what_the_typesetter_makes_now(tex):
    with files("erm_gui_resources").joinpath(maths.SHIPPED).open("rb") as file:
        assert zipfile.ZipFile(file).read(maths.shipped_name(tex)).decode() == maths.svg_of(tex)
