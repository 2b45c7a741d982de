"""The files that were opened or saved last. All windows share the list."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QMenu

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.writing import atomic_write
from pgm_explorer.gui.keeping.folders import state_folder
from pgm_explorer.gui.widgets import literal_caption, literal_tip

_MOST = 9  # each has a digit for its key


def recent_files() -> list[Path]:
    """The latest first. A list that cannot be read counts as empty."""
    try:
        names = json.loads(_list_path().read_bytes())
    except (OSError, ValueError):
        return []
    names = names if isinstance(names, list) else []
    return [Path(name) for name in names if isinstance(name, str) and "\0" not in name][:_MOST]


def remember(path: Path) -> None:
    _store([path, *(other for other in recent_files() if other != path)][:_MOST])


def fill_menu(menu: QMenu, open_path: Callable[[Path], object]) -> None:
    """Missing files stay listed, since they may be on a stick or a slow network drive."""
    menu.clear()
    paths = recent_files()
    for number, path in enumerate(paths, 1):
        twins = sum(other.name == path.name for other in paths) > 1
        name = f"{path.name} — {path.parent}" if twins else path.name
        action = menu.addAction(f"&{number}  {literal_caption(name)}")
        action.setToolTip(literal_tip(str(path)))
        action.triggered.connect(lambda _=False, path=path: open_path(path))
    menu.addSeparator()
    clear = menu.addAction("&Clear this list" if paths else "No recent files")
    clear.setToolTip("The files themselves stay" if paths else "Opened and saved files show here")
    clear.setEnabled(bool(paths))
    clear.triggered.connect(lambda: _store([]))


def _list_path() -> Path:
    return state_folder() / "recent.json"


def _store(paths: list[Path]) -> None:
    """The list is a convenience, so a failure to write it is not worth a message."""
    with suppress(OSError, InputError):
        state_folder().mkdir(parents=True, exist_ok=True)
        with atomic_write(_list_path()) as stream:
            stream.write(json.dumps([str(path) for path in paths], indent=1).encode())
