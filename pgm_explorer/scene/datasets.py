"""A scene's training points, in the form that folds and splits take."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.models.evaluation.dataset import Dataset
from pgm_explorer.models.fit import Training
from pgm_explorer.models.projections import learn_plane
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.points import Rows
from pgm_explorer.scene.state import Scene


def plotted_dataset(scene: Scene) -> Dataset:
    """The points in the panes. If the data chose the axes, each training set chooses again."""
    axes, names = scene.axes, (scene.class_names, scene.feature_names)
    if axes.kind is None:
        return Dataset(*scene.points.training_plane(axes), *names, scene.drawn, scene.axis_levels)
    if axes.projection:
        rows = _training_rows(scene, axes.projection.columns, axes.projection.columns)
    else:
        rows = _training_rows(scene, scene.features, (axes.x, axes.y))
    return Dataset(
        rows.values, rows.labels, *names, scene.drawn, (), partial(learn_plane, axes.kind)
    )


def whole_dataset(analysis: Analysis) -> Dataset:
    """The scene's `used_columns`, for the points that have a value in each."""
    scene = analysis.scene

    def compute() -> Dataset:
        columns = scene.used_columns
        rows = _training_rows(scene, columns, columns, part(analysis.progress, 0, 0))
        names = [scene.variables[j].name for j in columns]
        levels = [scene.variables[j].levels for j in columns]
        return Dataset(rows.values, rows.labels, scene.class_names, names, scene.drawn, levels)

    return analysis.cached("whole dataset", whole_inputs(scene), compute)


def whole_training(analysis: Analysis) -> Training | None:
    """None while it is pending."""

    def compute(worker: Analysis) -> Training:
        data = whole_dataset(worker)
        return data.training(data.points, data.labels)

    scene = analysis.scene
    slow = scene.large or len(scene.used_columns) > 50
    return analysis.deferred("whole training", whole_inputs(scene), compute, slow=slow)


def whole_inputs(scene: Scene) -> object:
    return scene.points, scene.variables, scene.used_columns, scene.class_names, scene.drawn


def _training_rows(
    scene: Scene, columns: Sequence[int], needed: Sequence[int], progress: Progress = unwatched
) -> Rows:
    """These columns of the training rows that have a value in each of the `needed`."""

    def usable(rows: Rows) -> Rows:
        complete = ~np.isnan(rows.values.take(needed, axis=1)).any(axis=1)
        return replace(rows, values=rows.values.take(columns, axis=1))[rows.trained_on & complete]

    return Rows.joined([usable(chunk) for chunk in scene.points.chunks(progress)], len(columns))
