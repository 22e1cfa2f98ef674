"""The class control. A class brings its own slider, even one that is added later."""

import re
from pathlib import Path

from PySide6.QtCore import Qt

from erm_gui.course.deck import Deck
from erm_gui.qt.panels.fields import Field
from erm_gui.theory import CLASSES


def entries(user):
    groups = user.field("hypothesis").menu().actions()
    return {entry.text(): entry for group in groups for entry in group.menu().actions()}


def write(user, text):
    field = user.field("hypothesis")
    field.box.setFocus()
    field.line.selectAll()
    user.qtbot.keyClicks(field.box, text)
    user.qtbot.keyClick(field.box, Qt.Key.Key_Return)
    user.settle()
    return field


def choose(user, caption):
    entries(user)[caption].trigger()
    user.settle()


def test_the_slider_follows_the_class(user):
    user.menu("ERM")
    choose(user, "Grid histograms")
    user.field("cells").slider.setValue(1000)
    assert user.state.hypothesis == "grid-histograms(64)" and not user.message
    assert user.field("hypothesis").line.text() == "grid-histograms(64)"
    choose(user, "Fixed classifiers")
    assert {"cells", "members"} & {field.name for field in user.visible(Field)} == {"members"}


def test_the_class_in_the_docs_is_offered_with_its_slider(user, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/architecture.md").read_text("utf-8")
    module = {"__name__": __name__}
    exec(re.search(r"## Add a hypothesis class.*?```python\n(.*?)```", page, re.DOTALL)[1], module)
    user.menu("ERM")
    monkeypatch.setitem(CLASSES, "fans", module["Fans"]())
    user.session.set("seed", 2)
    choose(user, "Fans")
    user.field("directions").slider.setValue(0)
    assert user.state.hypothesis == "fans(2)"
    assert "No blade makes fewer training errors" in user.figure.explanation
    assert Deck.from_bytes(Deck.of(user.state).to_bytes()).scenes[0].state == user.state


def test_a_typed_class_is_taken_and_shown_typeset(user):
    field = write(user, "a*x^2 + b*y^2 + c > 0")
    assert user.figure.headline.startswith("The sets “ax² + by² + c > 0” do not shatter")
    assert "ax²" in field.typeset.text() and user.state.revealed is None
    write(user, "Polygons (4)")
    assert (user.state.hypothesis, user.state.settings["sides"]) == ("polygons(4)", 4)


def test_a_slip_is_selected_and_explained_and_the_text_stays(user):
    field = write(user, "discs or sqares")
    assert (field.line.text(), field.line.selectedText()) == ("discs or sqares", "sqares")
    assert "did you mean squares?" in field.typeset.text()
    assert user.state.hypothesis == "half-planes"
    user.qtbot.keyClick(field.box, Qt.Key.Key_Escape)
    assert field.line.text() == "half-planes"


def test_a_view_offers_and_takes_only_the_classes_that_it_can_use(user):
    user.menu("Bounds")
    assert {"Rays", "Stumps", "Signed intervals", "Interval unions"} <= set(entries(user))
    assert "Discs" not in entries(user)
    assert "deviation is not available" in write(user, "y > a*x + b").typeset.text()
    assert user.state.hypothesis == "half-planes"
