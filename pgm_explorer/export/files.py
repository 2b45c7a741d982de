"""Writing a scene or a lecture as slides, a deck, an animation or a scene file."""

import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.base.writing import atomic_write, require_not_source
from pgm_explorer.export.pages import compose
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.export.settings import file_names, format_of, slide_canvas
from pgm_explorer.scene.analysis import Memo
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import is_scene_file, write_scene
from pgm_explorer.scene.state import Scene


def export_scene(
    content: Scene | Lecture,
    path: Path,
    progress: Progress = unwatched,
    source: Path | None = None,
    memo: Memo | None = None,
) -> list[str]:
    """The extension of `path` chooses the format, and `scene.slide` the rest. Returns notes.

    `source` is the file that the scene came from, which is never replaced.
    """
    scene = Lecture.of(content).scene
    kind, _ = format_of(path), slide_canvas(scene)
    if not os.path.isdir(path.parent):  # noqa: PTH112 - Path's own raises on a name too long
        raise InputError(f"Cannot write {path.name}: the folder {path.parent} does not exist.")
    if not (kind == "pgmscene" and is_scene_file(source)):  # a scene may be updated in place
        require_not_source([path], source)
    if kind == "pgmscene":
        write_scene(content, path, progress)
        return []
    writer = import_module(f"pgm_explorer.export.formats.{kind}")  # some are slow to import
    pace = _Pace(progress)
    document = compose(content, kind, pace.stay, memo)
    document.stem = path.stem
    printer = Printer(transparent=scene.slide.transparent and kind != "gif")
    # All is made before any is written, so that a cancel leaves the old files as a matching set.
    contents = writer.contents(document, printer, pace.reach)
    paths = file_names(content, path, len(contents))
    require_not_source(paths, source)
    progress(1)
    with suppress(OSError):  # writing in it will say what is wrong
        paths[-1].parent.mkdir(exist_ok=True)
    for each, data in reversed(list(zip(paths, contents, strict=True))):
        with atomic_write(each) as stream:
            stream.write(data)
    notes = [*document.notes, *printer.notes]
    if paths[-1].parent != path.parent:
        notes.append(f"Its pictures are in the folder {paths[-1].parent.name}.")
    elif len(paths) > 1:
        notes.append(f"There are {len(paths)} files, {paths[0].name} to {paths[-1].name}.")
    return list(dict.fromkeys(notes))


class _Pace:
    """Fits and heatmaps each report from 0 to 1. They may be cancelled, but leave the bar alone."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._share = progress, 0.0

    def reach(self, share: float) -> None:
        self._share = share
        self._progress(share)

    def stay(self, _: float) -> None:
        self._progress(self._share)
