import re

import pytest

from erm_gui.refusal import Refusal
from erm_gui.tabs import figure_of, opening

STATE = opening("erm").replace(view="argument")


@pytest.mark.parametrize("minimiser", ["quarter", "hinge"])
def test_the_optimisation_error_caps_the_middle_term(minimiser):
    middles = []
    for seed in range(12):
        state = STATE.replace(minimiser=minimiser, seed=seed, n=1 + 7 * seed)
        figure, exact = figure_of(state), figure_of(state.replace(minimiser="exact")).table
        values, ceilings = figure.table["value"], figure.table["at most"]
        assert all(v <= c + 1e-9 for v, c in zip(values, ceilings, strict=True))
        assert ceilings[1] == pytest.approx(values[1] - exact["value"][1])
        assert ceilings[3] == pytest.approx(exact["at most"][3] + ceilings[1])
        fit, least = map(float, re.findall(r"\d\.\d+", figure.explanation))
        assert fit - least == pytest.approx(ceilings[1], abs=1.1e-3)
        middles.append(values[1])
    assert max(middles) > 0


def test_the_hinge_fit_is_for_half_planes_alone():
    state = STATE.replace(minimiser="hinge")
    assert state.adjusted("hypothesis", "rectangles").minimiser == "exact"
    with pytest.raises(Refusal, match="not available for"):
        figure_of(state.replace(hypothesis="rectangles"))
