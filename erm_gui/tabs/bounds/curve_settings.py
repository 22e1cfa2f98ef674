"""The settings of the curves: how far they have grown, and which of them are on."""

from dataclasses import replace
from typing import Annotated, Any, Self

from erm_gui.scene.controls import Ceiling, OneOf, Slider, Toggle
from erm_gui.tabs.bounds.state import FIRST, LAST, Growing
from erm_gui.tabs.common.delta import DELTA

_CONFIDENCE = {
    "each": r"δ at each $\Size$",
    "all": r"δ for all $\Size$ at once",
    "summable": r"$\delta_\Size = 1/\Size^2$",
}


def _most_n(state: "Curves") -> Ceiling | None:
    if state.reach < state.horizon:
        return state.class_ceiling()
    return Ceiling(state.reach, r"“Grow to” (horizon), under More, sets the largest $\Size$.")


_N = Slider(
    r"Sample size, $\Size$", "How far the curves have grown.", FIRST, LAST, True, ceiling=_most_n
)
_DELTA = replace(DELTA, shown=lambda state: state.confidence != "summable")


class Curves(Growing):
    n: Annotated[int, _N] = 10_000
    delta: Annotated[float, _DELTA] = Growing.delta
    confidence: Annotated[
        str,
        OneOf(
            "Confidence",
            r"Whether a bound holds at one $\Size$ or along a whole path.",
            _CONFIDENCE,
        ),
    ] = "each"
    log: Annotated[
        bool, Toggle("Log axes", r"On log axes, $1/\sqrt{\Size}$ is a straight line.")
    ] = True

    vc: Annotated[
        bool,
        Toggle("VC bound", "By Sauer's lemma. With infinite VC dimension, the growth bound shows."),
    ] = True
    growth: Annotated[
        bool,
        Toggle("Growth bound", r"The VC bound with the growth function $\Growth(2\Size)$ itself."),
    ] = False
    finite: Annotated[
        bool,
        Toggle(
            "Finite-class bound",
            "Hoeffding's inequality and a union bound.",
            shown=lambda state: state.F.size is not None,
        ),
    ] = False
    rademacher: Annotated[
        bool, Toggle("Rademacher bound", "From the complexity on each sample's own inputs.")
    ] = True
    expected: Annotated[
        bool, Toggle("Mean Rademacher bound", "From the complexity averaged over samples.")
    ] = False
    fitted: Annotated[
        bool,
        Toggle("ERM's own gap", r"$|\TrainingError − \Risk|$ for the fitted classifier alone."),
    ] = False
    excess: Annotated[
        bool,
        Toggle("ERM's excess risk", "Its risk above the best in the class, and twice a bound."),
    ] = False

    @property
    def paths(self) -> bool:
        return self.confidence != "each"

    @property
    def measured(self) -> tuple[int, ...]:
        """The ladder, and the curves' own n if it falls between two sizes."""
        return tuple(sorted({*self.sizes, min(self.n, self.reach)}))

    @property
    def measures(self) -> tuple[str, ...]:
        """What the picture needs of each sample."""
        needs = {
            "deviation": True,
            "complexity": self.rademacher or self.expected,
            "fit": self.fitted or self.excess,
        }
        return tuple(name for name, needed in needs.items() if needed)

    def delta_at(self, n: int) -> float:
        if not self.paths:
            return self.delta
        return self.delta / (n * (n + 1)) if self.confidence == "all" else max(n, 2) ** -2.0

    def adjusted(self, name: str, value: Any) -> Self:
        """Finished curves stay finished, even if another view changes how far they reach."""
        start = self.replace(n=LAST) if self.n >= self.reach else self
        return super(Curves, start).adjusted(name, value)
