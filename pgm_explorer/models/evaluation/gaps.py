"""Predicting for points that lack some of their numbers."""

from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.models.fit import Fit


@dataclass(frozen=True, eq=False)
class MarginalFit(Fit):
    """A generative fit that integrates out whichever features a point lacks."""

    priors: Floats
    notes: tuple[str, ...]
    whole: Fit

    def scores(self, points: Floats) -> Floats:
        scores, gaps = np.empty((len(points), len(self.priors))), np.isnan(points).any(axis=1)
        scores[~gaps] = self.whole.scores(points[~gaps])
        scores[gaps] = self.whole.marginal_scores(points[gaps])
        return scores


def for_gaps(fit: Fit, points: Floats) -> tuple[Fit, Integers | slice]:
    """Return a fit that takes these points, and which of them it can predict."""
    if not np.isnan(points).any():
        return fit, slice(None)
    if fit.marginalises:
        return MarginalFit(fit.priors, fit.notes, fit), slice(None)
    return fit, np.flatnonzero(~np.isnan(points).any(axis=1))


def column_medians(points: Floats) -> Floats:
    """Return each column's median without its gaps, or NaN if it has nothing else."""
    present = (column[~np.isnan(column)] for column in points.T)
    return np.array([np.median(values) if len(values) else np.nan for values in present])
