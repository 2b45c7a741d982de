"""The estimates in fractions, as a student gets them on paper."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.errors import InputError
from pgm_explorer.models.fit import FitOptions, Training, effective_priors

MOST_ROWS, MOST_FEATURES = 200, 10
_MOST_DIGITS = 12  # of a decimal that was typed
_MOST_DENOMINATOR = 10_000  # of a fraction that was typed

Fractions = NDArray[np.object_]


def fraction_of(value: float) -> Fraction:
    """What was probably typed to get this float: 0.1 is 1/10, and 0.333… is 1/3."""
    typed = (
        Fraction(f"{value:.{_MOST_DIGITS}g}"),
        Fraction(value).limit_denominator(_MOST_DENOMINATOR),
    )
    near = (each for each in typed if abs(float(each) - value) <= 8 * math.ulp(value))
    return next(near, Fraction(repr(float(value))))


def fractions_of(values: Floats) -> Fractions:
    return np.array([fraction_of(value) for value in values.ravel().tolist()], object).reshape(
        values.shape
    )


def shares_of(weights: Floats) -> Fractions:
    fractions = fractions_of(weights)
    return np.asarray(fractions / fractions.sum())


@dataclass(frozen=True, eq=False)
class ExactClasses:
    """What every Gaussian model starts from. Nothing is repaired."""

    priors: Fractions  # (K,)
    means: Fractions  # (K, d)
    covariances: Fractions  # (K, d, d): each class's own
    weights: Fractions  # (K,): of those in the pooled covariance
    points: tuple[Fractions, ...] = ()  # of each class, unless the parameters were given
    divisors: tuple[int, ...] = ()  # of each class's scatter

    @classmethod
    def of(cls, training: Training, options: FitOptions) -> "ExactClasses":
        """An empty class holds zeros."""
        counts, d = training.statistics.counts, len(training.feature_names)
        if counts.sum() > MOST_ROWS or d > MOST_FEATURES:
            raise InputError(
                f"This is too large for fractions, which stop at {MOST_ROWS} rows and "
                f"{MOST_FEATURES} features."
            )
        values, labels = training.rows()
        points = tuple(fractions_of(values[labels == k, :d]) for k in range(len(counts)))
        means = np.array([own.sum(axis=0) * Fraction(1, max(len(own), 1)) for own in points])
        divisors = tuple(max(len(own) - options.unbiased, 0) for own in points)
        offsets = (own - mean for own, mean in zip(points, means, strict=True))
        covariances = [
            own.T @ own * Fraction(1, n or 1) for own, n in zip(offsets, divisors, strict=True)
        ]
        weights = np.array([Fraction(n, sum(divisors) or 1) for n in divisors])
        priors = shares_of(effective_priors(counts, options.priors))
        return cls(priors, means, np.array(covariances), weights, points, divisors)

    @property
    def pooled(self) -> Fractions:
        return np.asarray((self.weights[:, None, None] * self.covariances).sum(axis=0))


def determinant(matrix: Fractions) -> Fraction:
    """Of one or two features, like `adjugate`."""
    return Fraction((matrix @ adjugate(matrix))[0, 0])


def adjugate(matrix: Fractions) -> Fractions:
    if len(matrix) == 1:
        return np.array([[Fraction(1)]])
    (a, b), (c, d) = matrix
    return np.array([[d, -b], [-c, a]])


def inverse(matrix: Fractions) -> Fractions:
    return adjugate(matrix) * np.array(1 / determinant(matrix))
