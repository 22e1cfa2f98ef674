"""A picture carries no more than it shows."""

import base64
import re
import zlib
from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication

from erm_gui.cli import main
from erm_gui.course import bundled
from erm_gui.course.files import read_deck
from erm_gui.qt.commands import documents, points
from erm_gui.qt.dialogs.export import ExportDialog
from tests.qt.test_export import SMALL, written

pytestmark = pytest.mark.usefixtures("qapp")
STAFF = "age,salary,label\n31,48213,sick\n45,77777,well\n52,61904,sick\n28,39555,well\n"
SECRETS = re.compile("salary|sick|77777|39555")


def carried(data):
    (token,) = re.findall(rb"erm-gui-scene:([A-Za-z0-9+/]+)", data)
    return (
        zlib.decompressobj().decompress(base64.b64decode(token + b"A" * (-len(token) % 4))).decode()
    )


def run(*arguments):
    return main(["export", "--size", "320x180", *map(str, arguments)])


@pytest.fixture
def staff(tmp_path):
    (tmp_path / "staff.csv").write_text(STAFF)
    return tmp_path / "staff.csv"


def test_a_copied_picture_asks_for_its_table_and_then_comes_back(user, tmp_path):
    user.menu("Bounds")
    points.paste_table(user.window, STAFF)
    user.settle()
    user.session.set("delta", 0.01)
    user.menu("Copy the figure")
    user.settle()
    state, clipboard = user.state, QGuiApplication.clipboard()
    png = bytes(clipboard.mimeData().data("image/png").data())
    assert not clipboard.mimeData().hasFormat("image/svg+xml")
    clipboard.clear()
    assert not SECRETS.search(carried(png))
    (tmp_path / "a.png").write_bytes(png)
    documents.open_file(user.window, tmp_path / "a.png")
    assert "not the table" in user.message and "needs its table" in user.figure.headline
    points.paste_table(user.window, STAFF)
    user.settle()
    assert user.state == state and user.figure.panels


@pytest.mark.parametrize("tab", ["ERM", "Shattering", "Rademacher", "Bounds"])
def test_every_control_works_while_the_table_is_missing(user, tmp_path, staff, tab):
    assert run(tab.lower(), "--table", staff, "-o", tmp_path / "a.svg") == 0
    documents.open_file(user.window, tmp_path / "a.svg")
    for command in ("Next view", "Swap +1 and −1", "Type points", "Step") * 6:
        assert "needs its table" in user.figure.headline and not user.window.banner.details
        user.menu(command)


@pytest.mark.parametrize("ending", ["png", "svg", "pdf"])
def test_a_table_goes_into_a_picture_only_on_request(tmp_path, staff, ending, capsys):
    path, again = tmp_path / f"a.{ending}", tmp_path / "b.png"
    assert run(staff, "-o", path) == 0
    assert not SECRETS.search(carried(path.read_bytes()))
    assert run(path, "-o", again) == 1 and "--table" in capsys.readouterr().err
    assert run(path, "--table", staff, "-o", again) == 0
    assert run(staff, "-o", path, "--embed-data") == 0
    assert read_deck(path).scenes[0].state.points.second[1] == 77777


def test_the_dialog_never_remembers_to_embed(user):
    points.paste_table(user.window, STAFF)
    user.settle()
    dialog = ExportDialog(user.window, user.session, "light")
    assert dialog.embed.isVisibleTo(dialog) and not dialog.options().embed_data
    dialog.embed.setChecked(True)
    assert dialog.options().embed_data
    dialog.accept()
    assert not ExportDialog(user.window, user.session, "light").options().embed_data


def test_a_lessons_pdf_holds_no_answers(tmp_path):
    lesson = bundled.deck("lesson-1-overfitting")
    path = written(lesson, tmp_path / "a.pdf", replace(SMALL, embed_data=True))
    assert not re.search('"(answer|goal|solution|explanation|text)":', carried(path.read_bytes()))
    assert [s.state for s in read_deck(path).scenes] == [s.state for s in lesson.scenes]


@pytest.mark.parametrize("hiding", [["--no-headline", "--no-explanation"], ["--set", "revealed=0"]])
def test_an_svg_keeps_no_hidden_words(tmp_path, hiding):
    assert run("shattering", "-o", tmp_path / "a.svg", *hiding) == 0
    assert not re.search("14 of|No half-plane", (tmp_path / "a.svg").read_text())


@pytest.mark.parametrize("ending", ["csv", "tex"])
def test_numbers_are_not_exported_while_the_answer_is_hidden(tmp_path, ending, capsys):
    assert run("shattering", "-o", tmp_path / f"a.{ending}", "--set", "revealed=0") == 1
    assert "hidden answer" in capsys.readouterr().err and not [*tmp_path.iterdir()]


def test_a_folder_export_replaces_only_its_own_pages(tmp_path, capsys):
    folder = f"{tmp_path}/"
    assert run("lesson-1-overfitting", "-o", folder) == 0
    assert run("shattering", "-o", tmp_path / "30.png") == 0
    assert run("shattering", "-o", folder) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["01.png", "30.png"]
    (tmp_path / "02.png").write_bytes(b"a holiday")
    first = (tmp_path / "01.png").read_bytes()
    assert run("lesson-1-overfitting", "-o", folder) == 1 and "02.png" in capsys.readouterr().err
    assert [(tmp_path / f"0{k}.png").read_bytes() for k in (1, 2)] == [first, b"a holiday"]
