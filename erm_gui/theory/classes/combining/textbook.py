"""The named classes that are combinations."""

from erm_gui.theory.classes.combining.pointwise import And
from erm_gui.theory.classes.combining.variants import Not, Signed, Variant
from erm_gui.theory.classes.half_planes import HalfPlanes
from erm_gui.theory.classes.intervals import Intervals
from erm_gui.theory.classes.parameters import Parameter
from erm_gui.theory.classes.thresholds import Thresholds

_SIDES = Parameter("sides", "Sides", "How many half-planes a polygon lies in.", 1, 7, default=3)


class Rays(Not):
    name, member, rule = "rays", "ray", "x > a"
    vc_dimension, vc_is_exact = 1, True
    vc_reason = "among two points, the left one cannot be +1 alone"

    def __init__(self) -> None:
        super().__init__(Thresholds())


class SignedIntervals(Signed):
    name, member = "signed intervals", "signed interval"
    says_plus, rule = "inside or outside", "[a,b]"
    vc_dimension, vc_is_exact = 3, True
    vc_reason = "the labels of four points in a row cannot alternate"
    growth_is_exact, growth_tex = True, r"\Size^2 - \Size + 2"

    def __init__(self) -> None:
        super().__init__(Intervals())

    def growth(self, n: int) -> int:
        return n * n - n + 2 if n else 1


class Stumps(Signed):
    name, member = "stumps", "stump"
    says_plus, rule = "on one side of", r"x = a\text{, or of }y = a"
    variants = *Signed.variants, Variant(1, mirrored=True), Variant(-1, mirrored=True)
    vc_dimension, vc_is_exact = 3, True
    vc_reason = "four points get the 2 constant labelings and 6 from each axis: 14 of 16 at best"
    growth_is_exact, growth_tex = True, r"\min(2^\Size,4\Size-2)"

    def __init__(self) -> None:
        super().__init__(Thresholds())
        self.on_line = self.by_order = False

    def growth(self, n: int) -> int:
        return min(2 ** min(n, 64), 4 * n - 2) if n else 1


class Polygons(And):
    """Triangles for k = 3, and so on, together with the unbounded shapes that have k sides."""

    parameter = _SIDES
    vc_dimension, vc_is_exact = 2 * _SIDES.default + 1, True

    def __init__(self, sides: int = _SIDES.default) -> None:
        self.sides = k = _SIDES.checked(sides)
        super().__init__(*[HalfPlanes()] * k)
        planes = f"{k} half-plane" + "s" * (k > 1)
        self.name, self.member = f"intersections of {planes}", f"intersection of {planes}"
        self.rule = rf"a_ix + b_iy > c_i\text{{ for all }}i\le {k}"
        self.vc_dimension = 2 * k + 1
        self.vc_reason = (
            f"among {2 * k + 2} points, one lies in the hull of the others, or else they are the "
            f"corners of a convex polygon, where alternate labels take {k + 1} sides"
        )
