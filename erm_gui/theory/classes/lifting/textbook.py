"""The named classes that are inequalities."""

import numpy as np

from erm_gui.theory.arrays import Floats, Signs
from erm_gui.theory.classes.lifting.inequality import Inequality
from erm_gui.theory.classes.parameters import Parameter
from erm_gui.theory.geometry import exact
from erm_gui.theory.geometry.obstruction import Obstruction, places
from erm_gui.theory.geometry.polynomials import quadratic

_DEGREE = Parameter("degree", "Degree", "The highest degree of a polynomial.", 1, 6, default=3)


class OriginHalfPlanes(Inequality):
    name, member = "half-planes through the origin", "half-plane through the origin"
    rule = "ax + by > 0"

    def __init__(self) -> None:
        x, y = quadratic([0, 1, 0, 0, 0, 0]), quadratic([0, 0, 1, 0, 0, 0])
        super().__init__(0 * x, np.array([x, y]))


class OriginDiscs(Inequality):
    name, member = "discs round the origin", "disc round the origin"
    rule = "x^2 + y^2 < r"

    def __init__(self) -> None:
        super().__init__(quadratic([0, 0, 0, -1, 0, -1]), quadratic([1, 0, 0, 0, 0, 0])[None])
        self.vc_reason = "among two points, the further from the origin cannot be +1 alone"

    def _why_not(self, X: Floats, y: Signs, held: tuple[int, ...]) -> Obstruction:
        plus_first = tuple(sorted(held, key=lambda i: -y[i]))
        return Obstruction(plus_first, "{1} is no further from the origin than {0}")


class Polynomials(Inequality):
    parameter: Parameter | None = _DEGREE
    stretchable = True

    def __init__(self, degree: int = _DEGREE.default) -> None:
        self.degree = d = _DEGREE.checked(degree)
        monomials = np.eye((d + 1) ** 2, dtype=object).reshape(-1, d + 1, d + 1)
        up_to_d = np.add.outer(range(d + 1), range(d + 1)).ravel() <= d
        super().__init__(0 * monomials[0], monomials[up_to_d])
        self.has_origin = False
        self.name, self.member = f"polynomials of degree {d}", f"polynomial of degree {d}"
        self.rule = rf"\sum_{{i+j\le {d}}}a_{{ij}}x^iy^j > 0"

    def _why_not(self, X: Floats, y: Signs, held: tuple[int, ...]) -> Obstruction:
        along = tuple(sorted(held, key=lambda i: X[i].tolist()))
        if not exact.orientation(X[along[0]], X[along[-1]], X[list(along)]).any():
            times = {1: "once", 2: "twice"}.get(self.degree, f"{self.degree} times")
            cuts = f"a {self.member} cuts it at most {times}"
            return Obstruction(along, f"{places(len(held))} alternate along a line, and {cuts}")
        plus, minus = [i for i in held if y[i] > 0], [i for i in held if y[i] < 0]
        hulls = f"the hulls of {places(len(plus))} and of {places(len(minus), len(plus))} meet"
        return Obstruction((*plus, *minus), f"lifted to {len(self.terms) - 1} dimensions, {hulls}")


class Conics(Polynomials):
    parameter = None

    def __init__(self) -> None:
        super().__init__(2)
        self.name, self.member = "conics", "conic"
        self.rule = "a_1x^2 + a_2xy + a_3y^2 + b_1x + b_2y > c"
