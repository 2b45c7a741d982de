"""Taking a page's title out of its picture, for formats that hold titles as text."""

import math
from dataclasses import replace

from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.marks import Lettering, Mark, Shapes, Text


def title_lines(figure: Figure) -> list[Text]:
    """Return the title's lines, or none if the title must stay in the picture.

    It must if it is typeset, or if cutting its band off would also cut a note.
    """
    lines = [mark for mark in figure.frames if isinstance(mark, Text) and mark.role == "title"]
    notes = (mark for mark in figure.captions if mark.role == "note")
    return [] if lines and any(_top(mark) < _bottom(lines) for mark in notes) else lines


def without_title(figure: Figure) -> tuple[Figure, float]:
    """Return the figure without its title band, and the band's height, rounded to whole pixels."""
    canvas, lines = figure.canvas, title_lines(figure)
    if not lines:
        return figure, 0.0
    band = round(_bottom(lines) * canvas.density) / canvas.density
    rest = replace(figure, frames=tuple(mark for mark in figure.frames if mark.role != "title"))
    return rest.moved(0, -band, replace(canvas, height=canvas.height - band)), band


def _bottom(lines: list[Text]) -> float:
    return lines[-1].y + 0.7 * lines[-1].size


def _top(mark: Mark) -> float:
    """Return the top of a note's plate or arrowhead. Its other marks lie between those."""
    if isinstance(mark, Shapes) and not isinstance(mark.polygons, Lettering):
        return min(float(polygon[:, 1].min()) for polygon in mark.polygons)
    return math.inf
