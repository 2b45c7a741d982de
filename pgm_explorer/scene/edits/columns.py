"""Edits of whole columns: deleting one, and taking the classes from another."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated, listed, typed_number
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.formulas import quoted_name
from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.classes import ClassInfo, new_class
from pgm_explorer.scene.data.dataset import Dataset, Variable, names_read, renamed_in
from pgm_explorer.scene.data.points import UNLABELLED, Rows
from pgm_explorer.scene.data.renumbering import GONE, without_column_index
from pgm_explorer.scene.edits.derived_axes import rederived
from pgm_explorer.scene.edits.view import framed, set_axes
from pgm_explorer.scene.pipeline.study import Decision
from pgm_explorer.scene.pipeline.truth import has_truth, truth_axes
from pgm_explorer.scene.settings import ProbeSettings
from pgm_explorer.scene.state import Scene


def regroup(scene: Scene, name: str, progress: Progress = unwatched) -> Scene:
    """Make another column the class column. The current one becomes an ordinary column."""
    dataset = scene.dataset
    if name == dataset.class_column:
        return scene
    if name not in dataset.other_class_columns:
        raise InputError(
            f"{isolated(name)} cannot give the classes. A class column holds text or whole "
            f"numbers, with at most {MAX_CLASSES} different values."
        )
    column = dataset.variable_names.index(name)
    variable = dataset.variables[column]
    classes, labels_of = column_as_classes(dataset, column)
    dataset = dataset.with_new_variable(*_as_variable(dataset))
    suggested = "" if variable.formula else dataset.suggested_column  # the user is not guessing
    regrouped = replace(
        dataset,
        points=dataset.points.rewritten(lambda rows: replace(rows, labels=labels_of(rows))),
        classes=classes,
        class_column=name,
        numeric_classes=not variable.levels,
        class_formula=variable.formula,
        suggested_column=scene.dataset.class_column if suggested == name else suggested,
    )
    # The positive class, its threshold and the costs were chosen for the former classes.
    scene = scene.with_study(dataset=regrouped, decision=Decision(reject=scene.decision.reject))
    scene = without_variable(scene, column).recomputed()
    return rederived(without_giveaways(scene), progress)


def without_giveaways(scene: Scene) -> Scene:
    """Stop using as features the columns that merely restate a class that a formula makes."""
    dataset, axes = scene.dataset, scene.axes
    gone = {j for j, name in enumerate(dataset.variable_names) if name in dataset.giveaways}
    scene = scene.with_study(columns=tuple(j for j in scene.study.columns if j not in gone))
    if axes.projection or gone.isdisjoint(axes.columns) or not dataset.usable_columns:
        return scene
    x, y = (GONE if j in gone else j for j in (axes.x, axes.y))
    if x == y:
        x = dataset.usable_columns[0]
    return framed(scene.with_study(axes=_mended(replace(axes, x=x, y=y), dataset)))


def delete_column(scene: Scene, name: str, progress: Progress = unwatched) -> Scene:
    if name == scene.dataset.class_column:
        raise InputError("The class column cannot be deleted. Choose another class column first.")
    if readers := _readers_of(scene, name):
        raise InputError(f"{isolated(name)} is needed by {listed(readers)}. Change that first.")
    if name in names_read(scene.split.test_where):
        scene = scene.with_split(test_where="", test_set="chosen rows")  # they stay held out
    scene = scene.with_study(dataset=scene.dataset.without_texts([name]))
    if name not in scene.dataset.variable_names:
        return scene
    scene = _with_original(scene, name)
    column = scene.dataset.variable_names.index(name)
    rest = without_variable(scene, column)
    return rederived(rest, progress) if column in scene.axes.inputs and rest.axes.kind else rest


def zeros_as_missing(name: str) -> str:
    return f"where({quoted_name(name)} != 0, {quoted_name(name)}, missing)"


def swap_column(scene: Scene, old: str, new: str) -> Scene:
    """Use one column in place of another, on the axes and among the chosen columns."""
    before, after = map(scene.dataset.variable_names.index, (old, new))
    columns = tuple(dict.fromkeys(after if j == before else j for j in scene.study.columns))
    scene, axes = scene.with_study(columns=columns), scene.axes
    if axes.projection or before not in axes.columns:
        return scene
    x, y = (after if j == before else j for j in (axes.x, axes.y))
    return set_axes(scene, replace(axes, x=x, y=y, best=False))


def _with_original(scene: Scene, copy: str) -> Scene:
    """Use a column as a feature again, in place of its copy in which 0 is missing."""
    formula, names = scene.dataset.formulas.get(copy, ""), scene.dataset.variable_names
    for name in names_read(formula):
        if name in names and formula == zeros_as_missing(name):
            dataset = scene.dataset.with_variable(names.index(name), identifier=False)
            return swap_column(scene.with_study(dataset=dataset), copy, name)
    return scene


def _readers_of(scene: Scene, name: str) -> list[str]:
    formulas = {f"the column {column}": text for column, text in scene.dataset.formulas.items()}
    formulas["the filter"] = scene.dataset.row_filter
    return [reader for reader, text in formulas.items() if name in names_read(text)]


def rename_column(scene: Scene, old: str, new: str) -> Scene:
    """Rename a column, in every formula and on the axes of the true Gaussians too."""
    new = checked_name(scene, new, old)
    test_where = renamed_in(scene.split.test_where, old, new)
    if test_where != scene.split.test_where:
        scene = scene.with_split(test_where=test_where, test_set=test_where)
    if has_truth(scene.study):
        x, y = truth_axes(scene.study)
        scene = scene.with_study(truth_axes=(new if x == old else x, new if y == old else y))
    return scene.with_study(dataset=scene.dataset.renamed(old, new))


def checked_name(scene: Scene, name: str, present: str | None = None) -> str:
    if not (name := " ".join(name.split())):
        raise InputError("A column needs a name.")
    if name != present and name in scene.dataset.names_in_file_order:
        raise InputError(f"There is already a column named {isolated(name)}.")
    return name


def reorder_levels(scene: Scene, name: str, order: Sequence[str]) -> Scene:
    """Put a category's levels in this order. The missing level stays last."""
    column = scene.dataset.variable_names.index(name)
    before = scene.dataset.variables[column].levels
    levels = list(dict.fromkeys([*order, *before]))
    values = tuple(
        (
            j,
            float(levels.index(before[int(value)]))
            if j == column and 0 <= value < len(before)
            else value,
        )
        for j, value in scene.probe.values
    )
    scene = replace(scene, probe=replace(scene.probe, values=values))
    return scene.with_study(dataset=scene.dataset.with_levels(column, levels))


def without_variable(scene: Scene, column: int) -> Scene:
    """Remove a column of numbers or a category, and whatever was placed on it.

    If it is plotted, another column takes its place.
    """
    if len(scene.dataset.variables) == 1:
        raise InputError("The last column of features cannot be deleted.")
    plotted = column in scene.axes.inputs
    dataset = scene.dataset.without_variable(column)
    scene = without_column_index(scene.with_study(dataset=dataset), column)
    values = tuple(pair for pair in scene.probe.values if pair[0] != GONE)
    unknown = tuple(j for j in scene.probe.unknown if j != GONE)
    probe = replace(scene.probe, values=values, unknown=unknown)
    if GONE in probe.placed_on.inputs:
        scene = replace(scene, view=replace(scene.view, pinned=None))
        probe = ProbeSettings(values=values, unknown=unknown)
    notes = (note for note in scene.annotations if note.chart or GONE not in note.axes.inputs)
    scene = replace(
        scene,
        probe=replace(probe, placed_on=_mended(probe.placed_on, dataset)),
        annotations=tuple(replace(note, axes=_mended(note.axes, dataset)) for note in notes),
    )
    columns = tuple(j for j in scene.study.columns if j != GONE)
    scene = scene.with_study(columns=columns, axes=_mended(scene.axes, dataset))
    return framed(scene) if plotted else scene


def _mended(axes: Axes, dataset: Dataset) -> Axes:
    """Return the axes with a spare column in place of any that has been removed."""
    if (projection := axes.projection) and GONE in projection.columns:
        # These are not the axes that the other columns would give, so they must be found again.
        kept = [j != GONE for j in projection.columns]
        columns = tuple(compress(projection.columns, kept))
        centre, first, second = (
            tuple(compress(values, kept)) for values in (projection.centre, *projection.directions)
        )
        projection = replace(projection, columns=columns, centre=centre, directions=(first, second))
        axes = replace(axes, projection=projection)
    if GONE not in (axes.x, axes.y):
        return axes
    candidates = (*dataset.numeric_columns, *dataset.category_columns)
    other = max(axes.x, axes.y)
    spare = next((j for j in candidates if j != other), max(other, 0))
    x, y = (spare if j == GONE else j for j in (axes.x, axes.y))
    if GONE not in axes.inputs:
        return replace(axes, x=x, y=y)
    numeric = not dataset.variables[x].levels
    return Axes(
        x,
        y,
        best=axes.best and numeric and x != y and not dataset.variables[y].levels,
        one_feature=numeric and (axes.one_feature or x == y),
    )


def column_as_classes(
    dataset: Dataset, column: int
) -> tuple[tuple[ClassInfo, ...], Callable[[Rows], Integers]]:
    """Return the classes that a column gives, and a function that labels rows with them."""
    from pgm_explorer.tables.columns.categories import level_places
    from pgm_explorer.tables.columns.labels import in_class_order

    variable, values = dataset.variables[column], dataset.points.distinct_values(column)
    names = [variable.levels[int(v)] if variable.levels else f"{v:.15g}" for v in values.tolist()]
    if len({*names} - {MISSING}) > MAX_CLASSES:
        raise InputError(f"{isolated(variable.name)} has over {MAX_CLASSES} different values.")

    classes = list(variable.classes)
    remembered = level_places([info.key for info in classes], names)
    new = {name for name, place in zip(names, remembered, strict=True) if place < 0} - {MISSING}
    if len(classes) + len(new) > MAX_CLASSES:
        classes, new = [], {*names} - {MISSING}
    for name in in_class_order(new):
        classes.append(replace(new_class(classes, name), value=name if variable.formula else ""))
    if new or abs(sum(info.prior or 0 for info in classes) - 1) > 1e-9:
        classes = [replace(info, prior=None) for info in classes]
    labels = np.array([*level_places([info.key for info in classes], names), UNLABELLED], np.int8)
    # NaN sorts after every value, so a missing cell takes the last label.
    return (
        with_level_order(classes, variable.levels) or Dataset.classes,
        lambda rows: labels[values.searchsorted(rows.values[:, column])],
    )


def with_level_order(classes: Sequence[ClassInfo], levels: Sequence[str]) -> tuple[ClassInfo, ...]:
    """Record the order of `levels` in the classes, for when their column becomes a category."""
    from pgm_explorer.tables.columns.categories import in_level_order

    names = [info.key for info in classes]
    ordered = in_level_order(names, levels)
    is_default = ordered == in_level_order(names)
    return tuple(
        replace(info, level=None if is_default else ordered.index(info.key)) for info in classes
    )


def _as_variable(dataset: Dataset) -> tuple[Variable, Callable[[Rows], Floats]]:
    """Return the class column as an ordinary column, and a function that gives its values."""
    from pgm_explorer.tables.columns.categories import in_level_order

    variable = Variable(
        dataset.class_column,
        dataset.is_canvas,
        can_be_class=True,
        classes=dataset.classes,
        formula=dataset.class_formula,
    )
    numbers = [typed_number(info.key) for info in dataset.classes]
    if dataset.numeric_classes and None not in numbers and len({*numbers}) == len(numbers):
        values = np.array([*numbers, np.nan], float)
    else:
        unlabelled = any((block.labels == UNLABELLED).any() for block in dataset.points.blocks)
        placed = sorted((c.level, c.key) for c in dataset.classes if c.level is not None)
        keys = [info.key for info in dataset.classes]
        levels = in_level_order(keys, [key for _, key in placed])
        values = np.array([*map(levels.index, keys), len(levels)], float)
        variable = replace(variable, levels=(*levels, MISSING) if unlabelled else tuple(levels))
    return variable, lambda rows: values[rows.labels]


def without_deleted(scene: Scene) -> Scene:
    """Return the scene as it is saved, with no text left of the rows and columns that are gone."""
    before, dataset = (
        scene.dataset.variables,
        scene.dataset.without_deleted(scene.study.read_columns),
    )
    changed = {j for j, v in enumerate(dataset.variables) if v.levels != before[j].levels}

    def recoded(column: int, value: float) -> float:
        if column not in changed or not 0 <= value < len(before[column].levels):
            return value
        level, levels = before[column].levels[int(value)], dataset.variables[column].levels
        return float(levels.index(level) if level in levels else -1)

    values = tuple((column, recoded(column, value)) for column, value in scene.probe.values)
    # A note may name the point or the class that it was attached to.
    notes = tuple(note for note in scene.annotations if _has_anchor(note, scene))
    scene = replace(scene, probe=replace(scene.probe, values=values), annotations=notes)
    scene = scene.with_study(dataset=dataset)
    return framed(scene) if changed & {*scene.axes.inputs} else scene


def _has_anchor(note: Annotation, scene: Scene) -> bool:
    if note.mean is not None:
        return note.mean != GONE
    return note.point is None or len(scene.points.take(np.array([note.point]))) > 0


def without_personal_columns(scene: Scene, kept: Collection[str] = ()) -> tuple[Scene, list[str]]:
    """Delete the unused columns that are free text or may identify people, and name them."""
    dataset = scene.dataset
    used = {*scene.axes.inputs, *scene.study.columns}
    read = dataset.sources([*dataset.formulas, *names_read(dataset.row_filter)])
    read |= {*names_read(scene.split.test_where)} & {*dataset.variable_names}
    personal = {text.name for text in dataset.free_texts.values()} | {
        name
        for j, name in enumerate(dataset.variable_names)
        if j not in used and name not in kept and _may_identify(dataset, j)
    }
    names = [name for name in dataset.names_in_file_order if name in personal - read]
    for name in names:
        scene = delete_column(scene, name)
    return scene, names


def _may_identify(dataset: Dataset, column: int) -> bool:
    from pgm_explorer.tables.header_words import SPLIT_NAMES, names_person, names_split

    variable = dataset.variables[column]
    if not variable.identifier:
        return bool(variable.levels) and names_person(variable.name)
    # Train/test flags and one-hot codes are no features either, but they identify nobody.
    if names_split(variable.name):
        return False
    if variable.levels:
        return not {level.lower() for level in variable.levels} <= {*SPLIT_NAMES, MISSING}
    return not {*dataset.points.distinct_values(column, 3).tolist()} <= {0, 1}
