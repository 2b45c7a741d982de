"""Scene files. docs/scenes.md describes the format.

The window imports this module at start-up, so the reader and the writer load on first use.
"""

from pathlib import Path

from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.state import Scene

SUFFIX = ".pgmscene"


def is_scene_file(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == SUFFIX


def read_lecture(path: Path, progress: Progress = unwatched) -> Lecture:
    """Read the scenes in a file, or raise an `InputError` that says why it cannot be read."""
    from pgm_explorer.scene.scenefile.reader import read

    return read(path, progress)


def read_scene(path: Path, progress: Progress = unwatched) -> Scene:
    """Read the first scene in a file."""
    return read_lecture(path, progress).scene


def write_scene(content: Scene | Lecture, path: Path, progress: Progress = unwatched) -> None:
    """Write a scene or a lecture atomically. The same content always gives the same bytes."""
    from pgm_explorer.scene.scenefile.writer import write

    write(Lecture.of(content), path, progress)
