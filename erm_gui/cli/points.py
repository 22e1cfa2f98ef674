"""The commands `shatter` and `fit`, on a user's table of points."""

import argparse
import json
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from erm_gui.scene.tables import Reading
    from erm_gui.theory import HypothesisClass

_REMEDIES = {
    "columns": "--first, --second and --label (or --no-labels)",
    "classes": "--positive and --negative (or --no-labels)",
    "decimal": "--decimal . or --decimal ,",
}


def add_commands(subparsers: Any) -> None:
    for name, run, summary in [
        ("shatter", _shatter, "count the labelings that a class realises on your points"),
        ("fit", _fit, "find the classifier with the fewest errors on your points"),
    ]:
        parser = subparsers.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        parser.set_defaults(run=run)
        _add_arguments(parser)


def _add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("points", metavar="POINTS", help="a CSV, TSV, text or xlsx file, one point a row")
    add(
        "--class",
        dest="hypothesis",
        default="half-planes",
        metavar="NAME",
        help="half-planes (the default), thresholds, intervals, rectangles, discs, ...",
    )
    add("--cells", type=int, default=4, metavar="K", help="a side of grid-histograms (default 4)")
    add("--members", type=int, default=16, metavar="M", help="of fixed-classifiers (default 16)")
    add("--json", action="store_true", help="print the answer as JSON")

    add = parser.add_argument_group(
        "reading the table",
        "Needed only if the table leaves a doubt. COLUMN is a name or 1, 2, ...",
    ).add_argument
    add("--first", metavar="COLUMN", help="the first coordinate")
    add("--second", metavar="COLUMN", help="the second coordinate")
    add("--label", metavar="COLUMN", help="the labels")
    add("--no-labels", dest="label", action="store_const", const="", help="ignore any labels")
    add("--positive", metavar="CLASS", help="the class to call +1; alone, all others are -1")
    add("--negative", metavar="CLASS", help="the class to call -1; alone, all others are +1")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--skip-bad-rows", action="store_true", help="leave out rows with a bad or missing cell")


def _read(args: argparse.Namespace) -> tuple["Reading", "HypothesisClass"]:
    from dataclasses import fields

    from erm_gui.scene.class_choice import WithClass
    from erm_gui.scene.tables import Choice, ChoiceNeeded, read_table
    from erm_gui.theory import CLASSES

    if args.hypothesis not in CLASSES:
        raise ValueError(f"there is no class {args.hypothesis!r}; try {', '.join(CLASSES)}")
    for name in ("cells", "members"):
        try:
            WithClass.control(name).checked(getattr(args, name))
        except ValueError as error:
            raise ValueError(f"--{name} {error}") from None
    choice = Choice(**{field.name: getattr(args, field.name) for field in fields(Choice)})
    try:
        reading = read_table(args.points).reading(choice)
    except ChoiceNeeded as doubt:
        raise ValueError(f"{doubt}, with {_REMEDIES[doubt.topic]}") from None
    box = reading.points.box
    F = CLASSES[args.hypothesis].configured(cells=args.cells, members=args.members, box=box)
    return reading, F


def _shatter(args: argparse.Namespace) -> None:
    from erm_gui.theory import Obstruction

    reading, F = _read(args)
    points, n = reading.points, len(reading.points)
    count = F.count(points.X)
    answer: dict[str, Any] = {"points": n, "labelings": count, "shattered": count == 2**n}
    verdict = "Shattered" if answer["shattered"] else "Not shattered"
    possible = f"{2**n:,}" if n <= 30 else f"2^{n}"
    lines = [f"{verdict}: {F.name} realise {count:,} of the {possible} labelings of {_points(n)}."]
    if reading.labelled:
        proof = F.realise(points.X, points.y)
        answer["realisable"] = not isinstance(proof, Obstruction)
        if isinstance(proof, Obstruction):
            answer["obstruction_rows"] = rows = [reading.row_numbers[i] for i in proof.indices]
            reason = proof.reason.format(*(f"row {row}" for row in rows))
            lines.append(f"The table's own labeling is impossible: {reason}.")
        else:
            lines.append("The table's own labeling is one of them.")
    _report(args, reading, answer, lines)


def _fit(args: argparse.Namespace) -> None:
    from erm_gui.scene.tables.choice import listed
    from erm_gui.theory.classes.half_planes import HalfPlane

    reading, F = _read(args)
    if not reading.labelled:
        raise ValueError("a fit needs a column of labels besides the two coordinates")
    points, n = reading.points, len(reading.points)
    f = F.fit(points.X, points.y)
    wrong = [reading.row_numbers[i] for i in (f.predict(points.X) != points.y).nonzero()[0]]
    answer: dict[str, Any] = {"points": n, "errors": len(wrong), "training_error": len(wrong) / n}
    lines = [f"The best {F.member} errs on {len(wrong):,} of {_points(n)} ({len(wrong) / n:.2%})."]
    if isinstance(f, HalfPlane) and points.axes:
        (a, b), (first, second) = f.normal.tolist(), points.axes
        answer |= {"normal": [a, b], "offset": f.offset}
        rule = f"{a:z.6g} * {first} {'-' if b < 0 else '+'} {abs(b):.6g} * {second}"
        lines.append(
            f"It says +1 where {rule} > {f.offset:z.6g} (rounded)."
            if a or b
            else f"It says {f.predict([[0, 0]])[0]:+d} everywhere."
        )
    if wrong:
        lines.append(f"Wrong: row {listed(wrong)}.")
    _report(args, reading, answer | {"wrong_rows": wrong}, lines)


def _points(n: int) -> str:
    return f"{n:,} point{'s' * (n != 1)}"


def _report(
    args: argparse.Namespace, reading: "Reading", answer: dict[str, Any], lines: list[str]
) -> None:
    if args.json:
        names = {"axes": reading.points.axes, "classes": reading.points.classes}
        print(json.dumps({"class": args.hypothesis, **answer, **names, "notes": reading.notes}))
    else:
        encoding = sys.stdout.encoding or "utf-8"  # a console may lack the letters of a name
        text = "\n".join([*lines, *reading.notes])
        print(text.encode(encoding, "backslashreplace").decode(encoding))
