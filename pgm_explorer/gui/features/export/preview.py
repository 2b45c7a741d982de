"""The export dialog's preview, which lays out the real pages on a worker."""

from PySide6.QtCore import QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QWidget

from pgm_explorer.base.progress import Progress
from pgm_explorer.export.pages import Composition, compose
from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.theme import AMBER, RED, mix
from pgm_explorer.gui.render.picture import picture_of
from pgm_explorer.gui.widgets.basic import contained, described, literal_tip, plain_label
from pgm_explorer.gui.widgets.layouts import column, row
from pgm_explorer.gui.widgets.tasks import Tasks
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.pipeline.cache import Memo
from pgm_explorer.scene.state import Scene

_TYPING_MS = 40
_SQUARE = 8


class ExportPreview(QWidget):
    judged = Signal(bool)  # whether the settings can be exported

    def __init__(self) -> None:
        super().__init__()
        self.composition: Composition | None = None
        self.sheet = described(_PageView(), "Preview", "The page as it will be exported")
        self.pages = described(
            QSlider(Qt.Orientation.Horizontal), "Page", "Look through the pages or frames"
        )
        self.pages.setPageStep(1)
        self.page_name, self.message = plain_label(muted=True), plain_label(wrap=True)
        for label in (self.page_name, self.message):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.message.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        turning = row((self.pages, 1), (self.page_name, 1))
        self.setLayout(column((self.sheet, 1), turning, self.message))

        self._request: tuple[Lecture, str] | None = None
        self._newest = ""  # the chart that was ticked last
        self._memo: Memo = {}
        self._tasks = Tasks(self)
        self._tasks.refused.connect(self._refused)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._start)
        self.pages.valueChanged.connect(lambda: self._timer.start(0))

    @property
    def settled(self) -> bool:
        return not (self._timer.isActive() or self._tasks.running)

    def follow(self, content: Lecture, kind: str) -> None:
        if self._request:
            added = set(content.scene.slide.charts) - set(self._request[0].scene.slide.charts)
            self._newest = added.pop() if added else self._newest
        self._request, self.composition = (content, kind), None
        self._tasks.cancel("Preview")
        self.page_name.setText("Drawing…")
        self._timer.start(_TYPING_MS)

    def stop(self) -> None:
        self._timer.stop()
        self._tasks.stop()

    def _start(self) -> None:
        assert self._request is not None
        (content, kind), cached, pages = self._request, self.composition, self.pages
        if self._tasks.running:
            return  # a page is on its way, and `_show` will ask for the next
        index, count, newest = pages.value(), pages.maximum() + 1, self._newest

        def work(progress: Progress) -> tuple[Composition, int, Figure]:
            composition = cached or compose(content, kind, progress, self._memo)
            charts, shown = [page.chart for page in composition.pages], index
            if len(charts) != count:
                # Go to the chart's last step, which shows the most.
                chart = newest if newest in charts else charts[0]
                shown = charts.index(chart)
                while (
                    shown + 1 < len(charts)
                    and charts[shown + 1] == chart
                    and (composition.pages[shown + 1].step or kind == "gif")
                ):
                    shown += 1
            return composition, shown, composition.pages[shown].draw()

        self._tasks.start("Preview", work, lambda result: self._show(content.scene, kind, *result))

    def _show(
        self, scene: Scene, kind: str, composition: Composition, index: int, figure: Figure
    ) -> None:
        count = len(composition.pages)
        if self.composition is None:
            self.pages.blockSignals(True)
            self.pages.setMaximum(count - 1)
            self.pages.setValue(index)
            self.pages.blockSignals(False)
        elif self.pages.value() != index:
            self._timer.start(0)
        self.composition = composition
        self.pages.setVisible(count > 1)
        place = f"{index + 1} of {count}: " if count > 1 else ""
        self.page_name.setText(place + composition.pages[index].name)
        self.sheet.present(figure, scene.slide.transparent and kind != "gif")
        self._say(" ".join(composition.notes), AMBER)
        self.judged.emit(True)

    def _refused(self, message: str) -> None:
        self.sheet.present(None, False)
        self.pages.hide()
        self.page_name.clear()
        self._say(message, RED)
        self.judged.emit(False)

    def _say(self, text: str, colour: str) -> None:
        self.message.setText(text)
        self.message.setToolTip(literal_tip(text) if text else "")
        ink = self.palette().windowText().color().name()
        self.message.setStyleSheet(f"QLabel {{ color: {mix(colour, ink, 0.2)}; }}")


class _PageView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figure: Figure | None = None
        self._transparent = False
        self._image: QImage | None = None
        self.setMinimumSize(400, 240)

    def present(self, figure: Figure | None, transparent: bool) -> None:
        self.figure, self._transparent, self._image = figure, transparent, None
        self.update()

    @contained()
    def paintEvent(self, event: QPaintEvent) -> None:
        if self.figure is None:
            return
        canvas = self.figure.canvas
        scale = min((self.width() - 2) / canvas.width, (self.height() - 2) / canvas.height)
        page = QRectF(self.rect())
        page.setSize(QSizeF(canvas.width * scale, canvas.height * scale))
        page.moveCenter(QRectF(self.rect()).center())
        # Drawn large and then reduced, since Qt puts markers and letters on whole pixels.
        self._image = self._image or picture_of(self.figure, 2, transparent=self._transparent)
        pixels = (page.size() * self.devicePixelRatioF()).toSize()
        reduced = self._image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation)
        with QPainter(self) as painter:
            if self._transparent:
                painter.fillRect(page, _chequers(canvas.theme.background, canvas.theme.faint))
            painter.drawImage(page.toRect(), reduced)
            painter.setPen(self.palette().mid().color())
            painter.drawRect(page.toRect().adjusted(-1, -1, 0, 0))


def _chequers(light: str, dark: str) -> QBrush:
    tile = QImage(2, 2, QImage.Format.Format_RGB32)
    tile.fill(QColor(light))
    for place in (0, 1):
        tile.setPixelColor(place, place, QColor(mix(light, dark, 0.6)))
    return QBrush(tile.scaled(2 * _SQUARE, 2 * _SQUARE))
