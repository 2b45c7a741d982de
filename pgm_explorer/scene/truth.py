"""The Gaussian that a class is really drawn from, when the user defines one."""

import math
from dataclasses import dataclass

from pgm_explorer.base.limits import MAX_MAGNITUDE
from pgm_explorer.base.wording import number

# Closer to ±1 than this, a correlation leaves the ellipse's width to rounding.
_MOST_CORRELATION = 1 - 1e-10
_LEAST_VARIANCE = 1e-280


@dataclass(frozen=True)
class Truth:
    mean: tuple[float, float]
    covariance: tuple[float, float, float]  # the variance of x, the covariance, the variance of y
    weight: float  # the true priors are in proportion to these

    @property
    def matrix(self) -> list[list[float]]:
        xx, xy, yy = self.covariance
        return [[xx, xy], [xy, yy]]

    @property
    def fault(self) -> str | None:
        """Why these numbers are no Gaussian, if they are not."""
        xx, xy, yy = self.covariance
        if not all(map(math.isfinite, (*self.mean, *self.covariance, self.weight))):
            return "Every entry of μ, Σ and π must be a finite number."
        if self.weight < 0:
            return "π is a probability, so it cannot be negative."
        if min(xx, yy) <= 0:
            return (
                "The diagonal of Σ holds variances, which must be above 0, "
                f"and one is {number(min(xx, yy))}."
            )
        deviations = math.sqrt(xx), math.sqrt(yy)
        if max(*map(abs, self.mean), 10 * max(deviations)) > MAX_MAGNITUDE:
            return "μ or Σ is too large to compute with."
        if min(xx, yy) < _LEAST_VARIANCE:
            return "A variance in Σ is too small to compute with."
        limit = math.prod(deviations)
        if abs(xy) > limit * _MOST_CORRELATION:
            return (
                f"Σ is not positive definite: its correlation would be {number(xy / limit)}. "
                f"With these variances the covariance must lie strictly within ±{number(limit)}."
            )
        return None
