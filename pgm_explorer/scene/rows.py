"""A run of points, which is the unit that scenes share."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.models.statistics import ClassStatistics
from pgm_explorer.scene.view import Axes

UNLABELLED = -1


@dataclass(frozen=True, eq=False)
class Rows:
    """Points in the order of their ids. Nothing writes to the arrays."""

    ids: Integers  # (n,): a point keeps its id through every edit
    values: Floats  # (n, columns): NaN where missing
    labels: Integers  # (n,): a class index, or UNLABELLED
    held_out: Flags  # (n,): kept from the fit, to test it
    _statistics: dict[Axes, ClassStatistics] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def joined(cls, parts: Sequence["Rows"], width: int) -> "Rows":
        if len(parts) == 1:
            return parts[0]
        return cls(
            np.concatenate([np.empty(0, np.int64), *(part.ids for part in parts)]),
            np.concatenate([np.empty((0, width)), *(part.values for part in parts)]),
            np.concatenate([np.empty(0, np.int8), *(part.labels for part in parts)]),
            np.concatenate([np.empty(0, bool), *(part.held_out for part in parts)]),
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, which: slice | Flags | Integers) -> "Rows":
        if isinstance(which, slice):
            values = self.values[which]
        else:
            which = np.flatnonzero(which) if which.dtype == bool else which
            values = self.values.take(which, axis=0)
        return Rows(self.ids[which], values, self.labels[which], self.held_out[which])

    @property
    def trained_on(self) -> Flags:
        return (self.labels != UNLABELLED) & ~self.held_out

    def in_plane(self, axes: Axes) -> "Rows":
        """The rows that have both coordinates, with those as their only values."""
        rows = replace(self, values=axes.coordinates(self.values))
        missing = np.isnan(rows.values)
        return rows[~(missing[:, 0] | missing[:, 1])] if missing.any() else rows

    def shifted(self, shifts: Floats) -> "Rows":
        """After moving each class by its row of `shifts`."""
        if not shifts.any():
            return self
        return replace(self, values=self.values + shifts.take(self.labels, axis=0))

    def statistics(self, axes: Axes, n_classes: int) -> ClassStatistics:
        """Of the training rows in the plane. They are computed once for each choice of axes."""
        known = self._statistics.get(axes)
        if known is None:
            rows = self.in_plane(axes)
            labels = np.where(rows.held_out, UNLABELLED, rows.labels)
            known = ClassStatistics.of(rows.values, labels, n_classes)
        known = self._statistics[axes] = known.resized(n_classes)
        return known
