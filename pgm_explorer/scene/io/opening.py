"""From a file to a scene. The reader loads on first use, since the window imports this module."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.scene.edits.words import scene_of_documents
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.options import GUESS, ReadOptions

if TYPE_CHECKING:
    from pgm_explorer.tables.documents.reading import Documents
    from pgm_explorer.tables.selection import Selection
    from pgm_explorer.tables.table import Table


@dataclass(frozen=True)
class Opened:
    scene: Scene
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Request:
    """A table to open, with what the user has said about it."""

    source: Path | str  # a file, or pasted cells
    options: ReadOptions = GUESS
    features: tuple[str, ...] = ()
    label: str | None = None

    def read(self, progress: Progress = unwatched) -> Table:
        from pgm_explorer.tables.reading import read_pasted, read_table

        if isinstance(self.source, str):
            return read_pasted(self.source, self.options, progress)
        return read_table(self.source, self.options, progress)


@dataclass(frozen=True)
class Doubtful:
    """A table that needs the user's choice."""

    table: Table


def open_file(
    path: Path,
    features: Sequence[str] = (),
    label: str | None = None,
    progress: Progress = unwatched,
    options: ReadOptions = GUESS,
) -> Opened:
    """For when nobody can be asked: a doubt becomes a note, and a failed guess a refusal."""
    from pgm_explorer.tables.selection import doubt_notes, select

    table = Request(path, options).read(part(progress, 0, 0.9))
    selection = select(table, features, label)
    opened = open_selection(table, selection)
    return Opened(opened.scene, (*opened.notes, *doubt_notes(table, selection)))


def open_or_doubt(request: Request, progress: Progress = unwatched) -> Opened | Doubtful:
    """A folder opens as documents, and so does a table that has prose and too few numbers."""
    from pgm_explorer.tables.selection import Selection, choose

    path = request.source
    if isinstance(path, Path) and os.path.isdir(path):  # noqa: PTH112 - Path's own may raise
        from pgm_explorer.tables.documents.reading import read_documents

        text = request.features[0] if request.features else None  # which a folder refuses
        found = read_documents(path, text, request.label, request.options, progress)
        return opened_documents(found, path)
    try:
        table = request.read(part(progress, 0, 0.9))
        features, label = choose(table, request.features, request.label)
    except InputError:
        if opened := _as_prose(request, progress):
            return opened
        raise
    measured = sum(not table.columns[j].identifier for j in features)
    if measured < 2 and (opened := _as_prose(request, progress)):
        return opened
    lacking = len(features) < 2 and not request.features
    if lacking or label is None or any(table.columns[j].doubt for j in features):
        return Doubtful(table)
    return open_selection(table, Selection(features, label))


def _as_prose(request: Request, progress: Progress) -> Opened | None:
    from pgm_explorer.tables.documents.reading import documents_if_prose

    if request.features or not isinstance(path := request.source, Path):
        return None
    found = documents_if_prose(path, request.label, request.options, part(progress, 0.9, 1))
    return opened_documents(found, path) if found else None


def opened_documents(found: Documents, path: Path) -> Opened:
    scene = scene_of_documents(found.texts, path.stem if found.columns else path.resolve().name)
    size = counted(sum(map(len, found.texts.values())), "document")
    summary = f"Read {size} in {counted(len(found.texts), 'class', 'classes')}."
    return Opened(scene, (summary, *found.notes))


def open_selection(table: Table, selection: Selection) -> Opened:
    from pgm_explorer.scene.io.tables import scene_notes, scene_of_table

    notes = scene_notes(table, selection)
    return Opened(scene_of_table(table, selection), notes)
