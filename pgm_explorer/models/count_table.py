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
        """Numerators (K, L) and denominators (K,). A class with no value here finds all alike."""
        above = self.counts + float(self.smoothing)
        above[above.sum(axis=1) == 0] = 1
        return above, above.sum(axis=1)

    def fraction(self, label: int, place: int) -> str:
        """As it is worked by hand, and not reduced."""
        above, below = self.fractions
        return f"{above[label, place]:.10g}/{below[label]:.10g}"

    def places(self, values: Floats) -> Integers:
        """Of these values among `codes`; -1 for one that is missing, or that training never saw."""
        places = np.searchsorted(self.codes, values)
        return np.where(np.append(self.codes, np.nan)[places] == values, places, -1)

    def log_factors(self, values: Floats) -> Floats:
        """(N, K). It is 0, so that the factor is left out, for a value without a place."""
        above, below = self.fractions
        with np.errstate(divide="ignore"):
            logs = np.log(above / np.where(below, below, 1)[:, None]).T
        return np.vstack([logs, np.zeros(len(below))])[self.places(values)]
