"""Cross-validation for words, where even the vocabulary must not see the held-out documents."""

from collections.abc import Sequence

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.words.bernoulli import presence, word_fit
from pgm_explorer.models.words.multinomial import Counts, class_totals


def held_out_posteriors(
    counts: Counts,
    labels: Integers,
    folds: Integers,
    n_classes: int,
    priors: Sequence[float] | None,
    smoothing: float,
    bernoulli: bool = False,
    progress: Progress = unwatched,
) -> Floats:
    """Return (N, K) log posteriors, each from the counts, priors and V of the other folds."""
    log_posteriors, counts = (
        np.empty((len(labels), n_classes)),
        presence(counts) if bernoulli else counts,
    )
    totals, n_folds = class_totals(counts, labels, n_classes), int(folds.max()) + 1
    for fold in range(n_folds):
        progress(fold / n_folds)
        held_out = folds == fold
        test_counts = counts[held_out]
        # Counts are whole numbers, so subtracting them is exact.
        training_totals = totals - class_totals(test_counts, labels[held_out], n_classes)
        vocabulary = np.flatnonzero(training_totals.any(axis=0))
        sizes = np.bincount(labels[~held_out], minlength=n_classes)
        fit = word_fit(training_totals[:, vocabulary], sizes, priors, smoothing, bernoulli)
        log_posteriors[held_out] = fit.log_posterior(
            fit.log_likelihoods(test_counts[:, vocabulary])
        )
    return log_posteriors
