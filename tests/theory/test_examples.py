"""The examples in docstrings work as written."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

from erm_gui import theory

ROOT = Path(theory.__file__).parents[2]
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(Path(theory.__file__).parent.rglob("*.py"))
    if ">>>" in path.read_text("utf-8")
]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples(name):
    outcome = doctest.testmod(import_module(name))
    assert outcome.attempted and not outcome.failed


def test_a_flat_list_is_points_on_a_line_unless_it_could_be_one_point():
    F = theory.parse_class("half-planes")
    assert F.count([1, 2, 3]) == F.count([[1], [2], [3]]) == 6
    with pytest.raises(ValueError, match="write one point as"):
        F.count([1, 2])
