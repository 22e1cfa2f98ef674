"""Which labelings discs realise, with a proof either way.

A disc is where a + bx + cy + d(x² + y²) is positive, with d < 0. That sign is the label −1 on one
more vector, the point at infinity, which comes last.
"""

from math import isqrt

import numpy as np

from erm_gui.theory.arrays import Floats, Signs
from erm_gui.theory.classes.discs.classifier import Disc
from erm_gui.theory.geometry import codes, hulls, lifted
from erm_gui.theory.geometry.exact import Wholes
from erm_gui.theory.geometry.obstruction import Obstruction, places
from erm_gui.theory.geometry.polynomials import IntegerPoints, quadratic

_MANY = 40  # points; fewer are not worth loading SciPy's solvers for


def _lift(frame: IntegerPoints, one: int) -> Wholes:
    x, y = frame.x, frame.y
    vectors = np.column_stack([np.full_like(x, one * one), one * x, one * y, x * x + y * y])
    return np.vstack([vectors, np.array([0, 0, 0, 2 * one * one], dtype=object)])


def labelings(X: Floats) -> Signs:
    """Return each realisable labeling once."""
    if not len(X):
        return np.ones((1, 0), np.int8)
    found = lifted.sign_codes(_lift(IntegerPoints(X), 1))
    return codes.decode(found[found < 1 << len(X)], len(X))


def realise(X: Floats, y: Signs, frame: IntegerPoints | None = None) -> Disc | Obstruction:
    """Return a disc with room on both sides of its rim, or a smallest obstruction.

    The `frame` of X only saves time.
    """
    plus, minus = hulls.by_label(y)
    if not plus:
        return Disc((0, 0), 0)
    frame = frame or IntegerPoints(X)
    signed = _lift(frame, frame.radius) * np.append(y, -1).astype(object)[:, None]
    w, held = (len(X) > _MANY and _guessed(signed)) or lifted.separate(signed.tolist())
    if w is not None:
        one = frame.radius
        conic = [one * one * w[0], one * w[1], one * w[2], w[3], 0, w[3]]
        return Disc.where_positive(
            frame.in_plane(quadratic(_eased(conic, frame, plus, minus)), 1), X
        )
    if proof := hulls.coinciding(X, frame.points, plus, minus):
        return proof
    if proof := hulls.on_segment(X, frame.points, plus, minus, 1):
        return proof

    if len(X) not in held:  # then the point at infinity may stand in for some of the others
        for spare in tuple(held):
            rest = [i for i in held if i != spare]
            if lifted.separate(signed[[*rest, -1]].tolist())[0] is None:
                held = rest
    inside, outside = [i for i in plus if i in held], [i for i in minus if i in held]
    if proof := hulls.covered(X, frame.points, inside, outside, 1):
        return proof
    holds, catches = places(len(inside)), places(len(outside), len(inside), "or")
    outline = X[inside if len(inside) == 2 else [*inside, inside[0]]]
    reason = f"every disc that holds {holds} also holds {catches}"
    return Obstruction((*inside, *outside), reason, shapes=((1, outline),))


def _guessed(vectors: Wholes) -> tuple[list[int], list[int]] | None:
    """Guess the support in floats, and return what `lifted.separate` would if that is right."""
    some = np.flatnonzero(lifted.nearest_weights(vectors.astype(float) / abs(vectors[-1, -1])))
    w, support = lifted.separate(vectors[some].tolist())
    if w is None:
        return None
    heights = vectors @ np.array(w, dtype=object)
    return (w, some[support].tolist()) if heights.min() == heights[some[support[0]]] else None


def _eased(w: list[int], frame: IntegerPoints, plus: list[int], minus: list[int]) -> list[int]:
    """Keep the centre, and put the rim midway between the labels, or just beyond the +1s."""
    curve = -w[3]
    # Each distance from the centre is scaled by 2 · curve, and so is whole when squared.
    base = w[1] ** 2 + w[2] ** 2
    powers = [curve * (x * x + y * y) - w[1] * x - w[2] * y for x, y in frame.points]
    inner = base + 4 * curve * max(powers[i] for i in plus)
    roomy = (isqrt(inner) + 1 + 2 * curve * frame.radius) ** 2
    outer = min(roomy, base + 4 * curve * min(powers[i] for i in minus)) if minus else roomy
    # 4 · squared radius = (√inner + √outer)², with the mean rounded down to stay between them.
    rim = inner + outer + 2 * isqrt(inner * outer)
    constant = rim - 4 * base
    return [constant, *(16 * curve * value for value in w[1:])]
