"""The commands that ask about a class: `shatter` and `fit` on a table of points, and `vc`."""

import argparse
import json
import math
import re
import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from erm_gui.cli.tables import add_table_options, read_points
from erm_gui.refusal import Refusal

if TYPE_CHECKING:
    from erm_gui.scene.tables import Reading
    from erm_gui.theory import HypothesisClass
    from erm_gui.theory.arrays import Floats
    from erm_gui.theory.classes.half_planes import HalfPlane

_CLASS = 'a name such as "polygons(3)", an inequality such as "y > a*x + b", or a combination'
_EXACT = "The rule needs exact arithmetic: a point is too close to the line for floats."


def add_commands(subparsers: Any) -> None:
    for name, run, summary in [
        ("shatter", _shatter, "count the labelings that a class realises on your points"),
        ("fit", _fit, "find the classifier with the fewest errors on your points"),
    ]:
        parser = subparsers.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        parser.set_defaults(run=run)
        _add_arguments(parser)
    summary = "look for a largest shattered set, and say what is proved of the VC dimension"
    parser = subparsers.add_parser("vc", help=summary, description=f"L{summary[1:]}.")
    parser.add_argument("hypothesis", metavar="CLASS", help=_CLASS)
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
    parser.set_defaults(run=_vc)


def _add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "points",
        metavar="POINTS",
        help="a table with one point a row: CSV, xlsx, ARFF, npz, MAT...",
    )
    add(
        "--class",
        dest="hypothesis",
        default="half-planes",
        metavar="CLASS",
        help=f"{_CLASS} (default half-planes)",
    )
    add("--cells", type=int, metavar="K", help="a side of grid-histograms (default 4)")
    add("--members", type=int, metavar="M", help="of fixed-classifiers (default 16)")
    add("--json", action="store_true", help="print the answer as JSON")
    add_table_options(parser)


def _read(args: argparse.Namespace) -> tuple["Reading", "HypothesisClass"]:
    from erm_gui.scene.controls import class_parameters, slider_for
    from erm_gui.theory import parse_class

    F, given = parse_class(args.hypothesis), {}
    for name, parameter in class_parameters().items():
        if (value := getattr(args, name, None)) is not None:
            try:
                given[name] = int(slider_for(parameter).checked(value))
            except Refusal as error:
                raise Refusal(f"--{name} {error}") from None
    reading = read_points(args.points, args)
    return reading, F.configured(box=reading.points.box, **given)


def _shatter(args: argparse.Namespace) -> None:
    from erm_gui.theory import Obstruction

    reading, F = _read(args)
    points, n = reading.points, len(reading.points)
    if (refusal := F.refusal("shatter", n)) and not F.refusal("fit", n):
        raise Refusal(f"{refusal}; 'erm-gui fit' says whether they separate the table's classes")
    count = F.count(points.X)
    answer: dict[str, Any] = {"points": n, "labelings": count, "shattered": count == 2**n}
    verdict = "Shattered" if answer["shattered"] else "Not shattered"
    possible = f"{2**n:,}" if n <= 30 else f"2^{n}"
    tally = f"{count:,} of the {possible} labelings of {_points(n)}"
    lines = [f"{verdict}: {F.name} {F.verb('realise')} {tally}."]
    if reading.labelled:
        proof = F.realise(points.X, points.y)
        answer["realisable"] = not isinstance(proof, Obstruction)
        if isinstance(proof, Obstruction):
            answer["obstruction_rows"] = rows = [reading.row_numbers[i] for i in proof.indices]
            # A figure names a segment or a triangle by its corners, with nothing between them.
            corners = re.sub(r"(\{\d\}){2,}", r"(\g<0>)", proof.reason).replace("}{", "}, {")
            reason = corners.format(*(f"row {row}" for row in rows))
            lines.append(f"The table's own labeling is impossible: {reason}.")
        else:
            lines.append("The table's own labeling is one of them.")
    _report(args, reading, answer, lines)


def _vc(args: argparse.Namespace) -> None:
    from erm_gui.theory import find_shattered, parse_class

    found = find_shattered(parse_class(args.hypothesis))
    points, failed = found.shattered.tolist(), found.failed
    if args.json:
        answer = {"class": args.hypothesis, "at_least": found.at_least, "points": points}
        answer |= {"at_most": found.at_most, "because": found.F.vc_reason or None}
        print(json.dumps(answer | {"not_found": failed and len(failed.X)}))
        return
    lower, *others = (f"{heading}. {reason}" for heading, reason, _ in found.claims)
    places = [f"  x = {x!r}" if found.F.on_line else f"  ({x!r}, {y!r})" for x, y in points]
    print(f"{found.conclusion}.", lower, *places, *others, sep="\n")


def _fit(args: argparse.Namespace) -> None:
    from erm_gui.tables.choice import listed
    from erm_gui.theory.classes.half_planes import HalfPlane

    reading, F = _read(args)
    if not reading.labelled:
        raise Refusal("a fit needs a column of labels besides the two coordinates")
    points, n = reading.points, len(reading.points)
    f = F.fit(points.X, points.y)
    wrong = [reading.row_numbers[i] for i in (f.predict(points.X) != points.y).nonzero()[0]]
    answer: dict[str, Any] = {"points": n, "errors": len(wrong), "training_error": len(wrong) / n}
    lines = [f"The best {F.member} errs on {len(wrong):,} of {_points(n)} ({len(wrong) / n:.2%})."]
    if isinstance(f, HalfPlane) and points.axes:
        (a, b, c), is_exact = _rule(f, points.X, digits=17 if args.json else 6)
        answer |= {"normal": [a, b], "offset": c}
        first, second = (repr(s) if re.search(r"^[\d.]|[-+*/>]", s) else s for s in points.axes)
        lines.append(
            f"It says +1 where {a} * {first} {'-' if b < 0 else '+'} {abs(b)} * {second} > {c}."
            if a or b
            else f"It says {f.predict([[0, 0]])[0]:+d} everywhere."
        )
        if is_exact:
            reading = replace(reading, notes=(_EXACT, *reading.notes))
    if wrong:
        lines.append(f"Wrong: row {listed(wrong)}.")
    _report(args, reading, answer | {"wrong_rows": wrong}, lines)


def _rule(f: "HalfPlane", X: "Floats", digits: int) -> tuple[list[float], bool]:
    """Return a, b and c such that a·x + b·y > c labels `X` as `f` does.

    They have as few digits as will do, from `digits` up. If no floats will do, they are whole
    numbers, and the second result is true.
    """
    from erm_gui.theory.geometry.exact import rational

    signs = f.predict(X)
    for kept in range(digits, 18):
        a, b, c = (float(f"{value:z.{kept}g}") for value in (*f.normal, f.offset))
        # A margin above the rounding error holds for floats in any order, and exactly too.
        error = 4 * sys.float_info.epsilon * (abs(X) @ (abs(a), abs(b)) + abs(c))
        if (signs * (X @ (a, b) - c) > error + sys.float_info.min).all():
            return [a, b, c], False
    exact = [rational(value) for value in f.coefficients]
    scale = math.lcm(*(value.denominator for value in exact))
    return [int(value * scale) for value in exact], True


def _points(n: int) -> str:
    return "1 point" if n == 1 else f"{n:,} points"


def _report(
    args: argparse.Namespace, reading: "Reading", answer: dict[str, Any], lines: list[str]
) -> None:
    if args.json:
        names = {"axes": reading.points.axes, "classes": reading.points.classes}
        print(json.dumps({"class": args.hypothesis, **answer, **names, "notes": reading.notes}))
    else:
        print(*lines, *reading.notes, sep="\n")
