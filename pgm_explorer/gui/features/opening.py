"""Starting afresh, and opening a file from the menu or by a drop."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog

from pgm_explorer.gui.commands import Command
from pgm_explorer.gui.features.tables import TABLE_PATTERNS, open_table
from pgm_explorer.gui.features.words import open_documents
from pgm_explorer.gui.keeping import recent
from pgm_explorer.gui.session import prepared
from pgm_explorer.scene.scenefile import SUFFIX, is_scene_file, read_scene
from pgm_explorer.scene.state import Scene

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow

_FILTERS = (
    f"Scenes and tables (*{SUFFIX} {TABLE_PATTERNS});;"
    f"Scenes (*{SUFFIX});;Tables ({TABLE_PATTERNS});;All files (*)"
)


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
        Command(
            "open",
            "File",
            0,
            "&Open…",
            "Open a table or a saved scene",
            lambda: _ask(window),
            ("Ctrl+O",),
        ),
        Command("quit", "File", 90, "&Quit", "Close the window", window.close, ("Ctrl+Q",)),
    )
    menu = window.commands.menu("File/Open &recent")
    menu.aboutToShow.connect(lambda: recent.fill_menu(menu, partial(open_path, window)))
    window.document.used.connect(lambda path: recent.remember(path, window.session.scene.workspace))


def open_path(window: MainWindow, path: Path, workspace: str | None = None) -> None:
    """A table is read for `workspace`, or else for the one that shows.

    The open scene stays until the file has been read.
    """
    if is_scene_file(path):
        window.session.tasks.start(
            "Opening",
            lambda progress: prepared(read_scene(path, progress)),
            lambda scene: window.document.open(scene, (), path),
        )
    elif _is_folder(path) or (workspace or window.session.scene.workspace) == "words":
        open_documents(window, path)
    else:
        open_table(window, path)


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:  # the reader will say why
        return False


def _ask(window: MainWindow) -> None:
    last = window.document.source or next(iter(recent.recent_files()), None)
    name, _ = QFileDialog.getOpenFileName(
        window, "Open", str(last.parent if last else ""), _FILTERS
    )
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
