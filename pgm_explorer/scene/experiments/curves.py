"""Learning curves: each model's test error as its training set grows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, part
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.resampling import balanced_order
from pgm_explorer.models.evaluation.true_error import true_errors
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.gaussian import GaussianFit
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments import trials
from pgm_explorer.scene.experiments.truth import true_model

MEASURING = "Measuring learning curves"  # a task of their own, so that the panes need not wait
TEST_SHARE = 0.3
_SIZES = 10
_FIRST_PER_CLASS = 4  # with fewer, most covariances would be singular


@dataclass(frozen=True, eq=False)
class LearningCurves:
    models: tuple[str, ...]
    sizes: Integers  # (S,)
    errors: Floats  # (models, S, repeats)
    floor: float | None  # the Bayes error, when the samples come from a truth


def curves_obstacle(analysis: Analysis) -> str | None:
    """What the curves need and the scene lacks."""
    if missing := trials.trial_obstacle(analysis):
        return missing
    smallest, largest = _size_range(analysis)
    if largest > smallest:
        return None
    needed = int((smallest + 1) / (1 - TEST_SHARE)) + 1
    return f"Learning curves need about {needed} points for these classes, or a ground truth."


def learning_curves(analysis: Analysis) -> LearningCurves | None:
    """None while pending. There must be no `curves_obstacle`."""
    scene, settings = analysis.scene, analysis.scene.experiment
    inputs = trials.trial_inputs(analysis), scene.models, settings.largest_size, settings.repeats
    return analysis.deferred("learning curves", inputs, _measure, slow=True, task=MEASURING)


def _size_range(analysis: Analysis) -> tuple[int, int]:
    truth, largest = true_model(analysis.scene), analysis.scene.experiment.limited("largest_size")
    smallest = _FIRST_PER_CLASS * (int(truth.possible.sum()) if truth else len(analysis.present))
    largest = max(largest, 2 * smallest)
    if truth is None:
        n_points = int(analysis.training.statistics.counts.sum())
        largest = min(largest, n_points - _test_size(n_points))
    return smallest, largest


def _test_size(n_points: int) -> int:
    return min(round(TEST_SHARE * n_points), trials.MOST_TESTED)


def _measure(analysis: Analysis) -> LearningCurves:
    scene, truth = analysis.scene, true_model(analysis.scene)
    sizes = np.unique(np.geomspace(*_size_range(analysis), _SIZES).round().astype(int))
    runs = _from_truth(analysis, sizes, truth) if truth else _from_splits(analysis, sizes)
    errors = np.reshape(list(runs), (-1, len(sizes), len(scene.models))).T
    floor = float(true_errors([truth], truth)[0]) if truth else None
    return LearningCurves(scene.models, sizes, errors, floor)


def _from_truth(analysis: Analysis, sizes: Integers, truth: GaussianFit) -> Iterator[Floats]:
    for rng, progress in _repeats(analysis):
        points, labels = truth.sample(int(sizes[-1]), rng)
        fits = _fits(analysis, points, labels, sizes, part(progress, 0, 0.5))
        testing = part(progress, 0.5, 1)
        yield true_errors(fits, truth, analysis.bias, trials.CHART_TOLERANCE, testing)


def _from_splits(analysis: Analysis, sizes: Integers) -> Iterator[Floats]:
    points, labels = analysis.training.rows()
    n_tested = _test_size(len(labels))
    for rng, progress in _repeats(analysis):
        rows = rng.choice(len(labels), sizes[-1] + n_tested, replace=False)
        rows = rows[balanced_order(labels[rows], rng)]
        fits = _fits(analysis, points[rows], labels[rows], sizes, progress)
        tested = points[rows[-n_tested:]], labels[rows[-n_tested:]]
        yield np.array([trials.error_rate(fit, *tested, analysis.bias) for fit in fits])


def _repeats(analysis: Analysis) -> Iterator[tuple[np.random.Generator, Progress]]:
    scene = analysis.scene
    return trials.repeats(scene, "curves", scene.experiment.limited("repeats"), analysis.progress)


def _fits(
    analysis: Analysis, points: Floats, labels: Integers, sizes: Integers, progress: Progress
) -> list[Fit]:
    """Every model on the first rows, size after size. A larger sample so holds each smaller."""
    scene, fits = analysis.scene, []
    for index, size in enumerate(sizes.tolist()):
        progress(index / len(sizes))
        training = trials.training_of(scene, points[:size], labels[:size])
        fits += [MODELS[key].fit(training, scene.options) for key in scene.models]
    return fits
