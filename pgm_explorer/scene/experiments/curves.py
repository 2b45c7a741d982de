"""Learning curves: each model's test error as its training set grows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, part
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.resampling import balanced_order
from pgm_explorer.models.evaluation.true_error import true_errors
from pgm_explorer.models.families.gaussian import GaussianFit
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.training import Training
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments import trials
from pgm_explorer.scene.pipeline.truth import true_model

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


def why_no_curves(analysis: Analysis) -> str | None:
    """Return why learning curves cannot be measured, or None if they can."""
    if missing := trials.why_no_trials(analysis):
        return missing
    smallest, largest = _size_range(analysis)
    if largest > smallest:
        return None
    needed = int((smallest + 1) / (1 - TEST_SHARE)) + 1
    return f"Learning curves need about {needed} points for these classes, or a ground truth."


def learning_curves(analysis: Analysis) -> LearningCurves | None:
    """Return the curves, or None while pending. Check `why_no_curves` first."""
    scene, settings = analysis.scene, analysis.scene.experiment
    inputs = trials.trial_inputs(analysis), scene.models, settings.largest_size, settings.repeats
    return analysis.deferred("learning curves", inputs, _measure, slow=True, task=MEASURING)


def why_curves_end_early(analysis: Analysis) -> str:
    """Explain why the curves stop short of the largest N requested, or return "" if they do not."""
    largest = _size_range(analysis)[1]
    if why_no_curves(analysis) or largest >= analysis.scene.experiment.limited("largest_size"):
        return ""
    n_points = int(analysis.training.statistics.counts.sum())
    return f"N ends at {largest:,}: the other {n_points - largest:,} points are kept for testing."


def _size_range(analysis: Analysis) -> tuple[int, int]:
    truth = true_model(analysis.scene.study)
    largest = analysis.scene.experiment.limited("largest_size")
    smallest = _FIRST_PER_CLASS * (int(truth.possible.sum()) if truth else len(analysis.present))
    largest = max(largest, 2 * smallest)
    if truth is None:
        n_points = int(analysis.training.statistics.counts.sum())
        largest = min(largest, n_points - _test_size(n_points))
    return smallest, largest


def _test_size(n_points: int) -> int:
    return min(round(TEST_SHARE * n_points), trials.MOST_TESTED)


def _measure(analysis: Analysis) -> LearningCurves:
    scene, truth = analysis.scene, true_model(analysis.scene.study)
    sizes = np.unique(np.geomspace(*_size_range(analysis), _SIZES).round().astype(int))
    runs = _from_truth(analysis, sizes, truth) if truth else _from_splits(analysis, sizes)
    errors = np.reshape(list(runs), (-1, len(sizes), len(scene.models))).T
    floor = float(true_errors([truth], truth)[0]) if truth else None
    return LearningCurves(scene.models, sizes, errors, floor)


def _from_truth(analysis: Analysis, sizes: Integers, truth: GaussianFit) -> Iterator[Floats]:
    """Yield each repeat's true errors. Within a repeat, each sample contains the smaller ones."""
    for rng, progress in _repeats(analysis):
        points, labels = truth.sample(int(sizes[-1]), rng)
        fits = []
        for size in _sizes(sizes, part(progress, 0, 0.5)):
            fits += _fits(
                analysis, trials.training_of(analysis.scene, points[:size], labels[:size])
            )
        testing = part(progress, 0.5, 1)
        yield true_errors(fits, truth, analysis.bias, trials.CHART_TOLERANCE, testing)


def _from_splits(analysis: Analysis, sizes: Integers) -> Iterator[Floats]:
    data = analysis.plotted.design.for_resampling()
    n_tested = _test_size(len(data.labels))
    for rng, progress in _repeats(analysis):
        rows = rng.choice(len(data.labels), sizes[-1] + n_tested, replace=False)
        rows = rows[balanced_order(data.labels[rows], rng)]
        for size in _sizes(sizes, progress):
            training, points, labels = data.split(rows[:size], rows[-n_tested:])
            fits = _fits(analysis, training)
            yield np.array([trials.error_rate(f, points, labels, analysis.bias) for f in fits])


def _sizes(sizes: Integers, progress: Progress) -> Iterator[int]:
    for index, size in enumerate(sizes.tolist()):
        progress(index / len(sizes))
        yield size


def _repeats(analysis: Analysis) -> Iterator[tuple[np.random.Generator, Progress]]:
    scene = analysis.scene
    return trials.repeats(scene, "curves", scene.experiment.limited("repeats"), analysis.progress)


def _fits(analysis: Analysis, training: Training) -> list[Fit]:
    return [MODELS[key].fit(training, analysis.scene.options) for key in analysis.scene.models]
