"""The wait for each view, class, bundled scene, command and notebook call, longest first."""

import shlex
import subprocess
import sys
import tempfile
import time
import warnings
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

import erm_gui
from erm_gui.course import bundled
from erm_gui.qt.export import Options, pictures
from erm_gui.qt.platform import start_without_display
from erm_gui.scene.controls import Slider, with_parameters
from erm_gui.scene.points import PointSet
from erm_gui.tabs import TITLES, opening, results, tab_named, view_of
from erm_gui.theory import bounds, parse_class

PATIENCE = 20  # seconds, after which a computation is left unfinished
_LONG = {
    "16 terms of degree 10": "+".join(f"a{k}(x+{k}y+1)^10" for k in range(16)) + " > x",
    "8 parts": " or ".join(["polynomials(3)", "discs", "polygons(7)", "not squares"] * 2),
}


def _variants(state):
    """Yield the scene with each slider, in turn, at its far end."""
    yield "", state
    view = view_of(state)
    for name in (
        item for item in with_parameters([*view.controls, *view.more]) if isinstance(item, str)
    ):
        if isinstance(control := state.control(name), Slider) and state.shows(name):
            far = state.adjusted(name, control.high)
            if control.high > 1 and view.job(far) != view.job(state):
                yield f", {name} = {far.settings[name]:,}", far
    if state.view == "curves":
        far = state.adjusted("horizon", 10**6).adjusted("n", 10**6)
        yield f", grown to {far.n:,}", far
    if "shatter" in getattr(state, "task", ""):
        X = np.random.default_rng(5).uniform(-3, 3, (state.F.limits["shatter"], 2)).round(3)
        yield (
            f", {len(X)} points",
            state.replace(points=PointSet.of(X, np.where(X[:, 0] > 0, 1, -1))),
        )


def _scenes():
    for name in bundled.gallery_titles():
        yield f"scene {name}", bundled.deck(name).scenes[0].state
    for tab in TITLES:
        for view in tab_named(tab).views:
            state, classes = opening(tab).adjusted("view", view), [""]
            if "hypothesis" in (*view_of(state).controls, *view_of(state).more):
                classes = [
                    c for c in state.control("hypothesis").options if state.offers("hypothesis", c)
                ]
            for key in classes:
                for change, variant in _variants(
                    state.adjusted("hypothesis", key) if key else state
                ):
                    yield f"{tab}/{view} {key}".strip() + change, variant


def _wait_for(state):
    """Return the seconds to the first picture, and to the finished one."""
    started, first = time.perf_counter(), None
    for result in results(state):
        if first is None:
            pictures.image(view_of(state).figure(state, result), Options())
            first = time.perf_counter() - started
        if time.perf_counter() - started > PATIENCE:
            return first, float("inf")
    return first, time.perf_counter() - started


def _sample(n):
    rng = np.random.default_rng(5)
    y = rng.choice([-1, 1], n)
    return np.column_stack([rng.normal(size=(n, 2)) + y[:, None] / 2, y])


def _calls():
    """Yield the name and the work of each call from a notebook."""

    def shown(tab, rows):
        with warnings.catch_warnings(action="ignore"):
            erm_gui.show(tab, points=rows)._repr_png_()

    for tab, n in product(("erm", "rademacher", "bounds"), (100, 100_000)):
        yield f"`show('{tab}', points=…)`, {n:,} rows", partial(shown, tab, _sample(n))
    X, y = _sample(16)[:, :2], _sample(16)[:, 2]
    for name, text in _LONG.items():
        yield f"`parse_class`, {name}", partial(parse_class, text)
        yield f"`fit`, {name}, 16 points", lambda text=text: parse_class(text).fit(X, y)
    n = np.arange(1, 10**6)
    yield "`vc_sauer` on a million n", partial(bounds.vc_sauer, n, 3, 0.05)
    yield "`vc_growth` on a million n", partial(bounds.vc_growth, n, 4 * n * n, 0.05)


def _commands(folder):
    for name, n in (("small", 8), ("16", 16), ("200", 200), ("100k", 100_000)):
        np.savetxt(folder / f"{name}.csv", _sample(n), "%.6g", ",", header="x,y,label", comments="")
    yield from (
        "--help",
        "list",
        "shatter small.csv",
        "shatter 200.csv",
        "fit small.csv",
        "fit 100k.csv",
        'fit 100k.csv --class "interval-unions(20)"',
        'fit 16.csv --class "y > a*x^3 + b*x^2 + c*x + d"',
        'shatter 16.csv --class "polynomials(3) or discs"',
        'vc "polygons(7)"',
        'vc "conics and conics"',
        "handout lesson-5-vc-dimension -o handout.json",
        "grade lesson-5-vc-dimension handout.json -o marks.csv",
        "export 100k.csv -o a.png",
        "export lecture -o a.pptx",
    )
    for ending in ("png", "svg", "pdf", "pptx", "gif", "csv", "json"):
        yield f"export overfitting -o a.{ending}"
    yield "export bounds -o a.png --size 3840x2160"
    yield "export bounds -o a.pdf --steps"
    yield "export lecture -o a.pdf"
    yield "export lecture -o slides/"


def main(shown=25):
    start_without_display()
    for tab in TITLES:
        _wait_for(opening(tab).replace(seed=99))  # loads the kernels
    rows = [(name, *_wait_for(state.replace(seed=77))) for name, state in _scenes()]
    with tempfile.TemporaryDirectory() as folder:
        run = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
        commands = [
            (
                f"`erm-gui {line}`",
                partial(run, [sys.executable, "-m", "erm_gui", *shlex.split(line)]),
            )
            for line in _commands(Path(folder))
        ]
        for name, work in (*commands, *_calls()):
            started = time.perf_counter()
            work()
            rows.append((name, *[time.perf_counter() - started] * 2))
    rows.sort(key=lambda row: -row[1])
    print("\n| Task | First picture, s | Finished, s |\n|---|---|---|")
    for name, first, last in rows[:shown]:
        print(f"| {name} | {first:.2f} | {f'{last:.2f}' if last < 1e9 else f'over {PATIENCE}'} |")
    scenes = [row for row in rows if not row[0].startswith("`")]
    for label, column in (("show a first picture", 1), ("finish", 2)):
        counts = ", ".join(
            f"{sum(row[column] <= s for row in scenes)} within {s} s" for s in (0.1, 1, 5, PATIENCE)
        )
        print(f"\nOf {len(scenes)} scenes, these {label}: {counts}.")


if __name__ == "__main__":
    main(None if "--all" in sys.argv else 25)
