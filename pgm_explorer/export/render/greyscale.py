"""Converting to grey, for the print theme, the colours that no theme controls."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.marks import Dots, Image, Mark
from pgm_explorer.figures.theme import LUMA, channels, grey

_LUMA = np.array(LUMA, np.float32)


def in_greys(figure: Figure) -> Figure:
    def printed(marks: Sequence[Mark]) -> tuple[Mark, ...]:
        return tuple(map(greyed, marks))

    plots = tuple(replace(plot, marks=printed(plot.marks)) for plot in figure.plots)
    return replace(
        figure, plots=plots, frames=printed(figure.frames), captions=printed(figure.captions)
    )


def greyed(mark: Mark) -> Mark:
    match mark:
        case Image():
            pixels = mark.pixels.copy()
            pixels[..., :3] = np.rint(pixels[..., :3] @ _LUMA)[..., None]
            return replace(mark, pixels=pixels)
        case Dots():
            symbols = (
                replace(s, fill=s.fill and _grey(s.fill), edge=s.edge and _grey(s.edge))
                for s in mark.symbols
            )
            return replace(mark, symbols=tuple(symbols))
    return replace(mark, colour=_grey(mark.colour))


def _grey(colour: str) -> str:
    return grey(round(float(_LUMA @ list(channels(colour)))))
