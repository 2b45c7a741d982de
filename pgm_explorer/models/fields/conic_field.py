"""The field of quadratic scores, whose boundaries are conics and are solved exactly."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers, cleaned
from pgm_explorer.models.fields.conic_paths import class_pairs, conic_paths
from pgm_explorer.models.fields.field import Crossings, Field, Resolution, largest_score
from pgm_explorer.models.fields.polylines import Polylines

_ALONG_U = [0, 3, 5]  # the coefficients of u², u and 1


class ConicField(Field):
    coefficients: Floats

    def __init__(self, coefficients: Floats, possible: Flags, bias: Floats | float = 0.0) -> None:
        # A bias as small as rounding only settles ties, and here a tie has no width.
        super().__init__(possible, cleaned(bias))
        self.coefficients = coefficients

    def scores(self, u: Floats, v: Floats, baseline: float | None = None) -> Floats:
        return _raster(self._relative(self.coefficients, baseline), u, v)

    def scores_at(self, places: Floats, baseline: float | None = None) -> Floats:
        terms = _clipped(self._relative(self.coefficients, baseline), places.dtype)
        u, v = places.T
        basis = np.array([u * u, u * v, v * v, u, v, np.ones_like(u)])
        return np.einsum("kj,jn->kn", terms.astype(places.dtype), basis)

    def winners(self, u: Floats, v: Floats) -> Integers:
        return self.classes.take(_raster(self._relative(self._biased), u, v).argmax(axis=1))

    def crossings(self, reach: float = 1.0) -> Crossings:
        terms = self._relative(self._biased)[:, _ALONG_U]
        finite = np.isfinite(terms).all(axis=1)
        if not finite.any():
            return Crossings(np.empty(0), self.classes[:1])
        terms, classes = terms[finite], self.classes[finite]
        first, second = class_pairs(len(terms))
        roots = _roots(terms[first] - terms[second])
        roots = np.unique(roots[np.abs(roots) < reach])
        if not len(roots):
            return Crossings(roots, classes[[cleaned(terms).sum(axis=1).argmax()]])
        ends = (roots[[0, -1]] + (1 + np.abs(roots[[0, -1]])) * (-1, 1)).clip(-reach, reach)
        between = np.concatenate([ends[:1], (roots[1:] + roots[:-1]) / 2, ends[1:]])
        winners = classes[(np.vander(between, 3) @ terms.T).argmax(axis=1)]
        changes = winners[1:] != winners[:-1]
        return Crossings(roots[changes], winners[np.append(True, changes)])

    @classmethod
    def _boundaries(cls, fields: Sequence[Self], resolution: Resolution) -> list[Polylines]:
        return conic_paths(np.array([field._biased for field in fields]), resolution)

    @classmethod
    def _lost_masses(
        cls, fields: Sequence[Self], labels: Sequence[int], tolerance: float
    ) -> list[float]:
        # Imported late, because setting up its quadrature would slow the start.
        from pgm_explorer.models.fields.conic_masses import conic_masses

        scores = np.array([field._biased for field in fields])
        return conic_masses(scores, np.array(labels), tolerance).tolist()

    @cached_property
    def _biased(self) -> Floats:
        coefficients = self.coefficients.copy()
        coefficients[:, 5] += self._bias
        return coefficients

    def _relative(self, coefficients: Floats, baseline: float | None = None) -> Floats:
        """Subtract the baseline, or else the score of the class that wins at the centre.

        This is done in float64, so that what the classes share costs float32 no digits.
        """
        terms = coefficients[self.classes]
        if baseline is not None:
            terms[:, 5] -= baseline
            return terms
        with np.errstate(invalid="ignore"):  # very far away, the terms overflow
            return terms - terms[terms[:, 5].argmax()]


def _clipped(coefficients: Floats, dtype: np.dtype) -> Floats:
    largest = largest_score(dtype)
    return np.fmin(np.fmax(coefficients, -largest), largest)


def _raster(coefficients: Floats, u: Floats, v: Floats) -> Floats:
    """Return the (rows, K, columns) float32 values of K quadratics."""
    uu, uv, vv, u1, v1, one = _clipped(coefficients, np.dtype(np.float32)).T
    rows = np.empty((len(v), len(uu), 3), np.float32)
    v = v[:, None]
    rows[..., 0], rows[..., 1], rows[..., 2] = uu, uv * v + u1, (vv * v + v1) * v + one
    # One small product for each row keeps BLAS from waking its threads, which then spin.
    return rows @ np.array([u * u, u, np.ones_like(u)], np.float32)


def _roots(quadratics: Floats) -> Floats:
    """Find where any of (n, 3) quadratics changes sign. A missing root is NaN or infinite."""
    # Equal variances leave a square term that is only rounding.
    sizes = np.abs(quadratics).max(axis=1, keepdims=True, initial=1e-2)
    a, b, c = np.ldexp(cleaned(quadratics, sizes), -np.frexp(sizes)[1]).T
    discriminant = b * b - 4 * a * c
    with np.errstate(all="ignore"):
        half = -(b + np.copysign(np.sqrt(np.where(discriminant > 0, discriminant, np.nan)), b)) / 2
        return np.concatenate([half / a, c / half])
