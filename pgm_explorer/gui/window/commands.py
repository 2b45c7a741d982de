"""Actions, declared as rows of a table and placed in the menus and the toolbar."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from pgm_explorer.gui.widgets.basic import literal_tip

MENUS = ("&File", "&Edit", "&View", "E&xamples", "&Help")


@dataclass(frozen=True)
class Command:
    key: str  # the action's objectName
    menu: str  # "File", or "View/Layers" for a submenu
    group: int  # groups are in rising order, with a line between them
    text: str
    tip: str
    run: Callable[[], object]
    shortcuts: tuple[str, ...] = ()
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    live_text: Callable[[], str] | None = None  # replaces `text` in the menu


class Commands:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self.table: dict[str, Command] = {}
        self._menus = {title.replace("&", ""): window.menuBar().addMenu(title) for title in MENUS}

    def add(self, *commands: Command) -> None:
        for command in commands:
            action = QAction(command.text, self._window)
            action.setObjectName(command.key)
            action.setIconText(command.text.replace("&", "").rstrip("…"))
            action.setShortcuts([QKeySequence(keys) for keys in command.shortcuts])
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(literal_tip(f"{command.tip} ({keys})" if keys else command.tip))
            action.setCheckable(command.checked is not None)
            action.triggered.connect(lambda _=False, command=command: self._run(command))
            self.actions[command.key], self.table[command.key] = action, command
            _insert(self.menu(command.menu, command.group), action, command.group)
            self._window.addAction(action)  # shortcuts then work while the menu bar is hidden

    def menu(self, path: str, group: int = 0) -> QMenu:
        """The menu at this path. A new submenu goes into `group` of its parent."""
        if path not in self._menus:
            parent, _, title = path.rpartition("/")
            menu = self._menus[path] = QMenu(title, self._window)
            _insert(self._menus[parent], menu.menuAction(), group)
        self._menus[path].setToolTipsVisible(True)
        return self._menus[path]

    def refresh(self) -> None:
        for key, command in self.table.items():
            if command.enabled:
                self.actions[key].setEnabled(command.enabled())
            if command.checked:
                self.actions[key].setChecked(command.checked())
            if command.live_text:
                self.actions[key].setText(command.live_text())

    def _run(self, command: Command) -> None:
        command.run()
        self.refresh()


def _insert(menu: QMenu, action: QAction, group: int) -> None:
    """At the end of its group. Each group begins with a line; Qt hides the one at the top."""
    present = menu.actions()
    added = [action]
    if all(other.data() != group for other in present):
        added.insert(0, QAction(menu))
        added[0].setSeparator(True)
    following = next((other for other in present if other.data() > group), None)
    for each in added:
        each.setData(group)
        if following:
            menu.insertAction(following, each)
        else:
            menu.addAction(each)
