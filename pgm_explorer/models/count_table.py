"""P(level | class) for one category, by counting."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.models.coding import MISSING, Levels


@dataclass(frozen=True, eq=False)
class CountTable:
    feature: int
    codes: Integers  # (L,): the levels that training saw
    counts: Integers  # (K, L)
    smoothing: float

    @classmethod
    def of(cls, feature: int, levels: Levels, counts: Integers, smoothing: float) -> "CountTable":
        codes = np.flatnonzero((counts.sum(axis=0) > 0) & (np.array(levels, object) != MISSING))
        return cls(feature, codes, counts[:, codes], smoothing)

    @property
    def free(self) -> int:
        """The number of parameters for each class."""
        return max(len(self.codes) - 1, 0)

    @cached_property
    def fractions(self) -> tuple[Floats, Floats]:
        """Numerators (K, L) and denominators (K,). A class with no values is uniform."""
        numerators = self.counts + float(self.smoothing)
        numerators[numerators.sum(axis=1) == 0] = 1
        return numerators, numerators.sum(axis=1)

    def fraction(self, label: int, place: int) -> str:
        """Write a probability as the unreduced fraction that a student would get."""
        numerators, denominators = self.fractions
        return f"{numerators[label, place]:.10g}/{denominators[label]:.10g}"

    def places(self, values: Floats) -> Integers:
        """Return each value's index in `codes`, or -1 if it is missing or was never seen."""
        places = np.searchsorted(self.codes, values)
        return np.where(np.append(self.codes, np.nan)[places] == values, places, -1)

    def log_factors(self, values: Floats) -> Floats:
        """Return (N, K) values of ln P(level | class), with 0 for a missing or unseen level."""
        numerators, denominators = self.fractions
        with np.errstate(divide="ignore"):
            logs = np.log(numerators / np.where(denominators, denominators, 1)[:, None]).T
        return np.vstack([logs, np.zeros(len(denominators))])[self.places(values)]
