"""The settings of the Experiments tab."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["none", "sample", "truth", "variance", "curves"]

# The least and the most that each number may be.
LIMITS = {
    "seed": (0, 999_999),
    "ghosts": (1, 1_000_000),
    "sample_size": (2, 1_000_000),
    "largest_size": (20, 100_000),
    "repeats": (2, 500),
}


@dataclass(frozen=True)
class Experiment:
    active: Kind = "none"
    seed: int = 0  # of every experiment, each of which has its own stream
    ghosts: int = 150  # how many points Sample draws from a fitted model
    sample_size: int = 60  # N of a sample from the truth, here and in Variance
    bayes_boundary: bool = False  # with the true errors; it shows whichever experiment is active
    # The names of the axes on which the truth is defined. None stands for the first two columns.
    truth_axes: tuple[str, str] | None = None
    largest_size: int = 1000  # where the learning curves end
    repeats: int = 30  # samples at each N of the learning curves

    def limited(self, name: str) -> int:
        """One of the numbers, brought within its limits in case a file was edited by hand."""
        least, most = LIMITS[name]
        return min(max(getattr(self, name), least), most)
