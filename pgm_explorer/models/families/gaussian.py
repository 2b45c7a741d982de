"""Bayes' rule with a Gaussian for each class (Bishop, PRML, section 4.2)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.categories import TableFit, count_tables
from pgm_explorer.models.exact import ExactClasses, Fractions, fractions_of
from pgm_explorer.models.families.covariances import estimate_covariances
from pgm_explorer.models.families.left_out import (
    left_out_densities,
    left_out_priors,
    left_out_tables,
)
from pgm_explorer.models.families.notes import data_notes, repair_notes
from pgm_explorer.models.fields.field import Field, Patch
from pgm_explorer.models.fit import (
    Components,
    Covariances,
    Densities,
    Fit,
    Gaussians,
    Sampler,
    log_of,
)
from pgm_explorer.models.model import Count, Dial, Model, ParameterCounts
from pgm_explorer.models.statistics import square_root
from pgm_explorer.models.training import FitOptions, Training, effective_priors

# Mahalanobis distances are held below this, so that their squares stay finite.
_MAX_DISTANCE = 1e140
_FEW_NUMBERS = 30_000  # up to this size, one pass is faster than a pass for each class
_LOG_TWO_PI = float(np.log(2 * np.pi))
# By pooling and shrinkage: the number of parameters in the covariances, and in all.
_FORMULAS: dict[tuple[float, ...], tuple[str, str]] = {
    (1, 0): ("d(d+1)/2", "Kd + d(d+1)/2"),
    (0, 0): ("Kd(d+1)/2", "Kd(d+3)/2"),
    (0, 1): ("Kd", "2Kd"),
    (1, 1): ("d", "Kd + d"),
}


@dataclass(frozen=True, eq=False)
class GaussianFit(Fit):
    priors: Floats  # (K,)
    means: Floats  # (K, d)
    remainders: Floats  # (K, d): the true mean is means + remainders
    shapes: Covariances
    shared: bool = False  # all classes have one covariance, so the model is linear
    notes: tuple[str, ...] = ()

    @cached_property
    def covariances(self) -> Floats:
        """The (K, d, d) covariances, repaired if singular, with 0 for an ignored feature."""
        return self.shapes.factors.swapaxes(1, 2) @ self.shapes.factors

    @property
    def repaired(self) -> Flags:
        return self.shapes.flat > 0

    @property
    def weights(self) -> tuple[Floats, Floats] | None:
        if not self.shared:
            return None
        whitener = self.shapes.whiteners[0]
        whitened = self.means @ whitener.T
        return whitened @ whitener, log_of(self.priors) - 0.5 * (whitened**2).sum(axis=1)

    def log_likelihood(self, points: Floats) -> Floats:
        """Return the (N, K) values of ln p(x | C_k)."""
        return self._log_likelihood(self._whitened(points))

    def scores(self, points: Floats) -> Floats:
        return self._scores(self._whitened(points))

    def quadratics(self, patch: Patch) -> Floats:
        coefficients = np.zeros((len(self.priors), 6))
        whitened = self._whitened(patch.centre[None])
        coefficients[:, 5] = self._scores(whitened)[0]
        steps = self.shapes.whiteners @ patch.axes.T
        if self.shared:
            coefficients[:, 3:5] = self._gaps(self._nearest(whitened)[0]) @ steps[0]
        else:
            precisions = steps.swapaxes(1, 2) @ steps
            coefficients[:, :3] = precisions[:, (0, 0, 1), (0, 1, 1)] * (-0.5, -1.0, -0.5)
            coefficients[:, 3:5] = -(whitened * steps).sum(axis=1)
        return coefficients

    def sample(self, count: int, rng: np.random.Generator) -> tuple[Floats, Integers]:
        """Draw a class from the prior, then a point from its Gaussian."""
        labels = rng.choice(len(self.priors), size=count, p=self.priors)
        noise = rng.standard_normal((count, self.shapes.factors.shape[1]))
        points = self.means[labels]
        for k, factor in enumerate(self.shapes.factors):
            points[labels == k] += noise[labels == k] @ factor
        return points, labels

    @property
    def densities(self) -> Densities:
        return self

    @property
    def gaussians(self) -> Gaussians:
        return self

    @property
    def modes(self) -> Floats:
        return self.means

    @property
    def sampler(self) -> Sampler:
        return replace(self, shapes=replace(self.shapes, factors=self.steady_factors)).sample

    @property
    def steady_factors(self) -> Floats:
        """Triangular factors for sampling, which unlike principal axes never swap or flip."""
        if self.shapes.factors.shape[1] < self.means.shape[1]:
            return self.shapes.factors
        roots = square_root(self.shapes.factors)
        signs = np.where(np.diagonal(roots, axis1=1, axis2=2) < 0, -1.0, 1.0)
        return roots * signs[..., None]

    @cached_property
    def components(self) -> Components:
        labels, weights = np.arange(len(self.priors)), np.ones(len(self.priors))
        return Components(labels, weights, self.means, self.shapes.factors, self.repaired)

    def joint_field(self, patch: Patch) -> Field:
        return replace(self, shared=False).field(patch)

    def _log_likelihood(self, whitened: Floats) -> Floats:
        normaliser = self.shapes.log_determinants + whitened.shape[1] * _LOG_TWO_PI
        return -0.5 * (np.einsum("krn,krn->kn", whitened, whitened).T + normaliser)

    @cached_property
    def _log_priors(self) -> Floats:
        return log_of(self.priors)

    def _scores(self, whitened: Floats) -> Floats:
        if not self.shared:
            return self._log_likelihood(whitened) + self._log_priors
        # The quadratic term is cancelled by hand: far away it would swallow the linear one.
        # Measuring from each point's nearest mean keeps the digits when one class is far off too.
        nearest = self._nearest(whitened)
        if whitened.size <= _FEW_NUMBERS:
            gaps = self._gaps(np.arange(len(self.priors))[:, None])[nearest]
            from_nearest = whitened[nearest, :, np.arange(len(nearest))]
            return (
                np.einsum("nkr,nkr->nk", gaps, from_nearest[:, None] - gaps / 2) + self._log_priors
            )
        scores = np.empty((len(self.priors), len(nearest)))
        for j in np.flatnonzero(np.bincount(nearest)):
            rows, gaps = np.flatnonzero(nearest == j), self._gaps(j)
            constants = self._log_priors - 0.5 * (gaps**2).sum(axis=1)
            scores[:, rows] = gaps @ whitened[j].take(rows, axis=1) + constants[:, None]
        return scores.T

    def _whitened(self, points: Floats) -> Floats:
        """Return the (K, r, N) offsets of the points from the means, in standard deviations."""
        offsets = np.ascontiguousarray(points.T) - self.means[..., None]
        offsets -= self.remainders[..., None]
        with np.errstate(over="ignore", invalid="ignore"):
            whitened = self.shapes.whiteners @ offsets
        if not np.abs(whitened).max(initial=0) < _MAX_DISTANCE:
            # This far out only the direction matters, so the point can be moved closer.
            allowed = _MAX_DISTANCE / max(np.abs(self.shapes.whiteners).max(), 1.0)
            offsets *= allowed / np.maximum(np.abs(offsets).max(axis=(0, 1)), allowed)
            whitened = self.shapes.whiteners @ offsets
        return whitened

    def _nearest(self, whitened: Floats) -> Integers:
        distances = np.einsum("krn,krn->kn", whitened, whitened)
        distances[~self.possible] = np.inf
        return distances.argmin(axis=0)

    def _gaps(self, origin: int | np.integer | Integers) -> Floats:
        """Return the means' whitened offsets from one mean: (K, r), or (n, K, r) for n means."""
        gaps = (self.means - self.means[origin]) + (self.remainders - self.remainders[origin])
        return gaps @ self.shapes.whiteners[0].T


@dataclass(frozen=True)
class GaussianModel(Model):
    """A model in Friedman's family, whose pooling and shrinkage are fixed or are options."""

    options: tuple[str, ...] = ("priors", "unbiased")
    corner: tuple[int, int] | None = None  # its pooling and shrinkage, if they are fixed

    generative = True

    def fit_numbers(self, training: Training, options: FitOptions, progress: Progress) -> Fit:
        pooling, shrinkage = self.blend(options)
        return fit_gaussians(training, replace(options, pooling=pooling, shrinkage=shrinkage))

    def left_out_scores(
        self, training: Training, options: FitOptions, progress: Progress
    ) -> Floats:
        pooling, shrinkage = self.blend(options)
        options = replace(options, pooling=pooling, shrinkage=shrinkage)
        numeric = training.coded if any(training.levels) else training
        densities = left_out_densities(numeric, options, progress)
        densities[training.sole_levels] = np.nan
        return densities + left_out_priors(training, options)

    def blend(self, options: FitOptions) -> tuple[float, float]:
        return self.corner or (options.pooling, options.shrinkage)

    def dial(self, n_rows: int, options: FitOptions) -> Dial | None:
        if self.corner:
            return None
        ends = ("0", "1") if options.shrinkage else ("0: QDA", "1: LDA")
        ticks = (0.0, ends[0]), (0.5, "0.5"), (1.0, ends[1])
        remark = f"shrinkage {options.shrinkage:.2f}" if options.shrinkage else ""
        return Dial(
            "pooling", tuple(np.linspace(0, 1, 21).tolist()), "pooling", ticks, False, remark
        )

    def exact_covariances(self, classes: ExactClasses, options: FitOptions) -> Fractions:
        pooling, shrinkage = fractions_of(np.array(self.blend(options), float))
        mixed = (1 - pooling) * classes.covariances + pooling * classes.pooled
        return np.asarray(mixed * (1 - shrinkage * (1 - np.eye(mixed.shape[1], dtype=object))))

    def counts(self, n_classes: int, d: int, options: FitOptions) -> ParameterCounts:
        """Count the parameters, without the priors. A blend has the range of its corners."""
        ends = [(share,) if share in (0, 1) else (0, 1) for share in self.blend(options)]
        means, corners = Count(n_classes * d, "Kd"), list(product(*ends))
        sizes = [
            (d if diagonal else d * (d + 1) // 2) * (min(n_classes, 1) if shared else n_classes)
            for shared, diagonal in corners
        ]
        fewest, most = min(sizes), max(sizes)
        if len(corners) > 1:
            total = Count(means.number + fewest, most=means.number + most)
            return ParameterCounts(total, means, Count(fewest, most=most))
        formula, total_formula = _FORMULAS[corners[0]]
        total = Count(means.number + fewest, total_formula)
        return ParameterCounts(total, means, Count(fewest, formula))


@dataclass(frozen=True)
class NaiveBayesModel(GaussianModel):
    """Naive Bayes, with a Gaussian for each numeric feature and a table for each category."""

    def fit(self, training: Training, options: FitOptions, progress: Progress = unwatched) -> Fit:
        if not any(training.levels):
            return super().fit(training, options, progress)
        numbers = training.numbers
        inner = self.fit_numbers(numbers, options, progress) if numbers else None
        return TableFit.of(training, options, inner)

    def left_out_scores(
        self, training: Training, options: FitOptions, progress: Progress
    ) -> Floats:
        if not any(training.levels):
            return super().left_out_scores(training, options, progress)
        if training.numbers:
            scores = super().left_out_scores(training.numbers, options, progress)
        else:
            scores = left_out_priors(training, options)
        scores += left_out_tables(training, options.smoothing)
        return np.where(np.isneginf(scores).all(axis=1, keepdims=True), np.nan, scores)

    def counts_on(self, training: Training, options: FitOptions) -> ParameterCounts:
        if not (tables := count_tables(training, options.smoothing)):
            return super().counts_on(training, options)
        n_classes = int(np.count_nonzero(training.statistics.counts))
        d = len(training.levels) - len(tables)
        counts = self.counts(n_classes, d, options)
        in_tables = Count(n_classes * sum(table.free for table in tables), "K∑(L−1)")
        formula = f"2Kd + {in_tables.formula}" if d else in_tables.formula
        total = Count(counts.total.number + in_tables.number, formula)
        return counts._replace(total=total, tables=in_tables)

    def assumption_on(self, training: Training, options: FitOptions) -> str:
        return f"smoothing λ = {options.smoothing:g}" if any(training.levels) else self.assumption


def fit_gaussians(training: Training, options: FitOptions) -> GaussianFit:
    shapes = estimate_covariances(training, options.pooling, options.shrinkage, options.unbiased)
    shared, diagonal = options.pooling == 1, options.shrinkage == 1
    notes = data_notes(training) + repair_notes(training, shapes.flat, shared, diagonal)
    return gaussians_with(training, options, shapes, shared, notes)


def gaussians_with(
    training: Training, options: FitOptions, shapes: Covariances, shared: bool, notes: Sequence[str]
) -> GaussianFit:
    """Return a fit with the classes' means and priors, and with these covariances."""
    statistics = training.statistics
    # An empty class borrows the overall mean, so that nothing computed for it overflows.
    means = np.where(statistics.counts[:, None] > 0, statistics.means, statistics.total.means)
    priors = effective_priors(statistics.counts, options.priors)
    return GaussianFit(priors, means, statistics.remainders, shapes, shared, tuple(notes))


def known_gaussians(priors: Floats, means: Floats, covariances: Floats) -> GaussianFit:
    """Return the Bayes classifier for exactly these parameters.

    The (K, r, r) covariances must be positive definite. They describe the first r features, and any
    others are ignored.
    """
    # Factoring the correlations keeps the digits when the features' units differ greatly.
    scales = np.sqrt(np.diagonal(covariances, axis1=1, axis2=2))[:, None]
    lower = np.linalg.cholesky(covariances / scales / scales.swapaxes(1, 2))
    factors, padding = lower.swapaxes(1, 2) * scales, np.eye(lower.shape[1], means.shape[1])
    log_determinants = 2 * np.log(np.diagonal(factors, axis1=1, axis2=2)).sum(axis=1)
    whiteners, flat = np.linalg.inv(lower) / scales, np.zeros(len(priors), int)
    shapes = Covariances(factors @ padding, whiteners @ padding, log_determinants, flat)
    shared = bool((covariances == covariances[0]).all())
    return GaussianFit(priors, means, np.zeros_like(means), shapes, shared)
