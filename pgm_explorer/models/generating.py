"""Gaussian models as sources of data."""

from dataclasses import replace

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.models.covariances import Covariances
from pgm_explorer.models.gaussian import GaussianFit
from pgm_explorer.models.statistics import square_root


def known_gaussians(priors: Floats, means: Floats, covariances: Floats) -> GaussianFit:
    """The model with exactly these parameters, whose predictions are the Bayes classifier's.

    The (K, d, d) covariances must be positive definite.
    """
    # Factoring the correlations keeps the digits when the features' units differ greatly.
    scales = np.sqrt(np.diagonal(covariances, axis1=1, axis2=2))[:, None]
    lower = np.linalg.cholesky(covariances / scales / scales.swapaxes(1, 2))
    factors = lower.swapaxes(1, 2) * scales
    log_determinants = 2 * np.log(np.diagonal(factors, axis1=1, axis2=2)).sum(axis=1)
    whiteners, flat = np.linalg.inv(lower) / scales, np.zeros(len(priors), int)
    shapes = Covariances(factors, whiteners, log_determinants, flat)
    shared = bool((covariances == covariances[0]).all())
    return GaussianFit(priors, means, np.zeros_like(means), shapes, shared)


def steadied(fit: GaussianFit) -> GaussianFit:
    """The same model, whose samples for one seed move smoothly as its parameters change.

    Principal axes swap and flip from one fit to the next. A triangular factor with a positive
    diagonal is unique.
    """
    if fit.shapes.factors.shape[1] < fit.means.shape[1]:
        return fit
    roots = square_root(fit.shapes.factors)
    signs = np.where(np.diagonal(roots, axis1=1, axis2=2) < 0, -1.0, 1.0)
    return replace(fit, shapes=replace(fit.shapes, factors=roots * signs[..., None]))
