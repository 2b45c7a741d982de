"""What a fit may offer beyond its scores. Callers ask for these, and never which model it is."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers


@dataclass(frozen=True, eq=False)
class Covariances:
    """K covariances in factored form, over the r features that vary."""

    factors: Floats  # (K, r, d): Σ = factor.T @ factor
    whiteners: Floats  # (K, r, d): Σ⁻¹ = whitener.T @ whitener
    log_determinants: Floats  # (K,)
    flat: Integers  # (K,): how many directions were repaired


class Densities(Protocol):
    """A distribution p(x | C_k) for each class."""

    @property
    def modes(self) -> Floats:
        """(K, d): where each is highest."""

    def log_likelihood(self, points: Floats) -> Floats:
        """(N, K) values of ln p(x | C_k)."""

    def joint_quadratics(self, centre: Floats, radius: Floats) -> Floats:
        """Like `Fit.quadratics`, but of ln p(x, C_k) with no term left out."""


class Sampler(Protocol):
    def __call__(self, count: int, rng: np.random.Generator) -> tuple[Floats, Integers]:
        """New points and their classes. For one seed they move smoothly as the fit changes."""


class Gaussians(Protocol):
    """A mean and a covariance for each class."""

    @property
    def means(self) -> Floats: ...
    @property
    def remainders(self) -> Floats: ...
    @property
    def shapes(self) -> Covariances: ...
    @property
    def covariances(self) -> Floats: ...
    @property
    def repaired(self) -> Flags: ...
