"""Commands that zoom, and that show or hide panes and panels."""

from PySide6.QtWidgets import QWidget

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
        session.set_view(enlarged=not session.scene.view.enlarged)

    def select_next() -> None:
        models = session.scene.models
        following = models[(models.index(session.scene.view.selected) + 1) % len(models)]
        session.set_view(selected=following)

    menu = window.commands.group("View/Zoom", 30, points)
    menu.add("zoom-in", "Zoom &in", "Magnify the panes", lambda: zoom(1.25), "+", "=", "Ctrl++")
    menu.add("zoom-out", "Zoom &out", "Show more of the plane", lambda: zoom(0.8), "-", "Ctrl+-")
    menu.add(
        "frame",
        "Show &all points",
        "Fit the view to the points",
        lambda: session.edit_slowly("Show all points", lambda scene, _: framed(scene)),
        "F",
        "Ctrl+0",
    )
    menu = window.commands.group("Models", 0, points)
    menu.add(
        "next-model", "Select &next model", "The tabs describe the selected model", select_next, "M"
    )
    menu.add(
        "enlarge",
        "&Enlarge selected pane",
        "Show only the selected model's pane, or all the panes again",
        enlarge,
        "Z",
        checked=lambda: session.scene.view.enlarged,
    )
    _add_fold(window, "View", "side-panel", "&Side panel", "F9", window.side)
    _add_fold(window, "View/Tabs", "bottom-panel", "&Bottom panel", "F10", window.tabs)


def _add_fold(
    window: MainWindow, path: str, key: str, text: str, shortcut: str, panel: QWidget
) -> None:
    def fold() -> None:
        panel.setVisible(panel.isHidden())
        window.session.redraw()

    menu = window.commands.group(path, 40)
    tip = "Show this panel, or fold it away to give the plots more room"
    menu.add(key, text, tip, fold, shortcut, checked=lambda: not panel.isHidden())
