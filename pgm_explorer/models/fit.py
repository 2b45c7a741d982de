"""What goes into a fit and what comes out, whatever the model."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from numbers import Real
from typing import Protocol

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.models.coding import Coding, Levels
from pgm_explorer.models.count_table import CountTable
from pgm_explorer.models.fields.conic_field import ConicField
from pgm_explorer.models.fields.field import Field, Patch
from pgm_explorer.models.fields.grid_field import GridField
from pgm_explorer.models.statistics import ClassStatistics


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


EPSILON = float(np.finfo(float).eps)
# Predictions run in slices of about this many numbers, which stay in the processor's cache.
_SLICE_NUMBERS = 100_000
_MAX_CODED_COLUMNS = 1000  # each pair of columns has a covariance


@dataclass(frozen=True)
class FitOptions:
    priors: tuple[float, ...] | None = None  # None for the class frequencies
    unbiased: bool = False
    pooling: float = 0.5
    shrinkage: float = 0.0
    smoothing: float = 1.0  # λ, for the tables of categories
    neighbours: int = 5
    standardise: bool = False
    components: int = 2  # of each class's mixture


class Expansion(Protocol):
    """Features that are computed from the points' own."""

    @property
    def names(self) -> tuple[str, ...]: ...

    def __call__(self, points: Floats) -> Floats:
        """Return the features, with NaN where one has no value."""


@dataclass(frozen=True, eq=False)
class Training:
    """Labelled points, with the names that notes use."""

    statistics: ClassStatistics
    rows: Callable[[], tuple[Floats, Integers]]  # for models that need more than the statistics
    class_names: Sequence[str]
    feature_names: Sequence[str]  # one name if the second feature is only zeros, as on a line
    same_units: bool = False  # true of a drawn canvas, whose features share one scale
    levels: Sequence[Levels] = ()  # of each feature, if any is a category
    expansion: Expansion | None = None  # the models are fitted to its features instead

    @classmethod
    def of(
        cls,
        points: Floats,
        labels: Integers,
        class_names: Sequence[str],
        feature_names: Sequence[str] | None = None,
        same_units: bool = False,
        levels: Sequence[Levels] = (),
        expansion: Expansion | None = None,
    ) -> "Training":
        names = feature_names or [str(j + 1) for j in range(points.shape[1])]
        statistics = ClassStatistics.of(points, labels, len(class_names))
        described = class_names, names, same_units
        return cls(statistics, lambda: (points, labels), *described, levels, expansion)

    @classmethod
    def given(
        cls, statistics: ClassStatistics, class_names: Sequence[str], feature_names: Sequence[str]
    ) -> "Training":
        """Return a training set that has statistics but no points."""
        nothing = statistics.means[:0], np.empty(0, int)
        return cls(statistics, lambda: nothing, class_names, feature_names)

    @cached_property
    def scales(self) -> Floats:
        """The `deviations`, except that the features of a canvas share one."""
        return self._deviations(shared=self.same_units and len(self.feature_names) > 1)

    @cached_property
    def deviations(self) -> Floats:
        """Each feature's standard deviation over all points, or 0 where it does not vary."""
        return self._deviations(shared=False)

    def _deviations(self, shared: bool) -> Floats:
        total, magnitudes = self.statistics.total, self.statistics.magnitudes
        scales = np.hypot.reduce(total.roots[0], axis=0) / np.sqrt(max(total.counts[0], 1))
        if shared:
            scales = np.full_like(scales, np.hypot.reduce(scales) / np.sqrt(len(scales)))
            magnitudes = np.full_like(scales, magnitudes.max())
        return np.where(scales > np.maximum(16 * EPSILON * magnitudes, 1e-290), scales, 0.0)

    @cached_property
    def level_counts(self) -> dict[int, Integers]:
        """For each feature that is a category, the (K, L) counts of its levels."""
        if not any(self.levels):
            return {}
        (points, labels), n_classes = self.rows(), len(self.class_names)
        return {
            j: np.bincount(
                labels.astype(int) * len(levels) + points[:, j].astype(int),
                minlength=n_classes * len(levels),
            ).reshape(n_classes, -1)
            for j, levels in enumerate(self.levels)
            if levels
        }

    @property
    def sole_levels(self) -> Flags:
        """The rows that alone have some level, and whose absence would change the 0/1 columns."""
        points = self.rows()[0]
        sole = np.zeros(len(points), bool)
        for j, counts in self.level_counts.items():
            sole |= counts.sum(axis=0)[points[:, j].astype(int)] == 1
        return sole

    @cached_property
    def coding(self) -> Coding:
        return Coding.of(self.feature_names, self.levels, self.level_counts)

    @cached_property
    def coded(self) -> "Training":
        """The same points, with each category as columns of 0 and 1."""
        if (width := len(self.coding.names)) > _MAX_CODED_COLUMNS:
            raise InputError(
                f"These categories make {width:,} columns, over the limit of "
                f"{_MAX_CODED_COLUMNS:,}. Leave out a column that has many levels."
            )
        points, labels = self.rows()
        return Training.of(self.coding(points), labels, self.class_names, self.coding.names)

    @cached_property
    def expanded(self) -> "Training":
        """The points as the features of the `expansion`, without those for which one is missing."""
        if self.expansion is None:
            return self
        points, labels = self.rows()
        features = self.expansion(points)
        kept = ~np.isnan(features).any(axis=1)
        return Training.of(features[kept], labels[kept], self.class_names, self.expansion.names)

    @property
    def width(self) -> int:
        """The number of columns that a model of numbers is fitted to."""
        if self.expansion:
            return len(self.expansion.names)
        return len(self.coding.names if any(self.levels) else self.feature_names)

    @cached_property
    def numbers(self) -> "Training | None":
        """The same points without their categories, or None if no feature is left."""
        points, labels = self.rows()
        kept = [j for j, levels in enumerate(self.levels) if not levels]
        names = [self.feature_names[j] for j in kept]
        return Training.of(points[:, kept], labels, self.class_names, names) if kept else None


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


def effective_priors(counts: Integers, priors: Sequence[float] | None) -> Floats:
    """Return the priors to use, with 0 for empty classes and the others renormalised.

    The class frequencies are used if no priors are set, or if every class with points has a prior
    of 0.
    """
    weights = counts.astype(float)
    if priors is not None and np.dot(priors, counts) > 0:
        weights = np.where(counts > 0, priors, 0.0)
    return weights / weights.sum() if weights.any() else weights


def checked_priors(priors: object, n_classes: int) -> tuple[float, ...] | None:
    """Return a user's priors normalised, or raise an error that says what is wrong."""
    if priors is None:
        return None
    try:
        values = np.asarray(priors, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError("The priors must be a list of numbers, one for each class.") from error
    if values.shape != (n_classes,):
        raise InputError(f"Give one prior for each class: {n_classes} wanted, {values.size} given.")
    if not np.isfinite(values).all() or (values < 0).any():
        raise InputError("Each prior must be a number from 0 to 1.")
    # The slack admits priors typed to two decimals, such as 0.33 0.33 0.33.
    if abs(values.sum() - 1) > 0.005 * n_classes:
        raise InputError(f"The priors must sum to 1, but they sum to {values.sum():g}.")
    return tuple((values / values.sum()).tolist())


def checked_share(value: object, name: str) -> float:
    """Return a user's pooling or shrinkage, or raise an error if it is not from 0 to 1."""
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise InputError(f"{name} must be a number from 0 to 1, not {value!r}.")
    return float(value)
