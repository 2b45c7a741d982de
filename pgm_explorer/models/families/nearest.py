"""The nearest-mean model: LDA with Σ = σ²I (Duda, Hart and Stork, section 2.6.1)."""

from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.progress import Progress
from pgm_explorer.models.exact import ExactClasses, Fractions
from pgm_explorer.models.families.covariances import REPAIR_DEVIATION
from pgm_explorer.models.families.gaussian import gaussians_with
from pgm_explorer.models.families.notes import data_notes
from pgm_explorer.models.fit import EPSILON, Covariances, Fit, FitOptions, Training
from pgm_explorer.models.model import Count, Model, ParameterCounts


@dataclass(frozen=True)
class NearestMeanModel(Model):
    options: tuple[str, ...] = ("priors", "unbiased")
    generative = True
    objective = (
        r"\mathbf{\Sigma} = \sigma^2 \mathbf{I}",
        r"\sigma^2 = \tfrac{1}{d} \operatorname{tr} \, \mathbf{\Sigma}^{\text{LDA}}",
    )

    def fit_numbers(self, training: Training, options: FitOptions, progress: Progress) -> Fit:
        statistics, used = training.statistics, training.scales > 0
        counts, d = statistics.counts, max(int(used.sum()), 1)
        n_means = np.count_nonzero(counts) if options.unbiased else 0
        divisor = max(counts.sum() - n_means, 1)
        deviation = np.hypot.reduce(statistics.roots[:, :, used], axis=None) / np.sqrt(d * divisor)
        overall, notes = np.hypot.reduce(training.scales) / np.sqrt(d), data_notes(training)
        rounding = 8 * EPSILON * statistics.magnitudes[used].max(initial=0)
        n_flat = 0
        if deviation <= max(1e-10 * overall, rounding) and used.any():
            n_flat = d
            deviation = REPAIR_DEVIATION * overall
            notes.append("No class has any spread, so σ² is 0; add a second point to a class.")
        deviation, axes = deviation or 1.0, np.eye(len(used))[used]
        parts = axes * deviation, axes / deviation, 2 * len(axes) * np.log(deviation), n_flat
        shapes = Covariances(
            *(np.broadcast_to(part, (len(counts), *np.shape(part))) for part in parts)
        )
        return gaussians_with(training, options, shapes, True, notes)

    def counts(self, n_classes: int, d: int, options: FitOptions) -> ParameterCounts:
        means = Count(n_classes * d, "Kd")
        return ParameterCounts(Count(means.number + 1, "Kd + 1"), means, Count(1))

    def exact_covariances(self, classes: ExactClasses, options: FitOptions) -> Fractions:
        d = classes.means.shape[1]
        circle = np.eye(d, dtype=object) * (classes.pooled.trace() / d)
        return np.broadcast_to(circle, classes.covariances.shape)
