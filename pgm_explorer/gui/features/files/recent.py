"""The files that were opened or saved last. All windows share the list."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QMenu

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.writing import atomic_write
from pgm_explorer.gui.settings import state_folder
from pgm_explorer.gui.widgets.basic import literal_caption, literal_tip

_MOST = 9  # each has a digit for its key


def recent_files() -> dict[Path, str]:
    """The latest first, each with the workspace that it was read for."""
    try:
        entries = json.loads(_list_path().read_bytes())
    except (OSError, ValueError):
        return {}
    entries = entries if isinstance(entries, dict) else {}
    return {Path(name): str(workspace) for name, workspace in entries.items() if "\0" not in name}


def remember(path: Path, workspace: str) -> None:
    others = [entry for entry in recent_files().items() if entry[0] != path]
    _store(dict([(path, workspace), *others][:_MOST]))


def fill_menu(menu: QMenu, open_path: Callable[[Path, str], object]) -> None:
    """Missing files stay listed, since they may be on a stick or a slow network drive."""
    menu.clear()
    paths = recent_files()
    for number, path in enumerate(paths, 1):
        twins = sum(other.name == path.name for other in paths) > 1
        name = f"{path.name} — {path.parent}" if twins else path.name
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
    """The list is a convenience, so a failure to write it is not worth a message."""
    with suppress(OSError, InputError):
        state_folder().mkdir(parents=True, exist_ok=True)
        with atomic_write(_list_path()) as stream:
            stream.write(json.dumps({str(path): paths[path] for path in paths}, indent=1).encode())
