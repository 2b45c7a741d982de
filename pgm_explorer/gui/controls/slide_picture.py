"""A slide exactly as it will be exported, laid out on a worker."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pgm_explorer.base.progress import Progress
from pgm_explorer.export.settings import as_slide
from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.marks import Mark
from pgm_explorer.gui.render.painter import MarkPainter
from pgm_explorer.gui.render.picture import picture_of
from pgm_explorer.gui.widgets.basic import contained
from pgm_explorer.gui.widgets.tasks import Tasks
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.pipeline.cache import Memo
from pgm_explorer.scene.state import Scene

_MARGIN = 8


class SlidePicture(QWidget):
    """It shows the last step of the slide's first chart, or why there is none."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.figure: Figure | None = None
        self.message = ""  # shown in place of a figure
        self.tasks = Tasks(self)
        self.tasks.refused.connect(partial(self._receive, None))
        self._wanted: Scene | None = None
        self._image: QImage | None = None
        self._memo: Memo = {}
        self._pause = QTimer(self, singleShot=True, interval=30)
        self._pause.timeout.connect(self._start)

    @property
    def settled(self) -> bool:
        return not (self._pause.isActive() or self.tasks.running)

    def show_slide(self, scene: Scene | None, otherwise: str = "") -> None:
        if scene is None:
            self.stop()
            self._receive(None, otherwise)
        elif scene != self._wanted:
            self._wanted = scene
            self._pause.start()

    def stop(self) -> None:
        self._wanted = None
        self._pause.stop()
        self.tasks.stop()

    def marks_on_top(self) -> Sequence[Mark]:
        """Return marks, in the figure's units, that change too often to be in its picture."""
        return ()

    @property
    def page(self) -> QRectF:
        """The place of the figure's page in this widget."""
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        size = (
            QSizeF(self.figure.canvas.width, self.figure.canvas.height)
            if self.figure
            else QSizeF(16, 9)
        )
        page = QRectF(room.topLeft(), size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        page.moveCenter(room.center())
        return page

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        page, ratio = self.page, self.devicePixelRatioF()
        with QPainter(self) as painter:
            if self.figure is None:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(page, flags, self.message)
            else:
                # It is drawn large and then reduced, since Qt puts letters on whole pixels.
                self._image = self._image or picture_of(self.figure, 2, transparent=False)
                smooth = Qt.TransformationMode.SmoothTransformation
                painter.drawImage(
                    page, self._image.scaled((page.size() * ratio).toSize(), mode=smooth)
                )
                scale = page.width() / self.figure.canvas.width
                painter.translate(page.topLeft())
                painter.scale(scale, scale)
                MarkPainter().paint(painter, self.marks_on_top(), ratio * scale)
                painter.resetTransform()
            painter.setPen(self.palette().mid().color())
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(page)

    def _start(self) -> None:
        if scene := self._wanted:
            memo = dict(self._memo)  # a cancelled worker may still be writing to its own

            def finish(figure: Figure) -> None:
                self._memo = memo
                self._receive(figure)

            self.tasks.start("Slide", partial(slide_figure, scene, memo=memo), finish)

    def _receive(self, figure: Figure | None, message: str = "") -> None:
        self.figure, self.message, self._image = figure, message, None
        self.update()


def slide_figure(scene: Scene, progress: Progress, memo: Memo | None = None) -> Figure:
    from pgm_explorer.export.pages import compose

    first = as_slide(scene).slide.charts[:1]
    finished = set_slide(scene, charts=first, sheet="slides", steps=False)
    return compose(finished, "pptx", progress, memo).pages[0].draw()
