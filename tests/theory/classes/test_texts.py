from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from erm_gui.refusal import Refusal
from erm_gui.theory import CLASSES, Box, parse_class


@pytest.mark.parametrize("key", CLASSES)
def test_a_key_names_its_class_with_the_default_parameter(key):
    F = parse_class(key)
    assert F is CLASSES[key]
    if F.parameter:
        assert parse_class(f" {key} ( {F.parameter.default} ) ").name == F.name


def test_configuring_keeps_what_is_not_given():
    box = Box(0, 1, 0, 1)
    F = parse_class("grid-histograms(8)").configured(members=3, box=box)
    assert (F.cells, F.configured(cells=2).box) == (8, box)
    assert parse_class("fixed-classifiers(4096)").size == 4096
    assert CLASSES["discs"].configured(cells=2, members=3, box=box) is CLASSES["discs"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "write a class"),
        ("disks", "did you mean discs"),
        ("triangles", r"did you mean polygons\(3\)"),
        ("discs or blobs", "no class “blobs”.*character 10: discs or »blobs«"),
        ("a*x + * y > 0", r"character 7: a\*x \+ »\*« y"),
        ("(x - a)^2 < r", r"linearly, but this has a times a.*»\(x - a\)\^2«"),
        ("x^2 + y^2 <= r^2", "origin-discs"),
        ("axis-aligned rectangles", "did you mean rectangles"),
        ("decision stumps", "did you mean stumps"),
        ("a*b*x > 0", "a times b"),
        ("ab*x > 0", "no class “ab”"),
        ("exp(x) > a", "no polynomial"),
        ("sin(w*x) > 0", "sine"),
        ("x / a > 1", "divide only by a number"),
        ("x / 0 > a", "not by 0"),
        ("a*x^-1 > 0", "whole number"),
        ("a*x^0.5 > 0", "whole number"),
        ("a*x^٣ > 0", "whole number"),
        ("a*x3 > 0", "coordinates are x and y"),
        ("a*x + b", "expected > or <"),
        ("a*x = b", "not ="),
        ("0,5*x > a", "decimal point"),
        ("-a < x < a", "cannot share the parameter a"),
        ("(discs or rays", "never closed"),
        ("discs)", "never opened"),
        ("discs rays", "expected “and”, “or” or the end"),
        ("not", "expected a class"),
        ("__import__('os')", "expected a number"),
        ("a*x^11 > 0", "at most 10"),
        ("a*x^6*y^6 > 0", "degree is at most 10"),
        ("a*x > 1e999999999", "at most 30 digits"),
        ("((9^10)^10)^10 > a", "at most 30 digits"),
        ("polynomials(40)", "from 1 to 6"),
        (" or ".join(["rays"] * 9), "at most 8 parts"),
        ("not " * 9 + "rays", "at most 8 times"),
        ("(" * 21 + "rays" + ")" * 21, "at most 20 deep"),
        ("(" * 21 + "x" + ")" * 21 + "> a", "at most 20 deep"),
        ("+".join(f"a{k}" for k in range(29)) + ">0", "at most 28 parameters"),
        ("discs(3)", "discs takes no parameter"),
        ("grid-histograms(2.5)", r"a whole number, as in grid-histograms\(4\)"),
        ("grid-histograms(8", "never closed"),
        ("grid-histograms(0)", "from 1 to 64, not 0"),
        pytest.param(f"grid-histograms({'9' * 5000})", "at most 300 characters", id="endless"),
    ],
)
def test_a_slip_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_class(text)


@pytest.mark.parametrize(
    "text",
    [
        "ax² + by + c > 0",
        "A*X**2 + B*Y + C >= 0",
        "w_0 + w1*x1^2 + w2*x2 > 0",
        "0 < α·x^{2} − β y + gamma",
        "a x x / 2 + (b + a)*y > -c + 0*y^3",
        "( a*x^2 + b*y + c + d > x^2 )",
    ],
)
def test_an_inequality_is_read_however_it_is_typed(text):
    X = np.random.default_rng(0).integers(-3, 4, (8, 2))
    expected = parse_class("a*x^2 + b*y + c > 0").labelings(X)
    if "(b + a)" not in text:
        assert parse_class(text).labelings(X).tolist() == expected.tolist()
    assert parse_class(text).vc_dimension == 3


@pytest.mark.parametrize("text", ["Half planes", " HALFPLANES ", "half_planes", "(half-planes)"])
def test_a_name_is_read_however_it_is_typed(text):
    assert parse_class(text) is CLASSES["half-planes"]


def test_and_binds_before_or_and_a_repeated_letter_is_shown_primed():
    assert (
        parse_class("not rays or rays AND discs").name == "the sets “not rays or (rays and discs)”"
    )
    assert parse_class("x > a and y > a").name == "the sets “(x > a) and (y > a′)”"
    assert CLASSES["rays"].name == "rays"


@settings(max_examples=400, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"abxy2.0()*^+-/<> ²é$", " or ", "not ", "rays", "sine"]), max_size=12
    )
)
def test_any_text_is_a_class_or_is_refused(pieces):
    with suppress(Refusal):
        F = parse_class("".join(pieces))
        assert 1 <= F.count([(0, 0), (1, 2), (-1, 1)]) <= F.growth(3)
