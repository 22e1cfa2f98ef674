"""The outline of a conic, from points that lie on it.

One side of every conic is convex, or for a hyperbola two convex pieces. So points of the curve,
taken in turn round a piece, outline it however small or thin it is.
"""

import numpy as np

from erm_gui.theory.arrays import Box, Floats
from erm_gui.theory.geometry.exact import Wholes
from erm_gui.theory.geometry.polynomials import as_floats

_SQUARE = Box(0, 1, 0, 1).ring()
_LEVELS = np.linspace(0, 1, 33)  # of the upright and level lines, the square's sides among them
_TURNS = np.pi * np.arange(72) / 72
_TANGENTS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS), np.zeros(len(_TURNS))])
_APEX = 1e-7  # two lines cross at a double root, which floats find only this well


def outline(p: Wholes, pins: Floats) -> list[Floats]:
    """Return even-odd rings for the part of the unit square where the quadratic p is positive.

    The rings meet the curve level with each of the `pins`, so none falls on the wrong side.
    """
    w = np.zeros((3, 3), dtype=object)
    w[: len(p), : len(p)] = p[:3, :3]
    (k, ky, kyy), (kx, kxy, _), (kxx, _, _) = w
    if not w.ravel()[1:].any():
        return [_SQUARE] if k > 0 else []
    spread = kxy * kxy - 4 * kxx * kyy  # positive for a hyperbola, negative for an ellipse
    determinant = kx * ky * kxy - kxx * ky * ky - kyy * kx * kx - k * spread
    sign = 1 if (determinant >= 0 if spread > 0 else kxx + kyy <= 0) else -1
    outside = [] if sign > 0 else [_SQUARE]
    if spread < 0 and sign * determinant <= 0:  # an ellipse with nothing inside
        return outside

    # The convex side is where (x, y, 1) · form · (x, y, 1) > 0.
    entries = 2 * kxx, kxy, kx, kxy, 2 * kyy, ky, kx, ky, 2 * k
    form = sign * as_floats(np.array(entries, dtype=object)).reshape(3, 3)
    corners = np.column_stack([_SQUARE, np.ones(4)])
    inside = ((corners @ form) * corners).sum(axis=1) >= 0
    points = np.vstack([_crossings(form, _lines(form, pins)), _SQUARE[inside]])
    pieces = [points]
    if spread > 0:
        # The polynomial rises in opposite ways along the axis that runs through both branches.
        bends, axes = np.linalg.eigh(form[:2, :2])
        rise = (points @ form[:2, :2] + form[2, :2]) @ axes[:, 1]
        pieces = [points[side * rise >= -_APEX * abs(bends[1])] for side in (1, -1)]
    return outside + [_in_turn(piece) for piece in pieces if len(piece) > 2]


def _lines(form: Floats, pins: Floats) -> Floats:
    """Return rows (a, b, c) for the lines ax + by + c = 0 on which to look for the curve."""
    x, y = (np.concatenate([_LEVELS, column]) for column in pins.T)
    grid = np.zeros((len(x) + len(y), 3))
    grid[: len(x), 0], grid[len(x) :, 1], grid[:, 2] = 1, 1, -np.concatenate([x, y])
    # A diameter meets the curve where it runs in a given direction, so sharp bends stay round.
    return np.vstack([grid, _TANGENTS @ form])


def _crossings(form: Floats, lines: Floats) -> Floats:
    """Return the points of the unit square at which the lines meet the curve."""
    with np.errstate(all="ignore"):  # a line that misses gives NaN or infinity, which drop out
        a, b, c = lines.T / np.hypot(lines[:, 0], lines[:, 1])
        start = np.column_stack([-a * c, -b * c, np.ones(len(a))])
        step = np.column_stack([-b, a, np.zeros(len(a))])
        # Solve bend · t² + 2 · slope · t + value = 0 in the way that cancels no digits.
        bend, slope, value = (
            ((u @ form) * v).sum(axis=1) for u, v in ((step, step), (step, start), (start, start))
        )
        root = -slope - np.copysign(np.sqrt(slope * slope - bend * value), slope)
        points = np.vstack([start + t[:, None] * step for t in (root / bend, value / root)])[:, :2]
    return points[((points >= 0) & (points <= 1)).all(axis=1)]


def _in_turn(points: Floats) -> Floats:
    """Return points on the edge of a convex piece in their order round it."""
    x, y = (points - points.mean(axis=0)).T
    return points[np.arctan2(y, x).argsort()]
