"""ERM, the best in the class and Bayes on one sample, and a line to challenge them with."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from erm_gui.experiments.risks import best_in_class
from erm_gui.figure import Axis, Bars, Figure, Label, Mark, Panel, Role
from erm_gui.figure.text import decimal, percent, plural
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.marks import bayes_boundary, shaded
from erm_gui.tabs.erm import fits
from erm_gui.tabs.erm.fits import Sample, Scored
from erm_gui.tabs.erm.state import GROW, PUT_AWAY, RESAMPLE
from erm_gui.tabs.erm.your_line import FLIP, WithLine, line_marks
from erm_gui.tabs.tab import Job, View
from erm_gui.theory import GaussianMixture, HypothesisClass


@dataclass(frozen=True)
class Fitted:
    sample: Sample
    erm: Scored | None = None  # None without points
    best: Scored | None = None  # None for a class that cannot find it
    bayes: Scored | None = None


class _Row(NamedTuple):
    name: str
    symbol: str
    role: Role
    score: Scored
    stage: int


def compute(
    points: PointSet | None, P: GaussianMixture, F: HypothesisClass, n: int, seed: int
) -> Iterator[Fitted | None]:
    sample = Sample.of(points, P, n, seed)
    if not len(sample):
        yield Fitted(sample)
        return
    erm = sample.scored(F.fit(sample.X, sample.y))
    yield None
    if erm.risk is None:
        yield Fitted(replace(sample, P=None), erm)
        return
    best = sample.scored(best_in_class(F, P)) if "deviation" in F.limits else None
    best = best and _no_worse(best, erm)
    yield Fitted(sample, erm, best, _no_worse(sample.scored(P.bayes), best or erm))


def _no_worse(score: Scored, rival: Scored) -> Scored:
    """Keep two true risks in their proved order, which errors of 10⁻⁵ could reverse in a tie."""
    return replace(score, risk=min(score.risk or 0.0, rival.risk or 0.0))


def draw(state: WithLine, found: Fitted) -> Figure:
    sample, erm, best, bayes = found.sample, found.erm, found.best, found.bayes
    if erm is None:
        return fits.nothing_to_fit(state.placed)
    rows = [_Row("ERM", r"\Erm", "ink", erm, 1)]
    under: list[Mark] = [shaded(erm.rings, width=3, label="ERM", stage=1)]
    over: list[Mark] = []
    if best:
        rows.append(_Row("Best in class", r"\BestInClass", "best", best, 2))
        under.append(fits.best_boundary(best.rings, "best in class", stage=2))
    if bayes:
        rows.append(_Row("Bayes", r"\BayesRule", "muted", bayes, 3))
        under.append(bayes_boundary(bayes.rings, label="Bayes", stage=3))
    yours = sample.scored(state.your_line) if state.challenge else None
    if yours:
        rows.append(_Row("Your line", "", "user", yours, 0))
        line, over = line_marks(state, yours.rings)
        under += line

    table = {
        "classifier": [row.name for row in rows],
        "errors": [row.score.errors for row in rows],
        "training error": [row.score.training for row in rows],
    }
    return Figure(
        _headline(len(sample), erm, yours),
        _explanation(state, found),
        [fits.sample_plane(state, sample, under, over, weight=1.5), _scores(rows)],
        formula=_formula(found, erm),
        question=f"How few errors can one {state.F.member} make on this sample?",
        method="ERM and the training errors are exact. "
        + (
            "True risks are computed, not sampled, to within 0.00001." if bayes else _no_risk(state)
        ),
        table=table | ({"true risk": [row.score.risk for row in rows]} if bayes else {}),
    )


def _headline(n: int, erm: Scored, yours: Scored | None) -> str:
    tally = f"{plural(erm.errors, 'error')} on {plural(n, 'point')}"
    if yours and yours.errors < erm.errors:
        return f"Your line beats ERM's {tally}, from outside the class"
    if yours and yours.errors == erm.errors:
        return f"Your line ties with ERM: {tally}"
    if erm.risk is None:
        return f"ERM makes {tally}"
    training, true = percent(erm.training, 1), percent(erm.risk, 1)
    return f"ERM errs on {training} of its sample, and on {true} of new points"


def _no_risk(state: WithLine) -> str:
    unknown = "This classifier's true risk has no formula here, so it is not computed."
    return unknown if state.sampling else fits.NO_TRUE_RISK


def _explanation(state: WithLine, found: Fitted) -> str:
    if found.bayes is None:
        return _no_risk(state)
    fewest = f"No {state.F.member} makes fewer training errors than ERM."
    if state.F.memorises:
        return (
            "Among all functions, this ERM copies the sample's labels, and is constant elsewhere."
        )
    if found.best is None:
        return f"{fewest} The one with the least true risk is not computed."
    if state.challenge and state.F.linear:
        return f"{fewest} Drag your line and try: you can win only on true risk."
    return f"{fewest} On true risk, ERM cannot beat the best one."


def _formula(found: Fitted, erm: Scored) -> str:
    least = r"\min_{\Classifier\in\Class}\TrainingError(\Classifier)"
    training = rf"\TrainingError(\Erm) = {least} = {decimal(erm.training)}"
    risks = [
        f"{name} = {decimal(score.risk)}"
        for name, score in [
            (r"\Risk(\Erm)", erm),
            (r"\Risk(\BestInClass)", found.best),
            (r"\BayesRisk", found.bayes),
        ]
        if score and score.risk is not None
    ]
    return r" \qquad ".join([training, r" \ge ".join(risks)]) if risks else training


def _scores(rows: list[_Row]) -> Panel:
    """Return a row of bars for each classifier: its training error, and its true risk if any."""
    columns: list[tuple[str, Role]] = [("training error", "training")]
    if rows[0].score.risk is not None:
        columns.append(("true risk", "ink"))
    longest = max(max(row.score.training, row.score.risk or 0) for row in rows)
    scale, top = 0.58 / max(0.6, longest), 2 + len(rows) / 2
    marks: list[Mark] = [
        Label(j, top + 0.27, caption, "right", 0, role=colour)
        for j, (caption, colour) in enumerate(columns)
    ]
    for i, (name, symbol, role, score, stage) in enumerate(rows):
        y = top - i - 0.72
        title = f"{name}  ${symbol}$" if symbol else name
        marks.append(Label(0, y + 0.44, title, "right", 0, bold=True, role=role))
        for j, (_, colour) in enumerate(columns):
            value = (score.risk or 0.0) if j else score.training
            shown = max(stage, j)  # the true risk of the user's line is an answer too
            text = percent(value, 1) if len(columns) == 2 else plural(score.errors, "error")
            end = j + max(scale * value, 0.008)
            marks += [
                Bars(j, end, y - 0.14, y + 0.14, role=colour, stage=shown),
                Label(end, y, text, "right", role=colour, stage=shown),
            ]
    return Panel(marks, Axis(0, 2 if len(columns) == 2 else 1.1), Axis(0.05, 4.45), kind="bare")


VIEW = View(
    "Three classifiers",
    WithLine,
    lambda s: Job.of(compute, s.points, s.P, s.F, s.n, s.seed),
    draw,
    controls=("distribution", "hypothesis", "n", RESAMPLE, "challenge", PUT_AWAY),
    more=(FLIP, "noise", "blobs"),
    playback=GROW,
)
