"""Translating a figure's marks into matplotlib's artists."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure as MplFigure
from matplotlib.font_manager import FontProperties
from matplotlib.image import BboxImage
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist
from matplotlib.transforms import Affine2D, Bbox, Transform, TransformedBbox

from pgm_explorer.base.arrays import Floats, Integers
from pgm_explorer.base.formatting import printable
from pgm_explorer.export.render.fonts import FAMILY, Fonts, exclusive
from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.marks import Curves, Dots, Image, Mark, Shapes, Text
from pgm_explorer.figures.theme import DASHED

POINTS_PER_INCH = 72
_ALIGNMENTS: dict[float, Any] = {0.0: "left", 0.5: "center", 1.0: "right"}
_MOST_RUNS, _BATCHES = 300, 16
_STYLE: dict[str, Any] = {
    "font.family": FAMILY,
    "svg.hashsalt": "pgm-explorer",  # or ids would be random
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "text.hinting": "no_hinting",  # hinting would change the widths that the layout counted on
}


@contextmanager
def isolated_style(fonts: Fonts | None = None) -> Iterator[None]:
    """Override the user's matplotlib settings while pages are built and saved."""
    style = dict(_STYLE)
    if fonts:
        style |= {
            "font.family": list(fonts.families),
            "pdf.fonttype": 3 if fonts.postscript else 42,
        }
    with exclusive(), matplotlib.style.context(["default", style]):
        yield


def page_of(
    figure: Figure, *, transparent: bool = False, kind: type[MplFigure] = MplFigure
) -> MplFigure:
    """Build the matplotlib figure. One canvas unit becomes one point."""
    canvas = figure.canvas
    size = (canvas.width / POINTS_PER_INCH, canvas.height / POINTS_PER_INCH)
    page = kind(
        size, dpi=POINTS_PER_INCH, facecolor=canvas.theme.background, frameon=not transparent
    )
    to_page = (
        Affine2D().scale(1 / canvas.width, -1 / canvas.height).translate(0, 1) + page.transFigure
    )
    for plot in figure.plots:
        x, y, width, height = plot.box
        clip = TransformedBbox(Bbox.from_bounds(x, y, width, height), to_page)
        _add(page, plot.marks, Affine2D().translate(x, y) + to_page, plot.key, clip)
    _add(page, figure.frames + figure.captions, to_page, "page", None)
    return page


def _add(
    page: MplFigure,
    marks: Sequence[Mark],
    transform: Transform,
    group: str,
    clip: Bbox | TransformedBbox | None,
) -> None:
    for mark in marks:
        for artist in artists_of(mark, transform):
            order = len(page.artists)
            artist.set(zorder=order, gid=f"{group}-{mark.role or 'mark'}-{order}")
            artist.set(clip_box=clip, clip_on=clip is not None)
            page.add_artist(artist)


def artists_of(mark: Mark, transform: Transform) -> Iterator[Artist]:
    match mark:
        case Image():
            box = TransformedBbox(Bbox(mark.corners), transform)
            image = BboxImage(box, interpolation="bilinear", origin="upper")
            image.set_data(mark.pixels)
            yield image
        case Curves() if mark.paths:
            yield PathPatch(
                Path.make_compound_path(*map(Path, mark.paths)),
                transform=transform,
                fill=False,
                edgecolor=mark.colour,
                linewidth=mark.width,
                linestyle=(0, mark.dashes) if mark.dashes else "solid",
                capstyle="butt" if mark.dashes == DASHED else "round",
                joinstyle="round",
                alpha=mark.opacity,
                snap=False,
            )
        case Shapes() if mark.polygons:
            path = Path.make_compound_path(*map(_closed, mark.polygons))
            yield PathPatch(
                path,
                transform=transform,
                facecolor=mark.colour,
                linewidth=0,
                alpha=mark.opacity,
                snap=False,
            )
        case Dots() if len(mark.positions):
            yield _Markers(mark, transform)
        case Text():
            yield _text(mark, transform)


def _closed(polygon: Floats) -> Path:
    return Path(np.vstack([polygon, polygon[:1]]), closed=True)


class _Markers(Artist):
    """Markers that store each symbol once and refer to it, which keeps vector files small."""

    def __init__(self, dots: Dots, transform: Transform) -> None:
        super().__init__()
        self._dots, self._to_page = dots, transform

    def draw(self, renderer: RendererBase) -> None:
        dots, scale = self._dots, Affine2D().scale(renderer.points_to_pixels(1.0))  # type: ignore[arg-type]
        outlines = {k: _closed(dots.symbols[k].outline * (1, -1)) for k in np.unique(dots.kinds)}
        renderer.open_group("markers", self.get_gid())
        for run in _runs(dots.kinds):
            symbol, pen = dots.symbols[dots.kinds[run[0]]], renderer.new_gc()
            pen.set_clip_rectangle(self.get_clip_box())  # type: ignore[arg-type]
            pen.set_snap(False)
            pen.set_joinstyle("round")
            pen.set_linewidth(symbol.edge_width if symbol.edge else 0)
            pen.set_foreground(symbol.edge or symbol.fill or "none")
            pen.set_alpha(symbol.opacity)
            fill = to_rgba(symbol.fill, symbol.opacity) if symbol.fill else None
            places = Path(dots.positions[run])
            renderer.draw_markers(
                pen, outlines[dots.kinds[run[0]]], scale, places, self._to_page, fill
            )
            pen.restore()
        renderer.close_group("markers")


def _runs(kinds: Integers) -> list[Integers]:
    """Split the points into runs of indices that share a symbol.

    A run costs far more than a marker, so symbols that keep alternating are sorted. Sorting in
    batches stops one class from covering all the others.
    """
    order = np.arange(len(kinds))
    if np.count_nonzero(np.diff(kinds)) > _MOST_RUNS:
        order = np.lexsort((kinds, order * _BATCHES // len(kinds)))
    return np.split(order, np.flatnonzero(np.diff(kinds[order])) + 1)


def _text(mark: Text, transform: Transform) -> Artist:
    x, y = (mark.x + mark.drop, mark.y) if mark.upright else (mark.x, mark.y + mark.drop)
    return TextArtist(
        x,
        y,
        printable(mark.text),
        transform=transform,
        color=mark.colour,
        fontproperties=FontProperties(size=mark.size, weight="bold" if mark.bold else "normal"),
        horizontalalignment=_ALIGNMENTS[mark.align],
        verticalalignment="baseline",
        rotation=90 if mark.upright else 0,
        rotation_mode="anchor",
        parse_math=False,
    )
