import pytest
from hypothesis import given
from hypothesis import strategies as st

from erm_gui.figure import tex
from erm_gui.figure.text import count, decimal, literal, percent, plain, spans


@given(st.text(alphabet="$\\a {}"))
def test_a_users_text_is_never_read_as_tex(text):
    assert spans(literal(text)) == [(text, False)] * bool(text)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (percent(0.001), "<1%"),
        (percent(0.9999, 1), ">99.9%"),
        (percent(0), "0%"),
        (decimal(-0.0001), "0.000"),
        (decimal(-0.25, 2), "−0.25"),
        (plain(r"$a\le b=e^{x=1}$"), "a ≤ b = e^(x=1)"),
        (plain(r"$2^v\binom{n}{j} + v\log n$"), "2^v C(n, j) + v log n"),
        (count(29646), "29,646"),
        (count(2**2000), r"$1.1 \times 10^{602}$"),
        (plain(r"$\Delta_n \le \frac{1}{2^n}$ costs \$5"), "Δₙ ≤ 1/2ⁿ costs $5"),
    ],
)
def test_numbers_and_symbols_are_written_truthfully(written, expected):
    assert written == expected


def test_plain_text_keeps_the_fonts_and_accents_that_tell_symbols_apart():
    assert plain(r"$\hat{\mathfrak{R}}_n$ exceeds $\mathfrak{R}_n$") == "ℜ̂ₙ exceeds ℜₙ"
    assert plain(r"$\mathbb{E}\sup\limits_{f\in\mathcal{F}} \sqrt{\frac{a+b}{2n}}$") == (
        "𝔼sup_(f∈ℱ) √((a+b)/(2n))"
    )


@pytest.mark.parametrize(
    ("formula", "spelled"),
    [
        (r"\ell \circ f^\star", "ℓ ∘ f^⋆"),
        (r"\lVert\zeta\rVert", "‖ζ‖"),
        (r"\widehat{R}", "R\u0302"),
    ],
)
def test_a_lecturers_usual_commands_are_allowed(formula, spelled):
    assert tex.cost(formula) and tex.spelled(formula) == spelled
