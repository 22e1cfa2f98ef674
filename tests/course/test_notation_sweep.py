"""No view, control, lesson or glossary entry keeps a letter or a word of the notes."""

import re
from functools import cache

import pytest

from erm_gui.course import bundled, glossary
from erm_gui.figure import Gesture, Label
from erm_gui.figure.notation import ours, theirs, titled
from erm_gui.figure.symbols import BOOKS, Notation, entries, notation_of, notes
from erm_gui.figure.text import literal, plain, spans
from erm_gui.qt.typeset import maths
from erm_gui.refusal import Refusal
from erm_gui.scene.controls import OneOf, Presets, Toggle
from erm_gui.tabs import TITLES, opening, results, tab_named, view_of
from erm_gui.tabs.tab import Action, Buttons
from erm_gui.theory import CLASSES
from tests.figures import panels, texts

# A book may use a letter of the notes for something else. With no letters at all, none can hide.
BLANK = Notation(dict.fromkeys(notes().macros, r"\ast"), words=notation_of("lfd").words)
GONE = {
    notation_of("uml"): r"[nfvRℱ]|S\(",
    notation_of("mohri"): r"[nfvℱ]|S\(",
    notation_of("lfd"): r"[nfvRSℱ]|B\(",
    BLANK: r"[nfvdgRSℱ]|B\(",
}
every_notation = pytest.mark.parametrize("notation", GONE, ids=[*BOOKS[1:], "blank"])


def left_over(text, notation):
    found = re.findall(r"(?i)\blabell?ings?\b", text) if notation.words else []
    for part, is_tex in spans(text):
        if is_tex:
            found += re.findall(r"\\(?:{})\b".format("|".join(notes().macros)), part)
            words = re.findall(r"\\text\{([^{}]*)\}", part)
            found += re.findall(GONE[notation], re.sub(r"_\{?S", "", _letters(part)))
            part = " ".join(words)
        found += re.findall(rf"(?<![^\W\d]|['’+])(?:{GONE[notation]})(?:(?<=\()|(?!\w))", part)
        found += re.findall(r"(?<!ᵢ)ₙ|ⁿ|\\[A-Za-z]+", part)
    return found


def _letters(formula):
    """Return TeX without its commands and its words."""
    formula = formula.replace(r"\mathcal{F}", "ℱ")
    return re.sub(r"\\(text|math\w+|operatorname)\{[^{}]*\}|\\[A-Za-z]+", " ", formula)


def require_clean(found, notation):
    faults = [f"{left} in {text}" for text in found if (left := left_over(text, notation))]
    assert not faults, "\n".join(faults)


def neighbours(state):
    """Yield the scene, and those that one switch or option leads to."""
    yield state
    for name, control in state.controls.items():
        if name != "view" and state.shows(name) and type(control) in (Toggle, OneOf):
            options = control.options if isinstance(control, OneOf) else (False, True)
            yield from (state.adjusted(name, o) for o in options if state.offers(name, o))


@cache
def steps():
    return [step for name in bundled.titles() for step in bundled.deck(name).scenes]


@cache
def computed():
    views = [opening(tab).adjusted("view", v) for tab in TITLES for v in tab_named(tab).views]
    scenes = [near for state in views for near in neighbours(state)]
    scenes += [opening("shattering").adjusted("hypothesis", key) for key in CLASSES]
    scenes += [step.state.replace(revealed=None) for step in steps()]
    found = {}
    for scene in dict.fromkeys(scenes):
        try:
            found[scene] = next(results(scene))
        except Refusal:
            continue
    return found


def figure_texts(figure, notation):
    yield from (line for text in texts(figure) for line in text.split("\n"))
    yield "" if figure.page else literal(figure.method)
    touches = [item.touch for item in figure.panels]
    for panel in panels(figure):
        touches += [panel.touch, *(mark.touch for mark in panel.marks)]
        yield from (text for axis in (panel.x, panel.y) for text in (axis.ticks or {}).values())
        middle = Gesture(*((axis.low + axis.high) / 2 for axis in (panel.x, panel.y)))
        readout = panel.hover(middle) if panel.hover else ()
        yield from (mark.text for mark in readout if isinstance(mark, Label))
    yield from (ours(touch.hint, notation) for touch in touches if touch)


def control_texts(state):
    view = view_of(state)
    for name, control in state.controls.items():
        yield from (control.label, control.help)
        if isinstance(control, OneOf):
            yield from map(control.caption, control.options)
        elif isinstance(control, Presets):
            yield from (caption for caption, _ in control.options.values())
        elif ceiling := state.ceiling(name):
            yield ceiling.reason
    for item in (*view.controls, *view.more):
        if isinstance(item, Buttons):
            yield item.label
        for action in item.actions if isinstance(item, Buttons) else [item]:
            yield from (action.label, action.help) if isinstance(action, Action) else ()


def deck_texts(notation):
    yield from (literal(titled(title, notation)) for title in bundled.titles().values())
    for step in steps():
        yield literal(titled(step.title, notation))
        options = step.prediction.options if step.prediction else ()
        hints = step.goal.hints if step.goal else ()
        for text in (step.text, step.explanation, step.notes, *options, *hints):
            yield from theirs(text, notation).split("\n")


@cache
def drawn_texts(notation):
    figures = (view_of(s).figure(s, result, notation) for s, result in computed().items())
    return {text for figure in figures for text in figure_texts(figure, notation)}


@every_notation
def test_every_view_is_respelled(notation):
    require_clean(drawn_texts(notation), notation)


@every_notation
def test_every_control_is_respelled(notation):
    found = {text for scene in computed() for text in control_texts(scene)}
    require_clean({ours(text, notation) for text in found}, notation)


@every_notation
def test_every_bundled_deck_is_respelled(notation):
    require_clean(deck_texts(notation), notation)


@every_notation
def test_every_glossary_entry_is_respelled(notation):
    found = [ours(text, notation) for entry in entries() for text in (entry.name, entry.meaning)]
    found += [f"${shown}$" for entry in entries() if (shown := glossary.shown(entry, notation))]
    require_clean(found, notation)


@pytest.mark.parametrize("text", ["Points, n", "S(2n)", "Δₙ", r"$2^n$", r"$\Size$", "Labelings"])
def test_the_sweep_sees_what_is_left_over(text):
    assert all(left_over(text, notation) for notation in (notation_of("lfd"), BLANK))


@pytest.mark.parametrize("book", BOOKS[1:])
def test_every_formula_typesets(qapp, book):
    found = [*drawn_texts(notation_of(book)), *deck_texts(notation_of(book))]
    formulas = {part for text in found for part, is_tex in spans(text) if is_tex}
    for piece in set().union(*map(maths.needed, formulas)):
        assert maths.typeset(piece)[1] > 0, piece


@pytest.mark.parametrize("book", BOOKS[1:])
def test_no_number_and_no_column_changes(book):
    def numbers(figure):
        return re.findall(r"\d+", " ".join(map(plain, texts(figure)))), list(figure.table)

    for scene, result in computed().items():
        figure = view_of(scene).figure
        assert numbers(figure(scene, result, notation_of(book))) == numbers(figure(scene, result))
