"""A scene's truth as one model, and samples from it.

A class without a `Truth`, such as one added later, has a true prior of 0. The truth belongs to the
two axes on which it was set, and rests while any others show.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from pgm_explorer.base.errors import InputError
from pgm_explorer.models.gaussian import GaussianFit
from pgm_explorer.models.generating import known_gaussians
from pgm_explorer.scene import edits
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.truth import Truth


def has_truth(scene: Scene) -> bool:
    """Whether any class has one, in force or not."""
    return any(info.truth for info in scene.classes)


def obstacle(scene: Scene) -> str | None:
    """Why no truth is in force, or None if one is."""
    if not has_truth(scene):
        return "No class has a true Gaussian yet."
    x, y = scene.experiment.truth_axes or (variable.name for variable in Scene.variables)
    if scene.axes.projection or scene.axis_names != (x, y):
        return f"The truth was set on the axes {x} and {y}, and rests while others show."
    for info in scene.classes:
        if info.truth and info.truth.fault:
            return f"The truth of class {info.name} is not valid. {info.truth.fault}"
    if not any(info.truth.weight for info in scene.classes if info.truth):
        return "Every class has a true prior of 0."
    return None


def true_model(scene: Scene) -> GaussianFit | None:
    """None unless a truth is in force. Equal truths give the very same object."""
    return None if obstacle(scene) else _model(tuple(info.truth for info in scene.classes))


def draw_from_truth(scene: Scene, size: int | None = None, seed: int | None = None) -> Scene:
    """With a sample from the truth in place of its points. The view stays.

    `size` and `seed` default to the scene's settings, and are recorded there.
    """
    if (truth := true_model(scene)) is None:
        raise InputError(str(obstacle(scene)))
    settings = scene.experiment
    size = settings.limited("sample_size") if size is None else size
    seed = settings.limited("sample_seed") if seed is None else seed
    # The credit was for the points that go.
    emptied = replace(edits.clear_points(scene), credit="") if scene.points.count else scene
    drawn = edits.add_points(emptied, *truth.sample(size, np.random.default_rng(seed)))
    return replace(drawn, experiment=replace(settings, sample_size=size, sample_seed=seed))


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
