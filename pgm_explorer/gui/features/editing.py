"""The drawing tools, undo and redo."""

from pgm_explorer.gui.panes.tools import TOOLS
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.edits.points import clear_points


def install(window: MainWindow) -> None:
    session = window.session

    for tool in TOOLS:
        window.add_tool(tool)
    menu = window.commands.group("Edit", 0)
    menu.add(
        "undo",
        "&Undo",
        "Undo the last change",
        session.undo,
        "Ctrl+Z",
        enabled=lambda: session.history.undo_label is not None,
        live_text=lambda: f"&Undo {(session.history.undo_label or '').lower()}".strip(),
    )
    menu.add(
        "redo",
        "&Redo",
        "Redo the change that was last undone",
        session.redo,
        "Ctrl+Shift+Z",
        "Ctrl+Y",
        enabled=lambda: session.history.redo_label is not None,
        live_text=lambda: f"&Redo {(session.history.redo_label or '').lower()}".strip(),
    )
    menu = window.commands.group(
        "Edit", 40, lambda: window.shows_points() and session.scene.points.count > 0
    )
    menu.add(
        "clear",
        "&Clear points",
        "Remove every point and keep the classes",
        lambda: session.edit("Clear points", clear_points),
    )
