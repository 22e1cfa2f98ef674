"""The look of a figure: colours for the roles that marks name, and pens."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from erm_gui.figure import Role
from erm_gui.figure.marks import Dash

NO_PEN = QPen(Qt.PenStyle.NoPen)
_DASHES: dict[Dash, list[float]] = {
    "dash": [3.6, 2.0],
    "dot": [1.0, 2.0],
    "dashdot": [5.0, 1.6, 1.2, 1.6],
}


# The texts that a `Look` can leave out, and what the user calls each.
TEXT_NAMES = {"headline": "headline", "explanation": "caption", "formula": "formula"}


@dataclass(frozen=True)
class Look:
    theme: str = "light"
    emphasis: float = 1.0  # of type and lines, relative to the figure
    transparent: bool = False
    headline: bool = True
    explanation: bool = True
    formula: bool = True


def pen(colour: QColor, width: float, dash: Dash = "solid") -> QPen:
    stroke = QPen(colour, width)
    stroke.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    stroke.setCapStyle(Qt.PenCapStyle.RoundCap if dash == "solid" else Qt.PenCapStyle.FlatCap)
    if dash != "solid":
        stroke.setDashPattern(_DASHES[dash])
    return stroke


@dataclass(frozen=True, eq=False)
class Theme:
    colours: Mapping[Role, str]
    muted_type: str  # thin letters need more contrast than a line does, to reach the back row
    minus_tint: float = 1.0  # grey tints differ only in strength

    @lru_cache(maxsize=512)  # noqa: B019, as the themes last for ever
    def colour(self, role: Role, opacity: float = 1.0) -> QColor:
        colour = QColor(self.colours[role])
        colour.setAlphaF(opacity)
        return colour

    def type_colour(self, role: Role) -> QColor:
        return QColor(self.muted_type) if role == "muted" else self.colour(role)

    def wash(self, role: Role, opacity: float) -> QColor:
        """Return a translucent fill."""
        return self.colour(
            role, opacity * (self.minus_tint if role == "minus" and opacity < 1 else 1)
        )

    @lru_cache(maxsize=512)  # noqa: B019
    def tint(self, role: Role, opacity: float) -> QColor:
        """Return the opaque colour of `wash` on paper."""
        wash, paper = self.wash(role, opacity), self.colour("paper")
        share = wash.alphaF()
        red, green, blue = (
            share * part(wash) + (1 - share) * part(paper)
            for part in (QColor.redF, QColor.greenF, QColor.blueF)
        )
        return QColor.fromRgbF(red, green, blue)


def _roles(*colours: str) -> dict[Role, str]:
    roles: tuple[Role, ...] = (
        *("paper", "ink", "muted", "faint", "plus", "minus"),
        *("training", "bound", "rademacher", "best", "user", "alert"),
    )
    return dict(zip(roles, colours, strict=True))


THEMES = {
    "light": Theme(
        _roles(
            *("#ffffff", "#1a1d24", "#5d6573", "#cfd4dc", "#0068ad", "#c45200"),
            *("#0068ad", "#7b2f9e", "#007a58", "#8f6a00", "#c2297d", "#b3001f"),
        ),
        muted_type="#323844",
    ),
    "dark": Theme(
        _roles(
            *("#14171d", "#f0f2f5", "#a3abb9", "#3b424e", "#56b4f0", "#ff9a47"),
            *("#56b4f0", "#c792f7", "#3fd6a2", "#e8cb4f", "#ff85c2", "#ff6b72"),
        ),
        muted_type="#d6dbe3",
    ),
    "print": Theme(
        _roles(
            *("#ffffff", "#000000", "#595959", "#c8c8c8", "#1a1a1a", "#737373"),
            *("#4d4d4d", "#333333", "#666666", "#737373", "#404040", "#000000"),
        ),
        muted_type="#262626",
        minus_tint=0.3,
    ),
}
