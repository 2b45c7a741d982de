"""Remembering the window's size and which panels are folded."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt

from pgm_explorer.gui.settings import settings
from pgm_explorer.gui.window.shell import MainWindow


def install(window: MainWindow) -> None:
    """Restore the window's layout. Install this after the features that add sections."""
    saved = settings()
    restorers = {
        "geometry": window.restoreGeometry,
        "drawer": window.rows.restoreState,
        "columns": window.columns.restoreState,
    }
    for name, restore in restorers.items():
        if isinstance(state := saved.value(f"layout/{name}"), QByteArray):
            restore(state)
    # A window that started in full screen would have no title bar to close it with.
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
    folded = str(saved.value("layout/folded", "")).split()
    if "side" in folded:
        window.side.hide()
    unfolded = str(saved.value("layout/unfolded", "")).split()
    for section in window.side.sections:
        if section.objectName() in (*folded, *unfolded):
            section.fold(section.objectName() in folded)
    window.closed.connect(partial(_remember, window))


def _remember(window: MainWindow) -> None:
    saved = settings()
    saved.setValue("layout/geometry", window.saveGeometry())
    saved.setValue("layout/drawer", window.rows.saveState())
    saved.setValue("layout/columns", window.columns.saveState())
    sections = window.side.sections
    folded = [section.objectName() for section in sections if section.folded]
    unfolded = [section.objectName() for section in sections if not section.folded]
    saved.setValue(
        "layout/folded", " ".join([*folded, "side"] if window.side.isHidden() else folded)
    )
    saved.setValue("layout/unfolded", " ".join(unfolded))
