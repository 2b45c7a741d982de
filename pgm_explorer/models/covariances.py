"""Estimating covariances, and repairing the singular ones. docs/maths.md states the rule."""

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.models.fit import EPSILON, Covariances, Training
from pgm_explorer.models.statistics import square_root

# The standard deviation given to a flat direction, as a share of the data's own. It is large
# enough for a one-point class to own a visible patch.
REPAIR_DEVIATION = 0.1
# In units of all the data, a smaller standard deviation has lost digits to the larger ones.
_NARROW = 1e-6


def estimate_covariances(
    training: Training, pooling: float, shrinkage: float, unbiased: bool
) -> Covariances:
    """Friedman's family: `pooling` leads from QDA to LDA, `shrinkage` to their diagonals."""
    statistics, used = training.statistics, training.scales > 0
    n_classes, d = statistics.means.shape
    if not used.any():
        nothing = np.zeros((n_classes, 0, d))
        return Covariances(nothing, nothing, np.zeros(n_classes), np.zeros(n_classes, int))

    roots = _pooled(statistics.roots[:, :, used], statistics.counts, pooling, unbiased)
    scales = training.scales[None, used].repeat(len(roots), axis=0)
    deviations, directions, flat = _principal_axes(
        roots, scales, statistics.magnitudes[used], shrinkage
    )
    if pooling < 1 and (flat | (deviations < _NARROW)).any():
        # A wild value elsewhere can make a sound class look flat, so ask again in its own units.
        own_scales, magnitudes = _own_units(training, roots, pooling)
        own = _principal_axes(roots, own_scales, magnitudes, shrinkage)
        if shrinkage == 1:
            flat = own[2]
        else:
            sound = ~own[2].any(axis=1)
            scales[sound], flat[sound] = own_scales[sound], False
            deviations[sound], directions[sound] = own[0][sound], own[1][sound]

    n_flat = flat.sum(axis=1)
    deviations = np.where(flat, REPAIR_DEVIATION, deviations)
    if n_flat.any() and shrinkage < 1:
        degenerate = n_flat > used.sum() - len(spanned_axes(training)[0])
        deviations[degenerate] = np.maximum(deviations[degenerate], REPAIR_DEVIATION)

    factors, whiteners = np.zeros((2, *scales.shape, d))
    factors[:, :, used] = directions * deviations[..., None] * scales[:, None]
    whiteners[:, :, used] = directions / deviations[..., None] / scales[:, None]
    log_determinants = 2 * (np.log(deviations) + np.log(scales)).sum(axis=1)
    parts = (factors, whiteners, log_determinants, n_flat)
    if len(roots) == n_classes:
        return Covariances(*parts)
    # A shared covariance is factored once and stands for every class.
    return Covariances(*(np.broadcast_to(p, (n_classes, *p.shape[1:])) for p in parts))


def spanned_axes(training: Training) -> tuple[Floats, Floats]:
    """The principal axes of all standardised points together, without the flat ones.

    Gives their standard deviations (r,), largest first, and the (r, d) matrix that takes an offset
    in the data's units to its place along them, in standard deviations. Some feature must vary.
    """
    total, used = training.statistics.total, training.scales > 0
    scales, roots = training.scales[used], total.roots[:, :, used] / np.sqrt(total.counts[0])
    deviations, directions, flat = _principal_axes(roots, scales[None], total.magnitudes[used], 0)
    whitener = np.zeros(((~flat).sum(), len(used)))
    whitener[:, used] = directions[~flat] / deviations[~flat][:, None] / scales
    return deviations[~flat], whitener


def _own_units(training: Training, roots: Floats, pooling: float) -> tuple[Floats, Floats]:
    """The standard deviations (K, r) of each class's covariance, and the largest |x| behind it."""
    statistics, used = training.statistics, training.scales > 0
    scales = np.hypot.reduce(roots, axis=1)
    magnitudes = np.maximum(-statistics.lows, statistics.highs).clip(min=0)[:, used]
    if pooling > 0:
        magnitudes[:] = magnitudes.max(axis=0)
    if training.same_units and len(training.feature_names) > 1:
        scales[:] = np.hypot.reduce(scales, axis=1, keepdims=True) / np.sqrt(used.sum())
        magnitudes[:] = magnitudes.max(axis=1, keepdims=True)
    # A class narrower than this could not be divided by without overflow.
    return np.where(
        scales > 1e-100 * training.scales[used], scales, training.scales[used]
    ), magnitudes


def _pooled(scatter_roots: Floats, counts: Integers, pooling: float, unbiased: bool) -> Floats:
    """Square roots of the pooled covariances. Stacking roots adds the matrices they stand for."""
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


def _principal_axes(
    roots: Floats, scales: Floats, magnitudes: Floats, shrinkage: float
) -> tuple[Floats, Floats, Flags]:
    """Of the shrunk covariances, in units of `scales` (K, r).

    Gives standard deviations (K, r), their directions (K, r, r), and which of those are flat: they
    hold no more spread than the rounding of numbers of these `magnitudes` could give.
    """
    roots = roots / scales[:, None]
    deviations, directions = np.linalg.norm(roots, axis=1), np.eye(roots.shape[2])[None]
    if 0 < shrinkage < 1:
        diagonal = np.sqrt(shrinkage) * deviations[..., None] * directions
        roots = np.concatenate([np.sqrt(1 - shrinkage) * roots, diagonal], axis=1)
    if shrinkage < 1:
        _, deviations, directions = np.linalg.svd(roots, full_matrices=False)
    rounding = np.abs(directions) @ (8 * EPSILON * magnitudes / scales)[..., None]
    return deviations, directions, deviations <= np.maximum(1e-10, rounding[..., 0])
