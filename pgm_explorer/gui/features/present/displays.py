"""Which screen shows the slide, and which the speaker's view."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QElapsedTimer, QObject, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.features.present.speaker import SpeakerView
from pgm_explorer.gui.window.shell import MainWindow


class Displays(QObject):
    """With one screen there is no speaker's view. Screens may come and go at any time."""

    def __init__(self, window: MainWindow, ended: Callable[[], None]) -> None:
        super().__init__(window)
        self._window, self._ended = window, ended
        self.speaker: SpeakerView | None = None
        self._active = self._swapped = False
        self._geometry = QByteArray()  # of the window before it was presented
        self._home: QScreen | None = None
        self._moved = False
        self._elapsed = QElapsedTimer()  # it outlives a speaker's view whose screen is unplugged
        # A window leaves full screen for a moment when it moves, or when its screen goes.
        self._settling = QTimer(self, singleShot=True, interval=1000)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._screens_changed)
        app.screenRemoved.connect(self._screens_changed)

    @property
    def moving(self) -> bool:
        return self._settling.isActive()

    def enter(self) -> None:
        self._active, self._moved = True, False
        self._elapsed.start()
        self._geometry, self._home = self._window.saveGeometry(), self._window.screen()
        self._arrange()

    def leave(self) -> None:
        self._active = False
        self._close_speaker()
        if self._moved:
            self._window.showNormal()
            if (
                self._home and self._home in QGuiApplication.screens()
            ):  # a question must not open on the projector
                self._window.setScreen(self._home)
            self._window.restoreGeometry(self._geometry)  # Qt keeps it on a screen that exists
            self._window.activateWindow()

    def swap(self) -> None:
        self._swapped = not self._swapped
        self._arrange()

    def _screens_changed(self) -> None:
        if self._active:
            self._settling.start()
            QTimer.singleShot(0, self, self._arrange)  # once Qt's list of screens is up to date

    def _arrange(self) -> None:
        if not self._active:
            return
        self._window.commands.refresh()  # Swap the screens depends on their number
        laptop, screens = QGuiApplication.primaryScreen(), QGuiApplication.screens()
        others = [screen for screen in screens if screen is not laptop]
        if not others:
            self._close_speaker()
            self._fill(self._window, laptop)
            self._window.activateWindow()
            return
        projector = self._home if self._home and self._home in others else others[0]
        if self._swapped:
            laptop, projector = projector, laptop
        self._moved = True
        self._fill(self._window, projector)
        self.speaker = self.speaker or SpeakerView(self._window, self._elapsed, self._ended)
        self._fill(self.speaker, laptop)
        self.speaker.activateWindow()

    def _fill(self, widget: QWidget, screen: QScreen) -> None:
        if widget.screen() is not screen or not widget.isVisible():
            self._settling.start()
            widget.showNormal()
            widget.setScreen(screen)
            widget.setGeometry(screen.geometry())
        widget.showFullScreen()

    def _close_speaker(self) -> None:
        if speaker := self.speaker:
            self.speaker = None
            speaker.next.stop()
            speaker.hide()
            speaker.deleteLater()
