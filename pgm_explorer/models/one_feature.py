"""Decisions along one feature, where regions are intervals and errors have a closed form."""

import math
from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers, cleaned
from pgm_explorer.models.fields.field import Patch
from pgm_explorer.models.fit import Components, Fit


@dataclass(frozen=True, eq=False)
class Regions:
    thresholds: Floats  # (m,), ascending: where the chosen class changes
    winners: Integers  # (m + 1,): the class before, between and after them

    @classmethod
    def of(cls, fit: Fit, centre: Floats, scale: float, bias: Floats | float = 0.0) -> "Regions":
        """Find the regions along the first feature.

        `centre` (d,) and `scale` say roughly where the classes lie.
        """
        line = Patch.along(centre, scale * np.eye(len(centre))[0])
        places, winners = fit.field(line, bias).crossings(math.inf)
        return cls(cleaned(centre[0] + scale * places, scale), winners)

    def error(self, priors: Floats, components: Components) -> float:
        """Return the chance that a point from these Gaussians lies in another class's region."""
        edges, error = np.concatenate([[-np.inf], self.thresholds, [np.inf]]), 0.0
        shares = priors[components.labels] * components.weights
        for m in np.flatnonzero(shares).tolist():
            mean, deviation = components.means[m, 0], math.hypot(*components.factors[m, :, 0])
            cumulative = [math.erfc((mean - x) / deviation / math.sqrt(2)) / 2 for x in edges]
            error += shares[m] * np.diff(cumulative)[self.winners != components.labels[m]].sum()
        return float(error)
