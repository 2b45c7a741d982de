"""Checking the parameters that a program gives in place of points."""

import numpy as np
from numpy.typing import ArrayLike

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.models.families.gaussian import GaussianFit, known_gaussians
from pgm_explorer.models.fit import checked_priors


def given_gaussians(means: ArrayLike, covariances: ArrayLike, priors: object) -> GaussianFit:
    """Or an error that says why these are no Gaussians."""
    try:
        centres, matrices = np.array(means, float), np.array(covariances, float)
    except (TypeError, ValueError) as error:
        raise InputError("The means and covariances must be arrays of numbers.") from error
    if centres.ndim != 2 or not centres.size:
        raise InputError(f"means must have the shape (classes, features), not {centres.shape}.")
    n_classes, d = centres.shape
    if matrices.shape not in ((d, d), (n_classes, d, d)):
        raise InputError(
            f"covariances must have the shape {(n_classes, d, d)} or {(d, d)}, "
            f"not {matrices.shape}."
        )
    if not all((np.abs(each) <= MAX_MAGNITUDE).all() for each in (centres, matrices)):
        raise InputError(f"The means and covariances must be numbers within ±{MAX_MAGNITUDE:g}.")
    matrices = np.broadcast_to(matrices, (n_classes, d, d))
    for k, matrix in enumerate(matrices):
        if fault := _fault(matrix):
            raise InputError(f"Covariance {k} is not {fault}.")
    shares = checked_priors(priors, n_classes) or (1 / n_classes,) * n_classes
    return known_gaussians(np.array(shares), centres, matrices)


def _fault(matrix: Floats) -> str | None:
    if matrix.diagonal().min() <= 0:
        return "positive definite: its variances must be above 0"
    deviations = np.sqrt(matrix.diagonal())
    correlations = matrix / deviations / deviations[:, None]
    if not np.allclose(correlations, correlations.T):
        return "symmetric"
    return "positive definite" if np.linalg.eigvalsh(correlations)[0] < 1e-12 else None
