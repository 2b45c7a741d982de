"""Build the window from its features, and run it."""

import signal
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QThread, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from pgm_explorer.figures.theme import DARK
from pgm_explorer.gui.features import (
    annotations,
    appearance,
    axes,
    classes,
    data,
    editing,
    equations,
    errors,
    examples,
    experiments,
    export,
    faults,
    files,
    help,
    layers,
    models,
    present,
    probe,
    search,
    slides,
    start,
    tables,
    text_boxes,
    view,
    window_state,
    words,
)
from pgm_explorer.gui.panes.view import PaneView
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import is_scene_file
from pgm_explorer.scene.state import Scene

# The order sets that of menu entries and tabs. The last two act on what the others have added.
_FEATURES = (
    files,
    faults,
    tables,
    export,
    editing,
    text_boxes,
    classes,
    axes,
    models,
    view,
    equations,
    layers,
    probe,
    errors,
    experiments,
    data,
    annotations,
    words,
    slides,
    examples,
    start,
    present,
    search,
    help,
    appearance,
    window_state,
)

# A window that outlives the call that opened it needs an owner.
_windows: list[MainWindow] = []


class Application(QApplication):
    """Receives the event by which macOS tells a running program of a double-clicked file."""

    scene_requested = Signal(Path)

    def __init__(self, arguments: list[str]) -> None:
        # macOS also announces each file on the command line, which the command has read already.
        self._announced = {Path(argument).absolute() for argument in sys.argv}
        super().__init__(arguments)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        path = Path(event.file())
        if is_scene_file(path) and path not in self._announced:
            self.scene_requested.emit(path)
        self._announced.discard(path)
        return True


def application() -> QApplication:
    """Return the running application, or create one."""
    app = QApplication.instance()
    if isinstance(app, QApplication):
        return app
    app = Application(["pgm-explorer"])
    app.setApplicationDisplayName("PGM Explorer")
    app.setDesktopFileName("pgm-explorer")
    return app


def build_window(scene: Scene | Lecture) -> MainWindow:
    window = MainWindow(scene, PaneView)
    for feature in _FEATURES:
        feature.install(window)
    window.complete()
    return window


def run_window(scene: Scene | Lecture, begin: Callable[[MainWindow], object]) -> None:
    """Run the main loop. `begin` is called once the window is on screen."""
    window = _open(scene)
    begin(window)
    if isinstance(app := application(), Application):
        app.scene_requested.connect(window.open_path)
    # Python's own handler never runs while Qt waits for events.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        _wait_for_close()
    finally:
        signal.signal(signal.SIGINT, interrupt or signal.SIG_DFL)


def show_window(scene: Scene | Lecture, dark: bool = False) -> None:
    """Open a window from a user's program. IPython keeps its prompt, and a script waits for it."""
    window = _open(scene)
    if dark:
        appearance.set_theme(window, DARK)
    if not _ipython_takes_over():
        _wait_for_close()


def _open(scene: Scene | Lecture) -> MainWindow:
    application()
    for closed in [window for window in _windows if not window.isVisible()]:
        _windows.remove(closed)
        closed.deleteLater()
    _windows.append(build_window(scene))
    _windows[-1].show_within_screen()
    return _windows[-1]


def _wait_for_close() -> None:
    if not QThread.currentThread().loopLevel():
        application().exec()


def _ipython_takes_over() -> bool:
    """Ask an interactive shell to run Qt's events between its prompts."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None or not (hasattr(shell, "kernel") or getattr(shell, "pt_app", None)):
        return False
    if not getattr(getattr(shell, "parent", None), "interact", True):
        return False  # `ipython script.py` exits when the script does
    if not shell.active_eventloop:
        shell.enable_gui("qt")
    return str(shell.active_eventloop).startswith("qt")
