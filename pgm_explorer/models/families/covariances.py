"""Estimation of covariances, and the repair of singular ones. docs/maths.md states the rule."""

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.models.fit import Covariances
from pgm_explorer.models.statistics import square_root
from pgm_explorer.models.training import EPSILON, Training

# The standard deviation given to a flat direction, as a share of the data's own. It is large
# enough for a one-point class to have a visible region.
REPAIR_DEVIATION = 0.1
# A standard deviation below this share of the whole data's has lost precision in the SVD.
_NARROW = 1e-6


def estimate_covariances(
    training: Training, pooling: float, shrinkage: float, unbiased: bool
) -> Covariances:
    """Estimate the covariances of a model in Friedman's family.

    `pooling` moves from QDA (0) to LDA (1), and `shrinkage` from full matrices (0) to diagonal ones
    (1).
    """
    statistics = training.statistics
    roots = _pooled_roots(statistics.roots, statistics.counts, pooling, unbiased)
    labels = np.arange(len(statistics.counts))
    return factored_covariances(training, roots, labels, pooling, shrinkage)


def factored_covariances(
    training: Training, roots: Floats, labels: Integers, pooling: float = 0, shrinkage: float = 0
) -> Covariances:
    """Factor the covariances root.T @ root, and repair the singular ones.

    `labels` gives the class that each describes. A single root may stand for all of them.
    """
    statistics, used = training.statistics, training.scales > 0
    n_classes, d = len(labels), len(used)
    if not used.any():
        empty = np.zeros((n_classes, 0, d))
        return Covariances(empty, empty, np.zeros(n_classes), np.zeros(n_classes, int))

    roots = roots[:, :, used]
    scales = training.scales[None, used].repeat(len(roots), axis=0)
    deviations, directions, flat = _principal_axes(
        roots, scales, statistics.magnitudes[used], shrinkage
    )
    if pooling < 1 and (flat | (deviations < _NARROW)).any():
        # An outlier in another class can make a class look flat, so test it again at its own scale.
        class_scales, magnitudes = _class_units(training, roots, labels, pooling)
        class_deviations, class_directions, class_flat = _principal_axes(
            roots, class_scales, magnitudes, shrinkage
        )
        if shrinkage == 1:
            flat = class_flat
        else:
            sound = ~class_flat.any(axis=1)
            scales[sound], flat[sound] = class_scales[sound], False
            deviations[sound], directions[sound] = class_deviations[sound], class_directions[sound]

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
    """Find the principal axes of all standardised points together, leaving out the flat ones.

    Return their standard deviations (r,), largest first, and the (r, d) matrix that maps an offset
    in the data's units to coordinates on the axes, in standard deviations. At least one feature
    must vary.
    """
    total, used = training.statistics.total, training.scales > 0
    scales, roots = training.scales[used], total.roots[:, :, used] / np.sqrt(total.counts[0])
    deviations, directions, flat = _principal_axes(roots, scales[None], total.magnitudes[used], 0)
    whitener = np.zeros(((~flat).sum(), len(used)))
    whitener[:, used] = directions[~flat] / deviations[~flat][:, None] / scales
    return deviations[~flat], whitener


def _class_units(
    training: Training, roots: Floats, labels: Integers, pooling: float
) -> tuple[Floats, Floats]:
    """Return each class's standard deviations (K, r), and the largest |x| that went into them."""
    statistics, used = training.statistics, training.scales > 0
    scales = np.hypot.reduce(roots, axis=1)
    magnitudes = np.maximum(-statistics.lows, statistics.highs).clip(min=0)[labels][:, used]
    if pooling > 0:
        magnitudes[:] = magnitudes.max(axis=0)
    if training.same_units and len(training.feature_names) > 1:
        scales[:] = np.hypot.reduce(scales, axis=1, keepdims=True) / np.sqrt(used.sum())
        magnitudes[:] = magnitudes.max(axis=1, keepdims=True)
    # Dividing by a scale smaller than this could overflow.
    overall = training.scales[used]
    return np.where(scales > 1e-100 * overall, scales, overall), magnitudes


def _pooled_roots(
    scatter_roots: Floats, counts: Integers, pooling: float, unbiased: bool
) -> Floats:
    """Return square roots of the pooled covariances. Stacking roots adds their matrices."""
    # Where a divisor would be 0 the scatter is 0 too, so any other divisor gives the same.
    divisors = np.maximum(counts - 1, 0) if unbiased else counts
    class_roots = scatter_roots / np.sqrt(np.maximum(divisors, 1))[:, None, None]
    if pooling == 0:
        return class_roots
    shared = scatter_roots.reshape(1, -1, class_roots.shape[2]) / np.sqrt(max(divisors.sum(), 1))
    if pooling == 1:
        return shared
    shared = square_root(shared).repeat(len(class_roots), axis=0)
    return np.concatenate([np.sqrt(1 - pooling) * class_roots, np.sqrt(pooling) * shared], axis=1)


def _principal_axes(
    roots: Floats, scales: Floats, magnitudes: Floats, shrinkage: float
) -> tuple[Floats, Floats, Flags]:
    """Find the principal axes of the shrunk covariances, in units of `scales` (K, r).

    Return the standard deviations (K, r), their directions (K, r, r), and which directions are
    flat. A flat direction has no more spread than rounding could give to numbers of these
    `magnitudes`.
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
