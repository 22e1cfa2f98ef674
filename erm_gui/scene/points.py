"""A user's labelled points, as an immutable value that a scene can hold."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import (
    Field,
    InstanceOf,
    SerializationInfo,
    ValidationInfo,
    model_serializer,
    model_validator,
)

from erm_gui.refusal import Refusal
from erm_gui.scene.rows import MOST_POINTS, Change, Columns, Coordinate, RowNumber, Rows, edited
from erm_gui.scene.state import State
from erm_gui.scene.value import Value
from erm_gui.theory.arrays import HOME, LARGEST_COORDINATE, Box, Floats, Signs

LONGEST_NAME = 200
_MOST_INLINE = 200  # a file writes up to this many rows inside each scene

Name = Annotated[str, Field(max_length=LONGEST_NAME)]


class PointSet(Value):
    """Points with ±1 labels, and names for the axes and the labels.

    An edit is noted beside the `rows`, which all versions share, so it costs next to no memory.

    Reading and writing take a dictionary of `Rows` by key as pydantic's context. A table goes
    there, and the scene holds only its key.
    """

    rows: InstanceOf[Rows] = Rows.of([], [])
    swapped: bool = False
    changed: Annotated[tuple[Change, ...], Field(fail_fast=True)] = ()
    removed: Annotated[tuple[RowNumber, ...], Field(fail_fast=True)] = ()
    axes: tuple[Name, Name] | None = None  # set for data in its own units
    classes: tuple[Name, Name] | None = None  # the names of +1 and −1
    typeset: bool = False  # the user wrote the names, and `$…$` in them is maths
    frame: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None  # see `box`
    origin: Literal["app", "hand", "table"] = "app"
    missing: Annotated[int, Field(ge=0)] = 0  # the number of a table that a picture left out

    @model_validator(mode="before")
    @classmethod
    def _with_its_rows(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict) or isinstance(data.get("rows"), Rows):
            return data
        rest = dict(data)
        if "table" in rest:
            rows = (info.context or {}).get(str(rest.pop("table")))
            if rows is None:
                raise Refusal("its table is not among the file's tables")
        else:
            columns = {name: rest.pop(name) for name in Columns.model_fields if name in rest}
            rows = Columns.model_validate(columns).rows()
        return {"rows": rows, "origin": "table" if rest.get("axes") else "hand", **rest}

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        added = [change.row for change in self.changed if change.row >= len(self.rows)]
        end = len(self.rows) + len(added)
        if added != list(range(len(self.rows), end)):
            raise Refusal("added rows must follow the last row, in order")
        if list(self.removed) != sorted({row for row in self.removed if row < end}):
            raise Refusal("removed rows must exist, and be in order")
        if len(self) > MOST_POINTS:
            raise Refusal(f"a scene holds at most {MOST_POINTS:,} points")
        if self.frame and not (self.frame[0] < self.frame[1] and self.frame[2] < self.frame[3]):
            raise Refusal("the frame must be left < right, bottom < top")
        return self

    @model_serializer
    def _stored(self, info: SerializationInfo) -> dict[str, Any]:
        if self.missing:
            return {"missing": self.missing}
        names = ("axes", "classes", "typeset", "frame", "origin")
        common = {name: getattr(self, name) for name in names}
        if info.context is None or (not self.imported and len(self.rows) <= _MOST_INLINE):
            return self._current.columns() | common
        info.context[self.rows.digest] = self.rows
        edits = {name: getattr(self, name) for name in ("swapped", "changed", "removed")}
        return {"table": self.rows.digest, **edits, **common}

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike, **details: Any) -> Self:
        """Return new points. Those with `axes` count as a table unless given another origin."""
        details.setdefault("origin", "table" if details.get("axes") else "app")
        return cls.checked({"rows": Rows.of(X, y), **details})

    @property
    def imported(self) -> bool:
        return self.origin == "table"

    @property
    def _current(self) -> Rows:
        if not (self.swapped or self.changed or self.removed):
            return self.rows
        return edited(self.rows, self.swapped, self.changed, self.removed)

    @property
    def X(self) -> Floats:
        return self._current.X

    @property
    def y(self) -> Signs:
        return self._current.y

    @property
    def first(self) -> tuple[float, ...]:
        return tuple(self.X[:, 0].tolist())

    @property
    def second(self) -> tuple[float, ...]:
        return tuple(self.X[:, 1].tolist())

    @property
    def labels(self) -> tuple[int, ...]:
        return tuple(self.y.tolist())

    @cached_property
    def box(self) -> Box:
        """The part of the plane to show. Edits keep it as `frame`, so that the axes hold still."""
        if self.frame:
            return Box(*self.frame)
        if not len(self) or (not self.axes and (np.abs(self.X) <= (HOME.right, HOME.top)).all()):
            return HOME
        low, high = self.X.min(axis=0), self.X.max(axis=0)
        size = np.maximum(np.abs(low), np.abs(high))
        span = np.where(high > low, high - low, np.where(size > 0, size, 1.0))
        margin = np.maximum(0.08 * span, np.maximum(1e-12 * size, 1e-300))
        edges = np.column_stack([low - margin, high + margin]).ravel()
        return Box(*edges.clip(-LARGEST_COORDINATE, LARGEST_COORDINATE).tolist())

    @cached_property
    def fingerprint(self) -> tuple[Any, ...]:
        """A small value that equal sets of points share, and no others."""
        names = self.axes, self.classes, self.typeset
        return self._current.digest, names, self.frame, self.imported, self.missing

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, PointSet) and self.fingerprint == other.fingerprint
        )

    def __len__(self) -> int:
        return self._end - len(self.removed)

    @property
    def _end(self) -> int:
        """The number of the next row to be added."""
        return len(self.rows) + sum(change.row >= len(self.rows) for change in self.changed)

    def holding(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Return other points under the same names."""
        return self.replace(
            rows=Rows.of(X, y), swapped=False, changed=(), removed=(), frame=self.box
        )

    @cached_property
    def places(self) -> Self:
        """The same places under one label, as a key that flipping a label leaves alone."""
        return self.holding(self.X, np.ones(len(self)))

    def by_hand(self, **changes: Any) -> Self:
        """Return a changed copy that counts as the user's work."""
        return self.replace(**{"origin": "table" if self.imported else "hand", **changes})

    def _row(self, index: int) -> int:
        """Return the number of a point's row, which counts the removed rows too."""
        if not 0 <= index < len(self):
            raise IndexError(f"there is no point {index}")
        for gone in self.removed:
            if gone <= index:
                index += 1
        return index

    def _with_row(self, row: int, at: ArrayLike, label: int) -> Self:
        first, second = np.asarray(at, dtype=float).tolist()
        others = [change for change in self.changed if change.row != row]
        changed = sorted([*others, Change(row, first, second, 1 if label > 0 else -1)])
        return self.by_hand(changed=changed, frame=self.box)

    def added(self, at: tuple[float, float], label: int) -> Self:
        return self._with_row(self._end, at, label)

    def moved(self, index: int, to: tuple[float, float]) -> Self:
        return self._with_row(self._row(index), to, self.y[index])

    def flipped(self, index: int) -> Self:
        return self._with_row(self._row(index), self.X[index], -self.y[index])

    def without(self, index: int) -> Self:
        return self.by_hand(removed=sorted([*self.removed, self._row(index)]), frame=self.box)

    def with_classes_swapped(self) -> Self:
        """Return the same data with the other class as +1."""
        return self.replace(
            swapped=not self.swapped,
            changed=[(*change[:3], -change.label) for change in self.changed],
            classes=self.classes and self.classes[::-1],
        )


def _parts(value: State | Value) -> Mapping[str, Any]:
    return value.settings if isinstance(value, State) else vars(value)


def point_sets(value: object) -> Iterator[PointSet]:
    """Yield the points that a scene holds or carries, or that one of its settings holds."""
    if isinstance(value, PointSet):
        yield value
    elif isinstance(value, (State, Value)):
        for part in _parts(value).values():
            yield from point_sets(part)


def with_point_sets(value: Any, change: Callable[[PointSet], PointSet]) -> Any:
    """Return a scene with `change` applied to each of its `point_sets`."""
    if isinstance(value, PointSet):
        return change(value)
    holders = {name: part for name, part in _parts(value).items() if [*point_sets(part)]}
    return value.replace(**{name: with_point_sets(part, change) for name, part in holders.items()})


def missing_table(state: State) -> int:
    """Return the number of the table that a scene lacks, or 0."""
    return max((points.missing for points in point_sets(state)), default=0)
