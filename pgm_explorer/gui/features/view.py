"""Zooming, and which panes and panels show."""

from PySide6.QtWidgets import QWidget

from pgm_explorer.gui.window.commands import Command
from pgm_explorer.gui.window.shell import MainWindow
from pgm_explorer.scene.edits.view import framed


def install(window: MainWindow) -> None:
    session, points = window.session, window.shows_points

    def zoom(factor: float) -> None:
        session.edit(
            "Zoom",
            lambda s: s.with_view(bounds=s.view.bounds.zoomed(factor, s.view.bounds.centre)),
            "zoom",
        )

    def enlarge() -> None:
        session.look(enlarged=not session.scene.view.enlarged)

    def select_next() -> None:
        models = session.scene.models
        following = models[(models.index(session.scene.view.selected) + 1) % len(models)]
        session.look(selected=following)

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
            lambda: session.edit_slowly("Show all points", lambda scene, _: framed(scene)),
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
            checked=lambda: session.scene.view.enlarged,
        ),
        _fold("side-panel", "&Side panel", "F9", window.side),
        _fold("bottom-panel", "&Bottom panel", "F10", window.tabs),
    )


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
