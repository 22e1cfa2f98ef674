"""The examples in docstrings work as written."""

import doctest

import pytest

from erm_gui.theory import arrays, bounds
from erm_gui.theory.classes.half_planes import classifier
from erm_gui.theory.distributions import mixture
from erm_gui.theory.geometry import exact


@pytest.mark.parametrize(
    "module", [arrays, bounds, classifier, exact, mixture], ids=lambda m: m.__name__
)
def test_the_examples(module):
    outcome = doctest.testmod(module)
    assert outcome.attempted and not outcome.failed
