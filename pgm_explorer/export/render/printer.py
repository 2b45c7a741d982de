"""Rendering figures as matplotlib pages, with the same result on every run."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as MplFigure
from PIL import Image

from pgm_explorer.base.formatting import printable
from pgm_explorer.export.render.artists import POINTS_PER_INCH, isolated_style, page_of
from pgm_explorer.export.render.fonts import Fonts, fonts_for
from pgm_explorer.figures.chart import Figure

CREATOR = "PGM Explorer"


class Printer:
    """Renders figures, and collects notes about characters that no font could draw."""

    def __init__(self, *, transparent: bool) -> None:
        self._transparent = transparent
        self._texts: set[str] = set()

    @property
    def notes(self) -> list[str]:
        return self._fonts(()).notes

    def bitmap(self, figure: Figure) -> Image.Image:
        with self.printing([figure]):
            page = self.page(figure)
            page.set_dpi(dpi(figure))
            # matplotlib rounds a size down, so a rounding error could lose a pixel.
            page.set_size_inches(*(page.get_size_inches() + 1e-8))
            surface = FigureCanvasAgg(page)
            surface.draw()
        image = Image.frombytes("RGBA", surface.get_width_height(), bytes(surface.buffer_rgba()))
        return image if self._transparent else image.convert("RGB")

    @contextmanager
    def printing(self, figures: Iterable[Figure]) -> Iterator[None]:
        """Choose fonts for these figures. Build and save their pages inside this context."""
        with isolated_style(self._fonts(figures)):
            yield

    def page(self, figure: Figure) -> MplFigure:
        return page_of(figure, transparent=self._transparent)

    def _fonts(self, figures: Iterable[Figure]) -> Fonts:
        self._texts |= {printable(text.text) for figure in figures for text in figure.texts}
        return fonts_for(self._texts)


def dpi(figure: Figure) -> float:
    return POINTS_PER_INCH * figure.canvas.density


def vector_dpi(figure: Figure) -> float:
    """Return the resolution of heatmaps in a vector file. They are smooth, so it can be low."""
    return POINTS_PER_INCH * min(figure.canvas.density, 2)
