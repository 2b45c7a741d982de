"""Exporting the panes as a slide."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from pgm_explorer.base.progress import Progress
from pgm_explorer.gui.commands import Command
from pgm_explorer.scene.state import Scene

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow


def install(window: MainWindow) -> None:
    session = window.session
    window.commands.add(
        Command(
            "export",
            "File",
            30,
            "&Export…",
            "Save the panes as a slide",
            lambda: _ask(window, session.scene),
            ("Ctrl+E",),
        ),
        Command(
            "export-pane",
            "File",
            30,
            "Export selected &pane…",
            "Save one pane as a slide",
            lambda: _ask(window, replace(session.scene, enlarged=True)),
        ),
    )


def _ask(window: MainWindow, scene: Scene) -> None:
    filters = {"PNG (*.png)": ".png", "SVG (*.svg)": ".svg", "PDF (*.pdf)": ".pdf"}
    name, chosen = QFileDialog.getSaveFileName(window, "Export", "slide.png", ";;".join(filters))
    if not name:
        return
    path = Path(name if Path(name).suffix else name + filters[chosen])

    def write(progress: Progress) -> None:
        from pgm_explorer.export.files import export_scene  # matplotlib is slow to import

        export_scene(scene, path, progress)

    window.session.tasks.start("Exporting", write, lambda _: window.session.say(f"Wrote {path}."))
