"""Choosing a book's notation: what follows it, what keeps it, and what it leaves alone."""

import pytest
from pptx import Presentation
from PySide6.QtWidgets import QLabel

from erm_gui.cli import main
from erm_gui.course import bundled
from erm_gui.course.deck import Deck, Slide
from erm_gui.course.files import read_deck
from erm_gui.figure.notation import theirs, titled, told
from erm_gui.figure.symbols import notation_of
from erm_gui.qt.commands import documents, lessons
from erm_gui.qt.dialogs.export import ExportDialog
from erm_gui.qt.dialogs.glossary import GlossaryDialog
from erm_gui.refusal import Refusal
from erm_gui.scene.points import PointSet
from erm_gui.tabs import figure_of, opening

LFD = notation_of("lfd")
UML = notation_of("uml")


def labels(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def test_the_window_follows_the_choice_and_the_next_one_remembers_it(launch):
    user = launch()
    lessons.show_glossary(user.window)
    user.menu(LFD.title)
    assert "dichotomies" in user.figure.headline
    assert "All dichotomies" in labels(user.window.findChild(GlossaryDialog))
    user.session.switch("erm")
    assert "Points, N" in labels(user.window.controls)
    assert r"E_{\mathrm{in}}(g)" in user.figure.formula
    user.window.close()
    assert launch().window.menus.actions[LFD.title].isChecked()


def test_a_decks_choice_wins_while_it_is_open_and_is_saved(user, tmp_path):
    (path := tmp_path / "deck.json").write_bytes(Deck.of(opening("erm"), "uml").to_bytes())
    user.menu(LFD.title)
    documents.open_file(user.window, path)
    assert "L_S(h_S)" in user.figure.formula
    documents.close_deck(user.window)
    assert user.session.notation is LFD
    documents.open_file(user.window, path)
    user.settle()
    user.menu("Default")
    assert user.session.workspace.document.unsaved
    user.menu("Save")
    assert read_deck(path).notation == "notes" and not user.session.workspace.document.unsaved


def test_a_deck_without_a_choice_is_saved_with_the_preference(user, tmp_path):
    (path := tmp_path / "deck.json").write_bytes(Deck.of(opening("erm")).to_bytes())
    user.menu(UML.title)
    documents.open_file(user.window, path)
    user.settle()
    assert not user.session.workspace.document.unsaved
    user.menu("Save")
    assert read_deck(path).notation == "uml"


@pytest.mark.parametrize(("options", "book"), [([], "notes"), (["--notation", "uml"], "uml")])
def test_a_picture_reopens_as_it_was_drawn(user, tmp_path, options, book):
    path = tmp_path / "erm.svg"
    assert main(["export", "erm", "-o", str(path), *options]) == 0
    user.menu(LFD.title)
    documents.open_file(user.window, path)
    assert user.figure.formula == figure_of(opening("erm"), notation_of(book)).formula
    assert ExportDialog(user.window, user.session, "light").options().notation == book
    user.menu(LFD.title)
    assert user.session.notation is LFD


def test_a_lesson_is_respelled_and_keeps_its_progress_and_its_file(user):
    documents.open_bundled(user.window, "lesson-4-shattering")
    panel, steps = user.window.lesson, bundled.deck("lesson-4-shattering").scenes
    page = next(k for k, step in enumerate(steps) if step.prediction and "labeling" in step.text)
    user.session.jump(lambda workspace: workspace.on_page(page))
    panel.tutor.pick(1)
    user.menu(LFD.title)
    assert "dichotom" in panel.text.text() and "labeling" not in labels(panel)
    assert not user.session.workspace.document.unsaved
    documents.close_deck(user.window)
    documents.open_bundled(user.window, "lesson-4-shattering")
    assert (panel.tutor.progress.page, panel.tutor.progress.record.picks) == (page, (1,))


def test_the_speakers_view_and_the_decks_list_follow(user):
    first = Slide(state=opening("text"), notes=r"Ask for $\Growth(3)$")
    second = Slide(state=opening("text"), title=r"Large $\Size$")
    documents.open_deck(user.window, Deck(scenes=(first, second)))
    (speaker := user.window.presenter.speaker).show()
    user.menu(UML.title)
    assert speaker.notes.text == r"Ask for $\tau_{\mathcal{H}}(3)$"
    assert speaker.following.text() == "Next: Large m"
    assert user.window.deck.list.item(1).text() == "Large m"


def test_powerpoint_spells_meanings_and_keeps_the_users_words(qapp, tmp_path):
    text = opening("text").replace(headline=r"My labelings of $\Size$ points, not $n$")
    deck = Deck(notation="lfd", scenes=(Slide(state=text, notes=r"A labeling of $\Size$"),))
    (path := tmp_path / "deck.json").write_bytes(deck.to_bytes())
    assert main(["export", str(path), "-o", str(tmp_path / "deck.pptx")]) == 0
    (slide,) = Presentation(str(tmp_path / "deck.pptx")).slides
    assert slide.shapes.title.text == "My labelings of N points, not n"
    assert slide.notes_slide.notes_text_frame.text == "A labeling of N"


def test_users_words_and_names_stay():
    names = {"axes": ("labeling", "n"), "classes": ("Labelings", "f")}
    points = PointSet.of([(0, 0), (1, 0), (0, 1)], [1, -1, 1]).replace(**names)
    scene = opening("shattering").replace(points=points, caption=r"A labeling of $\Size$")
    figure = figure_of(scene, LFD)
    panel = figure.panels[0]
    assert ((panel.x.label, panel.y.label), panel.legend) == tuple(names.values())
    assert figure.explanation == "A labeling of $N$" and "dichotomies" in figure.headline


def test_a_bundled_line_is_ours_until_it_is_rewritten():
    steps = bundled.deck("lesson-4-shattering").scenes
    line = next(row for step in steps for row in step.text.split("\n") if "labeling" in row)
    assert "labeling" not in theirs(line, LFD) and "labeling" in theirs(f"{line} Why?", LFD)


def test_plain_texts_keep_their_dollars_and_their_quotes():
    assert titled(r"$5 or $6: labelings", LFD) == "$5 or $6: labelings"
    assert titled(r"The $2\Deviation$ argument", UML) == "The 2Δₘ argument"
    message = r"labelings.csv: “labeling” is no labeling of $\Size$ points"
    assert told(message, LFD) == "labelings.csv: “labeling” is no dichotomy of N points"


def test_an_unknown_notation_is_refused_with_the_known_ones():
    with pytest.raises(Refusal, match=r"notation.*lfd"):
        Deck.from_bytes(b'{"format": "erm-gui", "version": 2, "notation": "bishop"}')
