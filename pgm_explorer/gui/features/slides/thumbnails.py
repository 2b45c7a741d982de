"""Small pictures of the slides, laid out on a worker once the editing pauses."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QImage

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress
from pgm_explorer.figures.chart import Figure
from pgm_explorer.gui.controls.slide_picture import slide_figure
from pgm_explorer.gui.render.picture import picture_of
from pgm_explorer.gui.state.session import Session
from pgm_explorer.gui.widgets.tasks import Tasks
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.state import Scene

WIDTH, HEIGHT = 128, 72
_PAUSE_MS = 400


class Thumbnails(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._tasks = session, Tasks(self)
        self._drawn: dict[int, tuple[Scene, QImage]] = {}  # by the scene's identity
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._draw_next)
        session.changed.connect(self._pause.start)
        self._pause.start(0)

    @property
    def settled(self) -> bool:
        return all(id(scene) in self._drawn for scene in self._session.lecture.scenes)

    def picture(self, scene: Scene) -> QImage | None:
        return self._drawn[id(scene)][1] if id(scene) in self._drawn else None

    def stop(self) -> None:
        self._session.changed.disconnect(self._pause.start)
        self._pause.stop()
        self._tasks.stop()

    def _draw_next(self) -> None:
        session = self._session
        self._pause.setInterval(_PAUSE_MS)
        if session.scratch or self._tasks.running:
            return
        if QGuiApplication.mouseButtons():  # a busy worker would make the drag stutter
            self._pause.start()
            return
        scenes = session.lecture.scenes if session.lecture.scenes[1:] else ()
        self._drawn = {
            id(scene): self._drawn[id(scene)] for scene in scenes if id(scene) in self._drawn
        }
        if missing := [scene for scene in scenes if id(scene) not in self._drawn]:
            scene = missing[0]
            self._tasks.start("Thumbnail", partial(_first_page, scene), partial(self._keep, scene))

    def _keep(self, scene: Scene, figure: Figure | None) -> None:
        image = QImage()
        if figure:
            large = picture_of(figure, 0.8, transparent=False)
            image = large.scaledToWidth(2 * WIDTH, Qt.TransformationMode.SmoothTransformation)
        self._drawn[id(scene)] = scene, image
        self.changed.emit()
        if not self._pause.isActive():
            self._draw_next()


def _first_page(scene: Scene, progress: Progress) -> Figure | None:
    try:
        return slide_figure(set_slide(scene, width=480, height=270, text_size=18), progress)
    except InputError:  # too many panes for a page; an export will report it
        return None
