"""Fits on points of which some features are categories. docs/maths.md states the rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats
from pgm_explorer.models.coding import Coding
from pgm_explorer.models.count_table import CountTable
from pgm_explorer.models.fields.field import Field, Patch
from pgm_explorer.models.fit import Fit, log_of
from pgm_explorer.models.training import FitOptions, Training, effective_priors


@dataclass(frozen=True, eq=False)
class _MixedFit(Fit):
    priors: Floats
    notes: tuple[str, ...]
    categorical: Flags  # (d,)

    def field(self, patch: Patch, bias: Floats | float = 0.0) -> Field:
        """Hold each category at the level nearest to the patch's centre."""
        centre = np.where(self.categorical, patch.centre.round(), patch.centre)
        return super().field(Patch(centre, patch.axes * ~self.categorical), bias)

    def _crosses_levels(self, patch: Patch) -> bool:
        """Return whether a category varies over the patch, which makes the scores jump."""
        return bool(patch.axes[:, self.categorical].any())


@dataclass(frozen=True, eq=False)
class CodedFit(_MixedFit):
    """Any model, fitted to the categories as columns of 0 and 1."""

    coding: Coding
    inner: Fit

    @classmethod
    def of(cls, training: Training, inner: Fit) -> "CodedFit":
        notes = (*training.coding.notes, *inner.notes)
        return cls(inner.priors, notes, _categorical(training), training.coding, inner)

    def scores(self, points: Floats) -> Floats:
        return self.inner.scores(self.coding(points))

    def marginal_scores(self, points: Floats) -> Floats:
        return self.inner.marginal_scores(self.coding(points))

    def quadratics(self, patch: Patch) -> Floats | None:
        if self._crosses_levels(patch):
            return None
        centre = self.coding(patch.centre[None])[0]
        return self.inner.quadratics(Patch(centre, patch.axes[:, self.coding.sources]))

    @property
    def effort(self) -> float:
        return self.inner.effort

    @property
    def numeric(self) -> Fit:
        return self.inner


@dataclass(frozen=True, eq=False)
class TableFit(_MixedFit):
    """Naive Bayes with a table for each category. `inner` is its fit to the numeric features."""

    level_tables: tuple[CountTable, ...]
    inner: Fit | None

    @classmethod
    def of(cls, training: Training, options: FitOptions, inner: Fit | None) -> "TableFit":
        priors = effective_priors(training.statistics.counts, options.priors)
        tables = count_tables(training, options.smoothing)
        notes = inner.notes if inner else ()
        if any((table.fractions[0][priors > 0] == 0).any() for table in tables):
            notes += (
                "With λ = 0, a level that a class never has rules that class out. "
                "Where every class is ruled out, the posterior is set to the prior.",
            )
        return cls(priors, notes, _categorical(training), tables, inner)

    def scores(self, points: Floats) -> Floats:
        return self._with_tables(points, self.inner.scores if self.inner else None)

    def marginal_scores(self, points: Floats) -> Floats:
        return self._with_tables(points, self.inner.marginal_scores if self.inner else None)

    def _with_tables(self, points: Floats, numeric: Callable[[Floats], Floats] | None) -> Floats:
        priors = log_of(self.priors)
        scores = numeric(points[:, ~self.categorical]) if numeric else priors
        for table in self.level_tables:
            scores = scores + table.log_factors(points[:, table.feature])
        return np.where(np.isfinite(scores).any(axis=1, keepdims=True), scores, priors)

    def quadratics(self, patch: Patch) -> Floats | None:
        if self._crosses_levels(patch):
            return None
        numbers = Patch(patch.centre[~self.categorical], patch.axes[:, ~self.categorical])
        constant = np.zeros((len(self.priors), 6))
        constant[:, 5] = log_of(self.priors)
        coefficients = self.inner.quadratics(numbers) if self.inner else constant.copy()
        if coefficients is None:
            return None
        for table in self.level_tables:
            coefficients[:, 5] += table.log_factors(patch.centre[[table.feature]])[0]
        return coefficients if np.isfinite(coefficients[:, 5]).any() else constant

    @property
    def tables(self) -> Sequence[CountTable]:
        return self.level_tables

    @property
    def numeric(self) -> Fit | None:
        return self.inner


def count_tables(training: Training, smoothing: float) -> tuple[CountTable, ...]:
    return tuple(
        CountTable.of(j, training.levels[j], counts, smoothing)
        for j, counts in training.level_counts.items()
    )


def _categorical(training: Training) -> Flags:
    return np.array([bool(levels) for levels in training.levels])
