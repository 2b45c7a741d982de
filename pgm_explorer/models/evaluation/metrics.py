"""How well predictions match the truth."""

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers

# As in scikit-learn, no probability counts as less than this, so one point cannot make a loss of ∞.
_MIN_LOG = float(np.log(np.finfo(float).eps))
_MAX_THRESHOLDS = 10_000  # from each class


def confusion_matrix(truth: Integers, predicted: Integers, n_classes: int) -> Integers:
    """Return the matrix whose entry [i, j] counts true class i predicted as j."""
    cells = truth.astype(np.intp) * n_classes + predicted
    return np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)


def error_count(confusion: Integers) -> int:
    return int(confusion.sum() - confusion.trace())


def accuracy(confusion: Integers) -> float:
    """Return the share of correct predictions, or 0 if nothing was counted."""
    return float(confusion.trace() / max(confusion.sum(), 1))


def log_losses(truth: Integers, log_posterior: Floats) -> Floats:
    """Return each point's -ln P(its true class)."""
    return np.abs(np.maximum(log_posterior[np.arange(len(truth)), truth], _MIN_LOG))


def roc_curve(positives: Floats, negatives: Floats) -> Floats:
    """Return (n, 2) false and true positive rates as the threshold falls.

    Both arrays of scores must be ascending. If they are very long, only some serve as thresholds.
    """
    chosen = [scores[:: len(scores) // _MAX_THRESHOLDS + 1] for scores in (positives, negatives)]
    thresholds = np.unique(np.concatenate(chosen))[::-1]
    rates = [1 - scores.searchsorted(thresholds) / len(scores) for scores in (negatives, positives)]
    return np.concatenate([np.zeros((1, 2)), np.column_stack(rates)])


def roc_area(positives: Floats, negatives: Floats) -> float:
    """Return the chance that a positive outscores a negative, with a tie counting half."""
    below = negatives.searchsorted(positives).sum()
    at_most = negatives.searchsorted(positives, "right").sum()
    return float((below + at_most) / (2 * len(positives) * len(negatives)))
