"""Bringing a scene of an older format up to date."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.data.classes import ClassInfo
from pgm_explorer.scene.data.dataset import Dataset, Origin, Variable
from pgm_explorer.scene.data.points import UNLABELLED, Rows
from pgm_explorer.scene.edits.columns import column_as_classes, without_variable
from pgm_explorer.scene.edits.formulas import logarithm_of
from pgm_explorer.scene.state import Scene


@dataclass(frozen=True, eq=False)
class Grouping:
    """In formats 1 and 2, a second copy of a column that could give the classes."""

    name: str
    classes: tuple[ClassInfo, ...]
    labels: Integers  # by point id; a later point has no class here
    suggested: bool = False  # it was a close second in the guess of the class column


def json_to_version_2(scene: Any) -> None:
    """Update the JSON of format 1 in place. It has not been checked, so it may be anything."""
    if not isinstance(scene, dict):
        return
    study = scene.setdefault("study", {})
    if not isinstance(study, dict):
        return
    study["positive"] = 0  # the first class was the positive one, whatever its name
    # Only its names said whether a projection was Fisher's.
    for axes in (scene.get("axes"), study.get("placed_on")):
        match axes:
            case {"projection": {"names": [str(name), *_]} as projection}:
                projection["kind"] = "fisher" if name.startswith("Fisher axis") else "pca"


def pop_logarithms(scene: Any) -> list[object]:
    """Remove the `logarithms` of the axes, the probe and each note from unchecked JSON."""

    def member(holder: Any, key: str) -> Any:
        return holder.get(key) if isinstance(holder, dict) else None

    notes = member(scene, "annotations")
    all_axes = [member(scene, "axes"), member(member(scene, "study"), "placed_on")]
    all_axes += [member(note, "axes") for note in notes] if isinstance(notes, list) else []
    return [axes.pop("logarithms", None) if isinstance(axes, dict) else None for axes in all_axes]


def with_logarithm_columns(scene: Scene, logarithms: Sequence[object]) -> Scene:
    """Give each logarithmic axis of format 2 a formula column."""
    all_axes = [scene.axes, scene.probe.placed_on, *(note.axes for note in scene.annotations)]
    dataset = scene.dataset
    for place, (axes, flags) in enumerate(zip(all_axes, logarithms, strict=False)):
        columns = [axes.x, axes.y]
        logged = flags if isinstance(flags, list) and not axes.projection else []
        for axis, (column, is_logged) in enumerate(zip(axes.columns, logged, strict=False)):
            numeric = 0 <= column < scene.points.width and not dataset.variables[column].levels
            if numeric and is_logged is True:
                dataset, columns[axis] = _logarithm_column(dataset, dataset.variable_names[column])
        all_axes[place] = replace(
            axes, x=columns[0], y=columns[1], best=axes.best and columns == [axes.x, axes.y]
        )
    notes = (
        replace(note, axes=axes) for note, axes in zip(scene.annotations, all_axes[2:], strict=True)
    )
    scene = replace(
        scene, probe=replace(scene.probe, placed_on=all_axes[1]), annotations=tuple(notes)
    )
    return scene.with_study(dataset=dataset, axes=all_axes[0])


def _logarithm_column(dataset: Dataset, source: str) -> tuple[Dataset, int]:
    formulas, name = [variable.formula for variable in dataset.variables], f"ln {source}"
    if (formula := logarithm_of(source)) in formulas:
        return dataset, formulas.index(formula)
    while name in dataset.names_in_file_order:
        name += "′"
    # It is no default feature, so that the fits to all columns stay as they were.
    variable = Variable(name, identifier=True, formula=formula)
    return dataset.with_new_variable(variable, lambda rows: np.zeros(len(rows))), len(formulas)


def to_version_3(scene: Scene, groupings: Sequence[Grouping]) -> Scene:
    """Store each column once. Where two copies have come to differ, both stay as columns."""
    dataset, label = scene.dataset, scene.dataset.class_column
    if not dataset.is_canvas:
        names = dict.fromkeys([*dataset.variable_names, label])
        dataset = replace(dataset, origin=Origin(tuple(names)))
    for grouping in groupings:
        dataset = _merged(dataset, grouping)
    scene = scene.with_study(dataset=dataset)
    if label not in dataset.variable_names:
        return scene

    column = dataset.variable_names.index(label)
    scene = scene.with_data(numeric_classes=not dataset.variables[column].levels)
    if any(column in axes.inputs for axes in (scene.axes, *(n.axes for n in scene.annotations))):
        copy = scene.dataset.with_variable(column, name=f"{label} (values)", identifier=True)
        return scene.with_study(dataset=copy)
    return without_variable(scene, column)


def _merged(dataset: Dataset, grouping: Grouping) -> Dataset:
    from pgm_explorer.tables.columns.categories import level_places

    names, name = [info.name for info in grouping.classes], grouping.name
    table = np.append(grouping.labels, UNLABELLED)

    def labels_of(rows: Rows) -> Integers:
        return table[np.minimum(rows.ids, len(grouping.labels))]

    def agrees(other_labels: Callable[[Rows], Integers]) -> bool:
        older = (rows[rows.ids < len(grouping.labels)] for rows in dataset.points.chunks())
        return all(np.array_equal(labels_of(rows), other_labels(rows)) for rows in older)

    text = next((text for text in dataset.texts if text.name == name), None)
    if name in dataset.variable_names:
        column = dataset.variable_names.index(name)
        merged = dataset.with_variable(column, can_be_class=True, classes=grouping.classes)
        with suppress(InputError):
            if agrees(column_as_classes(merged, column)[1]):
                return replace(merged, suggested_column=name) if grouping.suggested else merged
        name += " (classes)"
    elif text and agrees(lambda rows: np.array(level_places(names, text.cells(rows.ids)))):
        dataset = dataset.without_texts([name])
    elif text:
        name += " (classes)"

    variable = Variable(name, True, (*names, MISSING), can_be_class=True, classes=grouping.classes)
    dataset = dataset.with_new_variable(variable, lambda rows: labels_of(rows) % (len(names) + 1.0))
    return replace(dataset, suggested_column=name) if grouping.suggested else dataset
