"""Remembering the window's size and which panels are folded."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.settings import settings
from pgm_explorer.gui.window.shell import MainWindow


def install(window: MainWindow) -> None:
    """This comes after the features that add sections."""
    saved = settings()
    restorers = {
        "geometry": window.restoreGeometry,
        "rows": window.rows.restoreState,
        "columns": window.columns.restoreState,
    }
    for name, restore in restorers.items():
        if isinstance(state := saved.value(f"layout/{name}"), QByteArray):
            restore(state)
    # A window that started in full screen would have no title bar to close it with.
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
    folded = str(saved.value("layout/folded", "")).split()
    for name, panel in _panels(window).items():
        if name in folded:
            panel.hide()
    for section in window.side.sections:
        if section.objectName() in folded:
            section.fold(True)
    window.closed.connect(partial(_remember, window))


def _panels(window: MainWindow) -> dict[str, QWidget]:
    return {"side": window.side, "tabs": window.tabs}


def _remember(window: MainWindow) -> None:
    saved = settings()
    saved.setValue("layout/geometry", window.saveGeometry())
    saved.setValue("layout/rows", window.rows.saveState())
    saved.setValue("layout/columns", window.columns.saveState())
    folded = [name for name, panel in _panels(window).items() if panel.isHidden()]
    folded += [s.objectName() for s in window.side.sections if s.folded]
    saved.setValue("layout/folded", " ".join(folded))
