"""Fits to features that are computed from the points' own, such as their squares."""

from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.models.fit import Fit, log_of
from pgm_explorer.models.training import Expansion


@dataclass(frozen=True, eq=False)
class ExpandedFit(Fit):
    """Any model of the computed features, seen as a classifier of the original ones.

    It offers no densities or ellipses, because those of `inner` are in another space.
    """

    priors: Floats
    notes: tuple[str, ...]
    expansion: Expansion
    inner: Fit

    @classmethod
    def of(cls, expansion: Expansion, inner: Fit) -> "ExpandedFit":
        return cls(inner.priors, inner.notes, expansion, inner)

    def scores(self, points: Floats) -> Floats:
        """Return the scores, which are only the priors' where a feature has no value."""
        features = self.expansion(points)
        defined = ~np.isnan(features).any(axis=1)
        scores = np.tile(log_of(self.priors), (len(points), 1))
        if defined.any():
            scores[defined] = self.inner.scores(features[defined])
        return scores

    @property
    def effort(self) -> float:
        return self.inner.effort

    @property
    def marginalises(self) -> bool:
        return False

    @property
    def numeric(self) -> Fit:
        return self.inner
