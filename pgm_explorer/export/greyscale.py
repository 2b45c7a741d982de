"""What the print theme does beyond its greys: dashes by class, and means that stand out."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.marks import Curves, Dots, Mark
from pgm_explorer.figures.theme import Theme
from pgm_explorer.scene.state import Scene

# On and off, in line widths. Short even dashes are left out: they mark a repaired covariance.
_PATTERNS = ((), (8.0, 3.5), (0.1, 2.6), (7.0, 3.0, 0.1, 3.0), (7.0, 3.0, 0.1, 2.6, 0.1, 3.0))


def for_print(mark: Mark, scene: Scene, theme: Theme) -> Mark:
    if isinstance(mark, Dots):
        # A dark mean would be lost among its dark points.
        symbols = tuple(
            replace(s, fill=theme.background) if s.fill and s.edge == theme.ink else s
            for s in mark.symbols
        )
        return replace(mark, symbols=symbols)
    if not isinstance(mark, Curves) or mark.dashed or mark.opacity < 1:
        return mark
    for greys in (theme.strong(scene.classes), theme.colours(scene.classes)):
        if mark.colour in greys and (pattern := _PATTERNS[greys.index(mark.colour) % 5]):
            lengths = [length * mark.width for length in pattern]
            return replace(mark, paths=[d for path in mark.paths for d in _dashes(path, lengths)])
    return mark


def _dashes(path: Floats, lengths: list[float]) -> list[Floats]:
    along = np.concatenate([[0], np.hypot(*np.diff(path, axis=0).T).cumsum()])
    dashes, start = [], 0.0
    for on, off in cycle(zip(lengths[::2], lengths[1::2], strict=True)):
        if not start < along[-1]:
            break
        corners = along[slice(*np.searchsorted(along, [start, start + on]))]
        places = [start, *corners, start + on]
        dashes.append(np.column_stack([np.interp(places, along, axis) for axis in path.T]))
        start += on + off
    return dashes
