"""Making Qt's widgets and icons match a figure theme."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QWidget

from pgm_explorer.base.resources import resource
from pgm_explorer.figures.theme import LIGHT, Theme, mix

_SHEET = """
QToolBar {{ border: none; border-bottom: 1px solid {faint}; padding: 2px 6px; spacing: 2px; }}
QToolBar::separator {{ background: {faint}; width: 1px; margin: 5px 6px; }}
QToolButton, QPushButton[flat="true"] {{
    border: 1px solid transparent; border-radius: 4px; padding: 3px 6px; background: transparent;
}}
QToolButton[autoRaise="false"] {{ border-color: {edge}; background: {button}; }}
QToolButton[autoRaise="false"]:disabled {{ border-color: {faint}; background: transparent; }}
QToolButton:hover, QPushButton[flat="true"]:hover {{ background: {hover}; }}
QToolButton:checked, QPushButton[flat="true"]:checked {{ background: {chosen}; }}
QToolButton:focus, QPushButton[flat="true"]:focus {{ border-color: {accent}; }}
QToolButton::menu-indicator {{ image: none; }}
QPushButton[flat="true"] {{ text-align: left; }}
QPushButton#link {{ color: {accent}; text-decoration: underline; }}
QToolButton#heading {{ font-weight: bold; background: transparent; padding-left: 0; }}
QFrame#tab-bar {{ border-top: 1px solid {faint}; }}
QFrame#tab-bar QToolButton {{
    padding: 3px 10px; border: none; border-top: 2px solid transparent; border-radius: 0;
}}
QFrame#tab-bar QToolButton:checked {{ border-top-color: {accent}; background: {chosen}; }}
QFrame#tab-bar QToolButton:focus {{ background: {hover}; }}
QToolButton#pane-heading:hover {{ background: transparent; border-color: {outline}; }}
QToolButton#pane-heading:pressed {{ background: transparent; }}
QCheckBox {{ min-height: 17px; }}
QCheckBox::indicator, QListView::indicator {{
    width: 12px; height: 12px; border-radius: 3px;
    border: 1px solid {outline}; background: {background};
}}
QCheckBox::indicator:checked, QListView::indicator:checked {{
    border-color: {ticked}; background: {ticked}; image: url("{tick}");
}}
QCheckBox::indicator:disabled, QListView::indicator:disabled {{
    border-color: {faint}; background: {faint};
}}
QCheckBox:focus {{ background: {hover}; }}
QSplitter::handle {{ background: {faint}; }}
QLabel#muted {{ color: {muted}; }}
"""


def apply_theme(window: QWidget, theme: Theme) -> None:
    if QApplication.style().objectName() != "fusion":
        QApplication.setStyle("Fusion")
    panel = mix(theme.background, theme.faint, 0.3)
    palette, role = QPalette(QColor(panel), QColor(panel)), QPalette.ColorRole
    colours = {
        theme.background: (role.Base, role.HighlightedText, role.ToolTipBase),
        theme.ink: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.accent: (role.Highlight, role.Link, role.Accent),
        theme.muted: (role.PlaceholderText,),
        panel: (role.AlternateBase,),
    }
    for colour, roles in colours.items():
        for colour_role in roles:
            palette.setColor(colour_role, QColor(colour))
    for colour_role in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(
            QPalette.ColorGroup.Disabled, colour_role, QColor(mix(panel, theme.muted, 0.55))
        )
    QApplication.setPalette(palette)
    extra = {
        "hover": mix(panel, theme.muted, 0.12),
        "chosen": mix(panel, theme.accent, 0.18),
        "outline": mix(panel, theme.muted, 0.55),
        "edge": mix(panel, theme.muted, 0.4),
        "button": mix(panel, theme.background, 0.7),
        "ticked": LIGHT.accent,  # the tick is white in every theme
        "tick": resource("icons/tick.svg").as_posix(),
    }
    window.setStyleSheet(_SHEET.format(**vars(theme), **extra))


def action_icon(key: str, ink: str) -> QIcon:
    drawing = resource(f"icons/{key}.svg").read_text("utf-8")
    return _icon(drawing.replace("currentColor", ink), (18, 36, 54))


def program_icon() -> QIcon:
    return _icon(resource("icon.svg").read_text("utf-8"), (32, 128))


def _icon(drawing: str, sizes: tuple[int, ...]) -> QIcon:
    icon, renderer = QIcon(), QSvgRenderer(drawing.encode())
    for size in sizes:
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        icon.addPixmap(pixmap)
    return icon
