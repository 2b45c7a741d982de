"""Edits of the classes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.base.formatting import isolated
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.training import effective_priors
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import new_class
from pgm_explorer.scene.data.renumbering import renumbered
from pgm_explorer.scene.edits.derived_axes import rederived
from pgm_explorer.scene.state import Scene


def add_class(scene: Scene) -> Scene:
    n_classes = len(scene.classes)
    if n_classes >= MAX_CLASSES:
        raise InputError(f"A scene holds at most {MAX_CLASSES} classes.")
    if scene.dataset.class_formula:
        raise InputError(
            f"The classes come from the formula of {isolated(scene.dataset.class_column)}. "
            "To add one, right-click its heading in the Data tab and edit the formula."
        )
    grown = scene.with_data(classes=(*scene.classes, new_class(scene.classes)))
    return set_priors(grown, scene.priors and (*scene.priors, 1 / n_classes))


def change_class(scene: Scene, label: int, **changes: Any) -> Scene:
    classes = list(scene.classes)
    classes[label] = replace(classes[label], **changes)
    return scene.with_data(classes=tuple(classes))


def rename_class(scene: Scene, label: int, name: str) -> Scene:
    name = " ".join(name.split())
    if not name:
        raise InputError("A class needs a name.")
    info, is_read = scene.classes[label], scene.dataset.class_column in scene.study.read_columns
    has_rows = is_read and any((block.labels == label).any() for block in scene.points.blocks)
    renamed = replace(info, name=name, value=info.key if has_rows else info.value)
    others = scene.classes[:label] + scene.classes[label + 1 :]
    if any(other.name == name or other.key == renamed.key for other in others):
        raise InputError(f"There is already a class named {name}.")
    return change_class(scene, label, name=name, value=renamed.value)


def remove_class(scene: Scene, label: int, progress: Progress = unwatched) -> Scene:
    """Remove a class and its points. The others keep their colours and markers."""
    if len(scene.classes) == 1:
        raise InputError("The last class cannot be removed.")
    points = scene.points.without(lambda rows: rows.labels == label)
    points = points.rewritten(
        lambda rows: replace(rows, labels=rows.labels - (rows.labels > label))
    )
    classes = scene.classes[:label] + scene.classes[label + 1 :]
    rest = renumbered(scene, scene.classes, classes).with_data(points=points, classes=classes)
    if len(rest.classes) > len(classes):
        raise InputError(
            f"The formula of {isolated(scene.dataset.class_column)} would put other rows in that "
            "class. Edit the formula, or use a filter to leave the class out."
        )
    return rederived(set_priors(rest, rest.priors), progress)


def reorder_class(scene: Scene, label: int, place: int) -> Scene:
    """Move a class to another place in the list, with its colour, marker and points."""
    order = [k for k in range(len(scene.classes)) if k != label]
    order.insert(min(max(place, 0), len(order)), label)
    if order == sorted(order) or label >= len(scene.classes):
        return scene
    if scene.decision.positive is None and (analysis := Analysis(scene)).bias.any():
        # The threshold stays with its class, which may have been positive by coming first.
        scene = scene.with_decision(positive=analysis.sides[0])
    points = scene.points.relabelled(np.argsort(order))
    classes = tuple(scene.classes[k] for k in order)
    return renumbered(scene, scene.classes, classes).with_data(points=points, classes=classes)


def set_priors(scene: Scene, weights: Sequence[float] | None) -> Scene:
    """Set priors in proportion to `weights`. None, or all zeros, restores the class frequencies."""
    total = sum(weights or ())
    classes = (
        replace(info, prior=float(weights[k] / total) if weights and total else None)
        for k, info in enumerate(scene.classes)
    )
    return scene.with_data(classes=tuple(classes))


def set_prior(scene: Scene, label: int, prior: float, counts: Sequence[int]) -> Scene:
    """Give one class this prior. The others share the rest, in the proportions they had.

    An empty class is given an average weight, so that it appears as soon as it gets a point.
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
