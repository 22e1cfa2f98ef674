"""Sign patterns, against a nearest-point search for each labeling and against Cover's count."""

from itertools import product

import numpy as np
import pytest

from erm_gui.theory import parse_class
from erm_gui.theory.geometry import lifted


@pytest.mark.parametrize("digits", [0, 8, 15, 17, 40, 400])
def test_ties_and_near_ties_agree_with_a_search_for_each_labeling(digits):
    rng = np.random.default_rng(digits)
    for n, width, rank in rng.integers(1, 8, (25, 3)):
        tied = rng.integers(-1, 2, (n, rank)) @ rng.integers(-2, 3, (rank, width))
        nudges = rng.integers(-1, 2, tied.shape) * (rng.random(tied.shape) < 0.2)
        vectors = tied.astype(object) * 10**digits + nudges
        vectors[~(vectors != 0).any(axis=1), 0] = 1
        signed = (vectors * np.array(y[::-1])[:, None] for y in product((-1, 1), repeat=n))
        wanted = [code for code, rows in enumerate(signed) if lifted.separate(rows.tolist())[0]]
        assert lifted.sign_codes(vectors).tolist() == wanted


@pytest.mark.parametrize("degree", range(1, 7))
def test_sixteen_points_with_long_decimals(degree):
    F, X = parse_class(f"polynomials({degree})"), np.random.default_rng(0).normal(size=(16, 2))
    assert F.count(X) == F.growth(16)
    # Along a line, a polynomial gives the labelings that change sign at most `degree` times.
    in_line = np.sort(X[:, [0, 0]], axis=0)
    changes = np.count_nonzero(np.diff([*product((-1, 1), repeat=16)]), axis=1)
    assert F.count(in_line) == np.sum(changes <= degree)
    assert np.count_nonzero(np.diff(F.labelings(in_line)), axis=1).max() == degree
