"""What each step of the VC proof gives away."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Any

from erm_gui.experiments.vc_proof import SAMPLES, ProofStep, proof_steps, sampled_gaps
from erm_gui.figure import Axis, Bars, Curve, Figure, Label, Mark, Panel, Role
from erm_gui.figure.text import count, plural, power_of_ten
from erm_gui.scene.class_choice import WithClass
from erm_gui.scene.controls import Ceiling, Slider
from erm_gui.scene.distribution import OnDistribution
from erm_gui.tabs.selection.best import SAMPLE_SIZE, BestOfM
from erm_gui.tabs.tab import NEW_SAMPLE, Job, Playback, View
from erm_gui.theory.arrays import Floats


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


def _table(found: list[ProofStep], title: str) -> Panel:
    """Return a row for each step, and mark the one that is known to give away the most."""
    rises = {
        row: after.log - before.log
        for row, (before, after) in enumerate(pairwise(found), 1)
        if row != 2 and _factor(before, after) != "unknown"
    }
    worst = max(rises, key=rises.__getitem__, default=None)
    marks: list[Mark] = [
        Label(0.64, 0.9, r"bound on $\Pr(\Deviation \ge t)$", "left", 0, size=22, role="muted"),
        Label(0.98, 0.9, "gives away", "left", 0, size=22, role="muted"),
        Curve((0, 1), (0.5, 0.5), width=1.5, role="muted"),
    ]
    for row, step in enumerate(found):
        role: Role = "bound" if step.kind == "exact" else "training" if row else "ink"
        style: dict[str, Any] = {"size": 26, "role": role, "stage": row + 1}
        if row == worst:
            marks.append(
                Bars(0, 1, -row - 0.42, -row + 0.42, role="alert", opacity=0.12, stage=len(found))
            )
        marks.append(Label(0.02, -row, step.name, "right", 0, size=26))
        marks.append(Label(0.64, -row, _value(step), "left", 0, **style))
        if row:
            cost = "nothing" if row == 2 else _factor(found[row - 1], step)
            marks.append(Label(0.98, -row, cost, "left", 0, **style))
    return Panel(marks, Axis(0, 1), Axis(0.4 - len(found), 1.4), kind="bare", title=title)


def draw(state: VcProof, rows: Floats) -> Figure:
    F, n = state.F, state.n
    t = max(state.t, math.sqrt(2 / n))
    found = proof_steps(F, n, t, rows)
    truth, bound = found[0], found[4]
    allowed = _number(bound.log)
    if truth.kind == "unseen":
        headline = f"A deviation of {t:.3g} or more was never seen; the proof allows {allowed}"
        explanation = f"{plural(len(rows), 'sample')} cannot measure so small a chance. "
        explanation += "“Not seen” gives only an upper limit, at 95% confidence."
    else:
        headline = f"A deviation of {t:.3g} or more has a chance near {_number(truth.log)}; "
        headline += f"the proof allows {allowed}"
        explanation = "Each step may loosen the bound. The top three rows are estimated from "
        explanation += f"{plural(len(rows), 'sample')}, and the rest computed."
    if not (exact := F.growth_is_exact or F.size == 1):
        explanation += r" An upper bound stands in for $\Growth(2\Size)$."
    title = rf"{F.title} on {state.distribution_name}, $\Size$ = {count(n)}, $t$ = {t:.3g}"
    title += r" (the proof needs $t \ge \sqrt{2/\Size}$)" if t > state.t else ""
    return Figure(
        headline,
        explanation,
        [_table(found, title)],
        formula=r"\Pr(\Deviation\ge t) \le "
        r"2\Pr(\mathrm{sup}_\Classifier\,|\TrainingError-\GhostError|\ge t/2)"
        rf" \le 4\Growth(2\Size)\,e^{{-\Size t^2/8}} \approx {_number(bound.log, tex=True)}",
        question="Which step of the VC proof gives away the most?",
        method=f"The first three rows are estimated from {plural(len(rows), 'sample')}, ± one "
        "standard error, with each deviation found to 0.1% and each gap exactly. Rows two and "
        "three are equal in truth. The union row takes the exact binomial tail of the worst "
        "labeling. Computed rows and factors are rounded to two figures. "
        "An unseen event gets its 95% upper limit, or the union row if that is lower. "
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
