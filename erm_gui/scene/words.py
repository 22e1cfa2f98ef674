"""What a user writes on a scene: texts in place of the live ones, notes and arrows."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from erm_gui.refusal import Refusal
from erm_gui.scene.value import Value

MOST_ANNOTATIONS = 30
REWRITTEN = ("headline", "question", "caption")  # settings; empty, they leave the live text

SlideText = Literal["headline", "caption", "formula"]
SLIDE_TEXTS: tuple[SlideText, ...] = get_args(SlideText)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _listed(names: Any) -> Any:
    """Read `headline,formula` as a list."""
    return names.replace(",", " ").split() if isinstance(names, str) else names


ShortLine = Annotated[str, Field(max_length=200), AfterValidator(_one_line)]
LongLine = Annotated[str, Field(max_length=500), AfterValidator(_one_line)]
Hidden = Annotated[
    tuple[SlideText, ...],
    BeforeValidator(_listed),
    AfterValidator(lambda names: tuple(name for name in SLIDE_TEXTS if name in names)),
]
ViewName = Annotated[str, Field(max_length=40)]
PanelNumber = Annotated[int, Field(ge=0, le=9)]
Stage = Annotated[int, Field(ge=0, le=1000)]
_Coordinate = Annotated[float, Field(ge=-1e101, le=1e101)]


class Annotation(Value):
    """A note, an arrow, or a note with an arrow, in the units of one panel of one view."""

    view: ViewName
    panel: PanelNumber = 0
    at: tuple[_Coordinate, _Coordinate]  # the note's middle, and the arrow's tail
    text: ShortLine = ""
    to: tuple[_Coordinate, _Coordinate] | None = None  # the arrow's tip
    stage: Stage | None = None  # from which it shows while the answer is hidden; None: it does not

    @model_validator(mode="after")
    def _shows_something(self) -> Self:
        if not (self.text or self.to):
            raise Refusal("it needs a text, or a place to point to")
        return self


class ViewWords(Value):
    """The texts that were written for a view that is not on show."""

    view: ViewName
    headline: ShortLine = ""
    question: ShortLine = ""
    caption: LongLine = ""


def words_in_view(view: object, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Return the changes that put one view's texts away and take out another's."""
    if view == settings["view"]:
        return {}
    kept = {words.view: words for words in settings["other_words"]}
    if any((leaving := {name: settings[name] for name in REWRITTEN}).values()):
        kept[settings["view"]] = ViewWords.model_construct(view=settings["view"], **leaving)
    arriving = kept.pop(str(view), None)
    texts = {name: getattr(arriving, name, "") for name in REWRITTEN}
    return texts | {"other_words": [kept[name] for name in sorted(kept)]}
