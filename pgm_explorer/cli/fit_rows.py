"""The training and test rows of the `fit` command."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import isqrt
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, listed, typed_number
from pgm_explorer.base.progress import part
from pgm_explorer.cli.console import shown_progress
from pgm_explorer.cli.sources import read_options, table_request
from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.edits.derived_axes import best_pair
from pgm_explorer.scene.edits.errors import without_test_set
from pgm_explorer.scene.io.tables import scene_of_table, table_of_scene, with_blank_classes
from pgm_explorer.scene.scenefile import is_scene_file, read_scene
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.columns.categories import (
    feature_values,
    level_places,
    no_such_value,
    unseen_level_notes,
    with_categories,
)
from pgm_explorer.tables.columns.guessing import feature_columns, guess_label
from pgm_explorer.tables.columns.labels import class_key
from pgm_explorer.tables.raw.grid import read_grid
from pgm_explorer.tables.reading import table_of_grid
from pgm_explorer.tables.selection import (
    LabelledRows,
    Selection,
    asks_for_best,
    guess_notes,
    labelled_rows,
    select,
)
from pgm_explorer.tables.table import Table, titled

MAX_FEATURES = 1000
MAX_COVARIANCE_NUMBERS = 10_000_000  # K·d², of which a fit holds several arrays


@dataclass(frozen=True, eq=False)
class Given:
    """Some rows, with the table that they are from."""

    table: Table
    rows: LabelledRows
    points: Floats  # of every row of the table, with NaN where a number is missing


def given_rows(scene: Scene | None, arguments: Namespace) -> tuple[Given, Given | None]:
    """The training rows, and the test rows if there are any."""
    if scene:
        if arguments.test or arguments.test_where:
            scene = without_test_set(scene)
        table, features, label = (
            _scene_table(scene),
            arguments.features or scene.feature_names,
            scene.label_name,
        )
    else:
        with shown_progress(f"Reading {arguments.source.name}") as progress:
            table = table_request(arguments).read(progress, _named_columns(arguments))
        features, label = arguments.features, arguments.label
    test = None
    if arguments.test_where:
        table, test = _split(table, *arguments.test_where)
    elif arguments.test:
        test = _test_table(table, arguments)
    elif (
        scene
        and any((rows.held_out & (rows.labels >= 0)).any() for rows in scene.points.blocks)
        and scene.errors.test_set
    ):
        test = table_of_scene(
            replace(scene, points=scene.points.without(lambda rows: ~rows.held_out))
        )
    selection = select(table, features, label)
    if asks_for_best(table, features):
        selection = _best_pair(table, selection.label)
    rows = labelled_rows(table, selection)
    rows = replace(rows, notes=(*rows.notes, *guess_notes(table, selection, features, label)))
    _check_size(len(rows.feature_names), len(rows.class_names))
    training = Given(
        table, rows, _points(table, selection) if arguments.predictions else rows.points
    )
    return training, _test_rows(training, selection, test, arguments) if test else None


def row_at(rows: LabelledRows, values: Sequence[str]) -> tuple[Floats, list[str]]:
    """The point that `--at` gives, and notes on it."""
    if len(values) != len(rows.feature_names):
        raise InputError(
            f"--at needs a value for each of {listed(rows.feature_names, 12)}, "
            f"but got {len(values)}."
        )
    point: list[float] = []
    notes = []
    for value, name, levels in zip(values, rows.feature_names, rows.levels, strict=True):
        if levels:
            point += level_places(levels, [level := MISSING if value == "?" else value])
            notes += unseen_level_notes(name, [level] * (point[-1] < 0))
        elif (number := typed_number(value)) is None:
            raise InputError(f"--at needs a number for {name}, not {value}.")
        else:
            point.append(number)
    return np.array([point], float), notes


def _named_columns(arguments: Namespace) -> list[str] | None:
    """None if every column is needed."""
    if arguments.predictions or list(arguments.features) in (["all"], ["best"]):
        return None
    named = [*arguments.features, arguments.label, *(arguments.categorical or ())]
    return [*filter(None, named), *(arguments.test_where or ())[:1]]


def _best_pair(table: Table, label: int) -> Selection:
    """The same that a picture of this table would show."""
    if len(numeric := feature_columns(table, label)) < 2:
        raise InputError("Finding the best pair needs two or more columns of numbers.")
    scene, _ = best_pair(scene_of_table(table, Selection(tuple(numeric[:2]), label)))
    return Selection(tuple(map(table.find, scene.feature_names)), label)


def _points(table: Table, selection: Selection) -> Floats:
    return np.column_stack([feature_values(table.columns[j])[0] for j in selection.features])


def _test_rows(training: Given, selection: Selection, table: Table, arguments: Namespace) -> Given:
    """Coded as the training rows are. Without classes it has points to predict, but no rows."""
    known = training.rows
    try:
        *features, label = _same_columns(training.table, selection, table, arguments)
        table = with_categories(table, list(compress(features, known.levels)))
        if label is None:
            table = with_blank_classes(table)
        chosen = select(table, features, label or table.columns[-1].name)
        for j, levels in zip(chosen.features, known.levels, strict=True):
            if table.columns[j].numbers is None and not levels:
                raise InputError(f"{titled(table.columns[j].name)} holds text, not numbers.")
    except InputError as error:
        raise InputError(f"Test file: {error}") from error

    points, notes = _points(table, chosen), []
    for j, (name, levels) in enumerate(zip(known.feature_names, known.levels, strict=True)):
        if levels:
            own = feature_values(table.columns[chosen.features[j]])[1]
            codes = np.array(level_places(levels, own))
            points[:, j] = codes[points[:, j].astype(int)]
            notes += unseen_level_notes(name, list(compress(own, codes < 0)))
    classes = table.columns[chosen.label].levels
    if not (classes and classes.names):
        notes.append("It has no classes, so its rows are predicted and not scored.")
        rows = replace(known, points=points[:0], labels=known.labels[:0], notes=tuple(notes))
        return Given(table, rows, points)
    rows = _same_classes(known, labelled_rows(table, chosen), table.name)
    used = np.isfinite(points).all(axis=1) & (classes.codes >= 0)
    return Given(table, replace(rows, points=points[used], notes=(*rows.notes, *notes)), points)


def _scene_table(scene: Scene) -> Table:
    """The rows that the window fits."""
    if not scene.points.count:
        if scene.view.workspace == "words":
            raise InputError("This scene holds documents, not points. Use pgm-explorer words.")
        raise InputError("This scene has no points to fit.")
    return table_of_scene(replace(scene, points=scene.points.without(lambda rows: rows.held_out)))


def _split(table: Table, reference: str, value: str) -> tuple[Table, Table]:
    """The other rows, and those with this value. The column is then no feature by default."""
    at = table.find(reference)
    column = table.columns[at]
    values, levels = feature_values(column)
    chosen = values == (level_places(levels, [value])[0] if levels else typed_number(value))
    if not chosen.any():
        known = levels or [f"{each:.15g}" for each in np.unique(values[~np.isnan(values)])]
        raise no_such_value(column.name, value, known)
    if chosen.all():
        raise InputError(f"Every row has {value} in {column.name}, which leaves none to train on.")
    columns = (*table.columns[:at], replace(column, identifier=True), *table.columns[at + 1 :])
    table = replace(table, columns=columns)
    return table.part(~chosen), table.part(chosen)


def _check_size(d: int, n_classes: int) -> None:
    most = min(MAX_FEATURES, isqrt(MAX_COVARIANCE_NUMBERS // n_classes))
    if d > most:
        classes = f" with {n_classes} classes" if most < MAX_FEATURES else ""
        raise InputError(
            f"A fit{classes} takes at most {most:,} features, not {d:,}. "
            "Name fewer with --features."
        )


def _test_table(training: Table, arguments: Namespace) -> Table:
    path, options = arguments.test, read_options(arguments, arguments.test)
    with shown_progress(f"Reading {path.name}") as progress:
        if is_scene_file(path):
            return table_of_scene(read_scene(path, progress))
        grid = read_grid(path, options, part(progress, 0, 0.5))
        return table_of_grid(grid, part(progress, 0.5, 1), training.options.decimal)


def _same_columns(
    training: Table, chosen: Selection, test: Table, arguments: Namespace
) -> list[Any]:
    """References to the features, and last to the class, or None if the test file lacks it.

    They go by name where both files have names, and otherwise by place.
    """
    places, width = [*chosen.features, chosen.label], len(test.columns)
    names = [training.columns[j].name for j in places]
    numbers = [str(j + 1) for j in places]
    if False not in (training.options.header, test.options.header):
        own = {column.name.casefold() for column in test.columns}
        by_number = arguments.features == numbers[:-1] and arguments.label in (None, numbers[-1])
        if (
            not own >= {name.casefold() for name in names}
            and by_number
            and width == len(training.columns)
        ):
            return numbers
        return [*names[:-1], names[-1] if names[-1].casefold() in own else None]
    if width == len(training.columns):
        return numbers
    if width == len(training.columns) - 1 and (
        width != len(places) or guess_label(test, ()) is None
    ):
        return [*(str(j + (j < chosen.label)) for j in chosen.features), None]
    if width == len(places):
        return [str(sorted(places).index(j) + 1) for j in places]
    raise InputError(
        f"{test.name} has {counted(width, 'column')} and {training.name} has "
        f"{len(training.columns)}. With no header they must be the same."
    )


def _same_classes(training: LabelledRows, test: LabelledRows, source: str) -> LabelledRows:
    """With the test classes numbered as in training."""
    names = training.class_names
    keys = [class_key(name) for name in names]
    indices, notes, unseen = [], list(test.notes), []
    for name in test.class_names:
        key = class_key(name.removesuffix("."))  # C4.5's files end each row with a full stop
        if name in names:
            indices.append(names.index(name))
        elif keys.count(key) == 1:
            indices.append(keys.index(key))
            notes.append(f"The class {name} is taken to be {names[indices[-1]]}.")
        else:
            unseen.append(name)
    if unseen:
        raise InputError(f"{source} has a class that the training rows lack: {listed(unseen)}.")
    labels = np.array(indices)[test.labels]
    return replace(test, labels=labels, class_names=names, notes=tuple(notes))
