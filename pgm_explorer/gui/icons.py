"""Icons, drawn in the theme's ink."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from pgm_explorer.base.resources import resource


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
