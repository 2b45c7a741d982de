"""The training and test rows of the `fit` command."""

from argparse import Namespace
from dataclasses import replace
from math import isqrt

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, listed
from pgm_explorer.base.progress import part
from pgm_explorer.cli.sources import read_options, shown_progress
from pgm_explorer.scene.io.tables import table_of_scene
from pgm_explorer.scene.scenefile import is_scene_file, read_scene
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.columns.labels import class_key
from pgm_explorer.tables.raw.grid import read_grid
from pgm_explorer.tables.reading import read_table, table_of_grid
from pgm_explorer.tables.selection import LabelledRows, Selection, labelled_rows, select
from pgm_explorer.tables.table import Table

MAX_FEATURES = 1000
MAX_COVARIANCE_NUMBERS = 10_000_000  # K·d², of which a fit holds several arrays


def given_rows(
    scene: Scene | None, arguments: Namespace
) -> tuple[LabelledRows, LabelledRows | None]:
    """The training rows, and the test rows if there are any."""
    if scene:
        table = _scene_table(scene)
        selection = select(table, arguments.features or scene.axis_names, scene.label_name)
    else:
        with shown_progress(arguments.source) as progress:
            options = read_options(arguments, arguments.source)
            table = read_table(arguments.source, options, progress)
        selection = select(table, arguments.features, arguments.label)
    rows = labelled_rows(table, selection)
    _check_size(len(rows.feature_names), len(rows.class_names))
    if not arguments.test:
        return rows, None
    other = _test_table(table, arguments)
    test = labelled_rows(other, _same_columns(table, selection, other, arguments))
    return rows, _same_classes(rows, test, other.name)


def _scene_table(scene: Scene) -> Table:
    """The rows that the window fits."""
    if not scene.points.count:
        if scene.view.workspace == "words":
            raise InputError("This scene holds documents, not points. Use pgm-explorer words.")
        raise InputError("This scene has no points to fit.")
    return table_of_scene(replace(scene, points=scene.points.without(lambda rows: rows.held_out)))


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
    with shown_progress(path) as progress:
        if is_scene_file(path):
            return table_of_scene(read_scene(path, progress))
        grid = read_grid(path, options, part(progress, 0, 0.5))
        return table_of_grid(grid, part(progress, 0.5, 1), training.options.decimal)


def _same_columns(
    training: Table, chosen: Selection, test: Table, arguments: Namespace
) -> Selection:
    """By name where both files have names, and otherwise by place."""
    places = [*chosen.features, chosen.label]
    references = [training.columns[j].name for j in places]
    numbers = [str(j + 1) for j in places]
    if False in (training.options.header, test.options.header):
        if len(test.columns) == len(training.columns):
            references = numbers
        elif len(test.columns) == len(places):
            references = [str(sorted(places).index(j) + 1) for j in places]
        else:
            raise InputError(
                f"{test.name} has {counted(len(test.columns), 'column')} and {training.name} has "
                f"{len(training.columns)}. With no header they must be the same."
            )
    elif not {column.name for column in test.columns}.issuperset(references):
        by_number = arguments.features == numbers[:-1] and arguments.label in (None, numbers[-1])
        if by_number and len(test.columns) == len(training.columns):
            references = numbers
    try:
        return select(test, references[:-1], references[-1])
    except InputError as error:
        raise InputError(f"Test file: {error}") from error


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
