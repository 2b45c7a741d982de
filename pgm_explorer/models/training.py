"""What goes into a fit, whatever the model: the labelled points and the options."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Protocol

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.errors import InputError
from pgm_explorer.models.coding import Coding, Levels
from pgm_explorer.models.statistics import ClassStatistics

EPSILON = float(np.finfo(float).eps)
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
