"""Estimating covariances, and repairing the singular ones. docs/maths.md states the rule."""

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.models.fit import EPSILON, Covariances, Training
from pgm_explorer.models.statistics import square_root

# The standard deviation given to a flat direction, as a share of the data's own. It is large
# enough for a one-point class to own a visible patch.
REPAIR_DEVIATION = 0.1


def estimate_covariances(
    training: Training, pooling: float, shrinkage: float, unbiased: bool
) -> Covariances:
    """Friedman's family: `pooling` leads from QDA to LDA, `shrinkage` to their diagonals."""
    statistics, used = training.statistics, training.scales > 0
    n_classes, d = statistics.means.shape
    scales = training.scales[used]
    if not len(scales):
        nothing = np.zeros((n_classes, 0, d))
        return Covariances(nothing, nothing, np.zeros(n_classes), np.zeros(n_classes, int))

    noise = _noise(training)
    roots = _pooled(statistics.roots[:, :, used] / scales, statistics.counts, pooling, unbiased)
    deviations, directions = _principal_axes(roots, shrinkage)
    flat = _flat(deviations, directions, noise)
    n_flat = flat.sum(axis=1)
    deviations = np.where(flat, REPAIR_DEVIATION, deviations)
    if n_flat.any() and shrinkage < 1:
        degenerate = n_flat > len(scales) - len(spanned_axes(training)[0])
        deviations[degenerate] = np.maximum(deviations[degenerate], REPAIR_DEVIATION)

    factors, whiteners = np.zeros((2, len(roots), len(scales), d))
    factors[:, :, used] = directions * deviations[..., None] * scales
    whiteners[:, :, used] = directions / deviations[..., None] / scales
    log_determinants = 2 * (np.log(deviations).sum(axis=1) + np.log(scales).sum())
    parts = (factors, whiteners, log_determinants, n_flat)
    # A shared covariance is factored once and stands for every class.
    return Covariances(*(np.broadcast_to(p, (n_classes, *p.shape[1:])) for p in parts))


def spanned_axes(training: Training) -> tuple[Floats, Floats]:
    """The principal axes of all standardised points together, without the flat ones.

    Gives their standard deviations (r,), largest first, and the (r, d) matrix that takes an offset
    in the data's units to its place along them, in standard deviations. Some feature must vary.
    """
    total, used = training.statistics.total, training.scales > 0
    scales = training.scales[used]
    roots = total.roots[:, :, used] / scales / np.sqrt(total.counts[0])
    deviations, directions = _principal_axes(roots, 0.0)
    kept = ~_flat(deviations, directions, _noise(training))
    whitener = np.zeros((kept.sum(), len(used)))
    whitener[:, used] = directions[kept] / deviations[kept][:, None] / scales
    return deviations[kept], whitener


def _noise(training: Training) -> Floats:
    """The rounding of each feature that varies, in its standard deviations."""
    used = training.scales > 0
    return 8 * EPSILON * training.statistics.magnitudes[used] / training.scales[used]


def _pooled(scatter_roots: Floats, counts: Integers, pooling: float, unbiased: bool) -> Floats:
    """Square roots of (1 - α) Σ_k + α Σ. Stacking roots adds the matrices they stand for."""
    # Where a divisor would be 0 the scatter is 0 too, so any other divisor gives the same.
    divisors = np.maximum(counts - unbiased * (counts > 0), 0)
    own = scatter_roots / np.sqrt(np.maximum(divisors, 1))[:, None, None]
    if pooling == 0:
        return own
    shared = scatter_roots.reshape(1, -1, own.shape[2]) / np.sqrt(max(divisors.sum(), 1))
    if pooling == 1:
        return shared
    shared = square_root(shared).repeat(len(own), axis=0)
    return np.concatenate([np.sqrt(1 - pooling) * own, np.sqrt(pooling) * shared], axis=1)


def _principal_axes(roots: Floats, shrinkage: float) -> tuple[Floats, Floats]:
    """Standard deviations (K, r) along directions (K, r, r) of (1 - γ) S + γ diag(S)."""
    if shrinkage > 0:
        marginal = np.linalg.norm(roots, axis=1)
        axes = np.eye(roots.shape[2])[None]
        if shrinkage == 1:
            return marginal, axes
        diagonal = np.sqrt(shrinkage) * marginal[..., None] * axes
        roots = np.concatenate([np.sqrt(1 - shrinkage) * roots, diagonal], axis=1)
    _, deviations, directions = np.linalg.svd(roots, full_matrices=False)
    return deviations, directions


def _flat(deviations: Floats, directions: Floats, noise: Floats) -> np.ndarray:
    """Which directions hold no more spread than the rounding of the data could give."""
    return deviations <= np.maximum(1e-10, np.abs(directions) @ noise)
