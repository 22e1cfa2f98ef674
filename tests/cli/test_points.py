import json
import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from erm_gui.cli import main
from erm_gui.theory import parse_class

SQUARE = "x,y,label\n0,0,1\n1,0,-1\n1,1,1\n0,1,-1\n"
THREE = "a,b,c,kind\n1.5,1,7,p\n2.5,4,8,q\n3.5,9,9,r\n4.5,16,6,p\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, text, *options):
        (tmp_path / "points.csv").write_text(text)
        status = main([command, str(tmp_path / "points.csv"), *options])
        out, err = capsys.readouterr()
        assert bool(status) == bool(err)
        return err or (json.loads(out) if "--json" in options else out)

    return run


def test_shatter(run):
    answer = run("shatter", SQUARE, "--json")
    assert (answer["points"], answer["labelings"], answer["shattered"]) == (4, 14, False)
    assert sorted(answer["obstruction_rows"]) == [2, 3, 4, 5]
    assert "the segments (row 2, row 4) and (row 3, row 5) cross" in run("shatter", SQUARE)
    assert run("shatter", "0 0\n1 0\n0 1").startswith("Shattered: half-planes realise 8 of the 8")


def test_fit(run):
    answer = run("fit", SQUARE, "--json")
    assert (answer["points"], answer["errors"], len(answer["wrong_rows"])) == (4, 1, 1)
    assert "errs on 1 of 4 points (25.00%)" in run("fit", SQUARE)


def test_a_grid_is_laid_over_the_data(run):
    far = "2700,0.1,1\n6300,0.1,-1\n6300,0.2,1\n2700,0.2,-1\n"
    assert run("fit", far, "--class", "grid-histograms", "--cells", "2", "--json")["errors"] == 0


def test_each_doubt_names_the_options_that_settle_it(run):
    assert "--first" in run("fit", THREE)
    columns = ["--first", "a", "--second", "b", "--label", "kind"]
    assert "--positive" in run("fit", THREE, *columns)
    answer = run("fit", THREE, *columns, "--positive", "r", "--negative", "p", "--json")
    assert (answer["points"], answer["classes"]) == (3, ["r", "p"])
    assert "--decimal" in run("shatter", "1,234;5\n")


@pytest.mark.parametrize(
    ("text", "option", "points"),
    [
        ("0,1\n1.5,4\n2.5,6\n", "--header", 2),
        ("0,1\n1.5,4\n2.5,6\n", "--no-header", 3),
        ("a,b\nNA,1\n1.5,4\n2.5,6\n", "--skip-bad-rows", 2),
    ],
)
def test_the_option_that_a_doubt_names_settles_it(run, text, option, points):
    assert option in run("shatter", text)
    assert run("shatter", text, option, "--json")["points"] == points


def test_the_encoding_can_be_given(tmp_path, capsys):
    (path := tmp_path / "a.csv").write_text("price (£),area (m²)\n1.5,4\n2.5,6\n", "cp1252")
    assert not main(["shatter", str(path)]) and "read as Windows-" in capsys.readouterr().out
    assert main(["shatter", str(path), "--encoding", "klingon"])
    assert not main(["shatter", str(path), "--encoding", "cp1252", "--json"])
    assert json.loads(capsys.readouterr().out)["axes"] == ["price (£)", "area (m²)"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("centre", "spread"),
    [
        ((0, 0), (1, 1)),
        ((1.7e9, 51.5), (20, 1e-5)),
        ((1e15, 1e15), (3, 3)),
        ((0, 0), (1e-90, 1e90)),
    ],
)
def test_a_printed_rule_makes_the_errors_that_it_claims(run, centre, spread, seed):
    rng = np.random.default_rng(seed)
    Z = rng.normal(size=(30, 2))
    X, y = (centre + spread * Z).tolist(), Z.sum(axis=1) + seed * rng.normal(size=30) > 0
    text = "u,v,label\n" + "".join(f"{u},{v},{t}\n" for (u, v), t in zip(X, y, strict=True))
    answer, printed = run("fit", text, "--json"), run("fit", text)
    a, sign, b, c = re.search(r"where (\S+) \* u (.) (\S+) \* v > (\S+)\.\n", printed).groups()
    for rule, told in ((a, sign + b, c), printed), ((*answer["normal"], answer["offset"]), answer):
        for number in (Fraction,) if "exact arithmetic" in str(told) else (Fraction, float):
            p, q, r = (number(str(value)) for value in rule)
            says = [p * number(str(u)) + q * number(str(v)) > r for u, v in X]
            assert (np.flatnonzero(says != y) + 2).tolist() == answer["wrong_rows"]


def test_names_that_look_like_numbers_are_quoted_in_a_rule(run):
    assert "* '0'" in run("fit", "0,1,label\n0.5,1,1\n2.5,3,0\n")


def test_too_many_points_to_shatter_are_sent_to_fit(run):
    assert "erm-gui fit" in run("shatter", "1,2,1\n" * 201)
    assert "erm-gui fit" not in run("shatter", "1,2,1\n" * 201, "--class", "conics")


def test_refusals(run):
    assert "labels" in run("fit", "0,0\n1,1\n")
    assert "half-planes" in run("fit", SQUARE, "--class", "lines")
    assert "--cells" in run("fit", SQUARE, "--cells", "0")
    assert "200 points" in run("shatter", "1,2\n" * 201)


def test_shatter_loads_neither_qt_nor_the_compiler(tmp_path):
    (tmp_path / "a.csv").write_text(SQUARE)
    code = (
        "import sys; from erm_gui.cli import main; main(['shatter', sys.argv[1]]);"
        "sys.exit(bool({'numba', 'PySide6'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path / "a.csv"], check=True)


def test_vc_prints_a_set_and_keeps_its_claims_apart(capsys):
    assert main(["vc", "polygons(3)", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["at_least"], answer["at_most"], answer["not_found"]) == (7, 7, 8)
    assert parse_class("polygons(3)").count(answer["points"]) == 128
    assert main(["vc", "sine", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["at_most"] is None
    assert main(["vc", "x > a and y > b"]) == 0
    assert "No set of 3 was found. That proves nothing." in capsys.readouterr().out


def test_a_written_class_shatters_and_fits_a_table(run):
    assert "errs on 1 of 4" in run("fit", SQUARE, "--class", "y > a*x + b")
