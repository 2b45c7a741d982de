"""A scene's true Gaussians as one model. While it has no points, they are its given parameters.

A class without a `Truth`, such as one added later, has a true prior of 0. The truth belongs to the
axes on which it was set, and rests while any others show.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from pgm_explorer.base.formatting import isolated, listed
from pgm_explorer.models.gaussian import GaussianFit, known_gaussians
from pgm_explorer.models.statistics import ClassStatistics
from pgm_explorer.scene.classes import Truth
from pgm_explorer.scene.state import Scene


def has_truth(scene: Scene) -> bool:
    """Whether any class has one, in force or not."""
    return any(info.truth for info in scene.classes)


def obstacle(scene: Scene) -> str | None:
    """Why no truth is in force, or None if one is."""
    if not has_truth(scene):
        return "No class has a true Gaussian yet."
    x, y = scene.experiment.truth_axes or (variable.name for variable in Scene.variables)
    # Along x alone, its marginals are the truth.
    if scene.axes.projection or scene.axis_names not in ((x, y), (x, "")):
        axes = f"the axes {listed([x, y])}" if y else f"the axis {isolated(x)}"
        return f"The truth was set on {axes}, and rests while others show."
    for info in scene.classes:
        if info.truth and info.truth.fault:
            return f"The truth of class {info.name} is not valid. {info.truth.fault}"
    if not any(info.truth.weight for info in scene.classes if info.truth):
        return "Every class has a true prior of 0."
    return None


def true_model(scene: Scene) -> GaussianFit | None:
    """None unless a truth is in force. Equal truths give the very same object."""
    if obstacle(scene):
        return None
    return _model(tuple(info.truth for info in scene.classes), len(scene.feature_names))


@lru_cache(maxsize=8)
def _model(truths: tuple[Truth | None, ...], d: int) -> GaussianFit:
    absent = replace(next(filter(None, truths)), weight=0.0)
    filled = [truth or absent for truth in truths]
    weights = np.array([truth.weight for truth in filled], float)
    weights /= weights.max()
    return known_gaussians(
        weights / weights.sum(),
        np.array([truth.mean for truth in filled], float) * (1, d - 1),
        np.array([truth.matrix for truth in filled], float)[:, :d, :d],
    )


def is_given(scene: Scene) -> bool:
    """Whether the models take their parameters from the truth, for want of points."""
    return not scene.points.count and obstacle(scene) is None


def given_statistics(scene: Scene) -> ClassStatistics:
    truth = true_model(scene)
    assert truth is not None
    priors = np.where([info.truth is None for info in scene.classes], np.nan, truth.priors)
    return ClassStatistics.given(priors, truth.means, truth.shapes.factors)
