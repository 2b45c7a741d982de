"""Starting the program's window."""

import signal
from collections.abc import Callable

from PySide6.QtWidgets import QApplication

from pgm_explorer.gui.window import MainWindow
from pgm_explorer.scene.state import Scene


def application() -> QApplication:
    """The running application, or a new one."""
    app = QApplication.instance()
    if isinstance(app, QApplication):
        return app
    app = QApplication(["pgm-explorer"])
    app.setApplicationDisplayName("PGM Explorer")
    return app


def run_window(scene: Scene, start: Callable[[MainWindow], object]) -> None:
    """Show the window until it is closed. `start` runs once it is on screen."""
    app = application()
    window = MainWindow(scene)
    window.show()
    start(window)
    # Python's own handler never runs while Qt waits for events.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        app.exec()
    finally:
        signal.signal(signal.SIGINT, interrupt)
