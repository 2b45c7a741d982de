"""Test sets that the user gives: the rows with some value, or those of a second file."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, isolated, listed, typed_number
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.edits.errors import hold_out, set_errors, set_test, without_test_set
from pgm_explorer.scene.edits.rows import with_levels
from pgm_explorer.scene.edits.view import framed
from pgm_explorer.scene.io.tables import table_of_scene
from pgm_explorer.scene.points import UNLABELLED
from pgm_explorer.scene.scenefile import is_scene_file, read_scene
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.columns.categories import (
    feature_values,
    level_places,
    no_such_value,
    unseen_level_notes,
)
from pgm_explorer.tables.header_words import names_split
from pgm_explorer.tables.options import ReadOptions
from pgm_explorer.tables.reading import read_table
from pgm_explorer.tables.table import Column, Table, find_column, too_many_classes

_MOST_VALUES = 200
_TRUE = {"1", "t", "true", "y", "yes"}


def column_values(scene: Scene, column: int) -> list[str]:
    """Those by which rows can be chosen. Of a column with very many, only the first."""
    if levels := scene.variables[column].levels:
        return [level for level in levels if level != MISSING]
    parts = [np.unique(rows.values[:, column])[:_MOST_VALUES] for rows in scene.points.chunks()]
    values = np.unique(np.concatenate([np.empty(0), *parts]))[:_MOST_VALUES]
    return [f"{value:.15g}" for value in values[~np.isnan(values)].tolist()]


def flagged_split(scene: Scene) -> tuple[str, str] | None:
    """A column that says which rows are for testing, and its value in those."""
    for j, variable in enumerate(scene.variables):
        if variable.identifier and (variable.levels or names_split(variable.name)):
            values, for_training = column_values(scene, j), "train" in variable.name.lower()
            tests = [value for value in values if value.lower().startswith("test")]
            if len(values) == 2 and names_split(variable.name):
                tests += [value for value in values if (value.lower() in _TRUE) != for_training]
            if tests and len(values) > 1:
                return variable.name, tests[0]
    return None


def hold_out_where(
    scene: Scene, reference: str, value: str, progress: Progress = unwatched
) -> Scene:
    names = [variable.name for variable in scene.variables]
    name = scene.column_names[find_column(scene.column_names, reference, "The table")]
    if name not in names:
        raise InputError(f"The rows cannot be chosen by {name}.")
    column = names.index(name)
    levels, wanted = scene.variables[column].levels, typed_number(value)
    if levels:
        (wanted,) = level_places(levels, [value])
    if not any((rows.values[:, column] == wanted).any() for rows in scene.points.chunks()):
        raise no_such_value(name, value, column_values(scene, column))
    said = f"{isolated(name)} = {isolated(value)}"
    scene = hold_out(
        without_test_set(scene), lambda rows: rows.values[:, column] == wanted, said, progress
    )
    # Among the training rows the column lacks that value, so it must not be a feature.
    if column in scene.axes.columns:
        return scene
    kept = tuple(j for j in scene.used_columns if j != column)
    return replace(scene, columns=kept) if kept != scene.used_columns else scene


def with_test_file(
    scene: Scene, path: Path, options: ReadOptions, progress: Progress = unwatched
) -> tuple[Scene, list[str]]:
    """Its columns are found by name, or by place if it has no header. It may lack the classes."""
    scene = set_test(without_test_set(scene), test="training")
    table = (
        table_of_scene(read_scene(path))
        if is_scene_file(path)
        else read_table(path, options, progress)
    )
    found = _matched(scene, table)
    needed = scene.axes.projection.columns if scene.axes.projection else scene.axes.columns
    if lacking := [scene.variables[j].name for j in needed if scene.variables[j].name not in found]:
        raise InputError(f"{table.name} has no column {listed(lacking)}.")

    values, notes = np.full((len(table.lines), scene.points.width), np.nan), list(table.notes)
    for j, variable in enumerate(scene.variables):
        if (column := found.get(variable.name)) is None:
            continue
        if variable.levels and (column.levels or column.numbers is None):
            codes, own = feature_values(replace(column, numbers=None))
            new = [
                level
                for level, place in zip(own, level_places(variable.levels, own), strict=True)
                if place < 0
            ]
            scene = with_levels(scene, j, new)
            values[:, j] = np.array(level_places(scene.variables[j].levels, own))[codes.astype(int)]
            if variable.name != scene.label_name:
                notes += unseen_level_notes(variable.name, new)
        elif column.numbers is not None and not variable.levels:
            values[:, j] = column.numbers
    if np.isnan(values[:, needed]).any(axis=1).all():
        raise InputError(
            f"No row of {table.name} has a value in each of {listed(scene.feature_names)}."
        )

    first, labels = scene.points.next_id, _labels(scene, found.get(scene.label_name), table)
    scene = set_errors(
        replace(scene, points=scene.points.added(values, labels)),
        test_ids=(first, first + len(labels)),
    )
    by_name = {column.name.casefold(): column.cells for column in table.columns}
    texts = (own.with_cells(first, by_name.get(own.name.casefold()) or ()) for own in scene.texts)
    scene = hold_out(replace(scene, texts=tuple(texts)), lambda rows: rows.ids >= first, table.name)
    unscored = (labels == UNLABELLED).all()
    said = f"{table.name} gives {counted(len(labels), 'test row')}"
    return framed(scene), [
        said + ", which have no classes and are only predicted" * bool(unscored) + ".",
        *notes,
    ]


def _matched(scene: Scene, table: Table) -> dict[str, Column]:
    by_name = {column.name.casefold(): column for column in table.columns}
    found = {
        name: by_name[name.casefold()] for name in scene.column_names if name.casefold() in by_name
    }
    if table.options.header is False and not found:
        names = [v.name for v in scene.variables if v.name != scene.label_name and not v.levels]
        if len(table.columns) - len(names) in (0, 1):
            return dict(zip([*names, scene.label_name], table.columns, strict=False))
    return found


def _labels(scene: Scene, column: Column | None, table: Table) -> Integers:
    if column is None:
        return np.full(len(table.lines), UNLABELLED)
    if column.levels is None:
        raise too_many_classes(column.name)
    places = level_places(scene.class_names, column.levels.names)
    if unseen := [
        name for name, place in zip(column.levels.names, places, strict=True) if place < 0
    ]:
        raise InputError(f"{table.name} has a class that the training rows lack: {listed(unseen)}.")
    return np.array([*places, UNLABELLED])[column.levels.codes]
