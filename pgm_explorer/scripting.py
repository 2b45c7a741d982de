"""Pictures from a script or a notebook. Qt and matplotlib are imported only when called for."""

import os
import warnings
from pathlib import Path
from typing import Any


def show(X: Any, y: Any) -> None:
    """Open the window on (N, d) points and their N labels.

    `X` may be a data frame, and then `y` may be the name of one of its columns. A script waits
    here until the window is closed. IPython, or a running Qt program, carries on.
    """
    from pgm_explorer.gui.display import require_display
    from pgm_explorer.scene.io.arrays import scene_of_arrays

    scene = scene_of_arrays(X, y)
    require_display()

    from pgm_explorer.gui.app import show_window

    show_window(scene)


def save_figure(X: Any, y: Any, path: str | os.PathLike[str]) -> None:
    """Write a slide of the three models on the first two numeric columns. It needs no display.

    `X` and `y` are as for `show`. The extension of `path` chooses the format.
    """
    from pgm_explorer.export.files import export_scene
    from pgm_explorer.scene.io.arrays import scene_of_arrays

    for note in export_scene(scene_of_arrays(X, y), Path(path)):
        warnings.warn(note, stacklevel=2)
