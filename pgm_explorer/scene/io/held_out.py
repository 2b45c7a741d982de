"""Test sets that the user gives: the rows that have some value in a column."""

from collections.abc import Sequence

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated, typed_number
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.formulas.syntax import quoted_name, quoted_text
from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.data.computed import FormulaInputs, typed_levels
from pgm_explorer.scene.edits.errors import without_test_set
from pgm_explorer.scene.edits.formulas import set_test_rows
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
    scene: Scene,
    conditions: Sequence[tuple[str, str]],
    progress: Progress = unwatched,
    formulas: Sequence[str] = (),
) -> Scene:
    """Hold out the rows that have any of these values in these columns, or meet any formula."""
    scene = without_test_set(scene)
    for formula in formulas:  # alone first, so that a message names a place in what was typed
        FormulaInputs(scene.dataset, None).is_true(formula)
    tests = [*(_comparison(scene, name, value) for name, value in conditions), *formulas]
    scene = set_test_rows(scene, " or ".join(tests), progress)
    # The training rows lack those values, so the columns are not among the default features.
    named = {scene.dataset.variable_names.index(name) for name, _ in conditions}
    unwanted = named - {*scene.axes.inputs, *scene.study.columns}
    kept = tuple(j for j in scene.study.chosen_columns if j not in unwanted)
    return scene if kept == scene.study.chosen_columns else scene.with_study(columns=kept)


def _comparison(scene: Scene, name: str, value: str) -> str:
    """Return the formula that is true where a column has this value, however it is spelled."""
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
    level = levels[int(code or 0)] if levels else f"{code!r}".removesuffix(".0")
    if level == MISSING:
        return f"is_missing({quoted_name(name)})"
    is_text = bool(typed_levels(np.empty(0), levels).levels)
    constant = quoted_text(level) if is_text else f"{typed_number(level)!r}".removesuffix(".0")
    return f"{quoted_name(name)} == {constant}"
