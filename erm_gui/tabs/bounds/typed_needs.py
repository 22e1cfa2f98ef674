"""How many samples a typed VC dimension or class size demands, agnostic and realisable."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from erm_gui.figure import Figure
from erm_gui.figure.text import count
from erm_gui.tabs.bounds.guarantees import FINITE, VC
from erm_gui.tabs.bounds.needs import Need, chart
from erm_gui.tabs.bounds.state import Growing
from erm_gui.theory import bounds

_Bound = Callable[[int, int, float], float]


class _Given(NamedTuple):
    name: str  # with a place for the number
    agnostic: _Bound
    realisable: _Bound
    agnostic_tex: str
    realisable_tex: str


_GIVEN = {
    "vc": _Given(
        "VC dimension {}",
        bounds.vc_sauer,
        bounds.realisable_vc,
        VC.tex,
        r"(2/\Size)[\VcDimension\log_2(2e\Size/\VcDimension)+\log_2(2/\delta)]",
    ),
    "size": _Given(
        "A class of size {}",
        bounds.finite_class,
        bounds.realisable_finite,
        FINITE.tex,
        r"\log(M/\delta)/\Size",
    ),
}


class Answers(NamedTuple):
    given: str
    number: int
    epsilon: float
    deviation: int  # the least n for Δₙ < ε
    excess: int  # for 2Δₙ < ε
    realisable: int


def compute(given: str, number: int, epsilon: float, delta: float) -> Iterator[Answers]:
    def least(bound: _Bound, target: float) -> int:
        n = bounds.least_n(lambda n: bound(n, number, delta), target, most=10**15)
        assert n  # the settings' ranges keep it below 10¹³
        return n

    kind = _GIVEN[given]
    agnostic = least(kind.agnostic, epsilon), least(kind.agnostic, epsilon / 2)
    yield Answers(given, number, epsilon, *agnostic, least(kind.realisable, epsilon))


def draw(state: Growing, found: Answers) -> Figure:
    kind = _GIVEN[found.given]
    name = kind.name.format(count(found.number))
    rows = [
        Need("agnostic: every gap", "bound", found.deviation, "exact"),
        Need("agnostic: ERM's excess risk", "bound", found.excess, "exact"),
        Need("realisable: ERM's risk", "best", found.realisable, "exact"),
    ]
    setting = rf"$\varepsilon$ = {found.epsilon:g}, with $\delta$ = {state.delta:g}"
    return Figure(
        f"{name}: {rows[0].text} points suffice, or {rows[2].text} if realisable",
        r"The first number brings every gap between training error and risk below $\varepsilon$. "
        r"If some classifier in the class is always right, the second does so for ERM's risk. "
        "Excess risk is over the best in the class.",
        [chart(state, rows, f"Points that bring each below {setting}")],
        formula=rf"\Deviation \le {kind.agnostic_tex} \qquad "
        rf"\text{{realisable: }}\Risk(\Erm) \le {kind.realisable_tex}",
        question=f"{name}: how many points suffice?",
        method=r"Each is the first $\Size$ at which its bound is below ε, for any distribution and "
        r"with chance at least 1 − δ. Fewer points may do. The second asks for $2\Deviation$ < ε. "
        "The realisable bound holds only for classifiers with no training error.",
        table={
            "case": ["agnostic", "agnostic", "realisable"],
            "epsilon bounds": ["the deviation", "ERM's excess risk", "ERM's risk"],
            "n": [row.n for row in rows],
        },
    )
