"""Expectation maximisation for a mixture of Gaussians (Bishop, PRML, section 9.2).

Everything here works on several starts at once, in coordinates where the points have mean 0 and
covariance I. The likelihood's maxima do not depend on the coordinates, and these keep the digits.
"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress, part, unwatched
from pgm_explorer.models.families.covariances import spanned_axes
from pgm_explorer.models.training import Training

MAX_ROUNDS = 500
TOLERANCE = 1e-10  # EM stops when the log-likelihood gains less than this for each row
# No variance falls below this, which holds a collapsed component still while the others settle.
_FLOOR = 1e-12
_SLIVER = 0.02  # as a share of the components' mean variance in the same direction
_STARTS = 10
_TRIAL_ROUNDS, _TRIAL_TOLERANCE = 40, 1e-5  # every start runs this far, and the best goes on
_TRIAL_ROWS = 2000
_BATCH_NUMBERS = 200_000
_FARTHEST = 1e6  # in standard deviations; a mean that starts farther out is moved closer
_LOG_TWO_PI = float(np.log(2 * np.pi))

Ending = Literal["converged", "collapsed", "stopped"]


@dataclass(frozen=True, eq=False)
class SpheredPoints:
    """Points on their principal axes, in standard deviations, without any flat direction."""

    columns: Floats  # (r, n)
    deviations: Floats  # (r,): multiplying by these gives the distances of standardised features
    centre: Floats  # (d,)
    factor: Floats  # (r, d): a point is centre + column @ factor

    @classmethod
    def of(cls, points: Floats) -> "SpheredPoints":
        training = Training.of(points, np.zeros(len(points), int), [""])
        centre = training.statistics.means[0]
        if not training.scales.any():
            return cls(np.empty((0, len(points))), np.empty(0), centre, np.empty((0, len(centre))))
        deviations, whitener = spanned_axes(training)
        factor = whitener * training.scales * training.scales * deviations[:, None] ** 2
        return cls(whitener @ (points - centre).T, deviations, centre, factor)

    def estimates(self, means: Floats, factor: Floats) -> "Estimates":
        """Return one start of equal weights, from (M, d) means and one Σ = factor.T @ factor.

        Both are in the data's units, and the points must have no flat direction.
        """
        units = np.hypot.reduce(self.factor, axis=0)
        inverse, count = np.linalg.inv(self.factor / units), len(means)
        with np.errstate(over="ignore"):
            offsets = ((means - self.centre) / units).clip(-_FARTHEST, _FARTHEST)
        _, deviations, axes = np.linalg.svd(factor / units @ inverse)
        return Estimates(
            np.full((1, count), 1 / count),
            (offsets @ inverse)[None],
            np.tile(deviations[::-1] ** 2, (1, count, 1)),
            np.tile(axes[::-1].T, (1, count, 1, 1)),
        )


class Estimates(NamedTuple):
    """The parameters of M components, for each of S starts."""

    weights: Floats  # (S, M)
    means: Floats  # (S, M, r)
    variances: Floats  # (S, M, r): along each principal axis, ascending
    axes: Floats  # (S, M, r, r): one axis in each column

    def collapses(self, n_rows: int) -> Integers:
        """Grade each start: 2 if a component is singular, 1 if one nearly is, and otherwise 0.

        A few points that happen to lie near a line give a sliver with a high likelihood.
        """
        least, thinnest = self.variances[:, :, 0], self.axes[..., 0]
        overlaps = np.einsum("smr,sjrq->smjq", thinnest, self.axes) ** 2
        usual = np.einsum("smjq,sjq,sj->sm", overlaps, self.variances, self.weights)
        few = self.weights * n_rows < 2 * (self.means.shape[2] + 1)
        return np.where(least <= _FLOOR, 2, few & (least < _SLIVER * usual)).max(axis=1)

    def of_start(self, start: int) -> "Estimates":
        return Estimates(*(values[start : start + 1] for values in self))


def expectation(columns: Floats, estimates: Estimates) -> tuple[Floats, Floats]:
    """Return the (S, M, n) responsibilities, and each start's mean log-likelihood for a row."""
    weights, means, variances, axes = estimates
    whiteners = (axes / np.sqrt(variances)[:, :, None]).swapaxes(2, 3)
    logs = np.empty((*weights.shape, columns.shape[1]))
    for rows in _batches(columns, weights.size):
        whitened = whiteners @ (columns[:, rows] - means[..., None])
        np.einsum("smrn,smrn->smn", whitened, whitened, out=logs[:, :, rows])
    logs += (np.log(variances).sum(axis=2) - 2 * np.log(weights))[..., None]
    least = logs.min(axis=1, keepdims=True)
    logs -= least
    logs *= -0.5
    responsibilities = np.exp(logs, out=logs)
    totals = responsibilities.sum(axis=1, keepdims=True)
    responsibilities /= totals
    sums = (np.log(totals) - least / 2).sum(axis=(1, 2))
    return responsibilities, sums / columns.shape[1] - len(columns) * _LOG_TWO_PI / 2


def maximisation(columns: Floats, responsibilities: Floats) -> Estimates:
    counts = responsibilities.sum(axis=2) + 1e-300
    means = responsibilities @ columns.T / counts[..., None]
    scatters = np.zeros((*means.shape, len(columns)))
    for rows in _batches(columns, counts.size):
        offsets = columns[:, rows] - means[..., None]
        scatters += (offsets * responsibilities[:, :, None, rows]) @ offsets.swapaxes(2, 3)
    variances, axes = np.linalg.eigh(scatters / counts[..., None, None])
    return Estimates(counts / columns.shape[1], means, np.maximum(variances, _FLOOR), axes)


def climb(
    columns: Floats,
    responsibilities: Floats,
    rounds: int = MAX_ROUNDS,
    tolerance: float = TOLERANCE,
    progress: Progress = unwatched,
) -> tuple[Estimates, Floats, Floats]:
    """Alternate M and E steps. Return the last estimates, responsibilities and log-likelihoods."""
    previous: Floats | float = -np.inf
    for done in range(rounds):
        progress(done / rounds)
        estimates = maximisation(columns, responsibilities)
        responsibilities, log_likelihoods = expectation(columns, estimates)
        if (log_likelihoods - previous).max() < tolerance:
            break
        previous = log_likelihoods
    return estimates, responsibilities, log_likelihoods


def trace(
    columns: Floats, start: Estimates, rounds: int, progress: Progress = unwatched
) -> tuple[Estimates, Floats, Floats, Ending | None]:
    """Run EM from one start, and stop before any M step that would make a component singular.

    Return the estimates of every round along the first axis, with the log-likelihood for a row and
    the components' total responsibilities under each. Last comes why it ended early, if it did.
    """
    history, logs, counts = [start], list[float](), list[Floats]()
    ending: Ending | None = None
    while True:
        progress(len(logs) / (rounds + 1))
        responsibilities, log_likelihood = expectation(columns, history[-1])
        logs.append(log_likelihood[0])
        counts.append(responsibilities[0].sum(axis=1))
        if len(logs) > 1 and logs[-1] - logs[-2] < TOLERANCE:
            ending = "converged"
        if ending or len(logs) > rounds:
            break
        estimates = maximisation(columns, responsibilities)
        if estimates.variances.min() <= _FLOOR or counts[-1].min() < _FLOOR:
            ending = "collapsed"
            break
        history.append(estimates)
    stacked = Estimates(*map(np.concatenate, zip(*history, strict=True)))
    return stacked, np.array(logs), np.array(counts), ending


def best_responsibilities(
    points: SpheredPoints, n_components: int, progress: Progress = unwatched
) -> Floats:
    """Run EM from several seeded starts, and return the (M, n) responsibilities of the best.

    A start in which no component collapses is preferred. There are fewer components than were
    asked for if the points lie in fewer places.
    """
    columns, rng = points.columns, np.random.default_rng(0)
    n_rows = max(_TRIAL_ROWS, 20 * n_components * len(columns))
    sample = columns
    if columns.shape[1] > n_rows:
        sample = columns[:, rng.choice(columns.shape[1], n_rows, replace=False)]
    starts = seeded_starts(replace(points, columns=sample), n_components, _STARTS, rng)
    trials, _, log_likelihoods = climb(
        sample, starts, _TRIAL_ROUNDS, _TRIAL_TOLERANCE, part(progress, 0, 0.2)
    )
    collapses, mildest, best = trials.collapses(sample.shape[1]), 3, starts[0]
    for tried, start in enumerate(np.lexsort([-log_likelihoods, collapses]).tolist()):
        if collapses[start] >= mildest:
            break
        responsibilities, _ = expectation(columns, trials.of_start(start))
        stage = part(progress, 1 - 0.8 / 4**tried, 1 - 0.2 / 4**tried)
        estimates, responsibilities, _ = climb(
            columns, responsibilities, MAX_ROUNDS - _TRIAL_ROUNDS, TOLERANCE, stage
        )
        if (collapse := estimates.collapses(columns.shape[1])[0]) < mildest:
            mildest, best = collapse, responsibilities[0]
    return best


def seeded_starts(
    points: SpheredPoints, n_components: int, n_starts: int, rng: np.random.Generator
) -> Floats:
    """Return (S, M, n) responsibilities that give each point to its nearest k-means++ centre."""
    standardised = points.columns * points.deviations[:, None]
    n_rows = standardised.shape[1]
    nearest, owners = np.full((n_starts, n_rows), np.inf), np.zeros((n_starts, n_rows), int)
    chosen: Integers = rng.integers(n_rows, size=n_starts)
    for m in range(n_components):
        distances = np.array(
            [((standardised - standardised[:, [row]]) ** 2).sum(axis=0) for row in chosen]
        )
        owners[distances < nearest] = m
        nearest = np.minimum(nearest, distances)
        cumulative = nearest.cumsum(axis=1)
        if not cumulative[:, -1].all():
            break
        chosen = (cumulative <= rng.random((n_starts, 1)) * cumulative[:, -1:]).sum(axis=1)
    return (owners[:, None] == np.arange(m + 1)[:, None]).astype(float)


def _batches(columns: Floats, n_components: int) -> list[slice]:
    step = max(_BATCH_NUMBERS // (n_components * len(columns)), 256)
    return [slice(start, start + step) for start in range(0, columns.shape[1], step)]
