"""Hiding a figure's answer, so that a class can guess."""

from dataclasses import replace

from erm_gui.figure.panels import Figure, Gallery, Panel


def _panels(figure: Figure) -> list[Panel]:
    return [
        p for item in figure.panels for p in (item.cells if isinstance(item, Gallery) else [item])
    ]


def stages(figure: Figure) -> list[int]:
    """Return the stages at which parts of the answer appear, in order."""
    if figure.page:
        return sorted({line.stage for line in figure.page.lines} - {0})
    return sorted({mark.stage for panel in _panels(figure) for mark in panel.marks} - {0})


def reveals(figure: Figure, revealed: int) -> list[int | None]:
    """Return each value of `revealed` that shows more than the one before, from this one on."""
    later = [stage for stage in stages(figure) if stage > revealed]
    if figure.page:  # no verdict follows its last part
        return [revealed, *later[:-1], None] if later else [revealed]
    return [revealed, *later, None]


def concealed(figure: Figure, revealed: int) -> Figure:
    """Return the figure as a question, with the answers up to stage `revealed`."""
    if page := figure.page:
        lines = [replace(line, withheld=line.stage > revealed) for line in page.lines]
        page = replace(page, lines=lines)
        return replace(figure, page=page, explanation=page.text)

    def strip(panel: Panel) -> Panel:
        marks = [mark for mark in panel.marks if mark.stage <= revealed]
        withheld = [mark for mark in panel.marks if mark.stage > revealed]
        return replace(panel, marks=marks, withheld=withheld, border="faint", hover=None)

    panels = [
        replace(item, cells=[strip(cell) for cell in item.cells], title=" " if item.title else "")
        if isinstance(item, Gallery)
        else strip(item)
        for item in figure.panels
    ]
    # Blank texts keep their room, so that the picture holds still when they return.
    return replace(
        figure,
        headline=figure.question or " ",
        explanation=" ",
        formula=" " if figure.formula else "",
        method="",
        panels=panels,
    )
