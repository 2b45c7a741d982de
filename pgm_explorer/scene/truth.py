"""The Gaussian that a class is really drawn from, when the user defines one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Truth:
    mean: tuple[float, float]
    covariance: tuple[float, float, float]  # the variance of x, the covariance, the variance of y
    weight: float  # the true priors are in proportion to these
