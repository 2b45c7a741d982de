"""Starting afresh, and opening a file from the menu or by a drop."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog

from pgm_explorer.gui.commands import Command
from pgm_explorer.gui.features.tables import open_table
from pgm_explorer.scene.state import Scene

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow


def install(window: MainWindow) -> None:
    window.setAcceptDrops(True)
    window.installEventFilter(_Drops(window))
    window.commands.add(
        Command(
            "new",
            "File",
            0,
            "&New canvas",
            "Start with no points",
            lambda: window.document.open(Scene()),
            ("Ctrl+N",),
        ),
        Command("open", "File", 0, "&Open…", "Open a table", lambda: _ask(window), ("Ctrl+O",)),
        Command("quit", "File", 90, "&Quit", "Close the window", window.close, ("Ctrl+Q",)),
    )


def open_path(window: MainWindow, path: Path) -> None:
    open_table(window, path)


def _ask(window: MainWindow) -> None:
    name, _ = QFileDialog.getOpenFileName(window, "Open", "", "Tables (*.csv);;All files (*)")
    if name:
        open_path(window, Path(name))


class _Drops(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        if paths := [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]:
            event.acceptProposedAction()
            if event.type() == QEvent.Type.Drop:
                open_path(self._window, Path(paths[0]))
        return True
