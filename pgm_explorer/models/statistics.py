"""Everything a Gaussian fit needs to know about the points, class by class."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers

_ENDLESS_COUNT = 2**56  # so many points that one more or less changes no float
_BATCH_ROWS = 32_768


@dataclass(frozen=True, eq=False)
class ClassStatistics:
    """Counts, means and scatter of K classes in d features. An empty class holds zeros.

    The scatter is kept as a square root, because forming it would square its condition number.
    Statistics are only ever merged, never subtracted, so a removed outlier leaves no rounding.
    """

    counts: Integers  # (K,)
    means: Floats  # (K, d)
    remainders: Floats  # (K, d): what `means` lost to rounding; it matters far from the origin
    roots: Floats  # (K, d, d): the scatter matrix of class k is roots[k].T @ roots[k]
    lows: Floats  # (K, d): +inf for an empty class
    highs: Floats  # (K, d): -inf for an empty class

    @classmethod
    def empty(cls, n_classes: int, d: int) -> "ClassStatistics":
        shape = (n_classes, d)
        return cls(
            np.zeros(n_classes, np.int64),
            np.zeros(shape),
            np.zeros(shape),
            np.zeros((*shape, d)),
            np.full(shape, np.inf),
            np.full(shape, -np.inf),
        )

    @classmethod
    def of(cls, points: Floats, labels: Integers, n_classes: int) -> "ClassStatistics":
        """Summarise (N, d) points by their class indices, leaving out negative labels."""
        # Summarising copies its points several times, so a great many go in batches. A batch
        # must far outweigh its statistics, or they would take the memory instead.
        batch = max(_BATCH_ROWS, 16 * n_classes * points.shape[1])
        if len(points) > batch:
            batches = (slice(start, start + batch) for start in range(0, len(points), batch))
            return cls.merged([cls.of(points[rows], labels[rows], n_classes) for rows in batches])
        result = cls.empty(n_classes, points.shape[1])
        for k in range(n_classes):
            if len(rows := np.flatnonzero(labels == k)):
                result._summarise(k, points.take(rows, axis=0))
        return result

    @classmethod
    def given(cls, priors: Floats, means: Floats, factors: Floats) -> "ClassStatistics":
        """Return the statistics of a sample so large that its estimates are these parameters.

        Each Σ is factor.T @ factor. A class whose prior is NaN is empty.
        """
        counts = np.nan_to_num(np.maximum(priors * _ENDLESS_COUNT, 1)).round().astype(np.int64)
        roots = np.zeros((*means.shape, means.shape[1]))
        roots[:, : factors.shape[1]] = factors * np.sqrt(counts)[:, None, None]
        reach = np.where(counts[:, None] > 0, 3 * np.hypot.reduce(factors, axis=1), -np.inf)
        return cls(counts, means, np.zeros_like(means), roots, means - reach, means + reach)

    @classmethod
    def merged(cls, parts: Sequence["ClassStatistics"]) -> "ClassStatistics":
        """Combine the statistics of several sets of points."""
        if len(parts) == 1:
            return parts[0]
        return _merge(
            *(np.array([getattr(part, field.name) for part in parts]) for field in fields(cls))
        )

    @cached_property
    def total(self) -> "ClassStatistics":
        """All the points as a single class."""
        return _merge(*(getattr(self, field.name)[:, None] for field in fields(self)))

    @cached_property
    def magnitudes(self) -> Floats:
        """The largest |x| of each feature."""
        return np.maximum(np.maximum(-self.lows, self.highs).max(axis=0), 0.0)

    def resized(self, n_classes: int) -> "ClassStatistics":
        """Return a copy with empty classes added at the end, or with the last ones dropped."""
        if n_classes == len(self.counts):
            return self
        result = self.empty(n_classes, self.means.shape[1])
        for field in fields(self):
            getattr(result, field.name)[: len(self.counts)] = getattr(self, field.name)[:n_classes]
        return result

    def with_class(self, k: int, points: Floats) -> "ClassStatistics":
        """Return a copy in which class k has these points, of which there is at least one."""
        result = ClassStatistics(*(getattr(self, field.name).copy() for field in fields(self)))
        result._summarise(k, points)
        return result

    def shifted(self, shifts: Floats) -> "ClassStatistics":
        """Return the statistics after moving each class by its row of `shifts`."""
        return replace(
            self, means=self.means + shifts, lows=self.lows + shifts, highs=self.highs + shifts
        )

    def _summarise(self, k: int, points: Floats) -> None:
        """Fill in class k, while these statistics are being made."""
        # One feature to a row, so that every reduction runs along contiguous memory.
        features = np.array(points.T, dtype=float, order="C")
        self.counts[k] = len(points)
        self.lows[k], self.highs[k] = features.min(axis=1), features.max(axis=1)
        for centre in (self.means, self.remainders):
            centre[k] = features.sum(axis=1) / len(points)
            features -= centre[k][:, None]
        root = square_root(features.T)
        self.roots[k, : len(root)], self.roots[k, len(root) :] = root, 0


def square_root(rows: Floats) -> Floats:
    """Return the triangular R for which R.T @ R equals rows.T @ rows."""
    return np.asarray(np.linalg.qr(rows, mode="r"))


def _merge(
    counts: Integers, means: Floats, remainders: Floats, roots: Floats, lows: Floats, highs: Floats
) -> ClassStatistics:
    """Reduce the leading axis, which runs over the parts (Chan, Golub and LeVeque's update)."""
    _, n_classes, d = means.shape
    total = counts.sum(axis=0)
    anchor = means[counts.argmax(axis=0), np.arange(n_classes)]
    offsets = (means - anchor) + remainders
    centre = (offsets * (counts / np.maximum(total, 1))[..., None]).sum(axis=0)
    between = (offsets - centre) * np.sqrt(counts)[..., None]
    rows = np.concatenate([roots, between[:, :, None]], axis=2).swapaxes(0, 1)
    mean = anchor + centre
    return ClassStatistics(
        total,
        mean,
        (anchor - mean) + centre,
        square_root(rows.reshape(n_classes, -1, d)),
        lows.min(axis=0),
        highs.max(axis=0),
    )
