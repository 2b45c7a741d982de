"""The k nearest neighbours vote (ISLR, section 2.2.3). docs/maths.md states the rules."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.formatting import counted
from pgm_explorer.base.progress import Progress
from pgm_explorer.models.families.notes import ignored_feature_notes
from pgm_explorer.models.fields.field import Field, Patch
from pgm_explorer.models.fields.grid_field import GridField
from pgm_explorer.models.fit import Fit, Voters, log_of
from pgm_explorer.models.model import Call, Count, Dial, Model, ParameterCounts
from pgm_explorer.models.training import EPSILON, FitOptions, Training, effective_priors

_BATCH_DISTANCES = 200_000
# Measuring this many points costs about as much as finding one more neighbour in the tree.
_TREE_COST = 20
_FARTHEST = 1e6  # in spans of the data. A place that is farther out is moved closer.
# Added to the score of the first of several classes with equal votes. It outweighs the amount by
# which a decision rule favours the positive class.
_FIRST_CLASS_LEAD = 3e-13
_MOST_JUMPS = 20_000  # with more points, one feature's thresholds are found from samples
_LEFT_OUT_ROWS = 4096  # between reports of progress


class _Search:
    """Finds the k nearest points. Of those at equal distances, the earlier rows are nearer."""

    def __init__(self, points: Floats, k: int) -> None:
        from scipy.spatial import cKDTree  # imported late, since it would slow the start

        # Only the first rows at one place can ever be chosen, even with one of them left out.
        order = np.lexsort(points.T)
        is_new = np.append(True, np.diff(points[order], axis=0).any(axis=1))
        ranks = np.arange(len(order))
        ranks -= np.maximum.accumulate(ranks * is_new)
        self._rows = np.sort(order[ranks <= k])
        self._points = points[self._rows]
        self._tree = cKDTree(self._points, leafsize=8)

    def nearest(
        self,
        places: Floats,
        k: int,
        left_out: Integers | None = None,
        stretches: Floats | None = None,
    ) -> Integers:
        """Return the (n, k) rows that are nearest to each place, in no particular order.

        Each place may have a row that is `left_out`, and `stretches` by which its axes are scaled.
        """
        nearest, unsettled = np.empty((len(places), k), np.intp), np.arange(len(places))
        width = k + 1 if left_out is None else k + 3
        while len(unsettled):
            # Measuring every point is often quicker, unless each place has its own axes.
            if width * (_TREE_COST if stretches is None else 1) >= len(self._rows):
                width = len(self._rows)
            size = width if stretches is None else width * places.shape[1]
            batches = np.array_split(unsettled, len(unsettled) * size // _BATCH_DISTANCES + 1)
            remaining = []
            for batch in batches:
                here = places[batch]
                stretch = None if stretches is None else stretches[batch]
                rows, distances, reach = self._candidates(here, width, stretch)
                if left_out is not None:
                    distances[rows == left_out[batch, None]] = np.inf
                last = np.partition(distances, k - 1, axis=1)[:, k - 1]
                # Distances that differ only by the rounding of the coordinates are equal.
                slack = 4 * EPSILON * (np.sqrt(np.einsum("nd,nd->n", here, here)) + last)
                chosen = _first_within(rows, distances, k, last - slack, last + slack)
                nearest[batch] = rows[chosen].reshape(-1, k)
                remaining.append(batch[reach <= last + slack])
            unsettled, width = np.concatenate(remaining), 4 * width
        return nearest

    def _candidates(
        self, places: Floats, width: int, stretches: Floats | None
    ) -> tuple[Integers, Floats, Floats]:
        """Return `width` rows near each place, their distances, and a bound below any other's."""
        from scipy.spatial.distance import cdist

        if width == len(self._rows):
            distances, reach = cdist(places, self._points), np.full(len(places), np.inf)
            indices = np.arange(width)[None]
        else:
            distances, indices = self._tree.query(places, width)
            reach = distances[:, -1].copy()
        if stretches is not None:
            offsets = (self._points[indices] - places[:, None]) * stretches[:, None]
            distances = np.sqrt(np.einsum("nwd,nwd->nw", offsets, offsets))
            reach *= stretches.min(axis=1)
        return np.broadcast_to(self._rows[indices], distances.shape), distances, reach


def _first_within(rows: Integers, distances: Floats, k: int, near: Floats, far: Floats) -> Flags:
    """Mark k candidates of each place: all below `near`, and then the earliest up to `far`."""
    chosen = distances <= far[:, None]
    if np.count_nonzero(chosen) > k * len(chosen):
        tied = np.flatnonzero(chosen.sum(axis=1) > k)
        ranks = np.where(chosen[tied], rows[tied], np.inf)
        ranks[distances[tied] < near[tied, None]] = -1
        chosen[tied] = ranks <= np.partition(ranks, k - 1, axis=1)[:, k - 1, None]
    return chosen


@dataclass(frozen=True, eq=False)
class NeighboursFit(Fit):
    priors: Floats  # (K,)
    points: Floats  # (N, d)
    labels: Integers  # (N,)
    units: Floats  # (d,): the length that counts as 1 along each feature; infinite if it is ignored
    k: int  # at most N
    vote_weights: Floats  # (K,)
    search: _Search  # among the points, in those units
    notes: tuple[str, ...] = ()

    def scores(self, points: Floats) -> Floats:
        return _scores_of(self._shares(points))

    def posterior(self, points: Floats) -> Floats:
        """Return the shares of the votes as they are, so that 3 of 5 is exactly 0.6."""
        return self._in_slices(self._shares, points)

    def field(self, patch: Patch, bias: Floats | float = 0.0) -> Field:
        """With one feature, the voters change only halfway between two points that are k apart."""
        jumps, used = None, np.flatnonzero(np.isfinite(self.units))
        if len(used) == 1 and patch.axes[0, used[0]] and len(self.labels) <= _MOST_JUMPS:
            offsets = self.points[:, used[0]] - patch.centre[used[0]]
            u = np.sort(offsets / patch.axes[0, used[0]])
            jumps = np.unique((u[self.k :] + u[: -self.k]) / 2)
            # Rounding may part two jumps that are really one.
            magnitude = np.abs(self.points[:, used[0]] / patch.axes[0, used[0]]).max()
            jumps = jumps[np.diff(jumps, prepend=-np.inf) > 32 * EPSILON * magnitude]
        return GridField(partial(self._in_slices, self.scores), patch, self.possible, bias, jumps)

    def voters(self, point: Floats) -> Voters:
        rows = self.search.nearest(self._scaled(point[None]), self.k)[0]
        return Voters(self.points[rows], self.labels[rows], self.vote_weights, self.units)

    @property
    def effort(self) -> float:
        if self._all_vote:
            return 1
        return 4 + min(self.k, len(self.labels) / _TREE_COST + self.k / 10)

    @property
    def _all_vote(self) -> bool:
        return self.k == len(self.labels) or bool(np.isinf(self.units).all())

    @cached_property
    def _limits(self) -> tuple[Floats, Floats]:
        lows, highs = self.points.min(axis=0), self.points.max(axis=0)
        span = ((highs - lows) / self.units).max()
        return lows / self.units - _FARTHEST * span, highs / self.units + _FARTHEST * span

    def _scaled(self, points: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.clip(points / self.units, *self._limits)

    def _shares(self, points: Floats) -> Floats:
        if self._all_vote:
            return np.tile(self.priors, (len(points), 1))
        # A large k would otherwise hold too many rows at once.
        batches = np.array_split(self._scaled(points), len(points) * self.k // 2_000_000 + 1)
        votes = [self.votes(self.search.nearest(batch, self.k)) for batch in batches]
        return _shares_of(np.concatenate(votes) * self.vote_weights, self.priors)

    def votes(self, rows: Integers) -> Integers:
        """Return the (n, K) number of each class's points among (n, k) rows."""
        n_classes = len(self.priors)
        cells = self.labels[rows] + np.arange(len(rows))[:, None] * n_classes
        return np.bincount(cells.ravel(), minlength=len(rows) * n_classes).reshape(-1, n_classes)


def _shares_of(votes: Floats, priors: Floats) -> Floats:
    """Normalise weighted votes. Where every voter has a prior of 0, the posterior is the prior."""
    totals = votes @ np.ones(len(priors))
    if not totals.all():
        votes[totals == 0], totals[totals == 0] = priors, 1
    return votes / totals[:, None]


def _scores_of(shares: Floats) -> Floats:
    by_class = np.ascontiguousarray(shares.T)  # reductions over the classes are quicker this way
    is_best, scores = by_class >= by_class.max(axis=0) * (1 - 8 * EPSILON), log_of(by_class)
    tied = np.flatnonzero(is_best.sum(axis=0) > 1)
    scores[is_best[:, tied].argmax(axis=0), tied] += _FIRST_CLASS_LEAD
    return scores.T


@dataclass(frozen=True)
class NeighboursModel(Model):
    options: tuple[str, ...] = ("neighbours", "standardise", "priors")

    reads_points = True
    memorises = True

    def fit_numbers(
        self, training: Training, options: FitOptions, progress: Progress
    ) -> NeighboursFit:
        points, labels = training.rows()
        if (labels < 0).any():
            points, labels = points[labels >= 0], labels[labels >= 0]
        counts, notes = training.statistics.counts, ignored_feature_notes(training)
        priors = effective_priors(counts, options.priors)
        weights = np.ones(len(counts))
        if options.priors is not None:
            weights = priors * len(labels) / np.maximum(counts, 1)
        if options.neighbours > len(labels):
            notes.append(
                f"k is {options.neighbours:,}, which is more than the "
                f"{counted(len(labels), 'point')}, so all vote and the posterior is the prior."
            )
        k = min(options.neighbours, len(labels))
        units = _units(training, options.standardise)
        search = _Search(points / units, k)
        return NeighboursFit(priors, points, labels, units, k, weights, search, tuple(notes))

    def left_out_scores(
        self, training: Training, options: FitOptions, progress: Progress
    ) -> Floats:
        numeric = training.coded if any(training.levels) else training
        fit, counts = self.fit_numbers(numeric, options, progress), training.statistics.counts
        n_points, k = len(fit.labels), min(fit.k, len(fit.labels) - 1)
        places, scores = fit.points / fit.units, np.empty((n_points, len(counts)))
        stretches, needs_refit = None, training.sole_levels
        if options.standardise:
            stretches, unsure = _left_out_stretches(numeric, fit)
            needs_refit = needs_refit | unsure
        all_vote = k == n_points - 1 or not numeric.deviations.any()
        step = max(min(_LEFT_OUT_ROWS, 2_000_000 // k), 1)
        for start in range(0, n_points, step):
            progress(start / n_points)
            rows = np.arange(start, min(start + step, n_points))
            others = counts - (fit.labels[rows, None] == np.arange(len(counts)))
            votes = others
            if not all_vote:
                stretch = None if stretches is None else stretches[rows]
                votes = fit.votes(fit.search.nearest(places[rows], k, rows, stretch))
            weights = 1.0 if options.priors is None else fit.priors / np.maximum(others, 1)
            scores[rows] = _scores_of(_shares_of(votes * weights, fit.priors))
        if options.priors is not None:  # without a class's only point, the priors change
            needs_refit = needs_refit | (counts[fit.labels] == 1)
        scores[needs_refit] = np.nan
        return scores

    def counts(self, n_classes: int, d: int, options: FitOptions) -> ParameterCounts:
        return ParameterCounts(Count(0))

    def dial(self, n_rows: int, options: FitOptions) -> Dial:
        largest = min(max(min(n_rows // 2, 100), options.neighbours, 3), max(n_rows, 1))
        # With an odd k, the votes of two classes cannot tie.
        odd = {2 * round((k - 1) / 2) + 1 for k in np.geomspace(1, largest, 24)[:-1].tolist()}
        values = tuple(sorted({k for k in odd if k < largest} | {largest}, reverse=True))
        steps = (1, 2, 5) if largest <= 100 else (1,)
        marked = (step * 10**power for power in range(7) for step in steps)
        ticks = tuple((k, f"{k:,}") for k in marked if k <= largest)[::-1]
        remark = "standardised" if options.standardise else ""
        return Dial("neighbours", values, "neighbours k (more flexible →)", ticks, True, remark)

    def script_call(self, fit: Fit, options: FitOptions) -> Call | None:
        if options.priors or fit.notes:
            return None
        remark = "scikit-learn may choose differently among neighbours at equal distances."
        arguments = (f"n_neighbors={options.neighbours}",)
        return Call("sklearn.neighbors", "KNeighborsClassifier", arguments, remark=remark)

    def assumption_on(self, training: Training, options: FitOptions) -> str:
        scaled = ", standardised" if options.standardise else ""
        return f"k = {options.neighbours:,}{scaled}"


def _units(training: Training, standardise: bool) -> Floats:
    deviations = training.deviations
    # A power of two keeps the squared distances within range, and changes none of their digits.
    shared = np.ldexp(1.0, np.frexp(deviations.max())[1])
    return np.where(deviations > 0, deviations if standardise else shared, np.inf)


def _left_out_stretches(training: Training, fit: NeighboursFit) -> tuple[Floats, Flags]:
    """Return how much each standardised feature grows when a row is left out of its scale.

    Also mark the rows that make nearly all of a feature's variance, for which this is inexact.
    """
    total, n_points = training.statistics.total, len(fit.labels)
    offsets = ((fit.points - total.means) - total.remainders) / fit.units
    variances = 1 - offsets**2 / (n_points - 1)
    unsure = variances < 1e-2
    return np.where(unsure, 1, variances) ** -0.5, np.asarray(unsure.any(axis=1))
