"""A widget that shows a chart of the session's scene and keeps it current."""

import math
from collections.abc import Callable
from dataclasses import replace

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QPainter, QPixmap, QRegion, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from pgm_explorer.figures.canvas import Canvas
from pgm_explorer.figures.chart import Builder, Figure, Plot
from pgm_explorer.figures.marks import Image
from pgm_explorer.figures.plotting.layout import lay_out
from pgm_explorer.gui.render.painter import MarkPainter, blank_pixmap
from pgm_explorer.gui.widgets.basic import contained
from pgm_explorer.gui.window.session import Session
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.view import Bounds


class PlotBox(pg.ViewBox):
    """One plot, in the data's own coordinates. Its `objectName` is its panel's key."""

    def __init__(self, marks: MarkPainter) -> None:
        super().__init__(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.disableAutoRange()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents, False)
        self._marks = marks
        self._plot: Plot | None = None

    def present(self, plot: Plot) -> None:
        former, self._plot = self._plot, plot
        self.setObjectName(plot.key)
        self.show()
        if former is None or former.box != plot.box:
            self.setGeometry(QRectF(*plot.box))
        if former is None or former.viewport != plot.viewport:
            left, right, bottom, top = plot.viewport.bounds
            self.invertY(top < bottom)
            self.setRange(xRange=(left, right), yRange=sorted((bottom, top)), padding=0)

    @contained()
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None
    ) -> None:
        if plot := self._plot:
            size = plot.box.width, plot.box.height
            painter.save()
            painter.setClipRect(0, 0, int(size[0]), int(size[1]), Qt.ClipOperation.IntersectClip)
            self._marks.paint(painter, plot.marks, painter.device().devicePixelRatioF())
            painter.restore()


class FigureView(pg.GraphicsView):
    """It does no work while hidden."""

    range_requested = Signal(object)  # Bounds that a script gave to one of the plots

    def __init__(self, session: Session, build: Builder, name: str) -> None:
        super().__init__(background=None)
        self.session, self.build = session, build
        self.figure: Figure | None = None
        self.stage: Callable[[Analysis, Canvas], Figure] | None = None  # the presenter's drawing
        self._marks = MarkPainter()
        self._boxes: dict[str, PlotBox] = {}
        self._frames: QPixmap | None = None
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
        """Override this to skip redraws: while it stays equal, so does the chart. None never is."""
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
        held = bool(QGuiApplication.mouseButtons())
        self._marks.draft = watched is None and (analysis.pending or held)
        if held:
            self._rest.start()

    def _sharpen(self) -> None:
        """Pending results bring a redraw of their own."""
        if self._marks.draft and not self.session.scheduler.analysis.pending:
            self._marks.draft = False
            self.viewport().update()

    def draw(self, analysis: Analysis, canvas: Canvas) -> Figure:
        if self.stage:
            return self.stage(analysis, canvas)
        return lay_out(self.build(analysis, canvas).for_window(), canvas)

    def plot_at(self, position: QPointF) -> Plot | None:
        plots = self.figure.plots if self.figure else ()
        return next((plot for plot in plots if plot.box.holds(position.x(), position.y())), None)

    def _present(self, figure: Figure) -> None:
        former, self.figure = self.figure, figure
        if not former or (former.canvas, former.frames) != (figure.canvas, figure.frames):
            self._frames = None
        self._presenting = True
        # A box is kept for later and never deleted: pyqtgraph remembers those under the mouse.
        for key in self._boxes.keys() - {plot.key for plot in figure.plots}:
            self._boxes[key].hide()
            self._boxes[key].setObjectName("")
        for plot in figure.plots:
            (self._boxes.get(plot.key) or self._add_box(plot.key)).present(plot)
        self._presenting = False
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
    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        if (figure := self.figure) is None:
            return
        canvas = figure.canvas
        size = canvas.width, canvas.height
        if self._frames is None:
            self._frames = blank_pixmap(*size, canvas.density, canvas.theme.background)
            with QPainter(self._frames) as frames:
                MarkPainter().paint(frames, figure.frames, canvas.density)
        painter.save()
        painter.setClipRegion(_uncovered(figure), Qt.ClipOperation.IntersectClip)
        painter.drawPixmap(0, 0, self._frames)
        painter.restore()
        self._marks.paint(painter, figure.captions, canvas.density)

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
        """Showing a window sends several resize and show events, and one layout serves them all."""
        canvas = self.figure.canvas if self.figure else None
        if self._stale or not canvas or (canvas.width, canvas.height) != self.size().toTuple():
            self.refresh()


def _uncovered(figure: Figure) -> QRegion:
    """Where the background shows. A pixel is spared at each edge, which may be a fraction."""
    region = QRegion(0, 0, math.ceil(figure.canvas.width), math.ceil(figure.canvas.height))
    for plot in figure.plots:
        if plot.marks and isinstance(image := plot.marks[0], Image) and image.opaque:
            (x, y, width, height), ((left, top), (right, bottom)) = plot.box, image.corners.tolist()
            covered = QRectF(left, top, right - left, bottom - top) & QRectF(0, 0, width, height)
            region -= QRegion(covered.translated(x, y).toRect().adjusted(1, 1, -1, -1))
    return region
