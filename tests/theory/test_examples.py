"""The examples in docstrings work as written."""

import doctest
import re
from functools import cached_property
from importlib import import_module
from pathlib import Path

import pytest

from erm_gui import notebook, theory

ROOT = Path(theory.__file__).parents[2]
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in [*sorted(Path(theory.__file__).parent.rglob("*.py")), ROOT / "erm_gui/notebook.py"]
    if ">>>" in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples(name, qapp, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testmod(import_module(name))
    assert outcome.attempted and not outcome.failed


def test_each_function_and_method_that_the_manual_names_has_an_example():
    page = (ROOT / "docs/theory.md").read_text("utf-8")
    named = set(re.findall(r"(\w+)[(`]", page))
    owners = notebook.Picture, theory, theory.bounds, theory.HypothesisClass
    owners += theory.Classifier, theory.GaussianMixture, theory.Population
    found = [
        (name, item)
        for owner in owners
        for name, item in vars(owner).items()
        if name in named and (callable(item) or isinstance(item, property | cached_property))
    ]
    assert len(found) > 30
    assert [
        name
        for name, item in [*found, ("show", notebook.show)]
        if ">>>" not in (item.__doc__ or "")
    ] == []


def test_a_flat_list_is_points_on_a_line_unless_it_could_be_one_point():
    F = theory.parse_class("half-planes")
    assert F.count([1, 2, 3]) == F.count([[1], [2], [3]]) == 6
    with pytest.raises(ValueError, match="write one point as"):
        F.count([1, 2])
