"""Seeded ways to keep some points from a fit, so that they can test it."""

import numpy as np

from pgm_explorer.base.arrays import Flags, Integers


def stratified_folds(labels: Integers, n_folds: int, seed: int) -> Integers:
    """Each row's fold. Folds differ by at most one row, both in all and within each class."""
    folds = np.empty(len(labels), np.intp)
    folds[_shuffled_by_class(labels, seed)] = np.arange(len(labels)) % n_folds
    return folds


def stratified_share(labels: Integers, share: float, seed: int) -> Flags:
    """Which rows to hold out: that share of each class, but never the last row of one.

    With one seed, a larger share holds all the rows of a smaller. Negative labels stay in.
    """
    order = _shuffled_by_class(labels, seed)
    classes, starts, counts = np.unique(labels[order], return_index=True, return_counts=True)
    held = np.zeros(len(labels), bool)
    for label, start, count in zip(classes, starts, counts, strict=True):
        if label >= 0:
            held[order[start : start + min(int(share * count + 0.5), count - 1)]] = True
    return held


def _shuffled_by_class(labels: Integers, seed: int) -> Integers:
    """Row numbers, class after class, in random order within each."""
    shuffled = np.random.default_rng(abs(seed)).permutation(len(labels))
    return shuffled[labels[shuffled].argsort(kind="stable")]
