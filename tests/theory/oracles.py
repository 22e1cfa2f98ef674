"""Whether a class gives a labeling to a few whole points, by brute force and linear programs."""

from functools import cache
from itertools import combinations, groupby, product

import numpy as np
import scipy

from erm_gui.theory import CLASSES, Obstruction


def feasible(**constraints):
    size = next(iter(constraints.values())).shape[1]
    return scipy.optimize.linprog(np.zeros(size), **constraints).status == 0


def separable(lifted, y, first=(None, None)):
    rows = -y[:, None] * np.column_stack([lifted, np.ones(len(y))])
    free = [(None, None)] * (rows.shape[1] - 1)
    return feasible(A_ub=rows, b_ub=-np.ones(len(y)), bounds=[first, *free])


def outside_box(plus, minus):
    return not ((plus.min(0) <= minus) & (minus <= plus.max(0))).all(1).any()


def outside_hull(plus, minus):
    rows = np.vstack([plus.T, np.ones(len(plus))])
    return not any(feasible(A_eq=rows, b_eq=[*point, 1]) for point in minus)


def constant_on(groups, y):
    return not {tuple(g) for g in groups[y > 0]} & {tuple(g) for g in groups[y < 0]}


def a_member_gives(key):
    F = CLASSES[key]
    return lambda X, y: any((F.classifier(k).predict(X) == y).all() for k in range(F.size))


def on_no_boundary(terms, y, fixed=0):
    """Some fixed + terms · w has the signs y, and a point where all vanish is −1."""
    fixed = fixed + np.zeros(len(y))
    vanish = ~terms.any(1) & (fixed == 0)
    if (y[vanish] > 0).any() or vanish.all():
        return not (y[vanish] > 0).any()
    rows = (-y[:, None] * np.column_stack([fixed, terms]))[~vanish]
    free = [(None, None)] * terms.shape[1]
    return feasible(A_ub=rows, b_ub=-np.ones(len(rows)), bounds=[(1, None), *free])


def monomials(X, degree):
    powers = [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i)]
    return np.column_stack([X[:, 0] ** i * X[:, 1] ** j for i, j in powers])


def plus_runs(X, y):
    if not constant_on(X[:, :1], y):
        return np.inf
    return sum(label > 0 for label, _ in groupby(y[np.argsort(X[:, 0])]))


def a_square_gives(X, y):
    """On whole points, sides at odd quarters and lengths in halves reach every case."""
    corners = np.arange(X.min() - 7.25, X.max() + 1, 0.5)
    for side in np.arange(0.5, 8, 0.5):
        across, up = ((corners[:, None] < t) & (t < corners[:, None] + side) for t in X.T)
        if ((across[:, None] & up) == (y > 0)).all(axis=2).any():
            return True
    return False


def a_wave_gives(X, y):
    omegas = np.pi * (np.arange(4000) + 0.37) / 2000
    return ((np.sin(omegas[:, None] * X[:, 0]) > 0) == (y > 0)).all(axis=1).any()


def three_lines_give(X, y):
    sides = [s for s in brute_labelings("half-planes", tuple(map(tuple, X))) if (s >= y).all()]
    return any((np.min(three, axis=0) == y).all() for three in product(sides, repeat=3))


def below(t, y):
    return t[y > 0].max(initial=-99) < t[y < 0].min(initial=99)


ORACLES = {
    "rays": lambda X, y: below(-X[:, 0], y),
    "signed intervals": lambda X, y: min(plus_runs(X, y), plus_runs(X, -y)) <= 1,
    "interval-unions": lambda X, y: plus_runs(X, y) <= 2,
    "sine": a_wave_gives,
    "stumps": lambda X, y: any(below(t, y) for t in (*X.T, *-X.T)),
    "squares": a_square_gives,
    "origin-half-planes": on_no_boundary,
    "origin-discs": lambda X, y: below((X**2).sum(1), y),
    "polygons": three_lines_give,
    "polynomials": lambda X, y: on_no_boundary(monomials(X, 3), y),
    "thresholds": lambda X, y: below(X[:, 0], y),
    "intervals": lambda X, y: y.max() < 0 or outside_box(X[y > 0, :1], X[y < 0, :1]),
    "rectangles": lambda X, y: y.max() < 0 or outside_box(X[y > 0], X[y < 0]),
    "half-planes": separable,
    "discs": lambda X, y: separable(np.column_stack([(X**2).sum(1), X]), y, (None, 0)),
    "conics": lambda X, y: separable(np.column_stack([X**2, X.prod(1), X]), y),
    "convex-polygons": lambda X, y: y.max() < 0 or outside_hull(X[y > 0], X[y < 0]),
    "grid-histograms": lambda X, y: constant_on(np.clip(X // [2, 1.5], -2, 1), y),
    "fixed-classifiers": a_member_gives("fixed-classifiers"),
    "singleton": a_member_gives("singleton"),
    "all-functions": constant_on,
}


@cache
def brute_labelings(key, points):
    """Every realisable labeling, grown a point at a time."""
    X, found = np.array(points, float), [()]
    for n in range(1, len(X) + 1):
        longer = [(*y, label) for y in found for label in (-1, 1)]
        found = [y for y in longer if ORACLES[key](X[:n], np.array(y))]
    return np.array(found)


def assert_proofs(F, points, possible):
    """Each labeling has a classifier that gives it, or an obstruction with the fewest points."""
    X = np.array(points, float)
    for y in np.array(list(product((-1, 1), repeat=len(X)))):
        proof = F.realise(X, y)
        if not isinstance(proof, Obstruction):
            assert (proof.predict(X) == y).all()
            continue
        agree = possible == y
        assert not agree[:, list(proof.indices)].all(axis=1).any()
        for fewer in combinations(range(len(X)), len(proof.indices) - 1):
            assert agree[:, list(fewer)].all(axis=1).any()
        assert "{" not in proof.reason.format(*proof.indices)
        assert all(label in (-1, 1) and np.isfinite(line).all() for label, line in proof.shapes)
