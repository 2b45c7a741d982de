"""Naming the curve on which two Gaussian classes tie."""

import math
from typing import NamedTuple

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.models.fit import Gaussians, log_of

_TOLERANCE = 1e-9
LINE, NOTHING, EVERYWHERE = "a straight line", "empty", "the whole plane"


class Conic(NamedTuple):
    name: str  # completes "The boundary is"
    determinant: int  # the sign of det A


def conic(
    gaussians: Gaussians, priors: Floats, first: int, second: int, level: float = 0.0
) -> Conic:
    """Where the log-odds equal `level`.

    In the right coordinates both covariances are diagonal, and the log-odds are a constant plus
    λz² + bz for each coordinate z. These have no units, so one tolerance serves all data.
    """
    shapes, means, remainders = gaussians.shapes, gaussians.means, gaussians.remainders
    turn, ratios, _ = np.linalg.svd(shapes.whiteners[second] @ shapes.factors[first].T)
    gap = (means[first] - means[second]) + (remainders[first] - remainders[second])
    gap = turn.T @ (shapes.whiteners[second] @ gap)
    curved = np.abs(ratios - 1) > _TOLERANCE
    curvatures = (ratios[curved] ** 2 - 1) / 2
    determinant = int(np.sign(curvatures).prod()) if len(curvatures) == 2 else 0

    log_priors = log_of(priors[[first, second]]).tolist()
    # The log-odds at the conic's centre, once the squares are completed.
    parts = [log_priors[0] - log_priors[1] - level, *-np.log(ratios)]
    parts += [*(-(gap[curved] ** 2) / (4 * curvatures))]
    if not math.isfinite(central := sum(parts)):
        return Conic(NOTHING, determinant)
    degenerate = abs(central) <= _TOLERANCE * max(1, *map(abs, parts))
    if (np.abs(gap[~curved]) > _TOLERANCE).any():
        return Conic("a parabola" if len(curvatures) else LINE, 0)
    if not len(curvatures):
        return Conic(EVERYWHERE if degenerate else NOTHING, 0)
    if determinant < 0:
        return Conic("two crossing lines" if degenerate else "a hyperbola", -1)
    if degenerate:
        return Conic("a single point" if determinant else LINE, determinant)
    if central * curvatures[0] > 0:
        return Conic(NOTHING, determinant)
    return Conic("an ellipse" if determinant else "two parallel lines", determinant)
