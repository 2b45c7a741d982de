"""Starting the program's window."""

import signal

from PySide6.QtWidgets import QApplication

from pgm_explorer.gui.window import MainWindow
from pgm_explorer.scene.opening import Opened


def application() -> QApplication:
    """The running application, or a new one."""
    app = QApplication.instance()
    if isinstance(app, QApplication):
        return app
    app = QApplication(["pgm-explorer"])
    app.setApplicationDisplayName("PGM Explorer")
    return app


def run_window(opened: Opened) -> None:
    """Show the window until it is closed."""
    app = application()
    window = MainWindow(opened.scene)
    window.session.say(*opened.notes)
    window.show()
    # Python's own handler never runs while Qt waits for events.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        app.exec()
    finally:
        signal.signal(signal.SIGINT, interrupt)
