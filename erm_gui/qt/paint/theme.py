"""Colours for the roles that marks name."""

from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtGui import QColor

from erm_gui.figure import Role


@dataclass(frozen=True, eq=False)
class Theme:
    colours: Mapping[Role, str]
    minus_tint: float = 1.0  # grey tints differ only in strength

    def colour(self, role: Role, opacity: float = 1.0) -> QColor:
        colour = QColor(self.colours[role])
        colour.setAlphaF(opacity)
        return colour

    def wash(self, role: Role, opacity: float) -> QColor:
        """Return a translucent fill."""
        return self.colour(
            role, opacity * (self.minus_tint if role == "minus" and opacity < 1 else 1)
        )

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
        )
    ),
    "dark": Theme(
        _roles(
            *("#14171d", "#f0f2f5", "#a3abb9", "#3b424e", "#56b4f0", "#ff9a47"),
            *("#56b4f0", "#c792f7", "#3fd6a2", "#e8cb4f", "#ff85c2", "#ff6b72"),
        )
    ),
    "print": Theme(
        _roles(
            *("#ffffff", "#000000", "#595959", "#c8c8c8", "#1a1a1a", "#737373"),
            *("#4d4d4d", "#333333", "#666666", "#737373", "#404040", "#000000"),
        ),
        minus_tint=0.3,
    ),
}
