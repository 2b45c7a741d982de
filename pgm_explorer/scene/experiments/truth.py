"""A scene's truth as one model, its Bayes error, and the true errors of the fits.

A class without a `Truth`, such as one added later, has a true prior of 0. The truth belongs to the
two axes on which it was set, and rests while any others show.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from pgm_explorer.base.formatting import listed
from pgm_explorer.models.evaluation.true_error import true_errors
from pgm_explorer.models.gaussian import GaussianFit, known_gaussians
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.classes import Truth
from pgm_explorer.scene.state import Scene

# The work grows with the cube of the number of classes. Up to here it fits in a frame.
_MOST_LIVE_CLASSES = 3
_TOLERANCE = 1e-6  # of the fits' errors, which are integrated in every frame of a drag


def has_truth(scene: Scene) -> bool:
    """Whether any class has one, in force or not."""
    return any(info.truth for info in scene.classes)


def obstacle(scene: Scene) -> str | None:
    """Why no truth is in force, or None if one is."""
    if not has_truth(scene):
        return "No class has a true Gaussian yet."
    x, y = scene.experiment.truth_axes or (variable.name for variable in Scene.variables)
    if scene.axes.projection or scene.axis_names != (x, y):
        return f"The truth was set on the axes {listed([x, y])}, and rests while others show."
    for info in scene.classes:
        if info.truth and info.truth.fault:
            return f"The truth of class {info.name} is not valid. {info.truth.fault}"
    if not any(info.truth.weight for info in scene.classes if info.truth):
        return "Every class has a true prior of 0."
    return None


def true_model(scene: Scene) -> GaussianFit | None:
    """None unless a truth is in force. Equal truths give the very same object."""
    return None if obstacle(scene) else _model(tuple(info.truth for info in scene.classes))


@lru_cache(maxsize=8)
def _model(truths: tuple[Truth | None, ...]) -> GaussianFit:
    absent = replace(next(filter(None, truths)), weight=0.0)
    filled = [truth or absent for truth in truths]
    weights = np.array([truth.weight for truth in filled], float)
    weights /= weights.max()
    return known_gaussians(
        weights / weights.sum(),
        np.array([truth.mean for truth in filled], float),
        np.array([truth.matrix for truth in filled], float),
    )


def bayes_error(analysis: Analysis, truth: GaussianFit) -> float | None:
    """The least error that any classifier can have, so no threshold enters. None while pending."""
    return analysis.deferred(
        "Bayes error",
        truth,
        lambda _: float(true_errors([truth], truth)[0]),
        slow=len(truth.priors) > _MOST_LIVE_CLASSES,
    )


def model_errors(analysis: Analysis, truth: GaussianFit) -> dict[str, float]:
    """By the key of each pane's model, leaving out those that are pending."""
    fits = {key: fit for key in analysis.scene.panes if (fit := analysis.fit(key))}

    def integrate(worker: Analysis) -> dict[str, float]:
        errors = true_errors(list(fits.values()), truth, analysis.bias, _TOLERANCE, worker.progress)
        return dict(zip(fits, errors.tolist(), strict=True))

    inputs = (truth, fits, analysis.bias.tolist())
    slow = len(truth.priors) > _MOST_LIVE_CLASSES or analysis.scene.large
    return analysis.deferred("true errors", inputs, integrate, slow=slow) or {}
