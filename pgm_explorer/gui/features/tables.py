"""Opening tables."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pgm_explorer.base.progress import Progress
from pgm_explorer.gui.session import prepared
from pgm_explorer.scene.opening import Opened, open_file

if TYPE_CHECKING:
    from pgm_explorer.gui.window import MainWindow


def install(window: MainWindow) -> None:
    pass


def open_table(window: MainWindow, path: Path) -> None:
    """The open scene stays until the file has been read."""

    def read(progress: Progress) -> Opened:
        opened = open_file(path, progress=progress)
        return replace(opened, scene=prepared(opened.scene))

    window.session.tasks.start("Opening", read, lambda o: window.document.open(o.scene, o.notes))
