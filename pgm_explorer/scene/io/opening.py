"""From a file to a scene. The reader loads on first use, since the window imports this module."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, isolated
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.formulas.syntax import quoted_name
from pgm_explorer.scene.edits.derived_axes import best_pair
from pgm_explorer.scene.edits.words import scene_of_documents
from pgm_explorer.scene.io.first_look import first_look
from pgm_explorer.scene.pipeline.design import prepare
from pgm_explorer.scene.readouts.statements import zero_heaps, zeros_note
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
    test_columns: tuple[str, ...] = ()  # the columns of a test file, in that file's order


@dataclass(frozen=True)
class Request:
    """A table to open, with what the user has said about it."""

    source: Path | str  # a file, or pasted cells
    options: ReadOptions = GUESS
    features: tuple[str, ...] = ()
    label: str | None = None
    categorical: tuple[str, ...] = ()  # columns of numbers to take as categories
    test_columns: tuple[str, ...] = ()  # they mark test rows, so are never guessed as features
    formula_columns: tuple[tuple[str, str], ...] = ()  # the name and formula of each to add
    reads_any: bool = False  # a formula may read any column, so all of them must be kept
    counts_gaps: bool = True  # no filter or treatment changes which rows its gaps leave out

    def read(self, progress: Progress = unwatched, only: Sequence[str] | None = None) -> Table:
        from pgm_explorer.tables.columns.categories import with_categories
        from pgm_explorer.tables.reading import read_pasted, read_table

        if isinstance(self.source, str):
            table = read_pasted(self.source, self.options, progress)
        else:
            table = read_table(self.source, self.options, progress, only)
        columns = list((table := with_categories(table, self.categorical)).columns)
        for j in map(table.find, self.test_columns):
            columns[j] = replace(columns[j], identifier=True)
        table = replace(table, columns=tuple(columns))
        if not self.formula_columns:
            return table
        from pgm_explorer.scene.io.formula_columns import with_formula_columns
        from pgm_explorer.tables.selection import choose

        added = {name for name, _ in self.formula_columns}
        features = [name for name in self.features if name not in added]
        # A new column of 0 and 1 looks like the class, so the guess is made without it.
        label = self.label
        if label is None and (guess := choose(table, features)[1]) is not None:
            table, label = replace(table, declared_label=guess), table.columns[guess].name
        return with_formula_columns(table, self.formula_columns, label)


@dataclass(frozen=True)
class Doubtful:
    """A table whose columns or decimal mark the user must choose."""

    table: Table


def open_file(request: Request, progress: Progress = unwatched) -> Opened:
    """Open a table without asking the user. A doubt becomes a note, and a failed guess an error."""
    from pgm_explorer.tables.selection import choose, doubt_notes, no_features

    table = request.read(part(progress, 0, 0.9))
    features, label = choose(table, request.features, request.label, picture=True)
    if not features and (documents := _as_prose(request, progress)):
        return documents
    if not features:
        raise no_features(table)
    table, selection, notes = _selected(table, features, label, request)
    opened = open_selection(table, selection, request)
    return Opened(opened.scene, (*notes, *opened.notes, *doubt_notes(table, selection)))


def _selected(
    table: Table, features: tuple[int, ...], label: int | None, request: Request
) -> tuple[Table, Selection, tuple[str, ...]]:
    """Return the table and the columns to open, with a note if a better pair replaces the guess."""
    from pgm_explorer.scene.io.better_pair import better_pair
    from pgm_explorer.scene.io.tables import with_blank_classes
    from pgm_explorer.tables.columns.categories import with_categories
    from pgm_explorer.tables.selection import Selection

    notes: tuple[str, ...] = ()
    if len(features) == 2 and not (request.features or table.exported) and len(table.lines) > 20:
        # The search would see the test rows, or rows that a filter leaves out.
        if label is not None and not (request.test_columns or request.reads_any):
            features, notes = better_pair(table, features, label)
        # A guessed column with only two values is clearer as a category than under an ellipse.
        flags = [
            c.name
            for c in map(table.columns.__getitem__, features)
            if c.levels and len(c.levels.names) == 2
        ]
        table = with_categories(table, flags)
    if label is None:
        return with_blank_classes(table), Selection(features, len(table.columns)), notes
    return table, Selection(features, label), notes


def open_or_doubt(request: Request, progress: Progress = unwatched) -> Opened | Doubtful:
    """Open a file or folder, or return its table if the user must choose the columns.

    A folder opens as documents, and so does a table that has prose and too few numbers.
    """
    from pgm_explorer.tables.selection import choose

    path = request.source
    if isinstance(path, Path) and os.path.isdir(path):  # noqa: PTH112 - Path's own may raise
        from pgm_explorer.tables.documents.reading import read_documents

        text = request.features[0] if request.features else None  # a folder has no columns
        documents = read_documents(path, text, request.label, request.options, progress)
        return opened_documents(documents, path)
    try:
        table = request.read(part(progress, 0, 0.9))
        features, label = choose(table, request.features, request.label, picture=True)
    except InputError:
        if opened := _as_prose(request, progress):
            return opened
        raise
    measured = sum(
        c.numbers is not None and not c.identifier for c in map(table.columns.__getitem__, features)
    )
    if measured < 2 and (opened := _as_prose(request, progress)):
        return opened
    lacking = len(features) < 2 and not (request.features or (measured and label is not None))
    if lacking or any(table.columns[j].doubt for j in features):
        return Doubtful(table)
    table, selection, notes = _selected(table, features, label, request)
    opened = open_selection(table, selection, request)
    return Opened(opened.scene, (*notes, *opened.notes))


def _as_prose(request: Request, progress: Progress) -> Opened | None:
    from pgm_explorer.tables.documents.reading import documents_if_prose

    if request.features or not isinstance(path := request.source, Path):
        return None
    documents = documents_if_prose(path, request.label, request.options, part(progress, 0.9, 1))
    return opened_documents(documents, path) if documents else None


def opened_documents(documents: Documents, path: Path) -> Opened:
    from pgm_explorer.models.words.bags import splitting_notes

    scene = scene_of_documents(
        documents.texts, path.stem if documents.columns else path.resolve().name
    )
    texts = [text for class_texts in documents.texts.values() for text in class_texts]
    size = counted(len(texts), "document")
    summary = f"Read {size} in {counted(len(documents.texts), 'class', 'classes')}."
    return Opened(scene, (summary, *documents.notes, *splitting_notes(texts)))


def open_selection(table: Table, selection: Selection, request: Request) -> Opened:
    from pgm_explorer.scene.io.held_out import flagged_split
    from pgm_explorer.scene.io.tables import scene_notes
    from pgm_explorer.tables.selection import guess_notes

    notes = (
        *scene_notes(table, selection, request.counts_gaps),
        *guess_notes(table, selection, (), request.label),
    )
    opened = _scene_of(table, selection, request, every_column=True)
    scene = opened.scene
    if len(selection.features) == len(scene.dataset.variables) == 1 and scene.plane.has_categories:
        raise InputError("A picture of one feature needs a column of numbers.")
    if heaps := zero_heaps(scene.dataset, scene.dataset.numeric_columns):
        notes += (zeros_note(heaps),)
    if split := flagged_split(scene):
        column, value = map(isolated, split)
        notes += (f"The rows where {column} is {value} can be taken as the test set.",)
    return Opened(first_look(scene), (*opened.notes, *notes))


def open_for_fit(request: Request, every_column: bool, progress: Progress = unwatched) -> Opened:
    """Open a table whose numbers are wanted but no picture.

    Unless `every_column` is asked for, the columns that the fit does not need are not even parsed.
    """
    named = [*request.features, request.label or "", *request.categorical, *request.test_columns]
    every_column = every_column or request.reads_any
    searched = request.features in (("all",), ("best",))
    table = request.read(progress, None if every_column or searched else [*filter(None, named)])
    return table_for_fit(table, request, every_column)


def table_for_fit(table: Table, request: Request, every_column: bool = False) -> Opened:
    from pgm_explorer.tables.selection import asks_for_best, fit_notes, guess_notes, select

    selection = select(table, request.features, request.label)
    opened = _scene_of(table, selection, request, every_column)
    if asks_for_best(table, request.features):
        best = tuple(map(table.find, opened.scene.plane.feature_names))
        selection = replace(selection, features=best)
    guesses = guess_notes(table, selection, request.features, request.label)
    if heaps := zero_heaps(opened.scene.dataset, opened.scene.study.features.inputs):
        name = quoted_name(heaps[0])
        guesses.append(
            f'{zeros_note(heaps)} If so, use --column "new = where({name} != 0, {name}, missing)".'
        )
    return Opened(
        opened.scene, (*opened.notes, *fit_notes(table, selection, request.counts_gaps), *guesses)
    )


def _scene_of(table: Table, selection: Selection, request: Request, every_column: bool) -> Opened:
    from pgm_explorer.scene.io.tables import scene_of_table
    from pgm_explorer.tables.columns.guessing import feature_columns
    from pgm_explorer.tables.selection import asks_for_best

    kept = *request.test_columns, *(name for name, _ in request.formula_columns)
    selection = replace(selection, also=tuple(map(table.find, kept)))
    if not asks_for_best(table, request.features):
        scene = _with_formulas(
            scene_of_table(table, selection, None if every_column else ()), request
        )
        if reason := prepare(scene.study, scene.study.features).why_unfit:
            raise InputError(f"{reason} Name fewer with --features.")
        return Opened(scene)
    numbers = feature_columns(table, selection.label)
    if len(numbers) < 2:
        raise InputError("Finding the best pair needs two or more columns of numbers.")
    scene, message = best_pair(
        _with_formulas(scene_of_table(table, selection, None if every_column else numbers), request)
    )
    return Opened(scene, (message,))


def _with_formulas(scene: Scene, request: Request) -> Scene:
    from pgm_explorer.scene.io.formula_columns import with_live_formulas

    return with_live_formulas(scene, request.formula_columns) if request.formula_columns else scene
