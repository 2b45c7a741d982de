"""A pane of one feature: weighted densities above the points, and posteriors below them."""

import math
from itertools import pairwise

import numpy as np

from pgm_explorer.base.arrays import Floats
from pgm_explorer.base.formatting import from_log
from pgm_explorer.figures.canvas import Canvas, Viewport
from pgm_explorer.figures.chart import Axis
from pgm_explorer.figures.densities import (
    PEAK,
    curve,
    curve_places,
    density_paths,
    histogram,
    joint_heights,
    log_top,
)
from pgm_explorer.figures.marks import Curves, Image, Mark, Shapes
from pgm_explorer.figures.panes.layers.points import STRIP
from pgm_explorer.figures.panes.layers.raster import centres
from pgm_explorer.figures.panes.layers.shading import chosen_shading
from pgm_explorer.figures.theme import DASHED
from pgm_explorer.scene.analysis import Analysis

_ZERO_Y, _ONE_Y = -0.95, -0.4  # the heights at which the posteriors 0 and 1 are drawn
_HALF_Y = (_ZERO_Y + _ONE_Y) / 2


def height_axis(analysis: Analysis) -> Axis:
    ticks = [(_ZERO_Y, "0"), (_HALF_Y, "½"), (_ONE_Y, "1"), (0.0, "0")]
    if len(analysis.present):
        ticks.append((PEAK, from_log(log_top(analysis), 2)))
    parts = ((PEAK / 2, f"{analysis.scene.prior_symbol} p(x | Cₖ)"), (_HALF_Y, "P(Cₖ | x)"))
    return Axis("", tuple(ticks), parts)


def beneath_points(analysis: Analysis, key: str, view: Viewport, canvas: Canvas) -> list[Mark]:
    """Draw the layers that lie under the points: heatmap, histogram, posteriors and densities."""
    scene, layers, theme = analysis.scene, analysis.scene.layers, canvas.theme
    fit, left, right = analysis.fit(key), view.bounds.left, view.bounds.right
    rules = [np.array([[left, y], [right, y]]) for y in (_ZERO_Y, _HALF_Y, _ONE_Y, 0)]
    marks: list[Mark] = [Curves(rules, theme.faint, 1)]
    if layers.histogram and layers.points and (bins := histogram(analysis)):
        edges, densities = bins
        heights = PEAK * densities * math.exp(-log_top(analysis))
        marks += histogram_marks(edges, heights, analysis, canvas)
    if fit is None:
        return marks
    strong, width = theme.strong(scene.classes), 2 * canvas.stroke
    places = curve_places(fit, view, analysis.regions(key).thresholds)
    if layers.heatmap:
        # The model's second feature is always 0, whatever the height in the pane.
        axis = view.bounds._replace(bottom=0, top=0)
        shade = chosen_shading(analysis).shader(analysis, key, axis, theme)
        pixels = shade(centres(max(round(view.width), 2)), centres(2))
        marks.insert(0, Image(pixels, np.array([[left, 0], [right, sum(STRIP)]]), "heatmap"))
        heights = _ZERO_Y + (_ONE_Y - _ZERO_Y) * fit.posterior(places)
        for k in np.flatnonzero(fit.possible).tolist():
            path = curve(places, heights[:, k], view)
            marks.append(Curves([path], strong[k], width, theme.dashes(k), role="posterior"))
    if fit.densities and layers.error_areas and layers.boundary:
        marks += _error_areas(analysis, key, places, joint_heights(analysis, fit, places), canvas)
    if fit.densities and layers.ellipses:
        repaired = fit.components.labels[fit.components.repaired] if fit.components else ()
        for k, path in density_paths(analysis, fit, view).items():
            if not (layers.histogram or layers.error_areas):
                under = np.vstack([path, (path[-1, 0], 0), (path[0, 0], 0)])
                marks.append(Shapes([under], theme.colours(scene.classes)[k], 0.13, "density"))
            dashes = DASHED if k in repaired else theme.dashes(k)
            marks.append(Curves([path], strong[k], width, dashes, role="density"))
    return marks


def threshold_paths(analysis: Analysis, key: str, view: Viewport) -> list[Floats]:
    left, right, bottom, top = view.bounds
    places = analysis.regions(key).thresholds.tolist()
    return [np.array([[x, bottom], [x, top]]) for x in places if left <= x <= right]


def histogram_marks(
    edges: Floats, heights: Floats, analysis: Analysis, canvas: Canvas
) -> list[Mark]:
    """Draw overlapping, translucent histograms from `heights` of shape (K, bins)."""
    colours, marks = canvas.theme.colours(analysis.scene.classes), list[Mark]()
    for k in analysis.present.tolist():
        outline = np.column_stack([edges.repeat(2), np.pad(heights[k].repeat(2), 1)])
        marks.append(Shapes([outline], colours[k], 0.32, "histogram"))
    return marks


def _error_areas(
    analysis: Analysis, key: str, places: Floats, heights: Floats, canvas: Canvas
) -> list[Mark]:
    """Shade each class's density wherever another class is chosen. The total is the error."""
    regions, x, marks = analysis.regions(key), places[:, 0], list[Mark]()
    edges = pairwise([-np.inf, *regions.thresholds, np.inf])
    spans = [(x >= low) & (x <= high) for low, high in edges]
    for k in analysis.present.tolist():
        polygons = [
            np.column_stack([np.pad(x[span], 1, "edge"), np.pad(heights[span, k], 1)])
            for span, winner in zip(spans, regions.winners, strict=True)
            if winner != k and span.any()
        ]
        colour = canvas.theme.colours(analysis.scene.classes)[k]
        marks.append(Shapes(polygons, colour, 0.6, "error area"))
    return marks
