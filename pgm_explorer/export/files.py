"""Writing a scene or a lecture as slides, a deck, an animation or a scene file."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import listed
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.base.writing import atomic_write, require_not_source
from pgm_explorer.export.pages import compose
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.export.settings import file_names, format_of, slide_canvas
from pgm_explorer.export.worksheets.series import KEY_ENDING, export_parts
from pgm_explorer.scene.lecture import Lecture
from pgm_explorer.scene.scenefile import write_scene
from pgm_explorer.scene.state import Scene


@dataclass(frozen=True)
class RenderedExport:
    """The files of an export, complete in memory but not yet on the disk.

    Rendering all of them first means that a cancelled export leaves the old files as a matching
    set, and that the user can be asked about exactly the files that would be replaced.
    """

    files: dict[Path, bytes]
    notes: list[str]

    def write(self) -> None:
        # The main file comes last, so that it never refers to a picture that is missing.
        for path, data in reversed(self.files.items()):
            with suppress(OSError):  # writing in the folder will say what is wrong
                path.parent.mkdir(exist_ok=True)
            with atomic_write(path) as stream:
                stream.write(data)


def export_scene(
    content: Scene | Lecture,
    path: Path,
    progress: Progress = unwatched,
    protected: Collection[Path] = (),
) -> list[str]:
    """Write the format that the extension of `path` names, and return notes for the user.

    The scene's `slide` holds the other settings. No file in `protected` is ever replaced.
    """
    if format_of(path) == "pgmscene":
        _require_exportable(content, path, protected)
        write_scene(content, path, progress)
        return []
    rendered = render_export(content, path, progress, protected)
    rendered.write()
    return rendered.notes


def render_export(
    content: Scene | Lecture,
    path: Path,
    progress: Progress = unwatched,
    protected: Collection[Path] = (),
) -> RenderedExport:
    """Render what `export_scene` would write, for any format but a scene file."""
    kind = format_of(path)
    _require_exportable(content, path, protected)
    parts = export_parts(content, path)
    files: dict[Path, bytes] = {}
    notes: list[str] = []
    for index, (part_path, part_content) in enumerate(parts.items()):
        part_progress = part(progress, index / len(parts), (index + 1) / len(parts))
        rendered = _render_document(part_content, part_path, part_progress)
        files |= rendered.files
        notes += rendered.notes
    require_not_source(list(files), *protected)
    progress(1)
    notes += _file_notes(list(files), path.parent)
    numbered = len(parts) > 1 or kind in ("png", "svg", "gif")
    if numbered and (older := _older_files(path, files)):
        notes.append(f"These older files remain, and are not part of this export: {listed(older)}.")
    return RenderedExport(files, list(dict.fromkeys(notes)))


def _render_document(content: Scene | Lecture, path: Path, progress: Progress) -> RenderedExport:
    kind = format_of(path)
    writer = import_module(f"pgm_explorer.export.formats.{kind}")  # some are slow to import
    page_progress = _PageProgress(progress)
    composition = compose(content, kind, page_progress.repeat)
    composition.stem = path.stem
    printer = Printer(transparent=Lecture.of(content).scene.slide.transparent and kind != "gif")
    contents = writer.contents(composition, printer, page_progress.advance)
    files = dict(zip(file_names(content, path, len(contents)), contents, strict=True))
    return RenderedExport(files, [*composition.notes, *printer.notes])


def _file_notes(paths: Sequence[Path], folder: Path) -> Iterator[str]:
    names = [path.name for path in paths if path.parent == folder]
    if len(names) > 1:
        link = "and" if len(names) == 2 else "to"
        yield f"There are {len(names)} files, {names[0]} {link} {names[-1]}."
    if paths[-1].parent == folder:
        return
    if len(names) > 1:
        yield "The pictures of each are in a folder beside it."
    else:
        yield f"Its pictures are in the folder {paths[-1].parent.name}."


def _older_files(path: Path, written: Collection[Path]) -> list[str]:
    """Name the existing files that could pass for pages or keys of an export to `path`."""
    page = re.compile(rf"{re.escape(path.stem)}(-\d+)?({KEY_ENDING})?{re.escape(path.suffix)}")
    files = path.parent.glob(f"*{path.suffix}")
    names = [file.name for file in files if page.fullmatch(file.name) and file not in written]
    return sorted(names, key=lambda name: (len(name), name))


def _require_exportable(content: Scene | Lecture, path: Path, protected: Collection[Path]) -> None:
    """Make the checks that are quick, before any slow work."""
    slide_canvas(Lecture.of(content).scene)  # refuses an impossible size
    if not os.path.isdir(path.parent):  # noqa: PTH112 - Path's own raises on a name too long
        raise InputError(f"Cannot write {path.name}: the folder {path.parent} does not exist.")
    require_not_source([path], *protected)


class _PageProgress:
    """Progress through the pages of an export.

    Each fit and heatmap reports from 0 to 1, which would make the bar jump. They report to
    `repeat`, which leaves the bar where it is but still lets them be cancelled.
    """

    def __init__(self, progress: Progress) -> None:
        self._progress, self._share = progress, 0.0

    def advance(self, share: float) -> None:
        self._share = share
        self._progress(share)

    def repeat(self, _: float) -> None:
        self._progress(self._share)
