"""The points of a scene, in blocks that scenes share. An edit copies only one block."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.evaluation.gaps import column_medians
from pgm_explorer.models.statistics import ClassStatistics
from pgm_explorer.scene.data.axes import Axes, Features

UNLABELLED = -1

_MOST_LIVE_POINTS = 2000
_BLOCK_ROWS = 8192
_BLOCK_NUMBERS = 2**17
# Statistics merge in groups of blocks, so that a drag redoes one group and not the whole list.
_GROUP = 24
_merged = lru_cache(maxsize=256)(ClassStatistics.merged)


@dataclass(frozen=True, eq=False)
class Rows:
    """Points in the order of their ids. Nothing writes to the arrays."""

    ids: Integers  # (n,): a point keeps its id through every edit
    values: Floats  # (n, columns): NaN where missing
    labels: Integers  # (n,): a class index, or UNLABELLED
    held_out: Flags  # (n,): kept from the fit, to test it
    hidden: Flags | None = None  # (n,): left out by the filter; None if there is no filter
    _statistics: dict[Axes, ClassStatistics] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def joined(cls, parts: Sequence["Rows"], width: int) -> "Rows":
        if len(parts) == 1:
            return parts[0]
        filtered = any(part.hidden is not None for part in parts)
        return cls(
            np.concatenate([np.empty(0, np.int64), *(part.ids for part in parts)]),
            np.concatenate([np.empty((0, width)), *(part.values for part in parts)]),
            np.concatenate([np.empty(0, np.int8), *(part.labels for part in parts)]),
            np.concatenate([np.empty(0, bool), *(part.held_out for part in parts)]),
            ~np.concatenate([part.kept for part in parts]) if filtered else None,
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, which: slice | Flags | Integers) -> "Rows":
        if isinstance(which, slice):
            values = self.values[which]
        else:
            which = np.flatnonzero(which) if which.dtype == bool else which
            values = self.values.take(which, axis=0)
        hidden = None if self.hidden is None else self.hidden[which]
        return Rows(self.ids[which], values, self.labels[which], self.held_out[which], hidden)

    @property
    def kept(self) -> Flags:
        return np.ones(len(self), bool) if self.hidden is None else ~self.hidden

    @property
    def trained_on(self) -> Flags:
        return (self.labels != UNLABELLED) & ~self.held_out & self.kept

    def projected(self, features: Features, with_gaps: bool = False) -> "Rows":
        """Return the rows that pass the filter, with the features as their values.

        Those that lack a feature are left out, unless they are wanted `with_gaps`.
        """
        kept = self if self.hidden is None else self[~self.hidden]
        rows = replace(kept, values=features.coordinates(kept.values), hidden=None)
        missing = np.isnan(rows.values)
        return (
            rows[np.flatnonzero(~missing.any(axis=1))] if missing.any() and not with_gaps else rows
        )

    def filled(self, medians: Floats) -> "Rows":
        return replace(self, values=np.where(np.isnan(self.values), medians, self.values))

    def shifted(self, shifts: Floats) -> "Rows":
        """Return the rows with each class moved by its row of `shifts`."""
        if not shifts.any():
            return self
        return replace(self, values=self.values + shifts.take(self.labels, axis=0))

    def with_moved_class(self, label: int, values: Floats, axes: Axes) -> "Rows":
        """Return the rows with new values for one class, reusing the other classes' statistics."""
        rows = replace(self, values=values)
        if cached := self._statistics.get(axes):
            class_rows = rows[(self.labels == label) & self.trained_on].projected(axes)
            if len(class_rows):
                rows._statistics[axes] = cached.with_class(label, class_rows.values)
        return rows

    def statistics(self, axes: Axes, n_classes: int) -> ClassStatistics:
        """Return the statistics of the training rows on these axes, computing them only once."""
        statistics = self._statistics.get(axes)
        if statistics is None:
            rows = self.projected(axes)
            labels = np.where(rows.held_out, UNLABELLED, rows.labels)
            statistics = ClassStatistics.of(rows.values, labels, n_classes)
        statistics = self._statistics[axes] = statistics.resized(n_classes)
        return statistics


@dataclass(frozen=True, eq=False)
class Points:
    """All the points of a scene. An edit that changes nothing returns the same object."""

    blocks: tuple[Rows, ...]
    # (MAX_CLASSES + 1, columns), added to the blocks' values class by class, which makes dragging
    # a class cost nothing. The last row is for unlabelled points.
    shifts: Floats
    next_id: int
    _filled: dict[tuple[int, ...], "Points"] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def none(cls, width: int = 2) -> "Points":
        return cls((), np.zeros((MAX_CLASSES + 1, width)), 0)

    @classmethod
    def of(cls, values: Floats, labels: Integers) -> "Points":
        return cls.none(values.shape[1]).added(values, labels)

    @classmethod
    def from_rows(cls, rows: Rows, next_id: int) -> "Points":
        empty = cls.none(rows.values.shape[1])
        return cls(empty._split(rows), empty.shifts, next_id)

    @property
    def width(self) -> int:
        return int(self.shifts.shape[1])

    @cached_property
    def count(self) -> int:
        return sum(len(block.ids) for block in self.blocks)

    @cached_property
    def kept_count(self) -> int:
        """The number of points that pass the filter."""
        masks = (block.hidden for block in self.blocks if block.hidden is not None)
        return self.count - sum(map(int, map(np.count_nonzero, masks)))

    @property
    def large(self) -> bool:
        """Whether work that reads every point would outlast a frame, and so must be deferred."""
        return self.count > _MOST_LIVE_POINTS

    def chunks(self, progress: Progress = unwatched) -> Iterator[Rows]:
        """Yield every point, a block at a time."""
        for index, block in enumerate(self.blocks):
            progress(index / len(self.blocks))
            yield block.shifted(self.shifts)

    @cached_property
    def any_held_out(self) -> bool:
        return any(block.held_out.any() for block in self.blocks)

    def ids(self) -> Integers:
        return np.concatenate([np.empty(0, np.int64), *(block.ids for block in self.blocks)])

    def rows(self) -> Rows:
        """Return every point in a single `Rows`."""
        return Rows.joined(list(self.chunks()), self.width)

    def plane(self, axes: Axes, progress: Progress = unwatched) -> Rows:
        """Return every point that has both coordinates, projected on the axes."""
        return Rows.joined([chunk.projected(axes) for chunk in self.chunks(progress)], 2)

    def training_rows(self, features: Features) -> tuple[Floats, Integers]:
        """Return the training points' features and labels, with no second copy along the way."""
        width = features.coordinates(self.shifts).shape[1]
        values, labels, filled = np.empty((self.count, width)), np.empty(self.count, np.int8), 0
        for chunk in self.chunks():
            rows = chunk.projected(features)
            rows = rows if (trained := rows.trained_on).all() else rows[trained]
            start, filled = filled, filled + len(rows)
            values[start:filled], labels[start:filled] = rows.values, rows.labels
        return values[:filled], labels[:filled]

    def distinct_values(self, column: int, most: int | None = None) -> Floats:
        """Return a column's different values in ascending order, or the `most` smallest."""
        parts = [np.unique(rows.values[:, column])[:most] for rows in self.chunks()]
        values = np.unique(np.concatenate([np.empty(0), *parts]))[:most]
        return values[~np.isnan(values)]

    def statistics(self, axes: Axes, n_classes: int) -> ClassStatistics:
        parts = tuple(block.statistics(axes, n_classes) for block in self.blocks)
        if not parts:
            return ClassStatistics.empty(n_classes, 2)
        if len(parts) > _GROUP:
            parts = tuple(_merged(parts[i : i + _GROUP]) for i in range(0, len(parts), _GROUP))
        statistics = ClassStatistics.merged(parts)
        if not self.shifts.any():
            return statistics
        return statistics.shifted(axes.displacements(self.shifts[:n_classes]))

    def added(self, values: Floats, labels: Integers) -> "Points":
        if not len(values):
            return self
        ids = np.arange(self.next_id, self.next_id + len(values))
        new = Rows(ids, np.asarray(values, float), labels.astype(np.int8), np.zeros(len(ids), bool))
        tail = Rows.joined([*self.blocks[-1:], new.shifted(-self.shifts)], self.width)
        return Points(self.blocks[:-1] + self._split(tail), self.shifts, self.next_id + len(ids))

    def moved(self, point: int, axes: Axes, position: Floats) -> "Points":
        """Return the points with one moved in the plane. Its other columns stay the same."""
        index = bisect_right(self.blocks, point, key=lambda block: block.ids[0]) - 1
        block, columns = self.blocks[index], axes.columns
        row = np.searchsorted(block.ids, point)
        values = block.values.copy()
        values[row, columns] = position[: len(columns)] - self.shifts[block.labels[row], columns]
        changed = block.with_moved_class(int(block.labels[row]), values, axes)
        return replace(self, blocks=(*self.blocks[:index], changed, *self.blocks[index + 1 :]))

    def take(self, ids: Integers) -> Rows:
        """Return the points with these ascending ids, skipping any that have been deleted."""
        parts = []
        for block in self.blocks:
            first, last = np.searchsorted(ids, [block.ids[0], block.ids[-1] + 1])
            if last > first:
                parts.append(block[np.isin(block.ids, ids[first:last])].shifted(self.shifts))
        return Rows.joined(parts, self.width)

    def with_value(self, point: int, column: int, value: float) -> "Points":
        index = bisect_right(self.blocks, point, key=lambda block: block.ids[0]) - 1
        block = self.blocks[index]
        values, row = block.values.copy(), np.flatnonzero(block.ids == point)
        values[row, column] = value - self.shifts[block.labels[row], column]
        return replace(
            self,
            blocks=(*self.blocks[:index], replace(block, values=values), *self.blocks[index + 1 :]),
        )

    def class_moved(self, label: int, axes: Axes, shift: Floats) -> "Points":
        shifts = self.shifts.copy()
        shifts[label, axes.columns] += shift[: len(axes.columns)]
        return replace(self, shifts=shifts)

    def without(
        self, unwanted: Callable[[Rows], Flags], progress: Progress = unwatched
    ) -> "Points":
        blocks = []
        for block, chunk in zip(self.blocks, self.chunks(progress), strict=True):
            gone = unwanted(chunk)
            if not gone.all():
                blocks.append(block[~gone] if gone.any() else block)
        return self if tuple(blocks) == self.blocks else replace(self, blocks=tuple(blocks))

    def rewritten(self, change: Callable[[Rows], Rows]) -> "Points":
        """Return the points with every block changed, as when some are relabelled or held out."""
        blocks = tuple(change(chunk) for chunk in self.chunks())
        return Points(blocks, np.zeros_like(self.shifts), self.next_id)

    def relabelled(self, labels: Sequence[int] | Integers) -> "Points":
        """Return the points with each class k replaced by `labels[k]`."""
        table = np.append(labels, UNLABELLED).astype(np.int8)
        return self.rewritten(lambda rows: replace(rows, labels=table[rows.labels]))

    def recoded(self, column: int, codes: Sequence[float]) -> "Points":
        """Return the points with each value c of a category replaced by `codes[c]`."""
        table = np.append(codes, np.nan)

        def recode(block: Rows) -> Rows:
            values = block.values.copy()
            values[:, column] = table[np.nan_to_num(values[:, column], nan=-1).astype(int)]
            return replace(block, values=values)

        return replace(self, blocks=tuple(map(recode, self.blocks)))

    def median(self, column: int) -> float:
        """Return a column's median over the training rows, or NaN if it has no value there."""
        shifts = self.shifts[:, column]
        parts = ((b.values[:, column] + shifts[b.labels])[b.trained_on] for b in self.blocks)
        return float(column_medians(np.concatenate([np.empty(0), *parts])[:, None])[0])

    @cached_property
    def gapped_columns(self) -> tuple[int, ...]:
        gaps = [np.isnan(block.values).any(axis=0) for block in self.blocks]
        return tuple(np.flatnonzero(np.any(gaps, axis=0)).tolist())

    @property
    def has_gaps(self) -> bool:
        return bool(self.gapped_columns)

    def filled(self, columns: tuple[int, ...]) -> "Points":
        """Return the points with the gaps in these columns filled by medians, computed once."""
        if columns and columns not in self._filled:
            medians = np.full(self.width, np.nan)
            medians[list(columns)] = list(map(self.median, columns))
            self._filled[columns] = self.rewritten(lambda rows: rows.filled(medians))
        return self._filled.get(columns, self)

    def with_column(self, values_of: Callable[[Rows], Floats]) -> "Points":
        blocks = (
            replace(block, values=np.column_stack([block.values, values_of(chunk)]))
            for block, chunk in zip(self.blocks, self.chunks(), strict=True)
        )
        return Points(tuple(blocks), np.pad(self.shifts, [(0, 0), (0, 1)]), self.next_id)

    def without_column(self, column: int) -> "Points":
        blocks = (replace(b, values=np.delete(b.values, column, axis=1)) for b in self.blocks)
        return Points(tuple(blocks), np.delete(self.shifts, column, axis=1), self.next_id)

    def _split(self, rows: Rows) -> tuple[Rows, ...]:
        size = min(_BLOCK_ROWS, max(_BLOCK_NUMBERS // self.width, 256))
        return tuple(rows[start : start + size] for start in range(0, len(rows), size))
