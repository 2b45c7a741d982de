"""Many paths in one array, so that moving or drawing them all takes one step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats, Integers

_TOLERANCE = 0.08  # in pixels, by which a thinned path may miss its curve


@dataclass(frozen=True, eq=False)
class Polylines(Sequence[Floats]):
    vertices: Floats  # (n, 2)
    edges: list[int]  # path i has the vertices from edges[i] up to edges[i + 1]

    @classmethod
    def of(cls, paths: Sequence[Floats]) -> "Polylines":
        if isinstance(paths, Polylines):
            return paths
        vertices = np.concatenate(list(paths)) if len(paths) else np.empty((0, 2))
        return cls(vertices, list(accumulate(map(len, paths), initial=0)))

    def __len__(self) -> int:
        return len(self.edges) - 1

    def __iter__(self) -> Iterator[Floats]:
        return (self.vertices[start:stop] for start, stop in pairwise(self.edges))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        return self.vertices[self.edges[:-1][index] : self.edges[1:][index]]

    @property
    def segments(self) -> Floats:
        """Both ends of every segment, with the shape (m, 4)."""
        firsts = self._joined()[1:-1].nonzero()[0]
        return self.vertices.take(np.array([firsts, firsts + 1]).T, axis=0).reshape(-1, 4)

    def where(self, wanted: Flags) -> "Polylines":
        """Return the runs of two or more consecutive vertices that are all wanted."""
        joined = self._joined()
        joined[1:-1] &= wanted[1:] & wanted[:-1]
        kept = joined[1:] | joined[:-1]
        starts = (~joined[:-1][kept]).nonzero()[0].tolist()
        return Polylines(self.vertices.compress(kept, axis=0), [*starts, int(kept.sum())])

    def _joined(self) -> Flags:
        """Return whether each vertex continues a path, with a final False appended."""
        joined = np.ones(len(self.vertices) + 1, bool)
        joined[self.edges] = False
        return joined


def worth_keeping(x: Floats, y: Floats, starts: Integers) -> Integers:
    """Return the indices of the paths' ends, and of enough samples to follow their bends."""
    dx, dy = x[1:] - x[:-1], y[1:] - y[:-1]
    lengths = np.sqrt(dx * dx + dy * dy)
    turns = np.abs(dx[:-1] * dy[1:] - dy[:-1] * dx[1:])
    # A chord misses a curve by (its length)² × curvature / 8.
    bends = np.sqrt(turns / (np.maximum(lengths[1:], lengths[:-1]) + 1e-12) / (8 * _TOLERANCE))
    kept = np.ones(len(x), bool)
    passed = bends.cumsum()
    kept[1:-1] = (np.floor(passed) > np.floor(passed - bends)) | (bends > 0.5)
    kept[starts] = kept[starts - 1] = True
    return kept.nonzero()[0]
