"""Edits of the EM experiment, and turning its clusters into classes."""

from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_CLASSES, MAX_MAGNITUDE
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.axes import as_pair
from pgm_explorer.scene.data.classes import CLUSTERS, ClassInfo, new_class
from pgm_explorer.scene.data.dataset import Variable
from pgm_explorer.scene.data.points import UNLABELLED, Rows
from pgm_explorer.scene.edits.columns import delete_column, regroup
from pgm_explorer.scene.edits.experiments import next_seed
from pgm_explorer.scene.experiments.em import EmPoints, EmRun, em_class, em_points, em_run, em_step
from pgm_explorer.scene.state import Scene


def set_em(scene: Scene, **changes: Any) -> Scene:
    return replace(scene, em=replace(scene.em, **changes))


def place_start(scene: Scene, means: Floats) -> Scene:
    start = tuple(map(as_pair, means.clip(-MAX_MAGNITUDE, MAX_MAGNITUDE)))
    return set_em(scene, start=start, placed_on=scene.axes)


def random_start(scene: Scene, progress: Progress = unwatched) -> Scene:
    """Start again from points that the next seed picks."""
    points = em_points(Analysis(scene, progress=progress))
    if not isinstance(points, EmPoints):
        raise InputError(str(points))
    scene, sphered = next_seed(scene), points.sphered
    rng = scene.experiment.random("em")
    # Components that start in one place never part.
    places, n_components = np.unique(sphered.columns.T.round(12), axis=0), scene.options.components
    if len(places) < n_components:
        raise InputError(f"The points lie in only {len(places)} places. Use fewer components.")
    means = rng.choice(places, n_components, replace=False) @ sphered.factor + sphered.centre
    return set_em(place_start(scene, means), step=0)


def clusters_as_classes(scene: Scene, progress: Progress = unwatched) -> Scene:
    """Give each point the component that is most responsible for it, in a new class column.

    If EM ran on one class, only that class is divided. The former classes stay as a column.
    The start shows no clusters, so there they are those of the last step.
    """
    run = em_run(Analysis(scene, progress=progress))
    if not isinstance(run, EmRun):
        raise InputError(str(run))
    label, step, dataset = em_class(scene), em_step(scene, run) or run.last_step, scene.dataset
    classes, first = _classes_with_clusters(scene, label)
    if len(classes) > MAX_CLASSES:
        raise InputError(f"A scene holds at most {MAX_CLASSES} classes.")

    def codes_of(rows: Rows) -> Floats:
        filled = scene.study.points.take(rows.ids)  # with the medians that EM saw
        codes, points = np.full(len(rows), np.nan), scene.axes.coordinates(filled.values)
        divided = ~np.isnan(points).any(axis=1)
        if label is not None:
            others = (rows.labels != label) & (rows.labels != UNLABELLED)
            shift = (rows.labels > label) * (scene.options.components - 1)
            codes[others] = (rows.labels + shift)[others]
            divided &= rows.labels == label
        codes[divided] = first + run.responsibilities(step, points[divided]).argmax(axis=1)
        return codes

    names = (f"cluster {n}" if n > 1 else "cluster" for n in count(1))
    name = next(name for name in names if name not in dataset.names_in_file_order)
    levels = tuple(info.name for info in classes)
    variable = Variable(name, levels=levels, can_be_class=True, classes=classes)
    added = scene.with_study(dataset=dataset.with_new_variable(variable, codes_of))
    clustered = set_em(regroup(added, name, progress), label=None).with_view(experiment="none")
    had_classes = any((rows.labels != UNLABELLED).any() for rows in scene.points.blocks)
    if had_classes or any(info.documents for info in scene.classes):
        return clustered
    return delete_column(clustered, dataset.class_column, progress)


def _classes_with_clusters(scene: Scene, label: int | None) -> tuple[tuple[ClassInfo, ...], int]:
    """Return the new classes, and the index of the first cluster among them."""
    n_components = scene.options.components
    if label is None:
        return CLUSTERS[:n_components], 0
    others = [ClassInfo(info.name, info.colour, info.marker) for info in scene.classes]
    divided = others.pop(label)
    names = (f"{divided.name} {n}" for n in count(1))
    free = (name for name in names if name not in scene.class_names)
    clusters = [replace(divided, name=next(free))]
    while len(clusters) < n_components:
        clusters.append(new_class([*others, *clusters], next(free)))
    return (*others[:label], *clusters, *others[label:]), label
