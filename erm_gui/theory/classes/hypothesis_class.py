"""The interface of a hypothesis class, and all that follows from its few primitives."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from erm_gui.refusal import Refusal, capitalised
from erm_gui.theory import bounds
from erm_gui.theory.arrays import Box, Floats, Ints, Signs, as_points, as_sample, as_signs
from erm_gui.theory.classes.parameters import Parameter
from erm_gui.theory.classifier import Classifier
from erm_gui.theory.distributions.mixture import GaussianMixture
from erm_gui.theory.distributions.population import Population
from erm_gui.theory.geometry.obstruction import Obstruction

Task = Literal["shatter", "fit", "deviation"]
Side = Literal[-1, 0, 1]

_DOING: dict[Task, str] = {
    "shatter": "counting labelings",
    "fit": "exact fitting",
    "deviation": "the deviation",
}


def up_to(**most: int) -> Mapping[Task, int]:
    """Return a class's limits: the most points for each task that it supports."""
    return {task: most[task] for task in _DOING if task in most}


@dataclass(frozen=True)
class Deviation:
    """A certified bracket on a supremum, and a classifier that attains `lower`."""

    lower: float
    upper: float
    witness: Classifier


class HypothesisClass:
    """A set of classifiers. Public methods check their input; subclasses supply the primitives.

    "shatter" needs `_labelings` and `_realise`, "fit" needs `_maximise`, and "deviation" needs
    `_deviation` and `_best`.
    """

    name: str  # plural, lower case: "half-planes"
    member: str  # one of them: "half-plane"
    rule: str = ""  # TeX that follows "+1" and `says_plus`
    says_plus: str = "where"
    vc_dimension: float  # a whole number, or math.inf
    vc_reason: str = ""  # a clause that says why no more points are shattered
    growth_tex: str = ""  # S(n) in closed form, if it has one
    limits: Mapping[Task, int]  # see `up_to`
    size: int | None = None  # how many classifiers a finite class holds
    parameter: Parameter | None = None
    box: Box | None = None  # a class that lies over a box takes it as the keyword `box`

    # Traits decide what the figures may draw and say about the class.
    growth_is_exact: bool = False  # otherwise `growth` is an upper bound
    vc_is_exact: bool = True  # otherwise `vc_dimension` is an upper bound
    holds_constants: bool = True  # it can give all points +1, and all points −1
    stretchable: bool = True  # stretching an axis turns each member into a member
    linear: bool = False  # its members are the two sides of every line
    memorises: bool = False  # it shatters any distinct points, by a table of labels
    on_line: bool = False  # it sees only the first coordinate
    by_order: bool = False  # and of that, only the order of the points
    has_origin: bool = False  # moving all the points together can change their labelings

    @property
    def title(self) -> str:
        """The name, to start a sentence."""
        return capitalised(self.name)

    @property
    def definition(self) -> str:
        """The class in TeX, or "" if it has no `rule`."""
        return self.rule and rf"{{+1}}\text{{ {self.says_plus} }}{self.rule}"

    def verb(self, plural: str) -> str:
        """Return a verb in the form that follows the class's name."""
        ending = "es" if plural.endswith("o") else "s"
        return plural + ending * self.name.startswith("one ")

    def configured(self, *, box: Box | None = None, **parameters: int) -> Self:
        """Return the class laid over `box`, with its own parameter taken from `parameters`.

        It ignores what it has no use for, and keeps what is not given.
        """
        arguments: dict[str, Any] = {"box": box or self.box} if self.box else {}
        if self.parameter:
            name = self.parameter.name
            arguments[name] = parameters.get(name, getattr(self, name))
        return type(self)(**arguments) if arguments else self

    def growth(self, n: int) -> int:
        """Return S(n), or Sauer's bound on it unless `growth_is_exact`.

        >>> from erm_gui.theory import parse_class
        >>> parse_class("intervals").growth(4)
        11
        """
        return bounds.sauer_sum(n, self.vc_dimension)

    def labelings(self, X: ArrayLike) -> Signs:
        """Return each realisable labeling of `X` once, as the rows of an (m, n) array.

        >>> from erm_gui.theory import parse_class
        >>> parse_class("rays").labelings([1, 2]).tolist()
        [[-1, -1], [-1, 1], [1, 1]]
        """
        return self._labelings(self._within("shatter", as_points(X, self.on_line))).astype(np.int64)

    def count(self, X: ArrayLike) -> int:
        """Return the number of realisable labelings of `X`.

        >>> from erm_gui.theory import parse_class
        >>> parse_class("sine").count([1, 2, 3, 4])
        12
        """
        return self._count(self._within("shatter", as_points(X, self.on_line)))

    def shatters(self, X: ArrayLike) -> bool:
        """Say whether every labeling of `X` is realisable.

        >>> from erm_gui.theory import parse_class
        >>> parse_class("discs").shatters([(0, 0), (1, 0), (0, 1)])
        True
        """
        points = as_points(X, self.on_line)
        return self.count(points) == 2 ** len(points)

    def realise(self, X: ArrayLike, y: ArrayLike) -> Classifier | Obstruction:
        """Return a classifier that gives `X` the labels `y`, or the proof that none does.

        >>> from erm_gui.theory import parse_class
        >>> parse_class("intervals").realise([1, 2, 3], [1, -1, 1]).indices
        (0, 2, 1)
        """
        points, labels = as_sample(X, y, self.on_line)
        return self._realise(self._within("shatter", points), labels)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Classifier:
        """Return an exact minimiser of the training error.

        >>> from erm_gui.theory import parse_class
        >>> parse_class("thresholds").fit([1, 2, 3, 4], [1, 1, -1, -1])
        Threshold(2.5)
        """
        points, labels = as_sample(X, y, self.on_line)
        return self._maximise(self._within("fit", points, least=1), labels.astype(np.int64))

    def correlations(self, X: ArrayLike, signs: ArrayLike) -> Floats:
        """Return the exact sup of mean(sign · f(x)) over the class, for each row of `signs`.

        >>> from erm_gui.theory import parse_class
        >>> parse_class("rays").correlations([1, 2], [[-1, 1], [1, -1]]).tolist()
        [1.0, 0.0]
        """
        points = self._within("fit", as_points(X, self.on_line), least=1)
        return self._correlations(points, as_signs(signs, len(points), "signs", ndim=2))

    def deviation(
        self,
        X: ArrayLike,
        y: ArrayLike,
        P: GaussianMixture | Population,
        rtol: float = 0.01,
        side: Side = 0,
    ) -> Deviation:
        """Bracket Δₙ = sup |Rₙ − R|, with upper − lower ≤ rtol · |lower|.

        `side` +1 gives G₊ = sup (R − Rₙ) instead, and −1 gives G₋ = sup (Rₙ − R).

        >>> from erm_gui.theory import parse_class
        >>> P = Population([1, 2, 3, 4], [1, 1, -1, -1])
        >>> parse_class("thresholds").deviation([1, 2], [1, 1], P).upper
        0.5
        """
        points, labels = as_sample(X, y, self.on_line)
        self._within("deviation", points, least=1)
        if not 1e-6 <= rtol <= 1:
            raise Refusal(f"rtol must be between 1e-06 and 1, not {rtol}")
        if side not in (-1, 0, 1):
            raise Refusal(f"side must be -1, 0 or 1, not {side}")
        if isinstance(P, Population):
            return self._population_gap(points, labels, P, side)
        return self._deviation(points, labels, P, rtol, side)

    def best(self, P: GaussianMixture | Population) -> Classifier:
        """Return a classifier whose true risk is within 10⁻⁵ of the least in the class.

        >>> from erm_gui.theory import parse_class
        >>> P = GaussianMixture([(-1, 0), (1, 0)], [1, 1], [1, 1], [-1, 1])
        >>> round(P.risk(parse_class("rays").best(P)), 3)
        0.159
        """
        if isinstance(P, Population):
            return self.fit(P.X, P.y)
        if "deviation" not in self.limits:
            raise Refusal(f"the best classifier on a mixture is not available for {self.name}")
        return self._best(P)

    def refusal(self, task: Task, n: int) -> str | None:
        """Say why `task` cannot be done on n points, or return None if it can."""
        if task not in self.limits:
            return f"{_DOING[task]} is not available for {self.name}"
        if n > self.limits[task]:
            return (
                f"{_DOING[task]} for {self.name} stops at {self.limits[task]:,} points, not {n:,}"
            )
        return None

    def _within(self, task: Task, X: Floats, least: int = 0) -> Floats:
        if reason := self.refusal(task, len(X)):
            raise Refusal(reason)
        if len(X) < least:
            raise Refusal(f"{_DOING[task]} needs at least one point")
        return X

    def _population_gap(self, X: Floats, y: Signs, P: Population, side: Side) -> Deviation:
        places, weights = P.surplus(X, y)
        self._within("fit", places)
        gaps = []
        # The other side of a line has the opposite gap, so one fit settles both.
        for sign in (side or 1,) if side or self.linear else (1, -1):
            f = self._maximise(places, sign * weights)
            gap = sign * (P.risk(f) - f.errors(X, y) / len(X))
            gaps.append(Deviation(gap, gap, f))
        return max(gaps, key=lambda found: found.lower)

    def _labelings(self, X: Floats) -> Signs:
        raise NotImplementedError

    def _count(self, X: Floats) -> int:
        return len(self._labelings(X))

    def _realise(self, X: Floats, y: Signs) -> Classifier | Obstruction:
        raise NotImplementedError

    def _maximise(self, X: Floats, weights: Ints) -> Classifier:
        """Return a classifier that maximises the total weight of the points labelled +1."""
        raise NotImplementedError

    def _correlations(self, X: Floats, signs: Signs) -> Floats:
        rows = signs.astype(np.int64)
        return np.array([row @ self._maximise(X, row).predict(X) for row in rows]) / len(X)

    def _deviation(
        self, X: Floats, y: Signs, P: GaussianMixture, rtol: float, side: Side
    ) -> Deviation:
        raise NotImplementedError

    def _best(self, P: GaussianMixture) -> Classifier:
        raise NotImplementedError
