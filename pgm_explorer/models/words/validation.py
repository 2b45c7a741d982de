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
    """(N, K) logarithms, each by a model whose counts, priors and V come from the other folds."""
    logs, counts = np.empty((len(labels), n_classes)), presence(counts) if bernoulli else counts
    totals, n_folds = class_totals(counts, labels, n_classes), int(folds.max()) + 1
    for fold in range(n_folds):
        progress(fold / n_folds)
        held = folds == fold
        tested = counts[held]
        # Counts are whole numbers, so taking some away is exact.
        trained = totals - class_totals(tested, labels[held], n_classes)
        vocabulary = np.flatnonzero(trained.any(axis=0))
        sizes = np.bincount(labels[~held], minlength=n_classes)
        fit = word_fit(trained[:, vocabulary], sizes, priors, smoothing, bernoulli)
        logs[held] = fit.log_posterior(fit.log_likelihoods(tested[:, vocabulary]))
    return logs
