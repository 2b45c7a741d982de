"""Rendering figures as matplotlib pages, with the same result on every run."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as MplFigure
from PIL import Image

from pgm_explorer.base.formatting import printable
from pgm_explorer.export.render.artists import POINTS_PER_INCH, isolated_style, page_of
from pgm_explorer.export.render.fonts import Fonts, fonts_for
from pgm_explorer.figures.chart import Figure

CREATOR = "PGM Explorer"
# matplotlib writes each marker of a run in full, with its place and its style.
_MARKER = re.compile(r'<use xlink:href="(#m\w+)" x="([-\d.]+)" y="([-\d.]+)" style="([^"]*)"/>')
_MARKER_RUN = re.compile(r'(?:<use xlink:href="#m[^>]*/>\s*){3,}')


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

    def drawing(self, figure: Figure) -> str:
        """Return the figure as SVG."""
        stream, metadata = BytesIO(), {"Creator": CREATOR, "Date": None}
        with self.printing([figure]):
            self.page(figure).savefig(
                stream, format="svg", dpi=vector_dpi(figure), metadata=metadata
            )
        return _with_compact_markers(stream.getvalue().decode())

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


def _with_compact_markers(drawing: str) -> str:
    """State each run's style once, and refer back to a run that another pane has drawn already."""
    ids: dict[str, str] = {}

    def compact(run: re.Match[str]) -> str:
        shapes, xs, ys, styles = zip(*_MARKER.findall(run[0]), strict=True)
        places = np.rint(np.array([xs, ys], float).T * 100).astype(int)
        body = "".join(
            f'<use xlink:href="{shape}" x="{x:g}" y="{y:g}"/>'
            for shape, (x, y) in zip(shapes, ((places - places[0]) / 100).tolist(), strict=True)
        )
        if body in ids:
            content = f'<use xlink:href="#{ids[body]}"/>'
        else:
            ids[body] = f"run{len(ids)}"
            content = f'<g id="{ids[body]}">{body}</g>'
        left, top = (places[0] / 100).tolist()
        return f'<g transform="translate({left:g} {top:g})" style="{styles[0]}">{content}</g>\n'

    return _MARKER_RUN.sub(compact, drawing)
