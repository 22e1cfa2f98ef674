from fractions import Fraction

from erm_gui.tabs.common.marks import rings_of, shaded
from erm_gui.theory.classes.sine import Wave


def test_close_stripes_keep_their_tints_and_lose_their_edges():
    slow, fast = (shaded(rings_of(Wave(Fraction(half_turns)))) for half_turns in (2, 30))
    assert slow.edge and not fast.edge
    assert fast.opacity == slow.opacity and len(fast.rings) > len(slow.rings)
