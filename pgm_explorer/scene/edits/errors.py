"""Edits of the way that models are tested."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Flags
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.evaluation.decision import checked_threshold
from pgm_explorer.models.evaluation.resampling import stratified_share
from pgm_explorer.scene.data.points import UNLABELLED, Rows
from pgm_explorer.scene.edits.derived_axes import rederived
from pgm_explorer.scene.edits.view import framed
from pgm_explorer.scene.pipeline.study import Missing
from pgm_explorer.scene.state import Scene


def set_threshold(scene: Scene, threshold: float) -> Scene:
    return scene.with_decision(threshold=checked_threshold(threshold), costs=None)


def set_costs(scene: Scene, false_positive: float, false_negative: float) -> Scene:
    """Set the two costs, and the threshold that minimises the expected cost."""
    if min(false_positive, false_negative) <= 0:
        raise InputError("A cost must be a number above 0.")
    scene = set_threshold(scene, false_positive / (false_positive + false_negative))
    return scene.with_decision(costs=(false_positive, false_negative))


def set_reject(scene: Scene, level: float) -> Scene:
    if not 0 <= level < 1:
        raise InputError(
            "The reject level must be at least 0 and below 1. Use 0 to reject nothing."
        )
    return scene.with_decision(reject=level)


def set_test(scene: Scene, progress: Progress = unwatched, **changes: Any) -> Scene:
    """Change how models are tested, and hold out the random share that this asks for, or none.

    A test set that the user has given stays held out, until a random share takes its place.
    """
    if "held_out_share" in changes:
        scene = without_test_set(scene)
    scene = scene.with_split(**changes)
    settings, points = scene.split, scene.points
    if settings.test_set:
        return scene
    labels, held = np.full(points.next_id, UNLABELLED, np.int8), np.zeros(points.next_id, bool)
    if settings.test == "held_out":
        for chunk in points.chunks(progress):
            labels[chunk.ids] = np.where(chunk.kept, chunk.labels, UNLABELLED)
        held = stratified_share(labels, min(1.0, max(0.0, settings.held_out_share)), settings.seed)
    return _holding(scene, lambda rows: held[rows.ids], progress)


def hold_out(
    scene: Scene, chosen: Callable[[Rows], Flags], name: str, progress: Progress = unwatched
) -> Scene:
    """Make the `chosen` rows the test set, and call it `name`."""
    scene = scene.with_split(test_where="")
    if not any(
        (~chosen(rows) & rows.kept & (rows.labels != UNLABELLED)).any()
        for rows in scene.points.chunks()
    ):
        raise InputError("That would leave no row to train on.")
    if not any(chosen(rows).any() for rows in scene.points.chunks()):
        return without_test_set(scene.with_split(test_ids=None))
    return _holding(scene, chosen, progress).with_split(test="held_out", test_set=name)


def without_test_set(scene: Scene) -> Scene:
    """Remove the rows of a test file, and return any other held-out rows to training."""
    if not scene.split.test_set:
        return scene
    scene = scene.with_split(test_where="")
    if scene.split.test_ids:
        first, stop = scene.split.test_ids
        points = scene.points.without(lambda r: (r.ids >= first) & (r.ids < stop) & r.held_out)
        # A column of text that only the test file had goes with it.
        texts = tuple(text.only(points.ids()) for text in scene.dataset.texts)
        source = scene.dataset.origin.columns
        texts = tuple(text for text in texts if any(text.runs) or text.name in source)
        scene = scene.with_data(points=points, texts=texts)
    scene = _holding(scene, lambda rows: np.zeros(len(rows), bool), unwatched)
    return scene.with_split(test="training", test_set="", test_ids=None).recomputed()


def _holding(scene: Scene, held: Callable[[Rows], Flags], progress: Progress) -> Scene:
    if all(np.array_equal(rows.held_out, held(rows)) for rows in scene.points.chunks()):
        return scene
    points = scene.points.rewritten(lambda rows: replace(rows, held_out=held(rows)))
    return rederived(scene.with_data(points=points), progress)


def set_missing(scene: Scene, missing: Missing, progress: Progress = unwatched) -> Scene:
    return framed(rederived(scene.with_study(missing=missing), progress))
