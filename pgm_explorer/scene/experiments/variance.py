"""Variance: one model fitted to many samples of one size."""

from dataclasses import dataclass, replace

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, part
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.resampling import bootstrap, disagreement
from pgm_explorer.models.evaluation.true_error import true_errors
from pgm_explorer.models.families.gaussian import GaussianFit, fit_gaussians
from pgm_explorer.models.fit import Fit
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.experiments import trials
from pgm_explorer.scene.pipeline.plane import NEEDS_NUMBERS
from pgm_explorer.scene.pipeline.truth import true_model

SAMPLES = 30
_PROBES = 1000  # points on which the fits are compared with each other


@dataclass(frozen=True, eq=False)
class Refits:
    fits: list[Fit]
    # True errors, or errors on the points that a bootstrap sample left out, if it left out any.
    errors: Floats
    disagreement: float  # the chance that two of the fits give a point different classes


def why_no_refits(analysis: Analysis) -> str | None:
    """Return why the model cannot be refitted to other samples, or None if it can."""
    return NEEDS_NUMBERS if analysis.scene.plane.has_categories else trials.why_no_trials(analysis)


def refits(analysis: Analysis, key: str) -> Refits | None:
    """Return None while pending or impossible. Every model gets the same samples."""
    if why_no_refits(analysis):
        return None
    truth = true_model(analysis.scene.study)
    return analysis.deferred(
        ("refits", key),
        (trials.trial_inputs(analysis), sample_size(analysis)),
        lambda a: _on_fresh_samples(a, key, truth) if truth else _on_bootstrap_samples(a, key),
        slow=True,
    )


def sample_size(analysis: Analysis) -> int:
    if true_model(analysis.scene.study):
        return analysis.scene.experiment.limited("sample_size")
    return int(analysis.training.statistics.counts.sum())


def _on_fresh_samples(analysis: Analysis, key: str, truth: GaussianFit) -> Refits:
    size = sample_size(analysis)
    repeats = trials.repeats(analysis.scene, "variance", SAMPLES, part(analysis.progress, 0, 0.7))
    fits = [_fit(analysis, key, *truth.sample(size, rng), progress) for rng, progress in repeats]
    progress = part(analysis.progress, 0.7, 1)
    errors = true_errors(fits, truth, analysis.bias, trials.CHART_TOLERANCE, progress)
    probes, _ = truth.sample(_PROBES, analysis.scene.experiment.random("variance"))
    return _compared(analysis, fits, errors, probes)


def _on_bootstrap_samples(analysis: Analysis, key: str) -> Refits:
    data, fits, errors = analysis.plotted.design.for_resampling(), [], []
    points, labels = analysis.training.rows() if data.reduction else (data.points, data.labels)
    for rng, progress in trials.repeats(analysis.scene, "variance", SAMPLES, analysis.progress):
        resampled = bootstrap(labels, rng)
        fits.append(
            _fit(analysis, key, points.take(resampled, axis=0), labels[resampled], progress)
        )
        left_out = np.flatnonzero(np.bincount(resampled, minlength=len(labels)) == 0)
        left_out = rng.choice(left_out, min(len(left_out), trials.MOST_TESTED), replace=False)
        if not len(left_out):
            continue
        fit, tested = fits[-1], points[left_out]
        if data.reduction:  # the panes' axes used the left-out points, so find new axes
            training, tested, _ = data.split(resampled, left_out)
            fit = MODELS[key].fit(training, analysis.scene.options)
        errors.append(trials.error_rate(fit, tested, labels[left_out], analysis.bias))
    rng = analysis.scene.experiment.random("variance")
    # Compare on new points, since the fits agree far more on those that they were trained on.
    generator = fit_gaussians(
        analysis.training, replace(analysis.scene.options, pooling=0, shrinkage=0)
    )
    probes, _ = generator.sample(_PROBES, rng)
    return _compared(analysis, fits, np.array(errors), probes)


def _fit(analysis: Analysis, key: str, points: Floats, labels: Integers, progress: Progress) -> Fit:
    scene = analysis.scene
    return MODELS[key].fit(trials.training_of(scene, points, labels), scene.options, progress)


def _compared(analysis: Analysis, fits: list[Fit], errors: Floats, probes: Floats) -> Refits:
    predictions = np.array([fit.predict(probes, analysis.bias) for fit in fits])
    return Refits(fits, errors, disagreement(predictions))
