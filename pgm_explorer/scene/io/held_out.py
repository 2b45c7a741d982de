"""Test sets that the user gives: the rows that have some value in a column."""

from collections.abc import Sequence

import numpy as np

from pgm_explorer.base.arrays import Flags
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated, typed_number
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.data.points import Rows
from pgm_explorer.scene.edits.errors import hold_out, without_test_set
from pgm_explorer.scene.state import Scene
from pgm_explorer.tables.columns.categories import (
    level_places,
    no_such_value,
)
from pgm_explorer.tables.header_words import names_split

_MOST_VALUES = 200
_TRUE = {"1", "t", "true", "y", "yes"}


def column_values(scene: Scene, column: int) -> list[str]:
    """Return the values by which rows can be chosen. Of very many, return only the smallest."""
    if levels := scene.dataset.variables[column].levels:
        return [level for level in levels if level != MISSING]
    values = scene.points.distinct_values(column, _MOST_VALUES)
    return [f"{value:.15g}" for value in values.tolist()]


def flagged_split(scene: Scene) -> tuple[str, str] | None:
    """Return the name of a column that marks test rows and its value in them, if there is one."""
    for j, variable in enumerate(scene.dataset.variables):
        if variable.identifier and (variable.levels or names_split(variable.name)):
            values, for_training = column_values(scene, j), "train" in variable.name.lower()
            tests = [value for value in values if value.lower().startswith("test")]
            if len(values) == 2 and names_split(variable.name):
                tests += [value for value in values if (value.lower() in _TRUE) != for_training]
            if tests and len(values) > 1:
                return variable.name, tests[0]
    return None


def hold_out_where(
    scene: Scene, conditions: Sequence[tuple[str, str]], progress: Progress = unwatched
) -> Scene:
    """Make a test set of the rows that meet any condition: a column's name and a value."""
    scene = without_test_set(scene)
    wanted = [_coded(scene, name, value) for name, value in conditions]

    def chosen(rows: Rows) -> Flags:
        return np.any([rows.values[:, column] == value for column, value in wanted], axis=0)

    description = " or ".join(f"{isolated(name)} = {isolated(value)}" for name, value in conditions)
    scene = hold_out(scene, chosen, description, progress)
    # The training rows lack those values, so the columns are not among the default features.
    unwanted = {column for column, _ in wanted} - {*scene.axes.inputs, *scene.study.columns}
    kept = tuple(j for j in scene.study.chosen_columns if j not in unwanted)
    return scene if kept == scene.study.chosen_columns else scene.with_study(columns=kept)


def _coded(scene: Scene, name: str, value: str) -> tuple[int, float | None]:
    """Return a column's index, and the number that stands for this value in it."""
    if name not in scene.dataset.variable_names:
        raise InputError(
            f"The test rows cannot be chosen by {isolated(name)}. "
            "Use a column of numbers or a category, other than the class column."
        )
    column = scene.dataset.variable_names.index(name)
    levels = scene.dataset.variables[column].levels
    code = level_places(levels, [value])[0] if levels else typed_number(value)
    if not any((rows.values[:, column] == code).any() for rows in scene.points.chunks()):
        raise no_such_value(name, value, column_values(scene, column))
    return column, code
