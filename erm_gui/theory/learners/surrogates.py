"""Half-planes fitted by minimising a convex stand-in for the 0-1 loss, with SciPy's solvers.

A fit is an affine score g, and predicts +1 where g > 0. Each loss is a function of the margin
y g(x). The solvers work in whitened coordinates, so the units of the data do not matter.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy
from numpy.typing import ArrayLike

from erm_gui.refusal import Refusal
from erm_gui.theory.arrays import Floats, as_sample
from erm_gui.theory.classes.half_planes.classifier import HalfPlane
from erm_gui.theory.geometry.exact import rational

Loss = Literal["hinge", "logistic", "squared"]

MOST_POINTS = 100_000
_MANY = 5000  # points; up to here one programme is quick
_RIDGE = 1e-12  # gives the logistic loss a minimiser on separable data
_NEGLIGIBLE = 1e-10  # a whitened weight this small is rounding error

# Each is 1 at margin 0 and at least the 0-1 loss everywhere; hence the logarithm in base 2.
LOSSES: dict[Loss, Callable[[Floats], Floats]] = {
    "hinge": lambda margins: np.maximum(0.0, 1 - margins),
    "logistic": lambda margins: np.logaddexp(0.0, -margins) / np.log(2),
    "squared": lambda margins: (1 - margins) ** 2,
}


@dataclass(frozen=True, eq=False)
class SurrogateFit:
    """The half-plane g > 0, the margins yᵢ g(xᵢ) and their mean loss."""

    classifier: HalfPlane
    margins: Floats
    mean_loss: float


def surrogate_fit(X: ArrayLike, y: ArrayLike, loss: Loss) -> HalfPlane:
    """Return the half-plane whose score has the least mean `loss`."""
    return minimise_loss(X, y, loss).classifier


def minimise_loss(X: ArrayLike, y: ArrayLike, loss: Loss) -> SurrogateFit:
    """Minimise the mean `loss` over affine scores, for up to `MOST_POINTS` points.

    On separable data many scores have no hinge loss, and the one with the shortest whitened
    weights is returned. There the logistic loss has no minimiser, and a score within about
    10⁻⁶ of the infimum is returned.
    """
    points, labels = as_sample(X, y)
    if loss not in LOSSES:
        raise Refusal(f"loss must be one of {', '.join(LOSSES)}, not {loss!r}")
    if not 1 <= len(points) <= MOST_POINTS:
        raise Refusal(f"a surrogate fit needs 1 to {MOST_POINTS:,} points, not {len(points):,}")

    centre, spread, whitening = _whitening(points)
    features = np.column_stack([(points - centre) / spread @ whitening, np.ones(len(points))])
    signed = labels[:, None] * features
    weights = _SOLVERS[loss](signed)
    weights[np.abs(weights) < _NEGLIGIBLE] = 0
    margins = signed @ weights

    # In fractions, because the slope of a score can overflow a float in tiny units.
    a, b = (
        rational(w) / rational(s) for w, s in zip(whitening @ weights[:-1], spread, strict=True)
    )
    offset = a * rational(centre[0]) + b * rational(centre[1]) - rational(weights[-1])
    classifier = HalfPlane((a, b), offset)
    return SurrogateFit(classifier, margins, float(LOSSES[loss](margins).mean()))


def _whitening(X: Floats) -> tuple[Floats, Floats, Floats]:
    """Return c, s and W such that (X − c) / s @ W has mean 0 and the identity as covariance.

    W has one column for points in line, and none for equal points.
    """
    centre = X[0] + (X - X[0]).mean(axis=0)
    extent = np.abs(X - centre).max(axis=0)
    varies = extent > 0
    spread = np.where(varies, extent, 1.0)
    _, singular, axes = np.linalg.svd((X - centre) / spread, full_matrices=False)
    deviations = singular / np.sqrt(len(X))
    rounding = np.finfo(float).eps * np.where(varies, np.abs(X).max(axis=0) / spread, 0)
    real = deviations > 1e-13 + 2 * np.abs(axes) @ rounding  # a smaller spread is only rounding
    return centre, spread, np.where(varies[:, None], axes[real].T / deviations[real], 0)


# Each solver takes the rows yᵢ (zᵢ, 1), so that the margins are `signed @ weights`.


def _squared(signed: Floats) -> Floats:
    return scipy.linalg.lstsq(signed, np.ones(len(signed)))[0]


def _hinge(signed: Floats) -> Floats:
    n, d = signed.shape
    # The shortest weights with every margin at least 1 (least-distance programming).
    system, target = np.vstack([signed.T, np.ones(n)]), np.eye(d + 1)[d]
    multipliers, distance = scipy.optimize.nnls(system, target)
    if distance > 1e-6:
        support = signed[multipliers > 0]
        weights = scipy.linalg.lstsq(support, np.ones(len(support)))[0]
        if (signed @ weights).min() >= 1 - 1e-9:
            return weights
    if n > _MANY:  # a fit to some of the points settles those that are far from margin 1
        slack = signed @ _hinge(signed[::7]) - 1
        near = np.abs(slack) <= np.quantile(np.abs(slack), 0.1)
        dual = _dual(signed[near], signed[~near & (slack < 0)].sum(axis=0))
        if dual.success and ((signed @ dual.eqlin.marginals + 1) * slack <= 0)[~near].all():
            return -dual.eqlin.marginals
    if not (dual := _dual(signed, np.zeros(d))).success:  # it is always feasible and bounded
        raise RuntimeError(f"the hinge fit failed on these points: {dual.message}")
    return -dual.eqlin.marginals


def _dual(signed: Floats, settled: Floats) -> "scipy.optimize.OptimizeResult":
    """Solve the hinge's dual programme, whose few multipliers are the weights, negated.

    `settled` is the sum of any other rows whose margins are taken to be below 1.
    """
    return scipy.optimize.linprog(
        -np.ones(len(signed)),
        A_eq=signed.T,
        b_eq=-settled,
        bounds=(0, 1),
        method="highs-ipm",
        options={"presolve": False},
    )


def _logistic(signed: Floats) -> Floats:
    n, d = signed.shape

    def objective(weights: Floats) -> tuple[float, Floats]:
        margins = signed @ weights
        value = np.logaddexp(0.0, -margins).mean() + _RIDGE / 2 * weights @ weights
        return value, _RIDGE * weights - scipy.special.expit(-margins) @ signed / n

    def hessian(weights: Floats) -> Floats:
        p = scipy.special.expit(signed @ weights)
        return signed.T * (p * (1 - p)) @ signed / n + _RIDGE * np.eye(d)

    return scipy.optimize.minimize(
        objective, np.zeros(d), jac=True, hess=hessian, method="trust-exact", tol=1e-9
    ).x


_SOLVERS = {"hinge": _hinge, "logistic": _logistic, "squared": _squared}
