import pytest

from erm_gui.figure import tex
from erm_gui.figure.symbols import Notation, expanded, notation_of, notes

CHANGED = {
    "Size": "N",
    "VcDimension": "d_{VC}",
    "TrainingError": r"E_{\text{in}}",
    "Growth": r"\tau",
}
OTHER = Notation({**notes().macros, **CHANGED})


@pytest.mark.parametrize(
    ("named", "in_the_notes", "in_another"),
    [
        (r"\TrainingError(\Erm)", r"R_n(\hat{f}_n)", r"E_{\text{in}}(\hat{f}_N)"),
        (r"(e\Size/\VcDimension)^\VcDimension", "(en/v)^v", "(eN/d_{VC})^{d_{VC}}"),
        (r"1\le\Size t^2", r"1\le nt^2", r"1\le Nt^2"),
        (r"\Growth e \Sizes", r"Se \Sizes", r"\tau e \Sizes"),
    ],
)
def test_a_meaning_is_spelled_in_its_notation(named, in_the_notes, in_another):
    assert (expanded(named, notes()), expanded(named, OTHER)) == (in_the_notes, in_another)


@pytest.mark.parametrize(
    ("book", "named", "spelled"),
    [
        ("uml", r"\GhostError(\Erm)-\BayesRisk", r"L_{S'}(h_S)-L_{\mathcal{D}}^*"),
        ("mohri", r"\TrainingError(\Erm)", r"\hat{R}_S(h_S^{\mathrm{ERM}})"),
        ("mohri", r"\Erm^2+\Erm'", r"{h_S^{\mathrm{ERM}}}^2+{h_S^{\mathrm{ERM}}}'"),
        ("lfd", r"\Growth(2\Size)\Deviation", r"m_{\mathcal{H}}(2N)\Delta_N"),
        ("lfd", r"\Risk_1(\Erm)", r"{E_{\mathrm{out}}}_1(g)"),
    ],
)
def test_a_books_symbols_compose(book, named, spelled):
    assert expanded(named, notation_of(book)) == spelled


def test_a_formula_is_cut_only_at_its_outer_spaced_operators():
    formula = r"a+b = \sqrt{c + d} + \left( e + f \right)  + 1"
    pieces = ["a+b", "=", r"\sqrt{c + d}", "+", r"\left( e + f \right)", "+", "1"]
    assert tex.cut(formula, {"=", "+"}) == pieces
