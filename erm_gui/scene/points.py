"""A user's labelled points, as an immutable value that a scene can hold."""

from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field, model_validator

from erm_gui.scene.state import Value
from erm_gui.theory.arrays import HOME, LARGEST_COORDINATE, Box, Floats, Signs, as_sample

MOST_POINTS = 1_000_000

Coordinate = Annotated[float, Field(ge=-LARGEST_COORDINATE, le=LARGEST_COORDINATE)]
Coordinates = Annotated[tuple[Coordinate, ...], Field(max_length=MOST_POINTS, fail_fast=True)]
Name = Annotated[str, Field(max_length=200)]


class PointSet(Value):
    """Points with ±1 labels, and the names that their table gave to the axes and the labels."""

    first: Coordinates = ()
    second: Coordinates = ()
    labels: Annotated[tuple[int, ...], Field(max_length=MOST_POINTS, fail_fast=True)] = ()
    axes: tuple[Name, Name] | None = None  # set for data in its own units
    classes: tuple[Name, Name] | None = None  # the names of +1 and −1
    frame: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None  # see `box`

    @model_validator(mode="after")
    def _one_label_a_point(self) -> Self:
        if not len(self.first) == len(self.second) == len(self.labels):
            raise ValueError("each point needs two coordinates and a label")
        if not set(self.labels) <= {-1, 1}:
            raise ValueError("labels must be +1 or -1")
        if self.frame and not (self.frame[0] < self.frame[1] and self.frame[2] < self.frame[3]):
            raise ValueError("the frame must be left < right, bottom < top")
        return self

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike, **names: Any) -> Self:
        points, labels = as_sample(X, y)
        first, second = points.T.tolist()
        return cls(first=first, second=second, labels=labels.tolist(), **names)

    @cached_property
    def X(self) -> Floats:
        return np.column_stack([self.first, self.second])

    @cached_property
    def y(self) -> Signs:
        return np.array(self.labels, dtype=np.int8)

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
    def _digest(self) -> int:
        return hash((self.first, self.second, self.labels))

    def __hash__(self) -> int:
        return self._digest

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, PointSet)
            and all(getattr(self, name) == getattr(other, name) for name in PointSet.model_fields)
        )

    def __len__(self) -> int:
        return len(self.labels)

    def holding(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Return other points under the same names."""
        return self.of(X, y, axes=self.axes, classes=self.classes, frame=self.box)

    def added(self, at: tuple[float, float], label: int) -> Self:
        return self.holding(np.vstack([self.X, at]), np.append(self.y, label))

    def moved(self, index: int, to: tuple[float, float]) -> Self:
        X = self.X.copy()
        X[index] = to
        return self.holding(X, self.y)

    def flipped(self, index: int) -> Self:
        y = self.y.copy()
        y[index] *= -1
        return self.holding(self.X, y)

    def removed(self, index: int) -> Self:
        return self.holding(np.delete(self.X, index, axis=0), np.delete(self.y, index))

    def swapped(self) -> Self:
        """Return the same data with the other class as +1."""
        return self.but(labels=(-self.y).tolist(), classes=self.classes and self.classes[::-1])
