"""The view of the model panes, and its handling of the mouse and keyboard."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QCursor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPen,
    QSinglePointEvent,
    QWheelEvent,
)

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Chart, Panel, Plot
from pgm_explorer.figures.marks import Curves, Mark
from pgm_explorer.figures.panes.chart import model_panes
from pgm_explorer.figures.panes.layers.points import selection_marks
from pgm_explorer.figures.theme import DASHED
from pgm_explorer.figures.views import view_chart
from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.panes.gestures import BRUSH_RADIUS, VIEW_GESTURES, Pan
from pgm_explorer.gui.panes.keyboard import KeyboardPointer
from pgm_explorer.gui.panes.tips import pane_tip
from pgm_explorer.gui.panes.tools import delete_point, grab_handle, mean_under, point_under
from pgm_explorer.gui.render.painter import MarkPainter, blank_pixmap
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import contained, literal_tip
from pgm_explorer.gui.window.tools import Gesture, Pointer, Tool
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds

_ZOOM_PER_NOTCH = 1.2
_PINCH = Qt.NativeGestureType.ZoomNativeGesture
_Button = Qt.MouseButton


class PaneView(FigureView):
    def __init__(self, session: Session, tools: Mapping[str, Tool]) -> None:
        super().__init__(session, self._chart, "Model panes")

        self._tools = tools
        self._keyboard = KeyboardPointer(session, tools, self)
        self._gesture: Gesture | None = None
        self._origin = QPointF()  # the corner of the plot where the gesture began
        self._expected = session.scene  # as the gesture left it
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(420, 240)
        self.range_requested.connect(self._show_range)

    def plot_at(self, position: QPointF) -> Plot | None:
        plot = super().plot_at(position)
        return plot if plot and _is_pane(plot) else None

    def explanation(self, position: QPointF) -> str:
        if self.stage or not self.figure:
            return ""
        tip = pane_tip(self.figure, np.array([position.x(), position.y()]))
        return tip and literal_tip(tip)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        self._keyboard.shown = False
        self.viewport().update()  # its ring may reach past the plots
        if self._gesture and event.buttons() != event.button():
            return
        self._end_gesture()
        self.refresh()  # the press must hit the current scene, even if a redraw is still due
        if model := self._title_at(event.position()):
            self.session.set_view(selected=model)
        elif plot := super().plot_at(event.position()):
            pointer, self._origin = self._pointer(plot, event), QPointF(plot.box.x, plot.box.y)
            if not _is_pane(plot):
                gesture = VIEW_GESTURES.get(plot.key.partition("-")[0])
                self._gesture = gesture(self.session, pointer) if gesture else None
            elif event.button() == _Button.RightButton:
                (self._tools[self.session.tool].right_click or delete_point)(self.session, pointer)
            elif event.button() == _Button.MiddleButton:
                self._gesture = Pan(self.session, pointer)
            elif event.button() == _Button.LeftButton:
                self._gesture = self._tools[self.session.tool].press(self.session, pointer)
            self._expected = self.session.scene

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if gesture := self._live_gesture():
            gesture.move(moved := self._moved_pointer(gesture, event))
            # During a pan, the same data position stays under the pointer.
            if type(gesture) not in VIEW_GESTURES.values():
                self.session.hovered.emit(gesture.start if isinstance(gesture, Pan) else moved)
            self._expected = self.session.scene
            return
        plot = self.plot_at(event.position())
        pointer = self._pointer(plot, event) if plot else None
        self.viewport().setCursor(self._cursor(pointer, event.position()))
        self.session.hovered.emit(pointer)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.buttons() == _Button.NoButton:
            if gesture := self._live_gesture():
                gesture.release(self._moved_pointer(gesture, event))
            self._end_gesture()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(event, _ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == _PINCH:
            self._zoom(event, math.exp(event.value()))
            return True
        return super().viewportEvent(event)

    def _zoom(self, event: QSinglePointEvent, factor: float) -> None:
        plot = self.plot_at(event.position())
        if plot and not self._gesture:
            centre = self._pointer(plot, event).position
            self.session.edit(
                "Zoom", lambda s: s.with_view(bounds=s.view.bounds.zoomed(factor, centre)), "zoom"
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._gesture:
            self.session.abandon(self._gesture)
            self._end_gesture()
        elif (
            not self._gesture
            and self.focusWidget() in (self, None)  # the buttons over the plots pass keys up
            and (plot := self._selected_plot())
            and self._keyboard.handle_key(event, plot)
        ):
            self.session.hovered.emit(self._keyboard.pointer(plot))
            self.viewport().update()
        else:
            event.ignore()

    @contained()
    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if self._keyboard.shown and self.figure and (plot := self._selected_plot()):
            canvas = self.figure.canvas
            marks = self._keyboard.marks(plot, canvas)
            MarkPainter().paint(painter, marks, canvas.density)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._keyboard.hide()

    def leaveEvent(self, event: QEvent) -> None:
        self.session.hovered.emit(None)

    def _chart(self, analysis: Analysis, canvas: Canvas) -> Chart:
        if (kind := analysis.scene.shown_as) != "flat":
            chart = view_chart(kind, analysis, canvas)
        else:
            chart = self._flat_chart(analysis, canvas)
        if (
            self.stage or kind == "projection" or analysis.scene.shows_em
        ):  # its heading names no model
            return chart
        # The arrow marks the heading as a menu, whose button lies over it.
        panels = [
            replace(panel, title=f"{panel.title} ▾")
            if panel.title and model_of(panel.key) in MODELS
            else panel
            for panel in chart.panels
        ]
        return replace(chart, panels=panels)

    def _flat_chart(self, analysis: Analysis, canvas: Canvas) -> Chart:
        chart = model_panes(analysis, canvas, self.session.lifted, cards=not self.stage)
        marks: list[Mark] = []
        if len(self.session.selection):
            marks += selection_marks(analysis, self.session.selection, canvas)
        if self._gesture and self._gesture.outline is not None:
            marks.append(Curves([self._gesture.outline], canvas.theme.accent, 1.5, DASHED))

        def marked(panel: Panel) -> Panel:
            return replace(panel, draw=lambda viewport: [*panel.draw(viewport), *marks])

        return replace(chart, panels=list(map(marked, chart.panels))) if marks else chart

    def _show_range(self, bounds: Bounds) -> None:
        view = Bounds.about(bounds.centre, bounds.radius)
        self.session.edit("Zoom", lambda scene: scene.with_view(bounds=view), "zoom")

    def _live_gesture(self) -> Gesture | None:
        """Return the gesture in progress. It ends if Undo or another edit changes the scene."""
        if self.session.scene is not self._expected:
            self._end_gesture()
        return self._gesture

    def _moved_pointer(self, gesture: Gesture, event: QMouseEvent) -> Pointer:
        offset = event.position() - self._origin
        return replace(gesture.start, pixel=np.array([offset.x(), offset.y()]))

    def _end_gesture(self) -> None:
        if self._gesture:
            self._gesture = self.session.lifted = None
            self.session.redraw()

    def _selected_plot(self) -> Plot | None:
        plots = self.figure.plots if self.figure else ()
        return next(
            (plot for plot in plots if plot.key == f"pane-{self.session.scene.view.selected}"), None
        )

    def _pointer(self, plot: Plot, event: QSinglePointEvent) -> Pointer:
        assert self.figure is not None
        pixel = np.array([event.position().x() - plot.box.x, event.position().y() - plot.box.y])
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return Pointer(pixel, plot.viewport, model_of(plot.key), self.figure, shift)

    def _title_at(self, position: QPointF) -> str | None:
        plots = self.figure.plots if self.figure else ()
        titled = (p for p in plots if p.heading.holds(position.x(), position.y() + 1))
        return next(
            (model for model in (model_of(plot.key) for plot in titled) if model in MODELS), None
        )

    def _cursor(self, pointer: Pointer | None, position: QPointF) -> QCursor | Qt.CursorShape:
        shape = Qt.CursorShape
        if pointer is None:
            if (plot := super().plot_at(position)) and plot.key.partition("-")[0] in VIEW_GESTURES:
                return shape.OpenHandCursor
            return shape.PointingHandCursor if self._title_at(position) else shape.ArrowCursor
        if self._tools[self.session.tool].brush:
            return _brush_cursor(self.session.canvas.theme.ink, self.devicePixelRatioF())
        session = self.session
        movable = session.tool == "point" and (
            point_under(session, pointer) or mean_under(session, pointer) is not None
        )
        return (
            shape.OpenHandCursor if movable or grab_handle(session, pointer) else shape.CrossCursor
        )


def model_of(plot_key: str) -> str:
    return plot_key.partition("-")[2]


def _is_pane(plot: Plot) -> bool:
    """Return whether the plot is a pane, which uses the data's coordinates."""
    return plot.key.startswith("pane-")


def _brush_cursor(colour: str, density: float) -> QCursor:
    middle = BRUSH_RADIUS + 2
    pixmap = blank_pixmap(2 * middle, 2 * middle, density, "transparent")
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colour), 1.5))
        painter.drawEllipse(QPointF(middle, middle), BRUSH_RADIUS, BRUSH_RADIUS)
    return QCursor(pixmap, middle, middle)
