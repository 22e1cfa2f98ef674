"""The one stored form: a versioned list of scenes. A single scene, a deck and a lesson share it."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    ValidationInfo,
    model_serializer,
    model_validator,
)
from pydantic_core import from_json, to_json

from erm_gui.course.goals import Goal
from erm_gui.course.prose import Phrase, Prose
from erm_gui.figure.symbols import ChosenBook
from erm_gui.refusal import Refusal
from erm_gui.scene.rows import Columns, Rows
from erm_gui.scene.state import State, StoredState
from erm_gui.scene.value import Value
from erm_gui.tabs import TEXT, tab_named, view_of

FORMAT, VERSION = "erm-gui", 2
MOST_SCENES, MOST_OPTIONS, MOST_LINKS = 500, 5, 8
MOST_BYTES = 64 * 2**20
_MOST_BRACKETS, _MOST_KEYS = 200_000, 400_000  # each costs far more memory than its bytes

Title = Annotated[str, Field(max_length=200)]


class Prediction(Value):
    options: Annotated[tuple[Phrase, ...], Field(min_length=2, max_length=MOST_OPTIONS)]
    answer: int | None = None  # the right option, counted from 1; a handout has none
    reveals: Annotated[int, Field(ge=0, le=1000)] | None = None  # the last stage; None: all

    @model_validator(mode="after")
    def _answer_is_an_option(self) -> Self:
        if self.answer is not None and not 1 <= self.answer <= len(self.options):
            raise Refusal(f"the answer must be from 1 to {len(self.options)}")
        return self


class Proof(Value):
    """A chain of relations that stays in view through a proof, and the link that a step proves."""

    chain: Annotated[tuple[Phrase, ...], Field(min_length=1, max_length=MOST_LINKS)]
    link: Annotated[int, Field(ge=0, le=MOST_LINKS)] = 0  # counted from 1; 0 marks none

    @model_validator(mode="after")
    def _link_is_a_line(self) -> Self:
        if self.link > len(self.chain):
            raise Refusal(f"the link must be from 0 to {len(self.chain)}")
        return self


class Slide(Value):
    """A scene with its place in a deck. With a `text`, it is a step of a lesson."""

    state: StoredState
    title: Title = ""
    name: Annotated[str, Field(max_length=60)] = ""  # for the command line
    notes: Prose = ""  # the speaker's
    clicker: Literal["", "reveal", "replay", "still"] = ""  # see `start` and `plays`
    text: Prose = ""
    proof: Proof | None = None
    controls: Annotated[tuple[Title, ...], Field(max_length=60)] | None = None  # see step_controls
    prediction: Prediction | None = None
    picked: Annotated[int, Field(ge=1)] | None = None  # by a student, in their answers
    goal: Goal | None = None
    explanation: Prose = ""  # appears once the prediction is made or the goal is met

    @model_validator(mode="before")
    @classmethod
    def _state_of_its_tab(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict) or isinstance(data.get("state"), State):
            return data
        rest = dict(data)
        tab, given = tab_named(str(rest.pop("tab", ""))).settings, rest.get("state", {})
        if not isinstance(given, dict):
            raise Refusal("its state must be an object of settings")
        start = rest["state"] = tab.scene(given, tables=info.context)
        match rest.get("goal"):
            case {"solution": dict(changes), **others}:
                rest["goal"] = others | {
                    "solution": tab.scene(changes, start.settings, info.context)
                }
        return rest

    @model_validator(mode="after")
    def _one_fitting_task(self) -> Self:
        if self.prediction and self.goal:
            raise Refusal("a step has a prediction or a goal, not both")
        if (self.prediction or self.goal or self.explanation) and not self.text:
            raise Refusal("a step needs a text")
        if self.picked and not (self.prediction and self.picked <= len(self.prediction.options)):
            raise Refusal("picked must be one of the step's options")
        if self.goal and self.goal.check:
            self.goal.check.admit(self.state)
        return self

    @property
    def asks(self) -> bool:
        return bool(self.prediction or self.goal)

    @property
    def is_summary(self) -> bool:
        return self.state.tab == TEXT and self.state.settings["kind"] == "summary"

    def start(self, state: State) -> State:
        """Return a version of this scene as the clicker first shows it."""
        playback = view_of(state).playback
        if self.clicker == "replay" and playback:
            return playback.rewound(state)
        return state.replace(revealed=0) if self.clicker == "reveal" else state

    @property
    def plays(self) -> bool:
        return self.clicker in ("", "replay")

    @property
    def answered(self) -> State:
        """The scene that a prediction's explanation speaks of."""
        return self.state.replace(revealed=self.prediction and self.prediction.reveals)

    @model_serializer(mode="wrap")
    def _with_its_tab(self, dump: Any) -> dict[str, Any]:
        stored = {k: v for k, v in dump(self).items() if v not in (None, "")}
        for task in {"prediction", "goal"} & stored.keys():
            stored[task] = {
                k: v for k, v in stored[task].items() if v is not None or k == "reveals"
            }
        return {"tab": self.state.tab, **stored}


class _Tables(Value):
    tables: dict[str, Columns]


def require_few(scenes: int) -> None:
    if scenes > MOST_SCENES:
        raise Refusal(f"a deck holds at most {MOST_SCENES} scenes, not {scenes:,}")


class Deck(Value):
    title: Title = ""
    notation: ChosenBook = ""
    scenes: Annotated[tuple[Slide, ...], Field(max_length=MOST_SCENES, fail_fast=True)] = ()
    handout: bool = False  # the students' copy of a lesson, which cannot tell right from wrong
    student: Title = ""  # whose answers a handout holds

    @model_validator(mode="after")
    def _can_be_judged(self) -> Self:
        for number, step in enumerate(() if self.handout else self.scenes, 1):
            if step.prediction and step.prediction.answer is None:
                raise Refusal(f"the prediction of scene {number} needs an answer")
            if step.goal and step.goal.check is None:
                raise Refusal(f"the goal of scene {number} needs a check")
        return self

    @classmethod
    def of(cls, state: State, notation: ChosenBook = "") -> Self:
        return cls(notation=notation, scenes=(Slide(state=state),))

    @property
    def is_lesson(self) -> bool:
        return self.handout or any(slide.text for slide in self.scenes)

    def require_fitting_checks(self) -> None:
        """Raise Refusal if an exercise's scene has been edited so that no file could hold it."""
        for number, step in enumerate(self.scenes, 1):
            try:
                if step.goal and step.goal.check:
                    step.goal.check.admit(step.state)
            except Refusal as error:
                raise Refusal(f"scene {number} no longer fits its question: {error}") from None

    def to_bytes(self) -> bytes:
        """Return the JSON: one scene a line, and then each table once."""
        self.require_fitting_checks()
        tables: dict[str, Rows] = {}
        scenes = ",\n".join(scene.model_dump_json(context=tables) for scene in self.scenes)
        chosen = {k: v for k in ("notation", "handout", "student") if (v := getattr(self, k))}
        head = to_json({"format": FORMAT, "version": VERSION, "title": self.title, **chosen})
        data = head[:-1] + b',"scenes":[\n' + scenes.encode() + b"\n]"
        if tables:
            data += b',"tables":' + to_json({key: rows.columns() for key, rows in tables.items()})
        return _within_limits(data + b"}\n")

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Read the JSON. Anything else raises Refusal, with the cause."""
        stored, tables, version = parsed(data)
        try:
            deck = cls.checked(stored, tables)
        except Refusal as error:
            raise Refusal(f"damaged: {error}") from None
        return deck.replace(scenes=[*map(from_format_1, deck.scenes)]) if version == 1 else deck


def parsed(data: bytes) -> tuple[dict[str, Any], dict[str, Rows], int]:
    """Return a file's other keys as they are, its tables and its version, or raise Refusal."""
    try:
        text = _within_limits(data).decode("utf-8-sig")
        stored = from_json(text, allow_inf_nan=False)
    except ValueError as error:  # from the decoder, the parser or a limit
        raise Refusal(f"not a readable scene file: {error}") from None
    if not isinstance(stored, dict) or stored.pop("format", None) != FORMAT:
        raise Refusal(f'not a scene file: it lacks "format": "{FORMAT}"')
    version = stored.pop("version", None)
    if type(version) is not int or version < 1:
        raise Refusal("damaged: it has no valid version number")
    if version > VERSION:
        raise Refusal(f"it is from a newer erm-gui (format {version}); upgrade to open it")
    if isinstance(stored.get("scenes"), list):
        require_few(len(stored["scenes"]))
    try:
        tables = _Tables.checked({"tables": stored.pop("tables", {})}).tables
        return stored, {key: columns.rows() for key, columns in tables.items()}, version
    except Refusal as error:
        raise Refusal(f"damaged: {error}") from None


def from_format_1(slide: Slide) -> Slide:
    """Format 1 had 64 labelings on a page of the gallery, which are now four pages."""
    page = slide.state.settings.get("page", 1)
    if page == 1:
        return slide
    return slide.replace(state=slide.state.replace(page=min(4 * page - 3, 256)))


def _within_limits(data: bytes) -> bytes:
    if len(data) > MOST_BYTES:
        raise Refusal(f"a scene file holds at most {MOST_BYTES // 2**20} MB")
    if data.count(b"[") + data.count(b"{") > _MOST_BRACKETS:
        raise Refusal(f"a scene file holds at most {_MOST_BRACKETS:,} lists and objects")
    if data.count(b":") > _MOST_KEYS:
        raise Refusal(f"a scene file holds at most {_MOST_KEYS:,} keys")
    return data
