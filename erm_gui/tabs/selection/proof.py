"""What each step of the VC proof gives away, on a log scale."""

import math
from dataclasses import replace
from typing import Annotated, Literal

from erm_gui.experiments.vc_proof import SAMPLES, ProofStep, proof_steps, sampled_gaps
from erm_gui.figure import Axis, Bars, Curve, Figure, Label, Mark, Panel, Points, Role, categories
from erm_gui.figure.text import count, plural, power_of_ten
from erm_gui.scene.class_choice import WithClass
from erm_gui.scene.controls import Ceiling, Slider
from erm_gui.scene.distribution import OnDistribution
from erm_gui.tabs.selection.best import SAMPLE_SIZE, BestOfM
from erm_gui.tabs.tab import NEW_SAMPLE, Job, Playback, View
from erm_gui.theory.arrays import Floats
from erm_gui.theory.selection import counted_bounds


def _most_n(state: "VcProof") -> Ceiling:
    F = state.F
    most = min(F.limits.get("fit", 0) // 2, F.limits.get("deviation", 0))
    return Ceiling(most, f"For {F.name}, a sample and its ghost stop at {most:,} each.")


class VcProof(WithClass, OnDistribution):
    n: Annotated[int, replace(SAMPLE_SIZE, ceiling=_most_n)] = BestOfM.n
    t: Annotated[
        float, Slider("Deviation, t", "The deviation whose chance is bounded.", 0.05, 1, decimals=2)
    ] = 0.18
    task = "deviation"


def _number(log: float, tex: bool = False) -> str:
    """Write 10 to the power `log`, to two figures."""
    if -4 <= log < 6:
        text = f"{float(f'{10**log:.2g}'):,.7g}"
        return text.replace(",", "{,}") if tex else text
    mantissa, carry = f"{10 ** (log % 1):.1e}".split("e")
    power = math.floor(log) + int(carry)
    return rf"{mantissa} \times 10^{{{power}}}" if tex else f"{mantissa}×{_power(power)}"


def _power(exponent: int) -> str:
    return power_of_ten(exponent) if exponent else "1"


def _value(step: ProofStep) -> str:
    if step.kind == "unseen":
        return f"not seen: ≤ {_number(step.log)}"
    if step.error:
        places = 1 - math.floor(math.log10(step.error * 3))
        return f"{10**step.log:.{places}f} ± {step.error:.{places}f}"
    return ("≈ " if step.kind == "estimated" else "") + _number(step.log)


def _factor(before: ProofStep, after: ProofStep) -> str:
    """Say how many times larger a bound has become, as far as the samples can tell."""
    rise = after.log - before.log
    if after.kind == "unseen" or (before.kind == "unseen" and rise <= 0):
        return "unknown"
    sign = {"exact": "", "estimated": "≈ ", "unseen": "> "}[before.kind]
    return sign + (f"{_number(rise)}×" if rise < 6 else _number(rise))


def _ladder(found: list[ProofStep], ceiling: float, title: str) -> Panel:
    """Return a row for each step, on an axis of base-10 logarithms that reaches `ceiling`."""
    low, high = min(-4, 4 * math.floor(min(step.log for step in found) / 4)), math.ceil(ceiling)
    span = high - low
    stride = next(s for s in (1, 2, 5, 10, 20, 50, 100, 200) if span / s <= 8)
    ticks = {float(e): _power(e) for e in range(low, high + 1) if e % stride == 0}
    edge, right, last = high + 0.25 * span, high + 0.56 * span, len(found) - 1
    marks: list[Mark] = [
        Bars(0, edge, -0.5, last + 1.2, role="muted", opacity=0.1),
        Label(edge / 2, last + 0.8, "says nothing", "centre", role="muted"),
        Label(right, last + 0.8, "gives away", "left", gap=0, bold=True),
    ]
    for row, step in enumerate(found):
        y, stage, before = last - row, row + 1, found[max(row - 1, 0)]
        role: Role = "bound" if step.kind == "exact" else "training" if row else "ink"
        shape: Literal["ring", "disc"] = "ring" if step.kind == "unseen" else "disc"
        if row:
            cost = "nothing" if row == 2 else _factor(before, step)
            marks += [
                Curve([before.log] * 2, [y + 1, y], role="muted", width=1, stage=stage),
                Bars(
                    before.log,
                    step.log,
                    y - 0.22,
                    y + 0.22,
                    role=role,
                    opacity=0 if cost == "unknown" else 0.35,
                    stage=stage,
                ),
                Label(right, y, cost, "left", gap=0, role=role, stage=stage),
            ]
        marks += [
            Points([(step.log, y)], size=16, shape=shape, role=role, stage=stage),
            Label(max(step.log, before.log), y, _value(step), "right", 14, role=role, stage=stage),
        ]
    return Panel(
        marks,
        Axis(
            low,
            right,
            r"bound on $\Pr(\Deviation \ge t)$, on a log scale",
            ticks=ticks,
            written=_number,
        ),
        categories(-0.5, last + 1.2, {last - row: step.name for row, step in enumerate(found)}),
        title=title,
    )


def draw(state: VcProof, rows: Floats) -> Figure:
    F, n = state.F, state.n
    t = max(state.t, math.sqrt(2 / n))
    found = proof_steps(F, n, t, rows)
    truth, bound = found[0], found[4]
    allowed = _number(bound.log)
    if truth.kind == "unseen":
        headline = f"A deviation of {t:.3g} or more was never seen; the proof allows {allowed}"
        explanation = f"{plural(len(rows), 'sample')} cannot measure so small a chance. "
        explanation += "A ring is only an upper limit, at 95% confidence."
    else:
        headline = f"A deviation of {t:.3g} or more has a chance near {_number(truth.log)}; "
        headline += f"the proof allows {allowed}"
        explanation = "Each step may loosen the bound. The top three rows are estimated from "
        explanation += f"{plural(len(rows), 'sample')}, and the rest computed."
    if not (exact := F.growth_is_exact or F.size == 1):
        explanation += r" An upper bound stands in for $\Growth(2\Size)$."
    ceiling = max(log or 0 for log in counted_bounds(F, n, math.sqrt(2 / n)))
    title = rf"{F.title} on {state.distribution_name}, $\Size$ = {count(n)}, $t$ = {t:.3g}"
    title += r" (the proof needs $t \ge \sqrt{2/\Size}$)" if t > state.t else ""
    return Figure(
        headline,
        explanation,
        [_ladder(found, ceiling, title)],
        formula=r"\Pr(\Deviation\ge t) \le "
        r"2\Pr(\mathrm{sup}_\Classifier\,|\TrainingError-\GhostError|\ge t/2)"
        rf" \le 4\Growth(2\Size)\,e^{{-\Size t^2/8}} \approx {_number(bound.log, tex=True)}",
        question="Which step of the VC proof gives away the most?",
        method=f"The first three rows are estimated from {plural(len(rows), 'sample')}, ± one "
        "standard error, with each deviation found to 0.1% and each gap exactly. Rows two and "
        "three are equal in truth. The union row takes the exact binomial tail of the worst "
        "labeling. Computed rows and factors are rounded to two figures. "
        "A ring is the 95% upper limit for an unseen event, or the union row if that is lower. "
        + r"$\Growth(2\Size)$ is "
        + ("exact." if exact else "replaced by an upper bound."),
        table={
            "step": [step.name for step in found],
            "log10_bound": [step.log for step in found],
            "kind": [step.kind for step in found],
            "standard_error": [step.error for step in found],
        },
        progress=len(rows) / SAMPLES,
    )


def _deviations(state: VcProof) -> list[float]:
    return [k / 100 for k in range(max(5, math.ceil(100 * math.sqrt(2 / state.n))), 101)]


VIEW = View(
    "The VC proof",
    VcProof,
    lambda state: Job.of(sampled_gaps, state.F, state.P, state.n, state.seed),
    draw,
    controls=("t", "n", "hypothesis", "distribution", NEW_SAMPLE),
    more=("noise",),
    playback=Playback("t", _deviations, seconds=0.25),
)
