"""The export dialog: a live preview, and choices that are remembered."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QWidget,
)

from erm_gui.course.deck import Deck, Slide
from erm_gui.course.own_points import tables_in
from erm_gui.figure.symbols import notation_of
from erm_gui.figure.text import plain
from erm_gui.qt.dialogs.common import accept_or_cancel, combo, fill
from erm_gui.qt.export import PAGED, UNDRAWN, Options, check, pictures
from erm_gui.qt.export.layout import laid_out, sized_for
from erm_gui.qt.export.options import FASTEST, SLOWEST
from erm_gui.qt.export.remarks import remarks_on
from erm_gui.qt.export.sheets import Sheet, sheet_of
from erm_gui.qt.live.session import Session
from erm_gui.qt.preferences import recall, remember
from erm_gui.qt.theme import TEXT_NAMES, THEMES, Look
from erm_gui.qt.widgets import column, fit_screen, plain_label, with_properties
from erm_gui.refusal import Refusal
from erm_gui.tabs import view_of


class Kind(NamedTuple):
    caption: str
    ending: str
    whole_deck: bool = False
    folder: bool = False


KINDS = {
    "png": Kind("PNG picture", "png"),
    "svg": Kind("SVG drawing", "svg"),
    "pdf": Kind("PDF drawing", "pdf"),
    "slide": Kind("PowerPoint slide", "pptx"),
    "gif": Kind("GIF of the playback", "gif"),
    "pptx": Kind("The deck as PowerPoint", "pptx", whole_deck=True),
    "deck": Kind("The deck as one PDF", "pdf", whole_deck=True),
    "folder": Kind("The deck as PNG files", "png", whole_deck=True, folder=True),
    "csv": Kind("The numbers as CSV", "csv"),
    "json": Kind("The scene as JSON", "json"),
}
_SIZES = {
    "16:9": "Slide, 16:9",
    "4:3": "Slide, 4:3",
    "square": "Square",
    "column": "Paper column",
    "3.5x2.4in": "Paper, 3.5 × 2.4 in",
    "": "Other",
}
_TEXTS = {text: name.capitalize() for text, name in TEXT_NAMES.items()}
_LOOKS = _TEXTS | {"transparent": "Transparent background"}
_PAGES = {
    "questions": "The lesson's questions",
    "reveals": "A page for each reveal",
    "steps": "A page for each step of Play",
}


class _Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        with_properties(self, accessibleName="Preview")
        self.shown: tuple[Sheet, Options] | None = None
        self.setMinimumSize(200, 120)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.shown:
            return
        (_, figure, question), options = self.shown
        width, height = options.size[:2]
        shrink = min((self.width() - 2) / width, (self.height() - 2) / height)
        rect = QRectF(0, 0, max(round(width * shrink), 1), max(round(height * shrink), 1))
        with QPainter(self) as painter:
            painter.translate(
                (self.width() - rect.width()) // 2, (self.height() - rect.height()) // 2
            )
            painter.fillRect(rect, THEMES[options.look.theme].colour("paper"))
            painter.fillRect(
                rect, QBrush(QColor(128, 128, 128, 70), Qt.BrushStyle.DiagCrossPattern)
            )
            layout, shrink = laid_out(figure, options, question), shrink * self.devicePixelRatioF()
            layout = layout._replace(scale=layout.scale * shrink)
            painter.drawImage(rect, pictures.painted(layout, options.size.finer(shrink)))
            painter.setPen(QColor(128, 128, 128))
            painter.drawRect(rect)


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, theme: str) -> None:
        super().__init__(parent)
        with_properties(self, windowTitle="Export")
        self._session, self._window_theme = session, theme
        document = session.workspace.document
        self._deck, self._slide = document.contents, document.slide
        has_deck, plays = self._deck.scenes and not document.single, view_of(session.state).playback
        kinds = [
            (kind.caption, name)
            for name, kind in KINDS.items()
            if (plays or name != "gif") and (has_deck or not kind.whole_deck)
            if kind.whole_deck or not session.locked  # a lesson's pages show only what it asks
        ]
        themes = [("As on screen", ""), *((name.capitalize(), name) for name in THEMES)]
        self.choices = {
            key: combo(label, options, recall(f"export/{key}", options[0][1]), self._refresh)
            for key, label, options in (
                ("kind", "Format", kinds),
                ("size", "Size", [(text, name) for name, text in _SIZES.items()]),
                ("theme", "Theme", themes),
            )
        }
        self.panel = combo("Panel", [], None, self._refresh)
        self.pixels = with_properties(
            QLineEdit(recall("export/pixels", "3840x2160")),
            accessibleName="Width and height",
            toolTip="In pixels, as 1280x720, or on paper, as 3.5x2.4in or 9x6cm.",
        )
        self.pixels.textEdited.connect(self._typed_a_size)
        self.speed = QDoubleSpinBox(minimum=SLOWEST, maximum=FASTEST, singleStep=0.25, suffix="×")
        with_properties(self.speed, accessibleName="Speed", value=recall("export/speed", 1.0))
        self.switches = {key: QCheckBox(text) for key, text in (_LOOKS | _PAGES).items()}
        for key, switch in self.switches.items():
            if key in _LOOKS:
                switch.setChecked(recall(f"export/{key}", getattr(Look(), key)))
            else:  # never remembered, since a reveal gives an answer away
                switch.setChecked(getattr(Options(), key))
            switch.toggled.connect(self._refresh)
        self.embed = with_properties(
            QCheckBox("Put my table in the file"),
            toolTip="<p>Anyone who gets the picture can then read every row of your table.</p>",
        )
        self.preview, self.fault = _Preview(), plain_label(style="note")
        self._lay_out()
        session.live.changed.connect(self._offer_panels)
        self._offer_panels()

    def _lay_out(self) -> None:
        buttons, self._accept = accept_or_cancel(self, "Export…")
        form = self._form = QFormLayout()
        form.addRow("&Format", self.choices["kind"])
        form.addRow("&Panel", self.panel)
        form.addRow("&Size", self.choices["size"])
        form.addRow("&Width × height", self.pixels)
        form.addRow("Spee&d", self.speed)
        form.addRow("&Theme", self.choices["theme"])
        for widget in (*self.switches.values(), self.embed, self.fault):
            form.addRow(widget)
        side, row = column(), QHBoxLayout(self)
        side.addLayout(form)
        side.addStretch()
        side.addWidget(buttons)
        self.choices["kind"].setMinimumContentsLength(19)
        row.addWidget(self.preview, 1)
        row.addLayout(side)
        fit_screen(self, 940, 500)

    def kind(self) -> Kind:
        return KINDS[self.choices["kind"].currentData()]

    def deck(self) -> Deck:
        """Return what is to be exported."""
        if self.kind().whole_deck:
            return self._deck
        state, slide = self._session.state, self._slide
        if (
            self.kind().ending == "pptx"
            and slide
            and self._session.workspace.document.shown == state
        ):
            return Deck(scenes=(Slide(state=state, title=slide.title, notes=slide.notes),))
        return Deck.of(state)

    def _offered(self) -> dict[str, bool]:
        """Say which of the choices that come and go apply now."""
        kind, deck = self.kind(), self.deck()
        states, paged = [slide.state for slide in deck.scenes], kind.ending in PAGED or kind.folder
        hides = any(state.revealed is not None for state in states)
        return {
            "panel": self.panel.count() > 1 and not (kind.whole_deck or kind.ending in UNDRAWN),
            "speed": kind.ending == "gif",
            "questions": deck.is_lesson and kind.ending in PAGED,
            "reveals": paged and hides and not deck.is_lesson,
            "steps": paged
            and any(view_of(s).playback for s in states)
            and not self._session.locked,
            "embed": kind.ending not in ("gif", *UNDRAWN) and any(map(tables_in, states)),
        }

    def options(self) -> Options:
        kind, offered, session = self.kind(), self._offered(), self._session
        deck_book = session.workspace.deck_book or session.preferred
        on = {key: box.isChecked() and offered.get(key, True) for key, box in self.switches.items()}
        theme = self.choices["theme"].currentData() or self._window_theme
        return Options.sized(
            self.choices["size"].currentData() or self.pixels.text(),
            Look(theme, **{key: on[key] for key in _LOOKS}),
            panel=self.panel.currentData() if offered["panel"] else None,
            speed=self.speed.value() if offered["speed"] else 1.0,
            notation=deck_book if kind.whole_deck else session.book,
            folder_of=kind.ending if kind.folder else "",
            embed_data=self.embed.isChecked(),
            **{key: on[key] for key in _PAGES},
        )

    def _offer_panels(self) -> None:
        panels = enumerate(self._session.live.figure.panels, 1)
        named = [(f"{k} alone: {plain(p.title)}".rstrip(": "), k) for k, p in panels]
        if not self.panel.view().isVisible():  # a figure that streams in would move the choice
            fill(self.panel, [("All", None), *named], self.panel.currentData())
        self._refresh()

    def _typed_a_size(self) -> None:
        self.choices["size"].setCurrentIndex(len(_SIZES) - 1)
        self._refresh()

    def _sheet(self, options: Options) -> Sheet:
        """Return the page to preview. A lesson's is its step as it is asked, if that is at hand."""
        live, slide = self._session.live, Slide(state=self._session.state)
        figure = live.figure
        if self._slide and self.kind().whole_deck and self._deck.is_lesson:
            slide, view = self._slide, view_of(self._slide.state)
            if (result := live.runner.results().get(view.job(slide.state))) is not None:
                figure = view.figure(slide.state, result, notation_of(options.notation))
        return sheet_of(slide, figure, options)

    def _refresh(self) -> None:
        rows: dict[str, QWidget] = {"panel": self.panel, "speed": self.speed, "embed": self.embed}
        offered, drawn = self._offered(), self.kind().ending not in UNDRAWN
        for key, shown in offered.items():
            self._form.setRowVisible(rows.get(key) or self.switches[key], shown)
        alone = offered["panel"] and self.panel.currentData() is not None
        for widget in (self.choices["size"], self.choices["theme"], self.pixels):
            widget.setEnabled(drawn)
        for key in _LOOKS:
            self.switches[key].setEnabled(drawn and not (alone and key in _TEXTS))
        try:
            self._preview(self.options())
            check(self.kind().ending, self.deck(), self.options())
            self._accept.setEnabled(True)
        except Refusal as error:
            self.fault.setText(f"Cannot export: {error}.")
            self._accept.setEnabled(False)

    def _preview(self, options: Options) -> None:
        sheet = self._sheet(options)
        options = sized_for([sheet], options)
        self.preview.shown, size = (sheet, options), options.size
        self.preview.update()
        if self.choices["size"].currentData():
            inches = "{:.3g}x{:.3g}in".format(*size.inches)
            self.pixels.setText(inches if size.printed else f"{size.width}x{size.height}")
        drawn = self.kind().ending not in UNDRAWN
        self.fault.setText(" ".join(remarks_on([sheet], options)) if drawn else "")

    def accept(self) -> None:
        for key, choice in self.choices.items():
            remember(f"export/{key}", choice.currentData())
        for key in _LOOKS:
            remember(f"export/{key}", self.switches[key].isChecked())
        remember("export/pixels", self.pixels.text())
        remember("export/speed", self.speed.value())
        super().accept()
