"""A scene: all that decides the picture, and no results."""

from collections.abc import Callable, Mapping
from types import MappingProxyType, UnionType
from typing import Annotated, Any, ClassVar, Self, get_origin, get_type_hints

from pydantic import Field, InstanceOf, PlainSerializer, SerializationInfo, create_model

from erm_gui.scene import words
from erm_gui.scene.controls import Ceiling, Control, OneOf, Slider, class_parameters, slider_for
from erm_gui.scene.value import Value
from erm_gui.theory import HOME, Box
from erm_gui.theory.classes import class_text, split_class

SEEDS = 1_000_000
MOST_ZOOM = 10_000.0
Share = Annotated[float, Field(ge=0, le=1)]
Factor = Annotated[float, Field(ge=1, le=MOST_ZOOM)]
Fields = dict[str, Any]  # each setting's annotation and default

_SEED = Slider(
    "Seed", "The same seed gives the same samples.", 0, SEEDS - 1, shown=lambda s: s.uses_seed
)


class Zoom(Value):
    """A magnification about a centre, given as shares of the unzoomed width and height."""

    x: Share = 0.5
    y: Share = 0.5
    factor: Factor = 1.0


class ChartZoom(Value):
    """The same for one chart of one view, whose axes zoom apart. Panels count from 0."""

    view: words.ViewName
    panel: words.PanelNumber = 0
    x: Share = 0.5
    y: Share = 0.5
    x_factor: Factor = 1.0
    y_factor: Factor = 1.0


class State:
    """An immutable scene in one view. The view's subclass declares its settings as attributes.

    `settings` holds those, and also carries the settings of the tab's other views, so that going
    to another view and back loses nothing. Scenes come from `TabSettings.scene` and `replace`.
    """

    settings: Mapping[str, Any]
    controls: Mapping[str, Control]  # of this view's own settings
    _tab: "TabSettings"

    view: str = ""
    seed: Annotated[int, _SEED] = 1
    zoom: Zoom = Zoom.model_construct()  # of the planes
    chart_zooms: Annotated[tuple[ChartZoom, ...], Field(max_length=40)] = ()
    revealed: words.Stage | None = None  # the last stage shown; None: all
    headline: words.ShortLine = ""  # the user's, for this view
    question: words.ShortLine = ""  # their headline while the answer is hidden
    caption: words.LongLine = ""
    other_words: Annotated[tuple[words.ViewWords, ...], Field(max_length=40)] = ()
    hidden: words.Hidden = ()
    annotations: Annotated[
        tuple[words.Annotation, ...], Field(max_length=words.MOST_ANNOTATIONS)
    ] = ()

    def __init__(self, tab: "TabSettings", settings: Mapping[str, Any]) -> None:
        view = settings["view"]
        own = {name: settings[name] for name in tab.declared[view]}
        vars(self).update(own, settings=settings, controls=tab.controls[view], _tab=tab)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("a scene does not change; use replace")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and (self.tab, self.settings) == (other.tab, other.settings)

    def __hash__(self) -> int:
        return hash(tuple(self.settings.values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.settings})"

    @property
    def tab(self) -> str:
        return self._tab.name

    @property
    def box(self) -> Box:
        """The part of the plane that is shown, and that a grid is laid over."""
        return HOME

    @property
    def next_seed(self) -> int:
        return (self.seed + 1) % SEEDS

    @property
    def uses_seed(self) -> bool:
        return True

    def uses_parameter(self, name: str) -> bool:
        """Say whether the picture depends on a class's parameter."""
        return False

    def replace(self, **changes: Any) -> Self:
        """Return a checked copy with some settings changed. Another `view` has another type."""
        return self._tab.scene(changes, self.settings)

    def unzoomed(self) -> Self:
        return self.replace(zoom=Zoom(), chart_zooms=())

    def seen_as(self, kind: type["State"] | UnionType) -> Any:
        """Return the scene in a view of this kind: its own view, or else the tab's first."""
        views = [view for view, other in self._tab.kinds.items() if issubclass(other, kind)]
        return self if self.view in views else self.replace(view=views[0])

    def control(self, name: str) -> Control | None:
        """Return a setting's control if it has one, even if the setting is only carried."""
        return self.controls.get(name) or self._tab.all_controls.get(name)

    def shows(self, name: str) -> bool:
        """Say whether a control has any effect just now; one that has none is hidden."""
        return name in self.controls and self.controls[name].shown(self)

    def offers(self, name: str, option: Any) -> bool:
        """Say whether an option of a `OneOf` is available just now."""
        control = self.controls.get(name)
        return not isinstance(control, OneOf) or control.offered(self, option)

    def ceiling(self, name: str) -> Ceiling | None:
        """Return where a `Slider` must stop just now, if it has a limit besides its range."""
        control = self.controls.get(name)
        return control.ceiling(self) if isinstance(control, Slider) else None

    def adjusted(self, name: str, value: Any) -> Self:
        """Return the scene after a control has moved, with the others kept within their limits."""
        state = self.replace(**{name: value})
        for other in self.settings:  # `view` comes first, and decides which others have controls
            control = state.controls.get(other)
            if isinstance(control, OneOf) and not state.offers(other, state.settings[other]):
                _, default = self._tab.fields[other]
                offered = (o for o in (default, *control.options) if state.offers(other, o))
                state = state.replace(**{other: next(offered)})
        for other in state.controls:
            if (ceiling := state.ceiling(other)) and state.settings[other] > ceiling.most:
                state = state.replace(**{other: ceiling.most})
        return state

    def replaced_choices(self, before: "State", moved: str = "") -> str:
        """Say which choices, besides the one that was `moved`, had to give way since `before`."""
        remarks = []
        for name, control in self.controls.items():
            if isinstance(control, OneOf) and name not in ("view", moved) and self.shows(name):
                new, old = (control.chosen(state.settings[name]) for state in (self, before))
                if new != old:
                    remarks.append(
                        f"{control.label} is now “{control.caption(new)}”, because "
                        f"“{control.caption(old)}” cannot be used here."
                    )
        return " ".join(remarks)


def _declared(kind: type[State]) -> Fields:
    """Return the settings of a view: its annotated attributes that have a default."""
    return {
        name: (annotation, getattr(kind, name))
        for name, annotation in get_type_hints(kind, include_extras=True).items()
        if hasattr(kind, name) and get_origin(annotation) is not ClassVar
    }


def _controls(fields: Fields) -> dict[str, Control]:
    return {
        name: note
        for name, (annotation, _) in fields.items()
        for note in getattr(annotation, "__metadata__", ())
        if isinstance(note, Control)
    }


def _parameter_in(settings: Mapping[str, Any]) -> dict[str, int]:
    return split_class(str(settings["hypothesis"]))[1] if "hypothesis" in settings else {}


class TabSettings:
    """The settings of all of a tab's views, as one flat object. It checks them and makes scenes.

    Views that share a setting share its range and default, which the first of them declares.
    `check_words` raises Refusal for a scene whose own words cannot be typeset.
    """

    def __init__(
        self,
        name: str,
        kinds: Mapping[str, type[State]],
        choice: OneOf,
        check_words: Callable[[State], None],
    ) -> None:
        self.name, self.kinds, self._check_words = name, kinds, check_words
        self._view = Annotated[str, choice], next(iter(kinds))
        self.declared = {view: _declared(kind) for view, kind in kinds.items()}
        self._build()

    def _build(self) -> None:
        """Gather the views' settings, and add one for each class's parameter."""
        self._parameters = class_parameters()
        shared: Fields = {"view": self._view}
        fields: Fields = {}
        for declared in self.declared.values():
            fields |= {name: field for name, field in declared.items() if name not in fields}
        if "hypothesis" in fields:
            for name, parameter in self._parameters.items():
                shared[name] = Annotated[int, slider_for(parameter)], parameter.default
        self.fields = fields | shared
        self.controls = {view: _controls(own | shared) for view, own in self.declared.items()}
        self.all_controls = _controls(self.fields)
        self._model = create_model(self.name, __base__=Value, **self.fields)

    def scene(
        self, given: Mapping[str, Any], before: Mapping[str, Any] | None = None, tables: Any = None
    ) -> Any:
        """Return the scene with the `given` settings, and the others as `before` or by default.

        A class's parameter can be given in the class's text, or under its own key, which wins.
        The key keeps the value while another class is chosen.
        """
        if self._parameters != class_parameters():  # a class has been added since
            self._build()
        if before and "view" in given:  # a text is true of the view that it was written for
            before = {**before, **words.words_in_view(given["view"], before)}
        merged = {**(before or {}), **_parameter_in(given), **given}
        settings = dict(vars(self._model.checked(merged, tables)))
        if "hypothesis" in settings:
            settings["hypothesis"] = class_text(settings["hypothesis"], settings)
        state = self.kinds[settings["view"]](self, MappingProxyType(settings))
        if any(map(given.get, (*words.REWRITTEN, "other_words", "annotations"))):
            self._check_words(state)
        return state

    def stored(self, state: State, info: SerializationInfo) -> dict[str, Any]:
        """Return every setting, so that a change of default never changes a saved scene."""
        whole = self._model.model_construct(**state.settings)
        said_twice = set(_parameter_in(state.settings))
        return whole.model_dump(mode=info.mode, context=info.context, exclude=said_twice)


StoredState = Annotated[
    InstanceOf[State], PlainSerializer(lambda state, info: state._tab.stored(state, info))
]
