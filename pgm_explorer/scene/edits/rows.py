"""Edits of whole rows, and of single cells. Rows are named by their ascending ids."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated, require_unambiguous, shortened, typed_number
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.coding import MISSING
from pgm_explorer.scene.data.points import UNLABELLED, Rows
from pgm_explorer.scene.edits.classes import add_class, rename_class
from pgm_explorer.scene.edits.derived_axes import rederived
from pgm_explorer.scene.edits.errors import hold_out
from pgm_explorer.scene.state import Scene


def add_row(scene: Scene, label: int) -> Scene:
    scene, values = blank_rows(scene, 1)
    return scene.with_data(points=scene.points.added(values, np.array([label])))


def blank_rows(scene: Scene, count: int) -> tuple[Scene, Floats]:
    """Return the scene with a missing level in every category, and rows of missing values."""
    values = np.full((count, scene.points.width), np.nan)
    for j, variable in enumerate(scene.dataset.variables):
        if variable.levels:
            scene = scene if MISSING in variable.levels else with_levels(scene, j, [MISSING])
            values[:, j] = len(scene.dataset.variables[j].levels) - 1
    return scene, values


def delete_rows(scene: Scene, ids: Integers, progress: Progress = unwatched) -> Scene:
    return scene.with_data(points=scene.points.without(lambda rows: _among(rows, ids), progress))


def label_rows(scene: Scene, ids: Integers, label: int) -> Scene:
    _require_typed(scene, scene.dataset.class_column)

    def labelled(rows: Rows) -> Rows:
        return replace(rows, labels=np.where(_among(rows, ids), label, rows.labels).astype(np.int8))

    if (scene.points.take(ids).labels == label).all():
        return scene
    return rederived(scene.with_data(points=scene.points.rewritten(labelled)))


def toggle_held_out(scene: Scene, ids: Integers, progress: Progress = unwatched) -> Scene:
    """Add rows to the test set, or return them to training if all of them are already in it."""
    held = not scene.points.take(ids).held_out.all()
    return hold_out(
        scene,
        lambda rows: np.where(_among(rows, ids), held, rows.held_out),
        "chosen rows",
        progress,
    )


def type_value(scene: Scene, point: int, column: int, text: str) -> Scene:
    """Set a cell from typed text. A blank is a missing value, and a category accepts new levels."""
    _require_typed(scene, scene.dataset.variable_names[column])
    for j, spellings in enumerate(scene.dataset.texts):
        if spellings.name == scene.dataset.variables[column].name:
            scene = type_text(scene, point, j, "")
    variable, text = scene.dataset.variables[column], " ".join(text.split())
    if variable.levels:
        level = next((name for name in variable.levels if name.casefold() == text.casefold()), text)
        scene = with_levels(scene, column, [level])
        value: float | None = scene.dataset.variables[column].levels.index(level)
    else:
        require_unambiguous(text)
        value = typed_number(text) if text else np.nan
    if value is None:
        raise InputError(f"{isolated(variable.name)} needs a number, or nothing for a missing one.")
    return scene.with_data(points=scene.points.with_value(point, column, value))


def type_class(scene: Scene, point: int, text: str) -> Scene:
    """Set a row's class from typed text. A blank means no class, and a new name adds a class."""
    name = " ".join(text.split())
    if name and name not in scene.class_names:
        scene = rename_class(add_class(scene), len(scene.classes), name)
    return label_rows(
        scene, np.array([point]), scene.class_names.index(name) if name else UNLABELLED
    )


def type_text(scene: Scene, point: int, column: int, text: str) -> Scene:
    texts = list(scene.dataset.texts)
    texts[column] = texts[column].with_cells(point, [text])
    return scene.with_data(texts=tuple(texts))


def _among(rows: Rows, ids: Integers) -> Flags:
    first, last = np.searchsorted(ids, [rows.ids[0], rows.ids[-1] + 1])
    return np.isin(rows.ids, ids[first:last])


def with_levels(scene: Scene, column: int, added: Sequence[str]) -> Scene:
    return scene.with_study(dataset=scene.dataset.with_more_levels(column, added))


def _require_typed(scene: Scene, name: str) -> None:
    if formula := scene.dataset.formulas.get(name):
        raise InputError(
            f"{isolated(name)} is computed as {isolated(shortened(formula))}. "
            "Change the columns that it reads, or right-click its heading to edit the formula."
        )
