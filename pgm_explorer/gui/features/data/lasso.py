"""Selecting points by drawing around them."""

import numpy as np

from pgm_explorer.base.formatting import counted
from pgm_explorer.figures.geometry.clipping import inside
from pgm_explorer.figures.panes.layers.points import drawn_positions
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.window.tools import Gesture, Pointer

_CLICK = 4  # pixels that a press may move and still be a click


class Lasso(Gesture):
    """With Shift it adds to the selection. A click takes one point, or none."""

    def __init__(self, session: Session, start: Pointer) -> None:
        super().__init__(session, start)
        self._pixels = [start.pixel]

    def move(self, pointer: Pointer) -> None:
        if np.hypot(*(pointer.pixel - self._pixels[-1])) >= _CLICK:
            self._pixels.append(pointer.pixel)
            self.outline = self.start.viewport.to_data(np.array([*self._pixels, self._pixels[0]]))
            self.session.redraw()

    def release(self, pointer: Pointer) -> None:
        session, viewport, analysis = self.session, self.start.viewport, self.session.analysis
        found = [session.selection if self.start.shift else session.selection[:0]]
        if len(self._pixels) > 2:
            for chunk in session.scene.study.points.chunks():
                rows = chunk.projected(session.scene.axes)
                pixels = viewport.to_pixels(drawn_positions(analysis, rows))
                found.append(rows.ids[inside(pixels, np.array(self._pixels))])
        elif len(distances := self.start.distances(drawn_positions(analysis))):
            nearest = distances.argmin()
            found.append(analysis.cloud.ids[[nearest] if distances[nearest] < 3 * _CLICK else []])
        session.select(np.unique(np.concatenate(found)))
        if count := len(session.selection):
            session.say(
                f"Selected {counted(count, 'row')}.",
                "Right-click to give a class, hold out or delete.",
            )
