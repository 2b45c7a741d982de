"""Choosing which points to draw when there are too many. The fit always uses them all."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers
from pgm_explorer.base.limits import MAX_CLASSES
from pgm_explorer.base.progress import Progress, part
from pgm_explorer.scene.data.axes import Axes
from pgm_explorer.scene.data.points import Points, Rows
from pgm_explorer.scene.view import Bounds

MOST_DRAWN = 10_000
MOST_RINGS = 48  # with more, rings hide the points that they mark
_IN_VIEW = 3000
_OUT_OF_VIEW = 1500  # so that a pan has something to show before the next sample arrives
_LEAST_PER_CLASS = 60
_CELLS = 48


@dataclass(frozen=True, eq=False)
class Thinned:
    """The ids of the points to draw. Points that are added later are drawn too."""

    axes: Axes
    ids: Integers  # ascending
    next_id: int
    _parts: WeakKeyDictionary[Rows, Rows] = field(default_factory=WeakKeyDictionary, repr=False)

    def take(self, points: Points) -> Rows:
        """Return the sampled points, projected on the axes."""
        parts = [self._part(block) for block in points.blocks]
        return Rows.joined(parts, 2).shifted(self.axes.displacements(points.shifts))

    def _part(self, block: Rows) -> Rows:
        if (sampled := self._parts.get(block)) is None:
            first, last = np.searchsorted(self.ids, [block.ids[0], block.ids[-1] + 1])
            chosen = np.isin(block.ids, self.ids[first:last]) | (block.ids >= self.next_id)
            sampled = self._parts[block] = block[chosen].projected(self.axes)
        return sampled


def rough_sample(points: Points, axes: Axes) -> Thinned:
    """Return evenly spaced rows, which needs no pass over the points."""
    stride = max(points.kept_count // _IN_VIEW, 1)
    return Thinned(axes, np.concatenate([b.ids[::stride] for b in points.blocks]), points.next_id)


def sample_for_view(points: Points, axes: Axes, view: Bounds, progress: Progress) -> Thinned:
    """Return a uniform sample of the view, plus a point for each cluster that it misses."""
    # Panes may show more than the view, so the grid reaches well past it.
    region = Bounds.about(view.centre, view.radius * 2)
    in_view = np.zeros(MAX_CLASSES + 1)
    for chunk in points.chunks(part(progress, 0, 0.4)):
        rows = chunk.projected(axes)
        in_view += np.bincount(rows.labels[view.holds(rows.values)] + 1, minlength=len(in_view))
    rates = np.maximum(_IN_VIEW / max(in_view.sum(), 1), _LEAST_PER_CLASS / np.maximum(in_view, 1))

    side = 2 * _CELLS
    covered, point_in_cell = np.zeros(side * side, bool), np.full(side * side, -1)
    chosen = []
    for chunk in points.chunks(part(progress, 0.4, 1)):
        rows = chunk.projected(axes)
        rate = np.where(
            view.holds(rows.values), rates[rows.labels + 1], _OUT_OF_VIEW / points.kept_count
        )
        taken, near = _uniform_hash(rows.ids) < rate, region.holds(rows.values)
        cells = _cells(rows.values.compress(near, axis=0), region, side)
        covered[cells[taken[near]]] = True
        point_in_cell[cells] = rows.ids[near]
        chosen.append(rows.ids[taken])
    isolated = point_in_cell[
        (point_in_cell >= 0) & ~_with_neighbours(covered.reshape(side, side)).ravel()
    ]
    return Thinned(axes, np.sort(np.concatenate([*chosen, isolated])), points.next_id)


def _uniform_hash(ids: Integers) -> Floats:
    """Map each id to a fixed number in [0, 1), so that samples of similar views agree."""
    mixed = ids.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(31)
    return (mixed * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(40)) / 2**24


def _cells(positions: Floats, region: Bounds, side: int) -> Integers:
    column = (positions[:, 0] - region.left) / (region.right - region.left) * (side - 1e-6)
    row = (positions[:, 1] - region.bottom) / (region.top - region.bottom) * (side - 1e-6)
    return row.astype(np.intp) * side + column.astype(np.intp)


def _with_neighbours(grid: Flags) -> Flags:
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(grid, 1), (3, 3))
    return np.asarray(windows.any(axis=(2, 3)))
