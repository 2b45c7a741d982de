"""The layers, models and view with which new data are first shown."""

from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import MANY_CLASSES
from pgm_explorer.scene.data.points import UNLABELLED
from pgm_explorer.scene.edits.view import FEW_FOR_BINS, framed, set_models
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.thinning import MOST_RINGS

_MOST_ELLIPSES = 12
_RING_WIDTH = 0.05  # as a share of a pane's side
_MOST_KNOTTED = 12  # rings that touch two others or more


def first_look(scene: Scene) -> Scene:
    if all(scene.plane.levels):  # the other models are for measurements
        scene = set_models(scene, ["nb"])
    elif scene.plane.has_categories:
        scene = scene.with_view(selected="nb")
    analysis, layers = Analysis(scene), scene.layers
    if len(analysis.present) >= MANY_CLASSES:
        layers = replace(layers, masses=(0.5,), ellipses=len(analysis.present) <= _MOST_ELLIPSES)
    if scene.axes.one_feature:
        layers = replace(layers, histogram=scene.points.count > FEW_FOR_BINS)
    scene = framed(replace(scene, layers=layers))
    has_rings = not analysis.sampled and all(
        _has_few_errors(analysis, key, 2 * scene.view.bounds.radius) for key in scene.models
    )
    return replace(scene, layers=replace(layers, rings=has_rings))


def _has_few_errors(analysis: Analysis, key: str, view_size: Floats) -> bool:
    """Return whether a model's errors are few enough to ring, and far enough apart."""
    if analysis.fit(key) is None or (predicted := analysis.predicted(key)) is None:
        return True
    cloud = analysis.cloud
    wrong = cloud.values[(predicted != cloud.labels) & (cloud.labels != UNLABELLED)]
    if len(wrong) > MOST_RINGS:
        return False
    places = np.unique(wrong, axis=0) / view_size
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    return bool(np.count_nonzero((distances < _RING_WIDTH).sum(axis=1) > 2) <= _MOST_KNOTTED)
