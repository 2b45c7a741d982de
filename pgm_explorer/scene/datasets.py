"""A scene's training points, in the form that folds and splits take."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.evaluation.dataset import Dataset
from pgm_explorer.models.projections import learn_plane
from pgm_explorer.scene.points import Rows
from pgm_explorer.scene.state import Scene


def plotted_dataset(scene: Scene) -> Dataset:
    """The points in the panes. If the data chose the axes, each training set chooses again."""
    axes, names = scene.axes, scene.axis_names
    if axes.kind is None:
        rows = _training_rows(scene, (axes.x, axes.y), (axes.x, axes.y))
        return Dataset(rows.values, rows.labels, scene.class_names, names, scene.drawn)
    if axes.projection:
        rows = _training_rows(scene, axes.projection.columns, axes.projection.columns)
    else:
        rows = _training_rows(scene, scene.features, (axes.x, axes.y))
    reduction = partial(learn_plane, axes.kind)
    return Dataset(rows.values, rows.labels, scene.class_names, names, scene.drawn, reduction)


def whole_dataset(scene: Scene, progress: Progress) -> Dataset:
    """The points that have a value in every column."""
    rows = _training_rows(scene, scene.features, scene.features, progress)
    names = [scene.variables[j].name for j in scene.features]
    return Dataset(rows.values, rows.labels, scene.class_names, names, scene.drawn)


def _training_rows(
    scene: Scene, columns: Sequence[int], needed: Sequence[int], progress: Progress = unwatched
) -> Rows:
    """These columns of the training rows that have a value in each of the `needed`."""

    def usable(rows: Rows) -> Rows:
        complete = ~np.isnan(rows.values.take(needed, axis=1)).any(axis=1)
        return replace(rows, values=rows.values.take(columns, axis=1))[rows.trained_on & complete]

    return Rows.joined([usable(chunk) for chunk in scene.points.chunks(progress)], len(columns))
