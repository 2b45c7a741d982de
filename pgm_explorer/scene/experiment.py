"""The settings of the Experiments tab."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

Kind = Literal["none", "sample", "truth", "variance", "curves"]

# The least and the most that each number may be.
LIMITS = {
    "seed": (0, 999_999),
    "sample_seed": (0, 999_999),
    "ghosts": (1, 100_000),
    "sample_size": (2, 100_000),
    "largest_size": (20, 100_000),
    "repeats": (2, 500),
}


@dataclass(frozen=True)
class Experiment:
    active: Kind = "none"
    seed: int = 0  # of Sample, Variance and Learning curves, each of which has its own stream
    ghosts: int = 150  # how many points Sample draws from a fitted model
    sample_size: int = 60  # N of a sample from the truth, also in Variance
    sample_seed: int = 0  # of the sample from the truth that becomes the points
    bayes_boundary: bool = False  # with the true errors; it shows whichever experiment is active
    # The names of the axes on which the truth is defined. None stands for a new canvas's.
    truth_axes: tuple[str, str] | None = None
    largest_size: int = 1000  # where the learning curves end
    repeats: int = 30  # samples at each N of the learning curves

    def limited(self, name: str) -> int:
        """One of the numbers, brought within its limits in case a file was edited by hand."""
        least, most = LIMITS[name]
        return min(max(getattr(self, name), least), most)

    def random(self, kind: Kind, *repeat: int) -> np.random.Generator:
        """Random numbers that no other experiment, and no other repeat of this one, shares."""
        stream = (get_args(Kind).index(kind), *repeat)
        return np.random.default_rng(np.random.SeedSequence(self.limited("seed"), spawn_key=stream))
