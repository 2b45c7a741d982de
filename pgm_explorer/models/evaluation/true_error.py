"""How often a classifier errs on points from known Gaussians. docs/maths.md has the method.

Each true class is measured on the patch in which it is the standard normal distribution.
"""

from collections.abc import Sequence

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.families.gaussian import GaussianFit
from pgm_explorer.models.fields.field import Patch, lost_masses
from pgm_explorer.models.fit import Fit
from pgm_explorer.models.one_feature import Regions

_BATCH_NUMBERS = 2000  # bounds the fits in a batch, times the cube of the number of classes


def true_errors(
    fits: Sequence[Fit],
    truth: GaussianFit,
    bias: Floats | float = 0.0,
    tolerance: float = 1e-7,
    progress: Progress = unwatched,
) -> Floats:
    """Return each fit's chance of misclassifying a point from `truth`, in one or two dimensions.

    `bias` is added to the scores, as in `Fit.predict`. The truth's own error is the Bayes error.
    """
    if truth.shapes.factors.shape[1] == 1:
        centre, scale = truth.priors @ truth.means, float(truth.shapes.factors.max())
        regions = (Regions.of(fit, centre, scale, bias) for fit in fits)
        return np.array([intervals.error(truth.priors, truth.components) for intervals in regions])
    n_classes, classes = len(truth.priors), np.flatnonzero(truth.possible).tolist()
    patches = [Patch(truth.means[k], truth.shapes.factors[k]) for k in classes]
    if n_classes == 1:
        return np.zeros(len(fits))
    errors = np.zeros((len(fits), len(classes)))
    step = max(_BATCH_NUMBERS // n_classes**3, 1)
    for start in range(0, len(fits), step):
        progress(start / len(fits))
        batch = fits[start : start + step]
        with np.errstate(all="ignore"):  # a fit may lie very far from the truth
            fields = [fit.field(patch, bias) for fit in batch for patch in patches]
        lost = lost_masses(fields, classes * len(batch), tolerance)
        errors[start : start + step] = np.reshape(lost, (len(batch), -1))
    return np.clip(errors @ truth.priors[classes], 0, 1)
