"""The layers, models and view with which new data are first shown."""

from dataclasses import replace

from pgm_explorer.models.evaluation.metrics import error_count
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.data.classes import MANY_CLASSES
from pgm_explorer.scene.edits.view import FEW_FOR_BINS, framed, set_models
from pgm_explorer.scene.state import Scene

MOST_RINGS = 48  # with more, rings hide the points that they mark


def first_look(scene: Scene) -> Scene:
    if all(scene.plane.levels):  # the other models are for measurements
        scene = set_models(scene, ["nb"])
    elif scene.plane.has_categories:
        scene = scene.with_view(selected="nb")
    analysis, layers = Analysis(scene), scene.layers
    if len(analysis.present) >= MANY_CLASSES:
        layers = replace(layers, masses=(0.5,))
    if scene.axes.one_feature:
        layers = replace(layers, histogram=scene.points.count > FEW_FOR_BINS)
    if analysis.sampled:
        layers = replace(layers, rings=False)
    elif (confusion := analysis.confusion(scene.models[0])) is not None:
        layers = replace(layers, rings=error_count(confusion) <= MOST_RINGS)
    return framed(replace(scene, layers=layers))
