"""What is painted, read back from the pixels and from the scene's own items."""

import shutil
import subprocess

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, QPointF

from erm_gui.course import bundled
from erm_gui.course.deck import Deck
from erm_gui.figure import Axis, Bars, Curve, Figure, Panel, Points, plane
from erm_gui.figure.panels import WHOLE
from erm_gui.qt.export import Options, pictures
from erm_gui.qt.export.options import Size
from erm_gui.qt.theme import THEMES
from erm_gui.tabs import figure_of, opening
from erm_gui.theory import Box
from tests.qt.test_export import written
from tests.qt.test_gestures import scroll

pytestmark = pytest.mark.usefixtures("qapp")
SLIDE = Options(Size(1280, 720))


def painted(*panels):
    return np.asarray(pictures._pillow(pictures.image(Figure("", "", panels), SLIDE), SLIDE))


def coloured(pixels, role):
    """Return the columns and rows of the pixels in a role's colour."""
    wanted = THEMES["light"].colour(role).getRgb()[:3]
    return np.nonzero(np.abs(pixels.astype(int) - wanted).max(axis=2) < 12)[::-1]


def words_of(placed):
    return "".join(run.content for line in placed.text.lines for run in line.runs)


def tick_texts(axis):
    """Return each tick's text, by the slide pixel at its middle."""
    texts = {}
    for placed in axis.placed_texts():
        middle = axis.mapRectToScene(placed.rect).center()
        texts[middle.x() if axis.orientation == "bottom" else middle.y()] = words_of(placed)
    return texts


def value_of(text):
    text = text.replace("−", "-").replace(",", "")
    if text.endswith("%"):
        return float(text[:-1]) / 100
    plain = text.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-"))
    return float(text) if plain == text else 10.0 ** int(plain[2:])


AXES = [
    Axis(-3, 12),
    Axis(0, 0.6, percent=True),
    Axis(1.7e9, 1.7e9 + 400),
    Axis(2e-60, 9e-60),
    Axis(-4e80, 1e80),
    Axis(10, 10_000, log=True),
    Axis(1e-9, 1e12, log=True),
    Axis(3, 70, log=True),
]


@pytest.mark.parametrize("visible", [WHOLE, Box(0.31, 0.33, 0.31, 0.33)], ids=["whole", "zoomed"])
@pytest.mark.parametrize("axis", AXES, ids=lambda axis: f"{axis.low:g}")
def test_a_point_at_a_ticks_value_is_painted_beside_that_tick(axis, visible):
    painted(Panel([], axis, axis, visible=visible))
    plot = pictures.hidden_slide().plots[0]
    across, up = tick_texts(plot.axis_x), tick_texts(plot.axis_y)
    assert min(len(set(across.values())), len(set(up.values()))) >= 2
    for (column, x), (row, y) in zip(across.items(), up.items(), strict=False):
        dot = Points([(value_of(x), value_of(y))], role="user")
        columns, rows = coloured(painted(Panel([dot], axis, axis, visible=visible)), "user")
        assert (columns.mean() + 0.5, rows.mean() + 0.5) == pytest.approx((column, row), abs=1)


@pytest.mark.parametrize(
    ("visible", "label", "value_beside"),
    [
        (WHOLE, "falling  0.2", 0.2),
        (Box(0.5, 1, 0, 0.5), "falling  0.2", 0.2),
        (Box(0, 0.5, 0, 1), "falling", 0.5),
        (Box(0, 0.1, 0, 0.1), None, None),
    ],
)
def test_a_curves_last_value_is_written_only_beside_its_end(visible, label, value_beside):
    curve = Curve([0, 1], [0.8, 0.2], "falling", end_value="0.2")
    painted(Panel([curve], Axis(0, 1), Axis(0, 1), gutter=True, visible=visible))
    slide = pictures.hidden_slide()
    written = {words_of(placed): placed.rect for placed in slide.words.texts if placed.text.width}
    assert list(written) == ([label] if label else [])
    if label:
        _, value = slide.panels[0].from_slide(written[label].center())
        assert value == pytest.approx(value_beside, abs=0.01)


def test_plus_is_a_blue_disc_and_minus_an_orange_diamond():
    pixels = painted(plane([Points([(-2, 1), (2, -1)], [1, -1], size=60)]))[80:]  # below the key
    (left, top), (right, bottom) = coloured(pixels, "plus"), coloured(pixels, "minus")
    assert left.max() < 640 < right.min() and top.mean() < bottom.mean()
    fill = [len(x) / ((np.ptp(x) + 1) * (np.ptp(y) + 1)) for x, y in ((left, top), (right, bottom))]
    assert fill == pytest.approx([np.pi / 4, 0.5], abs=0.05)
    assert (right.mean() - left.mean()) / (bottom.mean() - top.mean()) == pytest.approx(2, abs=0.02)


def test_bars_and_curves_reach_their_values_and_stay_in_their_panel():
    marks = [Bars(1, 2, 0, 0.5, role="user"), Curve([-9, 9], [0.75, 0.75], width=6, role="best")]
    pixels = painted(Panel(marks, Axis(0, 4), Axis(0, 1)))
    rect = pictures.hidden_slide().panels[0].rect
    (x, y), (along, level) = coloured(pixels, "user"), coloured(pixels, "best")
    shares = (
        np.array([x.min(), x.max() + 1, along.min(), along.max()]) - rect.left()
    ) / rect.width()
    assert shares == pytest.approx([0.25, 0.5, 0, 1], abs=0.004)
    heights = (rect.bottom() - np.array([y.min(), level.mean()])) / rect.height()
    assert heights == pytest.approx([0.5, 0.75], abs=0.004) and np.ptp(level) + 1 in (5, 6)


def test_a_picture_does_not_depend_on_the_one_before():
    names = ("growth", "shattering", "bounds", "overfitting", "absolute-value", "two-delta")
    figures = [figure_of(bundled.deck(name).scenes[0].state) for name in names]
    for figure, reused in [(figure, pictures.image(figure, SLIDE)) for figure in figures]:
        pictures.hidden_slide.cache_clear()
        assert pictures.image(figure, SLIDE) == reused


@pytest.mark.parametrize("tab", ["Shattering", "Overfitting", "Selection"])
def test_the_window_shows_what_a_file_holds(user, tab):
    user.menu(tab)
    options = Options(Size(*user.canvas.size().toTuple()))
    pictures_ = pictures.image(user.figure, options), user.canvas.grab().toImage()
    file, screen = (np.asarray(pictures._pillow(p, options), dtype=int) for p in pictures_)
    blocks = (file - screen)[:600, :1000].reshape(75, 8, 125, 8, 3).mean(axis=(1, 3))
    assert np.abs(blocks).max() < 30  # the screen rounds markers and letters to whole pixels


def test_plots_are_pyqtgraphs_and_keep_their_items(user):
    user.menu("Selection")
    user.settle()
    user.canvas.placed_panels()
    before = set(user.canvas.scene().items())
    for kind in (pg.PlotItem, pg.ViewBox, pg.AxisItem, pg.PlotCurveItem, pg.BarGraphItem):
        assert any(isinstance(item, kind) and item.isVisible() for item in before)
    user.session.set("delta", 0.1)
    user.settle()
    assert user.panels and set(user.canvas.scene().items()) == before


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs another program")
def test_a_pdfs_words_can_be_selected_and_nothing_in_it_is_a_bitmap(tmp_path):
    path = written(bundled.deck("bounds"), tmp_path / "a.pdf")
    words = subprocess.run(["pdftotext", path, "-"], capture_output=True, text=True).stdout
    assert "1,000" in words and "sample size" in words and b"/Image\n" not in path.read_bytes()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs another program")
def test_a_pdf_reader_finds_no_fault_in_the_lecture(tmp_path):
    path = written(bundled.deck("lecture"), tmp_path / "a.pdf")
    assert not subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stderr


def chart(user):
    user.menu("Selection")
    user.settle()
    return user.panels[0].rect


@pytest.mark.parametrize(
    ("place", "factors"),
    [
        (lambda rect: rect.center(), (1.25**4, 1.25**4)),
        (lambda rect: QPointF(rect.center().x(), rect.bottom() + 20), (1.25**4, 1)),
        (lambda rect: QPointF(rect.left() - 20, rect.center().y()), (1, 1.25**4)),
    ],
    ids=["inside", "x axis", "y axis"],
)
def test_a_chart_zooms_on_one_axis_or_both_and_the_scene_keeps_it(user, place, factors):
    scroll(user, user.canvas.mapFromScene(place(chart(user))), 4)
    (zoom,) = user.state.chart_zooms
    assert (zoom.x_factor, zoom.y_factor) == pytest.approx(factors)
    assert Deck.from_bytes(Deck.of(user.state).to_bytes()).scenes[0].state == user.state
    assert user.figure.panels[1].visible == WHOLE
    assert "Zoomed" in user.window.status.text()
    user.menu("See all")
    assert not user.state.chart_zooms and "Zoomed" not in user.window.status.text()


def test_a_zoomed_axis_keeps_its_own_ticks_while_enough_show(user):
    user.session.jump(lambda workspace: workspace.visiting(opening("erm").replace(view="choice")))
    user.settle()
    scroll(user, user.canvas.mapFromScene(user.panels[0].rect.center()), 3)
    user.settle()
    ticks = [round(10**at) for at in user.canvas.plots[0].axis_x.texts]
    assert len(ticks) >= 3 and set(ticks) < {1, 2, 4, 8, 16, 32, 64}


def test_a_zoomed_chart_pans_with_the_pointer_and_names_do_not_zoom(user):
    middle = user.canvas.mapFromScene(chart(user).center())
    scroll(user, middle, 6)
    before = user.pixel((0, 0.2))
    user.drag(middle, middle + QPoint(40, 0))
    assert (user.pixel((0, 0.2)) - before - QPoint(40, 0)).manhattanLength() <= 3
    scroll(user, user.canvas.mapFromScene(user.panels[1].rect.center()), 2)
    assert user.state.chart_zooms[1].x_factor == 1 < user.state.chart_zooms[1].y_factor
