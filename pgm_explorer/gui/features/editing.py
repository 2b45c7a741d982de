"""Tools, undo, and the classes."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pgm_explorer.gui.commands import Command
from pgm_explorer.gui.panels.classes import ClassesPanel
from pgm_explorer.gui.tools import TOOLS
from pgm_explorer.scene import edits

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow


def install(window: MainWindow) -> None:
    session, history = window.session, window.session.history
    classes = ClassesPanel(session)
    window.side.add_section("Classes", classes, order=0, corner=classes.corner)
    for tool in TOOLS:
        window.add_tool(tool)
    window.commands.add(
        Command(
            "undo",
            "Edit",
            0,
            "&Undo",
            "Take back the last change",
            session.undo,
            ("Ctrl+Z",),
            enabled=lambda: history.undo_label is not None,
            live_text=lambda: f"&Undo {(history.undo_label or '').lower()}".strip(),
        ),
        Command(
            "redo",
            "Edit",
            0,
            "&Redo",
            "Make the change again",
            session.redo,
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            enabled=lambda: history.redo_label is not None,
            live_text=lambda: f"&Redo {(history.redo_label or '').lower()}".strip(),
        ),
        Command(
            "add-class",
            "Edit",
            30,
            "&Add class",
            "Add a class and make it active",
            classes.add,
            ("N",),
        ),
        Command(
            "rename-class",
            "Edit",
            30,
            "Re&name class",
            "Rename the active class",
            classes.rename,
            ("F2",),
        ),
        Command(
            "recolour-class",
            "Edit",
            30,
            "Reco&lour class…",
            "Choose the active class's colour",
            classes.recolour,
        ),
        Command(
            "remove-class",
            "Edit",
            30,
            "Re&move class",
            "Remove the active class and all it holds",
            classes.remove,
        ),
        Command(
            "clear",
            "Edit",
            40,
            "&Clear points",
            "Remove every point and keep the classes",
            lambda: session.edit("Clear points", edits.clear_points),
            enabled=lambda: window.shows_points() and session.scene.points.count > 0,
        ),
    )
    for label in range(9):
        tip, activate = "Give new points this class", partial(session.activate_class, label)
        window.commands.add(
            Command(
                f"class-{label + 1}",
                "Edit/Active class",
                30,
                f"Class {label + 1}",
                tip,
                activate,
                (str(label + 1),),
                enabled=partial(lambda k: k < len(session.scene.classes), label),
            )
        )
