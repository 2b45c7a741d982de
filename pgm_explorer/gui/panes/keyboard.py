"""A pointer that the keyboard moves, so that points can be placed and dragged without a mouse."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Plot
from pgm_explorer.figures.marks import Dots, Mark
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.panes.tools import delete_point
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.window.tools import Pointer, Tool

_Key = Qt.Key
_STEP = 8  # pixels; small enough that every point can be reached
_DIRECTIONS: dict[int, tuple[int, int]] = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}


class KeyboardPointer:
    """Arrows move it, Enter clicks, Shift with an arrow drags, and Delete is a right-click."""

    def __init__(self, session: Session, tools: Mapping[str, Tool], view: FigureView) -> None:
        self._session, self._tools, self._view = session, tools, view
        self._position = np.full(2, np.nan)  # in the data's coordinates
        self._origin = session.kept.origin  # of the work in which it was shown
        self.shown = False
        session.changed.connect(self._follow)

    def hide(self) -> None:
        if self.shown:
            self.shown = False
            self._session.hovered.emit(None)
            self._view.viewport().update()

    def pointer(self, plot: Plot) -> Pointer:
        figure, model = self._view.figure, self._session.scene.view.selected
        assert figure is not None
        bounds = plot.viewport.bounds
        position = self._position if bounds.holds(self._position[None])[0] else bounds.centre
        return Pointer(plot.viewport.to_pixels(position), plot.viewport, model, figure)

    def handle_key(self, event: QKeyEvent, plot: Plot) -> bool:
        """Handle a key, and return whether it was used. The first arrow only shows the pointer."""
        key, session = event.key(), self._session
        if key not in _DIRECTIONS and not self.shown:
            return False
        start = self.pointer(plot)
        if not self.shown:
            self.shown, self._position, self._origin = True, start.position, session.kept.origin
        elif key in _DIRECTIONS:
            pixel = start.pixel + np.multiply(_DIRECTIONS[key], _STEP)
            self._position = plot.viewport.to_data(pixel.clip(1, np.subtract(plot.box[2:], 1)))
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._stroke(start, replace(start, pixel=self.pointer(plot).pixel))
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self._stroke(start, start)
        elif key in (_Key.Key_Delete, _Key.Key_Backspace):
            (self._tools[session.tool].right_click or delete_point)(session, start)
        else:
            return False
        session.redraw()
        return True

    def marks(self, plot: Plot, canvas: Canvas) -> list[Mark]:
        """Return the marks that draw the pointer, in the view's coordinates."""
        theme, place = canvas.theme, self.pointer(plot).pixel + plot.box[:2]
        symbol = Symbol("circle", 18 * canvas.stroke, None, theme.accent, 2.5 * canvas.stroke)
        return [Dots.alike(place[None], symbol)] if self.shown else []

    def _follow(self) -> None:
        if self._session.kept.origin is not self._origin:
            self.hide()

    def _stroke(self, start: Pointer, stop: Pointer) -> None:
        gesture = self._tools[self._session.tool].press(self._session, start)
        if stop is not start:
            gesture.move(stop)
        gesture.release(stop)
        self._session.lifted = None
