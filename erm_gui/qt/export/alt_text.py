"""Says in words what a picture shows, and nothing that it hides."""

from erm_gui.figure import Figure, Gallery, Label, Panel
from erm_gui.figure.own_words import Note
from erm_gui.figure.panels import WHOLE
from erm_gui.figure.text import plain, plural
from erm_gui.qt.theme import Look

_KINDS = {"chart": "Chart", "plane": "Plane", "data": "Plane", "bare": "Diagram"}
_MOST_LABELS = 24


def _panel(panel: Panel | Gallery) -> list[str]:
    title = f": {panel.title}" if panel.title.strip() else ""
    if isinstance(panel, Gallery):
        return [f"Gallery of {plural(len(panel.cells), 'small picture')}{title}"]
    parts = [_KINDS[panel.kind] + title]
    for name, axis in (("Across", panel.x), ("Up", panel.y)):
        names = (axis.ticks or {}).values() if axis.categories else ()
        if said := ", ".join(filter(None, [axis.label, *names])):
            parts.append(f"{name}: {said}")
    found = (
        m.text if isinstance(m, Label | Note) else getattr(m, "label", "") for m in panel.marks
    )
    labels = list(filter(None, found))
    if 0 < len(labels) <= _MOST_LABELS and panel.visible == WHOLE:  # a zoom hides some
        parts.append("Labels: " + "; ".join(labels))
    return parts


def alt_text(figure: Figure, look: Look) -> str:
    """Describe a figure, from which a hidden answer has already been taken."""
    if figure.page:
        parts = [figure.page.label, figure.headline, figure.page.text]
    else:
        parts = [figure.headline] * look.headline + [figure.explanation] * look.explanation
        parts += [part for panel in figure.panels for part in _panel(panel)]
        parts += [f"Formula: ${figure.formula}$"] * (look.formula and bool(figure.formula.strip()))
    sentences = filter(None, (" ".join(plain(part).split()) for part in parts))
    return " ".join(text if text[-1] in ".?!:,;" else f"{text}." for text in sentences)
