"""Taking a page's title out of its picture, for formats that hold titles as text."""

from dataclasses import replace

from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.marks import Text


def title_lines(figure: Figure) -> list[Text]:
    """Return the title's lines. A typeset title has none, because it must stay in the picture."""
    return [mark for mark in figure.frames if isinstance(mark, Text) and mark.role == "title"]


def without_title(figure: Figure) -> tuple[Figure, float]:
    """Return the figure without its title band, and the band's height, rounded to whole pixels."""
    canvas, lines = figure.canvas, title_lines(figure)
    if not lines:
        return figure, 0.0
    band = round((lines[-1].y + 0.7 * lines[-1].size) * canvas.density) / canvas.density
    rest = replace(figure, frames=tuple(mark for mark in figure.frames if mark.role != "title"))
    return rest.moved(0, -band, replace(canvas, height=canvas.height - band)), band
