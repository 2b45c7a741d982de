"""Measuring how points crowd: which coincide, how deep they lie, and where there are none."""

from dataclasses import dataclass

import numpy as np

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.figures.canvas import Viewport

_CELL = 4  # the side of an occupancy cell, in canvas units


@dataclass(frozen=True, eq=False)
class Ties:
    """Points grouped by their site, which is a place in the plane, and then by their kind."""

    sites: Integers  # (points,): the index of each point's site
    totals: Integers  # (sites,): the number of points at each
    firsts: Integers  # (groups,): the first point of each group, in the order of the sites
    counts: Integers  # (groups,): the number of points in each

    @classmethod
    def of(cls, positions: Floats, kinds: Integers) -> "Ties | None":
        """Group the points, or return None if no two coincide."""
        if np.diff(np.sort(positions[:, 0])).all():
            return None
        order = np.lexsort((kinds, *positions.T))
        x, y = positions.take(order, axis=0).T
        starts_site = np.append(True, (x[1:] != x[:-1]) | (y[1:] != y[:-1]))
        if starts_site.all():
            return None
        sites = np.empty_like(order)
        sites[order] = starts_site.cumsum() - 1
        starts = np.flatnonzero(starts_site | np.append(True, np.diff(kinds[order]) != 0))
        return cls(sites, np.bincount(sites), order[starts], np.diff(starts, append=len(order)))

    @property
    def is_mixed(self) -> bool:
        """Whether any site has points of several kinds."""
        return len(self.firsts) > len(self.totals)

    def slices(self) -> tuple[Integers, Integers, int]:
        """Divide each site into equal slices, and give every group at least one.

        Returns each group's first slice, the slice after its last, and the slices in a site.
        """
        sites = self.sites[self.firsts]
        n_groups = np.bincount(sites)
        n_slices = max(12, 2 * int(n_groups.max()))
        ranks = np.arange(len(sites)) - (n_groups.cumsum() - n_groups)[sites]
        reached = self.counts.cumsum() - (self.totals.cumsum() - self.totals)[sites]
        spare = (n_slices - n_groups[sites]) / self.totals[sites]
        starts = np.rint((reached - self.counts) * spare).astype(int) + ranks
        return starts, np.rint(reached * spare).astype(int) + ranks + 1, n_slices


def overlap_depths(positions: Floats, size: float, viewport: Viewport) -> Floats:
    """Return how many other markers of this size cover each point, on average over its area."""
    cells, (columns, rows) = _cells(positions, 4 * size, viewport)
    counts = np.bincount(cells, minlength=columns * rows + 1)
    counts[-1] = 1  # the points out of view
    return (counts[cells] - 1) * (np.pi / 4 / 4**2)


class Occupancy:
    """A table that counts the points in any rectangle of a plot."""

    def __init__(self, positions: Floats, viewport: Viewport) -> None:
        cells, (columns, rows) = _cells(positions, _CELL, viewport)
        counts = np.bincount(cells, minlength=columns * rows + 1)[:-1].reshape(columns, rows)
        self._sums = np.zeros(np.add(counts.shape, 1), int)
        self._sums[1:, 1:] = counts.cumsum(axis=0).cumsum(axis=1)

    def counts(self, middles: Floats, halves: Floats) -> Integers:
        """Count the points in or just outside rectangles. Both arrays are (..., 2), in pixels."""
        sums, last = self._sums, np.subtract(self._sums.shape, 1)
        lows = np.clip((middles - halves) // _CELL, 0, last).astype(int)
        highs = np.clip((middles + halves) // _CELL + 1, 0, last).astype(int)
        left, top, right, bottom = lows[..., 0], lows[..., 1], highs[..., 0], highs[..., 1]
        return sums[right, bottom] - sums[left, bottom] - sums[right, top] + sums[left, top]


def neighbour_counts(pixels: Floats, reach: float) -> Integers:
    """Count the other places within `reach` of each. The cost is quadratic, so pass only a few."""
    places = pixels[:, 0] + 1j * pixels[:, 1]
    distances = np.abs(places[:, None] - places)
    return np.asarray(((distances > 0) & (distances < reach)).sum(axis=1))


def _cells(positions: Floats, side: float, viewport: Viewport) -> tuple[Integers, tuple[int, int]]:
    """Return each point's square cell, and the grid's shape. Points out of view come after all."""
    columns, rows = int(viewport.width / side) + 1, int(viewport.height / side) + 1
    left, _, _, top = viewport.bounds
    width, height = viewport.pixel * side
    x, y = (positions[:, 0] - left) / width, (top - positions[:, 1]) / height
    inside = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
    cells = np.where(inside, np.floor(x) * rows + np.floor(y), columns * rows)
    return cells.astype(int), (columns, rows)
