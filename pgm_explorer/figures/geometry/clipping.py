"""Cutting a path down to the part near a plot."""

import numpy as np

from pgm_explorer.base.arrays import Floats

_MARGIN = 20


def clip_path(path: Floats, width: float, height: float) -> list[Floats]:
    """The stretches within a margin of the plot, by Liang and Barsky's method."""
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
