"""Actions, declared as rows of a table and placed in the menus and the toolbar."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from pgm_explorer.gui.widgets.basic import literal_tip

Condition = Callable[[], bool]
MENUS = ("&File", "&Edit", "&View", "&Data", "&Models", "&Slides", "E&xamples", "&Help")


@dataclass(frozen=True)
class Command:
    menu: str
    text: str
    tip: str
    enabled: Condition | None
    checked: Condition | None
    live_text: Callable[[], str] | None  # replaces `text` in the menu


@dataclass(frozen=True)
class SearchEntry:
    """A result that the search can offer. `run` opens it."""

    title: str
    place: str  # where it lives, such as a menu's path
    about: str
    run: Callable[[], object]
    keys: str = ""  # its shortcut
    synonyms: str = ""
    applies: bool = True  # to the open scene


class Commands:
    def __init__(self, window: QMainWindow, prepare: Condition) -> None:
        """`prepare` is called before every command, and stops it by returning False."""
        self.window, self.prepare = window, prepare
        self.actions: dict[str, QAction] = {}
        self.table: dict[str, Command] = {}
        self.choices: dict[tuple[str, int], QActionGroup] = {}  # by menu and place
        self._menus = {title.replace("&", ""): window.menuBar().addMenu(title) for title in MENUS}

    def group(
        self, menu: str, place: int, enabled: Condition | None = None, *, exclusive: bool = False
    ) -> "Group":
        """Return a group of entries in a menu, such as "File" or "View/Layers".

        The groups of one menu are sorted by `place`. Only one entry of an `exclusive` group can be
        checked, so its entries are drawn as radio buttons.
        """
        if exclusive and (menu, place) not in self.choices:
            self.choices[menu, place] = QActionGroup(self.window)
        return Group(self, menu, place, enabled)

    def menu(self, path: str, group: int = 0) -> QMenu:
        """Return the menu at this path. A new submenu goes into `group` of its parent."""
        if path not in self._menus:
            parent, _, title = path.rpartition("/")
            menu = self._menus[path] = QMenu(title, self.window)
            _insert(self.menu(parent, group), menu.menuAction(), group)
        self._menus[path].setToolTipsVisible(True)
        return self._menus[path]

    def keys_in(self, menu: str) -> list[str]:
        """Return the keys of a menu's commands, with those of its submenus, in the menu's order."""
        keys: list[str] = []
        for action in self._menus[menu].actions():
            if (path := f"{menu}/{action.text()}") in self._menus:
                keys += self.keys_in(path)
            elif action.objectName() in self.table:
                keys.append(action.objectName())
        return keys

    def refresh(self) -> None:
        for key, command in self.table.items():
            if command.enabled:
                self.actions[key].setEnabled(command.enabled())
            if command.checked:
                self.actions[key].setChecked(command.checked())
            if command.live_text:
                self.actions[key].setText(command.live_text())


@dataclass(frozen=True)
class Group:
    """A run of menu entries between two separators."""

    commands: Commands
    menu: str
    place: int
    enabled: Condition | None  # the default for its entries

    def add(
        self,
        key: str,
        text: str,
        tip: str,
        run: Callable[[], object],
        *shortcuts: str,
        enabled: Condition | None = None,
        checked: Condition | None = None,
        live_text: Callable[[], str] | None = None,
    ) -> None:
        """Add a command to the menu. `key` becomes the action's object name."""
        commands = self.commands
        action = commands.actions[key] = QAction(text, commands.window)
        commands.table[key] = Command(
            self.menu, text, tip, enabled or self.enabled, checked, live_text
        )
        action.setObjectName(key)
        action.setIconText(text.replace("&", "").rstrip("…"))
        action.setShortcuts([QKeySequence(keys) for keys in shortcuts])
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(literal_tip(f"{tip} ({keys})" if keys else tip))
        action.setCheckable(checked is not None)
        if choices := commands.choices.get((self.menu, self.place)):
            choices.addAction(action)
        action.triggered.connect(lambda: commands.prepare() and run())
        action.triggered.connect(commands.refresh)
        _insert(commands.menu(self.menu, self.place), action, self.place)
        commands.window.addAction(action)  # shortcuts then work while the menu bar is hidden


def _insert(menu: QMenu, action: QAction, group: int) -> None:
    """Append the action to its group. A group starts with a separator; Qt hides the top one."""
    entries = menu.actions()
    added = [action]
    if all(other.data() != group for other in entries):
        added.insert(0, QAction(menu))
        added[0].setSeparator(True)
    following = next((other for other in entries if other.data() > group), None)
    for entry in added:
        entry.setData(group)
        if following:
            menu.insertAction(following, entry)
        else:
            menu.addAction(entry)
