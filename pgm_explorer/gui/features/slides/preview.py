"""The present slide in place of the panes. Notes on a chart are made here."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QShowEvent

from pgm_explorer.export.settings import as_slide
from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.marks import Mark
from pgm_explorer.figures.panes.layers.annotations import chart_notes, note_marks, page_view
from pgm_explorer.gui.controls.slide_picture import SlidePicture
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.gui.window.tools import Gesture, Pointer


class SlidePreview(SlidePicture):
    def __init__(self, window: MainWindow, leave: Callable[[], None]) -> None:
        """Call `leave` after a click on a slide of the panes, which are edited in place."""
        super().__init__("Slide preview")
        self._session, self._note_tool, self._leave = window.session, window.tools["note"], leave
        self._gesture: Gesture | None = None
        self._expected = window.session.scene  # as the gesture left it
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        window.session.changed.connect(self._follow)
        window.closed.connect(self.stop)

    @property
    def _chart(self) -> str:
        return as_slide(self._session.scene).slide.charts[0]

    def marks_on_top(self) -> Sequence[Mark]:
        assert self.figure is not None
        canvas, notes = (
            self.figure.canvas,
            chart_notes(self._session.scene, self._chart, self.figure),
        )
        return note_marks(notes, page_view(canvas), canvas)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._chart == "panes":
            self._leave()
        elif self.figure and self.page.contains(event.position()):
            pointer = self._pointer(event, self.figure)
            if event.button() == Qt.MouseButton.LeftButton:
                self._gesture = self._note_tool.press(self._session, pointer)
                self._expected = self._session.scene
            elif self._note_tool.right_click:
                self._note_tool.right_click(self._session, pointer)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if gesture := self._live_gesture():
            gesture.move(self._pointer(event, gesture.start.figure))
            self._expected = self._session.scene

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if gesture := self._live_gesture():
            gesture.release(self._pointer(event, gesture.start.figure))
        self._gesture = None

    def _live_gesture(self) -> Gesture | None:
        """Return the gesture, unless something else, such as Undo, has changed the scene."""
        return self._gesture if self._session.scene is self._expected else None

    def _pointer(self, event: QMouseEvent, figure: Figure) -> Pointer:
        place = (event.position() - self.page.topLeft()) * figure.canvas.width / self.page.width()
        pixel = np.array([place.x(), place.y()])
        return Pointer(pixel, page_view(figure.canvas), "", figure, chart=self._chart)

    def _follow(self) -> None:
        if self.isVisible():
            scene = self._session.scene
            on_panes = tuple(note for note in scene.annotations if not note.chart)
            self.show_slide(replace(scene, annotations=on_panes))
            self.update()
