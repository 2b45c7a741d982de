"""Planes in which to look at many features: principal components, Fisher's axes, the best pair."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.models.catalogue import MODELS
from pgm_explorer.models.evaluation.resampling import Reducer
from pgm_explorer.models.families.covariances import REPAIR_DEVIATION
from pgm_explorer.models.statistics import square_root
from pgm_explorer.models.training import EPSILON, FitOptions, Training

# A function that makes one pass over the complete rows and their labels, in batches.
Pass = Callable[[Progress], Iterable[tuple[Floats, Integers]]]

_FLAT = 1e-7  # a direction with a smaller standardised spread is useless as an axis
_MAX_PAIRS = 300
PAIR_SEARCH_ROWS = 5000
AxesKind = Literal["pca", "fisher", "best"]


@dataclass(frozen=True, eq=False)
class Spread:
    """Square roots of the within-class and between-class covariances of standardised features.

    Unlike `ClassStatistics`, it holds no d × d matrix for each class, so wide tables are cheap.
    """

    count: int
    centre: Floats  # (d,)
    factors: Floats  # (d,): 1 / standard deviation, or 0 for a constant feature
    within: Floats  # (any, d)
    between: Floats  # (classes with points, d)

    @classmethod
    def of(cls, rows: Pass, n_classes: int, origin: Floats, progress: Progress) -> "Spread":
        """Measure the spread in two passes over the rows.

        `origin` is any point among the data. Summing offsets from it avoids a loss of precision.
        """
        d = len(origin)
        counts, sums = np.zeros(n_classes), np.zeros((n_classes, d))
        for points, labels in rows(part(progress, 0, 0.2)):
            members = labels == np.arange(n_classes)[:, None]
            counts += members.sum(axis=1)
            sums += members @ (points - origin)
        count = int(counts.sum())
        if count < 3:
            raise InputError("Derived axes need 3 or more rows that have a value in every column.")
        means, mean = sums / np.maximum(counts, 1)[:, None], sums.sum(axis=0) / count

        stack: list[Floats] = []
        for points, labels in rows(part(progress, 0.2, 1)):
            stack.append(points - origin - means[labels])
            if sum(map(len, stack)) > 4 * d:
                stack = [square_root(np.vstack(stack))]
        within = np.vstack(stack) / np.sqrt(count)
        between = ((means - mean) * np.sqrt(counts / count)[:, None])[counts > 0]
        scales = np.hypot.reduce(np.vstack([within, between]), axis=0)
        varies = scales > np.maximum(16 * EPSILON * np.abs(origin + mean), 1e-290)
        factors = np.divide(1, scales, out=np.zeros(d), where=varies)
        return cls(count, origin + mean, factors, within * factors, between * factors)

    def principal_axes(self) -> tuple[Floats, Floats]:
        """Return r ≥ 2 standard deviations (r,) and unit directions (r, d), largest first."""
        both = np.vstack([self.within, self.between])
        _, deviations, directions = np.linalg.svd(both, full_matrices=False)
        if (rank := np.count_nonzero(deviations > _FLAT)) < 2:
            raise InputError("The rows all lie on one line, so there is no plane to show.")
        return deviations[:rank], directions[:rank]

    def in_data_units(self, directions: Floats) -> Floats:
        """Convert directions to unstandardised features, with each largest loading positive."""
        largest = np.take_along_axis(directions, np.abs(directions).argmax(axis=1)[:, None], axis=1)
        return directions * np.sign(largest) * self.factors


def principal_components(spread: Spread) -> tuple[Floats, Floats]:
    """Return the first two principal components (2, d) and their shares of the variance."""
    deviations, directions = spread.principal_axes()
    return spread.in_data_units(directions[:2]), deviations[:2] ** 2 / (deviations**2).sum()


def fisher_axes(spread: Spread) -> tuple[Floats, Floats]:
    """Return Fisher's first two axes (2, d) and their shares of the separation.

    The pooled covariance is I on these axes. If the means lie on one line, as with two classes,
    there is only one share, and the second axis carries the most remaining variance.
    """
    _, span = spread.principal_axes()
    _, deviations, directions = np.linalg.svd(spread.within @ span.T, full_matrices=False)
    deviations = np.where(deviations > _FLAT, deviations, REPAIR_DEVIATION)
    whitener = (directions / deviations[:, None]) @ span
    _, gaps, axes = np.linalg.svd(spread.between @ whitener.T, full_matrices=False)
    if gaps[0] <= _FLAT:
        raise InputError("Fisher's axes need two or more classes whose means differ.")
    gaps = gaps[gaps > _FLAT * gaps[0]]
    if len(gaps) == 1:
        across = np.eye(len(deviations)) - np.outer(axes[0], axes[0])
        axes[1] = np.linalg.svd(deviations[:, None] * across)[2][0]
    return spread.in_data_units(axes[:2] @ whitener), gaps[:2] ** 2 / (gaps**2).sum()


def best_pair(points: Floats, labels: Integers, progress: Progress) -> tuple[int, int]:
    """Return the two features on which QDA classifies most rows correctly.

    `points` may hold NaN. A row that lacks either feature counts as a guess at the largest class.
    Otherwise a column with only three values would beat every complete one.
    """
    if np.count_nonzero(np.bincount(labels)) < 2:
        raise InputError("Finding the best pair needs points of two or more classes.")
    pairs, scores = _promising_pairs(points, labels), {}
    for index, (x, y) in enumerate(pairs):
        progress(index / len(pairs))
        if score := pair_score(points[:, [x, y]], labels):
            scores[x, y] = score
    if not scores:
        raise InputError("No two columns vary over the same rows, so there is no pair to show.")
    return max(scores, key=scores.__getitem__)


def pair_score(plane: Floats, labels: Integers) -> tuple[int, float] | None:
    """Return the rows that QDA gets right and its log-likelihood, or None if a feature is flat."""
    counts, complete = np.bincount(labels), ~(np.isnan(plane[:, 0]) | np.isnan(plane[:, 1]))
    plane, pair_labels = plane[complete], labels[complete]
    training = Training.of(plane, pair_labels, [""] * len(counts))
    if not (len(pair_labels) and training.scales.all()):
        return None
    log_posterior = MODELS["qda"].fit(training, FitOptions()).log_posterior(plane)
    correct = np.count_nonzero(log_posterior.argmax(axis=1) == pair_labels)
    guessed = np.count_nonzero(labels[~complete] == counts.argmax())
    return int(correct + guessed), log_posterior[np.arange(len(pair_labels)), pair_labels].sum()


def learn_plane(kind: AxesKind, points: Floats, labels: Integers) -> Reducer:
    """Learn axes of this kind from these points alone, replacing a missing value by the mean.

    If the points are too few to have such axes, their first two columns are used.
    """
    fill = np.ma.masked_invalid(points).mean(axis=0).filled(0)
    directions: Floats = np.eye(2, points.shape[1])
    with suppress(InputError):
        if kind == "best":
            rows = np.random.default_rng(0).permutation(len(labels))[:PAIR_SEARCH_ROWS]
            pair = best_pair(points[rows], labels[rows], unwatched)
            directions = (np.array(pair)[:, None] == np.arange(points.shape[1])).astype(float)
        else:
            spread = Spread.of(lambda _: [(points, labels)], labels.max() + 1, fill, unwatched)
            directions, _ = (fisher_axes if kind == "fisher" else principal_components)(spread)
    return lambda values: np.nan_to_num(values - fill) @ directions.T


def _promising_pairs(points: Floats, labels: Integers) -> list[tuple[int, int]]:
    """Return all pairs or, if there are too many, those with the least Wilks' Λ = |W| / |T|."""
    filled = np.ma.masked_invalid(points)
    total = (filled - filled.mean(axis=0)).filled(0)
    total /= np.maximum(np.hypot.reduce(total, axis=0), 1e-300)
    within = total.copy()
    for k in np.unique(labels):
        within[labels == k] -= within[labels == k].mean(axis=0)
    total_squares, within_squares = (total**2).sum(axis=0), (within**2).sum(axis=0)
    # With very many features, a pair is tried only if one of the two is among the best alone.
    firsts = np.argsort(within_squares - total_squares)[:_MAX_PAIRS]
    total_dets = np.outer(total_squares[firsts], total_squares) - (total[:, firsts].T @ total) ** 2
    within_dets = (
        np.outer(within_squares[firsts], within_squares) - (within[:, firsts].T @ within) ** 2
    )
    wilks = np.divide(
        within_dets, total_dets, out=np.full_like(within_dets, np.inf), where=total_dets > _FLAT
    )
    rows, seconds = np.unravel_index(np.argsort(wilks, axis=None)[: 2 * _MAX_PAIRS], wilks.shape)
    pairs = zip(firsts[rows].tolist(), seconds.tolist(), strict=True)
    return list(dict.fromkeys((min(p), max(p)) for p in pairs if p[0] != p[1]))[:_MAX_PAIRS]
