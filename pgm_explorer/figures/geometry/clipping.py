"""Clipping of paths to a plot, and of points to a polygon."""

import numpy as np

from pgm_explorer.base.arrays import Flags, Floats

_MARGIN = 20


def clip_path(path: Floats, width: float, height: float) -> list[Floats]:
    """Return the pieces of a path that lie within a margin of the plot (Liang and Barsky)."""
    starts = path[:-1]
    with np.errstate(all="ignore"):
        steps = np.diff(path, axis=0)
        lower = (-_MARGIN - starts) / steps
        upper = (np.array([width, height]) + _MARGIN - starts) / steps
        enter = np.minimum(lower, upper).max(axis=1).clip(min=0)
        leave = np.maximum(lower, upper).min(axis=1).clip(max=1)
    kept = np.flatnonzero(enter < leave)
    if not len(kept):
        return []
    breaks = np.flatnonzero((np.diff(kept) > 1) | (leave[kept[:-1]] < 1)) + 1
    return [
        np.vstack(
            [
                starts[run[0]] + enter[run[0]] * steps[run[0]],
                starts[run] + leave[run, None] * steps[run],
            ]
        )
        for run in np.split(kept, breaks)
    ]


def inside(points: Floats, polygon: Floats) -> Flags:
    """Return which points are inside the polygon, by the even-odd rule."""
    result = ((points >= polygon.min(axis=0)) & (points <= polygon.max(axis=0))).all(axis=1)
    (x, y), odd = points[result].T, np.zeros(np.count_nonzero(result), bool)
    for (x0, y0), (x1, y1) in zip(polygon, np.roll(polygon, 1, axis=0), strict=True):
        if y0 != y1:
            odd ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    result[result] = odd
    return np.asarray(result)
