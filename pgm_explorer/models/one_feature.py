"""Decisions along one feature, where regions are intervals and errors have a closed form."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers, cleaned
from pgm_explorer.models.fit import Fit, Gaussians


@dataclass(frozen=True, eq=False)
class Regions:
    thresholds: Floats  # (m,), ascending: where the chosen class changes
    winners: Integers  # (m + 1,): the class before, between and after them

    @classmethod
    def of(cls, fit: Fit, centre: Floats, scale: float, bias: Floats | float = 0.0) -> "Regions":
        """Along the first feature. `centre` (d,) and `scale` say roughly where the classes lie."""
        (classes,) = fit.possible.nonzero()
        places = centre + np.outer([-scale, 0, scale], np.eye(len(centre))[0])
        scores = (fit.scores(places) + bias)[:, classes]
        before, middle, after = scores - scores[:, [scores[1].argmax()]]
        terms = np.column_stack([(after + before) / 2 - middle, (after - before) / 2, middle])
        terms[:, 0] *= fit.weights is None
        roots = np.unique([r for a, b in combinations(terms, 2) for r in _roots(a - b)])
        if not len(roots):
            return cls(roots, classes[[cleaned(terms).sum(axis=1).argmax()]])
        ends = roots[[0, -1]] + (1 + np.abs(roots[[0, -1]])) * (-1, 1)
        inside = np.concatenate([ends[:1], (roots[1:] + roots[:-1]) / 2, ends[1:]])
        winners = classes[(np.vander(inside, 3) @ terms.T).argmax(axis=1)]
        changes = winners[1:] != winners[:-1]
        thresholds = cleaned(centre[0] + scale * roots[changes], scale)
        return cls(thresholds, winners[np.append(True, changes)])

    def error(self, priors: Floats, gaussians: Gaussians) -> float:
        """The chance that a point from these Gaussians lies in another class's region."""
        edges, error = np.concatenate([[-np.inf], self.thresholds, [np.inf]]), 0.0
        for k in np.flatnonzero(priors).tolist():
            mean, deviation = gaussians.means[k, 0], math.sqrt(gaussians.covariances[k, 0, 0])
            below = [math.erfc((mean - x) / deviation / math.sqrt(2)) / 2 for x in edges]
            error += priors[k] * np.diff(below)[self.winners != k].sum()
        return float(error)


def _roots(terms: Floats) -> list[float]:
    """Where a quadratic changes sign. Equal variances leave a square term of rounding only."""
    a, b, c = cleaned(terms, max(np.abs(terms).max(), 1e-2)).tolist()
    if not a:
        return [-c / b] if b else []
    if (discriminant := b * b - 4 * a * c) <= 0:
        return []
    half = -(b + math.copysign(math.sqrt(discriminant), b)) / 2
    return [half / a, c / half]
