"""The mark of a hovering probe in every pane. Moving it repaints only the pixels under it."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QGraphicsPixmapItem

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.probe.overlays import PROBE_REACH, probe_marks
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.render.painter import MarkPainter, blank_pixmap
from pgm_explorer.scene.view import Bounds


class Crosshairs:
    def __init__(self, panes: FigureView) -> None:
        self._panes = panes
        self._picture = lru_cache(maxsize=1)(_picture)
        self.items: list[QGraphicsPixmapItem] = []

    def place(self, position: Floats | None) -> None:
        """Put a crosshair in each pane. They are hidden if the position is None or out of view."""
        figure, shown = self._panes.figure, 0
        if figure and position is not None:
            pixmap, half = self._picture(figure.canvas)
            for plot in figure.plots:
                if plot.key.startswith("pane-") and plot.viewport.bounds.holds(position[None])[0]:
                    item = self._item(shown)
                    if item.pixmap().cacheKey() != pixmap.cacheKey():
                        item.setPixmap(pixmap)
                    item.setPos(*(plot.viewport.to_pixels(position) + plot.box[:2] - half).tolist())
                    shown += 1
        for index, item in enumerate(self.items):
            item.setVisible(index < shown)

    def _item(self, index: int) -> QGraphicsPixmapItem:
        if index == len(self.items):
            self.items.append(self._panes.scene().addPixmap(QPixmap()))
            self.items[-1].setZValue(1)
        return self.items[index]


def _picture(canvas: Canvas) -> tuple[QPixmap, int]:
    """Return the crosshair's image, and the distance from its edge to its centre."""
    half = round((PROBE_REACH + 3) * canvas.stroke)
    size = 2 * half, 2 * half
    view = Viewport(Bounds(-half, half, -half, half), *size)
    marks = [mark.placed(view) for mark in probe_marks(np.zeros(2), view, canvas)]
    pixmap = blank_pixmap(*size, canvas.density, "transparent")
    with QPainter(pixmap) as painter:
        MarkPainter().paint(painter, marks, canvas.density)
    return pixmap, half
