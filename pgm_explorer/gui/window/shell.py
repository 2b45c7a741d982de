"""The main window: an empty frame, which features fill with commands, sections and tabs."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QGuiApplication, QResizeEvent
from PySide6.QtWidgets import (
    QMainWindow,
    QSizePolicy,
    QStackedWidget,
    QToolBar,
    QWidget,
)

from pgm_explorer.gui.controls.figure_view import FigureView
from pgm_explorer.gui.render.painter import load_fonts
from pgm_explorer.gui.state.editors import commit_editors
from pgm_explorer.gui.state.session import Session, prepared
from pgm_explorer.gui.widgets.layouts import column, holder, row, splitter
from pgm_explorer.gui.window.commands import Commands, SearchEntry
from pgm_explorer.gui.window.document import Document
from pgm_explorer.gui.window.drawer import Tab, TabDrawer
from pgm_explorer.gui.window.side_panel import SidePanel
from pgm_explorer.gui.window.status import StatusStrip
from pgm_explorer.gui.window.tab_order import move_focus
from pgm_explorer.gui.window.tools import Tool
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import is_scene_file, read_lecture
from pgm_explorer.scene.state import Scene

_DEFAULT_SIZE = QSize(1600, 900)
_MINIMUM_SIZE = QSize(700, 450)
_TOOLS = ("point", "spray", "erase", "select", "probe", "note")
_TOOLBAR = (
    tuple(f"tool-{key}" for key in _TOOLS),
    ("undo", "redo"),
    ("open", "add-slide", "present", "export"),
)
# The command that shows each chart, where its key cannot be derived from the chart's.
_CHART_COMMANDS = {
    "panes": "show-flat",
    "text": "add-text-slide",
    "parameters": "tab-parameters",
    "parameter-growth": "tab-parameters",
    "probe": "view-rule",
    "variance": "experiment-variance",
    "learning-curves": "experiment-curves",
    "em": "experiment-em",
    "extremes": "view-pooling",
    "words-waterfall": "workspace-words",
    "words-fractions": "words-tab-equations",
    "words-generated": "words-tab-generate",
    "words-roc": "words-tab-errors",
}


class MainWindow(QMainWindow):
    completed = Signal()  # every feature is installed
    closed = Signal()

    def __init__(
        self, content: Scene | Lecture, panes: Callable[[Session, Mapping[str, Tool]], FigureView]
    ) -> None:
        super().__init__()
        self.session = session = Session(content, self)
        load_fonts()
        self.commands = Commands(self, partial(commit_editors, self, session))
        self._undo_labels: object = None
        self._commands_due = QTimer(self, singleShot=True)
        self._commands_due.timeout.connect(self.commands.refresh)
        self.document = Document(session, self)
        self.tools: dict[str, Tool] = {}
        self.close_guards: list[Callable[[], bool]] = []  # each may keep the window open
        self.readers: dict[str, Callable[[Path], None]] = {}  # each opens a file in a workspace
        # While presenting, the pane view may show a slide in place of either workspace.
        self.staged: Callable[[], bool] = lambda: False
        self.cover: Callable[[], QWidget | None] = lambda: None  # it takes the workspace's place
        self._workspaces: dict[str, QWidget] = {}
        self.search_sources: list[Callable[[], Iterable[SearchEntry]]] = []  # besides the commands

        self.side = SidePanel(session)
        self.panes = panes(session, self.tools)
        self.stack = QStackedWidget()
        self.tabs = TabDrawer(session, self._focus_workspace)
        self.status = StatusStrip(session, self.tools)
        self.rows = splitter(
            Qt.Orientation.Vertical, self.stack, self.tabs, [1000, 240], stretchy=0
        )
        self.rows.setChildrenCollapsible(False)
        middle = holder(column((self.rows, 1), self.tabs.bar, spacing=0))
        self.columns = splitter(
            Qt.Orientation.Horizontal, self.side, middle, [216, 2000], stretchy=1
        )
        self.add_workspace("points", "Points", "Classify points with Gaussians", self.panes)
        self.body = row((self.columns, 1), spacing=0)
        self.setCentralWidget(holder(column((self.body, 1), self.status, spacing=0)))
        # A fixed minimum size keeps Qt from growing or moving the window when a panel unfolds.
        self.setMinimumSize(_MINIMUM_SIZE)
        self.resize(self.screen().availableSize().boundedTo(_DEFAULT_SIZE))

        self.toolbar = QToolBar("Tools", self, movable=False)
        self.toolbar.setIconSize(QSize(18, 18))
        self.addToolBar(self.toolbar)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def complete(self) -> None:
        """Call this once every feature is installed."""
        self._add_tab_commands()
        self.tabs.complete()
        self._fill_toolbar()
        self.completed.emit()
        self.session.changed.connect(self._refresh)
        self._refresh()
        self.panes.setFocus()

    def add_tool(self, tool: Tool) -> None:
        def choose() -> None:
            self.session.tool = tool.key
            self.session.say()
            self.session.redraw()

        self.tools[tool.key] = tool
        menu = self.commands.group("Edit/Tools", 20, self.shows_points, exclusive=True)
        menu.add(
            f"tool-{tool.key}",
            tool.name,
            tool.hint.format("the active class"),
            choose,
            tool.shortcut,
            checked=lambda: self.session.tool == tool.key,
        )

    def add_tab(
        self,
        title: str,
        tip: str,
        build: Callable[[], QWidget],
        turn: Callable[[int], None] | None = None,
        place: int | None = None,
    ) -> None:
        """Add a tab to the workspace of points."""
        self.tabs.add(Tab(f"tab-{title.lower()}", title, tip, build, turn=turn), place)

    def show_tab(self, title: str) -> None:
        tabs = self.tabs.tabs(self.session.scene.view.workspace)
        self.tabs.open(next(tab for tab in tabs if tab.title == title))

    def chart_command(self, chart: str) -> str | None:
        """Return the key of the command that shows a chart in the window."""
        keys = [_CHART_COMMANDS.get(chart, chart), f"view-{chart}", f"show-{chart}"]
        keys.append(chart.replace("words-", "words-tab-"))
        return next((key for key in keys if key in self.commands.actions), None)

    def focus_control(self, name: str) -> None:
        """Give the focus to the control with this accessible name, once it has been shown."""

        def focus() -> None:
            for widget in self.findChildren(QWidget):
                if widget.accessibleName() == name and widget.isVisible():
                    widget.clearFocus()  # a field selects its text only when it gains the focus
                    widget.setFocus(Qt.FocusReason.TabFocusReason)

        self.session.redraw()
        QTimer.singleShot(20, self, focus)

    def open_path(self, path: Path, workspace: str | None = None) -> None:
        """Open a scene, or read a table into `workspace` (by default the current one).

        The open scene stays until the file has been read.
        """
        if is_scene_file(path):
            self.session.tasks.start(
                "Opening",
                lambda progress: prepared(read_lecture(path, progress)),
                lambda lecture: self.document.open(lecture, (), path),
            )
        elif os.path.isdir(path):  # noqa: PTH112 - Path's own raises on a name that is too long
            self.readers["words"](path)
        else:
            self.readers[workspace or self.session.scene.view.workspace](path)

    def add_workspace(self, key: str, name: str, tip: str, widget: QWidget) -> None:
        self._workspaces[key] = widget
        self.stack.addWidget(widget)
        session = self.session

        def show() -> None:
            session.set_view(workspace=key)
            session.say()

        menu = self.commands.group("View", 0, exclusive=True)
        menu.add(
            f"workspace-{key}",
            name,
            tip,
            show,
            f"Ctrl+{len(self._workspaces)}",
            enabled=lambda: not session.scene.is_text,
            checked=lambda: session.scene.view.workspace == key,
        )

    def show_within_screen(self) -> None:
        """Show the window, maximised if its title bar would not otherwise fit on the screen."""
        room = self.screen().availableSize()
        if self.width() >= room.width() or self.height() > room.height() - 30:
            self.showMaximized()
        else:
            self.show()

    def toolbar_actions(self) -> list[QAction]:
        return [action for group in self._toolbar_groups() for action in group]

    def shows_points(self) -> bool:
        scene = self.session.scene
        return scene.view.workspace == "points" and not scene.is_text

    def closeEvent(self, event: QCloseEvent) -> None:
        if all(guard() for guard in self.close_guards):
            self.closed.emit()
            self.session.close()
        else:
            event.ignore()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def resizeEvent(self, event: QResizeEvent) -> None:
        styles = Qt.ToolButtonStyle
        wide = self.width() > 165 * self.fontMetrics().averageCharWidth()
        self.toolbar.setToolButtonStyle(
            styles.ToolButtonTextBesideIcon if wide else styles.ToolButtonIconOnly
        )

    def _focus_workspace(self) -> None:
        self._workspaces[
            "points" if self.staged() else self.session.scene.view.workspace
        ].setFocus()

    def _add_tab_commands(self) -> None:
        def shows(workspace: str) -> bool:
            scene = self.session.scene
            return scene.view.workspace == workspace and not scene.is_text

        for place, workspace in enumerate(self._workspaces):
            self.commands.menu("View/Tabs", 40)
            menu = self.commands.group("View/Tabs", place, partial(shows, workspace))
            for number, tab in enumerate(self.tabs.tabs(workspace), 1):
                menu.add(tab.key, tab.title, tab.tip, partial(self.tabs.open, tab), f"Alt+{number}")

    def _toolbar_groups(self) -> list[list[QAction]]:
        right = ["search", *(f"workspace-{key}" for key in self._workspaces)]
        return [[self.commands.actions[key] for key in keys] for keys in (*_TOOLBAR, right)]

    def _fill_toolbar(self) -> None:
        *groups, (search, *workspaces) = self._toolbar_groups()
        for key in ("undo", "redo"):  # these show only their icons
            self.commands.actions[key].setPriority(QAction.Priority.LowPriority)
        for group in groups:
            if group is not groups[0]:
                self.toolbar.addSeparator()
            self.toolbar.addActions(group)
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.toolbar.addWidget(spacer)
        self.toolbar.addAction(search)
        self.toolbar.addSeparator()
        self.toolbar.addActions(workspaces)

    def _refresh(self) -> None:
        scene = self.session.scene
        workspace = self._workspaces["points" if self.staged() else scene.view.workspace]
        page, previous = self.cover() or workspace, self.stack.currentWidget()
        focus = self.focusWidget()
        had_focus = page is not previous and previous and focus and previous.isAncestorOf(focus)
        self.stack.setCurrentWidget(page)
        if had_focus:  # Qt would choose a button inside the page
            page.setFocus()
        # Refreshing every command would slow a drag down, so it waits for a pause.
        labels = self.session.history.undo_label, self.session.history.redo_label
        if labels != self._undo_labels or not (
            QGuiApplication.mouseButtons() and self._commands_due.isActive()
        ):
            self._undo_labels = labels
            self.commands.refresh()
        if QGuiApplication.mouseButtons():
            self._commands_due.start(200)
