import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from erm_gui.scene.tables import Choice, ChoiceNeeded, limits, parse_table, read_table

X = [[0.5, -1.25], [2.0, 3.5], [-0.75, 4.0]]
Y = [1, -1, 1]
BODY = "0.5,-1.25,1\n2,3.5,-1\n-0.75,4,1\n"
NAMED = "0.5,-1.25,cat\n2,3.5,dog\n-0.75,4,cat\n"
FLOWERS = "id,sepal,petal,stem,kind\n1,5.1,1.4,2.5,a\n2,7,4.7,3,b\n3,6.3,6,1.5,c\n4,4.9,1.3,2,a\n"


def savetxt(**options):
    text = io.StringIO()
    np.savetxt(text, np.column_stack([X, Y]), **options)
    return text.getvalue()


FORMS = {
    "no header": BODY,
    "header": "x,y,label\n" + BODY,
    "spaces after commas": '"a", "b", "kind"\n' + NAMED.replace(",", ", "),
    "decimal commas": "a;b;c\r\n0,5;-1,25;ja\r\n2;3,5;nein\r\n-0,75;4;ja\r\n",
    "decimal commas and spaces": "0,5 -1,25 +\n2 3,5 -\n-0,75 4 +",
    "quoted decimal commas": '"0,5","-1,25",1\n2,"3,5",0\n"-0,75",4,1',
    "tabs and old line ends": "0.5\t-1.25\tTRUE\r2\t3.5\tFALSE\r-0.75\t4\tTRUE",
    "aligned": "    a      b  c\n  0.5  -1.25  +\n    2    3.5  −\n−0.75      4  +\n",
    "savetxt": savetxt(header="u v w"),
    "savetxt with commas": savetxt(header="x,y,label", delimiter=",", footer="the end"),
    "printed array": str(np.column_stack([X, Y])),
    "tuples": "(0.5, -1.25, 1),\n(2, 3.5, -1),\n(-0.75, 4, 1)",
    "pandas index": ",a,b,c\n0,0.5,-1.25,1.0\n1,2.0,3.5,0.0\n2,-0.75,4.0,1.0\n",
    "pandas index twice": "Unnamed: 0,a,b,c\n0,0.5,-1.25,1\n1,2.0,3.5,0\n2,-0.75,4.0,1\n",
    "pandas without names": ",0,1,2\n0,0.5,-1.25,1\n1,2.0,3.5,0\n2,-0.75,4.0,1\n",
    "pandas with one name": "0,1,label\n" + BODY,
    "write.table": '"a" "b" "c"\n"1" 0.5 -1.25 "p"\n"2" 2 3.5 "q"\n"3" -0.75 4 "p"\n',
    "markdown": "|a|b|c|\n|---|---|---|\n| 0.5 | -1.25 | 1 |\n| 2 | 3.5 | 0 |\n| -0.75 | 4 | 1 |",
    "fenced": f"```csv\nx,y,label\n{BODY}```\n",
    "declared separator": "\ufeffsep=;\n" + BODY.replace(",", ";"),
    "titles and units": "Week 3, pets\nRows:,3\n\nsize,,what\na,b,c\ncm,cm,\n" + NAMED + ",,\n\n",
    "label first": "1,0.5,-1.25\n0,2,3.5\n1,-0.75,4\n",
    "reversed": "label,y,x\n1,-1.25,0.5\n-1,3.5,2\n1,4,-0.75\n",
    "row names last": "kind,a,b,\np,0.5,-1.25,1\nq,2,3.5,2\np,-0.75,4,3\n",
    "y is the label": "y,x1,x2\n1,0.5,-1.25\n-1,2,3.5\n1,-0.75,4\n",
    "remarks": "x,y,class,remark\n0.5,-1.25,1,ok\n2,3.5,-1\n-0.75,4,1,redo\n",
    "accountants": "0.5,(1.25),+1\n２,3.5,-1.0\n0.75-,4e0,1\n",
    "letter case": "0.5,-1.25,Cat\n2,3.5,dog\n-0.75,4, cat \n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_points(form):
    points = parse_table(FORMS[form]).points()
    assert (points.X.tolist(), points.y.tolist()) == (X, Y)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "a.txt").write_text("Länge,Größe,Tier\n" + NAMED, encoding)
    points = read_table(tmp_path / "a.txt").points()
    assert (points.X.tolist(), points.axes) == (X, ("Länge", "Größe"))


@pytest.mark.parametrize(
    ("plus", "minus"),
    [("1", "0"), ("1", "2"), ("0", "-1"), ("2", "10"), ("+", "-"), ("A", "a"), ("apple", "Pear")],
)
def test_which_class_is_plus(plus, minus):
    table = parse_table(f"0.5,1.5,{minus}\n2.5,3.5,{plus}\n4.5,5.5,{minus}")
    assert table.points().labels == (-1, 1, -1)
    assert f"+1 is '{plus}'; -1 is '{minus}'" in table.notes()[0]
    assert table.points(Choice(positive=minus)).labels == (1, -1, 1)


def test_one_class_keeps_its_sign():
    assert parse_table("1,2,-1\n3,4,-1").points().labels == (-1, -1)
    assert parse_table("1,2,cat").points().labels == (1,)


def test_no_labels():
    reading = parse_table("0 0\n0 1\n1 0\n1 1").reading()
    assert (reading.points.labels, reading.labelled) == ((1, 1, 1, 1), False)
    assert reading.notes == ("No labels found: every point is +1.",)


def test_numbered_columns_are_a_header_only_above_decimals():
    assert len(parse_table("0,1\n" + "0.5,2.0\n" * 6).points()) == 6
    assert len(parse_table("0,1\n" + "3,2\n" * 6).points()) == 7


def test_more_columns_and_classes_need_a_choice():
    table = parse_table(FLOWERS)
    assert table.classes("kind") == ["a", "b", "c"]
    assert table.suggest() == Choice("sepal", "petal", "kind", "a", "b")
    for choice, topic in [(Choice(), "columns"), (Choice("sepal", "petal", "kind"), "classes")]:
        with pytest.raises(ChoiceNeeded) as doubt:
            table.points(choice)
        assert doubt.value.topic == topic
    reading = table.reading(Choice("STEM", "2", "kind", "c", "a"))
    assert reading.points.X.tolist() == [[2.5, 5.1], [1.5, 6.3], [2, 4.9]]
    assert (reading.points.labels, reading.row_numbers) == ((-1, 1, -1), (2, 4, 5))
    assert "Rows left out: 1, of 'b'." in reading.notes
    assert table.points(Choice("2", "3", "5", positive="b")).labels == (-1, 1, -1, -1)


@pytest.mark.parametrize(
    ("text", "with_dot", "with_comma"),
    [("1,234\t5\n7\t8", 1234, 1.234), ("1.234;5\n7;8", 1.234, 1234)],
)
def test_an_ambiguous_number_needs_a_choice(text, with_dot, with_comma):
    table = parse_table(text)
    with pytest.raises(ChoiceNeeded, match=r"row 1, column 'column 1'.* 1\.234 or 1234"):
        table.points()
    assert table.points(Choice(decimal=".")).first[0] == with_dot
    assert table.points(Choice(decimal=",")).first[0] == with_comma


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,234\t0,5", 1.234),
        ("1,234\t0.5", 1234),
        ("1.234;0,5", 1234),
        ("1.234,5;7", 1234.5),
        ("1\u202f234,5;7", 1234.5),
        ("1'234.5;7", 1234.5),
        ("1.234,5.678", 1.234),
    ],
)
def test_other_cells_settle_the_decimal_mark(text, value):
    assert parse_table(f"{text}\n{text}").points().first[0] == value


@pytest.mark.parametrize(
    "cell", ["", "NA", "nan", "inf", "#DIV/0!", "ca. 3", "1_0", "10³", "1e200"]
)
@pytest.mark.parametrize("row", [2, 5])
def test_a_bad_cell_is_placed_or_announced(cell, row):
    lines = ["a,b,c", *NAMED.splitlines()]
    lines.insert(row - 1, f"{cell},1,cat")
    table = parse_table("\n".join(lines))
    with pytest.raises(ValueError, match=f"row {row}, column 'a'"):
        table.points()
    reading = table.reading(Choice(skip_bad_rows=True))
    assert reading.points.X.tolist() == X
    assert reading.notes[-1].endswith(f"row {row}.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no points"),
        ("x,y,label\n", "no points"),
        ("1,4,label\n5\n", "no points"),
        ("a,b,c\nNA,NA,cat\n" + NAMED, "row 2, column 'a'"),
        ("a,b,c\n,,cat\n" + NAMED, "row 2, column 'a'"),
        (NAMED + "1,2\n", "row 4, column 'column 3': the cell is empty"),
        (BODY + "1,5,2,1\n", "row 4 has 4 cells"),
        (NAMED + '1,2,"cat\n' + NAMED, "quote is not closed"),
        ("x,label\n0.5,1\n0.7,0\n", "two columns of numbers"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(ValueError, match=message):
        parse_table(text).points()


def test_skipped_rows_are_announced():
    notes = parse_table("Pets\nx,y,label\n# 9,9,1\n" + BODY).notes()
    assert notes[0].startswith("Skipped rows 1, 3 ")


@pytest.mark.parametrize(
    ("rows", "columns", "unit"), [(limits.ROWS + 1, 2, "rows"), (2, 1001, "columns")]
)
def test_limits(rows, columns, unit):
    with pytest.raises(ValueError, match=f"too large.*{unit}"):
        parse_table(("1," * columns + "\n") * rows)


PIECES = [
    *',;\t| \n\n\n"#-+.()\0\ud800',
    "1",
    "0",
    "2.5",
    "1,234",
    "x",
    "y",
    "label",
    "NA",
    "1e999",
]


@settings(max_examples=150, deadline=None)
@given(st.sampled_from(["", *FORMS.values()]), st.data())
def test_any_text_opens_or_is_refused(text, data):
    for piece in data.draw(st.lists(st.sampled_from(PIECES), max_size=20)):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + piece + text[at:]
    try:
        table = parse_table(text)
    except ValueError:
        return
    assert {len(row) for row in table.rows} == {len(table.columns)}
    for choice in (Choice(), table.suggest()):
        try:
            reading = table.reading(choice)
        except ValueError:
            continue
        assert len(reading.points) == len(table.rows) or "left out" in " ".join(reading.notes)
