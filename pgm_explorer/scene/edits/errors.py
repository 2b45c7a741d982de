"""Edits of the way that models are tested."""

from dataclasses import replace
from typing import Any

import numpy as np

from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.evaluation.resampling import stratified_share
from pgm_explorer.scene.edits.derived_axes import rederived
from pgm_explorer.scene.points import UNLABELLED
from pgm_explorer.scene.state import Scene


def set_threshold(scene: Scene, threshold: float) -> Scene:
    return replace(scene, errors=replace(scene.errors, threshold=threshold))


def set_test(scene: Scene, progress: Progress = unwatched, **changes: Any) -> Scene:
    """Change how models are tested, and hold out the points that this asks for, or none."""
    scene = replace(scene, errors=replace(scene.errors, **changes))
    settings, points = scene.errors, scene.points
    labels, held = np.full(points.next_id, UNLABELLED, np.int8), np.zeros(points.next_id, bool)
    if settings.test == "held_out":
        for chunk in points.chunks(progress):
            labels[chunk.ids] = chunk.labels
        held = stratified_share(labels, min(1.0, max(0.0, settings.held_out_share)), settings.seed)
    if all(np.array_equal(block.held_out, held[block.ids]) for block in points.blocks):
        return scene
    points = points.rewritten(lambda rows: replace(rows, held_out=held[rows.ids]))
    return rederived(replace(scene, points=points), progress)
