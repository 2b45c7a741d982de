"""Leave-one-out in closed form, by updating the mean and scatter of each point's class.

The result is NaN wherever leaving a point out makes a covariance singular or empties a class or a
level.
"""

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress
from pgm_explorer.models.categories import count_tables
from pgm_explorer.models.fit import log_of
from pgm_explorer.models.training import FitOptions, Training, effective_priors

_BATCH_NUMBERS = 2_000_000
_MIN_EIGENVALUE = 1e-6  # of a correlation matrix; with a smaller one, subtraction loses too much


def left_out_priors(training: Training, options: FitOptions) -> Floats:
    """Return the (N, K) log priors of the fit that leaves out each point."""
    counts, labels = training.statistics.counts, training.rows()[1]
    by_class = np.full((len(counts), len(counts)), np.nan)
    for k, remaining in enumerate(counts - np.eye(len(counts), dtype=int)):
        if remaining[k] > 0:
            by_class[k] = log_of(effective_priors(remaining, options.priors))
    return by_class[labels]


def left_out_densities(training: Training, options: FitOptions, progress: Progress) -> Floats:
    """Return the (N, K) log densities, up to a constant, for a model in Friedman's family."""
    (points, labels), statistics = training.rows(), training.statistics
    logs = np.zeros((len(points), len(statistics.counts)))
    if not (used := training.scales > 0).any():
        return logs * np.nan
    present, scales = np.flatnonzero(statistics.counts), training.scales[used]
    roots = statistics.roots[present][:, :, used] / scales
    scatters, counts = roots.swapaxes(1, 2) @ roots, statistics.counts[present]
    step = max(_BATCH_NUMBERS // scatters.size, 1)
    for start in range(0, len(points), step):
        progress(start / len(points))
        rows = slice(start, start + step)
        is_member = labels[rows, None] == present
        offsets = points[rows, None] - statistics.means[present] - statistics.remainders[present]
        offsets = offsets[..., used] / scales
        # From the mean of the others, a point lies n / (n - 1) times as far.
        stretched = offsets * np.where(is_member, counts / np.maximum(counts - 1, 1), 1)[..., None]
        remaining = (
            scatters - is_member[..., None, None] * offsets[..., None] * stretched[..., None, :]
        )
        covariances = _blended(remaining, counts - is_member - options.unbiased, options)
        logs[rows, present] = _log_densities(stretched, covariances)
    return logs


def left_out_tables(training: Training, smoothing: float) -> Floats:
    """Return the (N, K) sums of the categories' log factors."""
    (points, labels), n_classes = training.rows(), len(training.class_names)
    logs, is_member = np.zeros((len(points), n_classes)), labels[:, None] == np.arange(n_classes)
    for table in count_tables(training, smoothing):
        places = table.places(points[:, table.feature])
        rows = np.flatnonzero(places >= 0)
        counts = table.counts.T[places[rows]] - is_member[rows]
        totals = table.counts.sum(axis=1) - is_member[rows] + smoothing * len(table.codes)
        level_remains = counts.any(axis=1, keepdims=True)
        class_remains = (totals > 0) | (training.statistics.counts == 0)
        factors = (counts + smoothing) / np.where(totals, totals, 1)
        logs[rows] += np.where(level_remains & class_remains, log_of(factors), np.nan)
    return logs


def _blended(scatters: Floats, divisors: Integers, options: FitOptions) -> Floats:
    divisors = np.maximum(divisors, 0)[..., None, None]
    shared_divisor = np.maximum(divisors.sum(axis=1, keepdims=True), 1)
    shared = scatters.sum(axis=1, keepdims=True) / shared_divisor
    pooled = (1 - options.pooling) * scatters / np.maximum(divisors, 1) + options.pooling * shared
    return pooled * (1 - options.shrinkage * (1 - np.eye(scatters.shape[-1])))


def _log_densities(offsets: Floats, covariances: Floats) -> Floats:
    variances = np.diagonal(covariances, axis1=-2, axis2=-1)
    deviations = np.sqrt(np.maximum(variances, _MIN_EIGENVALUE))
    eigenvalues, axes = np.linalg.eigh(
        covariances / deviations[..., None] / deviations[..., None, :]
    )
    nonsingular = (eigenvalues[..., 0] > _MIN_EIGENVALUE) & (
        variances.min(axis=-1) > _MIN_EIGENVALUE
    )
    eigenvalues = np.maximum(eigenvalues, _MIN_EIGENVALUE)
    along = np.einsum("nkd,nkde->nke", offsets / deviations, axes)
    logs = -0.5 * (along**2 / eigenvalues + np.log(eigenvalues)).sum(axis=-1) - np.log(
        deviations
    ).sum(axis=-1)
    return np.where(nonsingular, logs, np.nan)
