"""Figures for scripts and notebooks: a whole page, or one pane in the caller's axes."""

import math
from dataclasses import replace
from io import BytesIO
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as MplFigure
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.transforms import Affine2D

from pgm_explorer.export.pages import compose
from pgm_explorer.export.render.artists import POINTS_PER_INCH, artists_of, page_of
from pgm_explorer.export.render.greyscale import greyed
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.export.settings import slide_canvas
from pgm_explorer.figures.canvas import Viewport
from pgm_explorer.figures.densities import PEAK, log_top
from pgm_explorer.figures.panes.captions import class_keys
from pgm_explorer.figures.panes.chart import model_panes
from pgm_explorer.figures.panes.layers.points import drawn_positions
from pgm_explorer.figures.plotting.grid import viewport
from pgm_explorer.figures.symbols import Symbol
from pgm_explorer.scene.analysis import Analysis
from pgm_explorer.scene.edits.lecture import set_slide
from pgm_explorer.scene.edits.view import set_models
from pgm_explorer.scene.state import Scene

_DPI = 96
_CORNERS = {
    "upper right": (1, 0),
    "upper left": (0, 0),
    "lower right": (1, 1),
    "lower left": (0, 1),
}


class _InlineFigure(MplFigure):
    """A figure that a notebook displays even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        stream = BytesIO()
        self.savefig(stream, format="png")
        return stream.getvalue()


def notebook_figure(scene: Scene) -> tuple[MplFigure, list[str]]:
    """Return the scene's figure and any notes.

    Each pane is covered by invisible axes in the data's coordinates, for the caller to draw in.
    """
    if len(scene.models) == 1:
        scene = set_slide(scene, width=1440)
    composition, printer = compose(scene, "png"), Printer(transparent=False)
    figure = composition.pages[0].draw()
    width, height = figure.canvas.width, figure.canvas.height
    unit = _y_unit(Analysis(scene))
    with printer.printing([figure]):
        page = page_of(figure, kind=_InlineFigure)
        for plot in figure.plots:
            (x, y, across, down), bounds = plot.box, plot.viewport.bounds
            place = x / width, 1 - (y + down) / height, across / width, down / height
            page.add_axes(
                place, xlim=bounds[:2], ylim=np.multiply(bounds[2:], unit), zorder=len(page.artists)
            ).set_axis_off()
    page.set_dpi(_DPI)
    return page, [*composition.notes, *printer.notes]


def draw_into(ax: Axes, scene: Scene) -> tuple[MplFigure, list[str]]:
    """Draw the first model in `ax`, under anything else there. Return the figure and any notes."""
    page, scene = cast(MplFigure, ax.get_figure(root=True)), set_models(scene, scene.models[:1])
    width, height = (float(side * POINTS_PER_INCH / page.dpi) for side in ax.bbox.size)
    canvas = replace(
        slide_canvas(scene), width=width, height=height, text=10, stroke=0.7, density=2
    )
    analysis = Analysis(scene)
    panel = model_panes(analysis, canvas).panels[0]
    view = viewport(panel.bounds, panel.equal, width, height)
    left, right, bottom, top = view.bounds
    unit = _y_unit(analysis)
    bottom, top = bottom * unit, top * unit
    to_data = (
        Affine2D().scale(view.pixel[0], -view.pixel[1] * unit).translate(left, top) + ax.transData
    )
    marks = [mark.placed(view) for mark in panel.draw(view)]
    for place, mark in enumerate(marks):
        for artist in artists_of(greyed(mark) if scene.slide.theme == "print" else mark, to_data):
            ax.add_artist(artist)
            artist.set(
                zorder=place / len(marks) / 2,
                gid=mark.role or None,
                clip_box=ax.bbox,
                in_layout=False,
            )
    ax.set(xlim=(left, right), ylim=(bottom, top), facecolor=canvas.theme.background)
    ax.set_aspect("equal" if panel.equal else "auto")
    ax.set_title(scene.slide.title or panel.title, parse_math=False)
    ax.set_xlabel(scene.plane.names[0], parse_math=False)
    ax.set_ylabel(scene.plane.names[1], parse_math=False)
    if panel.y and panel.y.ticks:
        ax.set_yticks([y * unit for y, _ in panel.y.ticks], [label for _, label in panel.y.ticks])
        ax.set_ylabel(", above ".join(name for _, name in panel.y.parts))
    symbols = {key.label: key.symbol for key in class_keys(analysis, canvas) if key.symbol}
    for text in ax.legend(
        list(map(_handle, symbols.values())), [*symbols], loc=_emptiest_corner(analysis, view)
    ).get_texts():
        text.set_parse_math(False)
    return page, []


def _emptiest_corner(analysis: Analysis, view: Viewport) -> Any:
    """Choose the legend's corner, since matplotlib's own search cannot see these points."""
    shares = view.to_pixels(drawn_positions(analysis)) / (view.width, view.height)
    counts = {name: (np.abs(shares - at) < 0.3).all(axis=1).sum() for name, at in _CORNERS.items()}
    return min(counts, key=counts.__getitem__)


def _y_unit(analysis: Analysis) -> float:
    """Return the factor that turns a one-feature pane's heights into weighted densities, or 1."""
    return math.exp(log_top(analysis)) / PEAK if analysis.scene.axes.one_feature else 1.0


def _handle(symbol: Symbol) -> Line2D:
    outline = np.vstack([symbol.outline, symbol.outline[:1]]) * (1, -1)
    return Line2D([], [], linestyle="", marker=MarkerStyle(outline.tolist()), color=symbol.fill)
