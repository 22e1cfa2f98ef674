"""Dresses the widgets to match a figure's theme."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from erm_gui.qt.theme import THEMES
from erm_gui.qt.typeset.text import family

_SHEET = """
QTabBar::tab {{ padding: 6px 16px 5px; border: none; border-bottom: 3px solid transparent;
                color: {muted}; font-size: 14px; font-weight: 600; }}
QTabBar::tab:disabled {{ color: {disabled}; }}
QTabBar::tab:selected {{ color: {ink}; border-bottom-color: {accent}; }}
QTabBar::tab:hover, QTabBar::tab:selected:focus {{ background: {hover}; }}
#top {{ border-bottom: 1px solid {faint}; }}
#side {{ background: {panel}; border: none; }}
#heading {{ font-weight: 600; }}
#note {{ color: {muted}; font-size: 12px; }}
#banner {{ background: {panel}; border: 1px solid {muted}; border-radius: 8px; }}
#writing {{ font-size: 16px; }}
#cue {{ font-size: 20px; color: {muted}; }}
#times {{ font-size: 30px; font-weight: 600; }}
QPushButton {{ background: {paper}; border: 1px solid {faint}; border-radius: 5px;
               padding: 5px 8px; }}
QPushButton#small {{ padding: 3px 5px; }}
QStatusBar QPushButton {{ padding: 0 5px; }}
QPushButton#view, QPushButton#more {{
    background: transparent; border-color: transparent; text-align: left; padding: 3px 8px; }}
QPushButton#more {{ color: {muted}; padding: 2px 0; }}
QPushButton#view[current="true"] {{ background: {chosen}; font-weight: 600; }}
QPushButton#small:checked {{ background: {chosen}; }}
QPushButton:hover, QPushButton#view:hover {{ background: {hover}; }}
QPushButton#primary, QPushButton:default {{ background: {accent}; border-color: {accent};
                                            color: {paper}; font-weight: 600; }}
QPushButton:focus, QPushButton#view:focus, QPushButton#more:focus,
QPushButton#primary:focus {{ border-color: {ink}; outline: none; }}
QPushButton:disabled {{ color: {disabled}; background: {panel}; border-color: {faint}; }}
QSlider {{ min-height: 16px; }}
QSlider::groove {{ height: 4px; background: {faint}; border-radius: 2px; }}
QSlider::sub-page {{ background: {accent}; border-radius: 2px; }}
QSlider::handle {{ width: 12px; margin: -5px 0; border-radius: 7px;
                   background: {accent}; border: 1px solid {panel}; }}
QSlider::handle:focus, QSlider::handle:hover {{ background: {ink}; }}
QCheckBox::indicator, QRadioButton::indicator, QListWidget::indicator {{
    width: 12px; height: 12px; border-radius: 3px;
    background: {paper}; border: 1px solid {muted}; }}
QRadioButton::indicator {{ border-radius: 7px; }}
QCheckBox::indicator:checked, QRadioButton::indicator:checked, QListWidget::indicator:checked {{
    background: {accent}; border-color: {accent}; }}
QCheckBox::indicator:disabled {{ background: {faint}; border-color: {faint}; }}
QProgressBar {{ background: {faint}; border: none; border-radius: 2px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 2px; }}
QListWidget::item {{ padding: 3px 2px; }}
QListWidget::item:selected {{ background: {chosen}; color: {ink}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QStatusBar::item {{ border: none; }}
"""


def system_theme() -> str:
    return "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"


def apply_theme(name: str) -> None:
    app, theme = QApplication.instance(), THEMES[name]
    assert isinstance(app, QApplication)
    if app.property("theme") == name:
        return
    if app.property("theme") is None:
        font = QFont(family())
        font.setPixelSize(13)
        app.setStyle("Fusion")
        app.setFont(font)
    app.setProperty("theme", name)
    colours = {
        "paper": theme.colour("paper"),
        "ink": theme.colour("ink"),
        "muted": theme.colour("muted"),
        "faint": theme.colour("faint"),
        "accent": theme.colour("plus"),
        "panel": theme.tint("muted", 0.07),
        "hover": theme.tint("plus", 0.1),
        "chosen": theme.tint("plus", 0.17),
        "disabled": theme.tint("muted", 0.55),
    }
    role, palette = QPalette.ColorRole, QPalette(colours["panel"], colours["panel"])
    for colour, roles in {
        "paper": (role.Base, role.Button, role.HighlightedText, role.ToolTipBase),
        "panel": (role.AlternateBase,),
        "ink": (role.Text, role.WindowText, role.ButtonText, role.ToolTipText),
        "muted": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Accent, role.Link),
    }.items():
        for each in roles:
            palette.setColor(each, colours[colour])
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, colours["disabled"])
    app.setPalette(palette)
    app.setStyleSheet(_SHEET.format(**{key: colour.name() for key, colour in colours.items()}))
