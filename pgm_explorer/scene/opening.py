"""From a file to a scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.scene.importing import scene_of_table
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.reading import read_table
from pgm_explorer.tables.selection import labelled_rows, select


@dataclass(frozen=True)
class Opened:
    scene: Scene
    notes: tuple[str, ...] = ()


def open_file(
    path: Path,
    features: Sequence[str] = (),
    label: str | None = None,
    progress: Progress = unwatched,
) -> Opened:
    table = read_table(path, progress)
    selection = select(table, features, label)
    return Opened(scene_of_table(table, selection), labelled_rows(table, selection).notes)
