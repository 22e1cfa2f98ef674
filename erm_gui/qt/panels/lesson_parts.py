"""Parts of the lesson panel: the row of steps, a proof's chain, and the student's summary."""

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from erm_gui.course.deck import MOST_LINKS, Proof
from erm_gui.course.progress import Outcome, Progress
from erm_gui.figure import Role
from erm_gui.figure.notation import titled
from erm_gui.qt.live.tutor import Tutor
from erm_gui.qt.panels.prose import Paragraphs, theme_colour
from erm_gui.qt.widgets import column, with_properties

RIGHT: Role = "rademacher"
# A sign too, so that colour is never alone in telling them apart.
_LOOKS: dict[Outcome, tuple[Role, str, str]] = {
    "right": (RIGHT, "✓", "Right"),
    "late": ("minus", "~", "Right after a miss"),
    "wrong": ("alert", "×", "Wrong"),
    "done": ("plus", "•", "Done"),
    "open": ("faint", "", "Not tried"),
}
_MOVES: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Steps(QWidget):
    """A tile for each step, which shows how it went and leads to it."""

    def __init__(self, tutor: Tutor) -> None:
        super().__init__()
        with_properties(self, mouseTracking=True, accessibleName="Steps")
        self.tutor = tutor
        self.setFixedHeight(21)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def tile(self, page: int) -> QRectF:
        pitch = self.width() / len(self.tutor.progress.records)
        return QRectF(page * pitch, 0, max(pitch - 3, pitch / 2), 15)

    def _page_at(self, event: QMouseEvent) -> int:
        pages = len(self.tutor.progress.records)
        return min(max(int(event.position().x() * pages / self.width()), 0), pages - 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.tutor.go(self._page_at(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        progress, page = self.tutor.progress, self._page_at(event)
        title = titled(progress.lesson.scenes[page].title, self.tutor.session.deck_notation)
        told = f"{page + 1}. {title}".replace("&", "&amp;").replace("<", "&lt;")
        self.setToolTip(f"<p>{told}<br>{_LOOKS[progress.outcome(page)][2]}</p>")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES:
            self.tutor.go(self.tutor.progress.page + _MOVES[event.key()])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        progress = self.tutor.progress
        with QPainter(self) as painter:
            painter.setPen(theme_colour("paper"))
            for page in range(len(progress.records)):
                (role, sign, _), tile = _LOOKS[progress.outcome(page)], self.tile(page)
                painter.fillRect(tile, theme_colour(role))
                painter.drawText(tile, Qt.AlignmentFlag.AlignCenter, sign)
                if page == progress.page:
                    mark = theme_colour("plus" if self.hasFocus() else "ink")
                    painter.fillRect(QRectF(tile.x(), 17, tile.width(), 3), mark)


class Chain(QScrollArea):
    """A proof's lines, which stay put while the step's text scrolls."""

    def __init__(self, width: int, margin: int) -> None:
        super().__init__()
        with_properties(self, widgetResizable=True, accessibleName="The proof")
        self.lines = [Paragraphs(width) for _ in range(MOST_LINKS)]
        body = with_properties(QWidget(), objectName="side")
        layout = column(body, spacing=3)
        layout.setContentsMargins(margin, 0, 0, 0)
        for line in self.lines:
            layout.addWidget(line)
        self.setWidget(body)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def write(self, proof: Proof | None, most_height: int) -> None:
        self.setVisible(proof is not None)
        if proof is None:
            return
        for number, line in enumerate(self.lines, 1):
            line.lit = number == proof.link
            text = proof.chain[number - 1] if number <= len(proof.chain) else ""
            line.write(text, accent="plus" if line.lit else "faint")
            line.setAccessibleDescription("This step" if line.lit else "")
        height = sum(line.height() + 3 for line in self.lines[: len(proof.chain)])
        self.setFixedHeight(min(height, most_height))
        marked = self.lines[max(proof.link - 1, 0)]
        QTimer.singleShot(0, self, lambda: self.ensureWidgetVisible(marked, 0, 0))


def summary_of(progress: Progress) -> str:
    """Return a line for each way that the questions went, with their steps."""
    names: dict[Outcome, str] = {outcome: look[2] for outcome, look in _LOOKS.items()}
    if progress.lesson.handout:
        names = {
            "done": "Answered",
            "open": "As in the saved file" if progress.lesson.student else "Not answered",
        }
    lines, total = [], len(progress.questions())
    for outcome, name in names.items():
        if pages := progress.questions(outcome):
            steps = ", ".join(str(page + 1) for page in pages)
            lines.append(f"{name}: {len(pages)} of {total} (step{'s' * (len(pages) > 1)} {steps})")
    return "\n".join(lines)
