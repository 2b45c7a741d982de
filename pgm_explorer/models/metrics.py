"""How well predictions match the truth."""

import numpy as np

from pgm_explorer.base.arrays import Integers


def confusion_matrix(truth: Integers, predicted: Integers, n_classes: int) -> Integers:
    """Entry [i, j] counts true class i predicted as j."""
    cells = truth.astype(np.intp) * n_classes + predicted
    return np.bincount(cells, minlength=n_classes**2).reshape(n_classes, n_classes)


def error_count(confusion: Integers) -> int:
    return int(confusion.sum() - confusion.trace())
