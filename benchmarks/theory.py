"""The solvers beside textbook algorithms and the fastest public solver, as ratios.

Times are CPU time after warm-up, unless a row says otherwise. Each pair must give the same answer.
"""

import importlib.metadata
import subprocess
import sys
import time
from functools import partial

import numpy as np
from scipy.special import ndtr

from benchmarks import baseline
from erm_gui.tabs import final_result, opening
from erm_gui.theory import CLASSES, GaussianMixture

F = CLASSES["half-planes"]
OVERLAPPING = [
    GaussianMixture([[-0.8, 0.3], [0.7, -0.2]], [1, 1], [1, 1], [-1, 1]),
    GaussianMixture([[0, -0.6], [0.4, 0.9]], [1.3, 0.7], [2, 3], [1, -1]),
]
RANDOM = [
    GaussianMixture([[0, 0]] * 2, [1, 1], [1, 1], [1, -1]),
    GaussianMixture([[-1, 0], [1, 1]] * 2, [1, 0.8] * 2, [1] * 4, [1, 1, -1, -1]),
]
LABELS = {"overlapping Gaussians": OVERLAPPING, "random labels": RANDOM}
SHAPES = {
    "Rounded to 1 decimal": lambda X: X.round(1),
    "Rounded to 3 decimals": lambda X: X.round(3),
    "One coordinate whole": lambda X: np.c_[X[:, 0].round(), X[:, 1]],
    "Each point 20 times": lambda X: X[np.arange(len(X)) // 20],
    "In line, y = x": lambda X: X[:, [0, 0]],
    "In line, y = 3x + 1 in whole numbers": lambda X: (X[:, :1] * 1000).round() * (1, 3) + (0, 1),
    "Units of 900 by 10⁻⁹": lambda X: X * (900, 1e-9) + (4500, 0),
    "A lattice but for rounding, k × 0.1": lambda X: (X * 10).round() * 0.1,
    "In line but for rounding, y = 0.3x": lambda X: X[:, :1] * (1, 0.3),
    "Log-normal, exp(4 x)": lambda X: np.exp(4 * X),
}
_PEAK_MEMORY = """
import resource, sys
import numpy as np
from erm_gui.theory import CLASSES, GaussianMixture
F, rng = CLASSES["half-planes"], np.random.default_rng(0)
P = GaussianMixture([[-1, 0], [1, 0]], [1, 1], [1, 1], [-1, 1])
X, y = P.sample(100_000, rng)
F.fit(X, y), F.deviation(X, y, P), F.correlations(X, rng.choice([-1, 1], (2, len(X))))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak >> (20 if sys.platform == "darwin" else 10))
"""


def _cases(mixtures, n, seeds=1):
    """Return (X, y, P) for each mixture and seed."""
    return [
        (*P.sample(n, np.random.default_rng([n, s])), P) for P in mixtures for s in range(seeds)
    ]


def _timed(solve, cases):
    """Return the answers and the mean milliseconds, over as many rounds as fit in 0.3 s."""
    started, rounds = time.process_time(), 0
    while not rounds or time.process_time() - started < 0.3:
        answers, rounds = [solve(*case) for case in cases], rounds + 1
    return answers, (time.process_time() - started) * 1000 / rounds / len(cases)


def _fit(X, y, _, F=F):
    return F.fit(X, y)


def _correlations(X, *_, solve=F.correlations):
    return solve(X, np.random.default_rng(1).integers(2, size=(256, len(X)), dtype=np.int8) * 2 - 1)


def _risk(P, normals, offsets):
    return ndtr(-P.labels * (normals @ P.means.T - offsets[:, None]) / P.sigmas) @ P.weights


def _table(*headings):
    print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")


def _row(task, ours, theirs, target):
    cells = f"| {task} | {ours:,.2f} | {theirs:,.1f} | {theirs / ours:,.0f}× |"
    print(f"{cells} {target}× |" if target else cells, flush=True)


def _fit_row(labels, n, rival, target, F=F):
    cases = _cases(LABELS[labels], n, seeds=max(1, 2000 // n))
    fits, ours = _timed(partial(_fit, F=F), cases)
    errors, theirs = _timed(lambda X, y, _: rival(X, y), cases)
    assert [f.errors(X, y) for f, (X, y, _) in zip(fits, cases, strict=True)] == errors
    _row(f"`fit`, {labels}, n = {n:,}", ours, theirs, target)


def _beside_the_baseline():
    _table("Half-planes", "ms", "Baseline, ms", "Ratio", "Target")
    for labels, target in zip(LABELS, (500, 100), strict=True):
        _fit_row(labels, 10_000, baseline.half_plane_errors, target)
    for labels in LABELS:
        _fit_row(labels, 100, baseline.half_plane_errors, 15)

    cases = _cases(OVERLAPPING, 1000)
    found, ours = _timed(_correlations, cases)
    expected, theirs = _timed(partial(_correlations, solve=baseline.half_plane_correlations), cases)
    assert np.allclose(found, expected)
    _row("`correlations`, 256 sign vectors, n = 1,000", ours, theirs, 100)

    cases = _cases(OVERLAPPING, 10_000)
    found, ours = _timed(F.deviation, cases)
    reached, theirs = _timed(
        lambda X, y, P: baseline.half_plane_deviation(X, y, partial(_risk, P)), cases
    )
    assert all(0.98 * d.lower <= gap <= d.upper for d, gap in zip(found, reached, strict=True))
    _row("`deviation` to 1%, n = 10,000", ours, theirs, 100)

    scene, started = opening("bounds").replace(seed=4321), time.perf_counter()
    final_result(scene)
    _row("The default Bounds run, wall time", (time.perf_counter() - started) * 1000, theirs, 2)


def _beside_the_peer():
    try:
        version = importlib.metadata.version("data-depth")
    except importlib.metadata.PackageNotFoundError:
        print("\nFor the peer's rows: pip install --no-deps data-depth")
        return
    _table("Half-planes", "ms", f"data-depth {version}, ms", "Ratio", "Target")
    for n in (100, 1000, 10_000):
        for labels in LABELS:
            _fit_row(labels, n, baseline.peer_errors, 3)


def _discs_and_rectangles():
    for key, rival, n in (
        ("discs", baseline.disc_errors, 300),
        ("rectangles", baseline.rectangle_errors, 5000),
    ):
        _table(CLASSES[key].title, "ms", "Baseline, ms", "Ratio")
        for labels in LABELS:
            _fit_row(labels, n, rival, None, CLASSES[key])

    columns = [(CLASSES[key], labels) for key in ("discs", "rectangles") for labels in LABELS]
    _table("`fit` at the limit, ms", *(f"{F.title}, {labels}" for F, labels in columns))
    for name, shape in {"General position": lambda X: X, **SHAPES}.items():
        times = [
            _timed(F.fit, [(shape(X), y) for X, y, _ in _cases(LABELS[labels], F.limits["fit"])])[1]
            for F, labels in columns
        ]
        print(f"| {name} | {' | '.join(f'{ms:,.0f}' for ms in times)} |", flush=True)

    k = np.arange(CLASSES["rectangles"].limits["fit"])
    vee = np.column_stack([k, np.abs(k - len(k) / 2 + 0.3)]), (-1) ** k
    seconds = _timed(CLASSES["rectangles"].fit, [vee])[1] / 1000
    print(f"\nRectangles on {len(k):,} points whose labels alternate along a V: {seconds:.0f} s.")


def _scaling():
    sizes = 100, 1000, 10_000, 100_000
    _table("Task, ms", *(f"n = {n:,}" for n in sizes), "Worst tenfold step")
    tasks = [(f"`fit`, {labels}", _fit, mixtures) for labels, mixtures in LABELS.items()]
    for task, solve, mixtures in [*tasks, ("`deviation` to 1%", F.deviation, OVERLAPPING)]:
        times = np.array([_timed(solve, _cases(mixtures, n, seeds=6))[1] for n in sizes])
        cells = " | ".join(f"{ms:,.2f}" for ms in times)
        print(f"| {task} | {cells} | {(times[1:] / times[:-1]).max():.0f}× |", flush=True)
    if sys.platform != "win32":
        peak = int(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY]))
        print(f"\nPeak memory of a process that does all three tasks at n = 100,000: {peak} MB.")


def _ties():
    tasks = {f"`fit`, {labels}": (_fit, _cases(P, 10_000, 2)) for labels, P in LABELS.items()}
    tasks["`correlations`"] = _correlations, _cases(RANDOM[:1], 1000)
    _table("Time over that in general position", *tasks)
    general = [_timed(*task)[1] for task in tasks.values()]
    for name, shape in SHAPES.items():
        times = [
            _timed(solve, [(shape(X), y, P) for X, y, P in cases])[1]
            for solve, cases in tasks.values()
        ]
        print(
            f"| {name} | {' | '.join(f'{r:.2f}×' for r in np.divide(times, general))} |", flush=True
        )


def main():
    for X, y, P in _cases(OVERLAPPING, 200):  # loads the kernels
        F.fit(X, y), F.deviation(X, y, P), _correlations(X)
        CLASSES["discs"].fit(X, y), CLASSES["rectangles"].fit(X, y)
    _beside_the_baseline()
    _beside_the_peer()
    _scaling()
    _ties()
    _discs_and_rectangles()


if __name__ == "__main__":
    main()
