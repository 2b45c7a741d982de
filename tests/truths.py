"""Scenes with a ground truth."""

from dataclasses import replace

from pgm_explorer.models.catalogue import DEFAULT_MODELS
from pgm_explorer.scene.data.classes import Truth, named_classes
from pgm_explorer.scene.edits.experiments import draw_from_truth
from pgm_explorer.scene.settings import Experiment
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import View
from tests.scenes import with_fields

# Their means are 2 apart in Mahalanobis distance, so the Bayes error is Φ(-1), or 15.87%.
ALIKE = (Truth((-1.0, 0.0), (1.0, 0.0, 2.0), 1.0), Truth((1.0, 0.0), (1.0, 0.0, 2.0), 1.0))
CROSSED = (Truth((-0.5, 0.0), (2.0, 1.5, 1.5), 0.6), Truth((0.5, 0.0), (1.0, -0.7, 1.0), 0.4))


def truth_scene(truths, size=40, models=DEFAULT_MODELS, active="none", **settings):
    """With `size` points drawn from the truth."""
    classes = named_classes("ABCDEFGH"[: len(truths)])
    scene = with_fields(
        Scene(),
        classes=tuple(replace(c, truth=t) for c, t in zip(classes, truths, strict=True)),
        models=models,
        view=View(selected=models[0], experiment=active),
        experiment=Experiment(**{"bayes_boundary": True, **settings}),
    )
    return draw_from_truth(scene, size) if size else scene
