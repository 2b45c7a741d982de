"""Scene files. docs/scenes.md describes the format.

The window imports this module at start-up, so the reader and the writer load on first use.
"""

from pathlib import Path

from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.scene.state import Scene

SUFFIX = ".pgmscene"


def is_scene_file(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == SUFFIX


def read_scene(path: Path, progress: Progress = unwatched) -> Scene:
    """The scene in this file, or an `InputError` that says why there is none."""
    from pgm_explorer.scene.scenefile.reader import read

    return read(path, progress)


def write_scene(scene: Scene, path: Path, progress: Progress = unwatched) -> None:
    """Atomically. The same scene always gives the same bytes."""
    from pgm_explorer.scene.scenefile.writer import write

    write(scene, path, progress)
