"""Translating a figure's marks into matplotlib's artists."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure as Page
from matplotlib.font_manager import FontProperties
from matplotlib.image import BboxImage
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist
from matplotlib.transforms import Affine2D, Bbox, Transform, TransformedBbox

from pgm_explorer.base.arrays import Floats
from pgm_explorer.figures.chart import Figure
from pgm_explorer.figures.marks import DASHES, Curves, Dots, Image, Mark, Shapes, Text

POINTS_PER_INCH = 72
_ALIGNMENTS: dict[float, Any] = {0.0: "left", 0.5: "center", 1.0: "right"}
_STYLE = {
    "font.family": "DejaVu Sans",
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "text.hinting": "no_hinting",  # hinting would change the widths that the layout counted on
}


def own_style() -> AbstractContextManager[None]:
    """Build and save pages in this, so that the user's matplotlib settings change nothing."""
    return matplotlib.style.context(["default", _STYLE])


def page_of(figure: Figure) -> Page:
    """One canvas unit becomes one point."""
    canvas = figure.canvas
    size = (canvas.width / POINTS_PER_INCH, canvas.height / POINTS_PER_INCH)
    page = Page(size, dpi=POINTS_PER_INCH, facecolor=canvas.theme.background)
    to_page = (
        Affine2D().scale(1 / canvas.width, -1 / canvas.height).translate(0, 1) + page.transFigure
    )
    for plot in figure.plots:
        x, y, width, height = plot.box
        clip = TransformedBbox(Bbox.from_bounds(x, y, width, height), to_page)
        _add(page, plot.marks, Affine2D().translate(x, y) + to_page, plot.key, clip)
    _add(page, figure.decor + figure.captions, to_page, "page", None)
    return page


def _add(
    page: Page,
    marks: Sequence[Mark],
    transform: Transform,
    group: str,
    clip: Bbox | TransformedBbox | None,
) -> None:
    for mark in marks:
        for artist in _artists(mark, transform):
            order = len(page.artists)
            artist.set(zorder=order, gid=f"{group}-{mark.role or 'mark'}-{order}")
            artist.set(clip_box=clip, clip_on=clip is not None)
            page.add_artist(artist)


def _artists(mark: Mark, transform: Transform) -> Iterator[Artist]:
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
                linestyle=(0, DASHES) if mark.dashed else "solid",
                capstyle="butt" if mark.dashed else "round",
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
            yield _dots(mark, transform)
        case Text():
            yield _text(mark, transform)


def _closed(polygon: Floats) -> Path:
    return Path(np.vstack([polygon, polygon[:1]]), closed=True)


def _dots(mark: Dots, transform: Transform) -> Artist:
    outlines = [_closed(symbol.outline * (1, -1)) for symbol in mark.symbols]
    symbols = [mark.symbols[kind] for kind in mark.kinds]
    return PathCollection(
        [outlines[kind] for kind in mark.kinds],
        sizes=[1],
        offsets=mark.positions,
        offset_transform=transform,
        transform=Affine2D(),
        facecolors=[(s.fill, s.opacity) if s.fill else "none" for s in symbols],
        edgecolors=[(s.edge, s.opacity) if s.edge else "none" for s in symbols],
        linewidths=[s.edge_width for s in symbols],
        joinstyle="round",
        snap=False,
    )


def _text(mark: Text, transform: Transform) -> Artist:
    x, y = (mark.x + mark.drop, mark.y) if mark.upright else (mark.x, mark.y + mark.drop)
    return TextArtist(
        x,
        y,
        mark.text,
        transform=transform,
        color=mark.colour,
        fontproperties=FontProperties(size=mark.size, weight="bold" if mark.bold else "normal"),
        horizontalalignment=_ALIGNMENTS[mark.align],
        verticalalignment="baseline",
        rotation=90 * mark.upright,
        rotation_mode="anchor",
        parse_math=False,
    )
