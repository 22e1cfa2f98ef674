"""The growth functions of several classes in one chart."""

from collections.abc import Sequence

from erm_gui.figure import Axis, Curve, Figure, Mark, Panel, Role
from erm_gui.figure.marks import Dash
from erm_gui.theory import HypothesisClass

STYLES: Sequence[tuple[Role, Dash]] = (
    ("ink", "solid"),
    ("bound", "dash"),
    ("rademacher", "dashdot"),
    ("best", "solid"),
    ("user", "dash"),
)


def draw_compared(classes: Sequence[HypothesisClass], end: int) -> Figure:
    sizes = range(end + 1)
    columns = {F: [F.growth(n) for n in sizes] for F in classes}
    marks: list[Mark] = []
    if all(values[-1] < 2**end for values in columns.values()):
        marks.append(Curve([0, end], [1, 2.0**end], r"$2^\Size$", role="muted", dash="dot"))
    for (F, values), (role, dash) in zip(columns.items(), STYLES, strict=False):
        label = F.name if F.growth_is_exact else f"{F.name}, at most"
        if F.growth_tex:
            label += f": ${F.growth_tex}$"
        marks.append(Curve(sizes, [float(value) for value in values], label, role=role, dash=dash))
    top = 3.0 * max(values[-1] for values in columns.values())
    x, y = Axis(0, end, r"number of points $\Size$"), Axis(1, max(top, 10), "labelings", log=True)
    return Figure(
        f"The growth functions of {len(classes)} classes",
        r"$\Growth(\Size)$ is the most labelings of any $\Size$ points. "
        r"Past the VC dimension, it falls ever further below $2^\Size$.",
        [Panel(marks, x, y, gutter=True)],
        question="Which class gives the most labelings?",
        method="A curve is exact unless it says “at most”.",
        table={"n": list(sizes)}
        | {F.name + ", at most" * (not F.growth_is_exact): values for F, values in columns.items()},
    )
