"""How well predictions match the truth."""

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers

# As in scikit-learn, no probability counts as less than this, so one point cannot make a loss of ∞.
_LEAST_LOG = float(np.log(np.finfo(float).eps))


def confusion_matrix(truth: Integers, predicted: Integers, n_classes: int) -> Integers:
    """Entry [i, j] counts true class i predicted as j."""
    cells = truth.astype(np.intp) * n_classes + predicted
    return np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)


def error_count(confusion: Integers) -> int:
    return int(confusion.sum() - confusion.trace())


def accuracy(confusion: Integers) -> float:
    """0 if nothing was counted."""
    return float(confusion.trace() / max(confusion.sum(), 1))


def log_losses(truth: Integers, log_posterior: Floats) -> Floats:
    """Each point's -ln P(its true class)."""
    return np.abs(np.maximum(log_posterior[np.arange(len(truth)), truth], _LEAST_LOG))


def roc_curve(positives: Floats, negatives: Floats) -> Floats:
    """(n, 2) false and true positive rates, as the threshold falls. Both scores are ascending."""
    thresholds = np.unique(np.concatenate([positives, negatives]))[::-1]
    rates = [1 - scores.searchsorted(thresholds) / len(scores) for scores in (negatives, positives)]
    return np.concatenate([np.zeros((1, 2)), np.column_stack(rates)])


def area_under(curve: Floats) -> float:
    x, y = curve.T
    return float((np.diff(x) * (y[1:] + y[:-1])).sum() / 2)
