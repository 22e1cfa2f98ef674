from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from erm_gui.tabs.common.sums import worked_sum


@given(st.floats(-1, 3), st.floats(-1, 3))
def test_an_equals_sign_holds_for_the_digits_shown(first, second):
    a, sign, b, relation, total = worked_sum(first, second).replace("−", "-").split()
    assert float(total) == pytest.approx(first + second, abs=0.00051)
    assert (Decimal(a) + Decimal(sign + b) == Decimal(total)) == (relation == "=")


def test_digits_are_added_only_where_they_help():
    assert worked_sum(0.5, -0.0) == "0.500 - 0.000 = 0.500"
    assert worked_sum(0.2626, 0.1358) == "0.2626 + 0.1358 = 0.3984"
    assert worked_sum(1 / 3, 1 / 3) == r"0.333 + 0.333 \approx 0.667"
