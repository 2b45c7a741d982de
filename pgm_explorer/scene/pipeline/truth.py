"""The classes' true Gaussians as one model. Without points, they are the given parameters.

A class without a `Truth`, such as one added later, has a true prior of 0. The truth belongs to the
axes on which it was set, and is inactive while any other axes show.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from pgm_explorer.base.formatting import isolated, listed
from pgm_explorer.models.families.gaussian import GaussianFit, known_gaussians
from pgm_explorer.models.statistics import ClassStatistics
from pgm_explorer.scene.data.classes import Truth
from pgm_explorer.scene.data.dataset import Dataset
from pgm_explorer.scene.pipeline.study import Study


def has_truth(study: Study) -> bool:
    """Return whether any class has a true Gaussian, active or not."""
    return any(info.truth for info in study.dataset.classes)


def truth_axes(study: Study) -> tuple[str, str]:
    x, y = study.truth_axes or (variable.name for variable in Dataset.variables)
    return x, y


def why_truth_inactive(study: Study) -> str | None:
    if not has_truth(study):
        return "No class has a true Gaussian yet."
    classes, (x, y) = study.dataset.classes, truth_axes(study)
    # With x as the only feature, the truth's marginals along x apply.
    if study.axes.projection or study.plane.names not in ((x, y), (x, "")):
        axes = listed([x, y]) if y else isolated(x)
        return f"The true distributions apply only to {axes}. Switch back to use them."
    for info in classes:
        if info.truth and info.truth.fault:
            return f"The true Gaussian of class {info.name} is not valid. {info.truth.fault}"
    if not any(info.truth.weight for info in classes if info.truth):
        return "Every class has a true prior of 0."
    return None


def true_model(study: Study) -> GaussianFit | None:
    """Return the active truth, if there is one. Equal truths give the same object."""
    if why_truth_inactive(study):
        return None
    truths = tuple(info.truth for info in study.dataset.classes)
    return _model(truths, len(study.plane.feature_names))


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


def is_given(study: Study) -> bool:
    """Return whether the models take their parameters from the truth, as there are no points."""
    return not study.dataset.points.count and why_truth_inactive(study) is None


def given_statistics(study: Study) -> ClassStatistics | None:
    """Return the statistics that stand in for points while the parameters are given."""
    if study.dataset.points.count or (truth := true_model(study)) is None:
        return None
    return _statistics(truth, tuple(info.truth is None for info in study.dataset.classes))


@lru_cache(maxsize=8)
def _statistics(truth: GaussianFit, absent: tuple[bool, ...]) -> ClassStatistics:
    priors = np.where(absent, np.nan, truth.priors)
    return ClassStatistics.given(priors, truth.means, truth.shapes.factors)
