"""Adding the rows of a second file to a scene as its test set."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, listed
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.scene.data.dataset import Dataset, names_read
from pgm_explorer.scene.data.points import UNLABELLED
from pgm_explorer.scene.data.texts import TextColumn
from pgm_explorer.scene.edits.errors import hold_out, set_test, without_test_set
from pgm_explorer.scene.io.opening import Opened
from pgm_explorer.scene.io.tables import table_of_dataset
from pgm_explorer.scene.scenefile import is_scene_file, read_scene
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.columns.categories import feature_values, level_places, unseen_level_notes
from pgm_explorer.tables.columns.guessing import guess_label
from pgm_explorer.tables.options import ReadOptions
from pgm_explorer.tables.raw.grid import read_grid
from pgm_explorer.tables.reading import table_of_grid
from pgm_explorer.tables.selection import Selection, fit_notes
from pgm_explorer.tables.table import Column, Table, titled, too_many_classes

_DEFAULT_NAME = re.compile(r"column \d+")  # of a column in a file that has no header


def with_test_file(
    scene: Scene,
    path: Path,
    options: ReadOptions,
    progress: Progress = unwatched,
    by_number: bool = False,
) -> Opened:
    """Return the scene with the file's rows held out. The file may lack the classes.

    `by_number` says that the user gave the features as numbers, so their names need not match.
    """
    scene = set_test(without_test_set(scene), test="training")
    if is_scene_file(path):
        table = table_of_dataset(read_scene(path, progress).dataset, path.name)
    else:
        grid = read_grid(path, options, part(progress, 0, 0.5))
        table = table_of_grid(grid, part(progress, 0.5, 1), scene.dataset.origin.decimal)

    dataset = scene.dataset
    # The file needs the columns that the features and the filter are computed from.
    used = [
        *(dataset.variable_names[j] for j in scene.study.features.inputs),
        *names_read(dataset.row_filter),
    ]
    sources = dataset.sources(used) - {*dataset.formulas}
    features = [
        name
        for name in dict.fromkeys([*used, *dataset.variable_names])
        if name in sources and name in dataset.variable_names
    ]
    needed = [*map(dataset.variable_names.index, features)]
    matches = _matched(dataset, features, table, by_number)
    if lacking := [name for name in features if name not in matches]:
        raise InputError(
            f"The test file {table.name} has no column {listed(lacking)}. "
            f"Its columns are {listed([column.name for column in table.columns], 12)}."
        )
    columns = {name: table.columns[j] for name, j in matches.items()}
    dataset, values, notes = _values(dataset, needed, columns, len(table.lines))
    placed = ~np.isnan(values[:, needed]).any(axis=1)
    if scene.study.missing == "skip" and not placed.any():
        raise InputError(f"No row of {table.name} has a value in each of {listed(features)}.")

    labels, class_notes = _labels(dataset, columns.get(dataset.class_column), table)
    if dataset.class_formula:
        notes += table.notes
        roots = dataset.sources([dataset.class_column]) - {*dataset.formulas}
        if absent := sorted(roots - {*matches}):
            notes.append(f"It lacks {listed(absent)}, from which the classes are computed.")
    elif (labels == UNLABELLED).all():
        notes += ["It has no classes, so its rows are predicted and not scored.", *table.notes]
    else:
        selection = Selection(
            tuple(map(matches.__getitem__, features)), matches[dataset.class_column]
        )
        notes += [*fit_notes(table, selection, gaps_alone_skip(scene)), *class_notes]

    extra = _extra_columns(dataset, table, matches)
    first, places = dataset.points.next_id, matches | extra
    texts = tuple(
        text.with_cells(first, table.columns[places[text.name]].cells or ())
        if text.name in places
        else text
        for text in (*dataset.texts, *map(TextColumn, extra))
    )
    points = dataset.points.added(values, labels)
    scene = scene.with_study(dataset=replace(dataset, points=points, texts=texts))
    scene = scene.with_split(test_ids=(first, points.next_id)).recomputed()
    if not any((block.kept & (block.ids >= first)).any() for block in scene.points.blocks):
        raise InputError(f"The filter is true for no row of {table.name}.")
    return Opened(
        hold_out(scene, lambda rows: rows.ids >= first, table.name),
        tuple(f"Test file: {note}" for note in notes),
        tuple(sorted(places, key=places.__getitem__)),
    )


def gaps_alone_skip(scene: Scene) -> bool:
    """Return whether the rows that are left out are just those with a gap in the file."""
    return scene.study.missing == "skip" and not (
        scene.dataset.formulas or scene.dataset.row_filter
    )


def _matched(
    dataset: Dataset, features: Sequence[str], test: Table, by_number: bool
) -> dict[str, int]:
    """Return the test column of each of the dataset's names that has one.

    Columns are matched by name if both files have a header, and otherwise by their place.
    """
    original = [*(dataset.origin.columns or dataset.names_in_file_order)]
    label, width = dataset.class_column, len(test.columns)
    places = {column.name.casefold(): j for j, column in enumerate(test.columns)}
    names = [name for name in dataset.names_in_file_order if name not in dataset.formulas]
    by_name = {name: places[name.casefold()] for name in names if name.casefold() in places}
    named = test.options.header is not False and not all(map(_DEFAULT_NAME.fullmatch, features))
    if named and (
        {*features, label} - {*dataset.formulas} <= {*by_name}
        or not (by_number and width == len(original))
    ):
        return by_name

    without_class = [name for name in original if name != label]
    used = [name for name in names if name in (*features, label)]
    layouts = [original, without_class, used, [name for name in used if name != label]]
    if len(used) == len(without_class) == width and guess_label(test, ()) is not None:
        layouts.remove(without_class)  # both have this width, and the file does have classes
    for layout in layouts:
        if len(layout) == width:
            return {name: j for j, name in enumerate(layout) if name in names}
    raise InputError(
        f"{test.name} has {counted(width, 'column')} and the training table has {len(original)}. "
        "Give both files a header row, or the same columns in the same order."
    )


def _values(
    dataset: Dataset, needed: Collection[int], columns: Mapping[str, Column], count: int
) -> tuple[Dataset, Floats, list[str]]:
    """Return the dataset with any new levels, the test rows' values, and notes."""
    values, notes = np.full((count, dataset.points.width), np.nan), []
    for j, variable in enumerate(dataset.variables):
        if (column := columns.get(variable.name)) is None:
            continue
        try:
            if variable.levels:
                codes, levels = feature_values(replace(column, numbers=None))
                places = level_places(variable.levels, levels)
                new = [level for level, place in zip(levels, places, strict=True) if place < 0]
                dataset = dataset.with_more_levels(j, new)
                places = level_places(dataset.variables[j].levels, levels)
                values[:, j] = np.array(places)[codes.astype(int)]
                notes += unseen_level_notes(variable.name, new if j in needed else [])
            elif column.numbers is None:
                raise InputError(f"{titled(column.name)} holds text, not numbers.")
            else:
                values[:, j] = column.numbers
        except InputError as error:
            if j in needed:  # any other column is left blank
                raise InputError(f"Test file: {error}") from error
    return dataset, values, notes


def _labels(dataset: Dataset, column: Column | None, table: Table) -> tuple[Integers, list[str]]:
    """Return the test rows' classes, however the file spells them, and notes on the spelling."""
    if column is None:
        return np.full(len(table.lines), UNLABELLED), []
    if column.levels is None:
        raise too_many_classes(column.name)
    names, places = column.levels.names, level_places(dataset.class_names, column.levels.names)
    used = [(names[k], places[k]) for k in np.unique(column.levels.codes).tolist() if k >= 0]
    if unseen := [name for name, place in used if place < 0]:
        raise InputError(f"{table.name} has a class that the training rows lack: {listed(unseen)}.")
    notes = [
        f"The class {name} is taken to be {dataset.class_names[place]}."
        for name, place in used
        if name != dataset.class_names[place]
    ]
    return np.array([*places, UNLABELLED])[column.levels.codes], notes


def _extra_columns(dataset: Dataset, test: Table, matches: Mapping[str, int]) -> dict[str, int]:
    """Return the columns that only the test file has, such as an id. They are kept as text."""
    names, matched = {*dataset.names_in_file_order, *dataset.origin.columns}, {*matches.values()}
    return {
        column.name: j
        for j, column in enumerate(test.columns)
        if j not in matched and column.name not in names
    }
