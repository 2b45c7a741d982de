"""Writing a scene as slides, a deck, an animation or a scene file."""

import os
from dataclasses import replace
from pathlib import Path

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.base.writing import atomic_write
from pgm_explorer.export.pages import Document, compose
from pgm_explorer.export.pictures import Printer
from pgm_explorer.export.settings import file_names, format_of, has_steps, slide_canvas
from pgm_explorer.scene.scenefile import write_scene
from pgm_explorer.scene.state import Scene


def export_scene(scene: Scene, path: Path, progress: Progress = unwatched) -> list[str]:
    """The extension of `path` chooses the format, and `scene.slide` the rest. Returns notes."""
    kind, _ = format_of(path), slide_canvas(scene)
    if not os.path.isdir(path.parent):  # noqa: PTH112 - Path's own raises on a name too long
        raise InputError(f"Cannot write {path.name}: the folder {path.parent} does not exist.")
    if kind == "pgmscene":
        write_scene(scene, path, progress)
        return []
    pace = _Pace(progress)
    document = compose(scene, kind, pace.stay)
    printer = Printer(transparent=scene.slide.transparent and kind != "gif")
    # All is made before any is written, so that a cancel leaves the old files as a matching set.
    contents = _contents(scene, kind, document, printer, pace.reach)
    paths = file_names(scene, path)
    progress(1)
    for each, content in zip(paths, contents, strict=True):
        with atomic_write(each) as stream:
            stream.write(content)
    notes = [*document.notes, *printer.notes]
    if len(paths) > 1:
        notes.append(f"There are {len(paths)} files, {paths[0].name} to {paths[-1].name}.")
    return list(dict.fromkeys(notes))


def _contents(
    scene: Scene, kind: str, document: Document, printer: Printer, progress: Progress
) -> list[bytes]:
    pages, canvas = document.pages, slide_canvas(scene)
    if kind == "pptx":
        from pgm_explorer.export.deck import deck  # python-pptx is slow to import

        return [deck(pages, canvas, printer.bitmap, progress)]
    if kind == "gif":
        from pgm_explorer.export.gif import gif

        theme, classes = canvas.theme, scene.classes
        exact = [theme.background, theme.ink, theme.muted, theme.faint, theme.accent]
        exact += [*theme.colours(classes), *theme.strong(classes), *theme.tints(classes)]
        apart = has_steps(scene)
        reels = [replace(document, pages=[page]) for page in pages] if apart else [document]
        stages = (part(progress, n / len(reels), (n + 1) / len(reels)) for n in range(len(reels)))
        return [
            gif(reel, lambda page: printer.bitmap(page.draw()), exact, stage)
            for reel, stage in zip(reels, stages, strict=True)
        ]
    figures, contents = [], []
    for index, page in enumerate(pages):
        progress(index / len(pages) / (2 if kind == "pdf" else 1))
        if kind == "pdf":
            figures.append(page.draw())
        else:
            contents.append((printer.png if kind == "png" else printer.svg)(page.draw()))
    return contents or [printer.pdf(figures, pages[0].title or scene.title, part(progress, 0.5, 1))]


class _Pace:
    """Fits and heatmaps each report from 0 to 1. They may be cancelled, but leave the bar alone."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._share = progress, 0.0

    def reach(self, share: float) -> None:
        self._share = share
        self._progress(share)

    def stay(self, _: float) -> None:
        self._progress(self._share)
