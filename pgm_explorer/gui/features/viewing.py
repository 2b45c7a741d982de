"""The view, the axes, and which panes and panels show."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QToolButton, QWidget

from pgm_explorer.gui.commands import Command
from pgm_explorer.gui.panels.axes import AXES_MENU, AxesPanel, axes_commands
from pgm_explorer.gui.panels.models import ModelsPanel, model_commands
from pgm_explorer.gui.widgets import tool_button
from pgm_explorer.scene import edits

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow


def install(window: MainWindow) -> None:
    session, points = window.session, window.shows_points
    window.commands.add(*model_commands(session, points), *axes_commands(session, points))
    _add_axes_section(window)
    window.side.add_section("Models", ModelsPanel(session), order=20, shown=points)

    def zoom(factor: float) -> None:
        session.edit(
            "Zoom", lambda s: replace(s, view=s.view.zoomed(factor, s.view.centre)), "zoom"
        )

    def enlarge() -> None:
        session.amend(replace(session.scene, enlarged=not session.scene.enlarged))

    def select_next() -> None:
        models = session.scene.models
        following = models[(models.index(session.scene.selected) + 1) % len(models)]
        session.amend(replace(session.scene, selected=following))

    window.commands.add(
        Command(
            "zoom-in",
            "View",
            10,
            "Zoom &in",
            "Look closer",
            lambda: zoom(1.25),
            ("+", "=", "Ctrl++"),
            points,
        ),
        Command(
            "zoom-out",
            "View",
            10,
            "Zoom &out",
            "See more",
            lambda: zoom(0.8),
            ("-", "Ctrl+-"),
            points,
        ),
        Command(
            "frame",
            "View",
            10,
            "Show &all points",
            "Fit the view to the points",
            lambda: session.edit_slowly("Show all points", lambda scene, _: edits.framed(scene)),
            ("F", "Ctrl+0"),
            points,
        ),
        Command(
            "next-model",
            "View",
            20,
            "Select &next model",
            "The tabs describe the selected model",
            select_next,
            ("M",),
            points,
        ),
        Command(
            "enlarge",
            "View",
            20,
            "&Enlarge selected pane",
            "Or double-click a pane's title",
            enlarge,
            ("Z",),
            points,
            checked=lambda: session.scene.enlarged,
        ),
        _fold("side-panel", "&Side panel", "F9", window.side),
        _fold("bottom-panel", "&Bottom panel", "F10", window.tabs),
    )


def _add_axes_section(window: MainWindow) -> None:
    session = window.session
    find = tool_button("Find ▾", "Find axes", "Let the data choose among all its columns", None)
    find.setMenu(window.commands.menu(AXES_MENU))
    find.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def shown() -> bool:
        # A canvas has nothing to choose, unless it was copied from a table with other classes.
        return window.shows_points() and (not session.scene.drawn or bool(session.scene.groupings))

    def refresh() -> None:
        find.setVisible(len(session.scene.features) > 2)

    window.side.add_section("Axes", AxesPanel(session), order=10, corner=find, shown=shown)
    session.changed.connect(refresh)
    refresh()


def _fold(key: str, text: str, shortcut: str, panel: QWidget) -> Command:
    return Command(
        key,
        "View",
        40,
        text,
        "Fold it away to give the plots its room",
        lambda: panel.setVisible(panel.isHidden()),
        (shortcut,),
        checked=lambda: not panel.isHidden(),
    )
