"""Starting afresh, and opening a file from the menu, the recent files or a drop."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QMenu

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.writing import atomic_write
from pgm_explorer.gui.settings import state_folder
from pgm_explorer.gui.widgets.basic import literal_caption, literal_tip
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
    menu.add(
        "open",
        "&Open…",
        "Open a table of points or documents, or a saved scene",
        lambda: _ask(window),
        "Ctrl+O",
    )
    menu = window.commands.group("File", 90)
    menu.add("quit", "&Quit", "Close the window", window.close, "Ctrl+Q")
    submenu = window.commands.menu("File/Open &recent")
    submenu.aboutToShow.connect(lambda: fill_menu(submenu, window.open_path))
    window.document.used.connect(lambda path: remember(path, window.session.scene.view.workspace))


def _ask(window: MainWindow) -> None:
    last = window.document.source or next(iter(recent_files()), None)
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


_MOST_RECENT = 9  # each has a digit for its key


def recent_files() -> dict[Path, str]:
    """Return the files that any window used, latest first, each with its workspace."""
    try:
        entries = json.loads(_list_path().read_bytes())
    except (OSError, ValueError):
        return {}
    entries = entries if isinstance(entries, dict) else {}
    return {Path(name): str(workspace) for name, workspace in entries.items() if "\0" not in name}


def remember(path: Path, workspace: str) -> None:
    others = [entry for entry in recent_files().items() if entry[0] != path]
    _store(dict([(path, workspace), *others][:_MOST_RECENT]))


def fill_menu(menu: QMenu, open_path: Callable[[Path, str], object]) -> None:
    """List the recent files. Missing ones stay, since they may be on a removable or slow drive."""
    menu.clear()
    paths = recent_files()
    for number, path in enumerate(paths, 1):
        ambiguous = sum(other.name == path.name for other in paths) > 1
        name = f"{path.name} — {path.parent}" if ambiguous else path.name
        action = menu.addAction(f"&{number}  {literal_caption(name)}")
        action.setToolTip(literal_tip(str(path)))
        action.triggered.connect(lambda _=False, path=path: open_path(path, paths[path]))
    menu.addSeparator()
    clear = menu.addAction("&Clear this list" if paths else "No recent files")
    clear.setToolTip("The files themselves stay" if paths else "Opened and saved files show here")
    clear.setEnabled(bool(paths))
    clear.triggered.connect(lambda: _store({}))


def _list_path() -> Path:
    return state_folder() / "recent.json"


def _store(paths: dict[Path, str]) -> None:
    """Write the list. It is only a convenience, so a failure is ignored."""
    with suppress(OSError, InputError):
        state_folder().mkdir(parents=True, exist_ok=True)
        with atomic_write(_list_path()) as stream:
            stream.write(json.dumps({str(path): paths[path] for path in paths}, indent=1).encode())
