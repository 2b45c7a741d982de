"""Cross-validation for words, where even the vocabulary must not see the held-out documents."""

from collections.abc import Sequence

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.fit import effective_priors
from pgm_explorer.models.words.multinomial import Counts, WordFit, class_totals


def held_out_predictions(
    counts: Counts,
    labels: Integers,
    folds: Integers,
    n_classes: int,
    priors: Sequence[float] | None,
    smoothing: float,
    progress: Progress = unwatched,
) -> Integers:
    """Each document's class, by a model whose counts, priors and V come from the other folds."""
    predicted = np.empty_like(labels)
    totals, n_folds = class_totals(counts, labels, n_classes), int(folds.max()) + 1
    for fold in range(n_folds):
        progress(fold / n_folds)
        held = folds == fold
        tested = counts[held]
        # Counts are whole numbers, so taking some away is exact.
        trained = totals - class_totals(tested, labels[held], n_classes)
        vocabulary = np.flatnonzero(trained.any(axis=0))
        sizes = np.bincount(labels[~held], minlength=n_classes)
        fit = WordFit(trained[:, vocabulary], effective_priors(sizes, priors), smoothing)
        predicted[held] = fit.predict(tested[:, vocabulary])
    return predicted
