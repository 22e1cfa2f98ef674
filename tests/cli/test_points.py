import json
import subprocess
import sys

import pytest

from erm_gui.cli import main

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
