"""What a user should hear about an export that succeeds."""

from collections.abc import Sequence

from erm_gui.qt.export.layout import laid_out
from erm_gui.qt.export.options import Options
from erm_gui.qt.export.pictures import hidden_slide
from erm_gui.qt.export.sheets import Sheet
from erm_gui.qt.theme import TEXT_NAMES

_SMALL = 7.0  # points


def remarks_on(sheets: Sequence[Sheet], options: Options) -> list[str]:
    """Say what a size on paper costs. Only a GUI thread may call this."""
    if not options.size.printed:
        return []
    smallest, left_out = _SMALL, set()
    for _, figure, question in sheets:
        layout = laid_out(figure, options, question)
        hidden_slide().show_layout(layout)
        points = 72 * hidden_slide().smallest_type() * layout.scale / options.size.dpi
        smallest = min(smallest, points)
        left_out |= {
            name
            for text, name in TEXT_NAMES.items()
            if getattr(figure, text).strip()
            and getattr(options.look, text) != getattr(layout.look, text)
        }
    found = []
    if left_out:
        found.append(f"Left out for lack of room: the {', the '.join(sorted(left_out))}.")
    if smallest < _SMALL:
        several = any(len(sheet.figure.panels) > 1 for sheet in sheets)
        found.append(
            f"Some type is only {smallest:.1f} pt. A larger size"
            f"{', or one panel alone,' if several else ''} would read better."
        )
    return found
