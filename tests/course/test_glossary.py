import pytest

from erm_gui.course import glossary
from erm_gui.figure.symbols import BOOKS, entries, notation_of, notes


@pytest.mark.parametrize(
    ("tex", "names"),
    [
        (r"R_n(\hat{f}_n)", ["Training error", "ERM's classifier"]),
        (r"R_{n}(f_n)", ["Training error", "Memoriser"]),
        (r"R(f^*_{\mathcal{F}})-R^*", ["Risk", "Best in class", "Bayes risk"]),
        (r"\mathrm{sup}_f\,|R'_n|", ["Supremum", "Classifier", "Ghost error"]),
        (r"\hat{\mathfrak{R}}_n", ["Empirical Rademacher complexity"]),
        (r"\mathfrak{R}_n(\mathcal{F})", ["Rademacher complexity", "Hypothesis class"]),
        (r"F_n(t)-F(t)", ["Empirical distribution function", "Level", "Distribution function"]),
        (r"\eta(x)\rho_X f_B", ["Chance of +1", "Distribution of the inputs", "Bayes rule"]),
        (r"\Pr(\Delta_n\ge t)", ["Probability", "Deviation", "Level"]),
        (r"\Sigma_{j\le v}\tbinom{n}{j}", ["Sauer's sum"]),
        (r"x_{12}", ["Input"]),
        (r"\text{On this sample, }\le 0.5", []),
    ],
)
def test_a_formula_gets_the_entries_that_fit(tex, names):
    assert [entry.name for entry in glossary.explain(tex, notes())] == names


@pytest.mark.parametrize("book", BOOKS)
def test_each_entry_claims_its_own_symbol(book):
    notation = notation_of(book)
    shown = {entry: tex for entry in entries() if (tex := glossary.shown(entry, notation))}
    lost = [
        entry.name for entry, tex in shown.items() if glossary.explain(tex, notation)[0] != entry
    ]
    assert not lost


@pytest.mark.parametrize(
    ("book", "query", "name"),
    [
        ("notes", "g", "Score"),
        ("notes", "S", "Growth function"),
        ("uml", "S", "Sample"),
        ("uml", "d", "VC dimension"),
        ("uml", "L_D", "Risk"),
        ("mohri", "m", "Sample size"),
        ("lfd", "g", "ERM's classifier"),
        ("lfd", "d", "Dimension"),
        ("lfd", "dVC", "VC dimension"),
        ("lfd", "E_in", "Training error"),
    ],
)
def test_a_symbol_is_looked_up_in_its_book(book, query, name):
    assert [entry.name for entry in glossary.search(query, notation_of(book))] == [name]


@pytest.mark.parametrize("query", ["η", "ETA", "probability label"])
def test_search_finds_a_symbol_by_its_letter_its_name_or_its_meaning(query):
    assert "Chance of +1" in [entry.name for entry in glossary.search(query, notes())]
