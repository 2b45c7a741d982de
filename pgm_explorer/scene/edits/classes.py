"""Edits of the classes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.fit import effective_priors
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.axes import Axes
from pgm_explorer.scene.classes import new_class
from pgm_explorer.scene.edits.derived_axes import rederived
from pgm_explorer.scene.edits.view import set_axes
from pgm_explorer.scene.points import UNLABELLED, Rows
from pgm_explorer.scene.renumbering import renumbered
from pgm_explorer.scene.state import Grouping, Scene


def add_class(scene: Scene) -> Scene:
    n_classes = len(scene.classes)
    if n_classes >= MAX_CLASSES:
        raise InputError(f"A scene holds at most {MAX_CLASSES} classes.")
    grown = replace(scene, classes=(*scene.classes, new_class(scene.classes)))
    return set_priors(grown, scene.priors and (*scene.priors, 1 / n_classes))


def change_class(scene: Scene, label: int, **changes: Any) -> Scene:
    classes = list(scene.classes)
    classes[label] = replace(classes[label], **changes)
    return replace(scene, classes=tuple(classes))


def rename_class(scene: Scene, label: int, name: str) -> Scene:
    name = " ".join(name.split())
    if not name:
        raise InputError("A class needs a name.")
    if name != scene.classes[label].name and name in scene.class_names:
        raise InputError(f"There is already a class named {name}.")
    return change_class(scene, label, name=name)


def remove_class(scene: Scene, label: int, progress: Progress = unwatched) -> Scene:
    """Without this class and its points. The others keep their colours and markers."""
    if len(scene.classes) == 1:
        raise InputError("The last class cannot be removed.")
    points = scene.points.without(lambda rows: rows.labels == label)
    points = points.rewritten(
        lambda rows: replace(rows, labels=rows.labels - (rows.labels > label))
    )
    classes = scene.classes[:label] + scene.classes[label + 1 :]
    rest = replace(renumbered(scene, scene.classes, classes), points=points, classes=classes)
    return rederived(set_priors(rest, rest.priors), progress)


def reorder_class(scene: Scene, label: int, place: int) -> Scene:
    """With this class at another place in the list. Each keeps its look and its points."""
    order = [k for k in range(len(scene.classes)) if k != label]
    order.insert(min(max(place, 0), len(order)), label)
    if order == sorted(order) or label >= len(scene.classes):
        return scene
    if scene.errors.positive is None and (analysis := Analysis(scene)).bias.any():
        # The threshold stays with its class, which may have been positive by coming first.
        scene = replace(scene, errors=replace(scene.errors, positive=analysis.sides[0]))
    places = np.append(np.argsort(order), UNLABELLED).astype(np.int8)
    points = scene.points.rewritten(lambda rows: replace(rows, labels=places[rows.labels]))
    classes = tuple(scene.classes[k] for k in order)
    return replace(renumbered(scene, scene.classes, classes), points=points, classes=classes)


def set_priors(scene: Scene, weights: Sequence[float] | None) -> Scene:
    """Priors in proportion to `weights`. None, or all zeros, restores the class frequencies."""
    total = sum(weights or ())
    classes = (
        replace(info, prior=float(weights[k] / total) if weights and total else None)
        for k, info in enumerate(scene.classes)
    )
    return replace(scene, classes=tuple(classes))


def set_prior(scene: Scene, label: int, prior: float, counts: Sequence[int]) -> Scene:
    """Give one class this prior. The others share the rest, in the proportions they had.

    An empty class keeps an ordinary weight in reserve, so that it shows once it gets a point.
    """
    if label >= len(counts):
        raise InputError("That class is no longer in the scene.")
    sizes = np.array(counts)
    others = effective_priors(sizes, scene.priors)
    others[label] = 0
    if not others.any():
        others = np.where(np.arange(len(sizes)) == label, 0.0, sizes)
    if not (sizes[label] and others.any()):
        raise InputError("A prior can be set once its class and one other have data.")
    weights = others * ((1 - prior) / others.sum())
    weights[label], weights[sizes == 0] = prior, 1 / np.count_nonzero(sizes)
    return set_priors(scene, weights.tolist())


def regroup(scene: Scene, name: str, progress: Progress = unwatched) -> Scene:
    """Take the classes from another column. The present ones stay available."""
    if name == scene.label_name:
        return scene
    chosen = next((grouping for grouping in scene.groupings if grouping.name == name), None)
    if chosen is None:
        raise InputError(f"The scene has no class column named {name}.")
    present, wanted = np.full((2, scene.points.next_id), UNLABELLED, np.int8)
    wanted[: len(chosen.labels)] = chosen.labels
    for block in scene.points.blocks:
        present[block.ids] = block.labels

    def relabelled(rows: Rows) -> Rows:
        return replace(rows, labels=wanted[rows.ids])

    former = Grouping(scene.label_name, scene.classes, present, chosen.suggested)
    regrouped = replace(
        scene,
        points=scene.points.rewritten(relabelled),
        classes=chosen.classes,
        label_name=name,
        errors=replace(scene.errors, positive=None),
        groupings=tuple(former if g is chosen else g for g in scene.groupings),
    )
    x, y = scene.axes.x, scene.axes.y
    spare = [j for j in (*regrouped.features, *regrouped.categories) if j not in (x, y)]
    if name in scene.axis_names and spare and not (scene.axes.kind or scene.axes.alone):
        # The class against itself would show nothing.
        axes = Axes(spare[0], y) if name == scene.axis_names[0] else Axes(x, spare[0])
        return set_axes(regrouped, axes)
    return rederived(regrouped, progress)
