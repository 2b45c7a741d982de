"""Edits that use formulas: new columns, the filter and the test rows."""

from dataclasses import replace
from itertools import count

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import counted, isolated, shortened
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.formulas import parse, quoted_name
from pgm_explorer.scene.data.computed import FormulaInputs
from pgm_explorer.scene.data.dataset import Variable
from pgm_explorer.scene.edits.classes import remove_class
from pgm_explorer.scene.edits.columns import (
    checked_name,
    rename_column,
    swap_column,
    without_giveaways,
    zeros_as_missing,
)
from pgm_explorer.scene.edits.derived_axes import rederived
from pgm_explorer.scene.edits.errors import hold_out, set_test, without_test_set
from pgm_explorer.scene.edits.view import framed, set_axes
from pgm_explorer.scene.state import Scene


def set_column(
    scene: Scene, name: str, formula: str, old: str | None = None, progress: Progress = unwatched
) -> Scene:
    """Add a formula column, or give the formula column `old` this name and formula."""
    name, formula = checked_name(scene, name, old), _checked(scene, formula)
    dataset = scene.dataset
    if old is None:
        variable = Variable(name, formula=formula)
        dataset = dataset.with_new_variable(variable, lambda rows: np.full(len(rows), np.nan))
    elif old == dataset.class_column:
        dataset = replace(dataset, class_formula=formula)
    else:
        dataset = dataset.with_variable(dataset.variable_names.index(old), formula=formula)
    changed = scene.with_study(dataset=dataset).recomputed(progress)
    if old is None:
        return changed
    _require_rows(changed)
    if old == dataset.class_column:
        changed = without_giveaways(_without_empty_classes(changed))
    elif old in scene.plane.names:
        changed = set_axes(changed, replace(changed.axes, best=False))
    return rederived(rename_column(changed, old, name), progress)


def set_filter(scene: Scene, formula: str, progress: Progress = unwatched) -> Scene:
    """Keep only the rows where the formula is true. With no formula, all the rows come back."""
    filtered = scene.with_data(row_filter=_checked(scene, formula) if formula.strip() else "")
    # A random share is drawn again, from the rows that are left.
    _require_rows(filtered := set_test(filtered, progress))
    return framed(rederived(filtered, progress))


def _require_rows(scene: Scene) -> None:
    if scene.dataset.row_filter and not scene.points.kept_count:
        raise InputError("The filter is true for no row, so it would leave nothing to fit.")
    if scene.points.count and not any((b.kept & ~b.held_out).any() for b in scene.points.blocks):
        raise InputError("That would leave only test rows, and none to train on.")


def set_test_rows(scene: Scene, formula: str, progress: Progress = unwatched) -> Scene:
    """Hold out the rows where the formula is true. With no formula, there is no test set."""
    scene = without_test_set(scene)
    if not formula.strip():
        return scene
    formula, inputs = _checked(scene, formula), FormulaInputs(scene.dataset, None)
    held = np.zeros(scene.points.next_id, bool)
    held[inputs.ids] = inputs.is_true(formula)
    if not any((held[block.ids] & block.kept).any() for block in scene.points.blocks):
        raise InputError(
            f"{isolated(shortened(formula))} is true for no row, so nothing would be tested."
        )
    return hold_out(scene, lambda rows: held[rows.ids], formula, progress).with_split(
        test_where=formula
    )


def with_logarithm(scene: Scene, name: str) -> tuple[Scene, str]:
    """Return the scene with a column of the logarithm of another, and that column's name."""
    values = FormulaInputs(scene.dataset, None)(name)
    if values and (low := int((values.numbers <= 0).sum())):
        raise InputError(
            f"A logarithm needs numbers above 0, but {isolated(name)} is 0 or less in "
            f"{counted(low, 'row')}. Make a new column such as ln(1 + {quoted_name(name)})."
        )
    return with_formula(scene, f"ln {name}", logarithm_of(name))


def with_median_split(scene: Scene, name: str) -> tuple[Scene, str]:
    return with_formula(scene, f"{name}01", f"{quoted_name(name)} > median({quoted_name(name)})")


def with_zeros_missing(scene: Scene, name: str) -> tuple[Scene, str]:
    """Add a copy of a column in which 0 is missing, and use it in place of the column."""
    scene, new = with_formula(scene, f"{name} (0 missing)", zeros_as_missing(name))
    scene = swap_column(scene, name, new)
    # The original is no longer offered as a feature, or the two would be fitted together.
    dataset = scene.dataset.with_variable(scene.dataset.variable_names.index(name), identifier=True)
    return rederived(scene.with_study(dataset=dataset)), new


def with_formula(scene: Scene, name: str, formula: str) -> tuple[Scene, str]:
    """Return the scene with a column of this formula, and its name. An existing one is reused."""
    for variable in scene.dataset.variables:
        if variable.formula == formula:
            return scene, variable.name
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    name = next(name for name in names if name not in scene.dataset.names_in_file_order)
    return set_column(scene, name, formula), name


def logarithm_of(name: str) -> str:
    return f"ln({quoted_name(name)})"


def _checked(scene: Scene, formula: str) -> str:
    """Return a typed formula, after the checks that the data may later cease to pass."""
    if not scene.points.count:
        raise InputError("A formula needs rows to work on. Open a table or place some points.")
    parse(formula).check_levels(FormulaInputs(scene.dataset, None))
    return formula.rstrip()


def _without_empty_classes(scene: Scene) -> Scene:
    used = {label for block in scene.points.blocks for label in np.unique(block.labels).tolist()}
    for label in reversed(range(len(scene.classes))):
        if label not in used and len(scene.classes) > 1:
            scene = remove_class(scene, label)
    return scene
