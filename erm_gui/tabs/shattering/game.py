"""The game: both halves of a proof of the VC dimension, against the app."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from erm_gui.figure import Figure, Touch
from erm_gui.figure.text import count, plural
from erm_gui.refusal import Refusal
from erm_gui.scene.class_choice import WithClass
from erm_gui.scene.points import PointSet
from erm_gui.tabs.common.editing import PointTouches, point_touches
from erm_gui.tabs.common.number_line import seen_by
from erm_gui.tabs.shattering import counts, paging, searches
from erm_gui.tabs.shattering.canvas import canvas
from erm_gui.tabs.shattering.proofs import Proof, in_words, prove
from erm_gui.tabs.tab import Action, Job, View
from erm_gui.theory import HOME, HypothesisClass, Obstruction
from erm_gui.theory.arrays import Signs

_MOST_PLACED = paging.MOST_IN_GALLERY - 1
_NO_POINTS = PointSet(origin="app")
Turn = Literal["place", "challenged", "label", "checked", "conceded"]
_FIRST_HALF = ("place", "challenged")


class Game(WithClass):
    """The student has `placed` points, and then gives the app's points the labels `guess`."""

    placed: PointSet = _NO_POINTS
    turn: Turn = "place"
    guess: Annotated[int, Field(ge=0, lt=2 ** (_MOST_PLACED + 1))] = 0  # as `paging` codes it
    task = "shatter"

    @property
    def uses_seed(self) -> bool:
        return False

    def placing(self, points: PointSet) -> Self:
        if len(points) > max(_MOST_PLACED, len(self.placed)):
            raise Refusal(f"The game stops at {_MOST_PLACED} points.")
        return self.replace(placed=points, turn="place")


@dataclass(frozen=True)
class Position:
    points: PointSet  # on show, with their labels
    proof: Proof | None = None
    is_shattered: bool = False  # these points
    has_lower_bound: bool = False  # the student's own points are shattered


def hardest(F: HypothesisClass, points: PointSet) -> Signs:
    """Return an impossible labeling if any, and of those the one that most parts near points."""
    n, places = len(points), points.places
    codes = np.array(paging.listed(F, places, "impossible") or range(2**n))
    labelings = paging.labels_of(codes, n).astype(float)
    apart = np.linalg.norm(points.X[:, None] - points.X, axis=2) / (
        points.box.right - points.box.left
    )
    agreement = ((labelings @ (1 / (apart**2 + 1e-4))) * labelings).sum(axis=1)
    return labelings[agreement.round(6).argmin()].astype(np.int8)


def compute(
    F: HypothesisClass, placed: PointSet, turn: Turn, guess: int, seed: int
) -> Iterator[Position | None]:
    if len(placed) > _MOST_PLACED:
        raise Refusal(f"the game stops at {_MOST_PLACED} points")
    if turn == "place" or not len(placed):
        yield Position(placed)
        return
    points = seen_by(F, placed)
    has_lower_bound = is_shattered = F.shatters(points.X)
    if turn != "challenged":
        best = (yield from searches.steps_of(searches.at_size, F, len(placed) + 1, seed))[-1]
        labels = paging.labels_of(guess, len(best.X))
        points, is_shattered = PointSet.of(best.X, labels, frame=HOME), best.is_shattered
    if turn in ("challenged", "conceded"):
        points = points.holding(points.X, hardest(F, points))
    proof = None if turn == "label" else prove(F, points, points.y, points.box)
    yield Position(points, proof, is_shattered, has_lower_bound)


def _texts(state: Game, now: Position) -> tuple[str, str]:
    F, n, d = state.F, len(now.points), len(state.placed)
    if state.turn == "place" or not d:
        return (
            f"Your move: place as many points as you can shatter with {F.name}",
            "Then the app picks the hardest labeling. You win if the class can give it.",
        )
    if now.proof is None:
        return (
            f"The app has placed {n} points: find a labeling that is impossible",
            "Click a point to flip its label, and then check.",
        )
    verdict, is_impossible = in_words(F, now.points, now.proof), isinstance(now.proof, Obstruction)
    if state.turn == "challenged" and is_impossible:
        return (
            "The app wins: it found an impossible labeling",
            f"{verdict} Move a point, or remove one.",
        )
    if state.turn == "challenged":
        return (
            f"You win: the VC dimension is at least {d}",
            f"This is the app's hardest labeling. {verdict} All {count(2**d)} are possible.",
        )
    if state.turn == "conceded" and now.is_shattered:
        return (
            f"You are right: these {n} points are shattered",
            f"So the VC dimension is at least {n}. Play again with more points.",
        )
    if state.turn == "conceded":
        return "The app wins: this labeling is impossible", verdict
    if not is_impossible:
        return "That labeling is possible: try another", verdict
    goal = f"the VC dimension is {d}" if now.has_lower_bound else f"the VC dimension is below {n}"
    return (
        f"You win: these {n} points are not shattered",
        f"{verdict} To prove that {goal}, you must win on every set of {n}.",
    )


def draw(state: Game, now: Position) -> Figure:
    headline, explanation = _texts(state, now)
    is_first_half = state.turn in _FIRST_HALF or not len(state.placed)
    is_labelled = now.proof is not None or not is_first_half
    panel = canvas(
        state.F,
        now.points,
        now.proof,
        touches=_PLACING if is_first_half else _labelling(now.points),
        labelled=is_labelled,
        named=True,
        title=""
        if is_labelled
        else f"Your {plural(len(now.points), 'point')}"
        if len(now.points)
        else " ",
    )
    table = {"x": now.points.first, "y": now.points.second, "label": now.points.labels}
    return Figure(
        headline,
        explanation,
        [panel],
        formula=counts.definition(state.F),
        question=headline if now.proof is None else "Is this labeling possible?",
        method="Verdicts are exact. The hardest labeling is an impossible one if there is any, "
        "and otherwise the one that most often parts near neighbours.",
        table=table if len(now.points) else {"points": [0]},
    )


_PLACING = point_touches(
    lambda state: state.placed, Game.placing, on_line=lambda state: state.F.on_line
).unlabelled()


def _labelling(shown: PointSet) -> PointTouches:
    code = paging.code_of(shown.y)
    flip = Touch(
        "Click to flip the label.",
        click=lambda state, gesture: state.replace(guess=code ^ 1 << gesture.index, turn="label"),
    )
    return PointTouches(flip)


def _button(label: str, tip: str, turns: tuple[Turn, ...], **changes: object) -> Action:
    return Action(label, tip, lambda s: s.replace(**changes), shown=lambda s: s.turn in turns)


_SECOND_HALF: tuple[Turn, ...] = ("label", "checked", "conceded")
VIEW = View(
    "The game",
    Game,
    lambda s: Job.of(compute, s.F, s.placed, s.turn, s.guess, s.seed),
    draw,
    controls=(
        "hypothesis",
        Action(
            "Pick the hardest labeling",
            "Let the app look for a labeling that the class cannot give your points.",
            lambda state: state.replace(turn="challenged"),
            shown=lambda state: state.turn == "place" and len(state.placed) > 0,
        ),
        _button(
            "Go on to one more point",
            "The app places one point more than you did, and you look for an impossible labeling.",
            ("challenged",),
            turn="label",
            guess=0,
        ),
        _button(
            "Check my labeling",
            "See whether it is impossible.",
            ("label", "checked"),
            turn="checked",
        ),
        _button(
            "None is impossible",
            "Claim that the app's points are shattered. If they are not, it shows why.",
            ("label", "checked"),
            turn="conceded",
        ),
        Action(
            "Other points",
            "Let the app place its points afresh.",
            lambda state: state.replace(seed=state.next_seed, turn="label", guess=0),
            shown=lambda state: state.turn in _SECOND_HALF,
        ),
        _button("Back to my points", "Return to the first half.", _SECOND_HALF, turn="place"),
        Action("Start again", "Clear your points.", lambda state: state.placing(_NO_POINTS)),
    ),
)
