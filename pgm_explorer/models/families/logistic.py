"""Logistic regression: LDA's form, fitted to P(C | x) alone. docs/maths.md states the rules."""

from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, part
from pgm_explorer.models.families.covariances import spanned_axes
from pgm_explorer.models.families.newton import WhitenedData, minimise
from pgm_explorer.models.families.notes import WILD, data_notes
from pgm_explorer.models.fit import Fit, log_of
from pgm_explorer.models.model import Count, Model, ParameterCounts
from pgm_explorer.models.training import FitOptions, Training, effective_priors

# On separable data the loss gains ½ RIDGE ∑ |w_k|², with w_k on standardised features.
RIDGE = 0.001
_FIRST_GUESS_ROWS = 10_000
_LARGEST_SCORE = 1e300
# In standard deviations. Beyond it only a point's direction matters, so it is moved closer.
_MAX_DISTANCE = 1e6

_SEPARABLE = (
    "A linear boundary separates some classes perfectly, so logistic regression's weights would "
    f"grow without end; a ridge of {RIDGE} keeps them finite."
)
_COLLINEAR = (
    "In some direction the points have no spread, so logistic regression gives it no weight."
)


@dataclass(frozen=True, eq=False)
class LogisticFit(Fit):
    priors: Floats  # (K,)
    centre: Floats  # (d,)
    slopes: Floats  # (K, d)
    intercepts: Floats  # (K,): the scores at `centre`, which keep their digits at any offset
    notes: tuple[str, ...] = ()

    @property
    def weights(self) -> tuple[Floats, Floats]:
        return self.slopes, self.intercepts - self.slopes @ self.centre

    def scores(self, points: Floats) -> Floats:
        offsets = points - self.centre
        allowed = _LARGEST_SCORE / max(np.abs(self.slopes).max(), 1.0)
        if np.abs(offsets).max(initial=0) > allowed:
            # This far out only the direction matters, so the point can be moved closer.
            offsets *= allowed / np.maximum(np.abs(offsets).max(axis=1, keepdims=True), allowed)
        return (self.slopes @ offsets.T + self.intercepts[:, None]).T


class LogisticModel(Model):
    reads_points = True

    def objective(self, options: FitOptions) -> tuple[str, ...]:
        return (
            r"\max \;{\textstyle\sum_{n}} \,\ln P(y_n \mid \mathbf{x}_n)",
            r"\text{(with a small ridge if they are separable)}",
        )

    def fit_numbers(self, training: Training, options: FitOptions, progress: Progress) -> Fit:
        return fit_logistic(training, options, progress)

    def counts(self, n_classes: int, d: int, options: FitOptions) -> ParameterCounts:
        """Count all the parameters, since the intercepts include the priors."""
        return ParameterCounts(Count(max(n_classes - 1, 0) * (d + 1), "(K−1)(d+1)"))


def fit_logistic(training: Training, options: FitOptions, progress: Progress) -> LogisticFit:
    counts, centre = training.statistics.counts, training.statistics.total.means[0]
    present, notes = counts > 0, data_notes(training)
    priors = effective_priors(counts, options.priors)
    slopes, intercepts = np.zeros_like(training.statistics.means), log_of(priors)
    if present.sum() > 1 and training.scales.any():
        points, labels = training.rows()
        if (labels < 0).any():
            points, labels = points[labels >= 0], labels[labels >= 0]
        bulk = _bulk(training, points, labels)
        centre = bulk.statistics.total.means[0]
        deviations, whitener = spanned_axes(bulk)
        ranks = np.cumsum(present) - 1
        design = WhitenedData(
            _whitened(points, centre, whitener), ranks[labels], int(present.sum())
        )
        weights, separable = _estimate(design, np.append(0, RIDGE / deviations**2), progress)
        slopes[present] = weights[:, 1:] @ whitener
        # The fit has absorbed the class frequencies, so other priors enter as a ratio to them.
        intercepts[present] += weights[:, 0] - np.log(counts[present] / counts.sum())
        if separable:
            notes.append(_SEPARABLE)
        elif len(deviations) < np.count_nonzero(training.scales):
            notes.append(_COLLINEAR)
    return LogisticFit(priors, centre, slopes, intercepts, tuple(notes))


def _bulk(training: Training, points: Floats, labels: Integers) -> Training:
    """Return the training set without its few wild points, which would swamp the scale."""
    sample = np.sort(points[:: len(points) // 1000 + 1], axis=0)
    low, middle, high = sample[np.array([1, 5, 9]) * (len(sample) - 1) // 10]
    reach = np.where(high > low, WILD * (high - low), np.inf)
    total, counts = training.statistics.total, training.statistics.counts
    if (np.maximum(total.highs - middle, middle - total.lows) <= reach).all():
        return training
    wild = (np.abs(points - middle) > reach).any(axis=1)
    # A class that lies far off as a whole is separated, not wild.
    wild &= (2 * np.bincount(labels[wild], minlength=len(counts)) < counts)[labels]
    bulk = Training.of(
        points[~wild], labels[~wild], training.class_names, None, training.same_units
    )
    return bulk if np.array_equal(bulk.scales > 0, training.scales > 0) else training


def _whitened(points: Floats, centre: Floats, whitener: Floats) -> Floats:
    """Return a row of ones and the whitened features, which keep the problem well conditioned."""
    features = np.ones((len(whitener) + 1, len(points)))
    for start in range(0, len(points), 8192):
        rows = slice(start, start + 8192)
        offsets = whitener @ (points[rows] - centre).T
        features[1:, rows] = offsets / np.maximum(np.abs(offsets).max(axis=0) / _MAX_DISTANCE, 1)
    return features


def _estimate(design: WhitenedData, ridge: Floats, progress: Progress) -> tuple[Floats, bool]:
    """Return the weights, and whether they needed the ridge.

    A ridge fit to a sample comes first, because it always exists and leaves few steps to take on
    all the points.
    """
    zeros, sample = np.zeros((design.n_classes, len(ridge))), design.thinned(_FIRST_GUESS_ROWS)
    guess, _ = minimise(sample, zeros, ridge, part(progress, 0, 0.1))
    weights, exists = minimise(design, guess, np.zeros_like(ridge), part(progress, 0.1, 0.8))
    if exists:
        return weights, False
    if sample is not design:
        guess, _ = minimise(design, guess, ridge, part(progress, 0.8, 1))
    return guess, True
