"""Seeded folds, splits and bootstrap samples, and how far the fits to them disagree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.models.coding import Levels
from pgm_explorer.models.training import Expansion, Training

Reducer = Callable[[Floats], Floats]  # from all the columns to the features that models see


@dataclass(frozen=True, eq=False)
class LabelledPoints:
    """The rows from which folds and bootstrap samples take their training sets."""

    points: Floats
    labels: Integers
    class_names: Sequence[str]
    feature_names: Sequence[str]
    same_units: bool = False
    levels: Sequence[Levels] = ()
    # Axes that were learnt from all the rows have seen the test rows, so each split learns its own.
    reduction: Callable[[Floats, Integers], Reducer] | None = None
    expansion: Expansion | None = None

    @cached_property
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.points).any())

    def split(self, trained: Integers, tested: Integers) -> tuple[Training, Floats, Integers]:
        """Return the `trained` rows for a fit, and the points and labels of the `tested` rows."""
        points, others = self.points.take(trained, axis=0), self.points.take(tested, axis=0)
        labels = self.labels[trained]
        if self.reduction:
            reducer = self.reduction(points, labels)
            points, others = reducer(points), reducer(others)
        if self.has_gaps:  # such a row may be tested, but it cannot be trained on
            complete = ~np.isnan(points).any(axis=1)
            points, labels = points[complete], labels[complete]
        return self.training(points, labels), others, self.labels[tested]

    def hold_out(self, tested: Flags) -> tuple[Training, Floats, Integers]:
        """Split off the `tested` rows. The rest are copied only for a model that reads them."""
        if self.reduction or self.has_gaps:
            return self.split(np.flatnonzero(~tested), np.flatnonzero(tested))
        trained_labels = np.where(tested, np.int8(-1), self.labels)
        training = replace(
            self.training(self.points, trained_labels),
            rows=cache(lambda: (self.points[~tested], self.labels[~tested])),
        )
        return training, self.points[tested], self.labels[tested]

    def training(self, points: Floats, labels: Integers) -> Training:
        names = self.class_names, self.feature_names
        return Training.of(points, labels, *names, self.same_units, self.levels, self.expansion)


def stratified_folds(labels: Integers, n_folds: int, seed: int) -> Integers:
    """Return each row's fold. Fold sizes differ by at most 1, overall and within each class."""
    folds = np.empty(len(labels), np.int32)
    folds[_shuffled_by_class(labels, seed)] = np.arange(len(labels), dtype=np.int32) % n_folds
    return folds


def stratified_share(labels: Integers, share: float, seed: int) -> Flags:
    """Mark the rows to hold out: that share of each class, but never all of a class.

    For one seed, a larger share includes the rows of a smaller one. Unlabelled rows stay in.
    """
    order = _shuffled_by_class(labels, seed)
    classes, starts, counts = np.unique(labels[order], return_index=True, return_counts=True)
    held = np.zeros(len(labels), bool)
    for label, start, count in zip(classes, starts, counts, strict=True):
        if label >= 0:
            held[order[start : start + min(int(share * count + 0.5), count - 1)]] = True
    return held


def _shuffled_by_class(labels: Integers, seed: int) -> Integers:
    """Return row indices grouped by class, in random order within each class."""
    shuffled = np.random.default_rng(abs(seed)).permutation(np.arange(len(labels), dtype=np.int32))
    return shuffled[labels[shuffled].argsort(kind="stable")]


def bootstrap(labels: Integers, rng: np.random.Generator) -> Integers:
    """Draw row indices with replacement within each class, so that each keeps its size."""
    members = [np.flatnonzero(labels == k) for k in np.flatnonzero(np.bincount(labels))]
    return np.concatenate([rng.choice(rows, len(rows)) for rows in members])


def balanced_order(labels: Integers, rng: np.random.Generator) -> Integers:
    """Shuffle the row indices so that every prefix has the classes in proportion.

    The order begins with one row of each class.
    """
    places = np.empty(len(labels))
    for k in np.flatnonzero(np.bincount(labels)):
        rows = rng.permutation(np.flatnonzero(labels == k))
        places[rows] = (np.arange(len(rows)) + rng.random()) / len(rows)
        places[rows[0]] = -1
    return places.argsort(kind="stable")


def disagreement(predictions: Integers) -> float:
    """Return the chance that two fits disagree on a point, from (fits, points) predictions."""
    n_fits = len(predictions)
    votes = np.array([(predictions == k).sum(axis=0) for k in range(predictions.max() + 1)])
    return float(1 - (votes * (votes - 1)).sum(axis=0).mean() / (n_fits * (n_fits - 1)))
