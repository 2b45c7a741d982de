"""Leave-one-out in closed form: taking a point away changes its class's mean and scatter simply.

Where that would leave something singular, or lose a class or a level, the result is NaN.
"""

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.progress import Progress
from pgm_explorer.models.categories import count_tables
from pgm_explorer.models.fit import FitOptions, Training, effective_priors, log_of

_BATCH_NUMBERS = 2_000_000
_LEAST_PIVOT = 1e-6  # of a correlation matrix; with a smaller one, subtraction loses too much


def left_out_priors(training: Training, options: FitOptions) -> Floats:
    """(N, K) logarithms."""
    counts, labels = training.statistics.counts, training.rows()[1]
    rows = [
        log_of(effective_priors(own, options.priors)) if own[k] > 0 else np.full(len(own), np.nan)
        for k, own in enumerate(counts - np.eye(len(counts), dtype=int))
    ]
    return np.array(rows)[labels]


def left_out_densities(training: Training, options: FitOptions, progress: Progress) -> Floats:
    """(N, K) log densities, up to a constant, of Friedman's family."""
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
        own = labels[rows, None] == present
        offsets = (points[rows, None] - statistics.means[present] - statistics.remainders[present])[
            ..., used
        ] / scales
        # From the mean of the others, a point lies n / (n - 1) times as far.
        stretched = offsets * np.where(own, counts / np.maximum(counts - 1, 1), 1)[..., None]
        left = scatters - own[..., None, None] * offsets[..., None] * stretched[..., None, :]
        covariances = _blended(left, counts - own - options.unbiased, options)
        logs[rows, present] = _log_densities(stretched, covariances)
    return logs


def left_out_tables(training: Training, smoothing: float) -> Floats:
    """(N, K) sums of the log factors of the categories."""
    (points, labels), n_classes = training.rows(), len(training.class_names)
    logs, own = np.zeros((len(points), n_classes)), labels[:, None] == np.arange(n_classes)
    for table in count_tables(training, smoothing):
        places = table.places(points[:, table.feature])
        rows = np.flatnonzero(places >= 0)
        counts = table.counts.T[places[rows]] - own[rows]
        totals = table.counts.sum(axis=1) - own[rows] + smoothing * len(table.codes)
        sound = counts.any(axis=1, keepdims=True) & (
            (totals > 0) | (training.statistics.counts == 0)
        )
        logs[rows] += np.where(
            sound, log_of((counts + smoothing) / np.where(totals, totals, 1)), np.nan
        )
    return logs


def _blended(scatters: Floats, divisors: Integers, options: FitOptions) -> Floats:
    divisors = np.maximum(divisors, 0)[..., None, None]
    shared = scatters.sum(axis=1, keepdims=True) / np.maximum(
        divisors.sum(axis=1, keepdims=True), 1
    )
    pooled = (1 - options.pooling) * scatters / np.maximum(divisors, 1) + options.pooling * shared
    return pooled * (1 - options.shrinkage * (1 - np.eye(scatters.shape[-1])))


def _log_densities(offsets: Floats, covariances: Floats) -> Floats:
    variances = np.diagonal(covariances, axis1=-2, axis2=-1)
    deviations = np.sqrt(np.maximum(variances, _LEAST_PIVOT))
    sizes, axes = np.linalg.eigh(covariances / deviations[..., None] / deviations[..., None, :])
    sound = (sizes[..., 0] > _LEAST_PIVOT) & (variances.min(axis=-1) > _LEAST_PIVOT)
    sizes = np.maximum(sizes, _LEAST_PIVOT)
    along = np.einsum("nkd,nkde->nke", offsets / deviations, axes)
    logs = -0.5 * (along**2 / sizes + np.log(sizes)).sum(axis=-1) - np.log(deviations).sum(axis=-1)
    return np.where(sound, logs, np.nan)
