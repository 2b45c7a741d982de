"""What the print theme does beyond its greys: dashes by class, and means that stand out."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.marks import Curves, Dots, Image, Mark
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.figures.theme import LUMA, Theme, channels, grey
from pgm_explorer.scene.state import Scene

# On and off, in line widths. Short even dashes are left out: they mark a repaired covariance.
_PATTERNS = ((), (8.0, 3.5), (0.1, 2.6), (7.0, 3.0, 0.1, 3.0), (7.0, 3.0, 0.1, 2.6, 0.1, 3.0))
_LUMA = np.array(LUMA, np.float32)


def for_print(mark: Mark, scene: Scene, theme: Theme) -> Mark:
    """Colours that no theme chooses, such as those of the models, turn grey too."""
    match mark:
        case Image():
            pixels = mark.pixels.copy()
            pixels[..., :3] = np.rint(pixels[..., :3] @ _LUMA)[..., None]
            return replace(mark, pixels=pixels)
        case Dots():
            return replace(mark, symbols=tuple(_symbol(each, theme) for each in mark.symbols))
        case Curves(dashed=False, opacity=1):
            mark = _dashed_by_class(mark, scene, theme)
    return replace(mark, colour=_grey(mark.colour))


def _grey(colour: str) -> str:
    return grey(round(float(_LUMA @ list(channels(colour)))))


def _symbol(symbol: Symbol, theme: Theme) -> Symbol:
    fill, edge = (colour and _grey(colour) for colour in (symbol.fill, symbol.edge))
    # A dark mean would be lost among its dark points.
    return replace(symbol, fill=theme.background if fill and edge == theme.ink else fill, edge=edge)


def _dashed_by_class(mark: Curves, scene: Scene, theme: Theme) -> Curves:
    for greys in (theme.strong(scene.classes), theme.colours(scene.classes)):
        if mark.colour in greys and (
            pattern := _PATTERNS[greys.index(mark.colour) % len(_PATTERNS)]
        ):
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
