"""What a tab is: views, each with its own settings and pure functions over them."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar, TypeVarTuple

from erm_gui.figure import Figure
from erm_gui.figure.notation import notated
from erm_gui.figure.own_words import require_affordable, without_hidden, worded
from erm_gui.figure.reveal import concealed
from erm_gui.figure.symbols import Notation, notes
from erm_gui.figure.zoom import zoomed
from erm_gui.refusal import Refusal
from erm_gui.scene.controls import OneOf
from erm_gui.scene.points import PointSet, missing_table
from erm_gui.scene.state import State, TabSettings

S = TypeVar("S", bound=State)
Inputs = TypeVarTuple("Inputs")


@dataclass(frozen=True)
class Playback:
    """Play steps one field through rising values, waiting for each figure to be complete."""

    field: str
    steps: Callable[[Any], Sequence[float]]  # of the state
    seconds: float = 0.1  # for each step
    autoplay: bool = False  # when the tab is first opened

    def next(self, state: State) -> State | None:
        """Return the state one step on, or None at the end."""
        now = state.settings[self.field]
        later = next((value for value in self.steps(state) if value > now), None)
        return None if later is None else state.replace(**{self.field: later})

    def rewound(self, state: State) -> State:
        return state.replace(**{self.field: self.steps(state)[0]})

    def has_more(self, state: State) -> bool:
        return any(value > state.settings[self.field] for value in self.steps(state))

    def ended(self, state: State) -> State:
        """Return the state at which playing on from this one stops."""
        last = max([*self.steps(state), state.settings[self.field]])
        return state.replace(**{self.field: last})


@dataclass(frozen=True)
class Action:
    """A button. It may raise Refusal to say why it refuses."""

    label: str
    help: str
    apply: Callable[[Any], Any]  # state -> state
    plays: Playback | None = None  # starts after the click
    shown: Callable[[Any], bool] | None = None


@dataclass(frozen=True)
class Buttons:
    """Actions that share a row or a small grid."""

    actions: Sequence[Action]
    label: str = ""
    columns: int = 2


NEW_SAMPLE = Action(
    "New sample",
    "Draw again with the next seed.",
    lambda state: state.replace(seed=state.next_seed),
)


CAN_WAIT = object()  # yielded before work that need not keep up with a drag


class Job(NamedTuple):
    """One computation. Equal jobs have equal results, so it reruns only when an input changes.

    `compute` is a generator of ever more complete, immutable results. It may yield None just to be
    cancellable, and raise Refusal to say why it cannot answer.
    """

    compute: Callable[..., Iterator[Any]]
    inputs: tuple[Hashable, ...]

    @classmethod
    def of(cls, compute: Callable[[*Inputs], Iterator[Any]], *inputs: *Inputs) -> "Job":
        return cls(compute, inputs)

    def results(self, pause: Callable[[], None] = lambda: None) -> Iterator[Any]:
        for result in self.compute(*self.inputs):
            if result is CAN_WAIT:
                pause()
            yield None if result is CAN_WAIT else result


class TableNeeded(Refusal):
    """The scene comes from a picture that left its table out."""


def _without_its_table() -> Iterator[Any]:
    raise TableNeeded("the picture was drawn from a table, and does not hold it")


@dataclass(frozen=True)
class View(Generic[S]):
    """One picture that makes one point."""

    caption: str
    state: type[S]  # declares its settings
    computation: Callable[[S], Job]
    draw: Callable[[S, Any], Figure]  # (state, result)
    _: KW_ONLY
    controls: Sequence[str | Action | Buttons] = ()  # names of settings, and buttons; about six
    more: Sequence[str | Action | Buttons] = ()  # folded away
    playback: Playback | None = None
    offered: Callable[[State], bool] = lambda state: True  # asked of a scene in any of the views

    def job(self, state: S) -> Job:
        return Job.of(_without_its_table) if missing_table(state) else self.computation(state)

    def figure(self, state: S, result: Any, notation: Notation | None = None) -> Figure:
        """Draw, spell the symbols, add the user's words, zoom, and hide what is to be hidden."""
        notation = notation or notes()
        figure = zoomed(worded(notated(self.draw(state, result), notation), state, notation), state)
        if state.revealed is not None:
            figure = concealed(figure, state.revealed)
        return without_hidden(figure, state)


@dataclass(frozen=True)
class Tab:
    name: str  # as files store it
    views: Mapping[str, View]  # by their stored names; the tab opens on the first
    take_points: Callable[[Any, PointSet], Any] | None = None  # it may raise Refusal to refuse
    give_points: Callable[[Any], PointSet] | None = None  # the points on show, to type or save
    takes_tables: bool = True  # or else only points in the units of its distribution

    @cached_property
    def settings(self) -> TabSettings:
        choice = OneOf(
            "View",
            "What to show.",
            {name: view.caption for name, view in self.views.items()},
            offered=lambda state, name: self.views[name].offered(state),
        )
        kinds = {name: view.state for name, view in self.views.items()}
        return TabSettings(self.name, kinds, choice, require_affordable)
