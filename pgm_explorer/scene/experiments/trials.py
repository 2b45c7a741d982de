"""What Variance and Learning curves share: fitting a scene's models to other samples."""

from collections.abc import Iterator

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, part
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.training import Training
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.pipeline.truth import true_model
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import ExperimentKind

MOST_TESTED = 5000  # points on which one fit is tested
# For integrating true errors. It leaves them good to about 1e-5, which no chart resolves.
CHART_TOLERANCE = 1e-4


def trial_inputs(analysis: Analysis) -> object:
    """Return all that the refits and their errors depend on. A truth replaces the points."""
    scene = analysis.scene
    source = true_model(scene.study) or (scene.study.points, scene.axes, len(scene.classes))
    return (
        source,
        scene.dataset.is_canvas,
        scene.options,
        scene.study.expansion,
        analysis.bias.tolist(),
        scene.experiment.seed,
    )


def why_no_trials(analysis: Analysis) -> str | None:
    """Return why there is nothing to classify, or None if there is."""
    if truth := true_model(analysis.scene.study):
        enough = int(truth.possible.sum()) > 1
        return None if enough else "Give a second class a true Gaussian with π above 0."
    enough = len(analysis.present) > 1
    return None if enough else "Add points to two classes, or define a ground truth."


def repeats(
    scene: Scene, kind: ExperimentKind, count: int, progress: Progress
) -> Iterator[tuple[np.random.Generator, Progress]]:
    """Yield each repeat's random generator, and a reporter for its share of the progress."""
    for repeat in range(count):
        progress(repeat / count)
        repeat_progress = part(progress, repeat / count, (repeat + 1) / count)
        yield scene.experiment.random(kind, repeat), repeat_progress


def training_of(scene: Scene, points: Floats, labels: Integers) -> Training:
    return Training.of(
        points,
        labels,
        scene.class_names,
        scene.plane.feature_names,
        scene.dataset.is_canvas,
        scene.plane.levels,
        scene.study.expansion,
    )


def error_rate(fit: Fit, points: Floats, labels: Integers, bias: Floats) -> float:
    return float(np.mean(fit.predict(points, bias) != labels))
