"""The estimates in fractions, as a student gets them on paper."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.models.training import FitOptions, Training, effective_priors

MOST_ROWS, MOST_FEATURES = 200, 10
_MAX_TYPED_DIGITS = 12
_MAX_TYPED_DENOMINATOR = 10_000

Fractions = NDArray[np.object_]


def fraction_of(value: float) -> Fraction:
    """Return the fraction that was probably typed for this float: 0.1 is 1/10, 0.333… is 1/3."""
    guesses = (
        Fraction(f"{value:.{_MAX_TYPED_DIGITS}g}"),
        Fraction(value).limit_denominator(_MAX_TYPED_DENOMINATOR),
    )
    matches = (guess for guess in guesses if abs(float(guess) - value) <= 8 * math.ulp(value))
    return next(matches, Fraction(repr(float(value))))


def fractions_of(values: Floats) -> Fractions:
    return np.array([fraction_of(value) for value in values.ravel().tolist()], object).reshape(
        values.shape
    )


def shares_of(weights: Floats) -> Fractions:
    fractions = fractions_of(weights)
    return np.asarray(fractions / fractions.sum())


@dataclass(frozen=True, eq=False)
class ExactClasses:
    """The class statistics that every Gaussian model starts from, as fractions, with no repair."""

    priors: Fractions  # (K,)
    means: Fractions  # (K, d)
    covariances: Fractions  # (K, d, d): before any pooling
    weights: Fractions  # (K,): each class's weight in the pooled covariance
    points: tuple[Fractions, ...] = ()  # each class's points; empty for given parameters
    divisors: tuple[int, ...] = ()  # what each class's scatter is divided by

    @classmethod
    def of(cls, training: Training, options: FitOptions) -> "ExactClasses":
        """Compute the statistics of the training rows. An empty class gets zeros."""
        counts, d = training.statistics.counts, len(training.feature_names)
        if counts.sum() > MOST_ROWS or d > MOST_FEATURES:
            raise InputError(
                f"This is too large for fractions, which stop at {MOST_ROWS} rows and "
                f"{MOST_FEATURES} features."
            )
        values, labels = training.rows()
        points = tuple(fractions_of(values[labels == k, :d]) for k in range(len(counts)))
        means = np.array([rows.sum(axis=0) * Fraction(1, max(len(rows), 1)) for rows in points])
        divisors = tuple(max(len(rows) - options.unbiased, 0) for rows in points)
        offsets = (rows - mean for rows, mean in zip(points, means, strict=True))
        covariances = [
            rows.T @ rows * Fraction(1, n or 1) for rows, n in zip(offsets, divisors, strict=True)
        ]
        weights = np.array([Fraction(n, sum(divisors) or 1) for n in divisors])
        priors = shares_of(effective_priors(counts, options.priors))
        return cls(priors, means, np.array(covariances), weights, points, divisors)

    @property
    def total_variances(self) -> Fractions:
        """Each feature's variance over all the classes together."""
        if self.points:
            points = np.concatenate(self.points)
            offsets = points - points.sum(axis=0) / len(points)
            return np.asarray((offsets**2).sum(axis=0) / len(points))
        offsets = self.means - self.weights @ self.means
        return np.asarray(self.pooled.diagonal() + self.weights @ offsets**2)

    @property
    def pooled(self) -> Fractions:
        return np.asarray((self.weights[:, None, None] * self.covariances).sum(axis=0))


def determinant(matrix: Fractions) -> Fraction:
    """Return the determinant of a 1 × 1 or 2 × 2 matrix."""
    return Fraction((matrix @ adjugate(matrix))[0, 0])


def adjugate(matrix: Fractions) -> Fractions:
    """Return the adjugate of a 1 × 1 or 2 × 2 matrix."""
    if len(matrix) == 1:
        return np.array([[Fraction(1)]])
    (a, b), (c, d) = matrix
    return np.array([[d, -b], [-c, a]])


def inverse(matrix: Fractions) -> Fractions:
    return adjugate(matrix) * np.array(1 / determinant(matrix))
