"""The examples in the manual work as written."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from erm_gui.cli import main
from erm_gui.course.deck import Deck

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def example(page, language):
    return re.search(
        rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL
    )[1]


def test_the_notebook_example():
    outcome = doctest.testfile(
        str(ROOT / "docs/theory.md"), module_relative=False, encoding="utf-8"
    )
    assert outcome.attempted > 10 and not outcome.failed


def test_the_export_commands(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in example("export.md", "sh").splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
    assert len(list(tmp_path.iterdir())) == 10


def test_the_stored_format_example():
    assert len(Deck.from_bytes(example("formats.md", "json").encode()).scenes) == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
