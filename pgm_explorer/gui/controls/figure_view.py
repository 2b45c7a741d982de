"""A widget that shows a chart of the session's scene and keeps it current."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QHelpEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QRegion,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QToolTip, QWidget

from pgm_explorer.figures.canvas import Box, Canvas
from pgm_explorer.figures.chart import Builder, Figure, Plot
from pgm_explorer.figures.marks import Image
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.gui.controls.copying import offer_copy
from pgm_explorer.gui.render.painter import MarkPainter, blank_pixmap
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.basic import contained
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.readouts.text_table import TextTable
from pgm_explorer.scene.view import Bounds

_Flag = QGraphicsItem.GraphicsItemFlag


class PlotBox(pg.ViewBox):
    """One plot, in data coordinates. Its object name is the key of its panel."""

    def __init__(self, marks: MarkPainter) -> None:
        super().__init__(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.disableAutoRange()
        self.borderRect.hide()
        self.setFlag(_Flag.ItemHasNoContents, False)
        # Clipping costs time in every frame, so it waits until a script adds an item.
        self.setFlag(_Flag.ItemClipsChildrenToShape, False)
        self._marks = marks
        self._plot: Plot | None = None

    def addItem(self, item: QGraphicsItem, ignoreBounds: bool = False) -> None:
        self.setFlag(_Flag.ItemClipsChildrenToShape)
        super().addItem(item, ignoreBounds)

    def present(self, plot: Plot) -> None:
        previous, self._plot = self._plot, plot
        if previous is None:
            self.setObjectName(plot.key)
            self.show()
        if previous is None or previous.box != plot.box:
            self.setGeometry(QRectF(*plot.box))
        if previous is None or previous.viewport != plot.viewport:
            left, right, bottom, top = plot.viewport.bounds
            self.invertY(top < bottom)
            self.setRange(xRange=(left, right), yRange=sorted((bottom, top)), padding=0)

    def withdraw(self) -> None:
        """Hide the box for reuse. Deleting is unsafe: pyqtgraph remembers hovered boxes."""
        self._plot = None
        self.setObjectName("")
        self.hide()

    @contained()
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None
    ) -> None:
        if self._plot:
            self._marks.paint_plot(painter, self._plot, painter.device().devicePixelRatioF())


class FigureView(pg.GraphicsView):
    """A view of the chart that `build` makes. It does no work while hidden."""

    range_requested = Signal(object)  # Bounds that a script gave to one of the plots
    laid_out = Signal()  # the plots or their headings have changed

    def __init__(self, session: Session, build: Builder, name: str) -> None:
        super().__init__(background=None)
        self.session, self.build = session, build
        self.figure: Figure | None = None
        self.stage: Callable[[Analysis, Canvas], Figure] | None = None  # set while presenting
        self._marks = MarkPainter()
        self._boxes: dict[str, PlotBox] = {}
        self._frames: QPixmap | None = None
        self._plots = QRegion()
        self._presenting = False
        self._stale = True
        self._rest = QTimer(self, singleShot=True, interval=session.scheduler.rest.interval())
        self._rest.timeout.connect(self._sharpen)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setMinimumSize(160, 110)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.changed.connect(self.refresh)

    def watched(self) -> object:
        """Return what the chart depends on, to skip redraws while it is equal. None never skips."""
        return None

    @contained()
    def refresh(self) -> None:
        self._stale = not self.isVisible()
        if self._stale:
            return
        size = {"width": self.width(), "height": self.height(), "density": self.devicePixelRatioF()}
        canvas, watched = replace(self.session.canvas, **size), self.watched()
        if (
            self.figure
            and watched is not None
            and (canvas, watched) == (self.figure.canvas, self._watched)
        ):
            return
        self._watched: object = watched
        analysis = self.session.analysis
        self._present(self.draw(analysis, canvas))
        mouse_down = bool(QGuiApplication.mouseButtons())
        self._marks.draft = watched is None and (analysis.pending or mouse_down)
        if mouse_down:
            self._rest.start()

    def _sharpen(self) -> None:
        """Repaint a draft in full quality, unless a pending result will redraw it anyway."""
        if self._marks.draft and not self.session.scheduler.analysis.pending:
            self._marks.draft = False
            self.viewport().update()

    def draw(self, analysis: Analysis, canvas: Canvas) -> Figure:
        if self.stage:
            return self.stage(analysis, canvas)
        return lay_out(self.build(analysis, canvas).for_window(), canvas)

    def tables(self) -> list[TextTable]:
        if self.stage or not self.figure:
            return []
        # A wide chart has nothing abbreviated.
        return self.build(self.session.analysis, replace(self.figure.canvas, width=4000)).tables()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.tables():
            offer_copy(self.session, self, self.tables, event.globalPos())
        else:
            super().contextMenuEvent(event)

    def plot_at(self, position: QPointF) -> Plot | None:
        plots = self.figure.plots if self.figure else ()
        return next((plot for plot in plots if plot.box.holds(position.x(), position.y())), None)

    def explanation(self, position: QPointF) -> str:
        """Return the tooltip for what is drawn at this position."""
        return ""

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (tip := self.explanation(QPointF(event.pos()))):
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return bool(super().viewportEvent(event))

    def _present(self, figure: Figure) -> None:
        previous, self.figure = self.figure, figure
        if not previous or _surroundings(previous) != _surroundings(figure):
            self._frames, self._plots = None, _region(plot.box for plot in figure.plots)
            self.laid_out.emit()
        self._presenting = True
        for key in self._boxes.keys() - {plot.key for plot in figure.plots}:
            self._boxes[key].withdraw()
        for plot in figure.plots:
            (self._boxes.get(plot.key) or self._add_box(plot.key)).present(plot)
        self._presenting = False
        if self._frames and previous and previous.captions == figure.captions:
            self.viewport().update(self._plots)
        else:
            self.viewport().update()

    def _add_box(self, key: str) -> PlotBox:
        box = self._boxes[key] = PlotBox(self._marks)
        self.scene().addItem(box)
        QObject.setParent(box, self)  # so that findChild reaches it
        box.sigRangeChanged.connect(self._range_changed)
        return box

    def _range_changed(self, _: object, ranges: list[list[float]]) -> None:
        if not self._presenting:
            self.range_requested.emit(Bounds(*map(float, ranges[0] + ranges[1])))

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        if self.figure:
            with QPainter(self.viewport()) as painter:
                self._paint_surroundings(painter, self.figure, event.region())
        super().paintEvent(event)
        if self.figure and (notes := [m for m in self.figure.captions if m.role == "note"]):
            with QPainter(self.viewport()) as painter:  # unlike other captions, they cover plots
                MarkPainter().paint(painter, notes, self.figure.canvas.density)

    def _paint_surroundings(self, painter: QPainter, figure: Figure, exposed: QRegion) -> None:
        canvas = figure.canvas
        size = canvas.width, canvas.height
        if self._frames is None:
            self._frames = blank_pixmap(*size, canvas.density, canvas.theme.background)
            with QPainter(self._frames) as frames:
                MarkPainter().paint(frames, figure.frames, canvas.density)
        if exposed.intersects(uncovered := QRegion(self.viewport().rect()) - _covered(figure)):
            painter.setClipRegion(uncovered)
            painter.drawPixmap(0, 0, self._frames)
            painter.setClipping(False)
        if not (exposed - self._plots).isEmpty():
            captions = [mark for mark in figure.captions if mark.role != "note"]
            self._marks.paint(painter, captions, canvas.density)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if hasattr(self, "session"):  # pyqtgraph calls this from its constructor
            self._refresh_if_due()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh_if_due()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:  # the window is on another screen
            self.refresh()
        return super().event(event)

    def _refresh_if_due(self) -> None:
        """Lay the figure out once, though showing a window sends several resize events."""
        canvas = self.figure.canvas if self.figure else None
        if self._stale or not canvas or (canvas.width, canvas.height) != self.size().toTuple():
            self.refresh()


def _surroundings(figure: Figure) -> object:
    return figure.canvas, figure.frames, [plot.box for plot in figure.plots]


def _covered(figure: Figure) -> QRegion:
    """Return the area that opaque pictures cover. A fractional density may leave seams."""
    if figure.canvas.density % 1:
        return QRegion()
    return _region(plot.box for plot in figure.plots if _is_filled(plot))


def _is_filled(plot: Plot) -> bool:
    if not (plot.marks and isinstance(image := plot.marks[0], Image) and image.opaque):
        return False
    (left, top), (right, bottom) = image.corners.tolist()
    return bool(max(left, top, plot.box.width - right, plot.box.height - bottom) < 0.01)


def _region(boxes: Iterable[Box]) -> QRegion:
    return sum((QRegion(*map(math.ceil, box)) for box in boxes), QRegion())
