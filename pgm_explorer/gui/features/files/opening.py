"""Starting afresh, and opening a file from the menu or by a drop."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog

from pgm_explorer.gui.features.files import recent
from pgm_explorer.gui.window.dialogs import TABLE_PATTERNS
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.scenefile import SUFFIX
from pgm_explorer.scene.state import Scene

_FILTERS = (
    f"Scenes and tables (*{SUFFIX} {TABLE_PATTERNS});;"
    f"Scenes (*{SUFFIX});;Tables ({TABLE_PATTERNS});;All files (*)"
)


def install(window: MainWindow) -> None:
    window.setAcceptDrops(True)
    window.installEventFilter(_Drops(window))
    menu = window.commands.group("File", 0)
    menu.add(
        "new",
        "&New canvas",
        "Start with no points",
        lambda: window.document.open(Scene()),
        "Ctrl+N",
    )
    menu.add("open", "&Open…", "Open a table or a saved scene", lambda: _ask(window), "Ctrl+O")
    menu = window.commands.group("File", 90)
    menu.add("quit", "&Quit", "Close the window", window.close, "Ctrl+Q")
    submenu = window.commands.menu("File/Open &recent")
    submenu.aboutToShow.connect(lambda: recent.fill_menu(submenu, window.open_path))
    window.document.used.connect(
        lambda path: recent.remember(path, window.session.scene.view.workspace)
    )


def _ask(window: MainWindow) -> None:
    last = window.document.source or next(iter(recent.recent_files()), None)
    name, _ = QFileDialog.getOpenFileName(
        window, "Open", str(last.parent if last else ""), _FILTERS
    )
    if name:
        window.open_path(Path(name))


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
                self._window.open_path(Path(paths[0]))
        return True
