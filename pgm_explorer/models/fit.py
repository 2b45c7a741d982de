"""A fitted classifier, and the parts that it may offer to a picture."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.models.count_table import CountTable
from pgm_explorer.models.fields.conic_field import ConicField
from pgm_explorer.models.fields.field import Field, Patch
from pgm_explorer.models.fields.grid_field import GridField

# Predictions run in slices of about this many numbers, which stay in the processor's cache.
_SLICE_NUMBERS = 100_000


@dataclass(frozen=True, eq=False)
class Covariances:
    """K covariances in factored form, over the r features that vary."""

    factors: Floats  # (K, r, d): Σ = factor.T @ factor
    whiteners: Floats  # (K, r, d): Σ⁻¹ = whitener.T @ whitener
    log_determinants: Floats  # (K,)
    flat: Integers  # (K,): how many directions were repaired


@dataclass(frozen=True, eq=False)
class Components:
    """The M Gaussians that a model draws as ellipses. A class may have several."""

    labels: Integers  # (M,): the class of each
    weights: Floats  # (M,): they sum to 1 within a class
    means: Floats  # (M, d)
    factors: Floats  # (M, r, d): Σ = factor.T @ factor
    repaired: Flags  # (M,): whether its covariance was singular

    @property
    def covariances(self) -> Floats:
        return self.factors.swapaxes(1, 2) @ self.factors

    def along(self, centre: Floats, direction: Floats) -> tuple[Floats, Floats]:
        """Return where each density peaks on centre + u·direction, and its width there, in u.

        Neither is finite for a density that is constant along the line.
        """
        # Scaling each feature first keeps the digits when their units differ greatly.
        scales = np.hypot.reduce(self.factors, axis=1, keepdims=True, initial=0)
        scales[scales == 0] = 1
        whiteners = np.linalg.pinv(self.factors / scales).swapaxes(1, 2) / scales
        with np.errstate(all="ignore"):
            steps = whiteners @ direction
            offsets = np.einsum("mrd,md->mr", whiteners, self.means - centre)
            precisions = (steps * steps).sum(axis=1)
            return (offsets * steps).sum(axis=1) / precisions, precisions**-0.5

    def marginal_log_densities(self, feature: int, values: Floats, n_classes: int) -> Floats:
        """Return the (N, K) values of ln p(x_j | C_k), or zeros if the feature does not vary."""
        points = np.full((len(values), self.means.shape[1]), np.nan)
        points[:, feature] = values
        scale = np.hypot.reduce(self.factors[:, :, feature], axis=1, initial=0).max(initial=0)
        shared = np.log(scale * np.sqrt(2 * np.pi)) if scale else 0.0
        return self.marginal_log_likelihoods(points, n_classes) - shared

    def marginal_log_likelihoods(self, points: Floats, n_classes: int) -> Floats:
        """Return the (N, K) values of ln p(x | C_k) over the features that each point has.

        A term that all classes share is left out.
        """
        scales = np.hypot.reduce(self.factors, axis=1, initial=0).max(axis=0, initial=0)
        patterns, groups = np.unique(~np.isnan(points) & (scales > 0), axis=0, return_inverse=True)
        logs = np.full((len(points), n_classes), -np.inf)
        for group, seen in enumerate(patterns):
            rows = np.flatnonzero(groups.ravel() == group)
            for label, weight, mean, factor in zip(
                self.labels, self.weights, self.means, self.factors, strict=True
            ):
                root = np.asarray(np.linalg.qr(factor[:, seen] / scales[seen], mode="r"))
                if weight > 0 and (diagonal := np.abs(np.diagonal(root))).all():
                    offsets = (points[np.ix_(rows, seen)] - mean[seen]) / scales[seen]
                    with np.errstate(over="ignore"):
                        distances = (np.linalg.solve(root.T, offsets.T) ** 2).sum(axis=0)
                    term = np.log(weight) - np.log(diagonal).sum() - distances.clip(max=1e300) / 2
                    logs[rows, label] = np.logaddexp(logs[rows, label], term)
        return logs


@dataclass(frozen=True, eq=False)
class Voters:
    """The training points whose votes make the posterior at one place."""

    points: Floats  # (k, d)
    labels: Integers  # (k,)
    weights: Floats  # (K,): what one vote for each class counts
    units: Floats  # (d,): the length that counts as 1 along each feature; infinite if it is ignored


class Densities(Protocol):
    """A distribution p(x | C_k) for each class."""

    @property
    def modes(self) -> Floats:
        """The (K, d) points at which the densities are highest."""

    def log_likelihood(self, points: Floats) -> Floats:
        """Return the (N, K) values of ln p(x | C_k)."""


class Sampler(Protocol):
    def __call__(self, count: int, rng: np.random.Generator) -> tuple[Floats, Integers]:
        """Draw points and their classes. For one seed they move smoothly as the fit changes."""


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


class Fit(ABC):
    """A fitted classifier. Every prediction derives from `scores`; the rest is optional."""

    priors: Floats  # (K,)
    notes: tuple[str, ...]

    @abstractmethod
    def scores(self, points: Floats) -> Floats:
        """Return (N, K) log joint probabilities, up to a term that all classes share.

        A class that cannot occur scores -inf.
        """

    @property
    def marginalises(self) -> bool:
        """Whether it offers `marginal_scores`, as only a generative model can."""
        return self.numeric is None or self.numeric.components is not None

    def marginal_scores(self, points: Floats) -> Floats:
        """Return `scores` from the features that each point has. The others are NaN."""
        assert self.components
        return log_of(self.priors) + self.components.marginal_log_likelihoods(
            points, len(self.priors)
        )

    def quadratics(self, patch: Patch) -> Floats | None:
        """Return the (K, 6) coefficients of `scores` on u², uv, v², u, v and 1, if it has any.

        A fit that offers them, or linear `weights`, gets exact boundaries and their equations.
        """
        if (weights := self.weights) is None:
            return None
        coefficients = np.zeros((len(self.priors), 6))
        coefficients[:, 3:5] = weights[0] @ patch.axes.T
        coefficients[:, 5] = self.scores(patch.centre[None])[0]
        return coefficients

    def field(self, patch: Patch, bias: Floats | float = 0.0) -> Field:
        """Return what a picture of the patch needs. `bias` is as in `predict`."""
        if (coefficients := self.quadratics(patch)) is not None:
            return ConicField(coefficients, self.possible, bias)
        return GridField(partial(self._in_slices, self.scores), patch, self.possible, bias)

    def joint_field(self, patch: Patch) -> Field:
        """Return the field of ln p(x, C_k), with no term left out. The fit needs `densities`."""
        densities, log_priors = self.densities, log_of(self.priors)
        assert densities

        def log_joints(points: Floats) -> Floats:
            return self._in_slices(densities.log_likelihood, points) + log_priors

        return GridField(log_joints, patch, self.possible)

    @property
    def weights(self) -> tuple[Floats, Floats] | None:
        """The w (K, d) and w0 (K,) of a linear model, or None for any other."""
        return None

    @property
    def densities(self) -> Densities | None:
        return None

    @property
    def sampler(self) -> Sampler | None:
        return None

    @property
    def gaussians(self) -> Gaussians | None:
        return None

    @property
    def components(self) -> Components | None:
        """The Gaussians to draw as ellipses, if the model has any."""
        return None

    @property
    def log_likelihoods(self) -> Floats | None:
        """The (K,) totals of ln p(x | C_k) over each class's rows, if fitting climbed them."""
        return None

    def voters(self, point: Floats) -> Voters | None:
        """Return the training points that decide the posterior at a point, if only some do."""
        return None

    @property
    def effort(self) -> float:
        """Roughly how many times longer `scores` takes than that of a few Gaussians."""
        return 1

    @property
    def tables(self) -> Sequence[CountTable]:
        """The categories' count tables, if the model has them."""
        return ()

    @property
    def numeric(self) -> "Fit | None":
        """The part of the fit that takes numbers, which without categories is all of it."""
        return self

    @property
    def possible(self) -> Flags:
        """The classes that have points and a prior above 0."""
        return self.priors > 0

    def log_posterior(self, points: Floats) -> Floats:
        return np.concatenate([log_softmax(self.scores(part)) for part in self._slices(points)])

    def posterior(self, points: Floats) -> Floats:
        return np.exp(self.log_posterior(points))

    def predict(self, points: Floats, bias: Floats | float = 0.0) -> Integers:
        """Return the best class after adding `bias` to the scores. Ties go to the first."""
        parts = self._slices(points)
        return np.concatenate([(self.scores(part) + bias).argmax(axis=1) for part in parts])

    def _in_slices(self, function: Callable[[Floats], Floats], points: Floats) -> Floats:
        return np.concatenate([function(part) for part in self._slices(points)])

    def _slices(self, points: Floats) -> list[Floats]:
        step = max(_SLICE_NUMBERS // (points.shape[1] + len(self.priors)), 512)
        return [points[start : start + step] for start in range(0, max(len(points), 1), step)]


def log_softmax(scores: Floats) -> Floats:
    """Normalise rows of scores to log probabilities. Importing scipy's would slow the start."""
    shifted = scores - scores.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def log_of(probabilities: Floats) -> Floats:
    """Return the logarithm, with ln 0 = -inf and no warning."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)
