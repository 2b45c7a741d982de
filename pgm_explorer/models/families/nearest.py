"""The nearest-mean model: LDA with Σ = σ²I (Duda, Hart and Stork, section 2.6.1)."""

from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.progress import Progress
from pgm_explorer.models.exact import ExactClasses, Fractions
from pgm_explorer.models.families.covariances import REPAIR_DEVIATION
from pgm_explorer.models.families.gaussian import gaussians_with
from pgm_explorer.models.families.notes import data_notes
from pgm_explorer.models.fit import Covariances, Fit
from pgm_explorer.models.model import Count, Model, ParameterCounts
from pgm_explorer.models.training import EPSILON, FitOptions, Training


@dataclass(frozen=True)
class NearestMeanModel(Model):
    options: tuple[str, ...] = ("priors", "unbiased", "standardise")
    generative = True

    def objective(self, options: FitOptions) -> tuple[str, ...]:
        if options.standardise:
            return (
                r"\mathbf{\Sigma} = \sigma^2 \operatorname{diag}(s_j^2)",
                r"\sigma^2 = \tfrac{1}{d} {\textstyle\sum_j} \, \Sigma_{jj}^{\text{LDA}} / s_j^2",
            )
        return (
            r"\mathbf{\Sigma} = \sigma^2 \mathbf{I}",
            r"\sigma^2 = \tfrac{1}{d} \operatorname{tr} \, \mathbf{\Sigma}^{\text{LDA}}",
        )

    def fit_numbers(self, training: Training, options: FitOptions, progress: Progress) -> Fit:
        statistics, used = training.statistics, training.scales > 0
        units = np.ones(len(used))
        if options.standardise:
            units = np.where(training.deviations > 0, training.deviations, training.scales)
            units[~used] = 1
        counts, d = statistics.counts, max(int(used.sum()), 1)
        n_means = np.count_nonzero(counts) if options.unbiased else 0
        divisor = max(counts.sum() - n_means, 1)
        roots = (statistics.roots / units)[:, :, used]
        deviation = np.hypot.reduce(roots, axis=None) / np.sqrt(d * divisor)
        overall, notes = np.hypot.reduce(training.scales / units) / np.sqrt(d), data_notes(training)
        rounding = 8 * EPSILON * (statistics.magnitudes / units)[used].max(initial=0)
        n_flat = 0
        if deviation <= max(1e-10 * overall, rounding) and used.any():
            n_flat = d
            deviation = REPAIR_DEVIATION * overall
            notes.append("No class has any spread, so σ² is 0; add a second point to a class.")
        deviations, axes = (deviation or 1.0) * units, np.eye(len(used))[used]
        parts = axes * deviations, axes / deviations, 2 * np.log(deviations[used]).sum(), n_flat
        shapes = Covariances(
            *(np.broadcast_to(part, (len(counts), *np.shape(part))) for part in parts)
        )
        return gaussians_with(training, options, shapes, True, notes)

    def counts(self, n_classes: int, d: int, options: FitOptions) -> ParameterCounts:
        means = Count(n_classes * d, "Kd")
        return ParameterCounts(Count(means.number + 1, "Kd + 1"), means, Count(1))

    def exact_covariances(self, classes: ExactClasses, options: FitOptions) -> Fractions:
        d = classes.means.shape[1]
        variances = np.ones(d, object)
        if options.standardise:
            variances = np.array([variance or 1 for variance in classes.total_variances], object)
        circle = np.diag(variances) * ((classes.pooled.diagonal() / variances).sum() / d)
        return np.broadcast_to(circle, classes.covariances.shape)

    def assumption_on(self, training: Training, options: FitOptions) -> str:
        return f"{self.assumption}, standardised" if options.standardise else self.assumption
