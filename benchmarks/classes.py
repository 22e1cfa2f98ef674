"""Written and combined classes: counting against linear programs, and the search for a set."""

import statistics
import subprocess
import sys
import time
from itertools import product

import numpy as np
from scipy.optimize import linprog

from erm_gui.theory import CLASSES, GaussianMixture, parse_class

_P = GaussianMixture([(-1, 0), (1, 0.5)], [1, 1], [1, 1], [1, -1])


def _timed(act, *arguments):
    started = time.process_time()
    return act(*arguments), 1000 * (time.process_time() - started)


def _by_linear_programs(X):
    terms = np.column_stack([X[:, 0] ** i * X[:, 1] ** j for i in range(4) for j in range(4 - i)])
    cost, margin = np.zeros(terms.shape[1]), -np.ones(len(X))
    return sum(
        linprog(cost, -np.array(y)[:, None] * terms, margin, bounds=(None, None)).status == 0
        for y in product((-1, 1), repeat=len(X))
    )


def counting():
    print("\n| `polynomials(3)`, 12 points | Labelings | ms | HiGHS, ms | Ratio | Target |")
    print("|---|---|---|---|---|---|")
    F, rng = parse_class("polynomials(3)"), np.random.default_rng(0)
    F.count(rng.normal(size=(12, 2)))
    for name, X in {
        "On a lattice": rng.permutation([*product(range(5), range(5))])[:12].astype(float),
        "Three decimals": rng.uniform(-3, 3, (12, 2)).round(3),
        "17 digits": rng.uniform(-3, 3, (12, 2)),
    }.items():
        (count, ours), (expected, theirs) = _timed(F.count, X), _timed(_by_linear_programs, X)
        assert count == expected
        print(f"| {name} | {count:,} | {ours:.1f} | {theirs:,.0f} | {theirs / ours:,.0f}× | 100× |")


def most_points():
    print("\n| Counting on 16 points with 17 digits | ms |\n|---|---|")
    powers = " + ".join(f"a{k}*x^{k}" for k in range(11))
    texts = {f"`polynomials({degree})`": f"polynomials({degree})" for degree in (2, 3, 4, 6)}
    for name, text in (texts | {"Above a curve of degree 10": f"y > {powers}"}).items():
        samples = np.random.default_rng(0).normal(size=(5, 16, 2))
        times = [_timed(parse_class(text).count, X)[1] for X in samples]
        print(f"| {name} | {statistics.median(times):.1f} |")


def large_samples():
    print("\n| 100,000 points, ms | `fit` | `deviation` to 1% |\n|---|---|---|")
    X, y = _P.sample(100_000, np.random.default_rng(0))
    for text in ("rays", "stumps", "signed intervals", "interval-unions(2)", "interval-unions(20)"):
        F = parse_class(text)
        print(
            f"| `{text}` | {_timed(F.fit, X, y)[1]:.0f} | {_timed(F.deviation, X, y, _P)[1]:.0f} |"
        )


def searching():
    def seconds(text):
        started = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "erm_gui", "vc", text], check=True, capture_output=True
        )
        return time.perf_counter() - started

    texts = [key for key, F in CLASSES.items() if F.vc_dimension <= 10]
    texts += ["polygons(4)", "interval-unions(5)", "grid-histograms(3)"]
    times = {text: min(seconds(text), seconds(text)) for text in texts}
    slowest = max(times, key=times.get)
    print(
        f"\n`erm-gui vc` on {len(times)} named classes of VC dimension up to 10: a median of "
        f"{statistics.median(times.values()):.2f} s, and {times[slowest]:.2f} s for `{slowest}`."
    )


if __name__ == "__main__":
    counting()
    most_points()
    large_samples()
    searching()
